//! `raftlens run`: the story of a run, and a text picture of its logs.

use crate::output::without_controls;
use raftlens::cli::{Failure, Source, play_with_progress};
use raftlens::explain::{self, Text, words};
use raftlens::history::{Past, clash, is_linearizable};
use raftlens::model::{Index, NodeView, Tick, View, printable};
use raftlens::script::{Fault, print_line};
use raftlens::search;
use raftlens::timeline::{Line, Timeline};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the final state as JSON instead
    #[arg(long)]
    json: bool,
    /// The scenario, or - for standard input
    file: PathBuf,
}

/// Long runs show only their latest entries; `--json` has them all.
const MOST_ENTRIES: usize = 12;

pub fn execute(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let source = Source::read(&arguments.file)?;
    let mut player = source.player()?;
    let outcome = play_with_progress(&mut player);
    let timeline = player.timeline();
    match outcome {
        Ok(()) if arguments.json => writeln!(out, "{}", without_controls(&raftlens::state::to_json(timeline)))?,
        Ok(()) => print_run(timeline, out)?,
        Err(diagnostic) => {
            if diagnostic.fault == Fault::FailedExpect && !arguments.json {
                // The failure matters more than a reader that has gone away.
                let _ = print_run(timeline, out);
            }
            return Err(source.failure(&diagnostic));
        }
    }
    Ok(())
}

fn print_run(timeline: &Timeline, out: &mut impl Write) -> io::Result<()> {
    let (view, past) = (timeline.view(), timeline.past());
    print_story(timeline, out)?;
    for stall in search::stalls(timeline) {
        writeln!(out, "\n{}", explain::stall(&view, past, &stall).text)?;
    }
    print_lives(past, out)?;
    print_logs(&view, out)?;
    for violation in past.violations() {
        writeln!(out, "\n{}", explain::violation(past, violation).text)?;
    }
    match clash(past) {
        Some(clash) => writeln!(out, "\n{}", explain::not_linearizable(past, &clash).text),
        None if is_linearizable(past).is_none() => {
            writeln!(out, "\nThere are too many overlapping operations to tell whether this run is linearizable.")
        }
        None => Ok(()),
    }
}

fn ticks(first: Tick, last: Tick) -> String {
    if first == last { format!("t{first}") } else { format!("t{first}-{last}") }
}

fn print_told(out: &mut impl Write, when: &str, text: &Text, repeats: Option<u32>) -> io::Result<()> {
    writeln!(out, "  {when:<8} {text}{}", repeats.map(|count| format!(" (×{count})")).unwrap_or_default())
}

/// A sentence, and the later ones that differ from it only in their message ids.
struct Repeated {
    text: Text,
    ticks: (Tick, Tick),
    count: u32,
}

fn print_story(timeline: &Timeline, out: &mut impl Write) -> io::Result<()> {
    // How far back a repeat is looked for: a retry loop has few steps.
    const LOOP: usize = 24;
    let past = timeline.past();
    for (number, line) in timeline.lines().iter().enumerate().filter(|(_, line)| matches!(line, Line::Act(..))) {
        writeln!(out, "> {}", printable(&print_line(line)))?;
        let start = number.checked_sub(1).map_or(0, |before| timeline.cursor_after_line(before));
        let mut told: Vec<Repeated> = Vec::new();
        for (id, sentence) in
            (start + 1..=timeline.cursor_after_line(number)).flat_map(|cursor| explain::highlights(timeline, cursor))
        {
            let tick = past.event(id).tick;
            match told.iter_mut().rev().take(LOOP).find(|earlier| earlier.text.repeats(&sentence.text)) {
                Some(earlier) => (earlier.ticks.1, earlier.count) = (tick, earlier.count + 1),
                None => told.push(Repeated { text: sentence.text, ticks: (tick, tick), count: 1 }),
            }
        }
        for Repeated { text, ticks: (first, last), count } in told {
            print_told(out, &ticks(first, last), &text, (count > 1).then_some(count))?;
        }
    }
    Ok(())
}

fn print_lives(past: Past, out: &mut impl Write) -> io::Result<()> {
    let proposed: Vec<_> =
        past.entries().iter().map(|record| &record.entry).filter(|entry| entry.proposal().is_some()).collect();
    for entry in &proposed[proposed.len().saturating_sub(MOST_ENTRIES)..] {
        writeln!(out, "\nThe life of {}: {}", words::placed(entry), past.fate(entry))?;
        for line in explain::life_story(past, entry.key) {
            print_told(out, &ticks(line.first_tick, line.last_tick), &line.text, line.repeats)?;
        }
    }
    Ok(())
}

fn print_logs(view: &View, out: &mut impl Write) -> io::Result<()> {
    let last = view.nodes.iter().map(|node| node.log.last().index).max().unwrap_or_default();
    let indexes = last.saturating_sub(MOST_ENTRIES as Index - 1).max(1)..=last;
    let cell = |node: &NodeView, index: Index| match node.log.get(index) {
        Some(entry) if index <= node.commit => format!("[{} t{}]", words::short_label(entry, 16), entry.term),
        Some(entry) => format!("({} t{})", words::short_label(entry, 16), entry.term),
        None if index <= node.log.snapshot.last.index => "snap".into(),
        None => String::new(),
    };
    let mut rows = vec![(String::from("index"), indexes.clone().map(|index| index.to_string()).collect::<Vec<_>>())];
    for node in &view.nodes {
        rows.push((
            format!("{} {} t{}", node.id, node.condition(), node.term),
            indexes.clone().map(|index| cell(node, index)).collect(),
        ));
    }
    writeln!(out, "\nLogs at tick {}: [committed] (not known by that node to be committed)", view.tick)?;
    for (head, cells) in &rows {
        let mut line = format!("  {head:<22}");
        for (column, cell) in cells.iter().enumerate() {
            let width = rows.iter().map(|(_, cells)| words::columns(&cells[column])).max().unwrap_or_default();
            line += &format!(" {cell}{}", " ".repeat(width - words::columns(cell)));
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
