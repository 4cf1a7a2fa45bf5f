use crate::support::{in_package, listing};
use raftlens::script::{self, print_script};
use std::fs;

fn all() -> Vec<(String, String)> {
    let files = listing(&in_package("scenarios")).into_iter().flat_map(|folder| listing(&folder));
    let all: Vec<_> = files.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect();
    assert!(all.len() >= 23);
    all
}

#[test]
fn every_scenario_holds() {
    for (name, text) in all() {
        assert!(text.contains("\nexpect "), "{name} claims nothing");
        assert_eq!(script::play(&text).err(), None, "{name}");
    }
}

#[test]
fn no_scenario_depends_on_its_seed() {
    for (name, text) in all() {
        let cluster = text.lines().find(|line| line.starts_with("cluster ")).unwrap();
        for seed in 2..=21 {
            let reseeded = text.replacen(&format!("\n{cluster}"), &format!("\n{cluster} seed={seed}"), 1);
            assert_eq!(script::play(&reseeded).map(|run| run.settings().seed), Ok(seed), "{name}, seed {seed}");
        }
    }
}

#[test]
fn every_scenario_opens_with_a_title_for_the_menu() {
    for (name, text) in all() {
        let title = text.split_once("\n\n").and_then(|(first, _)| first.strip_prefix("# ")).expect(&name);
        assert!(title.chars().count() < 45 && !title.ends_with('.') && !title.contains('\n'), "{name}");
    }
}

#[test]
fn a_printed_scenario_plays_to_the_same_state() {
    for (name, text) in all() {
        let printed = print_script(&script::play(&text).unwrap());
        assert_eq!(raftlens::run_json(&printed), raftlens::run_json(&text), "{name}");
    }
}
