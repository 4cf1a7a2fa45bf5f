use super::article::{CATALOGUE, article, once_loaded, use_json};
use super::playground::use_title;
use raftlens::lesson::{Catalogue, Listing};
use web_sys::Element;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    /// The anchor of the term to show.
    pub wanted: String,
}

#[component]
pub fn Glossary(Props { wanted }: &Props) -> Html {
    use_title("Glossary".into());
    let (catalogue, found) = (use_json::<Catalogue>(CATALOGUE), use_node_ref());
    let shown = found.clone();
    use_effect_with((catalogue.is_some(), wanted.clone()), move |_| {
        shown.cast::<Element>().iter().for_each(Element::scroll_into_view)
    });
    once_loaded(catalogue, |catalogue| {
        let term = |term: &Listing| {
            let is_wanted = term.anchor() == *wanted;
            html! { <li class={is_wanted.then_some("wanted")} ref={if is_wanted { found.clone() } else { NodeRef::default() }}><h2>{ &term.title }</h2><p>{ &term.text }</p></li> }
        };
        let terms = html! { <ul class="entries">{ for catalogue.glossary.iter().map(term) }</ul> };
        article("Glossary", "The terms that the lessons use.", terms)
    })
}
