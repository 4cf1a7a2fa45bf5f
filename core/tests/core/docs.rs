use crate::support::*;
use raftlens::script::{self, COMMANDS, TAGS};
use std::fs;

/// The pages under docs/, which a packaged crate does not have.
fn pages() -> Vec<(String, String)> {
    let folder = in_package("../docs");
    let paths = if folder.is_dir() { listing(&folder) } else { Vec::new() };
    let pages = paths.into_iter().filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_raft_block_plays() {
    // A lesson's blocks go on from one another, so that page has a test of its own.
    for (name, text) in pages().into_iter().filter(|(name, _)| !name.ends_with("lessons.md")) {
        let mut lines = text.lines();
        while lines.any(|line| line == "```raft") {
            let block = lines.by_ref().take_while(|line| !line.starts_with("```")).collect::<Vec<_>>().join("\n");
            assert_eq!(script::play(&block).err(), None, "{name}:\n{block}");
        }
    }
}

#[test]
fn the_reference_names_every_command_and_countable_event() {
    for (_, text) in pages().iter().filter(|(name, _)| name.ends_with("language.md")) {
        for word in COMMANDS.iter().map(|command| command.name()).chain(TAGS.iter().copied()) {
            assert!(text.contains(&format!("`{word}")), "`{word}` is missing");
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_example_lesson_holds() {
    for (_, text) in pages().iter().filter(|(name, _)| name.ends_with("lessons.md")) {
        let example = text.split("````").nth(1).unwrap().strip_prefix("markdown\n").unwrap();
        let (lesson, _) = raftlens::lesson::compile("example", example, &[]).unwrap();
        assert_eq!((lesson.steps[0].answers.len(), lesson.steps[1].task.is_some()), (2, true));
    }
}
