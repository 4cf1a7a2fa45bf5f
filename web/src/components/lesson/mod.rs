//! One step of a lesson: its prose, its prediction or task, and the way on.

mod nav;
mod prediction;
mod prose;
mod task;

pub use nav::LessonNav;

use super::common::more_below;
use crate::platform::hooks::use_session_handle;
use crate::platform::{SessionHandle, dom};
use crate::state::{LessonAction, LessonPlayer};
use prose::{Definition, Prose};
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct LessonStepProps {
    /// The address of the page that has the playground.
    pub playground: AttrValue,
    pub on_take_away: Option<Callback<MouseEvent>>,
}

#[component]
pub fn LessonStep(LessonStepProps { playground, on_take_away }: &LessonStepProps) -> Html {
    let handle = use_session_handle();
    let body = use_node_ref();
    let defined = use_state(|| None::<Definition>);
    let session = handle.session();
    let progress = session.lesson.as_ref().map(|player| {
        let attempt = player.attempt.as_ref().map(|it| (it.hints_shown, it.success.is_some(), it.trouble.is_some()));
        (player.lesson.id.clone(), player.place(), player.is_answered.then(|| player.chosen.clone()), attempt)
    });
    {
        let (body, defined) = (body.clone(), defined.setter());
        use_effect_with(progress, move |_| {
            defined.set(None);
            body.cast().iter().for_each(show_the_latest);
        });
    }
    let Some(player) = &session.lesson else { return Html::default() };
    let (step, count) = (player.step(), player.lesson.steps.len());
    let on_term = {
        let defined = defined.clone();
        Callback::from(move |term| defined.set(Some(term).filter(|term| defined.as_ref() != Some(term))))
    };
    let prose = |class, blocks: &raftlens::lesson::Prose| html! { <Prose {class} blocks={blocks.clone()} on_term={&on_term} /> };
    let dot = |nth| match nth {
        _ if nth == player.nth => "here",
        _ if player.results.is_passed(nth) => "passed",
        _ => "",
    };
    html! {
        <section class="lesson">
            <div class="lesson-head">
                <p class="lesson-title">{ &player.lesson.title }</p>
                if count > 1 { <div class="dots" aria-hidden="true">for nth in 0..count { <span class={dot(nth)} /> }</div> }
            </div>
            <div class="lesson-body" ref={body} tabindex="0" role="group" aria-label="Lesson step" aria-live="polite">
                <div key={format!("{} {}", player.lesson.id, player.place())}>
                    <h2><span class="unseen">{ format!("Step {} of {count}: ", player.nth + 1) }</span>{ &step.title }</h2>
                    if player.has_changed_course { <p class="aside">{ "This step continues from the lesson's solution, which differs from yours." }</p> }
                    if player.attempt.as_ref().is_some_and(|attempt| attempt.is_reworded()) {
                        <p class="aside">{ "This task looks for a sentence that raftlens now words differently. Only the rest of its goal is checked." }</p>
                    }
                    { prose("", &step.prose) }
                    if !step.answers.is_empty() { { prediction::prediction(&handle, player, &prose) } }
                    { task::task(&handle, player, playground, &prose) }
                    if !step.for_builders.is_empty() && !player.is_asking() {
                        <details class="for-builders"><summary>{ "For builders" }</summary>{ prose("", &step.for_builders) }</details>
                    }
                    if player.nth + 1 == count { { skipped(&handle, player) } }
                </div>
                { more_below(if player.is_asking() { "More answers below" } else { "More below" }) }
            </div>
            if let Some(term) = &*defined {
                <div class="definition">
                    <p role="status"><strong>{ &term.word }</strong>{ ": " }{ &term.meaning }</p>
                    <div class="actions">
                        <button class="small" onclick={on_term.reform({ let term = term.clone(); move |_| term.clone() })}>{ "Close" }</button>
                        if !session.panels.is_widget() { <a href={format!("#/glossary/{}", term.anchor)}>{ "Glossary" }</a> }
                    </div>
                </div>
            }
            <div class="actions side-trips">
                { way_back(&handle, player) }
                if let Some(onclick) = on_take_away { <button class="plain" {onclick}>{ "Open in the playground" }</button> }
            </div>
        </section>
    }
}

fn way_back(handle: &SessionHandle, player: &LessonPlayer) -> Html {
    let (class, label) = match player.step() {
        step if step.task.is_some() => return Html::default(),
        _ if player.has_wandered => ("small strong", "Return to the lesson"),
        step if step.play.is_empty() => return Html::default(),
        _ => ("plain", "Replay"),
    };
    let action =
        if player.has_wandered && player.is_answered { LessonAction::Check } else { LessonAction::Go(player.nth) };
    html! { <button {class} onclick={handle.send(action)}>{ label }</button> }
}

/// The earlier steps that keep the lesson from being finished.
fn skipped(handle: &SessionHandle, player: &LessonPlayer) -> Html {
    let open = (0..player.nth).filter(|&nth| !player.results.is_passed(nth));
    let button = |nth: usize| html! { <button class="small" onclick={handle.send(LessonAction::Go(nth))}>{ format!("{}. {}", nth + 1, player.lesson.steps[nth].title) }</button> };
    let buttons: Vec<_> = open.map(button).collect();
    html! {
        if !buttons.is_empty() { <div class="challenge skipped"><span class="caps">{ "Steps that you have not finished" }</span>{ buttons }</div> }
    }
}

/// Shows the feedback just added, or else the top of the step. On a phone it is the panel around the lesson that scrolls.
fn show_the_latest(body: &Element) {
    let feedback = dom::find(body, ".feedback:last-child, .feedback:has(+ .copyable)");
    // A widget has no scroll of its own, and moves its host's only for a reader who is using it.
    if body.closest(".widget:focus-within").ok().flatten().is_some() {
        return feedback.iter().for_each(|feedback| dom::bring_into_view(feedback));
    }
    for scroller in [body.clone()].into_iter().chain(body.closest(".reading").ok().flatten()) {
        let offset =
            |shown: &Element| shown.get_bounding_client_rect().top() - scroller.get_bounding_client_rect().top();
        scroller.set_scroll_top(
            feedback.as_ref().map_or(0, |feedback| scroller.scroll_top() + offset(feedback) as i32 - 50),
        );
    }
}
