//! Prints actions and runs as script that parses back to the same thing.

use super::parse::{Statement, parse_lines};
use super::settings::{print_autopilot, print_client, print_cluster};
use super::text::quoted;
use crate::model::{
    Action, EntryName, Links, MessageFilter, NetworkConditions, NodeSet, OperatorCommand, Pace, Queue, Rejecting,
    Settings, Write,
};
use crate::timeline::{Line, Timeline};
use std::fmt;

pub fn print_line(line: &Line) -> String {
    match line {
        Line::Act(action, None) => action.to_string(),
        Line::Act(action, Some(comment)) => format!("{action}  {comment}"),
        Line::Note(text) => text.clone(),
    }
}

/// The whole run, whatever its cursor.
pub fn print_script(timeline: &Timeline) -> String {
    let is_founding = |line: &Line| match line {
        Line::Note(text) => parse_lines(text)
            .is_ok_and(|lines| lines.iter().any(|line| matches!(line.statement, Statement::Cluster(_)))),
        Line::Act(..) => false,
    };
    let has_cluster_line = timeline.lines().iter().take_while(|line| matches!(line, Line::Note(_))).any(is_founding);
    let implied =
        (!has_cluster_line && *timeline.settings() != Settings::default()).then(|| print_cluster(timeline.settings()));
    implied.into_iter().chain(timeline.lines().iter().map(print_line)).map(|line| line + "\n").collect()
}

/// The comment that speaks of the cursor's moment: the last one at or above the current
/// line. It holds until the next comment, or a command that follows an empty line.
pub fn caption(timeline: &Timeline) -> Option<String> {
    let lines = timeline.lines();
    let reach = match timeline.current_line() {
        _ if timeline.cursor() == timeline.end() => lines.len(),
        Some(line) => line + 1,
        None => lines.iter().position(|line| matches!(line, Line::Act(..))).unwrap_or(lines.len()),
    };
    // `#?` and the like are directives for other tools.
    fn prose(comment: &str) -> Option<&str> {
        comment
            .strip_prefix('#')
            .filter(|text| !text.starts_with(['?', '!']))
            .map(str::trim)
            .filter(|text| !text.is_empty())
    }
    let (mut paragraph, mut has_passed_a_command) = (Vec::new(), false);
    for line in lines[..reach].iter().rev() {
        match line {
            Line::Note(text) if prose(text).is_some() => paragraph.extend(prose(text)),
            _ if !paragraph.is_empty() => break,
            Line::Note(text) if text.is_empty() && has_passed_a_command => break,
            Line::Act(_, Some(comment)) if prose(comment).is_some() => return prose(comment).map(String::from),
            Line::Act(..) => has_passed_a_command = true,
            Line::Note(_) => {}
        }
    }
    paragraph.reverse();
    (!paragraph.is_empty()).then(|| paragraph.join(" "))
}

fn optional(prefix: &str, value: Option<impl fmt::Display>) -> String {
    value.map(|value| format!("{prefix}{value}")).unwrap_or_default()
}

fn print_write(write: &Write) -> String {
    format!("{}={}", quoted(&write.key), quoted(&write.value))
}

impl fmt::Display for EntryName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Write(write) => f.write_str(&print_write(write)),
            Self::At(position) => position.fmt(f),
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&print_cluster(self))
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let stored = |how: &Rejecting| if *how == Rejecting::Storing { " stored" } else { "" };
        match self {
            Self::Tick { count: 1, on: None } => f.write_str("tick"),
            Self::Tick { count, on: None } => write!(f, "tick {count}"),
            Self::Tick { count: 1, on: Some(nodes) } => write!(f, "tick on {nodes}"),
            Self::Tick { count, on: Some(nodes) } => write!(f, "tick {count} on {nodes}"),
            Self::Run(count) => write!(f, "run {count}"),
            Self::Settle(None) => f.write_str("settle"),
            Self::Settle(Some(nodes)) => write!(f, "settle {nodes}"),
            Self::Deliver(MessageFilter::ALL) => f.write_str("deliver"),
            Self::Deliver(filter) => write!(f, "deliver {filter}"),
            Self::Drop(MessageFilter::ALL) => f.write_str("drop"),
            Self::Drop(filter) => write!(f, "drop {filter}"),
            Self::Duplicate(filter) => write!(f, "duplicate {filter}"),
            Self::Hold(filter) => write!(f, "hold {filter}"),
            Self::Release(MessageFilter::ALL) => f.write_str("release"),
            Self::Release(filter) => write!(f, "release {filter}"),
            Self::Partition(groups) => {
                write!(f, "partition {}", groups.iter().map(NodeSet::to_string).collect::<Vec<_>>().join(" | "))
            }
            Self::Isolate(node) => write!(f, "isolate {}", node.0),
            Self::Cut { from, to } => write!(f, "cut {}->{}", from.0, to.0),
            Self::Heal => f.write_str("heal"),
            Self::Network(links, NetworkConditions { loss_percent, min_delay, max_delay }) => {
                let on = optional(" on ", Some(links).filter(|links| **links != Links::ALL));
                write!(f, "network loss={loss_percent} delay={min_delay}..{max_delay}{on}")
            }
            Self::Unreachable { from, to } => write!(f, "unreachable {}->{}", from.0, to.0),
            Self::Timeout(node, Some(ticks)) => write!(f, "timeout {} {ticks}", node.0),
            Self::Timeout(node, None) => write!(f, "timeout {} random", node.0),
            Self::Campaign(node) => write!(f, "campaign {}", node.0),
            Self::Propose(node, write) => write!(f, "propose {} {}", node.0, print_write(write)),
            Self::Read { node, key, local } => {
                write!(f, "read {} {}{}", node.0, quoted(key), if *local { " local" } else { "" })
            }
            Self::Ask { request, by, at } => {
                write!(f, "{request}{}{}", optional(" by ", *by), optional(" at ", at.map(|node| node.0)))
            }
            Self::Client(client, settings) => f.write_str(&print_client(*client, settings)),
            Self::IsolateClient(client) => write!(f, "isolate {client}"),
            Self::Reject(nodes, how) => write!(f, "reject {nodes}{}", stored(how)),
            Self::RejectMessage(id, how) => write!(f, "reject {id}{}", stored(how)),
            Self::Accept(nodes) => write!(f, "accept {nodes}"),
            Self::Crash(nodes) => write!(f, "crash {nodes}"),
            Self::Restart(nodes) => write!(f, "restart {nodes}"),
            Self::Wipe(nodes) => write!(f, "wipe {nodes}"),
            Self::Start(nodes) => write!(f, "start {nodes}"),
            Self::Pace(nodes, queue, Pace::Stopped) => write!(f, "stall {nodes} {queue}"),
            Self::Pace(nodes, queue, Pace::Delayed(ticks)) => write!(f, "slow {nodes} {queue} {ticks}"),
            Self::Finish(nodes, Queue::Disk, count) => write!(f, "sync {nodes}{}", optional(" ", *count)),
            Self::Finish(nodes, Queue::Apply, count) => write!(f, "apply {nodes}{}", optional(" ", *count)),
            Self::Pause(nodes) => write!(f, "pause {nodes}"),
            Self::Resume(nodes) => write!(f, "resume {nodes}"),
            Self::Compact { nodes, to } => write!(f, "compact {nodes}{}", optional(" to ", *to)),
            Self::Transfer { from, to } => write!(f, "transfer {}->{}", from.0, to.0),
            Self::Conf(node, change) => write!(f, "conf {} {change}", node.0),
            Self::Break(nodes, rule) => write!(f, "break {nodes} {rule}"),
            Self::Mend(nodes, rule) => write!(f, "mend {nodes}{}", optional(" ", *rule)),
            Self::Operate(command) => command.fmt(f),
        }
    }
}

impl fmt::Display for OperatorCommand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Member(op, node) => write!(f, "member {op} {}", node.0),
            Self::Recover { nodes, attempts: None } => write!(f, "recover {nodes}"),
            Self::Recover { nodes, attempts: Some(attempts) } => write!(f, "recover {nodes} attempts={attempts}"),
            Self::Autopilot { on, settings } => f.write_str(&print_autopilot(*on, settings)),
            Self::Want { nodes, leader: None } => write!(f, "autopilot want {nodes}"),
            Self::Want { nodes, leader: Some(leader) } => write!(f, "autopilot want {nodes} leader {}", leader.0),
            Self::Forget(nodes) => write!(f, "forget {nodes}"),
        }
    }
}
