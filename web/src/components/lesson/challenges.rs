//! What a step asks of the reader.

use crate::components::common::with_code;
use crate::platform::SessionHandle;
use crate::state::{Attempt, LessonAction, LessonPlayer, StepResult, Success, Trouble};
use raftlens::lesson::{Prose, Task};
use yew::prelude::*;

/// Draws prose with a class.
pub type DrawProse<'a> = &'a dyn Fn(&'static str, &Prose) -> Html;

pub fn prediction(handle: &SessionHandle, player: &LessonPlayer, prose: DrawProse) -> Html {
    let answers = &player.step().answers;
    let choice = |nth: usize| {
        let class = match (player.chosen, answers[nth].right) {
            (Some(_), true) => "answer right",
            (Some(chosen), false) if chosen == nth => "answer wrong",
            _ => "answer",
        };
        let is_chosen = (player.chosen == Some(nth)).to_string();
        html! { <button {class} aria-pressed={is_chosen} onclick={handle.send(LessonAction::Answer(nth))}>{ &answers[nth].text }</button> }
    };
    html! {
        <div class="challenge">
            <span class="caps">{ "Predict" }</span>
            { for (0..answers.len()).map(choice) }
            if let Some(chosen) = player.chosen.map(|nth| &answers[nth]) {
                <div class={if chosen.right { "feedback good" } else { "feedback bad" }}>
                    <strong>{ if chosen.right { "Right." } else { "Not so." } }</strong>
                    { prose("", &chosen.reply) }
                    if let Some(right) = answers.iter().find(|answer| answer.right && !chosen.right) {
                        <div class="truth">
                            <strong>{ format!("The answer: {}.", right.text.trim_end_matches('.')) }</strong>
                            { prose("", &right.reply) }
                        </div>
                    }
                </div>
            }
        </div>
    }
}

pub fn task(handle: &SessionHandle, nth: usize, task: &Task, attempt: &Attempt, prose: DrawProse) -> Html {
    let hints = if attempt.success.is_some() { 0 } else { attempt.hints_shown };
    // It keeps its place when it has no more to give, so that no other button comes under the pointer.
    let is_spent = (attempt.success.is_some() || hints == task.hints.len()).then_some("true");
    html! {
        <div class="challenge task">
            <span class="caps">{ "Your turn" }</span>
            { prose("brief", &task.brief) }
            <div class="actions">
                <button class="small" aria-disabled={is_spent} onclick={handle.send(LessonAction::Hint)}>{ "Hint" }</button>
                <button class="small" onclick={handle.send(LessonAction::ShowMe)}>{ "Show me" }</button>
                <button class="small" onclick={handle.send(LessonAction::Go(nth))}>{ "Reset" }</button>
            </div>
            { for task.hints.iter().take(hints).map(|hint| prose("feedback", hint)) }
            if let Some(it) = &attempt.trouble { { trouble(handle, it) } }
            if let Some(it) = attempt.success { { success(task, it, prose) } }
        </div>
    }
}

fn trouble(handle: &SessionHandle, trouble: &Trouble) -> Html {
    let (heading, why) = match trouble {
        Trouble::DeadEnd(why) => (
            "This can no longer be done.",
            raftlens::explain::dead_end(why).named(handle.session().names()).to_string(),
        ),
        Trouble::Astray => ("The lesson's own way no longer works from here.", "There may be another.".into()),
    };
    html! {
        <div class="feedback bad trouble">
            <p><strong>{ heading }</strong>{ " " }{ with_code(&why) }</p>
            <button class="small strong" onclick={handle.send(LessonAction::Retreat)}>{ "Go back to when it was possible" }</button>
        </div>
    }
}

fn success(task: &Task, Success { result, is_described, .. }: Success, prose: DrawProse) -> Html {
    let is_shown = result == StepResult::Shown;
    html! {
        <div class={classes!("feedback", if is_shown { "shown" } else { "good" })}>
            <strong>{ if is_shown { "That is one way." } else { "Done." } }</strong>
            if is_described { { prose("", &task.done) } } else { <p>{ "You found a way that this lesson does not describe." }</p> }
            if is_shown { <p class="muted">{ "Press Reset to do it yourself, and finish this step." }</p> }
        </div>
    }
}
