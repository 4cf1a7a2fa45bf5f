use super::harm::promise;
use super::operators::aim;
use super::text::{Text, Wording, text};
use super::waits::frozen;
use super::words::{list, members, needed_by_name};
use crate::explain::explanation::{Advice, Obstacle, Unanswered};
use crate::model::{NodeId, NodeSet};
use crate::search::{Cure, CureHarm, StallCause, StallKind};
use itertools::Itertools;

const PAST_LIMIT: &str = "A test would go past this run's limit of ticks or work.";
const NEW_CLUSTER: &str =
    "Raft cannot recover from this. An operator must start a new cluster, from a backup or from a log that is left.";

pub fn obstacle(kind: &Obstacle) -> Wording {
    match kind {
        Obstacle::AllIsWell => say!("Nothing is stuck: there is a leader, and no client is waiting.", "A cluster with nothing to do only sends heartbeats."),
        Obstacle::NoLeader => say!("No node leads."),
        Obstacle::NoCommit { leader, term } => say!("{leader} leads term {term}, but cannot commit a new write now."),
        Obstacle::Untested(leader) => say!("raftlens cannot tell if {leader} would commit a new write.", "{PAST_LIMIT}"),
        Obstacle::CallWaits(call) => {
            let aim = aim(call);
            say!("The call to {aim} waits, because the configuration is joint.", "Only “leave-joint” ends an explicit joint configuration.")
        }
        Obstacle::NeedsMajority { nodes, voters } => {
            let needed = needed_by_name(voters);
            say!("For a majority, {nodes} {nodes|needs|each need} {needed}.")
        }
        Obstacle::Blocked { asker, cause, nodes } => blocked(*asker, *cause, *nodes),
        Obstacle::Uncounted { judge, nodes } => say!("{nodes} {nodes|is|are} running, but {nodes|does|do} not count: for {judge}, {nodes|it is not a voter|they are not voters}."),
        Obstacle::RemovedElsewhere { leader, judge, .. } => say!("{leader} has been removed, and does not know it.", "{judge} has applied that change."),
        Obstacle::OtherConfiguration { node, membership } => say!("{node} has a different configuration.").and(members(membership)),
        Obstacle::Frozen(node, why) => {
            let state = frozen(*why);
            say!("{node} {state}, and takes no ticks or messages.")
        }
        Obstacle::Transferring { leader, to } => say!("{leader} is transferring its leadership to {to}, and drops every write until that ends."),
        Obstacle::LeaderIsNoMember(leader) => say!("{leader} has been removed, and raft-rs drops every write that a removed leader gets."),
        Obstacle::RivalTerm { node, term } => say!("{node} is already in term {term}."),
        Obstacle::WillLoseItsVote { leader, change, steps_down: true } => say!("When {leader} applies {change}, it will no longer be a voter, and will step down."),
        Obstacle::WillLoseItsVote { leader, change, .. } => say!("When {leader} applies {change}, it will no longer be a voter."),
        Obstacle::WillNeedOthers { leader, change, voters } => {
            let needed = needed_by_name(voters);
            say!("When {leader} applies {change}, it will need {needed}.")
        }
        Obstacle::TooSlow { timeout, delay, disk } => {
            let network = (*delay > 0).then(|| text!("a message can be delayed by {delay} {delay|tick|ticks}"));
            let slow = list(network.into_iter().chain(disk.map(|(ticks, node)| text!("{node}'s disk takes {ticks} {ticks|tick|ticks}"))));
            let enough = 20 * (delay + disk.map_or(0, |(ticks, _)| ticks));
            say!(
                "An election timer can run out in {timeout} ticks, and {slow}.",
                "If that cannot be made faster, make the timeout longer. Ten round trips is a usual choice: election-tick={enough}."
            )
        }
        Obstacle::UnplayableLogs => say!("These logs are impossible, and cannot be played.", "In Raft, the terms in a log never fall, and each term begins at the same place in every log."),
        Obstacle::NoneRunning => say!("No node is running."),
        Obstacle::NoVoterRunning => say!("No running node is a voter by its own configuration, so no node campaigns."),
        Obstacle::UnappliedChange { node, change } => say!("{node} will not campaign until it has applied {change}."),
        Obstacle::CannotSaveVote(node) => say!("{node}'s disk is stalled, and {node} may not ask for votes until its own vote is saved."),
        Obstacle::CouldWin { node, ticks } => say!("{node} could win, and its election timer runs out in {ticks} {ticks|tick|ticks}."),
        Obstacle::Campaigning(node) => say!("{node} is campaigning, and has not won yet."),
        Obstacle::SameTimeouts(nodes) => say!("{nodes} always use the same timeout, which can split the vote every time."),
        Obstacle::Leased { voters, candidate } => say!("With check-quorum, {voters} {voters|ignores|ignore} {candidate} until an election timeout passes with no leader."),
        Obstacle::CouldNotCommit { candidate, rejecting } => say!("If {candidate} wins, it cannot commit: {rejecting} {rejecting|has|have} been told to reject entries."),
        Obstacle::UnknownChange { change, nodes, hold_it: true } => {
            say!("{change} is committed, but {nodes} {nodes|does|do} not know that, and still {nodes|uses|use} the old configuration.")
        }
        Obstacle::UnknownChange { change, nodes, .. } => say!("{change} is committed, but {nodes} {nodes|does|do} not have it, and still {nodes|uses|use} the old configuration."),
        Obstacle::AllBlank => say!("Every disk is blank, so no node will ever campaign.", "{NEW_CLUSTER}"),
        Obstacle::NobodyElectable { candidates, absent } => match candidates.is_empty() {
            true => say!("No running node can be elected, because none is a voter by its own configuration."),
            false => say!("No running node can be elected.", "Only {candidates} will campaign, and too few running voters would vote for {candidates|it|any of them}."),
        }
        .and(if absent.is_empty() { text!("{NEW_CLUSTER}") } else { text!("{absent} {absent|is|are} not running.") }),
        Obstacle::SnapshotOmits { leader, term, nodes } => say!(
            "{leader} can never commit a new write in term {term}: its saved snapshot does not list {nodes}.",
            "{leader} needs {nodes} for a majority, and a node ignores a snapshot that does not list it.",
        ),
        Obstacle::NeedsFounders { leader, term, nodes } => say!(
            "{leader} can never commit a new write in term {term}: {nodes} {nodes|is|are} blank, and {leader} has no snapshot.",
            "{leader} needs {nodes} for a majority. Only a snapshot can tell a blank node who the voters are.",
        ),
        Obstacle::SilentlyAhead { leader, term, nodes } => say!(
            "{leader} can never commit a new write in term {term}: {nodes} {nodes|is|are} in a later term.",
            "{leader} needs {nodes} for a majority. Without pre-vote or check-quorum, a node ignores an older leader and does not tell it.",
        ),
        Obstacle::Halted { leader, term, nodes } => say!(
            "{leader} can never commit a new write in term {term}: it needs {nodes}, which {nodes|has|have} halted.",
            "{leader} still counts on entries that were lost with a disk, so a restart would only halt again.",
        ),
    }
}

fn blocked(asker: NodeId, cause: StallCause, nodes: NodeSet) -> Wording {
    match cause {
        StallCause::NotStarted => say!("{nodes} {nodes|has|have} never been started."),
        StallCause::Down => {
            say!("{nodes} {nodes|is|are} not running, but still {nodes|counts as a voter|count as voters}.")
        }
        StallCause::Halted => say!("{nodes} {nodes|has|have} halted."),
        StallCause::Paused => say!("{nodes} {nodes|is|are} paused."),
        StallCause::LinkCut => say!("{nodes} {nodes|is|are} cut off from {asker}."),
        StallCause::CannotHear => say!("{asker}'s messages cannot reach {nodes}."),
        StallCause::CannotAnswer => say!("{nodes} can hear {asker}, but the way back is cut."),
        StallCause::LinkLosesAll => say!(
            "In at least one direction, the network loses every message between {asker} and {nodes||each of }{nodes}."
        ),
        StallCause::DiskStopped => {
            say!("{nodes} {nodes|has a stalled disk|have stalled disks}, and can promise nothing new.")
        }
        StallCause::LogAhead => say!("{nodes} would refuse to vote for {asker}, whose log is behind."),
        StallCause::LaterTerm => say!("{nodes} {nodes|is|are} in a later term than {asker}."),
        StallCause::Rejecting => say!("{nodes} {nodes|has|have} been told to reject entries."),
        StallCause::Forgot => say!("{nodes} {nodes|has|have} lost entries that {asker} remembers as acknowledged."),
        StallCause::SnapshotHeld => say!("The network is holding back {asker}'s snapshot for {nodes}."),
        StallCause::SnapshotUnreported => say!("{asker} is still waiting to hear if its snapshot reached {nodes}."),
        StallCause::NeedsFounders => say!("{nodes} {nodes|is|are} blank, and {asker} has no snapshot to send."),
        StallCause::SnapshotOmits => {
            say!("{nodes} will ignore {asker}'s saved snapshot, which does not list {nodes|it|them}.")
        }
    }
}

pub fn unanswered(kind: &Unanswered) -> Wording {
    match kind {
        Unanswered::Waits { client, request, others } => {
            let client = client.map_or(text!("A client"), |client| text!("{client}"));
            say!("{client} is still waiting for an answer to {request}.")
                .and((*others > 0).then(|| text!("{others} earlier {others|request waits|requests wait} too.")))
        }
        Unanswered::EntryIsGone(entry) => say!("No node has {entry} any more, and nothing tells the client."),
        Unanswered::AskedIsDown(entry, node) => {
            say!("{entry} is committed, but the client asked {node}, which is not running.")
        }
        Unanswered::AskedIsRemoved(entry, node) => say!(
            "{entry} is committed, but the client asked {node}, which does not know that.",
            "The leader sends nothing to a removed node."
        ),
        Unanswered::AskedHasNotLearned(entry, node) => {
            say!("{entry} is committed, but the client asked {node}, which does not know that.")
        }
        Unanswered::AskedHasNotApplied(entry, node) => {
            say!("{entry} is committed, but the client asked {node}, which has not applied it.")
        }
        Unanswered::AskedIsPastIt(entry, node) => say!(
            "{entry} is committed, and {node} is past its index.",
            "Either the answer was lost, or the entry reached {node} inside a snapshot."
        ),
        Unanswered::InFlight { message, is_held: true } => {
            say!("The network is holding back {message.from}'s {message} to {message.to}.")
        }
        Unanswered::InFlight { message, .. } => say!("{message.from}'s {message} to {message.to} is in flight."),
        Unanswered::BehindDisk(node) => say!("{node}'s messages wait for its disk."),
        Unanswered::MessageLost => say!("That message was lost, and raft-rs does not resend it."),
        Unanswered::BehindReadIndex { node, index, commit } => {
            say!("The read needs index {index}, and {node} has committed only up to index {commit}.")
        }
        Unanswered::ClientCutOff(client) => say!("No answer can reach {client} until the network heals."),
    }
}

pub fn advice(kind: &Advice) -> Wording {
    match kind {
        Advice::WaitingFails => say!("Waiting did not help on a copy of this run."),
        Advice::WaitingBringsNoCommit => say!("Waiting brought no commit on a copy of this run."),
        Advice::WaitingDoesNotLast => {
            say!("Waiting ends this stall, but the cluster then has no steady leader that takes writes.")
        }
        Advice::LongBacklog => say!("The leader has many earlier entries to commit first."),
        Advice::NoSafeCure => say!("No safe cure was found."),
        Advice::PastLimit => say!("raftlens cannot tell what would cure it.", "{PAST_LIMIT}"),
        Advice::DoNotSendAgain => {
            say!("No way was found to get the answer.", "Do not send the write again, because it would run twice.")
        }
        Advice::NoCure => say!("No cure was found, which does not prove that there is none."),
        Advice::OnlyTime(stall, cure) | Advice::OneCure(stall, cure) => {
            let script = script(cure);
            match kind {
                Advice::OnlyTime(..) => say!("Time alone cures it: {script}."),
                _ if cure.asks_again => say!("Ask again: {script}."),
                _ => say!("{script} cures it."),
            }
            .and(result(*stall, cure))
        }
        Advice::Cures(cures) => {
            let scripts = cures.iter().map(script).join(" or ");
            if cures[0].asks_again {
                say!("Ask again, in any one of these ways: {scripts}.")
            } else {
                say!("Any one of these cures it: {scripts}.")
            }
        }
        Advice::RetryIsRisky => {
            say!("A real client cannot know that its first try is lost, so its write could run twice.")
        }
        Advice::Harmful(cure) => {
            let (script, harm) = (script(cure), cure.harm.as_ref().map(cure_harm).unwrap_or_default());
            if cure.actions.is_empty() {
                say!("Warning: waiting, as in {script}, ends the stall but {harm}.")
            } else {
                say!("Warning: {script} ends the stall but {harm}.")
            }
        }
    }
}

/// What follows "This cure".
pub fn cure_harm(harm: &CureHarm) -> Text {
    match harm {
        CureHarm::LosesWrite(write) => text!("loses the acknowledged write {write}"),
        CureHarm::Breaks(property) => text!("breaks {}", promise(*property).0.to_lowercase()),
        CureHarm::RunsTwice => text!("runs the write twice"),
        CureHarm::WrongAnswer => text!("gives a client an answer that a single store could not give"),
        CureHarm::ForgetfulVoters(nodes) => text!("risks losing writes, because {nodes} would vote after losing data"),
    }
}

fn result(stall: StallKind, Cure { ticks, node, term, .. }: &Cure) -> Text {
    let when = if *ticks == 0 { text!("at once") } else { text!("after {ticks} {ticks|tick|ticks}") };
    match stall {
        StallKind::NoAnswer(_) => text!("On a copy of this run, {node} answered {when}."),
        StallKind::CallWaits(_) => text!("On a copy of this run, the server began the call {when}."),
        _ => text!("On a copy of this run, {node} committed {when}, in term {term}."),
    }
}

/// Whole, so that it can be pasted back.
pub fn script(cure: &Cure) -> String {
    format!("“{}”", cure.lines().iter().join("; "))
}
