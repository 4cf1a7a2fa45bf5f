//! Mutates valid input by seed.

use crate::support::{LESSON, cases, fragment_of, in_package, listing};
use raftlens::lesson::compiler::{Compiled, Folder, compile, compile_glossary};
use raftlens::lesson::{Lesson, Pointer};
use raftlens::model::Keyword;
use raftlens::picture::{self, Figure, Theme};
use raftlens::random::Generator;
use raftlens::script::{self, Player, print_script};
use raftlens::share::Moment;
use raftlens::timeline::Timeline;
use raftlens::{Diagnostic, explain};
use std::panic::{AssertUnwindSafe, catch_unwind};

const TOKENS: &str = "\n¦\r¦ ¦\t¦#¦=¦,¦|¦*¦@¦..¦->¦→¦\"¦'¦“¦”¦\\¦\\u{¦\\u{d800}¦\\u{1b}¦\0¦\u{1b}¦\u{a0}¦\u{feff}¦\u{2028}¦İ¦é¦🦀¦<¦&¦\
    0¦15¦16¦-1¦100001¦4294967295¦18446744073709551616¦n¦m0¦m1¦0@0¦ not ¦ and ¦ or ¦none¦```¦\n## ¦\n### ¦\n- ¦---¦[¦](¦{¦}¦null¦[]";

fn mutate(generator: &mut Generator, corpus: &[Vec<u8>]) -> Vec<u8> {
    let mut bytes = corpus[generator.below(corpus.len())].clone();
    let tokens: Vec<&str> = TOKENS.split('¦').collect();
    for _ in 0..=generator.below(3) {
        let donor = &corpus[generator.below(corpus.len())];
        let mut piece = |ends: &[u8]| {
            let pieces: Vec<_> = donor.split_inclusive(|byte| ends.contains(byte)).collect();
            pieces[generator.below(pieces.len())].to_vec()
        };
        let (word, line) = (piece(b" \n"), piece(b"\n"));
        let at = generator.below(bytes.len() + 1);
        let after = |end: u8, from: usize| {
            bytes[from..].iter().position(|&byte| byte == end).map_or(bytes.len(), |nth| from + nth + 1)
        };
        let (next_word, next_line) = (after(b' ', at), after(b'\n', at));
        let (range, new) = match generator.below(10) {
            0 => (at..(at + 1).min(bytes.len()), vec![generator.below(256) as u8]),
            1 => (at..(at + generator.below(12)).min(bytes.len()), Vec::new()),
            2 => (at..bytes.len(), Vec::new()),
            3 | 4 => (at..at, tokens[generator.below(tokens.len())].into()),
            5 => (next_word..after(b' ', next_word), word),
            6 => (next_line..after(b'\n', next_line), Vec::new()),
            _ => (next_line..next_line, line),
        };
        bytes.splice(range, new);
    }
    bytes
}

/// `is_accepted` asserts what it likes. Both answers must occur, or the mutations are too weak or too strong.
fn fuzz(usual_cases: u64, corpus: &[Vec<u8>], is_accepted: impl Fn(&[u8]) -> bool) {
    let cases = cases(usual_cases);
    let survives = |seed: &u64| {
        let input = mutate(&mut Generator::new(*seed), corpus);
        catch_unwind(AssertUnwindSafe(|| is_accepted(&input)))
            .unwrap_or_else(|_| panic!("seed {seed} made {:?}", String::from_utf8_lossy(&input)))
    };
    let accepted = (0..cases).filter(survives).count() as u64;
    println!("{accepted} of {cases} accepted");
    assert!(0 < accepted && accepted < cases);
}

fn assert_points_into(text: &str, error: &Diagnostic) {
    let line = script::lines(text).nth(error.line - 1).unwrap_or_default();
    assert!(
        error.line <= script::lines(text).count() + 1 && (1..=line.chars().count() + 1).contains(&error.column),
        "{error}"
    );
    assert!(
        !error.cause.is_empty() && !error.fix.is_empty() && !error.to_string().contains(char::is_control),
        "{error:?}"
    );
}

/// None for a script that has become too long a run to be worth the time.
fn play_briefly(text: &str) -> Result<Option<Timeline>, Diagnostic> {
    let mut player = Player::new(text)?;
    while !player.is_done() {
        if player.timeline().world().work() > 20_000 {
            return Ok(None);
        }
        player.advance()?;
    }
    player.finish().map(Some)
}

fn scenarios() -> Vec<Vec<u8>> {
    let files = listing(&in_package("scenarios")).into_iter().flat_map(|folder| listing(&folder));
    files.map(|path| std::fs::read(path).unwrap()).collect()
}

#[test]
fn scripts() {
    let mut corpus = scenarios();
    corpus.push("cluster 2\nrun 25\npropose 1 é=🦀\n".encode_utf16().flat_map(u16::to_le_bytes).collect());
    corpus.push("run 25\npropose 1 \"a b\"='c' # d\nread 2 x local\nnetwork loss=5% delay=0..2\nhold *->2\n".into());
    fuzz(2_000, &corpus, |bytes| {
        let Ok(text) = script::decode(bytes) else { return false };
        match play_briefly(&text) {
            Ok(Some(run)) => {
                assert_eq!(raftlens::run_json(&print_script(&run)), Ok(raftlens::state::to_json(&run)));
                explain::headline(&run);
                explain::permanent_stall(&run.view(), run.past());
                roxmltree::Document::parse(&picture::standalone(&run, Figure::ALL[text.len() % 3], Theme::Light))
                    .unwrap();
                true
            }
            Ok(None) => true,
            Err(error) => {
                assert_points_into(&text, &error);
                false
            }
        }
    });
}

/// Does with a lesson what the page does.
fn open_every_step(lesson: &Lesson) -> bool {
    lesson.steps.iter().enumerate().all(|(nth, step)| {
        let played = play_briefly(&(lesson.script_before(nth) + &step.play + &step.outcome));
        if let Ok(Some(run)) = &played {
            for pointer in step.highlight.iter().filter_map(|text| Pointer::parse(text)) {
                pointer.subjects(&run.view(), run.past());
            }
        }
        played.is_ok()
    })
}

#[test]
fn lessons() {
    fuzz(1_000, &[LESSON.into()], |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let glossary = compile_glossary(&text).unwrap_or_default();
        match compile("fuzzed", &text, &Folder { glossary, ..Folder::default() }) {
            Ok(Compiled { lesson, .. }) => {
                assert_eq!(Lesson::from_json(&serde_json::to_string(&lesson).unwrap()).as_ref(), Ok(&lesson));
                assert!(open_every_step(&lesson));
                true
            }
            Err(error) => {
                assert_points_into(&text, &error);
                false
            }
        }
    });
}

#[test]
fn compiled_lessons() {
    let lesson = compile("small", LESSON, &Folder::default()).unwrap().lesson;
    let older = std::fs::read(in_package("tests/released/54390b1/compiled/every-block.json")).unwrap();
    let corpus = [serde_json::to_vec(&lesson).unwrap(), serde_json::to_vec_pretty(&lesson).unwrap(), older];
    fuzz(2_000, &corpus, |bytes| {
        Lesson::from_json(&String::from_utf8_lossy(bytes)).is_ok_and(|lesson| open_every_step(&lesson))
    });
}

fn moments() -> Vec<Moment> {
    scenarios()
        .into_iter()
        .map(|bytes| Moment { script: String::from_utf8(bytes).unwrap(), cursor: 12, twin: None })
        .collect()
}

#[test]
fn links() {
    let moments = moments();
    let corpus: Vec<Vec<u8>> = moments.iter().map(|moment| moment.to_fragment().into()).collect();
    // The checksum must keep a damaged link from opening as some other run.
    fuzz(2_000, &corpus, |bytes| {
        Moment::from_fragment(&String::from_utf8_lossy(bytes))
            .inspect(|moment| assert!(moments.contains(moment)))
            .is_ok()
    });
}

#[test]
fn saved_runs_bare_and_packed() {
    let corpus: Vec<Vec<u8>> = moments().iter().map(|moment| moment.to_saved().into()).collect();
    fuzz(1_000, &corpus, |bytes| {
        let read = Moment::from_fragment(&fragment_of(bytes));
        assert_eq!(
            read.as_ref().ok(),
            str::from_utf8(bytes).ok().and_then(|text| Moment::from_saved(text).ok()).as_ref()
        );
        read.inspect(|moment| assert_eq!(Moment::from_saved(&moment.to_saved()).as_ref(), Ok(moment))).is_ok()
    });
}
