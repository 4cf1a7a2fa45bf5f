//! The parts of a workbench that are in the second wasm file.

use super::figure::Figure;
use super::inspector::Inspector;
use super::lesson::{LessonNav, LessonStep, LessonStepProps};
use super::narration::StallAnswer;
use super::script::ScriptPane;
use super::twins::{TwinStages, TwinWords};
use super::views::Views;
use super::ways_out::{WaysOut, WaysOutProps};
use crate::platform::second_file::{Cache, Draw, READ_LESSON, ReadLesson, use_second_file};
use crate::state::Tab;
use raftlens::lesson::Lesson;
use wasm_split_helpers::SplitLoaderError;
use yew::prelude::*;

#[derive(PartialEq)]
pub enum Part {
    Inspector(Tab),
    Script,
    /// Every view but the lanes.
    Views,
    TwinStages,
    TwinWords,
    Figure,
    StallAnswer,
    LessonStep(LessonStepProps),
    LessonNav(Option<(AttrValue, &'static str)>),
    WaysOut(WaysOutProps),
}

thread_local!(static DRAW: Cache<Part> = const { Cache::new(None) });

#[derive(Properties, PartialEq)]
pub struct Props {
    pub part: Part,
}

#[component]
pub fn Deferred(Props { part }: &Props) -> Html {
    use_second_file(part, &DRAW, load)
}

fn draw(part: &Part) -> Html {
    match part {
        &Part::Inspector(tab) => html! { <Inspector {tab} /> },
        Part::Script => html! { <ScriptPane /> },
        Part::TwinStages => html! { <TwinStages /> },
        Part::TwinWords => html! { <TwinWords /> },
        Part::Views => html! { <Views /> },
        Part::StallAnswer => html! { <StallAnswer /> },
        Part::LessonStep(props) => html! { <LessonStep ..props.clone() /> },
        Part::LessonNav(onward) => html! { <LessonNav onward={onward.clone()} /> },
        Part::Figure => html! { <Figure /> },
        Part::WaysOut(ways) => html! { <WaysOut ..ways.clone() /> },
    }
}

/// Returns whether the parts can now be drawn.
pub async fn load() -> bool {
    let loaded = split_point();
    #[cfg(split)]
    let loaded = loaded.await;
    let Ok((draw, read_lesson)) = loaded else { return false };
    DRAW.set(Some(draw));
    READ_LESSON.set(Some(read_lesson));
    true
}

#[cfg_attr(split, wasm_split_helpers::wasm_split(second, fallible))]
fn split_point() -> Result<(Draw<Part>, ReadLesson), SplitLoaderError> {
    Ok((draw, Lesson::from_json))
}
