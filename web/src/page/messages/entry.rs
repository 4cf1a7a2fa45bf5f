//! One message: its cause, and the ways to see it.

use super::LONGEST_LINE;
use crate::components::common::with_code;
use crate::page::route::Route;
use crate::page::site::Site;
use crate::state::{Load, Origin, PanelAction, Purpose, Quotation};
use raftlens::explain::words::clipped;
use raftlens::lesson::Catalogue;
use raftlens::messages::{LogMessage, Sighting, Voice};
use raftlens::share::Moment;
use yew::prelude::*;

pub struct Entries<'a> {
    pub site: &'a Site,
    pub catalogue: &'a Catalogue,
}

impl Entries<'_> {
    /// `lines` are the reader's own that are this message.
    pub fn of(&self, message: &LogMessage, lines: &[&str]) -> Html {
        let lesson = message.lesson.as_ref().and_then(|(id, step)| {
            let listed = self.catalogue.lessons.iter().find(|listed| listed.lesson == *id)?;
            Some(html! { <a href={Route::Lesson(id.clone(), *step).address()}>{ "Lesson: " }{ &listed.title }</a> })
        });
        html! {
            <li data-message={message.slug()}>
                <h2><code translate="no">{ message.title() }</code>{ " " }<span class="muted">{ &message.program }</span></h2>
                if let Some(line) = lines.first() { <pre translate="no">{ clipped(line, LONGEST_LINE) }</pre> }
                if lines.len() > 1 { <p class="muted">{ format!("And {} more like it.", lines.len() - 1) }</p> }
                <p>{ with_code(&message.cause) }</p>
                if let Some(why) = &message.out_of_reach { <p class="muted">{ "No run shows this. " }{ with_code(why) }</p> }
                <div class="actions">
                    if let Some(sighting) = &message.sighting { { self.see_it_happen(message, sighting) } }
                    { lesson }
                </div>
            </li>
        }
    }

    fn see_it_happen(&self, message: &LogMessage, sighting: &Sighting) -> Html {
        let Sighting { script, cursor, line, is_equivalent, .. } = sighting.clone();
        let quotation = Quotation { label: label(message, sighting), line, cursor };
        let load = Load::at(Moment::new(script, cursor), Purpose::Reopen(Origin::Named(message.title().into())));
        let (load, site) = (Load { then: Some(PanelAction::Quote(Some(quotation))), ..load }, self.site.clone());
        let slug = message.slug();
        let onclick = move |_| {
            site.pasted.borrow_mut().left_at = Some(slug.clone());
            site.open_in_playground(load.clone().into());
        };
        html! {
            <button class="small" {onclick}>
                { if is_equivalent { "See our equivalent happen" } else { "See it happen" } }
            </button>
        }
    }
}

fn label(message: &LogMessage, sighting: &Sighting) -> String {
    let speaker = match sighting.voice {
        Voice::Log(node) => format!("raft-rs logs this on n{node}:"),
        Voice::Error(node) => format!("raft-rs returns this error on n{node}:"),
        Voice::Panic(node) => format!("raft-rs panics on n{node}:"),
        Voice::Raftlens => "raftlens says:".into(),
    };
    match sighting.is_equivalent {
        true => format!("Our equivalent of “{}” from {}. Here {speaker}", message.title(), message.program),
        false => format!("At this moment {speaker}"),
    }
}
