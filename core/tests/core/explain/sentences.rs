use crate::support::{assert_says, led, led_in, play, scenario, sentences};
use raftlens::explain;

#[test]
fn a_forced_rejection_and_the_retries() {
    let run = led("reject 2,3; propose 1 x=1; run 6");
    for text in [
        "n2 rejects m13, which carries x=1, because it was told to. A leader cannot tell such a refusal from a log mismatch.",
        "n1 gets n2's rejection m15. To a leader that only means that the logs do not match yet, so it keeps x=1 and sends again from index 3.",
        "n2 answers a heartbeat, which reminds n1 that n2 has not acknowledged its whole log. So n1 sends x=1 again.",
    ] {
        assert_says(&run, text);
    }
}

#[test]
fn a_rejection_that_stores() {
    assert_says(
        &led("propose 1 x=1; reject m13 stored; expect n2 holds x=1"),
        "n2 keeps x=1 in its log, yet rejects m13, because it was told to. n1 cannot count a copy that it has not heard of.",
    );
}

#[test]
fn a_rejection_is_not_said_to_store_what_the_crate_passed_over() {
    // The held retry lets n2 commit x=1, so the next one starts below its commit index.
    let run = led("reject 2; propose 1 x=1; settle; tick 3; deliver; deliver; hold 1->2; propose 1 x=2; settle; \
                   tick 3; deliver; deliver; reject 2 stored; release; deliver 1->2; \
                   expect n2 commit = 3 and not n2 holds x=2 and said \"which carries x=1 and x=2\"");
    let told = sentences(run.past());
    assert!(
        told.iter().any(|text| text.starts_with("n2 rejects") && text.contains("carries x=1 and x=2")),
        "{told:#?}"
    );
    assert!(!told.iter().any(|text| text.starts_with("n2 keeps x=1 and x=2")));
}

#[test]
fn log_mismatches() {
    let run = scenario("replication/on-a-majority-yet-overwritten");
    assert_says(&run, "n3 rejects m57: it fits only after index 3, term 2, and n3's log ends at index 2.");
    assert_says(&run, "n2 rejects m79: it fits only after index 3, term 3, and n2's entry there is from term 2.");
}

#[test]
fn a_stale_term() {
    assert_says(
        &led("propose 1 x=1; campaign 2; deliver m13"),
        "n2 ignores n1's append m13: it is from term 2, and n2 has moved on to term 3.",
    );
    assert_says(
        &led_in("3 check-quorum=on", "propose 1 x=1; campaign 2; deliver m13"),
        "n2 turns down n1's append m13: it is from term 2, and n2 has moved on to term 3. Its answer carries the newer term.",
    );
}

#[test]
fn an_entry_held_back_for_its_term() {
    assert_says(
        &led_in("3 batching=off", "propose 1 x=1; drop; crash 1; restart 1; campaign 1; settle"),
        "n1 knows that x=1 is on 2 of 3 voters, yet does not commit it by counting. It is from term 2 and n1 leads term 3, so it waits for a quorum to hold an entry of term 3.",
    );
}

#[test]
fn a_commit_gives_what_the_leader_knows_and_not_where_the_entry_is() {
    assert_says(
        &led("propose 1 x=1; deliver; expect x=1 holders = 1,2,3; deliver"),
        "n1 commits and applies x=1 (index 3, term 2), knowing it to be on 2 of 3 voters (n1 and n2).",
    );
}

#[test]
fn an_overwrite_of_an_entry_on_a_minority() {
    assert_says(
        &scenario("replication/rejected-then-overwritten"),
        "n1 replaces x=1 (index 3, term 2) with n2's empty entry (index 3, term 3). When n2 won term 3, x=1 was on 1 of 3 voters, and on none of those that voted for n2 (n2 and n3). Its client was never told that it succeeded.",
    );
}

#[test]
fn the_overwrite_of_figure_8() {
    assert_says(
        &scenario("replication/on-a-majority-yet-overwritten"),
        "n2 replaces x=1 (index 3, term 2) with n5's empty entry (index 3, term 3). When n5 won term 5, x=1 was on 3 of 5 voters. n2 and n3 held it, yet voted for n5, whose log ended in the later term 3. Its client was never told that it succeeded.",
    );
}

#[test]
fn an_outdated_leader_that_overwrites_a_committed_entry_is_not_blamed_on_a_disk() {
    let run = led_in(
        "5",
        "partition 1,2 | 3,4,5; propose 1 x=1; settle; campaign 5; deliver; hold vote-reply; crash 1; restart 1; \
         partition 1,3,4 | 2,5; campaign 1; settle; campaign 1; settle; expect x=1 is committed; \
         heal; release; deliver; deliver 5->2; expect violations = none",
    );
    assert_says(
        &run,
        "n2 replaces x=1 (index 3, term 2) with n5's empty entry (index 3, term 3). It stays committed: that happened in term 4, and n5 acted as leader of the older term 3. Its client was never told that it succeeded.",
    );
}

#[test]
fn a_second_vote_after_a_wipe_is_not_called_the_first() {
    assert_says(
        &scenario("membership/wiped-node-votes-twice"),
        "n2 votes for n3 in term 2: it has no other vote on record for that term, and n3's log, which ends at index 1, term 1, is at least as up to date as its own.",
    );
}

#[test]
fn an_election() {
    assert_says(
        &led(""),
        "n1 wins term 2 with the votes of n1 and n2: 2 of 3 voters. It appends an empty entry of its own term.",
    );
}

#[test]
fn votes_refused_for_an_earlier_vote() {
    let run = play("campaign 1; campaign 2; deliver");
    assert_says(&run, "n2 refuses n1 its vote for term 2: it has already voted for itself.");
    assert_says(&run, "n3 refuses n2 its vote for term 2: it has already voted for n1.");
}

#[test]
fn votes_refused_for_a_log_that_is_behind() {
    assert_says(
        &scenario("replication/timed-out-write-commits"),
        "n2 refuses n3 its vote for term 3: both logs end in term 2, but n3's stops at index 2 and its own reaches 3.",
    );
    assert_says(
        &play("isolate 3; campaign 1; settle; heal; campaign 3; deliver"),
        "n2 refuses n3 its vote for term 2: n3's log ends in term 1, and its own ends in the later term 2.",
    );
}

#[test]
fn a_vote_request_ignored_under_a_lease() {
    assert_says(
        &led_in("3 check-quorum=on", "campaign 3; deliver"),
        "n2 ignores n3's vote request: check-quorum is on, and its lease on leader n1 has not run out.",
    );
}

#[test]
fn step_downs() {
    for (run, text) in [
        (
            led("campaign 2; deliver"),
            "n1 steps down: a message from n2 carries term 3, which is later than its own term 2.",
        ),
        (
            led_in("3 check-quorum=on", "crash 2,3; run 20"),
            "n1 steps down: for a whole election timeout, too few voters have answered it to make a quorum.",
        ),
        (
            led("conf 1 remove 1; settle"),
            "n1 steps down, because the change that it has just applied leaves it without a vote.",
        ),
        (
            play("campaign 1; campaign 2; drop 2->*; settle"),
            "n2 ends its campaign: it has heard from n1 as the leader of term 2.",
        ),
        (
            play("campaign 1; campaign 2; campaign 3; settle"),
            "n1 ends its campaign: so many voters have refused it that it cannot win.",
        ),
    ] {
        assert_says(&run, text);
    }
}

#[test]
fn reads() {
    let run = scenario("replication/stale-read");
    assert_says(
        &run,
        "n1 answers x=1, straight from its own store. That is stale: x=2 is already committed at index 5.",
    );
    assert_says(
        &run,
        "n2 answers x=2. A quorum confirmed the leader after the read began, and n2 has applied all that was committed before the read.",
    );
    assert_says(
        &led("read 2 x local"),
        "n2 answers that x has no value, straight from its own store. It asked no other node, so it cannot know whether that is current.",
    );
}

#[test]
fn a_proposal_with_no_leader_returns_an_error() {
    assert_says(
        &play("propose 1 x=1"),
        "n1 knows of no leader, so it drops the proposal of x=1. The call returns ProposalDropped.",
    );
}

#[test]
fn a_proposal_forwarded_back_to_its_own_node_returns_no_error() {
    assert_says(
        &led("propose 2 x=1; hold propose; campaign 2; settle; crash 2; restart 2; release; settle"),
        "n2 knows of no leader, so it drops the proposal of x=1. It had been forwarded, so its client is not told.",
    );
}

#[test]
fn heartbeats_do_not_push_out_the_headline() {
    let headline = |script| explain::headline(&led(script)).unwrap().1.text.to_string();
    assert_eq!(headline("propose 1 x=1; settle; run 100"), "n2 learns that x=1 is committed, and applies it.");
}

#[test]
fn a_headline_does_not_hold_back_what_its_step_goes_on_to_commit() {
    let figure_8 = "write x=1; drop; campaign 3; run 2; drop; campaign 1; deliver; crash 3; deliver; deliver; deliver";
    let ending = "deliver; deliver; deliver; crash 1; restart 3; campaign 3; run 2; campaign 2; run 10";
    let headline =
        explain::headline(&led_in("3 batching=off", &format!("{figure_8}; {ending}"))).unwrap().1.text.to_string();
    assert!(headline.starts_with("n2 commits"), "{headline}");
}

#[test]
fn a_headline_counts_all_that_its_step_did() {
    let headline = |script| raftlens::explain::headline(&led_in("7", script)).unwrap().1.text.to_string();
    let three_lost =
        "propose 1 x=1; propose 1 x=2; propose 1 x=3; drop; campaign 2; deliver vote; deliver vote-reply; deliver 2->1";
    assert!(headline(three_lost).ends_with("n1 also gives up the 2 entries after it."));
    assert!(headline("crash 4,5").starts_with("n4 and n5 crash."));
    assert_eq!(
        headline("partition 1,2,3 | 4,5,6,7; propose 1 x=1; deliver"),
        "n2 and n3 store x=1 (index 3, term 2). It is now on n1, n2 and n3, but not committed yet."
    );
    assert_eq!(
        headline("partition 1,2,3 | 4,5,6,7; propose 1 x=1; deliver; deliver"),
        "n3 acknowledges up to index 3. n1 now knows that index to be on 3 of 7 voters; a quorum is 4."
    );
}
