//! Where the time of an answered operation went.

use crate::explain::explanation::{RoundTrip, Timing};
use crate::history::{OperationRecord, Past};
use crate::model::{ClientId, Event, EventId, EventKind, Message, MessageKind, Tick};

/// How many events after its entry was made a copy is looked for.
const REACH: usize = 4_000;
/// `run` takes this long over a round trip on a perfect network.
const QUICKEST: Tick = 1;

/// `past` ends with the client's answer. None if that came as fast as it could.
pub fn of_answer(past: Past, client: ClientId) -> Option<Timing> {
    let record = past.operations().iter().rfind(|record| record.client == Some(client))?;
    let (ticks, tries) = (past.took(record).filter(|&ticks| ticks > QUICKEST)?, past.tries(record).count() as u32);
    let trip = if record.request.verb.is_read() { of_read(past, record) } else { of_write(past, record) };
    Some(Timing { ticks, tries, trip: trip.filter(|trip| trip.there + trip.pause + trip.back > QUICKEST) })
}

/// The reply whose arrival brought `event` about, with the tick at which it was sent.
fn reply_behind(past: Past, event: &Event, kind: MessageKind) -> Option<(Message, Tick)> {
    let reply = past.cause_of(event).filter(|reply| reply.kind == kind)?;
    Some((reply, past.event(past.first_sending(reply.id)?).tick))
}

fn of_write(past: Past, record: &OperationRecord) -> Option<RoundTrip> {
    let entry = past.committed_at(past.runs_of(record).next()?)?;
    let (born, commit): (EventId, _) = (past.entry(entry.key)?.born, past.event(past.commit_of(entry)?));
    let (reply, sent) =
        reply_behind(past, &commit, MessageKind::AppendReply).filter(|(reply, _)| reply.to == entry.author)?;
    let stored = past.without_heartbeats(born).take(REACH).find_map(|(_, event)| match &event.kind {
        EventKind::Stored { node, entry: copy } if *node == reply.from && copy.key == entry.key => Some(event.tick),
        _ => None,
    })?;
    let (there, pause) = (stored - past.event(born).tick, sent.checked_sub(stored)?);
    Some(RoundTrip { leader: reply.to, voter: reply.from, there, pause, back: commit.tick - sent })
}

/// Only for a read that the leader answered when a heartbeat's reply confirmed it.
fn of_read(past: Past, record: &OperationRecord) -> Option<RoundTrip> {
    let (answer, tried) = (past.event(past.ending(record)?.0), past.event(past.tries(record).last()?.0).tick);
    let (reply, sent) = reply_behind(past, &answer, MessageKind::HeartbeatReply)?;
    Some(RoundTrip {
        leader: reply.to,
        voter: reply.from,
        there: sent.checked_sub(tried)?,
        pause: 0,
        back: answer.tick - sent,
    })
}
