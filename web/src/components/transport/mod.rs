//! The timeline, and the buttons that move through it.

mod track;

use super::common::{Dropdown, command, unavailable};
use crate::platform::hooks::use_session_handle;
use crate::platform::{SessionHandle, dom};
use crate::state::{Intent, PanelAction, PlaybackAction, SPEEDS, Stride, UndoAction};
use raftlens::explain::{Mark, words};
use raftlens::model::{Action, Control, Keyword};
use raftlens::offers::{self, Offer};
use track::Track;
use yew::prelude::*;

#[component]
pub fn Transport() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let playback = &session.playback;
    let icon_button =
        |class, label, path, intent, is_able| self::icon_button(&handle, class, label, path, intent, is_able);
    let on_speed = handle.translate(|event| Some(PlaybackAction::Speed(dom::value_of(&event).parse().ok()?).into()));
    html! {
        <section class="transport" role="group" aria-label="Timeline">
            { stepping(&handle) }
            if session.lesson.is_some() { { small_steps(&handle) } }
            <Track />
            <div class="actions extras">
                <select aria-label="Speed" onchange={on_speed}>
                    for (nth, (label, _)) in SPEEDS.iter().enumerate() {
                        <option value={nth.to_string()} selected={nth == playback.speed}>{ *label }</option>
                    }
                </select>
                if session.is_playground() {
                    <Dropdown label="Jump">{ jumps(&handle) }</Dropdown>
                    { icon_button("icon-only", "Undo", "M4 1 0 4.5 4 8V5.4h3a2 2 0 0 1 0 4H4v1.8h3a3.8 3.8 0 0 0 0-7.6H4z", UndoAction::Undo.into(), session.can(UndoAction::Undo)) }
                    if session.can(UndoAction::Redo) {
                        { icon_button("icon-only", "Redo", "M8 1l4 3.5L8 8V5.4H5a2 2 0 0 0 0 4h3v1.8H5a3.8 3.8 0 0 1 0-7.6h3z", UndoAction::Redo.into(), true) }
                    }
                }
            </div>
            if session.panels.is_presenting {
                { strides(&handle) }
                <button class="plain" onclick={handle.send(PanelAction::Present(false))}>{ "Stop presenting" }</button>
            }
        </section>
    }
}

pub fn stepping(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let is_at_start = session.run.timeline().cursor() == 0 && session.run.twin().is_none_or(|shown| shown.place() == 0);
    let (back, step, can_step) = match session.panels.is_a_showing() {
        true => (PlaybackAction::Retreat, PlaybackAction::Advance, session.run.has_more()),
        false => (PlaybackAction::Back, PlaybackAction::Step, true),
    };
    html! {
        <div class="actions stepping">
            { icon_button(handle, "icon-only", "Back", "M10 1v10L2 6z", back.into(), !is_at_start) }
            { play_button(handle) }
            { icon_button(handle, "icon-only step", "Step", "M1 1l7 5-7 5zM9 1h2v10H9z", step.into(), can_step) }
        </div>
    }
}

fn strides(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let offered =
        Stride::ALL.iter().filter(|&&stride| stride != Stride::Chapter || session.run.marks().chapters.len() > 1);
    let onchange = handle.translate(|event| {
        let chosen = Stride::ALL.iter().find(|stride| stride.word() == dom::value_of(&event))?;
        Some(PlaybackAction::SetStride(*chosen).into())
    });
    html! {
        <select aria-label="How far one press goes" {onchange}>
            for &stride in offered { <option selected={stride == session.playback.stride}>{ stride.word() }</option> }
        </select>
    }
}

fn play_button(handle: &SessionHandle) -> Html {
    match handle.session().playback.is_playing {
        true => icon_button(handle, "play", "Pause", "M2 1h3v10H2zM7 1h3v10H7z", PlaybackAction::Pause.into(), true),
        false => icon_button(handle, "play", "Play", "M2 1l9 5-9 5z", PlaybackAction::Play.into(), true),
    }
}

fn icon_button(
    handle: &SessionHandle,
    class: &'static str,
    label: &'static str,
    path: &'static str,
    intent: Intent,
    is_able: bool,
) -> Html {
    html! {
        <button {class} title={label} aria-disabled={(!is_able).then_some("true")} onclick={handle.send(intent)}>
            <svg class="icon" viewBox="0 0 12 12" aria-hidden="true"><path d={path} /></svg>
            <span>{ label }</span>
        </button>
    }
}

/// A lesson about single messages or ticks keeps those at hand, and not only in a menu.
fn small_steps(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let message = match offers::one_message(session.run.view()) {
        Some(action) => command(handle, Offer { label: "Message".into(), action }),
        None => unavailable(handle, "Message", "No message is waiting to be delivered."),
    };
    html! {
        <div class="actions small-steps">
            if session.allows(Control::Messages) { { message } }
            if session.allows(Control::Timers) { { command(handle, Offer { label: "Tick".into(), action: Action::Tick { count: 1, on: None } }) } }
        </div>
    }
}

fn jumps(handle: &SessionHandle) -> Html {
    let session = handle.session();
    let chapters = &session.run.marks().chapters;
    html! {
        <>
            <button onclick={handle.send(PlaybackAction::Seek(0))}>{ "To the start" }</button>
            for mark in [Mark::Election, Mark::Commit, Mark::Overwrite] {
                <button data-mark={mark.word()} onclick={handle.send(PlaybackAction::Jump(mark))}>{ format!("Next {mark}") }</button>
            }
            <button onclick={handle.send(PlaybackAction::Seek(usize::MAX))}>{ "To the end" }</button>
            for (number, chapter) in (1..).zip(chapters).filter(|_| chapters.len() > 1) {
                <button class="to-chapter" onclick={handle.send(PlaybackAction::Seek(chapter.start))}>{ format!("{number}. {}", words::clipped(&chapter.title, 60)) }</button>
            }
        </>
    }
}
