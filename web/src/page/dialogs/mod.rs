//! The modal dialogs, and the frame that they share.

mod examples;
mod help;
mod new_cluster;
mod runs;
mod share;
mod snippets;

pub use examples::watch;
pub use runs::export;

use super::site::Site;
use crate::platform::SessionHandle;
use strum::Display;
use web_sys::HtmlDialogElement;
use yew::prelude::*;

#[derive(Clone, Copy, PartialEq, Display)]
pub enum DialogKind {
    Examples,
    #[strum(to_string = "New cluster")]
    NewCluster,
    Runs,
    Share,
    Help,
}

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
    /// Of the run on the screen.
    pub handle: SessionHandle,
    pub kind: DialogKind,
    pub on_close: Callback<()>,
}

#[component]
pub fn Dialog(Props { site, handle, kind, on_close }: &Props) -> Html {
    let dialog = use_node_ref();
    let opened = dialog.clone();
    use_effect_with((), move |()| drop(opened.cast::<HtmlDialogElement>().map(|dialog| dialog.show_modal())));
    // Closing it this way gives the focus back to the button that opened it.
    let closed = dialog.clone();
    let close = Callback::from(move |()| closed.cast::<HtmlDialogElement>().iter().for_each(HtmlDialogElement::close));
    let body = match kind {
        DialogKind::Examples => examples::examples(handle, &close),
        DialogKind::NewCluster => html! { <new_cluster::NewCluster handle={handle.clone()} on_done={&close} /> },
        DialogKind::Runs => html! { <runs::Runs site={site.clone()} on_done={&close} /> },
        DialogKind::Share => share::share(handle),
        DialogKind::Help => help::help(),
    };
    html! {
        <dialog ref={dialog} aria-label={kind.to_string()} onclose={on_close.reform(drop)}>
            <div class="title"><h2>{ kind.to_string() }</h2><button onclick={close.reform(drop)}>{ "Close" }</button></div>
            <div>{ body }</div>
        </dialog>
    }
}
