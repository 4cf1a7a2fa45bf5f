use crate::platform::hooks::use_session_handle;
use crate::state::{Intent, LessonAction};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    #[prop_or_default]
    pub onward: Option<(AttrValue, &'static str)>,
}

#[component]
pub fn LessonNav(Props { onward }: &Props) -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let Some(player) = &session.lesson else { return Html::default() };
    let count = player.lesson.steps.len();
    let is_waiting = player.is_asking() || player.attempt.as_ref().is_some_and(|attempt| attempt.success.is_none());
    let back = player
        .nth
        .checked_sub(1)
        .map_or(Intent::Notify("This is the first step.".into()), |nth| LessonAction::Go(nth).into());
    html! {
        <div class="lesson-nav">
            <button aria-label="Back a step" aria-disabled={(player.nth == 0).then_some("true")} onclick={handle.send(back)}>{ "Back" }</button>
            <span class="muted">{ format!("{} of {count}", player.nth + 1) }</span>
            if player.nth + 1 < count {
                <button class={(!is_waiting).then_some("strong")} aria-label="Next step" onclick={handle.send(LessonAction::Go(player.nth + 1))}>{ "Next" }</button>
            } else if let Some((href, label)) = onward {
                <a class="button strong" {href}>{ *label }</a>
            } else {
                <button onclick={handle.send(LessonAction::Go(0))}>{ "Start over" }</button>
            }
        </div>
    }
}
