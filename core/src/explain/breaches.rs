//! Sentences about broken rules: what a node did, and what a correct one would have done.

use super::breakable::about;
use super::counts::{Electorate, number};
use super::facts::{Fact, Group, Measure};
use super::rules::Rule;
use super::text::{Sentence, Text, text};
use super::words::{agree, clipped, label, message_kind, names, placed, request};
use crate::history::Past;
use crate::model::{Breach, EventId, EventKind, Keyword, MessageKind, NodeId};

pub fn sentence(kind: &EventKind) -> Option<Sentence> {
    Some(match *kind {
        EventKind::RuleBroken(nodes, rule) => {
            let (who, verb) = (names(nodes), agree(nodes, "breaks", "break"));
            let text = text!(
                "From now on {who} {verb} the rule {}: {} {}.",
                rule.word(),
                agree(nodes, "it", "each"),
                about(rule).when_broken
            );
            let lie = if rule.is_rafts_own() { " raftlens does that by lying to the crate." } else { "" };
            Sentence::new(text!("{text}{lie}")).by(Rule::BrokenRule)
        }
        EventKind::RuleMended(nodes, rule) => {
            let which = rule.map_or_else(|| text!("every rule"), |rule| text!("the rule {}", rule.word()));
            let text =
                text!("From now on {} {} {which}. That undoes nothing.", names(nodes), agree(nodes, "keeps", "keep"));
            Sentence::new(text).by(Rule::BrokenRule)
        }
        EventKind::Breached(node, ref breach) => {
            let (deed, instead) = told(node, breach);
            let sentence =
                Sentence::new(text!("{deed} A correct node would have {instead}.")).by(about(breach.rule()).reason);
            match breach {
                Breach::CommittedByCount { entry, .. } | Breach::SkippedLeaveJoint(entry) => sentence.on_entry(entry),
                _ => sentence.on_node(node),
            }
        }
        _ => return None,
    })
}

/// What happened, and what is to follow "A correct node would have".
fn told(node: NodeId, breach: &Breach) -> (Text, Text) {
    match *breach {
        Breach::VoteCleared { candidate, term, earlier, had_voted, votes_again } => {
            let knew = match had_voted {
                true => text!("had voted for {}", whom(node, earlier))
                    .stating(Fact::Measured(Measure::Vote(node), earlier.0.into()))
                    .beforehand(),
                false => text!("knew {earlier} as its leader"),
            };
            match votes_again {
                true => (
                    text!("{node} votes for {candidate} in term {term}, though it {knew} in that term."),
                    text!("refused"),
                ),
                false => {
                    (text!("Asked by {candidate}, {node} forgets that it {knew} in term {term}."), text!("remembered"))
                }
            }
        }
        Breach::VotedForWorseLog { candidate, term, theirs, own } => (
            text!(
                "{node} backs {candidate} for term {term} without comparing logs. {candidate}'s request shows a log that ends at index {}, term {}, and its own ends at index {}, term {}.",
                theirs.index,
                theirs.term,
                number(Measure::LastIndex(node), own.index),
                number(Measure::LastTerm(node), own.term)
            ),
            text!("refused"),
        ),
        Breach::AcceptedMismatch { leader, wanted, found } => (
            text!(
                "{node} takes {leader}'s append as fitting. It fits only after index {}, term {}, and {node}'s entry there is from term {}.",
                wanted.index,
                wanted.term,
                number(Measure::TermAt(node, wanted.index), found).beforehand()
            ),
            text!("rejected it as a mismatch, and been sent earlier entries"),
        ),
        Breach::CommittedByCount { ref entry, term, acks, ref membership } => (
            text!(
                "{node} commits {} just because it has counted it on {}.",
                placed(entry),
                Electorate::of(node, membership).share(Group::Acknowledged { leader: node, index: entry.index }, acks)
            ),
            text!("waited until a quorum held an entry of its own term, {term}"),
        ),
        Breach::SameTimeout(ticks) => (
            text!("{node}'s election timer runs out after exactly {ticks} ticks, as it always does, and it campaigns."),
            text!("drawn its timeout at random, from {ticks} to {}", 2 * ticks - 1),
        ),
        Breach::SentUnsynced { to, kind, .. } => (
            text!("{node} sends {to} its {} while a write is not on its disk yet.", promise(kind)),
            text!("waited for the disk"),
        ),
        Breach::VoteLost { candidate, term } => (
            text!(
                "{node} stops, and forgets its vote for {} in term {}: its disk has only the term.",
                whom(node, candidate),
                number(Measure::Term(node), term)
            ),
            text!("saved the vote too"),
        ),
        Breach::SnapshotUnreported(to) => (
            text!(
                "{node}'s snapshot for {to} is lost, and nothing tells the crate, which goes on waiting for it to arrive."
            ),
            text!("called report_snapshot, so that it could try again"),
        ),
        Breach::SkippedLeaveJoint(ref entry) => (
            text!("{node} skips {}, because it has no data, and so leaves its configuration as it is.", label(entry)),
            text!("passed it to apply_conf_change"),
        ),
        Breach::ReadEarly { ref read, applied } => (
            text!(
                "{node} answers the read of {} at once, with its store only at index {}.",
                clipped(&read.key, 40),
                number(Measure::Applied(node), applied)
            ),
            text!("waited to apply the index that the leader named"),
        ),
        Breach::StaysLeader => (text!("{node} is no voter any more, and goes on leading."), text!("stepped down")),
        Breach::AnsweredEarly(ref proposal) => (
            text!("{node} answers that {} succeeded, just because propose returned Ok.", request(&proposal.request)),
            text!("waited until it had applied the entry"),
        ),
        Breach::AnsweredByIndex { ref proposal, ref applied } => (
            text!(
                "{node} answers that {} succeeded, because it has applied index {}. But the entry there is {}.",
                request(&proposal.request),
                applied.index,
                label(applied)
            ),
            text!("seen another request's id in it, or none, and said nothing"),
        ),
    }
}

fn whom(node: NodeId, chosen: NodeId) -> Text {
    if chosen == node { text!("itself") } else { text!("{chosen}") }
}

fn promise(kind: MessageKind) -> &'static str {
    if kind == MessageKind::AppendReply { "acknowledgement" } else { message_kind(kind, false) }
}

/// Looks back on the breach in event `id`, from the harm that it has done.
pub fn blamed(past: Past, id: EventId) -> (Text, Rule) {
    let event = past.event(id);
    let EventKind::Breached(node, breach) = &event.kind else { unreachable!("only a lapse is blamed on a rule") };
    let deed = match *breach {
        Breach::VoteCleared { term, votes_again: true, candidate, .. } => {
            text!("gave {candidate} a vote in term {term} that was not free")
        }
        Breach::VoteCleared { term, .. } | Breach::VoteLost { term, .. } => text!("forgot its vote in term {term}"),
        Breach::VotedForWorseLog { candidate, .. } => text!("backed {candidate}, whose log was behind its own"),
        Breach::AcceptedMismatch { leader, wanted, .. } => {
            text!("took an append from {leader} that did not fit at index {}", wanted.index)
        }
        Breach::CommittedByCount { ref entry, term, .. } => {
            text!("committed {} in term {term}, by counting its copies", placed(entry))
        }
        Breach::SameTimeout(_) => text!("timed out after a fixed time"),
        Breach::SentUnsynced { to, kind, .. } => text!("sent {to} its {} before its disk had the write", promise(kind)),
        Breach::SnapshotUnreported(to) => text!("did not report a lost snapshot for {to}"),
        Breach::SkippedLeaveJoint(ref entry) => text!("skipped {}", label(entry)),
        Breach::ReadEarly { ref read, .. } => {
            text!("answered a read of {} before its store was ready", clipped(&read.key, 40))
        }
        Breach::StaysLeader => text!("went on leading without a vote"),
        Breach::AnsweredEarly(ref proposal) => {
            text!("said that {} succeeded before applying it", request(&proposal.request))
        }
        Breach::AnsweredByIndex { ref proposal, .. } => {
            text!("said that {} succeeded on applying another entry", request(&proposal.request))
        }
    };
    let when = if event.tick == 0 { text!("On the way here") } else { text!("At tick {}", event.tick) };
    let text = text!("{when}, {node} broke the rule {}: it {deed}.", breach.rule().word());
    (text, about(breach.rule()).reason)
}
