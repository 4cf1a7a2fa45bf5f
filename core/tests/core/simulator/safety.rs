use crate::support::{led, play, scenario};
use raftlens::explain;
use raftlens::history::{History, Property};
use raftlens::model::{Cause, Event, EventKind, NodeId, Position, Replacement};
use raftlens::timeline::Timeline;

/// Each broken property, with the node that showed it, the other node, and the node whose wipe is blamed.
fn broken(run: &Timeline) -> Vec<(Property, u8, u8, u8)> {
    let past = run.past();
    let summary = |violation: &raftlens::history::Violation| {
        let (event, wiped) = violation.culprit.unwrap();
        assert_eq!(past.event(event).kind, EventKind::Wiped(wiped));
        (violation.property, violation.node.0, violation.other.0, wiped.0)
    };
    past.violations().iter().map(summary).collect()
}

fn told(run: &Timeline) -> Vec<String> {
    run.past()
        .violations()
        .iter()
        .map(|violation| explain::violation(run.past(), violation).wording().to_string())
        .collect()
}

#[test]
fn election_safety_fires_on_a_second_vote() {
    let run = scenario("membership/wiped-node-votes-twice");
    assert_eq!(broken(&run), [(Property::ElectionSafety, 3, 1, 2)]);
    assert_eq!(
        told(&run),
        ["Election safety is broken: n1 and n3 have both won term 2. Raft relies on disks, and n2 lost its disk."]
    );
}

#[test]
fn leader_completeness_fires_on_a_lost_write() {
    let run = scenario("membership/wipe-loses-a-committed-write");
    assert_eq!(broken(&run)[0], (Property::LeaderCompleteness, 3, 1, 2));
    assert_eq!(run.past().violations()[0].position, Position { index: 3, term: 2 });
}

#[test]
fn state_machine_safety_fires_when_the_lost_index_is_reused() {
    let run = scenario("membership/wipe-loses-a-committed-write");
    assert_eq!(broken(&run)[1], (Property::StateMachineSafety, 3, 1, 2));
    assert_eq!(
        told(&run)[1],
        "State machine safety is broken: n1 applied x=1, and n3 applies another entry at that index. Raft relies on disks, and n2 lost its disk."
    );
}

#[test]
fn log_matching_fires_when_two_leaders_of_a_term_both_write() {
    let run = play(
        "isolate 3; campaign 1; settle; wipe 2; restart 2; partition 1 | 2,3; campaign 3; settle; \
                    propose 1 x=1; propose 3 x=2",
    );
    assert_eq!(broken(&run)[1..], [(Property::LogMatching, 3, 1, 2)]);
}

/// No run can do this, since the crate never lets a leader's log be cut.
#[test]
fn leader_append_only_fires_when_a_leader_loses_an_entry() {
    let run = led("propose 1 x=1");
    let entry = run.past().entries()[1].entry.clone();
    let properties = |node| {
        let mut history = History::default();
        run.past().events().for_each(|event| history.push(event));
        let by = Replacement::ConflictAt(3);
        let kind = EventKind::Overwritten {
            node: NodeId(node),
            entry: entry.clone(),
            by: Some(by),
            leader: NodeId(3),
            term: 3,
        };
        history.push(Event { tick: 0, cause: Cause::Command, kind });
        history.until(history.event_count()).violations().iter().map(|broken| broken.property).collect::<Vec<_>>()
    };
    assert_eq!(properties(1), [Property::LeaderAppendOnly]);
    assert_eq!(properties(2), []);
}

#[test]
fn a_later_harmless_wipe_is_not_blamed() {
    let bystander = "wipe 2; restart 2; start 4; wipe 4; partition 1 | 2,3; campaign 3; settle";
    let double_vote = play(&format!("isolate 3; campaign 1; settle; {bystander}"));
    let lost_write = led(&format!("isolate 3; propose 1 x=1; settle; {bystander}"));
    assert_eq!(broken(&double_vote), [(Property::ElectionSafety, 3, 1, 2)]);
    assert_eq!(broken(&lost_write), [(Property::LeaderCompleteness, 3, 1, 2), (Property::StateMachineSafety, 3, 1, 2)]);
}

#[test]
fn a_violation_is_unknown_before_its_moment() {
    let mut run = scenario("membership/wiped-node-votes-twice");
    let moment = run.cursor_after(run.past().violations()[0].at);
    run.seek(moment);
    assert!(
        explain::headline(&run).unwrap().explanation.wording().to_string().starts_with("Election safety is broken")
    );
    run.seek(moment - 1);
    assert_eq!(run.past().violations(), []);
}
