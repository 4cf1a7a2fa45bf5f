use crate::components::common::{Choice, Field, Filled, choices, with_code};
use crate::platform::SessionHandle;
use crate::state::{Load, Origin, Purpose};
use raftlens::model::Keyword;
use raftlens::model::{Boot, Settings};
use raftlens::script::{self, ClusterSetting};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub handle: SessionHandle,
    pub on_done: Callback<()>,
}

/// Starts out with the settings of the run on the screen, but with empty logs.
#[component]
pub fn NewCluster(Props { handle, on_done }: &Props) -> Html {
    let mistake = use_state(|| None);
    let current = Settings { boot: Boot::Empty, ..handle.session().run.view().settings };
    let onsubmit = {
        let (mistake, on_done) = (mistake.setter(), on_done.clone());
        handle.translate(move |event: SubmitEvent| {
            let filled = Filled::of(&event)?;
            let given: String = listed(&current).map(|it| format!(" {it}={}", filled.text(it.word()))).collect();
            let settings = script::play(&format!("cluster {}{given}", filled.text("size"))).map(|run| *run.settings());
            let settings = settings
                .map_err(|error| mistake.set(Some(format!("Not done: {} ({}).", error.cause, error.fix))))
                .ok()?;
            on_done.emit(());
            let script = format!("{}\n{}", script::print_cluster(&settings), filled.text("start"));
            Some(Load::new(script, Purpose::Open(Origin::Named(format!("Cluster of {}", settings.size)))).into())
        })
    };
    let setting = |setting: ClusterSetting| {
        let (name, initial) = (setting.word(), setting.value_in(&current));
        let (options, about) = about(setting);
        html! {
            <li>
                if options.is_empty() { <Field {name} label={name} {initial} /> } else { <Choice {name} label={name} options={choices(options)} {initial} /> }
                <span class="muted">{ about }</span>
            </li>
        }
    };
    let starts = [("campaign 1\nsettle", "with n1 elected"), ("", "with no leader")];
    html! {
        <form {onsubmit}>
            <div class="fields">
                <Field name="size" label="Nodes" initial={current.size.to_string()} />
                <Choice name="start" label="Begin" options={starts.map(|(lines, label)| (lines.into(), label.into())).to_vec()} />
                <button class="strong">{ "Start it" }</button>
            </div>
            if let Some(mistake) = &*mistake { <p class="notice" role="alert"><span>{ with_code(mistake) }</span></p> }
            <ul class="settings">{ for listed(&current).map(setting) }</ul>
        </form>
    }
}

/// The timeouts can be given in two ways, of which the run's own is offered.
fn listed(current: &Settings) -> impl Iterator<Item = ClusterSetting> {
    let other = if current.longest_timeout.is_some() { ClusterSetting::ElectionTick } else { ClusterSetting::Timeouts };
    ClusterSetting::ALL.iter().copied().filter(move |&setting| setting != other)
}

/// Its values, unless it is a number, and what it does.
fn about(setting: ClusterSetting) -> (&'static [&'static str], &'static str) {
    const SWITCH: &[&str] = &["off", "on"];
    match setting {
        ClusterSetting::Seed => (&[], "One seed always gives the same timeouts and random faults."),
        ClusterSetting::ElectionTick => (&[], "The shortest election timeout, in ticks."),
        ClusterSetting::Timeouts => (&[], "The shortest and the longest election timeout, in ticks."),
        ClusterSetting::TickMs => (&[], "The milliseconds in a tick. With 0, times are shown only in ticks."),
        ClusterSetting::HeartbeatTick => (&[], "Ticks between a leader's heartbeats."),
        ClusterSetting::PreVote => (SWITCH, "A node asks whether it would win before it raises its term."),
        ClusterSetting::CheckQuorum => (SWITCH, "A leader that stops hearing from a quorum steps down."),
        ClusterSetting::Batching => (SWITCH, "Whether one append may carry several entries."),
        ClusterSetting::Snapshots => {
            (&["fresh", "saved"], "Whether a leader makes a snapshot to send, or sends its last.")
        }
        ClusterSetting::MaxLearners => (&[], "The most that etcd's server rules allow."),
        ClusterSetting::Loop => (&["async", "blocking"], "Whether a node goes on while it waits for its disk."),
        ClusterSetting::Reads => {
            (&["index", "lease"], "Whether a leader asks a quorum before a read. A lease needs check-quorum.")
        }
        ClusterSetting::Boot => {
            (&["empty", "snapshot"], "Whether logs begin empty, as in the paper, or with a snapshot at index 1.")
        }
        ClusterSetting::Names => {
            (&["plain", "paper"], "Whether to use the paper's words, such as S1 and AppendEntries.")
        }
        ClusterSetting::MaxInflight => (&[], "Unanswered appends that a leader may have out to one follower."),
    }
}
