//! A goal for the reader to bring about.

use super::prose::DrawProse;
use crate::components::common::{copyable, with_code};
use crate::platform::SessionHandle;
use crate::state::{Attempt, LessonAction, LessonPlayer, StepResult, Success, Trouble};
use raftlens::explain::words::counted;
use raftlens::lesson::Task;
use yew::prelude::*;

/// `playground` is the address under which a run is handed in.
pub fn task(handle: &SessionHandle, player: &LessonPlayer, playground: &str, prose: DrawProse) -> Html {
    let Some((task, attempt)) = player.step().task.as_ref().zip(player.attempt.as_ref()) else {
        return Html::default();
    };
    let Attempt { hints_shown, success, trouble, .. } = attempt;
    let (session, is_handout) = (handle.session(), player.lesson.is_handout);
    let hints = if success.is_some() { 0 } else { *hints_shown };
    // It keeps its place when it has no more to give, so that no other button comes under the pointer.
    let is_spent = (success.is_some() || hints >= task.hints.len()).then_some("true");
    let score = task.par.map(|par| {
        format!("{} so far. It can be done in {par}.", counted(attempt.moves(session.run.timeline()), "move", "moves"))
    });
    html! {
        <div class="challenge task">
            <span class="caps">{ "Your turn" }</span>
            { prose("brief", &task.brief) }
            if let Some(score) = score { <p class="muted">{ score }{ " Letting time pass is free." }</p> }
            <div class="actions">
                if !is_handout {
                    <button class="small" aria-disabled={is_spent} onclick={handle.send(LessonAction::Hint)}>{ "Hint" }</button>
                    <button class="small" onclick={handle.send(LessonAction::ShowMe)}>{ "Show me" }</button>
                }
                <button class="small" onclick={handle.send(LessonAction::Go(player.nth))}>{ "Reset" }</button>
            </div>
            { for task.hints.iter().take(hints).map(|hint| prose("feedback", hint)) }
            if let Some(it) = trouble { { notice(handle, it) } }
            if let Some(it) = *success { { praise(task, it, prose) } }
            if is_handout && success.is_some() {
                { copyable("Hand in this link", "Copy link", format!("{playground}{}", session.moment().to_fragment()), "2") }
            }
        </div>
    }
}

fn notice(handle: &SessionHandle, trouble: &Trouble) -> Html {
    let (heading, why) = match trouble {
        Trouble::DeadEnd(why) => (
            "This can no longer be done.",
            raftlens::explain::dead_end(why).named(handle.session().names()).to_string(),
        ),
        Trouble::Astray { is_due_to_time: true } => {
            ("Too much time has passed for the lesson's solution.", "Go back, and act before you press Play.".into())
        }
        Trouble::Astray { .. } => {
            ("The lesson's solution does not work from here.", "You can go back, or look for another way.".into())
        }
        Trouble::WaitsInVain => (
            "Paused, because nothing new is happening.",
            "On a copy of this run, more waiting did not meet the goal. It is your move.".into(),
        ),
    };
    html! {
        <div class={classes!("feedback", "trouble", (*trouble != Trouble::WaitsInVain).then_some("bad"))}>
            <p><strong>{ heading }</strong>{ " " }{ with_code(&why) }</p>
            if *trouble != Trouble::WaitsInVain {
                <button class="small strong" onclick={handle.send(LessonAction::Retreat)}>{ "Go back to when it was possible" }</button>
            }
        </div>
    }
}

fn praise(task: &Task, Success { result, moves, is_described, still_holds, .. }: Success, prose: DrawProse) -> Html {
    let is_shown = result == StepResult::Shown;
    let heading = match task.par {
        _ if is_shown => "That is one way.",
        Some(par) if moves < par => "Done, in fewer moves than we needed.",
        Some(par) if moves > par => "Done. Can you do it in fewer moves?",
        _ => "Done.",
    };
    html! {
        <div class={classes!("feedback", if is_shown { "shown" } else { "good" })}>
            <strong>{ heading }</strong>
            if !is_described { <p>{ "You found a way that this lesson does not describe." }</p> }
            else if still_holds { { prose("", &task.done) } }
            else { <p>{ "The stage now shows another moment than the one at which the goal was met." }</p> }
            if is_shown { <p class="muted">{ "Press Reset to do it yourself, and finish this step." }</p> }
        </div>
    }
}
