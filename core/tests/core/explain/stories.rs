use crate::support::{assert_among, led, led_in, scenario};
use raftlens::explain::{life_story, standing};
use raftlens::script::parse_entry_name;
use raftlens::timeline::Timeline;

fn story(run: &Timeline, name: &str) -> Vec<String> {
    let entry = run.past().find(&parse_entry_name(name).unwrap()).unwrap();
    let lines = life_story(run.past(), entry.key).into_iter();
    lines
        .map(|line| line.text.to_string() + &line.repeats.map(|count| format!(" ×{count}")).unwrap_or_default())
        .collect()
}

#[test]
fn rejected_retried_and_overwritten() {
    assert_eq!(
        story(&scenario("replication/rejected-then-overwritten"), "x=1"),
        [
            "Proposed to leader n1, which appended it at index 3.",
            "n1 sent it to n2 and n3.",
            "Rejected by n2 and n3, as told to. ×10",
            "n1 retried it on n2 and n3, prompted by a rejection.",
            "n1 retried it on n2 and n3, prompted by a heartbeat reply. ×6",
            "n2 won term 3 without it.",
            "n1 stopped leading. The entry stayed in its log.",
            "Overwritten on n1 with n2's empty entry, by leader n2. When n2 won term 3, x=1 was on 1 of 3 voters, and on none of those that voted for n2 (n2 and n3).",
        ]
    );
}

#[test]
fn lost_retried_and_committed() {
    assert_eq!(
        story(&scenario("replication/dropped-append-is-retried"), "x=1"),
        [
            "Proposed to leader n1, which appended it at index 3.",
            "n1 sent it to n2 and n3.",
            "Lost on the way to n2 and n3: it was dropped.",
            "n2 and n3 rejected a later append, not having this entry.",
            "n1 retried it on n2 and n3, prompted by a rejection.",
            "Stored by n2 and n3, which put it on 3 of 3 voters.",
            "n1 retried it on n2 and n3, prompted by a heartbeat reply.",
            "n2 acknowledged it, so n1 counted 2 of 3 voters; a quorum is 2.",
            "n1 committed and applied it, knowing it to be on 2 of 3 voters.",
            "n1 told its client that it was applied.",
            "n2 and n3 learned that it was committed, and applied it.",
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
    assert_among(
        &story,
        "A quorum had it, but n1 held it back: it is from term 2, and only an entry of term 3 commits by count.",
    );
    assert_among(
        &story,
        "n1 committed and applied it along with n1's empty entry (index 4, term 3), which it knew to be on 2 of 3 voters.",
    );
}

#[test]
fn forwarded_and_turned_away_for_a_stale_term() {
    let story = story(&led("propose 2 x=1; deliver; campaign 3; deliver 1->3"), "x=1");
    assert_eq!(story[0], "Proposed to n2, and forwarded to leader n1, which appended it at index 3.");
    assert_among(&story, "Not taken by n3: its sender's term was stale.");
}

#[test]
fn a_late_copy_is_counted_among_the_voters_of_its_time() {
    let run = led_in(
        "5",
        "crash 5; propose 1 x=1; settle; crash 1; campaign 2; settle; conf 2 remove 1; settle; restart 5; run 9",
    );
    assert_among(&story(&run, "x=1"), "Stored by n5, which put it on 4 of 4 voters.");
}

#[test]
fn the_client_of_a_failed_change_is_not_told_that_it_was_applied() {
    let story = story(&led_in("1", "conf 1 remove 1"), "3@2");
    assert_eq!(
        story[2..],
        ["The crate would not apply it: “removed all voters”.", "n1 told its client that it failed."]
    );
}

#[test]
fn a_story_ends_at_the_cursor() {
    let mut run = led("propose 1 x=1; settle");
    run.seek(led("propose 1 x=1").end());
    assert_eq!(
        story(&run, "x=1"),
        ["Proposed to leader n1, which appended it at index 3.", "n1 sent it to n2 and n3."]
    );
}

#[test]
fn standing_tells_holding_from_being_known_to_hold() {
    let run = led("reject 2,3 stored; propose 1 x=1; deliver 1->2");
    assert_eq!(
        standing(&run.view(), run.past(), &run.past().entries()[1].entry).whereabouts.to_string(),
        "On 2 of 3 voters (n1 and n2), which is a quorum. n1 has not heard that n2 has it."
    );
}

#[test]
fn a_late_node_applies_after_it_stores_and_a_lost_client_is_told_of() {
    let run = led("propose 2 x=1; crash 2; settle; restart 2; run 10");
    let story = raftlens::explain::life_story(run.past(), run.past().entries()[1].entry.key);
    let texts: Vec<_> = story.iter().map(|line| line.text.to_string()).collect();
    assert_eq!(texts[1], "Its client had already lost its connection to n2, with no answer.");
    let place = |start| texts.iter().position(|text| text.starts_with(start)).unwrap();
    assert!(place("n3 learned") < place("Stored by n2") && place("Stored by n2") < place("n2 learned"), "{texts:#?}");
}

#[test]
fn standing_ignores_a_leader_older_than_the_entry_and_says_when_a_retry_would_work() {
    let newest = |script| {
        let run = led(script);
        standing(&run.view(), run.past(), &run.past().entries().last().unwrap().entry)
    };
    let orphan = newest("isolate 1; campaign 2; settle; propose 2 x=2; crash 2,3");
    assert!(orphan.whereabouts.to_string().ends_with("There is no leader that could commit it."), "{orphan:?}");
    let would_work = |script| newest(script).client.unwrap().to_string().ends_with("The leader would take it now.");
    assert!(!would_work("conf 1 add-learner 4; conf 1 add-learner 5"));
    assert!(would_work("conf 1 add-learner 4; conf 1 add-learner 5; settle"));
}
