use crate::components::common::{explained, script_of, with_code};
use crate::platform::browser;
use crate::platform::hooks::use_session_handle;
use crate::state::{FutureAction, Intent, PanelAction, PlaybackAction, Quotation, Session};
use raftlens::explain::{self, Explanation, Wording, words};
use raftlens::model::printable;
use yew::prelude::*;

/// What the reader must know before going on: a refusal, a load, or that this is only a possible future.
#[component]
pub fn Notices() -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    html! {
        <div class="notices">
            if let Some(preview) = preview(&session) {
                <div class="preview">
                    <p role="status">{ preview }</p>
                    <button class="small strong" onclick={handle.send(FutureAction::Return)}>{ "Back to the present" }</button>
                </div>
            }
            if let Some(Quotation { label, line, cursor }) = &session.panels.quotation {
                <div class="quotation" role="group" aria-label="Log line">
                    if session.run.timeline().cursor() == *cursor {
                        <p>{ label }<code translate="no">{ printable(line) }</code></p>
                    } else {
                        <button class="plain" onclick={handle.send(PlaybackAction::Seek(*cursor))}>{ "Go to the moment of the log line" }</button>
                    }
                    <div class="ways">
                        <button class="small" onclick={|_| browser::visit("#/messages")}>{ "Back to the log" }</button>
                        <button class="small" onclick={handle.send(PanelAction::Quote(None))}>{ "Dismiss" }</button>
                    </div>
                </div>
            }
            if let Some(trouble) = trouble(&session) { <p class="stuck" role="status">{ explained(trouble) }</p> }
            if let Some(percent) = session.loader.percent() {
                <div class="notice busy">
                    <p>{ "Playing the script…" }</p>
                    <progress max="100" value={percent.to_string()} aria-label="Playing the script" />
                    <button class="small" onclick={handle.send(Intent::Cancel)}>{ "Cancel" }</button>
                </div>
            }
            if let Some(warning) = &session.warning {
                <div class="notice warning">
                    <p role="status">{ with_code(warning) }</p>
                    <button class="small" onclick={handle.send(Intent::Dismiss)}>{ "Dismiss" }</button>
                </div>
            }
            if let Some(notice) = &session.notice {
                <div class="notice">
                    <p role="alert">{ with_code(notice) }</p>
                    <button class="small" onclick={handle.send(Intent::Dismiss)}>{ "Dismiss" }</button>
                </div>
            }
        </div>
    }
}

/// A run says at its end what is broken or stuck. A lesson says that in its own time, so there, and before the
/// end, only a stall that can never end is told.
fn trouble(session: &Session) -> Option<Wording> {
    let (timeline, view, past) = (session.run.timeline(), session.run.view(), session.run.past());
    let is_at_rest = timeline.cursor() == timeline.end() && !session.playback.is_playing && session.lesson.is_none();
    let told = match is_at_rest && session.run.twin().is_none() {
        _ if session.is_asking() => return None,
        true => explain::trouble(view, past, session.run.is_linearizable()),
        false => vec![explain::permanent_stall(view, past)?],
    };
    let is_the_headline = |first: &Explanation| {
        explain::headline(timeline).is_some_and(|headline| first.without_recall() == &headline.explanation)
    };
    (!told.first().is_none_or(is_the_headline)).then(|| explain::passage(&told))
}

fn preview(session: &Session) -> Option<Html> {
    let preview = session.futures.preview.as_ref()?;
    if preview.edit != session.run.edits() {
        return Some(html! { <strong>{ "A possible future, which you are now steering." }</strong> });
    }
    let entry = session
        .run
        .past()
        .entry(preview.entry)
        .map_or("the entry".into(), |record| words::label(&record.entry).named(session.names()));
    let title = format!("A possible future, in which {entry} is {}: ", preview.ending);
    Some(html! { <><strong>{ title }</strong><code translate="no">{ script_of(&preview.commands) }</code></> })
}
