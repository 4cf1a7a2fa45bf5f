use super::dialogs::DialogKind;
use super::route::Route;
use crate::components::common::Menu;
use crate::platform::browser;
use yew::prelude::*;

/// Each one's address, and the question that it answers.
const TOOLS: [(&str, &str); 6] = [
    ("#/logs", "Could these logs exist?"),
    ("#/rules", "What does each rule protect?"),
    ("#/timeouts", "How long should the timeout be?"),
    ("#/messages", "I saw this message"),
    ("#/embedding", "Put raftlens in your docs"),
    ("#/glossary", "Glossary"),
];

#[derive(Properties, PartialEq)]
pub struct Props {
    pub route: Route,
    pub on_dialog: Callback<Option<DialogKind>>,
}

#[component]
pub fn Masthead(Props { route, on_dialog }: &Props) -> Html {
    let (button, is_open) = (use_node_ref(), use_state_eq(|| false));
    let is_playground = *route == Route::Playground;
    let dialogs = match route {
        Route::Playground => &[DialogKind::Examples, DialogKind::Runs, DialogKind::Share, DialogKind::Help][..],
        Route::Lesson(..) => &[DialogKind::Share, DialogKind::Help],
        _ => &[DialogKind::Help],
    };
    let is_practice = *route == Route::Practice
        || matches!(route, Route::Lesson(id, _) if id.starts_with("drill-") || id.starts_with("puzzle-"));
    let places = [
        (Route::Course, "Lessons", matches!(route, Route::Course | Route::Lesson(..)) && !is_practice),
        (Route::Practice, "Practice", is_practice),
        (Route::Playground, "Playground", is_playground),
    ];
    let place = |(to, label, is_here): &(Route, &str, bool)| html! { <a href={to.address()} aria-current={is_here.then_some("page")}>{ *label }</a> };
    let (toggle, close) = (is_open.clone(), is_open.setter());
    let on_close = Callback::from(move |()| close.set(false));
    html! {
        <header class={classes!("masthead", is_playground.then_some("crowded"))}>
            // The playground keeps its controls few.
            <a class="brand" translate="no" href={(!is_playground).then(|| Route::Door.address())}>{ "raft" }<span>{ "lens" }</span></a>
            <nav>
                { for places.iter().filter(|(to, ..)| !is_playground || *to != Route::Practice).map(place) }
                <button class="plain dropdown" ref={&button} aria-expanded={is_open.to_string()} onclick={move |_| toggle.set(!*toggle)}>{ "Tools" }</button>
                if let Some(opener) = button.cast::<web_sys::Element>().filter(|_| *is_open) {
                    <Menu class="menu tools" label="Tools" {opener} on_close={&on_close}>
                        for (to, label, _) in &places[1..] { <a class="narrow-only" href={to.address()} onclick={on_close.reform(drop)}>{ *label }</a> }
                        for (href, label) in TOOLS { <a {href} onclick={on_close.reform(drop)}>{ label }</a> }
                    </Menu>
                }
            </nav>
            for &kind in dialogs { <button class="plain" onclick={on_dialog.reform(move |_| Some(kind))}>{ kind.to_string() }</button> }
            <button class="plain theme" aria-label="Theme" title="Theme" onclick={|_| browser::switch_theme()} />
        </header>
    }
}
