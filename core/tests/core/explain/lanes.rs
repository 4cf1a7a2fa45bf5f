//! What the lanes show of a run.

use crate::support::shapes::{LAPTOP, PHONE, attribute, descendants, drawn, moving, parts};
use crate::support::{led, led_in, play};
use itertools::Itertools;
use raftlens::picture::{self, Shape, TermColours, Theme};

/// What a screen reader is told of a node or a message.
fn spoken(shape: &Shape, subject: &str) -> String {
    let handle = descendants(shape).into_iter().find(|part| attribute(part, "data-subject") == Some(subject));
    attribute(handle.unwrap(), "aria-label").unwrap().into()
}

#[test]
fn an_entry_is_sent_refused_and_retried() {
    let sent = drawn(&led("reject 2,3; write x=1"), LAPTOP);
    assert_eq!(parts(&sent, "entry uncommitted"), ["x=1 term 2"]);
    assert_eq!(parts(&sent, "pill solid"), ["n1→n2 append x=1", "n1→n3 append x=1"]);
    assert_eq!((parts(&sent, "cord").len(), parts(&sent, "trouble")), (2, vec!["rejects".into(); 2]));
    assert_eq!(parts(&sent, "client"), ["client c1 at n1: x=1, waiting…"]);

    let refused = moving(&led("reject 2,3; write x=1; deliver"), LAPTOP);
    assert_eq!(parts(&refused, "pill refusal"), ["n2→n1 no: I am set to reject", "n3→n1 no: I am set to reject"]);
    assert_eq!((parts(&refused, "bouncing").len(), parts(&refused, "slash").len()), (2, 2));

    let retried = moving(&led("reject 2,3; write x=1; deliver; deliver"), LAPTOP);
    assert_eq!(parts(&retried, "pill solid")[0], "n1→n2 x=1, 2nd try: n2 said no");
    assert_eq!(parts(&retried, "turned"), ["n1 goes back to index 3"; 2]);
    assert_eq!(parts(&retried, "sliding").len(), 2);
    assert_eq!(
        parts(&drawn(&led("reject 2,3; write x=1; run 5"), LAPTOP), "pill solid")[0],
        "n1→n2 x=1, 3rd try: not confirmed yet"
    );
}

#[test]
fn the_leaders_belief_is_drawn_and_not_the_followers_log() {
    let stored = drawn(&led("write x=1; deliver"), LAPTOP);
    assert_eq!(parts(&stored, "heard"), ["n1 heard: matches to 2"]);
    assert!(spoken(&stored, "n3").contains("n1 heard that its log matches to index 2, and will send from index 4."));
    let apart = drawn(
        &led_in("5", "partition 1,2 | 3,4,5; write x=1; settle; campaign 3; settle; propose 3 y=1; settle"),
        LAPTOP,
    );
    assert_eq!(parts(&apart, "heard"), ["n1 heard: matches to 3", "n3 heard: matches to 4"]);
}

#[test]
fn a_refused_vote_gives_its_reason() {
    let refusal =
        |logs: &str| parts(&drawn(&play(&format!("cluster 2; {logs}; campaign 1; deliver")), LAPTOP), "pill refusal");
    assert_eq!(refusal("log 1 1; log 2 1,1"), ["n2→n1 no: my log is longer"]);
    assert_eq!(refusal("log 1 1,1,1; log 2 2"), ["n2→n1 no: my log ends in a later term"]);
    let split = drawn(&play("cluster 3; timeout 1 10; timeout 2 19; timeout 3 10; tick 10; deliver"), LAPTOP);
    assert_eq!(
        parts(&split, "pill refusal").into_iter().sorted().collect_vec(),
        [
            "n1→n3 no: I already voted for myself",
            "n2→n3 no: I already voted for n1",
            "n3→n1 no: I already voted for myself"
        ]
    );
    assert_eq!(parts(&split, "aside"), ["its timer ran out", "voted for n1", "its timer ran out"]);
}

#[test]
fn a_heartbeat_is_faint_unless_it_would_change_its_recipient() {
    let shape = drawn(&led("isolate 1; campaign 2; settle; heal; tick 3 on 2"), LAPTOP);
    assert_eq!(parts(&shape, "pill solid"), ["n2→n1 heartbeat: I lead term 3"]);
    assert_eq!(parts(&shape, "pill routine"), ["n2→n3 heartbeat"]);
}

#[test]
fn a_burst_shares_one_arrow_and_every_message_has_a_handle() {
    let run = led(&"propose 1 x=1; ".repeat(6));
    let shape = drawn(&run, LAPTOP);
    assert_eq!((parts(&shape, "cord").len(), parts(&shape, "bead").len()), (2, 6));
    assert!(
        run.view().messages.iter().all(|flight| spoken(&shape, &flight.message.id.to_string()).contains("append x=1"))
    );
}

#[test]
fn an_exam_picture_shows_logs_and_nothing_that_follows_from_them() {
    let [before, after] = ["", "; deliver; deliver"].map(|more| led(&format!("write x=1; deliver{more}")));
    let picture = picture::for_an_exam(&after, Theme::Light);
    assert_eq!(picture, picture::for_an_exam(&before, Theme::Light));
    let drawing = picture.split_once("</style>").unwrap().1;
    assert!(drawing.contains(">x=1<") && !drawing.contains("commit"), "{drawing}");
}

#[test]
fn a_command_that_changed_nothing_says_so_once_it_is_applied() {
    let refused = "write x=1; settle; write x=2 if none; deliver; deliver";
    assert_eq!(parts(&drawn(&led(refused), LAPTOP), "outcome"), ["refused"]);
    assert_eq!(parts(&drawn(&led(&format!("{refused}; settle")), LAPTOP), "outcome").len(), 3);
}

#[test]
fn a_thin_cell_shows_its_command_unless_logs_conflict_and_then_nothing_is_folded() {
    let agreed = drawn(&led_in("7", "propose 1 x=1; propose 1 x=2; settle"), PHONE);
    assert_eq!(parts(&agreed, "entry").last().unwrap(), "x=2");
    let writes = "propose 1 x=1; ".repeat(9);
    let conflicting = drawn(&led_in("7", &format!("isolate 1; {writes} settle; campaign 2; settle")), PHONE);
    assert_eq!(parts(&conflicting, "entry")[..12], [["2"; 11].as_slice(), &["3"]].concat());
    assert!(parts(&conflicting, "count").is_empty());
}

#[test]
fn the_quorum_counts_acknowledgements_and_not_copies() {
    let stored = drawn(&led("write x=1; deliver"), LAPTOP);
    assert_eq!(
        (parts(&stored, "caption").join(" "), parts(&stored, "voter on")),
        ("n1 counts index 3 on needs 2 of 3".into(), vec!["n1".into()])
    );
    let inherited = led("write x=1; deliver; drop; crash 1; campaign 2; deliver; deliver; deliver 2->1");
    assert_eq!(
        parts(&drawn(&inherited, LAPTOP), "caption"),
        ["n2 counts index 3 on", "but its term is too old to commit it"]
    );
    let reckless =
        led("break 2 commit-own-term; write x=1; deliver; drop; crash 1; campaign 2; deliver; deliver; deliver 2->1");
    assert_eq!(parts(&drawn(&reckless, LAPTOP), "caption"), ["n2 counts index 3 on", "needs 2 of 3"]);
}

#[test]
fn a_joint_configuration_shows_both_sets_on_any_screen() {
    let joint = led("start 4,5; conf 1 add-voter 4,5 explicit; settle; write x=1; deliver 1->2; deliver 2->1");
    assert_eq!(
        parts(&drawn(&joint, LAPTOP), "quorum"),
        ["n1 counts index 4 on old voters n1 n2 n3 needs 2 of 3 ✓ and new voters n1 n2 n3 n4 n5 needs 3 of 5"]
    );
    assert_eq!(parts(&drawn(&joint, PHONE), "quorum"), ["old 2/3 ✓ new 2/5 needs 3"]);
}

#[test]
fn a_commit_slides_the_bar_and_moves_the_write_into_the_store() {
    let run = led("write x=1; deliver; deliver");
    let (still, moving) = (drawn(&run, LAPTOP), moving(&run, LAPTOP));
    assert_eq!(parts(&still, "store"), ["x=1", "nothing yet", "nothing yet"]);
    assert_eq!((parts(&still, "caption")[1].as_str(), parts(&still, "ring good").len()), ("✓ committed", 1));
    assert_eq!((parts(&moving, "sliding").len(), parts(&moving, "applying")), (1, vec!["x=1".into()]));
    assert_eq!((parts(&still, "sliding").len(), parts(&moving, "weighty").len()), (0, 1));
}

#[test]
fn a_refused_write_does_not_move_into_the_store() {
    assert!(parts(&moving(&led("write x=2 if 0; deliver; deliver"), LAPTOP), "applying").is_empty());
}

#[test]
fn an_overwritten_entry_is_pushed_out_and_stays_as_a_ghost() {
    let script = "isolate 1; write x=1; campaign 2; settle; heal; tick 3 on 2; deliver; deliver; deliver";
    let shape = moving(&led(script), LAPTOP);
    assert_eq!(parts(&shape, "pushed").len(), 1);
    assert_eq!(parts(&shape, "loss"), ["removed, never committed: leader n2 has another entry at index 3"]);
    assert_eq!(parts(&shape, "client failed"), ["client c1 at n1: not told that x=1 was removed"]);
    let later = drawn(&led(&format!("{script}; run 9")), LAPTOP);
    assert_eq!(
        (parts(&later, "remains"), parts(&later, "loss")),
        (vec!["x=1".into()], vec!["removed, never committed".into()])
    );
}

#[test]
fn an_entry_that_may_still_commit_is_not_called_never_committed() {
    let run = play(
        "cluster 5 boot=empty; log 1 1,2; log 2 1,2; log 3 1; log 4 1; log 5 1,3; isolate 1; campaign 5; deliver; deliver; \
         deliver 5->2; deliver 2->5; deliver 5->2",
    );
    assert_eq!(parts(&drawn(&run, LAPTOP), "loss"), ["removed, not committed: leader n5 has another entry at index 2"]);
}

#[test]
fn a_mismatch_lights_both_cells() {
    let shape = drawn(&led("write x=1; drop 1->3; settle 1,2; drop; write x=2; deliver 1->3"), LAPTOP);
    assert_eq!(
        (parts(&shape, "ring bad").len(), parts(&shape, "pill refusal")[0].as_str()),
        (2, "n3→n1 no: I have no index 3")
    );
}

#[test]
fn an_entry_is_hatched_until_it_is_synced() {
    let hatched =
        |more| parts(&drawn(&led(&format!("stall 2 disk; write x=1; deliver{more}")), LAPTOP), "hatching").len();
    assert_eq!((hatched(""), hatched("; sync 2")), (1, 0));
}

#[test]
fn only_groups_with_no_link_between_them_get_a_wall() {
    let walls = |script| parts(&drawn(&led_in("5", script), LAPTOP), "wall").len();
    assert_eq!([walls("partition 1,4 | 2,3,5"), walls("isolate 1; isolate 2"), walls("partition 1 | 2")], [1, 2, 0]);
    assert_eq!(parts(&drawn(&led("cut 2->1"), LAPTOP), "severed"), ["n2 → n1 cut"]);
}

#[test]
fn a_long_log_folds_what_is_settled_and_keeps_where_logs_end() {
    let writes = |range: std::ops::Range<u32>| range.map(|nth| format!("write x={nth}; settle; ")).collect::<String>();
    let ruler = parts(&drawn(&led(&format!("{}crash 3; {}", writes(0..20), writes(20..60))), PHONE), "ruler");
    assert_eq!(ruler, ["index store … 22 … 62"]);
}

#[test]
fn eight_terms_have_eight_colours() {
    let terms = [1, 2, 8, 9, 10, 16, 17, 24];
    let run = play(&format!("cluster 2; log 1 {}; log 2 1", terms.iter().join(",")));
    let colours = TermColours::of(&run.view(), run.past());
    assert!(terms.map(|term| colours.class(term)).iter().all_unique());
}

#[test]
fn a_wide_character_takes_the_room_of_two_letters() {
    use raftlens::explain::words::clipped;
    assert_eq!(
        [clipped("x=日本語です", 8), clipped("x=日本語", 8), clipped("x=🙂🙂🙂", 6)],
        ["x=日本…", "x=日本語", "x=🙂…"]
    );
}
