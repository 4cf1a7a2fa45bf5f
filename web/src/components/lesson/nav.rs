use crate::platform::hooks::use_session_handle;
use crate::state::{Intent, LessonAction};
use raftlens::lesson::Drill;
use std::rc::Rc;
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
    let (place, count) = (player.place(), player.lesson.steps.len());
    let drill = Drill::with_id(&player.lesson.id).filter(|_| player.lesson.question.is_some());
    let go = |to: Option<usize>| {
        let results = player.results.clone();
        handle.translate(move |_| {
            Some(match (to, drill) {
                (None, _) => Intent::Notify("This is the first step.".into()),
                (Some(to), None) => LessonAction::Go(to).into(),
                (Some(to), Some(drill)) => LessonAction::Begin(
                    Rc::new(drill.question(u32::try_from(to).ok()?.checked_add(1)?)),
                    0,
                    results.clone(),
                )
                .into(),
            })
        })
    };
    let is_waiting = player.is_asking() || player.attempt.as_ref().is_some_and(|attempt| attempt.success.is_none());
    html! {
        <div class="lesson-nav">
            <button aria-label="Previous step" aria-disabled={(place == 0).then_some("true")} onclick={go(place.checked_sub(1))}>{ "Previous" }</button>
            if count > 1 { <span class="muted">{ format!("{} of {count}", place + 1) }</span> }
            if place + 1 < count || drill.is_some() {
                <button class={(!is_waiting).then_some("strong")} aria-label="Next step" onclick={go(Some(place + 1))}>{ "Next" }</button>
            } else if let Some((href, label)) = onward {
                <a class={classes!("button", (!is_waiting).then_some("strong"))} {href}>{ *label }</a>
            } else {
                <button onclick={go(Some(0))}>{ "Start over" }</button>
            }
        </div>
    }
}
