//! "Could these logs exist?"

mod answer;
mod grid;

use super::article::article;
use super::playground::use_title;
use super::route::Route;
use super::site::Site;
use crate::components::common::copyable;
use crate::platform::hooks::use_window_event;
use crate::platform::{browser, dom};
use crate::state::{LogSheet, SheetEdit};
use answer::use_answer;
use std::rc::Rc;
use yew::prelude::*;

const EXAMPLES: [(&str, &str); 4] = [
    ("Figure 8 (c)", "1,2,4/1,2/1,2/1/1,3"),
    (
        "Figure 7",
        "1,1,1,4,4,5,5,6,6,6/1,1,1,4,4,5,5,6,6/1,1,1,4/1,1,1,4,4,5,5,6,6,6,6/1,1,1,4,4,5,5,6,6,6,7,7/1,1,1,4,4,4,4/1,1,1,2,2,2,3,3,3,3,3",
    ),
    ("Three leaders", "1/2/3"),
    ("Five empty logs", "none/none/none/none/none"),
];

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
}

impl Reducible for LogSheet {
    type Action = SheetEdit;

    fn reduce(mut self: Rc<Self>, edit: SheetEdit) -> Rc<Self> {
        Rc::make_mut(&mut self).edit(edit);
        self
    }
}

/// None if the address is another page's.
fn sheet_in_address() -> Option<LogSheet> {
    let Route::Logs(logs) = Route::parse(&browser::fragment()) else { return None };
    Some(LogSheet::at(if logs.is_empty() { EXAMPLES[0].1 } else { &logs }))
}

#[component]
pub fn LogsPage(Props { site }: &Props) -> Html {
    use_title("Could these logs exist?".into());
    let sheet = use_reducer(|| sheet_in_address().unwrap_or_default());
    let edit = Callback::from({
        let sheet = sheet.dispatcher();
        move |edit| sheet.dispatch(edit)
    });
    use_window_event("hashchange", dom::when(&edit, |_| Some(SheetEdit::Write(sheet_in_address()?.text))));
    let address = sheet.address().map(|logs| Route::Logs(logs).address());
    use_effect_with(address.clone(), |address| address.iter().for_each(|address| browser::rename_address(address)));
    let logs = sheet.logs();
    let answer = use_answer(logs.as_ref().ok().cloned());
    let body = html! {
        <div class="tool-page">
            <nav class="actions" aria-label="Examples">
                <span class="muted">{ "Start from" }</span>
                for (name, logs) in EXAMPLES { <a href={Route::Logs(logs.into()).address()}>{ name }</a> }
            </nav>
            <grid::SheetGrid sheet={(*sheet).clone()} answer={answer.clone()} edit={&edit} />
            <div class="verdict" role="status">
                { logs.as_ref().map_or_else(|error| answer::mistake(&error.why), |_| answer::verdict(answer.as_deref())) }
            </div>
            if let Some((logs, answer)) = logs.ok().zip(answer) { { answer::details(site, &logs, &answer) } }
            <section class="beside">
                <label>
                    <span class="caps">{ "The logs as text" }</span>
                    <textarea rows="7" spellcheck="false" value={sheet.text.clone()} oninput={edit.reform(|event: InputEvent| SheetEdit::Write(dom::value_of(&event)))} />
                    <span class="muted">{ "Paste one log on each line, such as S1: 1 1 2. A dash is an empty log." }</span>
                </label>
                if let Some(address) = address { { copyable("Link to these logs", "Copy link", browser::link_to(&address), "3") } }
            </section>
        </div>
    };
    article(
        "Could these logs exist?",
        "Type the term of each entry. raftlens finds a history that leads to these logs, or says why there is none.",
        body,
    )
}
