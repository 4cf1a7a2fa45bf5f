use super::futures::verdict;
use super::title;
use crate::components::common::{MomentLine, Words, heading, moment};
use crate::platform::hooks::use_session_handle;
use raftlens::explain::{self, words};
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
    let title = title(
        &words::label(entry).named(session.names()).to_string(),
        &format!("index {}, term {}", entry.index, entry.term),
    );
    if session.is_asking() {
        return html! { <>{ title }<p class="muted">{ "Its life and its future are hidden until you have answered." }</p></> };
    }
    let (fate, standing) = (past.fate(entry), explain::passage(&explain::standing(session.run.view(), past, entry)));
    let mut story = explain::life_story(past, key);
    if let Some(point) =
        session.futures.outlook.as_ref().and_then(|outlook| explain::point_of_no_return(past, entry, outlook))
    {
        story.insert(story.partition_point(|line| line.first <= point.first), point);
    }
    let skipped = story.len().saturating_sub(MOST_LINES);
    story.drain(1..=skipped);
    let line = |told| moment(&handle, MomentLine::of(past, told, ""));
    let long_write = entry.write().map(|write| write.to_string()).filter(|whole| words::columns(whole) > 40);
    html! {
        <>
            { title }
            <p class="standing">
                <span class={classes!("fate", fate.word())}>{ fate.word() }</span>{ " " }
                <Words text={standing.whole()} />
            </p>
            if let Some(whole) = long_write { <pre translate="no">{ printable(&whole) }</pre> }
            if fate != Fate::Committed { { verdict(&handle, entry) } }
            { heading(if session.run.view().tick > 0 { "Its life, by tick" } else { "Its life" }) }
            if skipped > 0 { <p class="muted">{ format!("{skipped} earlier lines are left out.") }</p> }
            <ol class="moments life">{ for story.iter().map(line) }</ol>
        </>
    }
}
