use crate::support::{led, led_in, nodes};
use raftlens::model::{Action, Fate};
use raftlens::script::parse_entry_name;
use raftlens::search::{self, Outlook, Verdict};
use raftlens::timeline::Timeline;

struct Found {
    verdict: Verdict,
    reason: String,
    commit: Option<Vec<Action>>,
    overwrite: Option<Vec<Action>>,
    /// Its cursor and its tick.
    point_of_no_return: Option<(usize, u32)>,
}

/// The outlook, once each future that it offers has been seen to reach its fate.
#[track_caller]
fn outlook(run: &Timeline, name: &str) -> Found {
    let entry = run.past().find(&parse_entry_name(name).unwrap()).unwrap();
    let outlook = search::outlook(run, entry);
    for (future, fate) in [(&outlook.commit, Fate::Committed), (&outlook.overwrite, Fate::Overwritten)] {
        if let Some(future) = future {
            assert_eq!(crate::support::fate_after(run, entry, future), Some(fate), "{future:?}");
        }
    }
    let reason =
        raftlens::explain::passage(&raftlens::explain::reason(&run.view(), run.past(), entry, &outlook)).to_string();
    let Outlook { verdict, commit, overwrite, point_of_no_return, .. } = outlook;
    let point_of_no_return = point_of_no_return.map(|event| (run.cursor_after(event), run.past().event(event).tick));
    Found { verdict, reason, commit, overwrite, point_of_no_return }
}

#[track_caller]
fn verdict(run: &Timeline) -> Verdict {
    outlook(run, "x=1").verdict
}

fn lines(future: &Option<Vec<Action>>) -> String {
    future.iter().flatten().map(Action::to_string).collect::<Vec<_>>().join("; ")
}

#[test]
fn a_rejected_write_can_go_either_way() {
    let found = outlook(&led("reject 2,3; propose 1 x=1; run 12"), "x=1");
    assert_eq!(found.verdict, Verdict::Open);
    assert_eq!(
        found.reason,
        "x=1 can still commit, or be overwritten. n2 does not have it, and could win with the votes of n2 and n3."
    );
    assert_eq!(lines(&found.commit), "accept 2,3; run 4");
    assert_eq!(lines(&found.overwrite), "campaign 2; settle");
    assert_eq!(found.point_of_no_return, None);
}

#[test]
fn a_write_on_a_majority_in_its_own_term_is_safe_before_it_commits() {
    let run = led("propose 1 x=1; deliver 1->2; drop");
    let found = outlook(&run, "x=1");
    assert_eq!((found.verdict, &found.overwrite), (Verdict::Safe, &None));
    assert!(found.reason.contains("Every majority includes at least one of n1 and n2."), "{}", found.reason);
    assert!(found.commit.is_some());
    assert_eq!(found.point_of_no_return, Some((run.end() - 1, 0)));
}

#[test]
fn the_point_of_no_return_comes_before_the_commit() {
    let run = led("propose 1 x=1; deliver; deliver; run 20");
    let found = outlook(&run, "x=1");
    assert_eq!((found.verdict, found.commit, found.overwrite), (Verdict::Committed, Some(Vec::new()), None));
    assert_eq!(found.point_of_no_return, Some((led("propose 1 x=1; deliver").end(), 0)));
}

#[test]
fn the_point_of_no_return_is_the_arrival_and_not_the_tick_that_ends_its_round() {
    // The append arrives at tick 2, and the same round then sends the heartbeats of tick 3.
    let run = led("run 2; propose 1 x=1; run 5");
    assert_eq!(outlook(&run, "x=1").point_of_no_return.unwrap().1, 2);
}

#[test]
fn figure_8_is_open_on_a_majority_until_the_leaders_own_term_is_too() {
    let on_a_majority = "partition 1,2 | 3,4,5; propose 1 x=1; settle; crash 1; campaign 5; deliver vote; deliver vote-reply; \
        drop append; crash 5; heal; restart 1; campaign 1; settle; campaign 1; deliver vote; deliver vote-reply; \
        deliver 1->3 append; deliver 3->1; deliver 1->3; deliver 3->1; expect x=1 holders = 1,2,3";
    let after = |more: &str| led_in("5 batching=off", &format!("{on_a_majority}; {more}"));
    assert_eq!(verdict(&after("")), Verdict::Open);
    assert_eq!(verdict(&after("deliver 1->3; expect 4@4 holders = 1,3")), Verdict::Open);
    let settled =
        outlook(&after("deliver 1->3; deliver 1->2; expect 4@4 holders = 1,2,3 and x=1 is uncommitted"), "x=1");
    assert_eq!(settled.verdict, Verdict::Safe);
    assert!(
        settled.reason.contains("Their logs end in term 4 or later, and every log without x=1 ends earlier."),
        "{}",
        settled.reason
    );
}

#[test]
fn another_entry_committed_at_its_index_dooms_it() {
    let found = outlook(&led("isolate 1; propose 1 x=1; campaign 2; settle"), "x=1");
    assert_eq!((found.verdict, &found.commit), (Verdict::Doomed, &None));
    assert_eq!(
        found.reason,
        "x=1 can never commit, because n2's new-term entry is committed. n2's new-term entry is at index 3, and no log can hold both entries."
    );
    assert!(lines(&found.overwrite).starts_with("heal"));
}

#[test]
fn it_is_doomed_once_every_quorum_outranks_its_holders() {
    let elect = |node| format!("campaign {node}; deliver vote; deliver vote-reply; drop; crash {node}");
    let two_elected = format!("propose 1 x=1; drop; crash 1; {}; restart 2; {}", elect(2), elect(3));
    assert_eq!(verdict(&led_in("5", &two_elected)), Verdict::Open, "n1, n4 and n5 are still a quorum");
    // n2 and n3 each end in a term of their own, so neither's entry is sure to last, but both outrank n1.
    let rivals = "propose 1 x=1; drop; crash 1; campaign 2; deliver vote; deliver vote-reply; drop; campaign 3; deliver vote; \
        deliver vote-reply; deliver 3->4; drop; expect n3 is leader";
    let found = outlook(&led_in("5", rivals), "x=1");
    assert_eq!(found.verdict, Verdict::Doomed);
    assert!(
        found.reason.contains("term 2 at the latest. Every majority includes at least one of n2, n3 and n4"),
        "{}",
        found.reason
    );
}

#[test]
fn an_entry_that_no_node_holds_is_doomed_unless_it_is_in_flight() {
    let gone = outlook(&led("propose 1 x=1; drop; campaign 2; settle"), "x=1");
    assert_eq!((gone.verdict, gone.overwrite), (Verdict::Doomed, Some(Vec::new())));
    assert_eq!(verdict(&led("propose 1 x=1; wipe 1; expect x=1 is overwritten")), Verdict::Open);
}

#[test]
fn learners_do_not_make_an_entry_safe() {
    let run = led(
        "start 4,5; conf 1 add-learner 4,5; run 15; partition 1,4,5 | 2,3; propose 1 x=1; settle; expect x=1 holders = 1,4,5",
    );
    assert_eq!(verdict(&run), Verdict::Open);
}

#[test]
fn one_majority_of_a_joint_configuration_makes_it_safe() {
    let joint = "start 4,5; conf 1 add-voter 4,5 remove 2,3 explicit; run 15";
    assert_eq!(verdict(&led(&format!("{joint}; isolate 1; propose 1 x=1; settle"))), Verdict::Open);
    assert_eq!(
        verdict(&led(&format!("{joint}; partition 1,4 | 2,3,5; propose 1 x=1; settle; expect x=1 is uncommitted"))),
        Verdict::Safe
    );
}

#[test]
fn a_removed_node_that_has_not_heard_of_it_is_no_threat() {
    let run = led("isolate 3; conf 1 remove 3; run 6; propose 1 x=1; drop; campaign 3; expect n3 voters = 1,2,3");
    assert_eq!(verdict(&run), Verdict::Safe);
}

#[test]
fn an_earlier_change_is_a_threat_only_while_it_can_commit_alone() {
    // n1 and n2 block an election among four voters, but not among n1, n3 and n4.
    let pending = "conf 1 remove 2; deliver; hold append-reply; propose 1 x=1; deliver 1->2; drop append";
    assert_ne!(verdict(&led_in("4", pending)), Verdict::Safe);
    assert_eq!(verdict(&led_in("4", &format!("{pending}; crash 1"))), Verdict::Safe);
}

#[test]
fn futures_get_past_leases_pre_votes_and_snapshots() {
    for settings in ["pre-vote=on", "check-quorum=on", "pre-vote=on check-quorum=on", "snapshots=saved batching=off"] {
        let run = led_in(
            &format!("5 {settings}"),
            "crash 5; propose 1 y=1; settle; compact 1,2,3,4; reject 2,3,4; propose 1 x=1; run 7",
        );
        assert_eq!(verdict(&run), Verdict::Open, "{settings}");
    }
}

#[test]
fn a_search_that_finds_nothing_claims_nothing() {
    // The wiped nodes have no configuration, so none of them can campaign.
    let run = led_in("5", "partition 1,3 | 2,4,5; propose 1 x=1; settle; wipe 1,2,4,5");
    let found = outlook(&run, "x=1");
    assert_eq!(found.verdict, Verdict::Unknown);
    assert!(found.reason.contains("prove"), "{}", found.reason);
}

#[test]
fn ballots_go_by_last_term_then_length() {
    let ballots = search::ballots(&led("propose 1 x=1; deliver 1->2; drop").view());
    let tally: Vec<_> = ballots.iter().map(|ballot| (ballot.supporters, ballot.wins)).collect();
    assert_eq!(tally, [(nodes(&[1, 2, 3]), true), (nodes(&[1, 2, 3]), true), (nodes(&[3]), false)]);
}

#[test]
fn a_vote_for_the_log_that_a_node_lost_keeps_an_entry_from_being_safe() {
    let campaign = "propose 1 x=1; deliver; drop; campaign 2; drop 2->1";
    for (stray, arrival) in [("deliver 2->3; hold vote-reply", "release"), ("hold vote", "release; deliver 2->3")] {
        let wiped = format!("{campaign}; {stray}; wipe 2; restart 2");
        assert!(matches!(verdict(&led(&wiped)), Verdict::Open | Verdict::Unknown), "{stray}");
        // Once it has a configuration again, n2 wins on the vote that its lost log earned.
        led(&format!("{wiped}; propose 1 y=1; settle; campaign 2; {arrival}; settle; expect n2 is leader"));
    }
}
