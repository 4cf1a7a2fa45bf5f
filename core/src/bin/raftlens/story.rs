//! A run's story as text, with pictures of its logs.

use raftlens::explain::{self, Chapter, Explanation, Stretch, Text, Told, words};
use raftlens::history::{Past, Tag};
use raftlens::model::{Content, Entry, Index, Names, NodeView, Tick, View, printable};
use raftlens::script::print_line;
use raftlens::search::{self, Stall};
use raftlens::timeline::{Line, Timeline};
use std::io::{self, Write};

/// Long runs show only their latest entries; `--json` has them all.
const MOST_ENTRIES: usize = 12;

pub fn print_short(timeline: &Timeline, out: &mut dyn Write) -> io::Result<()> {
    let (story, stalls) = (explain::story(timeline, 0), search::stalls(timeline));
    let summary = print_summary(timeline, &story, &stalls, out)?;
    let mut printer = Printer::of(timeline);
    // What a leader repairs can be seen only in the logs from before the repair.
    let overwrites = |cursor| timeline.past_at(cursor).count(Tag::Overwrites);
    let is_repair = |chapter: &Chapter| {
        chapter.cursors.start > 0 && overwrites(chapter.cursors.end) > overwrites(chapter.cursors.start) + 2
    };
    let is_stated = !timeline.beginning().logs.is_empty() && timeline.cursor() > 0;
    let repair = if is_stated { Some(0) } else { story.iter().rposition(is_repair) };
    for (nth, Chapter { heading, cursors, stretches }) in story.iter().enumerate() {
        if repair == Some(nth) {
            print_terms(&timeline.world_at(cursors.start).view(), out)?;
        }
        heading.iter().try_for_each(|heading| writeln!(out, "# {}", printable(heading)))?;
        for Stretch { told, is_turning_point, .. } in stretches {
            let wording = told.explanation.wording();
            printer.print(told, if *is_turning_point { wording.whole() } else { wording.headline }, out)?;
        }
    }
    print_stalls(timeline, &stalls, summary, out)?;
    print_logs(&timeline.view(), out)
}

pub fn print_all(timeline: &Timeline, out: &mut dyn Write) -> io::Result<()> {
    let (stalls, past) = (search::stalls(timeline), timeline.past());
    let mut printer = Printer::of(timeline);
    print_summary(timeline, &explain::story(timeline, 0), &stalls, out)?;
    for (number, line) in timeline.lines().iter().enumerate().filter(|(_, line)| matches!(line, Line::Act(..))) {
        writeln!(out, "> {}", printable(&print_line(line)))?;
        let cursors = timeline.cursor_before_line(number)..timeline.cursor_after_line(number);
        printer.print_whole(&explain::lines_of_command(timeline, cursors), out)?;
    }
    print_stalls(timeline, &stalls, Vec::new(), out)?;
    explain::not_linearizable(past)
        .iter()
        .try_for_each(|harm| writeln!(out, "\n{}", harm.wording().named(timeline.settings().names)))?;
    let proposed: Vec<_> =
        past.entries().iter().map(|record| &record.entry).filter(|entry| entry.proposal().is_some()).collect();
    for entry in &proposed[proposed.len().saturating_sub(MOST_ENTRIES)..] {
        writeln!(out, "\nThe life of {}: {}", words::placed(entry).named(timeline.settings().names), past.fate(entry))?;
        Printer::of(timeline).print_whole(&explain::life_story(past, entry.key), out)?;
    }
    print_logs(&timeline.view(), out)
}

/// Returns the results that it has told.
fn print_summary(
    timeline: &Timeline,
    story: &[Chapter],
    stalls: &[Stall],
    out: &mut dyn Write,
) -> io::Result<Vec<Explanation>> {
    let (text, results) = explain::summary(timeline, story, stalls.first().map(|stall| stall.kind)).text();
    writeln!(out, "{}\n", text.named(timeline.settings().names))?;
    Ok(results)
}

/// Leaves out the causes and cures that have been `told`, or that an earlier stall has.
fn print_stalls(
    timeline: &Timeline,
    stalls: &[Stall],
    mut told: Vec<Explanation>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for stall in stalls {
        let parts = explain::stall(&timeline.view(), timeline.past(), stall).into_iter().enumerate();
        let news: Vec<_> =
            parts.filter(|(nth, part)| *nth == 0 || !told.contains(part)).map(|(_, part)| part).collect();
        writeln!(out, "\n{}", explain::passage(&news).named(timeline.settings().names))?;
        told.extend(news);
    }
    Ok(())
}

/// Prints lines, each with its tick unless the line before it has that tick.
struct Printer<'a> {
    past: Past<'a>,
    names: Names,
    tick: Option<Tick>,
}

impl<'a> Printer<'a> {
    fn of(timeline: &'a Timeline) -> Self {
        Self { past: timeline.past(), names: timeline.settings().names, tick: Some(0) }
    }

    fn print(&mut self, told: &Told, text: Text, out: &mut dyn Write) -> io::Result<()> {
        let (first, last) = (self.past.event(told.first).tick, self.past.event(told.last).tick);
        let when = match std::mem::replace(&mut self.tick, (first == last).then_some(first)) {
            _ if first < last => format!("Ticks {first}-{last}: "),
            previous if previous != Some(first) => format!("Tick {first}: "),
            _ => String::new(),
        };
        let times = if told.times > 1 { format!(" (×{})", told.times) } else { String::new() };
        writeln!(out, "  {when}{}{times}", text.named(self.names))
    }

    fn print_whole(&mut self, lines: &[Told], out: &mut dyn Write) -> io::Result<()> {
        lines.iter().try_for_each(|told| self.print(told, told.explanation.wording().whole(), out))
    }
}

fn print_terms(view: &View, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nThe term of each entry, at this point:")?;
    let cell = |node: &NodeView, index| node.log.term_at(index).map(|term| term.to_string()).unwrap_or_default();
    print_table(view, |node| view.name(node.id), cell, out)?;
    writeln!(out)
}

fn print_logs(view: &View, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "\nLogs at tick {}{} (term:entry, [committed on that node]):",
        view.tick,
        view.settings.in_millis(view.tick)
    )?;
    let cell = |node: &NodeView, index| match node.log.get(index) {
        Some(entry) if index <= node.commit => format!("[{}]", term_and_label(entry)),
        Some(entry) => format!(" {}", term_and_label(entry)),
        None if index <= node.log.snapshot.last.index => "snap".into(),
        None => String::new(),
    };
    print_table(view, |node| format!("{} {}, term {}", view.name(node.id), node.condition(), node.term), cell, out)
}

fn term_and_label(entry: &Entry) -> String {
    match entry.content {
        Content::Stated => entry.term.to_string(),
        Content::Empty => format!("{}:new-term", entry.term),
        _ => format!("{}:{}", entry.term, words::short_label(entry, 16)),
    }
}

fn print_table(
    view: &View,
    head: impl Fn(&NodeView) -> String,
    cell: impl Fn(&NodeView, Index) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    let last = view.nodes.iter().map(|node| node.log.last().index).max().unwrap_or_default();
    let first = view.nodes.iter().map(|node| node.log.first_index()).min().unwrap_or_default();
    let indexes = last.saturating_sub(MOST_ENTRIES as Index - 1).max(first.min(last))..=last;
    let header = ["index".into()].into_iter().chain(indexes.clone().map(|index| index.to_string())).collect();
    let mut rows: Vec<Vec<String>> = vec![header];
    let mut copies = Vec::new();
    for node in &view.nodes {
        let cells = |node| indexes.clone().map(|index| cell(node, index)).collect::<Vec<_>>();
        // Few words say more than a second row of the same many cells.
        let twin = view.nodes.iter().take_while(|other| other.id != node.id).find(|other| cells(other) == cells(node));
        let twin = twin.filter(|_| node.log.entries.len() > 3);
        rows.push([head(node)].into_iter().chain(twin.is_none().then(|| cells(node)).into_iter().flatten()).collect());
        copies.push(twin.map(|twin| format!("  the same as {}", view.name(twin.id))).unwrap_or_default());
    }
    for (row, copy) in rows.iter().zip([String::new()].into_iter().chain(copies)) {
        let mut line = String::new();
        for (column, text) in row.iter().enumerate() {
            let width = rows
                .iter()
                .filter_map(|row| row.get(column))
                .map(|text| words::columns(text))
                .max()
                .unwrap_or_default();
            line += &format!("  {text}{}", " ".repeat(width - words::columns(text)));
        }
        writeln!(out, "{}", (line + &copy).trim_end())?;
    }
    Ok(())
}
