use crate::support::{assert_says, failure, led, led_in, play, scenario};
use raftlens::explain;
use raftlens::history::{Tag, is_linearizable};
use raftlens::model::{BreakableRule, EventKind, Keyword};
use raftlens::script::parse_entry_name;
use raftlens::search::{self, Verdict};
use raftlens::timeline::Timeline;
use raftlens::twin::{Change, Twin};

fn failing(rule: BreakableRule) -> Timeline {
    scenario(&format!("rules/{rule}"))
}

fn verdict(run: &Timeline, entry: &str) -> Verdict {
    search::outlook(run, run.past().find(&parse_entry_name(entry).unwrap()).unwrap()).verdict
}

#[test]
fn each_rule_has_a_scenario_whose_mended_twin_plays_through_and_is_sound() {
    for &rule in BreakableRule::ALL {
        let run = failing(rule);
        assert!(
            run.past().count(Tag::Breaches) > 0 && run.past().breaches().all(|(.., breach)| breach.rule() == rule),
            "{rule}"
        );
        let twin = Twin::played(&run, Change::Mended(None));
        let past = twin.timeline().past();
        assert_eq!(twin.stop, None, "{rule}");
        assert!(twin.difference.is_some(), "{rule}");
        assert_eq!(
            (past.violations(), is_linearizable(past), past.count(Tag::Breaches)),
            (&[][..], Some(true), 0),
            "{rule}"
        );
    }
}

#[test]
fn each_breach_says_what_a_correct_node_would_have_done_and_each_harm_is_traced_to_one() {
    let told = |&rule: &BreakableRule| {
        let run = failing(rule);
        let past = run.past();
        let (first, ..) = past.breaches().next().unwrap();
        let harms = past.violations().iter().map(|broken| explain::violation(past, broken));
        let harms = harms.chain(explain::not_linearizable(past));
        let lines =
            explain::of_event(past, first).into_iter().chain(harms).map(|said| format!("  {}\n", said.wording()));
        format!("{rule}\n{}", lines.collect::<String>())
    };
    insta::assert_snapshot!(BreakableRule::ALL.iter().map(told).collect::<String>());
}

#[test]
fn a_violation_is_traced_to_its_own_breach_and_not_to_a_later_wipe() {
    let run = play(
        "cluster 5; break 3 vote-once; partition 1,2,3 | 4,5; campaign 1; deliver; deliver; drop; \
         partition 1,2 | 3,4,5; campaign 5; deliver; wipe 2; deliver; expect violations = election-safety",
    );
    let (event, node) = run.past().violations()[0].culprit.unwrap();
    assert!(matches!(run.past().event(event).kind, EventKind::Breached(..)) && node.0 == 3);
}

#[test]
fn a_rule_stays_broken_across_a_crash_until_it_is_mended() {
    led("break 2 save-vote; break 2,3 vote-once; crash 2; restart 2; expect n2 broken = vote-once,save-vote; \
         mend 2 vote-once; expect n2 broken = save-vote and n3 broken include vote-once; mend 1,2,3; expect n3 broken = none");
    assert_eq!(failure("break 1 vote-onse").fix, "did you mean `vote-once`?");
    assert!(raftlens::run_json("break 1 vote-once").unwrap().contains(r#""broken":["vote-once"]"#));
}

#[test]
fn a_broken_rule_that_never_matters_changes_nothing() {
    let script = "write x=1; settle; get x; run 20; campaign 2; settle";
    let mut plain = led(script).view();
    for rule in
        ["vote-once", "vote-by-log", "match-previous-entry", "commit-own-term", "sync-before-send", "answer-by-id"]
    {
        let run = led(&format!("break 1,2,3 {rule}; {script}; expect count lapses = 0"));
        plain.nodes.iter_mut().for_each(|node| node.broken = run.view().broken_rules());
        assert_eq!(run.view(), plain, "{rule}");
    }
}

#[test]
fn where_the_crate_would_panic_the_node_halts_with_its_message() {
    let unwraps = "called `Option::unwrap()` on a `None` value";
    let run = led("break 1 step-down-when-removed; conf 1 remove 1; propose 1 a=1; settle; expect n1 is halted");
    assert_says(
        &run,
        &format!("n1 halts, because it still leads after its own removal. raft-rs would panic with “{unwraps}”."),
    );
    led(
        "break 2 sync-before-send; stall 2 disk; write x=1; settle; crash 2; restart 2; run 5; expect n2 logged \"to_commit 3 is out of range\"",
    );
}

#[test]
fn a_sole_voter_that_skips_the_leave_joint_entry_is_stopped() {
    led_in(
        "1",
        "break 1 apply-empty-entries; conf 1 add-learner 2 implicit; expect n1 is halted and n1 logged \"never ends\"",
    );
}

#[test]
fn a_removed_leader_steps_down_once_the_rule_is_mended() {
    let run = led(
        "break 1 step-down-when-removed; conf 1 remove 1; settle; expect leaders = 1; mend 1; expect leaders = none",
    );
    assert_says(&run, "n1 finally steps down, because it is not a voter.");
}

#[test]
fn success_with_no_sum_fits_any_sum() {
    led(
        "break 1 answer-after-apply; write x+=2; settle; get x; settle; expect operation 1 value = none and read 1 = 2 and linearizable",
    );
}

#[test]
fn a_proof_is_withheld_only_if_it_leans_on_a_broken_rule() {
    let held = |more: &str| verdict(&led(&format!("propose 1 x=1; deliver 1->2; drop; {more}")), "x=1");
    assert_eq!(held("tick"), Verdict::Safe);
    assert_eq!(held("break 2 vote-by-log"), Verdict::Open);
    assert_eq!(held("break 2 vote-by-log; mend 2"), Verdict::Safe);
    assert_eq!(held("break 1,2,3 answer-by-id; break 1,2,3 random-timeouts"), Verdict::Safe);
    assert_eq!(held("break 2 vote-once"), Verdict::Unknown);
}

#[test]
fn a_stall_names_the_broken_rule_s_effect_and_a_cure() {
    let said = |run: &Timeline| {
        explain::passage(&explain::stall(&run.view(), run.past(), &search::stalls(run)[0])).to_string()
    };
    let split = said(&failing(BreakableRule::RandomTimeouts));
    assert!(split.contains("n1, n2 and n3 always use the same timeout") && split.contains("“mend 1,2,3; "), "{split}");
    let removed = said(&failing(BreakableRule::StepDownWhenRemoved));
    assert!(removed.contains("n1 has been removed") && removed.contains("“mend 1; "), "{removed}");
}
