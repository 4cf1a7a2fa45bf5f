use crate::platform::{SessionHandle, browser};
use crate::state::{EXAMPLES, Example, Intent, Load, Origin, Purpose, without_expects};
use raftlens::share::StoredTwin;
use yew::prelude::*;

pub fn examples(handle: &SessionHandle, on_done: &Callback<()>) -> Html {
    let item = |example: &'static Example| {
        let handle = handle.clone();
        html! { <li><button class="plain" onclick={on_done.reform(move |_| watch(example, handle.clone()))}>{ example.title }</button></li> }
    };
    html! {
        <>
            <p class="muted">{ "Each plays from its start, as a new run. Yours stays under Runs." }</p>
            <div class="columns">
                for group in EXAMPLES.chunk_by(|a, b| a.group == b.group) {
                    <section><h3 class="caps">{ group[0].group }</h3><ul>{ for group.iter().map(item) }</ul></section>
                }
            </div>
        </>
    }
}

/// One about a broken rule plays beside its mended twin.
pub fn watch(example: &'static Example, handle: SessionHandle) {
    browser::fetch_text(&format!("scenarios/{}", example.path), move |scenario| {
        handle.dispatch(match scenario {
            Some(scenario) => {
                let load = Load::new(without_expects(&scenario), Purpose::Watch(Origin::Named(example.title.into())));
                Load { twin: example.path.starts_with("rules/").then(|| StoredTwin::changed("mend")), ..load }.into()
            }
            None => Intent::Notify("That example could not be loaded. Check your connection.".into()),
        });
    });
}
