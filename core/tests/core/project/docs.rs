//! Holds the manual to the program.

use crate::support::{in_package, listing};
use raftlens::history::Tag;
use raftlens::model::Keyword;
use raftlens::script;
use std::fs;

fn page(name: &str) -> String {
    fs::read_to_string(in_package("../docs").join(name)).unwrap()
}

/// The blocks of a page that open with this fence.
fn blocks(text: &str, fence: &str) -> Vec<String> {
    let (mut lines, mut blocks) = (text.lines(), Vec::new());
    while lines.any(|line| line == fence) {
        blocks.push(lines.by_ref().take_while(|line| !line.starts_with("```")).collect::<Vec<_>>().join("\n"));
    }
    blocks
}

#[test]
fn every_raft_block_plays() {
    let mut played = 0;
    // A lesson's blocks go on from one another, so that page has a test of its own.
    let pages = listing(&in_package("../docs")).into_iter().filter(|path| !path.ends_with("lessons.md"));
    for path in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        for block in blocks(&fs::read_to_string(&path).unwrap(), "```raft") {
            assert_eq!(script::play(&block).err(), None, "{}:\n{block}", path.display());
            played += 1;
        }
    }
    assert!(played >= 5, "{played}");
}

#[test]
fn the_reference_names_every_command_and_countable_event() {
    let text = page("language.md");
    for word in script::commands().map(|command| command.word).chain(Tag::words()) {
        assert!(text.contains(&format!("`{word}")), "`{word}` is missing");
    }
}

#[test]
fn the_walk_through_the_host_quotes_its_example() {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let code = words(&fs::read_to_string(in_package("host/examples/counter.rs")).unwrap());
    let quotes = blocks(&page("host.md"), "```rust");
    assert!(!quotes.is_empty());
    for quote in quotes {
        assert!(code.contains(&words(&quote)), "{quote}");
    }
}

#[test]
fn the_example_lesson_holds() {
    let text = page("lessons.md");
    let example = text.split("````").nth(1).unwrap().strip_prefix("markdown\n").unwrap();
    let lesson = raftlens::lesson::compiler::compile("example", example, &Default::default()).unwrap().lesson;
    assert_eq!((lesson.steps[0].answers.len(), lesson.steps[1].task.is_some()), (2, true));
}

#[test]
fn every_link_to_a_file_leads_to_one() {
    let pages = listing(&in_package("../docs")).into_iter().chain(["../README.md", "../CHANGELOG.md"].map(in_package));
    let mut links = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md") && !path.ends_with("lessons.md")) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
            links += 1;
        }
    }
    assert!(links > 80, "{links}");
}
