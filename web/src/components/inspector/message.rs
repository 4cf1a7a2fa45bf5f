use super::overview::index_line;
use super::{about_raft_rs, title};
use crate::components::common::{Commands, explained, facts, heading, row, table};
use crate::platform::hooks::use_session_handle;
use raftlens::explain::{self, Subject, words};
use raftlens::model::{Event, EventKind, Message, MessageId, MessageKind, Names};
use raftlens::offers;
use yew::prelude::*;

const MOST_ENTRIES: usize = 12;
/// For a field that the paper's RPCs do not have.
const ABSENT: &str = "–";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub id: MessageId,
}

#[component]
pub fn MessageDetails(&Props { id }: &Props) -> Html {
    let handle = use_session_handle();
    let session = handle.session();
    let (past, names) = (session.run.past(), session.names());
    let Some((sent, message)) = past.message(id) else {
        return html! { <>{ title(&id.to_string(), "") }<p>{ "It has not been sent yet at this moment." }</p></> };
    };
    let flight = session.run.view().messages.iter().find(|flight| flight.message.id == id);
    let is_its_end =
        |event: Event| matches!(event.kind, EventKind::Delivered(it, _) | EventKind::Lost(it, _) if it.id == id);
    let end = flight.is_none().then(|| past.events_in(sent..past.event_count()).position(is_its_end)).flatten();
    let told = [sent].into_iter().chain(end.map(|nth| sent + nth)).filter_map(|event| explain::of_event(past, event));
    let carried = message.carried().take(MOST_ENTRIES).filter_map(|index| past.carried(&message, index));
    let carried = carried.map(|entry| {
        index_line(&handle, Subject::Entry(entry.key), words::placed(entry).named(names).to_string(), String::new())
    });
    html! {
        <>
            { title(&words::message_name(&message).named(names).to_string(), &format!("{} → {}", names.node(message.from), names.node(message.to))) }
            <div class="actions"><Commands offers={flight.map(offers::for_message).unwrap_or_default()} /></div>
            for said in told.filter(|_| !session.is_asking()) { <p>{ explained(said.wording()) }</p> }
            <ul class="index">{ for carried }</ul>
            { heading("Fields") }
            if names == Names::Paper { { papers_fields(&message) } }
            { about_raft_rs(names, fields(&message)) }
        </>
    }
}

/// What Figures 2 and 13 of the paper call the message, and its `from`, `index`, `log_term`, `commit` and `reject`.
fn in_the_paper(kind: MessageKind) -> [&'static str; 6] {
    match kind {
        MessageKind::Append => ["AppendEntries", "leaderId", "prevLogIndex", "prevLogTerm", "leaderCommit", ABSENT],
        MessageKind::Heartbeat => ["AppendEntries, empty", "leaderId", ABSENT, ABSENT, "leaderCommit", ABSENT],
        MessageKind::AppendReply => ["AppendEntries result", ABSENT, ABSENT, ABSENT, ABSENT, "not success"],
        MessageKind::HeartbeatReply => ["AppendEntries result", ABSENT, ABSENT, ABSENT, ABSENT, ABSENT],
        MessageKind::Vote => ["RequestVote", "candidateId", "lastLogIndex", "lastLogTerm", ABSENT, ABSENT],
        MessageKind::VoteReply => ["RequestVote result", ABSENT, ABSENT, ABSENT, ABSENT, "not voteGranted"],
        MessageKind::Snapshot => {
            ["InstallSnapshot", "leaderId", "lastIncludedIndex", "lastIncludedTerm", ABSENT, ABSENT]
        }
        _ => [ABSENT; 6],
    }
}

fn papers_fields(message: &Message) -> Html {
    let [rpc, from, index, log_term, commit, reject] = in_the_paper(message.kind);
    if rpc == ABSENT {
        return html! { <p>{ "The paper's Figure 2 has no such message." }</p> };
    }
    let entries = if message.kind == MessageKind::Append { "entries[]" } else { ABSENT };
    let values = [
        ("term", message.term.to_string()),
        (from, Names::Paper.node(message.from)),
        (index, message.index.to_string()),
        (log_term, message.log_term.to_string()),
        (entries, words::counted(message.entry_count, "entry", "entries")),
        (commit, message.commit.to_string()),
        (reject.trim_start_matches("not "), (!message.reject).to_string()),
    ];
    facts(
        &values
            .iter()
            .filter(|(name, _)| *name != ABSENT)
            .map(|(name, value)| (*name, value.as_str()))
            .collect::<Vec<_>>(),
    )
}

fn fields(message: &Message) -> Html {
    let [rpc, from, index, log_term, commit, reject] = in_the_paper(message.kind);
    let (in_raft_rs, in_etcd) = message.kind.library_names();
    let is_snapshot = message.kind == MessageKind::Snapshot;
    let numbers = [
        (["from", "From", from], message.from.0.into()),
        (["term", "Term", if rpc == ABSENT { ABSENT } else { "term" }], message.term),
        (
            if is_snapshot { ["snapshot index", "Snapshot Index", index] } else { ["index", "Index", index] },
            message.index,
        ),
        (
            if is_snapshot { ["snapshot term", "Snapshot Term", log_term] } else { ["log_term", "LogTerm", log_term] },
            message.log_term,
        ),
        (["entries", "Entries", "entries[]"], message.entry_count),
        (["commit", "Commit", commit], message.commit),
        (["reject_hint", "RejectHint", ABSENT], message.reject_hint),
    ];
    // A forwarded request keeps its first sender in `from`, which a message here does not record.
    let is_shown = |([name, ..], value): &&([&str; 3], u32)| *value > 0 && (*name != "from" || from != ABSENT);
    let mut rows = vec![row(&[in_raft_rs, in_etcd, rpc, ""])];
    rows.extend(
        numbers
            .iter()
            .filter(is_shown)
            .map(|([ours, etcd, paper], value)| row(&[ours, etcd, paper, &value.to_string()])),
    );
    rows.extend(
        (message.reject || reject != ABSENT).then(|| row(&["reject", "Reject", reject, &message.reject.to_string()])),
    );
    table("code", &["raft-rs", "etcd", "The paper", "Value"], rows)
}
