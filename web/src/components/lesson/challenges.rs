//! What a step asks of the reader.

use crate::platform::Store;
use crate::state::{LessonAction, LessonPlayer};
use raftlens::lesson::{Prose, Task};
use yew::prelude::*;

/// Draws prose with a class.
pub type DrawProse<'a> = &'a dyn Fn(&'static str, &Prose) -> Html;

pub fn prediction(store: &Store, player: &LessonPlayer, prose: DrawProse) -> Html {
    let answers = &player.step().answers;
    let choice = |nth: usize| {
        let class = match (player.chosen, answers[nth].right) {
            (Some(_), true) => "answer right",
            (Some(chosen), false) if chosen == nth => "answer wrong",
            _ => "answer",
        };
        let is_chosen = (player.chosen == Some(nth)).to_string();
        html! { <button {class} aria-pressed={is_chosen} onclick={store.send(LessonAction::Answer(nth))}>{ &answers[nth].text }</button> }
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

pub fn task(store: &Store, player: &LessonPlayer, task: &Task, prose: DrawProse) -> Html {
    let button = |label: &str, action: LessonAction| html! { <button class="small" onclick={store.send(action)}>{ label }</button> };
    let hints = if player.is_solved { 0 } else { player.hints_shown };
    html! {
        <div class="challenge task">
            <span class="caps">{ "Your turn" }</span>
            { prose("brief", &task.brief) }
            <div class="actions">
                if !player.is_solved && hints < task.hints.len() { { button("Hint", LessonAction::Hint) } }
                { button("Show me", LessonAction::ShowMe) }
                { button("Reset", LessonAction::Go(player.nth)) }
            </div>
            { for task.hints.iter().take(hints).map(|hint| prose("feedback", hint)) }
            if player.is_solved { <div class="feedback good"><strong>{ "Done." }</strong>{ prose("", &task.done) }</div> }
        </div>
    }
}
