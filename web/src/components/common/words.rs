//! Explanations, in which the name of a node, an entry or a message points at it.

use crate::platform::hooks::use_session_handle;
use crate::state::Session;
use raftlens::explain::{Subject, Text, Wording};
use raftlens::picture::{Target, TermColours};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub text: Text,
}

#[component]
pub fn Words(Props { text }: &Props) -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    text.clone()
        .named(session.names())
        .pieces()
        .map(|(subject, words)| subject.map_or_else(|| with_code(&words), |it| mention(&session, it, &words)))
        .collect()
}

/// A headline, and its because in the same paragraph.
pub fn explained(Wording { headline, because }: Wording) -> Html {
    html! {
        <>
            <span class="headline"><Words text={headline} /></span>
            if !because.is_empty() { { " " }<span class="because"><Words text={because} /></span> }
        </>
    }
}

/// In the colour that it has on the stage. The workbench lights it up there while the pointer is on this.
pub fn mention(session: &Session, subject: Subject, words: &str) -> Html {
    let past = session.run.past();
    let term = match subject {
        Subject::Node(id) => session.run.view().node(id).filter(|node| node.is_up()).map(|node| node.term),
        Subject::Entry(key) => past.entry(key).map(|record| record.entry.term),
        Subject::Message(_) => None,
    };
    let class = classes!("mention", term.map(|term| TermColours::of(session.run.view(), past).class(term)));
    // "n1" and "x=1" are names, but "n1's new-term entry" is words.
    let translate = (!words.contains(' ') || words.contains('=')).then_some("no");
    html! { <span {class} {translate} data-names={Target::Subject(subject).to_string()}>{ words }</span> }
}

/// Shows one pair of backticks as code. The text may hold a user's own, which stays as it is.
pub fn with_code(text: &str) -> Html {
    match text.split('`').collect::<Vec<_>>()[..] {
        [before, code, after] if !before.ends_with('=') => {
            html! { <>{ before }<code translate="no">{ code }</code>{ after }</> }
        }
        _ => html! { text },
    }
}
