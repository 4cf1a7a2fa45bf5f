//! The story gets to the point.

use crate::support::{in_package, led, listing, play, scenario};
use raftlens::explain::{self, Explanation, Replication, Voting};
use raftlens::timeline::Timeline;
use std::path::PathBuf;
use std::process::Command;

fn headlines(run: &Timeline) -> Vec<String> {
    let stretches = explain::story(run, 0).into_iter().flat_map(|chapter| chapter.stretches);
    stretches.map(|stretch| stretch.told.explanation.wording().headline.to_string()).collect()
}

fn scenarios() -> impl Iterator<Item = PathBuf> {
    listing(&in_package("scenarios")).into_iter().flat_map(|folder| listing(&folder))
}

#[test]
fn a_routine_stretch_is_one_line() {
    let run = led("propose 1 x=1; settle; propose 1 y=1; settle; run 100");
    assert_eq!(headlines(&run), ["n1 is elected in term 2, by n1 and n2.", "n1 commits x=1 and y=1."]);
}

#[test]
fn the_stretches_unfold_into_every_line_in_order() {
    for path in scenarios() {
        let run = play(&std::fs::read_to_string(&path).unwrap().replace("; ", ", "));
        let stretches = explain::story(&run, 0).into_iter().flat_map(|chapter| chapter.stretches);
        let unfolded: Vec<_> = stretches
            .flat_map(|stretch| stretch.lines)
            .filter(|told| !matches!(told.explanation, Explanation::Obstacle(_)))
            .collect();
        let is_news =
            |cursor: &usize| run.past_at(*cursor).without_heartbeats(run.events_of(*cursor).start).next().is_some();
        let mut rest = unfolded.iter();
        for line in (1..=run.end()).filter(is_news).flat_map(|cursor| explain::lines_of_step(&run, cursor)) {
            assert!(rest.any(|told| *told == line), "{}: {}", path.display(), line.explanation.wording());
        }
    }
}

#[test]
fn comments_are_headings() {
    let run = play(
        "# A title\n\n# Two lines\n# make one.\ncampaign 1\nsettle\n#? for a tool\npropose 1 x=1 # Beside a command.\nsettle",
    );
    let headings: Vec<_> = explain::story(&run, 0)
        .into_iter()
        .map(|chapter| (chapter.heading.unwrap(), chapter.stretches.len()))
        .collect();
    assert_eq!(headings, [("A title".into(), 0), ("Two lines make one.".into(), 1), ("Beside a command.".into(), 1)]);
}

#[test]
fn a_write_that_waited_is_told_as_committed() {
    let story = explain::story(&scenario("membership/joint-needs-both-majorities"), 0);
    let commits = |explanation: &Explanation| matches!(explanation, Explanation::Replication(Replication::Commits { news, .. }) if news.named.iter().any(|entry| entry.write().is_some()));
    assert!(story.last().unwrap().stretches.iter().any(|stretch| commits(&stretch.told.explanation)));
}

#[test]
fn a_refusal_that_decides_an_election_says_so() {
    let story =
        explain::story(&play("cluster 5; campaign 1; settle; propose 1 x=1; deliver 1->2; crash 1,5; drop; run 80"), 0);
    let needy = story[0].stretches.iter().filter_map(|stretch| match stretch.told.explanation {
        Explanation::Voting(Voting::NeedsRefusers { candidate, voters, .. }) => {
            Some(format!("{candidate} needs {voters}"))
        }
        _ => None,
    });
    assert_eq!(needy.collect::<Vec<_>>(), ["n4 needs 2", "n3 needs 2"]);
}

#[test]
fn the_scenarios_have_short_stories_in_short_sentences() {
    let (mut lengths, mut sentences) = (Vec::new(), Vec::new());
    for path in scenarios() {
        let output = Command::new(env!("CARGO_BIN_EXE_raftlens")).arg("run").arg(&path).output().unwrap();
        let story = String::from_utf8(output.stdout).unwrap();
        let words = |text: &str| text.split_whitespace().count();
        assert!(words(story.split("\n\n").next().unwrap()) <= 120, "{}", path.display());
        lengths.push(words(&story));
        sentences.extend(story.lines().filter(|line| line.ends_with('.')).flat_map(|line| line.split(". ")).map(words));
    }
    lengths.sort_unstable();
    let (median, longest) = (lengths[lengths.len() / 2], lengths[lengths.len() - 1]);
    let long = sentences.iter().filter(|&&words| words > 25).count();
    assert!(median <= 300 && longest <= 900, "median {median}, longest {longest}");
    assert!(long * 50 <= sentences.len(), "{long} of {}", sentences.len());
}

/// Without the comments, which would split the story into chapters.
fn summary_of(name: &str) -> String {
    let text = std::fs::read_to_string(in_package(&format!("scenarios/{name}.raft"))).unwrap();
    let run = play(&text.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n"));
    explain::summary(&run, &explain::story(&run, 0), None).text().0.to_string()
}

#[test]
fn a_summary_tells_the_turn_that_its_run_is_about() {
    for (name, turn) in [
        ("paper/1-first-election", "n2 is elected in term 1"),
        ("paper/figure-8-e", "together with a later entry of its own term"),
        ("membership/joint-needs-both-majorities", "1 of 3 new voters and 3 of 3 old"),
        ("membership/learner-starts-from-snapshot", "n1 sends a snapshot"),
        ("membership/wiped-node-votes-twice", "n1 is elected in term 2, by n1 and n2"),
        ("replication/timed-out-write-commits", "its client still had no result when n2 became the leader"),
    ] {
        let summary = summary_of(name);
        assert!(summary.contains(turn), "{name}: {summary}");
    }
}

#[test]
fn a_summary_that_tells_of_trouble_tells_what_ended_it() {
    for (name, trouble, end) in [
        ("stuck/voter-in-a-later-term", "can never commit", "n1 is elected in term 3"),
        ("replication/reject-is-not-a-veto", "will now reject", "n2 accepts entries"),
        ("membership/wiped-follower-halts", "n3 halts", "“remove 3” takes effect"),
    ] {
        let summary = summary_of(name);
        assert!(summary.split_once(trouble).is_some_and(|(_, later)| later.contains(end)), "{name}: {summary}");
    }
}
