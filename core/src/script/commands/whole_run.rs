//! The lines that are no action: the cluster and the logs that a run begins with, and claims about it.

use super::command::Command;
use super::pieces::setting_names;
use crate::script::expect::Expectation;
use crate::script::settings::{self, ClusterSetting};
use crate::script::stated_logs;
use crate::script::statement::Statement;

pub const COMMANDS: &[Command] = &[
    Command {
        word: "cluster",
        forms: &[("cluster N [SETTING=VALUE ...]", "Begin with N voters")],
        read: |line| settings::cluster(line).map(Statement::Cluster),
        print: |_| None,
        complete: |typed, _| if typed.is_empty() { Vec::new() } else { setting_names::<ClusterSetting>() },
        control: |_| None,
    },
    Command {
        word: "log",
        forms: &[("log NODE TERMS|none|any", "Begin with this log, given as the term of each entry")],
        read: |line| Ok(Statement::Log(line.node()?, stated_logs::stated_log(line)?)),
        print: |_| None,
        complete: |typed, view| match typed {
            [] => view.settings.founders().iter().map(|node| node.0.to_string()).collect(),
            [_] => vec!["none".into(), "any".into()],
            _ => Vec::new(),
        },
        control: |_| None,
    },
    Command {
        word: "expect",
        forms: &[("expect CLAIM", "Assert something of the state")],
        read: |line| Expectation::parse(line).map(Statement::Expect),
        print: |_| None,
        complete: |_, _| Vec::new(),
        control: |_| None,
    },
];
