use super::article::{CATALOGUE, article, once_loaded, use_json};
use super::playground::use_title;
use raftlens::lesson::{Catalogue, Listing};
use yew::prelude::*;

#[component]
pub fn Glossary() -> Html {
    use_title("Glossary".into());
    once_loaded(use_json::<Catalogue>(CATALOGUE), |catalogue| {
        let term = |term: &Listing| html! { <li><h2>{ &term.title }</h2><p>{ &term.text }</p></li> };
        let terms = html! { <ul class="entries">{ for catalogue.glossary.iter().map(term) }</ul> };
        article("Glossary", "The terms that the lessons use.", terms)
    })
}
