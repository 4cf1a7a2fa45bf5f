//! One example of every kind of explanation, so that all the wording can be read in one file.
//! A new kind needs a script in `examples.txt` that reaches it, unless a scenario or an opening of chaos does.

use crate::support::{explanations, in_package, listing};
use raftlens::explain::{self, Advice, DeadEnd, Explanation, Harm, Obstacle, Quantity, Told, Wording};
use raftlens::history::Tag;
use raftlens::model::{Kinds, NodeId, OperationStatus, Refusal};
use raftlens::timeline::Timeline;
use raftlens::{script, search};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

/// Every explanation that a reader can be shown at the end of the run.
fn all_about(run: &Timeline) -> Vec<Explanation> {
    let (view, past, story) = (run.view(), run.past(), explain::story(run, 0));
    let mut lines: Vec<Told> = explain::lines_of_command(run, 0..run.end());
    lines.extend(story.iter().flat_map(|chapter| &chapter.stretches).map(|stretch| stretch.told.clone()));
    let mut all: Vec<_> = explanations(past).chain(explain::not_linearizable(past)).collect();
    all.extend(explain::summary(run, &story, None).results);
    all.extend(view.nodes.iter().flat_map(explain::backlog));
    for entry in past.entries().iter().rev().take(6).map(|record| &record.entry) {
        let outlook = search::outlook(run, entry);
        all.extend(
            explain::standing(&view, past, entry).into_iter().chain(explain::reason(&view, past, entry, &outlook)),
        );
        lines.extend(
            explain::life_story(past, entry.key).into_iter().chain(explain::point_of_no_return(past, entry, &outlook)),
        );
    }
    all.extend(search::stalls(run).iter().flat_map(|stall| explain::stall(&view, past, stall)));
    all.extend([Obstacle::AllIsWell.into()].into_iter().chain(lines.into_iter().map(|told| told.explanation)));
    all
}

fn missing<T: Kinds>(seen: impl IntoIterator<Item = &'static str>) -> Vec<&'static str> {
    let (seen, mut missing) = (BTreeSet::from_iter(seen), BTreeSet::new());
    T::all_kinds(&mut |kind| _ = missing.insert(kind));
    missing.difference(&seen).copied().collect()
}

fn kinds_of(value: &impl Kinds) -> Vec<&'static str> {
    let mut kinds = Vec::new();
    value.kinds(&mut |kind| kinds.push(kind));
    kinds
}

fn scripts() -> Vec<String> {
    let scenarios = listing(&in_package("scenarios")).into_iter().flat_map(|folder| listing(&folder));
    let lines = include_str!("../../../src/chaos/openings.txt").lines().chain(include_str!("examples.txt").lines());
    let examples = lines.filter(|line| !line.starts_with('#')).map(String::from);
    scenarios.map(|path| fs::read_to_string(path).unwrap()).chain(examples).collect()
}

#[test]
fn every_kind_of_explanation() {
    let (mut seen, mut examples) = (BTreeSet::new(), BTreeMap::new());
    // These need a run that is near its limits, which would be slow here.
    let at_a_limit = [
        Advice::LongBacklog.into(),
        Advice::PastLimit.into(),
        Harm::TooManyOperations.into(),
        Obstacle::Untested(NodeId(1)).into(),
    ];
    for explanation in scripts().iter().flat_map(|text| all_about(&script::play(text).unwrap())).chain(at_a_limit) {
        let kind = explanation.kind();
        if kind.iter().filter(|name| seen.insert(**name)).count() > 0 {
            let Wording { headline, because } = explanation.wording();
            let name = BTreeSet::from_iter(&kind[kind.len().min(2)..])
                .into_iter()
                .fold(kind[kind.len().min(2) - 1].to_string(), |all, name| all + " " + name);
            examples.insert(name, format!("  {headline}\n    {because}").trim_end().to_string());
        }
    }
    // No run can reach these: see docs/testing.md.
    assert_eq!(
        missing::<Explanation>(seen),
        ["Guard::CompactedHint", "Guard::PreVoteAtTermZero", "Property::LeaderAppendOnly"]
    );
    let text: String = examples.iter().map(|(kind, words)| format!("{kind}\n{words}\n")).collect();
    let has_an_id = |word: &str| word.starts_with('m') && word[1..].trim_end_matches(['.', ',']).parse::<u32>().is_ok();
    for headline in text.lines().filter(|line| line.starts_with("  ") && !line.starts_with("    ")) {
        assert!(!headline.contains(['(', '[']) && !headline.split(' ').any(has_an_id), "{headline}");
    }
    insta::assert_snapshot!(text);
}

#[test]
fn every_kind_of_refusal() {
    let too_many_clients = "write x=1; ".repeat(9) + "write x=1";
    let scripts = [
        "crash 9",
        "start 1",
        "crash 1; start 1",
        "crash 1; campaign 1",
        "crash 1; crash 1",
        "restart 1",
        "start 4; campaign 4",
        "write x=1 by c1; write x=2 by c1",
        &too_many_clients,
        "timeout 1 5",
        "compact 1 to 9",
        "compact 1; compact 1 to 1",
        "propose 1 x=1; pause 2; deliver m13",
        "wipe 3; recover 3; run 40; recover 3",
        "recover 3",
        "restore 3",
        "crash 3; restore 3",
        "wipe 3; force 3 voters 3",
        "propose 1 x=1; drop vote",
        "run 1; run 100000",
    ];
    let refusal_of = |script: &str| {
        let (before, last) = script.rsplit_once("; ").unwrap_or(("", script));
        crate::support::led(before).apply(crate::support::action(last)).unwrap_err()
    };
    // language/limits.rs reaches these.
    let limits =
        [Refusal::TooManyMessages, Refusal::TooManyWaitingMessages, Refusal::TooMuchWork, Refusal::TooManyWaves];
    let unplayable = crate::support::play("log 1 2,1").apply(crate::support::action("run 1")).unwrap_err();
    let refusals: Vec<_> = scripts.into_iter().map(refusal_of).chain([unplayable]).chain(limits).collect();
    assert_eq!(missing::<Refusal>(refusals.iter().flat_map(kinds_of)), [""; 0]);
    insta::assert_snapshot!(
        refusals.iter().map(explain::refusal).map(|(cause, fix)| format!("{cause}\n  {fix}\n")).collect::<String>()
    );
}

#[test]
fn every_kind_of_dead_end() {
    let run = crate::support::led("propose 1 x=1");
    let (entry, node) = (|| run.past().entries()[1].entry.clone(), NodeId(2));
    let quantities = [
        Quantity::Tick,
        Quantity::Events(Tag::VotesRefused),
        Quantity::Copies(entry()),
        Quantity::LogLines(node),
        Quantity::Term(node),
        Quantity::Commit(node),
        Quantity::Applied(node),
    ];
    let mut all = vec![
        DeadEnd::Committed(entry()),
        DeadEnd::Safe(entry()),
        DeadEnd::Gone(entry()),
        DeadEnd::Doomed(entry()),
        DeadEnd::StaysOn(entry(), node.into()),
        DeadEnd::Placed(entry()),
        DeadEnd::OperationEnded(1, OperationStatus::Refused, None),
        DeadEnd::ReadEnded(1, Some("old".into())),
        DeadEnd::UnwantedAnswer,
        DeadEnd::ValueIsNowhere("old".into()),
        DeadEnd::NotLinearizable,
        DeadEnd::SafetyBroken,
    ];
    all.extend(quantities.map(|quantity| DeadEnd::TooHigh(quantity, 9)));
    assert_eq!(missing::<DeadEnd>(all.iter().flat_map(kinds_of)), [""; 0]);
    insta::assert_snapshot!(all.iter().map(|why| format!("{}\n", explain::dead_end(why))).collect::<String>());
}
