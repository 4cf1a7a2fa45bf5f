use crate::components::common::{Commands, Menu};
use crate::components::inspector::future_buttons;
use crate::platform::hooks::use_session_handle;
use crate::state::{Panel, PanelAction, PlaybackAction, Tab};
use raftlens::explain::{Subject, words};
use raftlens::lesson::Detail;
use raftlens::model::View;
use raftlens::offers::{self, Offer};
use raftlens::picture::Target;
use web_sys::Element;
use yew::prelude::*;

const MOST_OFFERS: usize = 4;
/// An append can also be rejected.
const MOST_FOR_A_MESSAGE: usize = 5;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub target: Target,
    pub opener: Element,
    pub on_close: Callback<()>,
}

/// The likeliest things to do to a part of the lanes, and the way to the rest.
#[component]
pub fn TargetMenu(Props { target, opener, on_close }: &Props) -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let timeline = session.run.timeline();
    let mut offers = offers_for(*target, session.run.view());
    offers.retain(|offer| session.offers(&offer.action) && timeline.world().check(&offer.action).is_ok());
    offers.truncate(if matches!(target, Target::Subject(Subject::Message(_))) {
        MOST_FOR_A_MESSAGE
    } else {
        MOST_OFFERS
    });
    let entry = if let Target::Subject(Subject::Entry(key)) = *target { timeline.past().entry(key) } else { None };
    let name = match (*target, entry) {
        (Target::Subject(Subject::Node(id)), _) => session.names().node(id),
        (_, Some(record)) => words::label(&record.entry).named(session.names()).to_string(),
        _ => target.to_string(),
    };
    let more = match *target {
        Target::Subject(subject) => PanelAction::Inspect(subject),
        Target::Client(_) => PanelAction::ShowTab(Some(Tab::Clients)),
        Target::Cut => PanelAction::ShowTab(Some(Tab::Network)),
    };
    let has_more = session.panels.has(Panel::Inspector) && !session.hides(Detail::Menus);
    let is_empty = offers.is_empty() && entry.is_none() && !has_more;
    html! {
        <Menu class="menu in-place" label={format!("Actions for {name}")} opener={opener.clone()} {on_close}>
            <Commands {offers} />
            if let Some(record) = entry {
                <button onclick={handle.send(PlaybackAction::Seek(timeline.cursor_after(record.born)))}>{ "Go to its start" }</button>
                if !session.is_asking() && !session.hides(Detail::Menus) { { future_buttons(&handle) } }
            }
            if has_more { <button onclick={handle.send(more)}>{ "More" }</button> }
            if is_empty { <p>{ "There is nothing to do to it in this step." }</p> }
        </Menu>
    }
}

fn offers_for(target: Target, view: &View) -> Vec<Offer> {
    match target {
        Target::Subject(Subject::Node(id)) => {
            let queues = view.node(id).map(offers::for_queues).unwrap_or_default();
            // A learner is most likely there to be promoted.
            let mut changes = offers::for_member(view, id);
            let is_joining = view.leader().is_some_and(|leader| leader.membership.learners.contains(id));
            let promotion = changes.drain(..usize::from(is_joining)).collect();
            [queues, promotion, offers::for_node(view, id), changes].concat()
        }
        Target::Subject(Subject::Message(id)) => {
            view.messages.iter().find(|flight| flight.message.id == id).map(offers::for_message).unwrap_or_default()
        }
        Target::Client(Some(id)) => offers::for_client(view, id),
        Target::Cut => offers::for_cut(),
        Target::Subject(Subject::Entry(_)) | Target::Client(None) => Vec::new(),
    }
}
