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
