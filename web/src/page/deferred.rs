//! The parts of the site that are in the second wasm file.

use super::course::{self, Course};
use super::dialogs::{self, Dialog};
use super::embedding::EmbeddingPage;
use super::glossary::{self, Glossary};
use super::lesson_page::{self, LessonPage};
use super::logs::{self, LogsPage};
use super::messages::{self, Messages};
use super::practice::{self, Practice};
use super::rules::{self, RulesPage};
use super::seeds::{self, SeedsPage};
use super::timeouts::{self, TimeoutsPage};
use crate::platform::second_file::{Cache, Draw, use_second_file};
use wasm_split_helpers::SplitLoaderError;
use yew::prelude::*;

#[derive(PartialEq)]
pub enum PagePart {
    Dialog(dialogs::Props),
    Course(course::Props),
    Messages(messages::Props),
    Glossary(glossary::Props),
    Practice(practice::Props),
    Embedding,
    Lesson(lesson_page::Props),
    Logs(logs::Props),
    Rules(rules::Props),
    Seeds(seeds::Props),
    Timeouts(timeouts::Props),
}

thread_local!(static DRAW: Cache<PagePart> = const { Cache::new(None) });

#[derive(Properties, PartialEq)]
pub struct Props {
    pub part: PagePart,
}

#[component]
pub fn Deferred(Props { part }: &Props) -> Html {
    use_second_file(part, &DRAW, load)
}

fn draw(part: &PagePart) -> Html {
    match part {
        PagePart::Dialog(props) => html! { <Dialog ..props.clone() /> },
        PagePart::Rules(props) => html! { <RulesPage ..props.clone() /> },
        PagePart::Course(props) => html! { <Course ..props.clone() /> },
        PagePart::Messages(props) => html! { <Messages ..props.clone() /> },
        PagePart::Logs(props) => html! { <LogsPage ..props.clone() /> },
        PagePart::Lesson(props) => html! { <LessonPage ..props.clone() /> },
        PagePart::Seeds(props) => html! { <SeedsPage ..props.clone() /> },
        PagePart::Timeouts(props) => html! { <TimeoutsPage ..props.clone() /> },
        PagePart::Glossary(props) => html! { <Glossary ..props.clone() /> },
        PagePart::Practice(props) => html! { <Practice ..props.clone() /> },
        PagePart::Embedding => html! { <EmbeddingPage /> },
    }
}

/// Returns whether the parts can now be drawn.
pub async fn load() -> bool {
    let loaded = split_point();
    #[cfg(split)]
    let loaded = loaded.await;
    // A lesson is drawn with parts of a workbench, which must not come a moment later.
    crate::components::deferred::load().await && loaded.map(|draw| DRAW.set(Some(draw))).is_ok()
}

#[cfg_attr(split, wasm_split_helpers::wasm_split(second, fallible))]
fn split_point() -> Result<Draw<PagePart>, SplitLoaderError> {
    Ok(draw)
}
