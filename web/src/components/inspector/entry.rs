use super::{futures, heading, titled};
use crate::components::Screen;
use crate::components::dom::{El, el, text};
use crate::components::stage::moment;
use raftlens::explain::{self, StoryLine, words};
use raftlens::model::{EntryKey, Fate, Keyword, printable};

/// A life of very many turns shows its start and its latest lines.
const MOST_LINES: usize = 60;

pub fn details(screen: &Screen, key: EntryKey) -> El {
    let Some(record) = screen.past.entry(key) else {
        return titled(screen, "Entry", "").child(text(
            "p",
            "",
            "It does not exist yet at this moment. Step forward to see it made.",
        ));
    };
    let entry = &record.entry;
    let standing = explain::standing(screen.view, screen.past, entry);
    let fate = text("span", "", standing.fate.word()).attr("class", &format!("fate {}", standing.fate));
    let mut story = explain::life_story(screen.past, key);
    let outlook = screen.session.foresight.outlook.as_ref();
    if let Some(point) = outlook.and_then(|outlook| explain::point_of_no_return(screen.past, outlook)) {
        story.insert(story.partition_point(|line| line.event <= point.event), point);
    }
    let skipped = story.len().saturating_sub(MOST_LINES);
    story.drain(1..=skipped);
    let line = |line: &StoryLine| {
        let when = if line.first_tick == line.last_tick {
            line.first_tick.to_string()
        } else {
            format!("{}–{}", line.first_tick, line.last_tick)
        };
        let repeats = line.repeats.map(|count| format!(" (×{count})")).unwrap_or_default();
        moment(screen, line.tone.word(), &when, &format!("{}{repeats}", line.text), line.event)
    };
    titled(screen, &words::label(entry).to_string(), &format!("index {}, term {}", entry.index, entry.term))
        .child(
            el("p", "standing")
                .child(fate)
                .text(" ")
                .text(&standing.whereabouts.to_string())
                .text(" ")
                .text(&standing.client.unwrap_or_default().to_string()),
        )
        .maybe(
            entry
                .write()
                .map(|write| write.to_string())
                .filter(|whole| whole.chars().count() > 40)
                .map(|whole| text("pre", "", &printable(&whole))),
        )
        .maybe((standing.fate != Fate::Committed).then(|| futures::verdict(screen, entry)))
        .child(heading("Its life, by tick"))
        .maybe((skipped > 0).then(|| text("p", "muted", &format!("{skipped} earlier lines are left out."))))
        .child(el("ol", "moments life").children(story.iter().map(line).collect()))
}
