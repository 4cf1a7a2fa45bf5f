//! The shelf: every run and unfinished script that this browser keeps.

use crate::page::site::Site;
use crate::platform::{browser, dom};
use crate::state::{Intent, Item, ItemContent};
use raftlens::explain::words;
use raftlens::share::StoredTwin;
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub site: Site,
    pub on_done: Callback<()>,
}

#[component]
pub fn Runs(Props { site, on_done }: &Props) -> Html {
    // The key of the item whose deletion waits to be confirmed. Setting it also redraws the list.
    let doomed = use_state(|| None::<String>);
    let autosave = site.autosave.borrow();
    let (items, open_key) = (autosave.shelf.items(), autosave.open_key());
    let line = |item: &Item| {
        let with_item = |act: fn(&Site, Item, &Event)| {
            let (site, item, doomed) = (site.clone(), item.clone(), doomed.setter());
            Callback::from(move |event: Event| {
                act(&site, item.clone(), &event);
                doomed.set(None);
            })
        };
        let rename =
            with_item(|site, item, event| site.autosave.borrow_mut().shelf.rename(&item.key, &dom::value_of(event)));
        let delete = with_item(|site, item, _| {
            site.autosave.borrow_mut().shelf.remove(&item.key);
            // There may be room now, which ends the playground's warning.
            site.playground.dispatch(Intent::Dismiss);
        });
        let closing = |act: fn(&Site, Item, &Event)| {
            let (act, on_done) = (with_item(act), on_done.clone());
            move |event: MouseEvent| {
                on_done.emit(());
                act.emit(event.into());
            }
        };
        let open = closing(|site, item, _| site.open_from_shelf(item));
        let compare = closing(|site, item, _| {
            site.open_in_playground(Intent::Compare(Some(StoredTwin::branch(&item.name, item.content.text().into()))))
        });
        let ask = |key: Option<String>| {
            let doomed = doomed.setter();
            Callback::from(move |_| doomed.set(key.clone()))
        };
        let is_unsaved = autosave.shelf.unsaved_at(&item.key).is_some();
        let is_open = open_key.as_ref() == Some(&item.key);
        html! {
            <li key={item.key.as_str()} aria-current={is_open.then_some("true")}>
                <input aria-label="Name" ~defaultValue={item.name.as_str()} maxlength="120" onchange={rename} />
                <p class="muted">{ about(item) }{ if is_open { " · open now" } else { "" } }{ if is_unsaved { " · not saved" } else { "" } }</p>
                <div class="actions" role="group" aria-label={item.name.clone()}>
                    if doomed.as_ref() == Some(&item.key) {
                        <button class="small danger" onclick={delete.reform(Event::from)}>{ "Delete permanently" }</button>
                        <button class="small" onclick={ask(None)}>{ "Keep it" }</button>
                    } else {
                        <button class="small" onclick={open}>{ "Open" }</button>
                        if matches!(item.content, ItemContent::Run(_)) && !is_open { <button class="small" onclick={compare}>{ "Compare" }</button> }
                        <button class="small" onclick={with_item(|_, item, _| export(&item)).reform(Event::from)}>{ "Export" }</button>
                        <button class="small" onclick={ask(Some(item.key.clone()))}>{ "Delete" }</button>
                    }
                </div>
            </li>
        }
    };
    let (opener, exporter, on_done) = (site.clone(), site.clone(), on_done.clone());
    html! {
        <>
            <p class="muted">{ "This browser keeps each run as you make it. Acting in the past makes a branch, and the run that you left stays here." }</p>
            if items.is_empty() { <p>{ "Nothing is here yet." }</p> }
            <ul class="shelf">{ for items.iter().map(line) }</ul>
            <h3 class="caps">{ "Open a script or a backup" }</h3>
            <p class="muted">{ "You can also drop the file on the page." }</p>
            <input type="file" aria-label="Open a script or a backup" onchange={move |event| opener.open_file(&event, on_done.clone())} />
            <h3 class="caps">{ "Make a backup" }</h3>
            <p class="muted">{ "A browser can delete what a site has stored. Safari does so after seven days of use with no visit here. The backup has your runs, your drafts and your progress in the course." }</p>
            <div class="actions"><button onclick={move |_| exporter.export_everything()}>{ "Export everything" }</button></div>
        </>
    }
}

fn about(item: &Item) -> String {
    let lines = words::counted(item.content.text().lines().count() as u32, "line", "lines");
    let what = match &item.content {
        ItemContent::Run(_) => lines,
        ItemContent::Draft(_) => format!("a draft of {lines}"),
        ItemContent::Unreadable(_, why) => format!("cannot be opened: {why}"),
    };
    if item.saved_at == 0 { what } else { format!("{} · {what}", browser::local_time(item.saved_at)) }
}

pub fn export(item: &Item) {
    browser::download(&format!("{}.raft", item.name.trim_end_matches(".raft")), "text/plain", item.content.text());
}
