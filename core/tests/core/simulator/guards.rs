//! Each of these runs would panic in the crate, or corrupt a log, but for a guard.
//! No run reaches `CompactedHint` or `PreVoteAtTermZero`: see docs/testing.md.

use crate::support::{assert_says, happenings, led, play};
use raftlens::model::{EventKind, Guard, MessageKind, NodeId, Reception};
use raftlens::timeline::Timeline;

fn guards(run: &Timeline) -> Vec<Guard> {
    let guard = |kind: &EventKind| {
        if let EventKind::Delivered(_, Reception::Guarded(guard)) = kind { Some(*guard) } else { None }
    };
    happenings(run).filter_map(guard).collect()
}

#[test]
fn a_heartbeat_past_the_end_of_the_log_halts_one_node() {
    let run = led("wipe 3; restart 3; run 6; propose 1 x=1; settle; expect n3 is halted and x=1 is committed");
    assert_says(
        &run,
        "n3 halts, because n1 tells it to commit entries that it no longer has. n1 relied on n3's acknowledgement of index 2. raft-rs would panic with “to_commit 2 is out of range [last_index 0]”.",
    );
}

#[test]
fn a_wiped_node_does_not_halt_under_a_new_leader() {
    led("wipe 3; restart 3; campaign 2; settle; run 20; expect n3 is up and n3 commit = 3");
}

/// n1 acknowledges more than the new leader has, which then sends from beyond its own log.
#[test]
fn an_append_that_would_match_nothing_is_withheld() {
    let run = led("isolate 3; propose 1 x=1; propose 1 x=2; propose 1 x=3; settle; wipe 2; restart 2; heal; \
                   campaign 3; settle; wipe 1; restart 1; propose 3 y=1; deliver 3->1; expect n1 last-index = 0");
    assert_eq!(guards(&run), [Guard::FalseMatch; 2]);
}

#[test]
fn a_transfer_is_not_forwarded_twice() {
    let run = play(
        "isolate 3; campaign 1; settle; transfer 2->2; hold transfer-leader; wipe 2; crash 1; \
                    restart 1,2; heal; campaign 3; settle; expect n1 leader = 3; release; deliver",
    );
    assert_eq!(guards(&run), [Guard::ForwardedTransfer]);
}

#[test]
fn a_blank_node_can_answer_a_pre_vote() {
    let run = play("cluster 3 pre-vote=on; crash 3; wipe 2; restart 2; campaign 1; settle; expect leaders = 1");
    let is_blank_nodes_answer = |kind: &EventKind| matches!(kind, EventKind::Delivered(message, Reception::VoteGranted { .. }) if (message.kind, message.to) == (MessageKind::PreVote, NodeId(2)));
    assert!(happenings(&run).any(is_blank_nodes_answer));
    assert_eq!(guards(&run), []);
}

#[test]
fn a_leader_that_demotes_itself_steps_down() {
    led("conf 1 add-learner 1; propose 1 x=1; settle; expect leaders = none and n1 is learner");
}

#[test]
fn a_halt_names_the_index_that_was_acknowledged() {
    assert_says(
        &play(
            "cluster 5; campaign 1; settle; propose 1 x=1; deliver 1->2; deliver 2->1; drop; wipe 2; restart 2; run 5",
        ),
        "n2 halts, because n1 tells it to commit entries that it no longer has. n1 relied on n2's acknowledgement of index 3. raft-rs would panic with “to_commit 2 is out of range [last_index 0]”.",
    );
}

#[test]
fn a_leader_that_has_since_stopped_is_not_said_to_remember() {
    assert_says(
        &led("wipe 3; restart 3; tick 3; crash 1; deliver 1->3"),
        "n3 halts, because n1 tells it to commit entries that it no longer has. n1 relied on n3's acknowledgement of index 2. raft-rs would panic with “to_commit 2 is out of range [last_index 0]”.",
    );
}
