//! Shorthand for playing scripts. In a test's script, `; ` stands for a line break.

use super::files::in_package;
use raftlens::explain::Explanation;
use raftlens::history::Past;
use raftlens::model::{Action, Entry, EventKind, Fate, NodeId, NodeSet, OperatorEvent};
use raftlens::script::{self, Statement};
use raftlens::timeline::Timeline;
use raftlens::{Diagnostic, explain};
use std::fs;

#[track_caller]
pub fn play(script: &str) -> Timeline {
    match script::play(&script.replace("; ", "\n")) {
        Ok(run) => run,
        Err(error) => panic!("{error}\nin: {script}"),
    }
}

/// Plays `script` on three nodes, once n1 leads term 2 and all is quiet.
#[track_caller]
pub fn led(script: &str) -> Timeline {
    led_in("3", script)
}

/// As [`led`], with the rest of the `cluster` line given.
#[track_caller]
pub fn led_in(cluster: &str, script: &str) -> Timeline {
    play(&format!("cluster {cluster}; campaign 1; settle; {script}"))
}

#[track_caller]
pub fn failure(script: &str) -> Diagnostic {
    script::play(&script.replace("; ", "\n")).err().expect("the script should fail")
}

#[track_caller]
pub fn action(line: &str) -> Action {
    match script::parse_lines(line).map(|mut lines| lines.remove(0).statement) {
        Ok(Statement::Act(action)) => action,
        other => panic!("`{line}` is no action: {other:?}"),
    }
}

pub fn nodes(ids: &[u8]) -> NodeSet {
    ids.iter().copied().map(NodeId).collect()
}

#[track_caller]
pub fn scenario(name: &str) -> Timeline {
    script::play(&fs::read_to_string(in_package(&format!("scenarios/{name}.raft"))).unwrap()).unwrap()
}

/// Those about heartbeats are left out.
pub fn happenings(run: &Timeline) -> impl Iterator<Item = &EventKind> {
    run.past().without_heartbeats(0).map(|(_, event)| &event.kind)
}

pub fn operator_events(run: &Timeline) -> impl Iterator<Item = &OperatorEvent> {
    happenings(run).filter_map(|kind| if let EventKind::Operator(event) = kind { Some(event) } else { None })
}

/// Each event's own explanation.
pub fn explanations(past: Past) -> impl Iterator<Item = Explanation> {
    (0..past.event_count()).filter_map(move |id| explain::of_event(past, id))
}

pub fn sentences(past: Past) -> Vec<String> {
    explanations(past).map(|explanation| explanation.wording().to_string()).collect()
}

#[track_caller]
pub fn assert_among(texts: &[String], wanted: &str) {
    if !texts.iter().any(|text| text == wanted) {
        let nearest = texts.iter().min_by_key(|text| strsim::levenshtein(text, wanted));
        panic!("\n wanted: {wanted}\nnearest: {}", nearest.map_or("", String::as_str));
    }
}

/// Some event of the run is explained by exactly this text.
#[track_caller]
pub fn assert_says(run: &Timeline, wanted: &str) {
    assert_among(&sentences(run.past()), wanted);
}

/// The sentences that a story tells of the run's last step.
pub fn told_of_last_step(run: &Timeline) -> Vec<String> {
    explain::lines_of_step(run, run.end()).into_iter().map(|told| told.explanation.wording().to_string()).collect()
}

/// None if a command is refused.
pub fn fate_after(run: &Timeline, entry: &Entry, future: &[Action]) -> Option<Fate> {
    let mut fork = run.fork();
    future.iter().try_for_each(|action| fork.apply(action.clone()).ok().map(drop))?;
    Some(fork.past().fate(entry))
}
