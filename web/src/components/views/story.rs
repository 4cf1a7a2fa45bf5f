use crate::components::common::{MomentLine, Words, moment, moment_button};
use crate::platform::hooks::use_session_handle;
use raftlens::explain::{self, Stretch, Text};
use raftlens::model::printable;
use raftlens::timeline::Timeline;
use web_sys::Element;
use yew::prelude::*;

/// The story goes back this many events at first, and as many again on request. Heartbeats do not count.
const PAGE_EVENTS: usize = 3000;
/// An unfolded stretch shows its latest lines.
const MOST_LINES: usize = 200;

#[component]
pub fn Story() -> Html {
    let handle = use_session_handle();
    let viewport = use_node_ref();
    let events = use_state(|| PAGE_EVENTS);
    let session = handle.session();
    let (timeline, revision) = (session.run.timeline(), session.run.revision());
    // It opens at its summary, and then follows the run.
    let opened_at = *use_memo((), |()| revision);
    let nowhere = use_node_ref();
    use_scrolled_to_end(if revision == opened_at { &nowhere } else { &viewport }, revision);
    let first = first_cursor(timeline, *events);
    let story = use_memo((revision, first), |_| {
        let chapters = explain::story(timeline, first);
        let (summary, _) = explain::summary(timeline, &chapters, None).text();
        (chapters, summary)
    });
    let (chapters, summary) = &*story;
    html! {
        <div class="viewport scrolls story" ref={viewport} tabindex="0" role="group" aria-label="Story">
            if !session.is_asking() { <p class="summary"><Words text={summary.clone()} /></p> }
            if first > 0 { <button class="small" onclick={move |_| events.set(*events + PAGE_EVENTS)}>{ "Show earlier lines" }</button> }
            for chapter in chapters {
                if let Some(heading) = &chapter.heading { <p class="chapter">{ printable(heading) }</p> }
                if !chapter.stretches.is_empty() {
                    <ol class="moments">for stretch in &chapter.stretches { <StoryLine key={stretch.told.first} stretch={stretch.clone()} /> }</ol>
                }
            }
        </div>
    }
}

fn first_cursor(timeline: &Timeline, events: usize) -> usize {
    let earliest = timeline.past().without_heartbeats(0).nth_back(events);
    earliest.map_or(0, |(id, _)| timeline.cursor_after(id))
}

#[derive(Properties, PartialEq)]
struct StoryLineProps {
    stretch: Stretch,
}

/// One line, which unfolds into all the lines that it stands for.
#[component]
fn StoryLine(StoryLineProps { stretch }: &StoryLineProps) -> Html {
    let handle = use_session_handle();
    let unfolded = use_state(|| false);
    let session = handle.session();
    let (past, is_open, count) = (session.run.past(), *unfolded, stretch.lines.len());
    // The run may have gone back before this line is told to go.
    if stretch.lines.iter().any(|told| told.last >= past.event_count()) {
        return Html::default();
    }
    let mut line = MomentLine::of(past, &stretch.told, "tick ");
    if !stretch.is_turning_point {
        line.wording.because = Text::default();
    }
    html! {
        <li class="stretch">
            { moment_button(&handle, line) }
            if count > 1 {
                <button class="plain unfold" aria-expanded={is_open.to_string()} onclick={move |_| unfolded.set(!is_open)}>{ format!("{count} steps") }</button>
            }
            if is_open {
                <ol class="moments">
                    for told in &stretch.lines[count.saturating_sub(MOST_LINES)..] { { moment(&handle, MomentLine::of(past, told, "tick ")) } }
                </ol>
            }
        </li>
    }
}

/// Scrolls a list to the present whenever `version` changes.
#[hook]
pub fn use_scrolled_to_end(list: &NodeRef, version: u64) {
    let list = list.clone();
    use_effect_with(version, move |_| {
        list.cast::<Element>().iter().for_each(|list| list.set_scroll_top(list.scroll_height()))
    });
}
