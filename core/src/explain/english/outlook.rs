use super::entries::{outdone, why_ignored};
use super::harm::causes;
use super::text::{Text, Wording, text};
use super::words::needed;
use crate::explain::explanation::{Prospect, Rival, Whereabouts};
use crate::model::{Entry, NodeId};

pub fn whereabouts(entry: &Entry, kind: &Whereabouts) -> Wording {
    match kind {
        Whereabouts::Nowhere { was_committed: false } => say!("No node has {entry} any more."),
        Whereabouts::Nowhere { .. } => say!("{entry} was committed, but no node has it any more."),
        Whereabouts::OnlyOnDisk(nodes) => say!(
            "No node has {entry} in its log any more.",
            "A crash would bring it back on {nodes}, where the overwrite is not on disk yet."
        ),
        Whereabouts::Committed { holders, applied } if applied.is_empty() => {
            say!("{entry} is on {holders}.", "{holders} {holders|has|have} not applied it.")
        }
        Whereabouts::Committed { holders, applied } => {
            say!("{entry} is on {holders}.", "{applied} {applied|has|have} applied it.")
        }
        Whereabouts::CommittedButRefused { holders } => say!("{entry} is on {holders}.", "raft-rs refuses the change."),
        Whereabouts::Uncommitted { copies, is_enough } => {
            let (voters, needed) = (copies.voters(), needed(copies));
            let spread = if voters.is_empty() {
                say!("{entry} is on {copies}.")
            } else {
                say!("{entry} is on {copies}: {voters}.")
            };
            spread.and(if *is_enough {
                text!("That is a majority.")
            } else {
                text!("It needs {needed} on disk to commit.")
            })
        }
        Whereabouts::OnNonVoters(nodes) => {
            say!("{nodes} also {nodes|has|have} it, but {nodes|is not a voter|are not voters}.")
        }
        Whereabouts::Unsynced(nodes) => say!("On {nodes} it is not on disk yet, so a crash would lose it there."),
        Whereabouts::LeaderLacksIt(leader) => say!("Leader {leader} does not have it."),
        Whereabouts::Outdone(rival @ Rival::Committed(_)) => say!("It is not committed.").and(outdone(entry, rival)),
        Whereabouts::Outdone(rival) => Wording { headline: outdone(entry, rival), because: Text::default() },
        Whereabouts::WaitsForOwnTerm { leader, term } => {
            say!("It commits only when {leader} hears that a majority has an entry of term {term}.")
        }
        Whereabouts::Unheard { leader, holders } => {
            say!("{leader} has not heard that {holders} {holders|has|have} it.")
        }
        Whereabouts::NoLeader => say!("There is no leader that could commit it."),
        Whereabouts::ClientAnswered => say!("Its client has had its answer."),
        Whereabouts::ClientToldOfFailure => say!("Its client has been told that it failed."),
        Whereabouts::ClientUnanswered => say!("Its client has had no answer."),
        Whereabouts::ChangeIgnored { proposal, why, would_be_taken_now } => {
            let (cause, retry) = why_ignored(entry.author, proposal, *why);
            say!(
                "{entry.author} ignored {proposal} with no error, and appended this empty entry.",
                "The reason at that time: {cause}. {retry}"
            )
            .and(would_be_taken_now.then(|| text!("The leader would take it now.")))
        }
    }
}

fn weakened_by(wiped: Option<NodeId>) -> Text {
    wiped.map_or(text!("This run has already broken a rule or a promise of Raft."), |node| {
        text!("{node} has lost its copy with its disk.")
    })
}

pub fn prospect(entry: &Entry, kind: &Prospect) -> Wording {
    match kind {
        Prospect::Final { tick } => say!("{entry} was committed at tick {tick}.", "Only lost data, a forced membership or a broken rule can undo that."),
        Prospect::Weakened { tick, wiped } => say!("{entry} was committed at tick {tick}, but Raft's guarantee no longer holds for it.").and(weakened_by(*wiped)),
        Prospect::Endangered { candidate, voters, wiped } => {
            say!("{entry} is committed, but {candidate} could now win an election without it.").and(weakened_by(*wiped)).and(text!("{voters} would vote for {candidate}."))
        }
        Prospect::Safe { keepers, later_term } => say!(
            "{entry} is not committed yet, but no node can win a later term without it.",
            "Every majority includes {keepers||at least one of }{keepers}. {keepers|That node has|Those nodes have} {entry}, and would refuse a candidate without it.",
        )
        .and(later_term.map(|term| text!("{keepers|Its log ends|Their logs end} in term {term} or later, and every log without {entry} ends earlier."))),
        Prospect::Gone => say!("No node has {entry}, and no message in flight can bring it back."),
        Prospect::Displaced { by, is_committed } => {
            let status = if *is_committed { "is committed" } else { "will be in every later leader's log" };
            say!("{entry} can never commit, because {by} {status}.", "{by} is at index {by.index}, and no log can hold both entries.")
        }
        Prospect::Outranked { blockers, best } => say!(
            "{entry} can never commit, because no node that has it can win again.",
            "A log with {entry} ends in term {best} at the latest. Every majority includes {blockers||at least one of }{blockers}, whose {blockers|log ends|logs end} later.",
        ),
        Prospect::Open => say!("{entry} can still commit, or be overwritten."),
        Prospect::OnlyCommitFound => say!("{entry} can commit.", "The search found no way to remove every copy. That does not prove that there is no way."),
        Prospect::OnlyOverwriteFound => say!("{entry} can be overwritten.", "The search found no way to commit it. That does not prove that there is no way."),
        Prospect::NeitherFound => say!("The search found no ending for {entry}.", "That proves nothing."),
        Prospect::ProofsDoNotApply => say!("The usual proofs need a rule that this run has broken."),
        Prospect::DiskWasEdited(blame) => say!("The usual proofs do not apply to this run.").and(causes(std::slice::from_ref(blame))),
        Prospect::BeingReplaced => say!("No log has it any more, but an overwrite is not on disk yet."),
        Prospect::OnlyInFlight => say!("No node has it, but a message in flight carries it."),
        Prospect::LeaderWithoutIt { leader, term } => say!("{leader} leads term {term} without it, but has not committed anything in its place."),
        Prospect::CandidateWithoutIt { candidate, voters } => say!("{candidate} does not have it, and could win with the {voters|vote|votes} of {voters}."),
    }
}
