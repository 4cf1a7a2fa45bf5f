//! What the first screen does not show is split off into a second wasm file, which is fetched on demand.
//! The build follows calls, so code stays out of the first file only if nothing but a split point leads to it.

use raftlens::lesson::Lesson;
use std::cell::Cell;
use std::thread::LocalKey;
use yew::platform::spawn_local;
use yew::prelude::*;

pub type Draw<Part> = fn(&Part) -> Html;
pub type Cache<Part> = Cell<Option<Draw<Part>>>;

pub type ReadLesson = fn(&str) -> Result<Lesson, String>;
thread_local!(pub static READ_LESSON: Cell<Option<ReadLesson>> = const { Cell::new(None) });

/// [`Lesson::from_json`], which is in the second file.
pub fn read_lesson(json: &str) -> Result<Lesson, String> {
    READ_LESSON.get().ok_or("a part of raftlens did not arrive")?(json)
}

/// Draws `part` once `load` has filled the `cache`. Until then it says that it is waiting, or has failed.
#[hook]
pub fn use_second_file<Part: 'static, Load: Future<Output = bool> + 'static>(
    part: &Part,
    cache: &'static LocalKey<Cache<Part>>,
    load: fn() -> Load,
) -> Html {
    let has_failed = use_state(|| false);
    let setter = has_failed.setter();
    use_effect_with(*has_failed || cache.get().is_some(), move |&is_over| {
        if !is_over {
            spawn_local(async move { setter.set(!load().await) });
        }
    });
    match (cache.get(), *has_failed) {
        (Some(draw), _) => draw(part),
        (None, false) => html! { <p class="pending muted">{ "Loading…" }</p> },
        (None, true) => html! {
            <div class="notice">
                <p role="alert">{ "This part of raftlens did not arrive. Check your connection, or reload the page." }</p>
                <button class="small" onclick={move |_| has_failed.set(false)}>{ "Try again" }</button>
            </div>
        },
    }
}
