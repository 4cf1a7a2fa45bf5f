//! Why nothing is happening, and the smallest cure.

use crate::support::{Outcome, led, led_in, play, raftlens};
use raftlens::timeline::Timeline;
use raftlens::{explain, search};

fn why(run: &Timeline) -> Vec<String> {
    search::stalls(run)
        .iter()
        .map(|stall| explain::passage(&explain::stall(&run.view(), run.past(), stall)).to_string())
        .collect()
}

/// The commands of each cure of the first stall.
fn cures(run: &Timeline) -> Vec<String> {
    let script = |cure: &search::Cure| cure.actions.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ");
    search::stalls(run)[0].cures.iter().filter(|cure| cure.is_safe()).map(script).collect()
}

#[test]
fn a_healthy_cluster_has_none() {
    for script in ["", "crash 3; write x=1; settle", "network loss=10 delay=1..2; run 20", "slow 1,2,3 disk 3; run 9"] {
        assert_eq!(why(&led(script)), [""; 0], "{script}");
    }
}

#[test]
fn what_each_stall_says() {
    let runs = [
        ("3", "crash 1"),
        ("3", "crash 1,2,3"),
        ("4", "conf 1 remove 4; deliver; deliver; drop; crash 1,4; run 60"),
        ("3", "conf 1 add-learner 4; crash 1; timeout 2 12; timeout 3 12; drop; run 50"),
        ("3", "stall 2,3 apply; conf 1 add-learner 4; settle; crash 1"),
        ("3", "wipe 1,2,3; restart 1,2,3"),
        ("3", "isolate 1; write x=1; run 3"),
        ("3", "reject 2; stall 3 disk; run 3"),
        ("3", "network loss=100 on 1->*; crash 3"),
        ("3", "transfer 1->2; drop"),
        ("3", "pause 1; get x at 2; settle"),
        ("3", "stall 1 apply; write x=1; settle"),
        ("3", "write x=1 at 2; drop"),
        ("3", "get x; drop; campaign 2; settle"),
        ("3", "propose 1 x=1; drop; campaign 2; settle"),
        ("3", "campaign 2; deliver; deliver; get x"),
        ("3", "client c1 timeout=5 retries=1 session=on; write x=1; isolate c1; settle"),
        ("3", "cut 1->2; cut 3->1"),
        ("3", "conf 1 remove 1"),
        ("3", "crash 3; conf 1 add-voter 4"),
        ("3", "network delay=30..30; crash 1; run 60"),
        ("3", "slow 2,3 disk 40; crash 1; run 60"),
        ("3 check-quorum=on", "crash 1; campaign 2; settle"),
        ("3", "crash 1,3; pause 2"),
        ("3", "crash 1; reject 2,3"),
        ("3", "reject 3; propose 1 x=1; settle; read 3 x; run 20"),
        ("3", "read 2 x; deliver; deliver; deliver; hold read-index-reply"),
        ("3", "stall 2 apply; propose 1 x=1; settle; get x at 2; settle; crash 2"),
        ("3", "conf 1 remove 3; write x=1 at 3; hold propose; settle; release; settle"),
        ("3", "conf 1 remove 3 explicit; settle; member remove 2; run 5"),
        (
            "3",
            "isolate 3; write x=1; settle; compact 1; heal; tick 3 on 1; deliver; deliver; deliver; deliver; hold snapshot; crash 2",
        ),
    ];
    let told = runs.map(|(cluster, script)| {
        format!("cluster {cluster}; {script}\n  {}\n", why(&led_in(cluster, script)).join("\n  "))
    });
    insta::assert_snapshot!(told.concat());
}

#[test]
fn a_cure_has_no_command_to_spare() {
    assert_eq!(cures(&led_in("5", "crash 2,3,4,5; reject 2")), ["restart 3; restart 4"]);
    assert_eq!(cures(&led_in("2 snapshots=saved", "start 3; conf 1 add-voter 3; run 9; crash 2")), ["restart 2"]);
}

#[test]
fn a_permanent_stall_is_cured_by_an_operator() {
    assert_eq!(
        cures(&play("cluster 1 snapshots=saved; campaign 1; start 2; conf 1 add-voter 2; run 9")),
        ["compact 1"]
    );
    let halted = why(&led("propose 1 x=1; settle; wipe 2,3; restart 2,3; run 9")).remove(0);
    assert!(halted.contains("No safe cure was found. Warning: “crash 1; drop; restart 1; restart 2; run"), "{halted}");
}

#[test]
fn a_write_that_has_run_is_not_to_be_sent_again() {
    let run = led("conf 1 remove 1; propose 1 x=1; run 60; expect x=1 is committed");
    assert!(why(&run)[0].contains("Do not send the write again"));
}

#[test]
fn nor_is_one_that_would_run_while_the_cure_is_played() {
    let stalls = search::stalls(&led("conf 1 remove 1; write x+=1; settle"));
    assert!(stalls.iter().flat_map(|stall| &stall.cures).all(|cure| !cure.asks_again || !cure.is_safe()), "{stalls:?}");
}

#[test]
fn a_long_backlog_is_no_stall() {
    let run = led_in("3 max-inflight=1 batching=off", &["propose 1 x=1"; 80].join("; "));
    let stalls = search::stalls(&run);
    assert!(matches!(stalls[..], [search::Stall { kind: search::StallKind::NoAnswer(79), .. }]), "{stalls:?}");
    assert_eq!(cures(&run), [""]);
}

#[test]
fn a_failed_expect_prints_the_story_up_to_its_line() {
    let script = "campaign 1\nsettle\ncrash 2,3\npropose 1 x=1\nexpect x=1 is committed\nrestart 2\n";
    let Outcome { status, out, err } = raftlens(&["run", "-"], script);
    assert!(status == 1 && err.starts_with("error: this does not hold"), "{err}");
    assert!(
        out.contains("n1 appends x=1") && out.contains("n2 and n3 are not running") && !out.contains("n2 restarts"),
        "{out}"
    );
    assert_eq!(raftlens(&["run", "--json", "-"], script).out, "");
}

const ONE_COPY_LEFT: &str = "crash 3; propose 1 x=1; settle; wipe 1; crash 2; restart 3; run 40";

#[test]
fn a_restart_that_loses_an_acknowledged_write_is_not_the_equal_of_one_that_does_not() {
    let run = led(ONE_COPY_LEFT);
    assert_eq!(cures(&run), ["restart 2"]);
    let harm = search::stalls(&run)[0].cures[1].harm.clone();
    assert!(matches!(harm, Some(search::CureHarm::LosesWrite(write)) if write.key == "x"));
}

#[test]
fn a_voter_that_has_lost_data_is_no_safe_cure_even_where_it_would_do_no_harm() {
    for loss in ["wipe 1", "backup 1; propose 1 x=1; settle; crash 1; restore 1"] {
        let run = led(&format!("{loss}; crash 2; run 30"));
        assert_eq!(cures(&run), ["restart 2"], "{loss}");
        assert!(why(&run)[0].contains("risks losing writes, because n1 would vote after losing data"), "{loss}");
    }
}

#[test]
fn a_backup_that_lacks_nothing_and_a_forced_one_are_safe_to_start() {
    assert_eq!(cures(&led("crash 1,2; backup 1; restore 1; run 30")), ["restart 1", "restart 2"]);
    let forced = led("propose 1 x=1; settle; backup 1; wipe 1,2,3; restore 1; force 1 voters 1");
    assert_eq!(cures(&forced), ["restart 1"]);
}

#[test]
fn if_every_way_does_harm_each_says_what_it_costs() {
    let run = led("isolate 3; propose 1 x=1; settle; wipe 1,2; expect x=1 is acknowledged");
    assert!(cures(&run).is_empty() && why(&run)[0].contains("No safe cure was found."), "{:?}", why(&run));
}

#[test]
fn waiting_is_no_cure_if_its_first_commit_takes_the_quorum_away() {
    let run = led("conf 1 remove 2; deliver; crash 1");
    assert_eq!(cures(&run), ["restart 1"]);
    assert_eq!(search::stalls(&run)[0].waiting, Some(search::Setback::DoesNotLast));
}

#[test]
fn a_client_may_need_a_repair_and_then_to_ask_again() {
    let stalls = search::stalls(&play("campaign 1; stall 1,3 apply; read 1 x"));
    let cure = &stalls.last().unwrap().cures[0];
    assert!(cure.asks_again && cure.is_safe() && cure.actions[0].to_string() == "resume 1", "{cure:?}");
}

#[test]
fn a_printed_cure_pastes_back_whole() {
    let value = format!("\"{};#\"", "v".repeat(200));
    let run = led(&format!("propose 2 x={value}; drop"));
    let told = why(&run).remove(0);
    let pasted = told.rsplit_once('“').unwrap().1.split('”').next().unwrap();
    raftlens::script::play_more(&run, &format!("{pasted}; expect x={value} is acknowledged")).unwrap();
}

#[test]
fn near_the_limit_of_ticks_it_cannot_tell() {
    for faults in ["restart 1; restart 2; campaign 1; settle; crash 2", "restart 1,2", "tick"] {
        let run = led(&format!("crash 1,2,3; tick 99990; {faults}"));
        assert!(why(&run)[0].contains("cannot tell") && cures(&run).is_empty(), "{faults}: {:?}", why(&run));
    }
}

#[test]
fn the_program_lists_each_cure_with_its_wait_and_its_harm() {
    let script = format!("campaign 1; settle; {ONE_COPY_LEFT}");
    let json: serde_json::Value = serde_json::from_str(&raftlens(&["stalls", "--json", "-"], &script).out).unwrap();
    let [safe, harmful] = &json["cures"].as_array().unwrap()[..] else { panic!("{json}") };
    assert!(safe["lines"][0] == "restart 2" && safe["lines"][1].as_str().unwrap().starts_with("run "));
    assert!(safe["harm"].is_null() && harmful["harm"].as_str().unwrap().contains("x=1"));
    assert!(raftlens(&["stalls", "-"], "campaign 1; settle").out.starts_with("Nothing is stuck"));
}
