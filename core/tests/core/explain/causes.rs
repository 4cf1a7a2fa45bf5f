//! An explanation gives this run's cause, and not the usual one. These tests read data, not words.

use crate::support::{explanations, led, led_in, nodes, play, scenario};
use raftlens::explain::{
    self, Explanation, Freshness, Lacking, Obstacle, Prospect, ReadSource, Replication, Requesting, SnapshotCause,
    Traffic, Voting,
};
use raftlens::model::{NodeId, Position, StepDown, VoteRefusal};
use raftlens::search;
use raftlens::timeline::Timeline;

/// Some line of `raftlens run --all` fits the pattern.
macro_rules! assert_tells {
    ($run:expr, $topic:ident :: $($pattern:tt)+) => {
        let lines = lines(&$run);
        assert!(lines.iter().any(|line| if let Explanation::$topic(kind) = line { matches!(kind, $topic::$($pattern)+) } else { false }), "{lines:#?}");
    };
}

fn lines(run: &Timeline) -> Vec<Explanation> {
    explain::lines_of_command(run, 0..run.end()).into_iter().map(|told| told.explanation).collect()
}

fn headline(run: &Timeline) -> Explanation {
    explain::headline(run).unwrap().explanation
}

fn stall(run: &Timeline) -> Vec<Explanation> {
    search::stalls(run).iter().flat_map(|stall| explain::stall(&run.view(), run.past(), stall)).collect()
}

#[test]
fn a_retry_is_told_with_what_prompted_it() {
    let run = led("reject 2,3; propose 1 x=1; run 6");
    assert_tells!(run, Traffic::ToldToReject { message, .. } if message.to == nodes(&[2, 3]));
    assert_tells!(run, Traffic::Insists { .. });
    assert_tells!(run, Traffic::Retries { is_again: true, .. });
    assert_tells!(scenario("replication/dropped-append-is-retried"), Traffic::GoesBack { next: 3, .. });
}

#[test]
fn a_rejection_is_not_said_to_store_what_the_crate_passed_over() {
    // The held retry lets n2 commit x=1, so the next one starts below its commit index.
    let run = led("reject 2; propose 1 x=1; settle; tick 3; deliver; deliver; hold 1->2; propose 1 x=2; settle; \
                   tick 3; deliver; deliver; reject 2 stored; release; deliver 1->2; expect n2 commit = 3 and not n2 holds x=2");
    assert_tells!(run, Traffic::ToldToReject { entries, how: raftlens::model::Rejecting::Discarding, .. } if entries.count() == 2);
}

#[test]
fn a_mismatch_says_how_the_logs_differ() {
    let run = scenario("replication/on-a-majority-yet-overwritten");
    assert_tells!(run, Traffic::LogTooShort { after: Position { index: 3, term: 2 }, last: 2, .. });
    assert_tells!(run, Traffic::LogDiffers { after: Position { index: 3, term: 3 }, found: 2, .. });
}

#[test]
fn a_commit_gives_what_the_leader_knows_and_not_where_the_entry_is() {
    let run = led("propose 1 x=1; deliver; expect x=1 holders = 1,2,3; deliver");
    assert_tells!(run, Replication::Commits { last, acks, .. } if last.index == 3 && acks.voters() == nodes(&[1, 2]));
}

#[test]
fn an_overwrite_says_how_the_leader_came_to_lack_the_entry() {
    assert_tells!(
        scenario("replication/rejected-then-overwritten"),
        Replication::Overwrites { why: Lacking::NoHolderVoted { .. }, .. }
    );
    assert_tells!(
        scenario("replication/on-a-majority-yet-overwritten"),
        Replication::Overwrites { why: Lacking::LaterLog { convinced, last_term: 3, .. }, .. } if *convinced == nodes(&[2, 3])
    );
    let by_an_outdated_leader = led_in(
        "5",
        "partition 1,2 | 3,4,5; propose 1 x=1; settle; campaign 5; deliver; hold vote-reply; crash 1; restart 1; \
         partition 1,3,4 | 2,5; campaign 1; settle; campaign 1; settle; expect x=1 is committed; \
         heal; release; deliver; deliver 5->2; expect violations = none",
    );
    assert_tells!(by_an_outdated_leader, Replication::Overwrites { why: Lacking::CommittedLater(4), .. });
}

#[test]
fn a_vote_is_told_even_while_its_voter_steps_down_or_adopts_the_term() {
    let run = led("campaign 2; deliver 2->1");
    assert_tells!(run, Voting::Votes { voters, term: 3, adopts_term: true, .. } if *voters == nodes(&[1]));
    assert_tells!(run, Voting::StepsDown { why: StepDown::HigherTerm(NodeId(2)), old_term: 2, term: 3, .. });
    let behind = play("isolate 3; campaign 1; settle; heal; campaign 3; deliver; campaign 3; deliver");
    assert_tells!(behind, Voting::Refuses { term: 2, why: VoteRefusal::LogBehind { adopts_term: false, .. }, .. });
    assert_tells!(behind, Voting::Refuses { term: 3, why: VoteRefusal::LogBehind { adopts_term: true, .. }, .. });
}

#[test]
fn both_timers_of_a_split_vote_are_told() {
    assert_tells!(play("timeout 2 10; timeout 3 10; crash 1; run 12"), Voting::CampaignTogether { nodes: both, .. } if *both == nodes(&[2, 3]));
}

#[test]
fn a_pre_vote_from_an_earlier_round_is_not_called_a_majority() {
    let run = scenario("faults/old-pre-vote-counts-for-a-new-term");
    assert_tells!(run, Voting::CampaignsOnOldReply { term: 3, voter: NodeId(3), asked_about: 2, .. });
}

#[test]
fn a_read_says_who_confirmed_it() {
    assert_tells!(
        led("read 2 x; settle"),
        Requesting::ReadAnswered { source: ReadSource::Majority, freshness: Freshness::Current(_), .. }
    );
    let run = led_in("2", "conf 1 remove 2; deliver; read 1 x; drop heartbeat; deliver");
    assert_tells!(run, Requesting::ReadAnswered { source: ReadSource::BecameOnlyVoter { .. }, .. });
    assert_tells!(
        scenario("replication/stale-read"),
        Requesting::ReadAnswered { source: ReadSource::OwnStore, freshness: Freshness::Stale(_), .. }
    );
}

#[test]
fn a_snapshot_has_its_own_cause() {
    let sent = "crash 3; propose 1 x=1; settle; compact 1; restart 3; run 7";
    assert_tells!(led(sent), Traffic::SendsSnapshot { why: SnapshotCause::Compacted(3), .. });
    let outrun = led(&format!("{sent}; hold snapshot; propose 1 x=2; settle; compact 1; release; run 2"));
    assert_tells!(outrun, Traffic::SendsSnapshot { why: SnapshotCause::Outrun { earlier: 3, compacted: 4 }, .. });
    assert_tells!(
        led(&format!("{sent}; drop snapshot; run 9")),
        Traffic::SendsSnapshot { why: SnapshotCause::EarlierLost, .. }
    );
    assert_tells!(
        led("start 4; conf 1 add-learner 4; run 9"),
        Traffic::SendsSnapshot { why: SnapshotCause::LogStartsLater, .. }
    );
}

#[test]
fn a_commit_is_not_called_final_after_a_holder_has_lost_its_disk() {
    let reason = |script| {
        let run = led(script);
        let entry = &run.past().entries()[1].entry;
        let Explanation::Prospect(_, prospect) =
            explain::reason(&run.view(), run.past(), entry, &search::outlook(&run, entry)).remove(0)
        else {
            panic!()
        };
        prospect
    };
    assert!(matches!(reason("propose 1 x=1; settle"), Prospect::Final { .. }));
    assert!(matches!(reason("propose 1 x=1; settle; wipe 2"), Prospect::Weakened { wiped: Some(NodeId(2)), .. }));
    assert!(matches!(
        reason("isolate 3; propose 1 x=1; settle; wipe 2"),
        Prospect::Endangered { candidate: NodeId(3), .. }
    ));
}

#[test]
fn a_stall_names_the_nodes_that_do_not_count_and_a_leader_that_was_removed() {
    let run = led("crash 3; start 4; conf 1 add-voter 4; run 10; crash 2; start 5; conf 1 add-voter 5; run 40");
    assert!(stall(&run).contains(&Obstacle::Uncounted { judge: NodeId(1), nodes: nodes(&[5]) }.into()));
    let removed = led("isolate 1; campaign 2; settle; conf 2 remove 1; settle; crash 2,3");
    assert!(
        stall(&removed)
            .iter()
            .any(|part| matches!(part, Explanation::Obstacle(Obstacle::RemovedElsewhere { leader: NodeId(1), .. })))
    );
}

#[test]
fn only_the_very_same_thing_is_counted_as_a_repeat() {
    let run = led("isolate 3; timeout 3 10; run 40");
    let campaigns =
        explain::lines_of_command(&run, 0..run.end()).into_iter().filter_map(|told| match told.explanation {
            Explanation::Voting(Voting::Campaigns { node: NodeId(3), term, .. }) => Some((term, told.times)),
            _ => None,
        });
    assert_eq!(campaigns.collect::<Vec<_>>(), [(3, 1), (4, 1), (5, 1), (6, 1)]);
    let retried = led("reject 2,3; propose 1 x=1; run 30");
    assert!(explain::lines_of_command(&retried, 0..retried.end()).iter().any(|told| told.times > 5));
}

#[test]
fn a_headline_is_the_latest_news_and_counts_all_that_its_step_did() {
    assert!(matches!(
        headline(&led("propose 1 x=1; settle; run 100")),
        Explanation::Replication(Replication::LearnsOfCommit { .. })
    ));
    let of = |script| headline(&led_in("7", script));
    let three_lost =
        "propose 1 x=1; propose 1 x=2; propose 1 x=3; drop; campaign 2; deliver vote; deliver vote-reply; deliver 2->1";
    assert!(
        matches!(of(three_lost), Explanation::Replication(Replication::Overwrites { entries, .. }) if entries.count() == 3)
    );
    let counted = of("partition 1,2,3 | 4,5,6,7; propose 1 x=1; deliver; deliver");
    assert!(
        matches!(counted, Explanation::Traffic(Traffic::Acknowledges { nodes: both, acks, .. }) if both == nodes(&[2, 3]) && acks.share().new == (3, 7))
    );
}

#[test]
fn a_headline_does_not_hold_back_what_its_step_goes_on_to_commit() {
    let figure_8 = "write x=1; drop; campaign 3; run 2; drop; campaign 1; deliver; crash 3; deliver; deliver; deliver";
    let ending = "deliver; deliver; deliver; crash 1; restart 3; campaign 3; run 2; campaign 2; run 10";
    let run = led_in("3 batching=off", &format!("{figure_8}; {ending}"));
    assert!(matches!(headline(&run), Explanation::Replication(Replication::Commits { .. })), "{:?}", headline(&run));
}

#[test]
fn said_matches_only_what_is_shown() {
    let run =
        play("campaign 1; settle; expect said \"n2 and n3 move to term 2\" and not said \"sends its vote request\"");
    assert!(explanations(run.past()).any(|unshown| unshown.wording().to_string().contains("sends its vote request")));
}

#[test]
fn a_found_run_says_when_it_overwrites_a_log() {
    let run = led("isolate 1; propose 1 x=1; campaign 2; settle; heal");
    let actions = ["tick 3 on 2", "settle"].map(crate::support::action);
    let lines = explain::captioned(&run, &actions).join("\n");
    assert!(lines.contains("Let n2 overwrite the log of n1, from index 3."), "{lines}");
}
