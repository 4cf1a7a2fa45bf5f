//! `names=paper`.

use crate::support::{play, raftlens};
use raftlens::model::Names;
use raftlens::script::{print_script, with_names};

const RUN: &str = "cluster 5 names=paper; log 5 1; campaign 1; settle; cut 1->2; partition 1,2,3 | 4,5; write x=1; run 3; heal; run 1; campaign 4";

#[test]
fn no_picture_and_no_story_has_a_plain_name() {
    let figures = ["lanes", "cluster", "sequence", "logs"].map(|figure| vec!["render", "--figure", figure, "-"]);
    for command in
        figures.into_iter().chain([vec!["render", "--animate", "-"], vec!["run", "-"], vec!["run", "--all", "-"]])
    {
        let out = raftlens(&command, RUN).out;
        let is_plain = |word: &&str| ["n1", "n2", "n3", "n4", "n5"].contains(word);
        assert!(out.contains("S1"), "{command:?}");
        assert_eq!(out.split(|it: char| !it.is_alphanumeric()).find(is_plain), None, "{command:?}");
    }
    let story = raftlens(&["run", "--all", "-"], RUN).out;
    assert!(story.contains("AppendEntries") && !story.contains("'s append"), "{story}");
}

#[test]
fn the_run_is_the_same_and_said_has_the_plain_names() {
    let run = play(&format!("{RUN}; expect said \"n1 is elected\""));
    assert_eq!(raftlens::state::to_json(&run), raftlens::state::to_json(&play(&RUN.replace("names=paper", ""))));
}

#[test]
fn switching_names_changes_only_the_cluster_line() {
    for (script, first_lines) in [
        ("# a\ncluster 5 seed=2  # b\ncampaign 1", "# a\ncluster 5 seed=2 names=paper  # b\n"),
        ("campaign 1", "cluster 3 names=paper\n"),
        ("log 1 1\ncampaign 1", "cluster 3 boot=empty names=paper\nlog 1 1\n"),
    ] {
        let run = with_names(play(script), Names::Paper);
        assert_eq!(print_script(&run), format!("{first_lines}campaign 1\n"));
        assert_eq!(play(&print_script(&run)).view(), run.view());
        assert_eq!(run.action_of(1).unwrap().to_string(), "campaign 1");
    }
}
