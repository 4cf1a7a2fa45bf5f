use crate::support::{led, play};
use raftlens::explain::{captioned, finding};
use raftlens::model::{Action, NodeId};
use raftlens::script::{self, parse_claim, print_script};
use raftlens::search::{self, Finder, Report};
use raftlens::timeline::Timeline;

const UNSAFE: &str = "violations != none";
const STALE: &str = "not linearizable";
const FINDABLE: [(&str, &str); 9] = [
    ("vote-once", UNSAFE),
    ("vote-by-log", UNSAFE),
    ("match-previous-entry", UNSAFE),
    ("commit-own-term", UNSAFE),
    ("save-vote", UNSAFE),
    ("sync-before-send", UNSAFE),
    ("apply-before-read", STALE),
    ("answer-after-apply", STALE),
    ("answer-by-id", STALE),
];

fn find(run: &Timeline, claim: &str) -> Report {
    search::find(run, parse_claim(claim).unwrap())
}

/// The lines that were found, once they have been seen to work.
#[track_caller]
fn lines_for(run: &Timeline, claim: &str) -> Vec<String> {
    let lines =
        captioned(run, &find(run, claim).found.unwrap_or_else(|| panic!("no `{claim}` after\n{}", print_script(run))));
    script::play_more(run, &format!("{}\nexpect {claim}", lines.join("\n"))).unwrap();
    assert!(lines.len() <= 40, "{lines:?}");
    lines
}

fn finds_each_failure(opening: &str) {
    for (rule, claim) in FINDABLE {
        let lines = lines_for(&play(&format!("{opening}; break 1,2,3 {rule}")), claim);
        let mended = script::play_more(&play(opening), &lines.join("\n")).unwrap();
        assert!(
            script::play_more(&mended, &format!("expect {claim}")).is_err(),
            "{rule} is not to blame for {lines:?}"
        );
    }
}

#[test]
fn it_finds_each_failure_from_a_fresh_cluster() {
    finds_each_failure("cluster 3 batching=off");
}

#[test]
fn it_finds_each_failure_from_a_quiet_run() {
    finds_each_failure("cluster 3 batching=off; run 30; write x=1; write y=2; run 10; write x=3; run 4");
}

#[test]
fn it_finds_each_failure_from_the_thick_of_things() {
    finds_each_failure(
        "cluster 3 batching=off; campaign 2; settle; write x=1; settle; isolate 3; write x=2; deliver; crash 1; \
         write x+=1; hold append; slow 2 apply 3; run 25; reject 3",
    );
}

#[test]
fn it_finds_each_failure_under_pre_vote_and_check_quorum() {
    finds_each_failure("cluster 3 batching=off pre-vote=on check-quorum=on; campaign 1; settle");
}

#[test]
fn it_finds_a_violation_for_each_bug_that_students_write() {
    for rule in ["save-term", "ignore-old-replies", "keep-matching-entries"] {
        for opening in ["cluster 3", "cluster 3 boot=empty; campaign 1; settle"] {
            lines_for(&play(&format!("{opening}; break 1,2,3 {rule}")), UNSAFE);
        }
    }
}

#[test]
fn figure_8_is_a_story_with_captions() {
    insta::assert_snapshot!(lines_for(&play("cluster 3 batching=off; break 1,2,3 commit-own-term"), UNSAFE).join("\n"));
}

#[test]
fn it_takes_any_claim() {
    let run = led("isolate 3; propose 1 x=1; settle");
    for claim in [
        "n3 is leader",
        "n3 is candidate",
        "n2 value y = 7",
        "z=9 is overwritten",
        "n1 is down and leaders = 2",
        "n4 is learner",
        "n1 is joint",
        "tick >= 30",
        "count snapshots-sent > 0",
        "in-flight vote = 2",
    ] {
        assert!(!lines_for(&run, claim).is_empty(), "{claim}");
    }
    assert_eq!(find(&run, "x=1 is committed").found, Some(Vec::new()));
}

#[test]
fn it_searches_from_the_cursor() {
    let mut run = led("propose 1 x=1; settle");
    run.seek(run.cursor_after_line(3));
    lines_for(&run, "x=1 is overwritten");
}

#[test]
fn with_no_rule_broken_it_gives_up_and_says_that_this_proves_nothing() {
    let report = find(&led("client c1 retries=3 session=on; write x+=1"), &format!("{UNSAFE} or {STALE}"));
    assert_eq!((&report.found, &report.regardless, report.better_settings), (&None, &None, None));
    assert!(report.states > 5_000 && report.depth >= 4, "{report:?}");
    assert!(finding::nothing_found(&report, false).to_string().contains("That proves nothing"));
}

#[test]
fn it_names_the_setting_that_hides_a_failure() {
    let report = find(&play("break 1,2,3 commit-own-term"), UNSAFE);
    assert_eq!((report.found, report.better_settings.map(|settings| settings.batching)), (None, Some(false)));
}

#[test]
fn a_run_that_is_not_the_rules_doing_is_kept_apart() {
    let report = find(&led("break 1 report-snapshots"), "n3 is leader");
    assert_eq!(report.found, None);
    assert_eq!(report.regardless.unwrap().first(), Some(&Action::Campaign(NodeId(3))));
}

#[test]
fn slices_of_any_size_give_one_answer() {
    let run = play("cluster 5; break 3 vote-once");
    let mut finder = Finder::new(&run, parse_claim(UNSAFE).unwrap());
    while finder.advance() {
        assert!(finder.percent() <= 100);
    }
    assert!(finder.report().found.is_some() && finder.report() == find(&run, UNSAFE));
}
