//! Clients: timeouts, retries, sessions, conditions, and what is said when their answers fit no order.

use crate::support::{action, assert_says, failure, led, led_in, play, told_of_last_step};
use raftlens::explain;
use raftlens::history::clash;
use raftlens::timeline::Timeline;
use serde_json::{Value, json};

const ANSWER_LOST: &str = "write x+=1; isolate c1; settle; heal";

fn state(run: &Timeline) -> Value {
    serde_json::from_str(&raftlens::state::to_json(run)).unwrap()
}

#[track_caller]
fn misfit(run: &Timeline) -> String {
    let told = explain::not_linearizable(run.past()).expect("it is linearizable").wording().to_string();
    told.strip_prefix("This run is not linearizable: ")
        .unwrap()
        .replace(", and no order of the operations explains that", "")
}

#[test]
fn the_state_lists_operations_of_both_kinds() {
    let state = state(&led(
        "write x+=2; propose 1 y=1; settle; get x at 2; settle; write x=1 if none by c4; read 3 y; crash 3",
    ));
    let wanted = json!([
        {"client": "c1", "request": "write x+=2", "tries": 1, "value": "2", "status": "ok", "took": 0},
        {"client": null, "request": "write y=1", "tries": 1, "value": null, "status": "ok", "took": 0},
        {"client": "c1", "request": "get x", "tries": 1, "value": "2", "status": "ok", "took": 0},
        {"client": "c4", "request": "write x=1 if none", "tries": 1, "value": null, "status": "pending", "took": null},
        {"client": null, "request": "get y", "tries": 1, "value": null, "status": "unknown", "took": null},
    ]);
    assert_eq!((&state["operations"], &state["linearizable"]), (&wanted, &json!(true)));
    assert_eq!((&state["entries"][1]["data"], &state["entries"][3]["data"]), (&json!("x+=2"), &json!("x=1")));
}

#[test]
fn the_store_refuses_a_failed_condition_and_an_addition_to_text() {
    let run = led("write k=a if none; write k=b if none; write k+=1; write k=c if a; settle; \
         expect operation 2 is refused and operation 3 is refused and k=b is committed and n3 value k = c and linearizable");
    assert_says(
        &run,
        "n1's store refuses “k=b if unset”, because k is a. The entry stays committed, and has no effect.",
    );
    led(
        "write k=9223372036854775807; write k+=1; write k+=-7; settle; expect operation 2 is refused and operation 3 is ok",
    );
}

#[test]
fn only_a_sole_try_that_is_turned_away_has_failed() {
    play(
        "write x=1; client c2 retries=1 timeout=2; write x=2 by c2; expect operation 1 is failed and operation 2 is pending; \
          tick 4; expect operation 2 is unknown and operation 2 tries = 2",
    );
    led("crash 2; get x at 2; expect operation 1 is failed; crash 1,3; write x=1; expect operation 2 is failed");
    led("propose 2 x=1; crash 1; restart 1; settle; expect count dropped-proposals = 1 and operation 1 is pending");
}

#[test]
fn a_retry_runs_twice_without_a_session_and_once_with_one() {
    let run = led(&format!("client c1 timeout=5 retries=1; {ANSWER_LOST}; run 9; expect n1 value x = 2"));
    assert_eq!(
        misfit(&run),
        "c1 heard that x+=1 made x 2. x+=1 was retried with no session, so the store ran it more than once."
    );
    led(&format!(
        "client c1 timeout=5 retries=1 session=on; {ANSWER_LOST}; run 9; expect x+=1 copies = 2 and operation 1 value = 1 and linearizable"
    ));
}

#[test]
fn sessions_travel_in_snapshots() {
    led(&format!(
        "client c1 timeout=5 retries=1 session=on; crash 3; {ANSWER_LOST}; compact 1; restart 3; run 12; \
         expect count snapshots-restored = 1 and x+=1 applied = 1,2,3 and n3 last-index = 4 and n3 value x = 1"
    ));
}

#[test]
fn a_write_that_a_later_one_has_overtaken_is_skipped() {
    let run = led(
        "client c1 timeout=2 session=on; write x=1 at 2; hold propose; run 2; write x=2; settle; release; settle; \
         expect x=1 is committed and n1 value x = 2",
    );
    assert_says(&run, "n1's store skips x=1. The store has already run a later write from the same client.");
}

#[test]
fn a_get_is_one_read_however_often_it_is_tried() {
    let run = led(
        "write x=1; settle; client c1 timeout=2 retries=3; get x; drop; run 9; expect operation 2 tries >= 2 and read 1 = 1",
    );
    assert_eq!(state(&run)["reads"].as_array().unwrap().len(), 1);
}

#[test]
fn each_way_to_lose_linearizability_is_named() {
    let written = "write x=1; settle";
    let local = led(&format!("{written}; isolate 3; write x=2; settle; get x local at 3"));
    assert_eq!(
        misfit(&local),
        "c1 heard that x is 1. Before that request began, c1 heard that x=2 succeeded. Before that request began, c1 heard that x=1 succeeded. \
         The read was local, and n3's store was behind."
    );
    let lease = led_in(
        "3 check-quorum=on reads=lease",
        &format!("{written}; pause 1; run 150; write x=2; settle; resume 1; get x at 1"),
    );
    assert!(misfit(&lease).contains("trusted a lease"));
    let copied =
        led("write x=1 at 2; duplicate propose; hold m14; settle; write x=2; settle; release; settle; get x; settle");
    assert!(misfit(&copied).contains("The network copied the proposal"));
    let wiped =
        led(&format!("isolate 3; {written}; wipe 2; restart 2; partition 1 | 2,3; campaign 3; settle; get x; settle"));
    assert!(misfit(&wiped).contains("n2 lost its disk"));
}

#[test]
fn the_crates_stale_read_is_called_stale() {
    let run = led(
        "write x=old; settle; get x at 2; duplicate read-index; hold m22; deliver m21; deliver heartbeat; hold 3->1; \
         settle; partition 1 | 2,3; campaign 2; settle; write x=new; settle; get x at 1; drop heartbeat; heal; deliver m22; release; deliver 3->1",
    );
    assert!(told_of_last_step(&run)[0].starts_with(
        "n1 answers x=old, which is stale: x=new is already committed. The network copied a read request"
    ));
    assert!(misfit(&run).contains("known fault"));
}

#[test]
fn a_refused_write_makes_no_read_stale() {
    let run = led("write x=1; settle; isolate 3; write x=2 if 9; settle; get x local at 3; expect linearizable");
    assert_says(
        &run,
        "n3 answers x=1 from its own store. n3 asked no other node, so it cannot know if its store is current.",
    );
}

#[test]
fn ten_thousand_operations_are_judged_either_way() {
    let busy = "write x+=1; get x at 2; write x+=2 at 3; settle; ".repeat(3_333);
    led(&format!("{busy}expect linearizable; isolate 3; write x=0; settle; get x local at 3; expect not linearizable"));
}

#[test]
fn odd_keys_and_values_print_as_they_parse() {
    for line in [
        "write \"x+\"=1",
        "write \"x+\"+=1",
        "write \"a b\"+=-3 by c2",
        "write x=none if \"none\" at 2",
        "get \"none\" local",
    ] {
        assert_eq!(action(line).to_string(), line);
    }
    assert_eq!(action("write x += 1 at 2 by 3"), action("write x+=1 by c3 at 2"));
    led("propose 1 \"x+\"=1; settle; expect n1 value x+ = 1");
}

#[test]
fn mistakes_are_named() {
    let cause = |script: &str| failure(&format!("campaign 1; settle; {script}")).cause;
    assert_eq!(cause("write x=1 by c1; get x by c1"), "c1 is still waiting for an answer");
    assert_eq!(cause(&"write x=1; ".repeat(10)), "all nine clients are waiting for an answer");
    assert_eq!(cause("write x+=a"), "expected a whole number, found `a`");
    assert_eq!(cause("write x+=1 if 2"), "an addition takes no condition");
    assert_eq!(cause("get x by c10"), "10 is outside the limits for a client id");
}

#[test]
fn a_story_tells_the_commit_besides_the_answer() {
    let run = led("write x=1; deliver; deliver");
    let told = told_of_last_step(&run);
    assert!(told[0].starts_with("n1 commits x=1") && told[1] == "c1 hears that x=1 succeeded.", "{told:#?}");
}

#[test]
fn a_clash_names_the_fewest_answers_even_in_a_long_history() {
    let sums = "write x+=1; settle; ".repeat(300);
    let counter = led(&format!("{sums}isolate 3; write x+=1; settle; get x local at 3"));
    assert!(
        misfit(&counter)
            .starts_with("c1 heard that x is 300. Before that request began, c1 heard that x+=1 made x 301. The read")
    );
    let values: String = (1..=300).map(|value| format!("write x={value}; settle; ")).collect();
    let register = led(&format!("write x=0; settle; isolate 3; {values}get x local at 3"));
    assert!(misfit(&register).starts_with(
        "c1 heard that x is 0. Before that request began, c1 heard that x=300 succeeded. Before that request began, c1 heard that x=0 succeeded. The read"
    ));
}

#[test]
fn a_read_can_clash_with_an_earlier_read_alone() {
    let run = led(
        "propose 1 x=7; settle; stall 1,3 apply; propose 1 x=2; settle; get x local at 2; get x local at 3; resume 1,3",
    );
    assert!(misfit(&run).ends_with("The read was local, and n3's store was behind."));
}

#[test]
fn many_overlapping_writes_and_a_stale_read_need_no_search() {
    for (count, write) in [(16, "x={}"), (4_900, "x={}"), (40, "x=7")] {
        let writes: String =
            (1..=count).map(|nth| format!("propose 1 {}; ", write.replace("{}", &nth.to_string()))).collect();
        let run = led(&format!("propose 1 x=0; settle; isolate 3; {writes}settle; read 3 x local"));
        assert_eq!(clash(run.past()).map(|clash| clash.earlier.len()), Some(2), "{count}");
    }
}
