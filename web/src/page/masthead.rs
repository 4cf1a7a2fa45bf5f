use super::dialogs::DialogKind;
use super::route::Route;
use crate::platform::browser;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub route: Route,
    pub on_dialog: Callback<Option<DialogKind>>,
}

#[component]
pub fn Masthead(Props { route, on_dialog }: &Props) -> Html {
    let is_playground = *route == Route::Playground;
    let dialogs = match route {
        Route::Playground => &[DialogKind::Examples, DialogKind::Runs, DialogKind::Share, DialogKind::Help][..],
        Route::Lesson(..) => &[DialogKind::Share, DialogKind::Help],
        _ => &[DialogKind::Help],
    };
    html! {
        <header class="masthead">
            // The playground keeps its controls few.
            <a class="brand" translate="no" href={(!is_playground).then(|| Route::Door.address())}>{ "raft" }<span>{ "lens" }</span></a>
            <nav>
                <a href={Route::Course.address()} aria-current={matches!(route, Route::Course | Route::Lesson(..)).then_some("page")}>{ "Lessons" }</a>
                <a href={Route::Playground.address()} aria-current={is_playground.then_some("page")} class={is_playground.then_some("roomy")}>{ "Playground" }</a>
                if !is_playground {
                    <a class="roomy" href={Route::Logs(String::new()).address()} aria-current={matches!(route, Route::Logs(_)).then_some("page")}>{ "Your logs" }</a>
                    <a class="roomy" href={Route::Timeouts(String::new()).address()} aria-current={matches!(route, Route::Timeouts(_)).then_some("page")}>{ "Timeouts" }</a>
                    <a class="roomy" href={Route::Rules.address()} aria-current={(*route == Route::Rules).then_some("page")}>{ "Rules" }</a>
                    <a class="roomy" href={Route::Messages.address()} aria-current={(*route == Route::Messages).then_some("page")}>{ "I saw this message" }</a>
                }
            </nav>
            for &kind in dialogs { <button class="plain" onclick={on_dialog.reform(move |_| Some(kind))}>{ kind.to_string() }</button> }
            <button class="plain theme" aria-label="Theme" title="Theme" onclick={|_| browser::switch_theme()} />
        </header>
    }
}
