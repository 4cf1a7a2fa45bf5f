use crate::support::{assert_among, led, led_in, scenario};
use raftlens::explain::{Told, life_story, passage, standing};
use raftlens::script::parse_entry_name;
use raftlens::timeline::Timeline;

fn story(run: &Timeline, name: &str) -> Vec<String> {
    let entry = run.past().find(&parse_entry_name(name).unwrap()).unwrap();
    let times = |told: &Told| if told.times > 1 { format!(" ×{}", told.times) } else { String::new() };
    life_story(run.past(), entry.key)
        .iter()
        .map(|told| told.explanation.wording().headline.to_string() + &times(told))
        .collect()
}

#[test]
fn rejected_retried_and_overwritten() {
    assert_eq!(
        story(&scenario("replication/rejected-then-overwritten"), "x=1"),
        [
            "n1 appends x=1 at index 3.",
            "n1 sends the entry to n2 and n3.",
            "n2 and n3 reject the entry, because they were told to. ×10",
            "n1 gets a rejection, so it sends the entry to n2 and n3 again.",
            "n2 and n3 answer a heartbeat, so n1 sends the entry again. ×6",
            "n2 wins term 3 without the entry.",
            "n1 steps down. The entry stays in its log.",
            "Leader n2 overwrites the entry on n1.",
        ]
    );
}

#[test]
fn lost_retried_and_committed() {
    assert_eq!(
        story(&scenario("replication/dropped-append-is-retried"), "x=1"),
        [
            "n1 appends x=1 at index 3.",
            "n1 sends the entry to n2 and n3.",
            "The messages to n2 and n3 are lost: the script dropped them.",
            "n2 and n3 reject a later append, because this entry is missing.",
            "n1 gets a rejection, so it sends the entry to n2 and n3 again.",
            "n2 and n3 store the entry, which is then on 3 of 3 voters.",
            "n2 and n3 answer a heartbeat, so n1 sends the entry again.",
            "n2 acknowledges the entry, so n1 counts 2 of 3 voters.",
            "n1 commits x=1.",
            "n1 has applied x=1, and answers its client.",
            "n2 and n3 learn of the commit, and apply the entry.",
        ]
    );
}

#[test]
fn a_longer_wait_adds_no_lines() {
    let lines = |ticks| story(&led(&format!("reject 2,3; propose 1 x=1; run {ticks}")), "x=1").len();
    assert_eq!(lines(12), lines(1200));
}

#[test]
fn held_back_and_then_committed_with_a_later_entry() {
    let story = story(&led_in("3 batching=off", "propose 1 x=1; drop; crash 1; restart 1; campaign 1; settle"), "x=1");
    assert_among(&story, "n1 counts x=1 on a majority, but does not commit it: it is from an older term.");
    assert_among(&story, "n1 commits x=1, together with a later entry of its own term.");
}

#[test]
fn forwarded_and_turned_away_for_a_stale_term() {
    let story = story(&led("propose 2 x=1; deliver; campaign 3; deliver 1->3"), "x=1");
    assert_eq!(story[0], "The proposal is forwarded from n2 to leader n1.");
    assert_among(&story, "n3 does not take the entry, because its sender is in an old term.");
}

#[test]
fn a_late_copy_is_counted_among_the_voters_of_its_time() {
    let run = led_in(
        "5",
        "crash 5; propose 1 x=1; settle; crash 1; campaign 2; settle; conf 2 remove 1; settle; restart 5; run 9",
    );
    assert_among(&story(&run, "x=1"), "n5 stores the entry, which is then on 4 of 4 voters.");
}

#[test]
fn the_client_of_a_failed_change_is_not_told_that_it_was_applied() {
    let story = story(&led_in("1", "conf 1 remove 1"), "3@2");
    assert_eq!(
        story[2..],
        [
            "“remove 1” is committed, but raft-rs refuses the change on n1: “removed all voters”.",
            "n1 tells its client that “remove 1” failed."
        ]
    );
}

#[test]
fn a_story_ends_at_the_cursor() {
    let mut run = led("propose 1 x=1; settle");
    run.seek(led("propose 1 x=1").end());
    assert_eq!(story(&run, "x=1"), ["n1 appends x=1 at index 3.", "n1 sends the entry to n2 and n3."]);
}

#[test]
fn standing_tells_holding_from_being_known_to_hold() {
    let run = led("reject 2,3 stored; propose 1 x=1; deliver 1->2");
    assert_eq!(
        passage(&standing(&run.view(), run.past(), &run.past().entries()[1].entry)).to_string(),
        "x=1 is on 2 of 3 voters: n1 and n2. That is a majority. n1 has not heard that n2 has it. Its client has had no answer."
    );
}

#[test]
fn a_late_node_applies_after_it_stores_and_a_lost_client_is_told_of() {
    let run = led("propose 2 x=1; crash 2; settle; restart 2; run 10");
    let story = raftlens::explain::life_story(run.past(), run.past().entries()[1].entry.key);
    let texts: Vec<_> = story.iter().map(|line| line.explanation.wording().to_string()).collect();
    assert_eq!(texts[1], "The client of x=1 loses its connection to n2. The client cannot tell if x=1 will commit.");
    let place = |start| texts.iter().position(|text| text.starts_with(start)).unwrap();
    assert!(place("n3 learns") < place("n2 stores") && place("n2 stores") < place("n2 learns"), "{texts:#?}");
}

#[test]
fn standing_ignores_a_leader_older_than_the_entry_and_says_when_a_retry_would_work() {
    let newest = |script| {
        let run = led(script);
        passage(&standing(&run.view(), run.past(), &run.past().entries().last().unwrap().entry)).to_string()
    };
    let orphan = newest("isolate 1; campaign 2; settle; propose 2 x=2; crash 2,3");
    assert!(orphan.contains("There is no leader that could commit it."), "{orphan:?}");
    let would_work = |script| newest(script).ends_with("The leader would take it now.");
    assert!(!would_work("conf 1 add-learner 4; conf 1 add-learner 5"));
    assert!(would_work("conf 1 add-learner 4; conf 1 add-learner 5; settle"));
}
