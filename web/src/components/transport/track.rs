use crate::platform::dom;
use crate::platform::hooks::{use_session_handle, use_size};
use crate::state::{Marked, PlaybackAction};
use raftlens::explain::{Mark, words};
use raftlens::model::{Keyword, printable};
use raftlens::timeline::Timeline;
use yew::prelude::*;

/// Half the slider's thumb, whose middle gets no nearer to an end.
const INSET: i32 = 8;
/// Marks closer than this, in pixels, are drawn once.
const CLOSEST: i32 = 10;
const LETTER_WIDTH: i32 = 6;

/// The slider, under the names of the run's events.
#[component]
pub fn Track() -> Html {
    let handle = use_session_handle();
    let node = use_node_ref();
    let width = use_size(&node).map_or(0, |(width, _)| width);
    let session = handle.session();
    let (timeline, tick) = (session.run.timeline(), session.run.view().tick);
    let mark = |PlacedMark { marked, x, name }| {
        html! {
            <g data-mark={marked.mark.word()} onclick={handle.send(PlaybackAction::Seek(marked.cursor))}>
                <text class="glyph" x={x.to_string()} y="21">{ ["■", "▲", "●", "◆", "✕"][marked.mark as usize] }</text>
                if let Some((x, name)) = name { <text x={x.to_string()} y="10">{ name }</text> }
            </g>
        }
    };
    let twin = session.run.twin().map(|shown| &shown.twin).filter(|_| session.lesson.is_none());
    let parting = twin.and_then(|twin| Some((twin, twin.difference.as_ref()?.0))).map(|(twin, place)| {
        let x = x_at(twin.pairs()[place].0, timeline, width).to_string();
        html! { <text class="parts" {x} y="22" onclick={handle.send(PlaybackAction::SeekPair(place))}>{ "≠" }</text> }
    });
    let mut free_from = 0;
    let chapters = &session.run.marks().chapters;
    let chapter_marks = (1..).zip(chapters).filter(|_| chapters.len() > 1).filter_map(|(number, chapter)| {
        let x = Some(x_at(chapter.start, timeline, width)).filter(|&x| x >= free_from)?;
        free_from = x + 2 * CLOSEST;
        let is_on_thumb = (x - x_at(timeline.cursor(), timeline, width)).abs() < INSET;
        Some(html! {
            <g class={classes!("chapter-mark", is_on_thumb.then_some("here"))} onclick={handle.send(PlaybackAction::Seek(chapter.start))}>
                <title>{ printable(&chapter.title) }</title>
                <circle cx={x.to_string()} cy="27" r="7" /><text x={x.to_string()} y="30">{ number }</text>
            </g>
        })
    });
    let chapter_marks: Html = chapter_marks.collect();
    let here = session.run.marks().all.iter().rev().take(64).find(|marked| marked.cursor == timeline.cursor());
    let news =
        here.map(|marked| format!(", {}", marked.name(timeline.past(), timeline.settings().names))).unwrap_or_default();
    let oninput =
        handle.translate(|event: InputEvent| Some(PlaybackAction::Seek(dom::value_of(&event).parse().ok()?).into()));
    html! {
        <div class="timeline">
            <div class="track" ref={node}>
                <svg class="marks" aria-hidden="true">{ for place(&session.run.marks().all, timeline, width).into_iter().map(mark) }{ parting }{ chapter_marks }</svg>
                // As a property, the value is set after `max`, which would otherwise clamp it.
                <input
                    type="range" max={timeline.end().to_string()} ~valueAsNumber={timeline.cursor() as u32} {oninput}
                    aria-label="Timeline" aria-valuetext={format!("step {}, tick {tick}{news}", timeline.cursor())}
                />
            </div>
            <span class="clock">if tick > 0 { { format!("tick {tick}{}", timeline.settings().in_millis(tick)) } }</span>
        </div>
    }
}

fn x_at(cursor: usize, timeline: &Timeline, width: i32) -> i32 {
    INSET + (i64::from(width - 2 * INSET) * cursor as i64 / timeline.end().max(1) as i64) as i32
}

struct PlacedMark {
    marked: Marked,
    x: i32,
    /// With its own middle, if there is room for it.
    name: Option<(i32, String)>,
}

/// Where they crowd, the weightier and then the later event has the place.
fn place(marks: &[Marked], timeline: &Timeline, width: i32) -> Vec<PlacedMark> {
    let whole = timeline.past_at(timeline.end());
    let x_of = |marked: &Marked| x_at(marked.cursor, timeline, width);
    let mut slots: Vec<Option<Marked>> = vec![None; (width / CLOSEST + 2) as usize];
    for marked in marks.iter().filter(|_| width > 2 * INSET) {
        let slot = &mut slots[(x_of(marked) / CLOSEST) as usize];
        *slot = slot.filter(|other| other.mark > marked.mark).or(Some(*marked));
    }
    let by_weight =
        Mark::ALL.iter().rev().flat_map(|&mark| slots.iter().rev().flatten().filter(move |it| it.mark == mark));
    let mut taken: Vec<(i32, i32)> = Vec::new();
    let placed = by_weight.map(|marked| {
        let (x, name) = (x_of(marked), marked.name(whole, timeline.settings().names));
        let half = words::columns(&name) as i32 * LETTER_WIDTH / 2;
        let middle = x.min(width - half).max(half);
        let is_clear = taken.iter().all(|(other, its_half)| (middle - other).abs() > half + its_half + CLOSEST);
        taken.extend(is_clear.then_some((middle, half)));
        PlacedMark { marked: *marked, x, name: is_clear.then_some((middle, name)) }
    });
    placed.collect()
}
