//! The general rule behind each sentence, and whose rule it is.

use crate::explain::Rule;

/// Gives each rule its title, its source and its text.
macro_rules! rules {
    ($($name:ident => $title:literal, $source:literal, $text:literal;)+) => {
        impl Rule {
            pub fn title(self) -> &'static str {
                match self { $(Self::$name => $title),+ }
            }

            pub fn source(self) -> &'static str {
                match self { $(Self::$name => $source),+ }
            }

            pub fn text(self) -> &'static str {
                match self { $(Self::$name => $text),+ }
            }
        }
    };
}

rules! {
    Terms => "The later term wins", "Raft paper, §5.1",
        "Messages carry their sender's term. A node that sees a later term adopts it and becomes a follower. A message from an earlier term changes nothing. Pre-votes, and vote requests that check-quorum ignores, raise no term.";
    Election => "A leader needs a majority of all voters", "Raft paper, §5.2",
        "A voter that hears from no leader stands for the next term. Each voter has one vote a term, and a candidate needs a majority of all the voters, running or not. So while disks are kept, a term has at most one leader.";
    UpToDate => "Votes go only to a log that is up to date", "Raft paper, §5.4.1",
        "A voter compares last entries: the later term wins, and length only breaks a tie. It refuses a candidate whose log loses to its own. That is what keeps committed entries alive through elections, while disks are kept.";
    PreVote => "Ask before raising the term", "Ongaro's dissertation, §9.6",
        "With pre-vote, a node first asks whether it could win. Neither asking nor agreeing raises a term, so a node that is cut off keeps its term and does not replace the leader when it returns.";
    CheckQuorum => "A leader must keep hearing from a majority", "raft-rs, Config::check_quorum",
        "With check-quorum, a leader steps down after an election timeout in which no majority answered it. In return, nodes that have heard from a leader within that time ignore vote requests, except in a transfer.";
    Heartbeat => "Heartbeats keep followers from campaigning", "Raft paper, §5.2; raft-rs",
        "A leader sends heartbeats at a fixed interval. Each resets a follower's election timer and tells it how much of what it has acknowledged is committed. In raft-rs they are a message of their own and carry no entries.";
    Proposal => "Ok from propose is not success", "raft-rs, RawNode::propose",
        "Ok means only that the leader appended the entry to its own log, or that a follower forwarded it. The entry may still be lost or overwritten. The write has succeeded only when its entry is committed and applied.";
    Replication => "Followers copy the leader's log", "Raft paper, §5.3",
        "The leader sends each follower the entries that it lacks. The follower saves them to disk, then acknowledges. A stored entry is not applied until it is known to be committed.";
    LogMatching => "An append must fit the follower's log", "Raft paper, §5.3",
        "An append names the entry just before its own. A follower without that entry rejects it, and the leader tries from further back until the two logs agree.";
    Retry => "Replies drive retries", "raft-rs, handle_heartbeat_response",
        "No timer resends an append. When a follower answers a heartbeat and has not acknowledged the leader's whole log, the leader sends it an append.";
    NoVeto => "A rejection is not a veto", "Raft paper, §5.3",
        "To a leader, a rejection means only “my log does not match yet”. A leader never removes an entry from its own log, so it retries for as long as it leads. To refuse a write, check it before proposing, or let the state machine refuse it once committed.";
    ForcedReject => "Forced rejections are not Raft", "raftlens's model",
        "A correct follower never refuses an entry for what it says. raftlens lets the real follower handle the append, and then turns its acknowledgement into a rejection, as an application might.";
    Commit => "A leader commits by counting acknowledgements", "Raft paper, §5.3 and §5.4.2",
        "A leader commits an entry of its own term once a majority of voters have acknowledged it, and also commits all the entries before it. Followers learn of this from later messages, and each node applies the entries in order. Being on a majority is not itself a commit. The proof in Ongaro's dissertation (appendix B) calls an entry committed once it can no longer be lost, which raftlens calls safe.";
    OwnTerm => "Only entries of the leader's term commit by count", "Raft paper, §5.4.2 and Figure 8",
        "An entry of an older term can sit on a majority and still be overwritten. It commits only along with an entry of the leader's own term, which is why a new leader appends a new-term entry, which holds no command.";
    Overwrite => "Only another leader's log removes an entry", "Raft paper, §5.3 and §5.4",
        "No leader rolls an entry back. It disappears when a node that lacks it wins an election and sends something else for its place in the log. While disks and rules are kept, that can happen only to an entry that is not committed.";
    Client => "No answer is not failure", "raftlens's model; Raft paper, §8",
        "Here a client hears of success when the node that it asked applies its entry. Otherwise it learns nothing: the write may still commit, and sending it again may apply it twice.";
    Session => "A retry is another entry", "Raft paper, §8; Ongaro's dissertation, §6.3",
        "A client that hears nothing cannot know whether its write committed, and Raft gives a retry an entry of its own. With a session, each write has a number, and the store answers a repeat from memory instead of running it.";
    StoreRefuses => "The store can refuse a write", "raftlens's model",
        "Followers cannot veto an entry. So a condition goes into the log with its write, and is checked when it is applied. Every store has had the same entries by then, and makes the same decision.";
    Linearizability => "Clients should see one store", "Raft paper, §8",
        "A run is linearizable if each operation seems to happen at one instant between its request and its answer. Raft's five properties say nothing of clients, and can all hold while this does not.";
    ReadIndex => "A safe read asks a majority", "Ongaro's dissertation, §6.4; raft-rs, RawNode::read_index",
        "A node that thinks it leads may have been replaced. For a ReadIndex read, the leader notes its commit index as the read arrives, and then confirms with a majority that it still leads. A sole voter asks nobody. A local read skips all that, and can be stale. In raft-rs 0.7.0 so can a ReadIndex read, if a request arrives twice.";
    Disk => "Term, vote and log survive a crash", "Raft paper, Figure 2",
        "A node saves its term, its vote and its entries before it answers. Its role, and what it knew of other nodes, live in memory and are lost.";
    SyncFirst => "A reply is a promise about the disk", "Raft paper, Figure 2; raft-rs, Ready::persisted_messages",
        "A vote or an acknowledgement must still be true after a crash. So it leaves only once the write behind it is synced, and later messages queue behind it. So a crash loses only what was never promised.";
    LeaderDisk => "A leader need not wait for its own disk", "Ongaro's dissertation, §10.2.1",
        "A leader sends an entry while it writes it, and counts itself only once the write is synced. Followers that make a majority by themselves can commit the entry without it. raft-rs still applies nothing on a node until that node has synced it.";
    ApplyQueue => "Committed is not yet applied", "Raft paper, §5.3; raft-rs, RawNode::advance_apply_to",
        "Committed means that an entry's place in the log is final. Each node applies it in its own time, and until then that node's store, configuration and clients know nothing of it.";
    BlockingLoop => "A loop that waits for its disk does nothing else", "raftlens's model",
        "The simplest host syncs each write before it does anything more. A slow disk then stops its timers and its heartbeats too, and followers may elect another leader. An async loop goes on meanwhile.";
    Pause => "A frozen process cannot tell that time passed", "raftlens's model",
        "The crate's only clock is the ticks that it is given. After a long garbage collection or a suspended machine, a node continues as if nothing had happened, and may still think that it leads.";
    Lease => "A lease read trusts check-quorum", "Ongaro's dissertation, §6.4.1; raft-rs, ReadOnlyOption::LeaseBased",
        "With lease reads, a leader names its commit index without asking a majority. The dissertation's lease runs out before another leader can win, if all clocks run at the same speed. raft-rs 0.7.0 answers until check-quorum makes it step down, which can be after a new leader has committed something newer, even with perfect clocks.";
    Timeouts => "Random timeouts break ties", "Raft paper, §5.2",
        "Each node draws its election timeout from a range, so that one usually campaigns well before the rest. Nodes with the same timeout can split the vote again and again.";
    Unreachable => "A host can say that a follower is gone", "raft-rs, RawNode::report_unreachable",
        "A leader streams entries to a follower that keeps up, without waiting for answers. Told that the follower cannot be reached, it goes back to one append at a time.";
    UnappliedChange => "No campaign with a change unapplied", "raft-rs, Raft::hup",
        "A node counts votes by the configuration that it has applied. To keep this configuration recent, the node does not campaign while a committed conf change waits to be applied.";
    UnsyncedLeader => "A new leader's log must be on disk", "raft-rs, Raft::become_leader",
        "The crate asserts that a winner has synced its whole log. Vote requests wait for the disk, so this is usually true. But the only voter needs no other votes, and can win before its disk is ready.";
    LostDisk => "A wiped node has broken its promises", "Ongaro's dissertation, §3.8; raft-rs, RaftLog::commit_to",
        "Raft's safety rests on nodes remembering their votes and acknowledgements. A wiped node is not only behind: it may vote twice, or help elect a leader that lacks a committed entry. Remove it, then add it as a new member.";
    OldBackup => "An old disk has broken its promises", "Ongaro's dissertation, §3.8",
        "A node that goes back to a backup forgets the votes and acknowledgements that it has given since. That is as dangerous as a blank disk. Remove the member, and add a new one, which gets its data from the leader.";
    ForcedMembership => "A forced membership is outside Raft", "etcd's --force-new-cluster; HashiCorp's peers.json",
        "Raft changes its members only with a majority. A forced node asks nobody, so it can lack committed writes, and the other nodes can still form the old cluster. Force only when those nodes can never return, and keep them stopped.";
    Network => "The network promises nothing", "Raft paper, §2",
        "Messages may be lost, delayed, copied or reordered, and no node is told. Raft keeps its logs safe through all of it, and makes progress while a majority can talk.";
    Snapshot => "A snapshot stands in for old entries", "Raft paper, §7",
        "A node may replace applied entries with a snapshot of its store and configuration. A follower that needs entries from before the leader's first gets the snapshot instead.";
    SnapshotMembership => "A snapshot must list its recipient", "raft-rs, Raft::restore",
        "The crate ignores a snapshot whose configuration does not include the node, as a voter or a learner. Sending it again does not help: the application must offer a newer one.";
    Learner => "A learner copies the log and counts for nothing", "Ongaro's dissertation, §4.2.1",
        "A learner receives entries, but never campaigns and is in no majority, so adding one cannot stall the cluster. Here a blank node learns its role from its first snapshot.";
    ConfOnApply => "A change takes effect when it is applied", "raft-rs, RawNode::apply_conf_change",
        "A conf change is a log entry. In the paper a node uses it as soon as it is appended. In raft-rs and etcd each node switches when it applies the committed entry, so nodes can disagree for a while.";
    OneChange => "One conf change at a time", "raft-rs, Raft::step_leader",
        "A leader ignores a change while another may be pending, any change but leaving while joint, and leaving while not joint. It returns Ok, appends an empty entry, and logs “ignoring conf change”.";
    Joint => "A joint configuration needs both majorities", "Raft paper, §6",
        "To change several voters at once, the cluster passes through a joint configuration. In it every commit and election needs a majority of the old voters and a majority of the new.";
    RemovedLeader => "A leader that is no voter steps down", "raftlens's model; Raft paper, §6",
        "raft-rs leaves this to the application: by itself, a leader that has removed itself keeps leading, and can panic. raftlens makes it a follower as soon as it applies the change.";
    Transfer => "Leadership can be handed over", "Ongaro's dissertation, §3.10",
        "The leader stops taking proposals, brings the target's log up to date and tells it to campaign at once. If that takes an election timeout, the leader gives up and continues to lead.";
    Guards => "Some messages would crash the crate", "raftlens's model",
        "A few messages make raft-rs 0.7.0 panic or corrupt its log, mostly after a lost disk. raftlens looks for these messages first, and treats them as lost.";
    BrokenRule => "A broken rule shows what it is for", "raftlens's model",
        "The crate stays as published. One of the application's rules is broken by skipping or replacing that step of the host. One of Raft's own is broken by lying to the crate, through its messages and public fields.";
    KnownFault => "The crate has faults of its own", "raft-rs 0.7.0",
        "raftlens runs the crate as published. Four faults are known. A copied read request can be confirmed by an old reply, and so be stale. A late rejection can cause a needless resend. The automatic leave-joint entry is not sent at once. A late pre-vote can count for a later term.";
    ServerRules => "These rules are the server's, not Raft's", "raftlens's model of etcd 3.4",
        "etcd 3.4 will not add a member while a voter does not answer, add more learners than its limit, or promote a learner that is far behind. Raft would accept all three. raftlens checks them all before proposing. etcd checks the limit when it applies the change, and since 3.5.30 and 3.6.11 allows some voters to be silent.";
    Recovery => "Remove, add as a learner, promote", "raftlens's model",
        "Removing a wiped node makes the leader forget what it acknowledged. As a learner it catches up without counting in any majority. Where only one learner is allowed, a second agent must keep trying until the first is promoted.";
    Autopilot => "One kind of step a round", "raftlens's model of HashiCorp's raft-autopilot before 0.2.0",
        "Each round promotes, or else demotes, or else transfers leadership, so that new voters are in place before old ones go. It then prunes failed and stale servers: less than half the voters a round, and never below min-quorum.";
}
