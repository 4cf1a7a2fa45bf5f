use super::futures::verdict;
use super::title;
use crate::components::common::{MomentLine, Words, heading, moment};
use crate::platform::hooks::use_session_handle;
use raftlens::explain::{self, StoryLine, words};
use raftlens::model::{EntryKey, Fate, Keyword, printable};
use yew::prelude::*;

/// A life of very many turns shows its start and its latest lines.
const MOST_LINES: usize = 60;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub entry: EntryKey,
}

#[component]
pub fn EntryDetails(&Props { entry: key }: &Props) -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let past = session.run.past();
    let Some(entry) = past.entry(key).map(|record| &record.entry) else {
        return html! { <>{ title("Entry", "") }<p>{ "It does not exist yet at this moment. Step forward to see it made." }</p></> };
    };
    let title = title(&words::label(entry).to_string(), &format!("index {}, term {}", entry.index, entry.term));
    if session.is_asking() {
        return html! { <>{ title }<p class="muted">{ "Its life and its future are hidden until you have answered." }</p></> };
    }
    let standing = explain::standing(session.run.view(), past, entry);
    let mut story = explain::life_story(past, key);
    if let Some(point) = session.futures.outlook.as_ref().and_then(|outlook| explain::point_of_no_return(past, outlook))
    {
        story.insert(story.partition_point(|line| line.event <= point.event), point);
    }
    let skipped = story.len().saturating_sub(MOST_LINES);
    story.drain(1..=skipped);
    let line = |StoryLine { event, first_tick, last_tick, repeats, tone, mut text }| {
        let when = if first_tick == last_tick { first_tick.to_string() } else { format!("{first_tick}–{last_tick}") };
        text += repeats.map(|count| format!(" (×{count})").as_str().into()).unwrap_or_default();
        moment(&handle, MomentLine { event, tone: tone.word(), when, text })
    };
    let long_write = entry.write().map(|write| write.to_string()).filter(|whole| words::columns(whole) > 40);
    html! {
        <>
            { title }
            <p class="standing">
                <span class={classes!("fate", standing.fate.word())}>{ standing.fate.word() }</span>{ " " }
                <Words text={standing.whereabouts} />{ " " }<Words text={standing.client.unwrap_or_default()} />
            </p>
            if let Some(whole) = long_write { <pre translate="no">{ printable(&whole) }</pre> }
            if standing.fate != Fate::Committed { { verdict(&handle, entry) } }
            { heading(if session.run.view().tick > 0 { "Its life, by tick" } else { "Its life" }) }
            if skipped > 0 { <p class="muted">{ format!("{skipped} earlier lines are left out.") }</p> }
            <ol class="moments life">{ for story.into_iter().map(line) }</ol>
        </>
    }
}
