use super::harm::causes;
use super::names::COMMIT_INDEX;
use super::text::{Text, Wording, text};
use super::words::{answer, clipped, holding};
use crate::explain::explanation::{Freshness, ReadSource, Requesting, RoundTrip, Timing, WriteAnswer};
use crate::model::{
    ClientEvent, ClientSettings, Ending, NoEffect, NodeId, Operation, ProposalOutcome, Read, ReadOutcome, TryOutcome,
};
use smol_str::SmolStr;

pub fn word(kind: &Requesting) -> Wording {
    match kind {
        Requesting::Proposed { node, proposal, outcome, was_forwarded } => {
            let error = if *was_forwarded {
                "Another node had forwarded it, so its client is not told."
            } else {
                "The call returns the error ProposalDropped."
            };
            match outcome {
                ProposalOutcome::Appended => say!("{node} accepts the proposal of {proposal}."),
                ProposalOutcome::Forwarded(leader) => say!(
                    "{node} is not the leader, so it forwards {proposal} to {leader}.",
                    "Forwarding does not put it in any log."
                ),
                ProposalOutcome::NoLeader => {
                    say!("{node} knows no leader, so it drops the proposal of {proposal}.", "{error}")
                }
                ProposalOutcome::Removed => {
                    say!("{node} leads but is not a member, so it drops the proposal of {proposal}.", "{error}")
                }
                ProposalOutcome::Transferring(to) => say!(
                    "{node} is transferring its leadership to {to}, so it drops the proposal of {proposal}.",
                    "{error}"
                ),
            }
        }
        Requesting::Answers(proposal, answer) => match answer {
            WriteAnswer::Applied => say!("{proposal.asked} has applied {proposal}, and answers its client."),
            WriteAnswer::Failed => say!("{proposal.asked} tells its client that {proposal} failed."),
            WriteAnswer::ClaimedSuccess => say!("{proposal.asked} tells its client that {proposal} succeeded."),
            WriteAnswer::ConnectionLost => say!(
                "The client of {proposal} loses its connection to {proposal.asked}.",
                "The client cannot tell if {proposal} will commit."
            ),
        },
        Requesting::Client(event) => client(event),
        Requesting::AnsweredLate { operation, ending, timing } => answered_late(operation, ending, timing),
        Requesting::ReadAsked { node, read, outcome } => asked(*node, read, *outcome),
        Requesting::ReadWaits { read, index, applied } => {
            let key = clipped(&read.key, 40);
            say!(
                "The read of {key} waits until {read.asked} has applied index {index}.",
                "{read.asked} has applied only up to index {applied}, so its store may be stale."
            )
        }
        Requesting::ReadAnswered { read, value, source, freshness, causes: blamed } => {
            answered(read, value.as_ref(), *source, freshness).and(causes(blamed))
        }
    }
}

fn asked(node: NodeId, read: &Read, outcome: ReadOutcome) -> Wording {
    let key = clipped(&read.key, 40);
    match outcome {
        ReadOutcome::Local => say!("{node} reads {key} from its own store."),
        ReadOutcome::Confirming(index) => say!(
            "{node} notes its {COMMIT_INDEX}, {index}, for the read of {key}.",
            "The read must wait until a majority confirms that {node} still leads.",
        ),
        ReadOutcome::Alone => say!("{node} is the only voter, so it asks nobody about the read of {key}."),
        ReadOutcome::OtherIsAlone(voter) => say!(
            "{node} asks nobody about the read of {key}, because there is only one voter.",
            "But that voter is {voter}, and raft-rs does not notice."
        ),
        ReadOutcome::Leased => say!(
            "{node} trusts its lease, so it asks nobody about the read of {key}.",
            "raft-rs assumes that a leader has a lease for as long as it leads."
        ),
        ReadOutcome::Forwarded(leader) => say!(
            "{node} asks {leader} for its {COMMIT_INDEX}, for the read of {key}.",
            "{node} must apply the log up to that index before it answers."
        ),
        ReadOutcome::NoLeader => {
            say!("{node} knows no leader, so it drops the read of {key}.", "raft-rs gives no answer and no error.")
        }
        ReadOutcome::TermNotCommitted => say!(
            "{node} drops the read of {key}: it has not committed an entry of its own term.",
            "raft-rs gives no answer and no error."
        ),
    }
}

fn answered(read: &Read, value: Option<&SmolStr>, source: ReadSource, freshness: &Freshness) -> Wording {
    let (node, key) = (read.asked, clipped(&read.key, 40));
    let answers = value
        .map_or_else(|| text!("{node} answers that {key} has no value"), |value| text!("{node} answers {key}={value}"));
    let answers = match source {
        ReadSource::OwnStore => text!("{answers} from its own store"),
        ReadSource::Lease => text!("Trusting the leader's lease, {answers}"),
        _ => answers,
    };
    let how = match source {
        ReadSource::OwnStore => Some(text!("{node} asked no other node, so it cannot know if its store is current.")),
        ReadSource::Lease => Some(text!("The leader asked no other node, so it cannot know if a newer leader exists.")),
        ReadSource::OnlyVoter(leader) => Some(text!("{leader} is the only voter, so it needed nobody to confirm it.")),
        ReadSource::BecameOnlyVoter { leader, .. } => {
            Some(text!("The read went ahead with no reply, because {leader} became the only voter."))
        }
        ReadSource::Majority if matches!(freshness, Freshness::Current(_)) => {
            Some(text!("A majority confirmed the leader after the read began."))
        }
        ReadSource::Majority | ReadSource::Unclear => None,
    };
    match freshness {
        Freshness::Current(_) => {
            say!("{answers}.").and(how).and(text!("{node} has applied all that was committed before the read."))
        }
        Freshness::Stale(entry) => say!("{answers}, which is stale: {entry} is already committed.").and(how),
        Freshness::Diverged(entry) => say!(
            "{answers}, which misses the committed write {entry}.",
            "{node} has applied a different entry at index {entry.index}."
        ),
        Freshness::Lucky(entry) => say!(
            "{answers}, which is current only by luck.",
            "Index {entry.index} was committed before the read, and {node} has not applied it."
        ),
        Freshness::Unproved if matches!(source, ReadSource::OwnStore | ReadSource::Lease) => {
            say!("{answers}.").and(how)
        }
        Freshness::Unproved => {
            say!(
                "{answers}.",
                "This run has already broken a promise of Raft, so nothing shows that this answer is current."
            )
        }
    }
}

fn answered_late(
    Operation { client, request, .. }: &Operation,
    ending: &Ending,
    Timing { ticks, tries, trip }: &Timing,
) -> Wording {
    let heard = answer(request, ending);
    let waited = trip.map(|RoundTrip { leader, voter, there, pause, back }| {
        let what = if request.verb.is_read() { "question" } else { "entry" };
        let paused = if pause > 0 { text!(" {voter} replied {pause} {pause|tick|ticks} later.") } else { Text::default() };
        text!("{leader}'s majority waited for {voter}. The {what} took {there} {there|tick|ticks} to reach {voter}.{paused} The reply took {back} {back|tick|ticks}.")
    });
    match tries {
        1 => say!("After {ticks} ticks, {client} hears {heard}."),
        _ => say!("After {ticks} ticks and {tries} tries, {client} hears {heard}."),
    }
    .and(waited)
}

fn client(event: &ClientEvent) -> Wording {
    match event {
        ClientEvent::Configured(client, ClientSettings { timeout, retries, session }) => {
            let retries = if *retries == 0 {
                text!("never retries")
            } else {
                text!("retries up to {retries} {retries|time|times}")
            };
            let session = if *session { "a session" } else { "no session" };
            say!(
                "{client} now waits {timeout} {timeout|tick|ticks} for an answer, {retries}, and has {session}.",
                "These settings begin with its next request."
            )
        }
        ClientEvent::Isolated(client) => say!("{client} is cut off.", "Its requests and their answers are lost."),
        ClientEvent::Tried { operation, attempt, node, outcome } => tried(operation, *attempt, *node, *outcome),
        ClientEvent::AnswerLost { operation, node } => say!(
            "{node}'s answer about {operation.request} is lost.",
            "{operation.client} is cut off, and continues to wait."
        ),
        ClientEvent::Ended { operation, ending, .. } => {
            let Operation { client, request, .. } = &**operation;
            match ending {
                Ending::Ok(_) | Ending::Refused => {
                    Wording { headline: text!("{client} hears {}.", answer(request, ending)), because: Text::default() }
                }
                Ending::Failed => say!("{client} gets an error, and so knows that {request} had no effect."),
                Ending::Unknown if request.verb.is_read() => say!("{client} gives up on {request}, with no answer."),
                Ending::Unknown => say!(
                    "{client} gives up on {request}, with no answer.",
                    "{client} cannot tell whether it took effect, or will take effect later."
                ),
            }
        }
        ClientEvent::HadNoEffect { node, entry, why } => match why {
            NoEffect::Refused(held) => {
                let (key, holds) = (
                    entry.key_request().map(|request| request.key.clone()).unwrap_or_default(),
                    holding(held.as_ref()),
                );
                say!(
                    "{node}'s store refuses {entry}, because {key} {holds}.",
                    "The entry stays committed, and has no effect."
                )
            }
            NoEffect::Repeat => say!(
                "{node}'s store does not run {entry} again.",
                "The client's session shows that this entry is a repeat."
            ),
            NoEffect::Superseded => {
                say!("{node}'s store skips {entry}.", "The store has already run a later write from the same client.")
            }
        },
    }
}

fn tried(
    Operation { client, request, settings, .. }: &Operation,
    attempt: u32,
    node: Option<NodeId>,
    outcome: TryOutcome,
) -> Wording {
    let at = node.map(|node| text!(" at {node}")).unwrap_or_default();
    let tries = match attempt {
        1 => text!("{client} tries {request}{at}"),
        _ => text!(
            "{client} has had no answer for {settings.timeout} {settings.timeout|tick|ticks}, and tries {request} again{at}"
        ),
    };
    match (outcome, node) {
        (TryOutcome::Arrived, _) => say!("{tries}."),
        (TryOutcome::Lost, _) => say!("{tries}, but {client} is cut off.", "The request is lost."),
        (TryOutcome::NotRunning, Some(node)) => say!("{tries}, but {node} is not running."),
        (TryOutcome::NotRunning, None) => say!("{tries}, but no node is running."),
    }
}
