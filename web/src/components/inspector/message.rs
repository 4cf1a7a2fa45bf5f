use super::{heading, titled};
use crate::components::Screen;
use crate::components::dom::{El, el, row, sentence, table, text};
use crate::components::screen::actions;
use raftlens::explain::{self, Subject, words};
use raftlens::model::{
    Action, Event, EventId, EventKind, InFlight, Message, MessageFilter, MessageId, MessageKind, Rejecting,
};

pub fn details(screen: &Screen, id: MessageId) -> El {
    let Some((sent, message)) = screen.past.message(id) else {
        return titled(screen, &id.to_string(), "").child(text("p", "", "It has not been sent yet at this moment."));
    };
    let flight = screen.view.messages.iter().find(|flight| flight.message.id == id);
    let is_its_end = |event: Event| matches!(event.kind, EventKind::Delivered(ended, _) | EventKind::Lost(ended, _) if ended.id == id);
    let end = flight
        .is_none()
        .then(|| screen.past.events_in(sent..screen.past.event_count()).position(is_its_end))
        .flatten()
        .map(|nth| sent + nth);
    let told =
        |event: EventId| explain::sentence(screen.past, event).map(|said| sentence("p", "", &said.text.to_string()));
    let carried = message.carried().take(12).filter_map(|index| screen.past.carried(&message, index));
    let carried = carried
        .map(|entry| el("li", "").child(screen.select(&words::placed(entry).to_string(), Subject::Entry(entry.key))));
    titled(screen, &words::message_name(&message).to_string(), &format!("{} → {}", message.from, message.to))
        .maybe(flight.map(|flight| controls(screen, flight)))
        .maybe(told(sent))
        .maybe(end.and_then(told))
        .child(el("ul", "index").children(carried.collect()))
        .child(heading("Fields"))
        .child(fields(&message))
}

fn controls(screen: &Screen, InFlight { message, held, .. }: &InFlight) -> El {
    let filter = MessageFilter::Id(message.id);
    actions([
        screen.command("Deliver", Action::Deliver(filter)),
        screen.command("Drop", Action::Drop(filter)),
        screen.command("Duplicate", Action::Duplicate(filter)),
        if *held {
            screen.command("Release", Action::Release(filter))
        } else {
            screen.command("Hold", Action::Hold(filter))
        },
        screen.command("Reject", Action::RejectMessage(message.id, Rejecting::Discarding)),
        screen.command("Store but reject", Action::RejectMessage(message.id, Rejecting::Storing)),
    ])
}

fn fields(message: &Message) -> El {
    let (in_raft_rs, in_etcd) = message.kind.library_names();
    let mut rows = vec![row(&[
        "msg_type",
        "Type",
        &if in_raft_rs == in_etcd { in_etcd.into() } else { format!("{in_raft_rs} / {in_etcd}") },
    ])];
    let is_snapshot = message.kind == MessageKind::Snapshot;
    let numbers = [
        ("term", "Term", message.term),
        if is_snapshot {
            ("snapshot index", "Snapshot Index", message.index)
        } else {
            ("index", "Index", message.index)
        },
        if is_snapshot {
            ("snapshot term", "Snapshot Term", message.log_term)
        } else {
            ("log_term", "LogTerm", message.log_term)
        },
        ("entries", "Entries", message.entry_count),
        ("commit", "Commit", message.commit),
        ("reject_hint", "RejectHint", message.reject_hint),
    ];
    rows.extend(
        numbers
            .iter()
            .filter(|(_, _, value)| *value > 0)
            .map(|(ours, theirs, value)| row(&[ours, theirs, &value.to_string()])),
    );
    rows.extend(message.reject.then(|| row(&["reject", "Reject", "true"])));
    table(&["raft-rs", "etcd", "Value"], rows).attr("class", "code")
}
