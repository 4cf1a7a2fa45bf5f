//! What the pages of text share.

use crate::platform::hooks::use_fetch;
use serde::de::DeserializeOwned;
use std::rc::Rc;
use yew::prelude::*;

pub const CATALOGUE: &str = "course.json";

/// None while it is on its way, and Some(None) if it cannot be had.
#[hook]
pub fn use_json<T>(url: &'static str) -> Option<Option<Rc<T>>>
where
    T: DeserializeOwned + 'static,
{
    let fetched = use_fetch(url.into());
    let parsed = use_memo(fetched, |fetched| {
        fetched.as_ref().map(|json| Some(Rc::new(serde_json::from_str(json.as_ref()?).ok()?)))
    });
    (*parsed).clone()
}

pub fn once_loaded<T>(fetched: Option<Option<T>>, draw: impl FnOnce(T) -> Html) -> Html {
    match fetched {
        None => article("Loading…", "", Html::default()),
        Some(None) => {
            article("Not found", "This page could not be loaded. Check your connection, and reload.", Html::default())
        }
        Some(Some(loaded)) => draw(loaded),
    }
}

pub fn article(title: &str, lead: &str, body: Html) -> Html {
    html! { <main><article class="article"><h1>{ title }</h1><p class="lead">{ lead }</p>{ body }</article></main> }
}
