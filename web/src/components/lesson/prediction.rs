//! A question with answers to choose from, in the panel or on the stage.

use super::prose::DrawProse;
use crate::platform::SessionHandle;
use crate::state::{LessonAction, LessonPlayer};
use raftlens::lesson::Answer;
use yew::prelude::*;

pub fn prediction(handle: &SessionHandle, player: &LessonPlayer, prose: DrawProse) -> Html {
    let step = player.step();
    let (shows_key, is_on_stage) = (player.is_answered && !player.lesson.is_handout, step.answers[0].pointer.is_some());
    let choice = |(nth, answer): (usize, &Answer)| {
        let is_chosen = player.chosen.contains(&nth);
        let mark = shows_key.then_some(if answer.right {
            "right"
        } else if is_chosen {
            "wrong"
        } else {
            ""
        });
        html! { <button class={classes!("answer", mark)} aria-pressed={is_chosen.to_string()} onclick={handle.send(LessonAction::Answer(nth))}>{ &answer.text }</button> }
    };
    let heading = match (is_on_stage, step.takes_several) {
        (true, _) => "Pick on the stage, or here",
        (false, true) => "Choose all that are right",
        (false, false) => "Predict",
    };
    html! {
        <div class="challenge">
            <span class="caps">{ heading }</span>
            <div class={classes!("answers", is_on_stage.then_some("picks"))}>{ for step.answers.iter().enumerate().map(choice) }</div>
            if step.takes_several && !shows_key { <button class="strong" onclick={handle.send(LessonAction::Check)}>{ "Check" }</button> }
            if shows_key { { feedback(handle, player, prose) } }
            else if player.is_answered { <p class="feedback">{ "This is a handout, so it does not have the answer." }</p> }
        </div>
    }
}

fn feedback(handle: &SessionHandle, player: &LessonPlayer, prose: DrawProse) -> Html {
    let (step, is_right) = (player.step(), player.step().is_answered_by(&player.chosen));
    let why = |nth: usize| {
        let answer = &step.answers[nth];
        html! {
            <>
                { prose("", &answer.reply) }
                if answer.proof.is_some() { <button class="small" onclick={handle.send(LessonAction::Prove(nth))}>{ "Show me why" }</button> }
            </>
        }
    };
    let right = || (0..step.answers.len()).filter(|&nth| step.answers[nth].right);
    let key = right().map(|nth| step.answers[nth].text.trim_end_matches('.')).collect::<Vec<_>>().join("; ");
    // The reader's mistakes come first.
    let mut explained: Vec<usize> =
        (0..step.answers.len()).filter(|&nth| !step.answers[nth].reply.is_empty()).collect();
    explained.sort_by_key(|nth| step.answers[*nth].right == player.chosen.contains(nth));
    html! {
        <div class={if is_right { "feedback good" } else { "feedback bad" }}>
            <strong>{ if is_right { "Right." } else { "Not right." } }</strong>
            if !step.takes_several { { for player.chosen.iter().filter(|_| !is_right).map(|&nth| why(nth)) } }
            if !is_right { <p class="truth"><strong>{ format!("The answer: {key}.") }</strong></p> }
            { prose("", &step.reply) }
            if step.takes_several {
                for nth in explained { <div class="truth"><strong>{ &step.answers[nth].text }</strong>{ why(nth) }</div> }
            } else {
                { for right().map(why) }
            }
        </div>
    }
}
