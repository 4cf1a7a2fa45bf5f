//! The clauses of the paper's Figure 2, in our own words.

use raftlens::model::{BreakableRule as Rule, Names};
use raftlens::script;
use raftlens::timeline::Timeline;

pub struct Clause {
    pub rule: &'static str,
    /// What raft-rs does differently, if anything.
    pub in_raft_rs: &'static str,
    /// A script in which the clause acts. Its lines before the first comment are the set-up.
    run: &'static str,
    pub breakable: &'static [Rule],
}

impl Clause {
    /// The run, with its cursor after the set-up.
    pub fn play(&self) -> Timeline {
        let cluster = if self.run.starts_with("cluster") { "" } else { "cluster 3 boot=empty\n" };
        let run = script::play(&[cluster, self.run].concat()).expect("a test plays each clause");
        let mut run = script::with_names(run, Names::Paper);
        run.seek(run.headings().first().map_or(0, |(cursor, _)| *cursor));
        run
    }
}

pub const FIGURE_2: &[(&str, &[Clause])] = &[
    (
        "State",
        &[
            Clause {
                rule: "A server saves currentTerm, votedFor and its log before it answers a message.",
                in_raft_rs: "raft-rs hands these to the program around it, which must save them in time.",
                run: "campaign 1; deliver 1->2; drop
                      # S2 has voted for S1 in term 1. Now it crashes.
                      crash 2
                      # It restarts with the same term and vote, so it refuses S3 in term 1.
                      restart 2; campaign 3; deliver 3->2; expect count votes-refused = 1; expect n2 term = 1 and n2 vote = 1",
                breakable: &[Rule::SaveTerm, Rule::SaveVote, Rule::SyncBeforeSend],
            },
            Clause {
                rule: "commitIndex and lastApplied are only in memory, and start again at 0.",
                in_raft_rs: "raft-rs saves its commit index too, and a program may save its state machine. Here both survive a crash.",
                run: "campaign 1; settle; propose 1 x=1; settle
                      # S2 has committed and applied index 2.
                      crash 2
                      # It restarts with both still at 2. The paper's server would learn them again from the leader.
                      restart 2; expect n2 commit = 2 and n2 applied = 2",
                breakable: &[],
            },
            Clause {
                rule: "A new leader guesses that every follower has its whole log. It sets each nextIndex just past that log, and each matchIndex to 0.",
                in_raft_rs: "",
                run: "campaign 1; settle; isolate 3; propose 1 x=1; settle; heal
                      # S2 wins. It does not know that S3 is behind, and first sends index 3.
                      campaign 2; deliver; deliver; expect n2 next 3 = 3 and n2 match 3 = 0
                      deliver; expect n3 last-index = 1",
                breakable: &[],
            },
        ],
    ),
    (
        "AppendEntries",
        &[
            Clause {
                rule: "A server refuses an AppendEntries from an earlier term.",
                in_raft_rs: "raft-rs sends no reply, unless pre-vote or check-quorum is on.",
                run: "campaign 1; settle; isolate 1; campaign 2; settle; heal
                      # S1 still thinks that it leads term 1. The others are in term 2.
                      propose 1 x=1; deliver; expect x=1 holders = 1",
                breakable: &[],
            },
            Clause {
                rule: "A server refuses an AppendEntries unless it has an entry at prevLogIndex, from the term prevLogTerm.",
                in_raft_rs: "The refusal also carries a hint of where the logs may agree.",
                run: "log 1 1,1,3; log 2 1,1,3; log 3 1,2,2
                      campaign 1; deliver; deliver
                      # The new entry follows index 3 of term 3. S3 has term 2 there, and refuses.
                      deliver 1->3; expect n3 terms = 1,2,2",
                breakable: &[Rule::MatchPreviousEntry],
            },
            Clause {
                rule: "If a new entry has the same index as an old entry but another term, the server deletes the old entry and all after it.",
                in_raft_rs: "",
                run: "log 1 1,3; log 2 1,3; log 3 1,2,2
                      campaign 1; deliver; deliver
                      # The entries of S3 from term 2 conflict with the log of S1.
                      settle; expect n3 terms = 1,3,4",
                breakable: &[],
            },
            Clause {
                rule: "The server adds the entries that it does not have yet. It deletes nothing else.",
                in_raft_rs: "",
                run: "campaign 1; settle; isolate 3; propose 1 x=1; hold 1->2; propose 1 y=2; deliver; deliver; deliver
                      # An old message with only x=1 arrives late. S2 keeps y=2.
                      release; deliver 1->2; expect n2 holds y=2",
                breakable: &[Rule::KeepMatchingEntries],
            },
            Clause {
                rule: "The server raises its commitIndex to leaderCommit, but not past the last entry of this message.",
                in_raft_rs: "A raft-rs heartbeat names no entry. So the leader never puts a higher index in it than the follower has acknowledged.",
                run: "campaign 1; settle; propose 1 x=1; deliver; deliver; expect n1 commit = 2 and n2 commit = 1
                      # The next message tells the followers that index 2 is committed.
                      deliver; expect n2 commit = 2",
                breakable: &[],
            },
        ],
    ),
    (
        "RequestVote",
        &[
            Clause {
                rule: "A server refuses a RequestVote from an earlier term.",
                in_raft_rs: "raft-rs sends no reply.",
                run: "isolate 3; campaign 1; settle; campaign 2; settle; heal
                      # S3 asks for votes in term 1. The others are in term 2.
                      campaign 3; deliver; expect n3 is candidate and in-flight = 0",
                breakable: &[],
            },
            Clause {
                rule: "A server votes for at most one candidate in a term.",
                in_raft_rs: "raft-rs also refuses if it already knows the leader of that term.",
                run: "# S1 and S3 both ask for votes in term 1.
                      campaign 1; campaign 3
                      # S2 hears from S1 first, so it refuses S3.
                      deliver 1->2; deliver 3->2; expect n2 vote = 1 and count votes-refused = 1",
                breakable: &[Rule::VoteOnce],
            },
            Clause {
                rule: "A server votes only for a log that is at least as up to date as its own. The later last term wins, and then the longer log.",
                in_raft_rs: "",
                run: "log 1 1,1,1; log 2 1,2; log 3 1,2
                      # S1 has the longest log, but the other logs end in a later term.
                      campaign 1; deliver; deliver; expect leaders = none and count votes-refused = 2",
                breakable: &[Rule::VoteByLog],
            },
        ],
    ),
    (
        "All servers",
        &[
            Clause {
                rule: "A server applies each committed entry to its state machine, in order.",
                in_raft_rs: "raft-rs hands the entries over, and the program around it applies them.",
                run: "campaign 1; settle; # A server applies x=1 only when it knows that x=1 is committed.
                      propose 1 x=1; deliver; expect x=1 applied = none
                      deliver; expect x=1 applied = 1
                      deliver; expect x=1 applied = 1,2,3",
                breakable: &[],
            },
            Clause {
                rule: "A server that sees a later term in any message moves to that term, as a follower.",
                in_raft_rs: "There are two exceptions. A pre-vote changes no term. With check-quorum, a server that has just heard from its leader ignores a RequestVote.",
                run: "campaign 1; settle; # S2 starts term 2. Its request makes S1 step down.
                      campaign 2; deliver; expect n1 is follower and n1 term = 2",
                breakable: &[],
            },
        ],
    ),
    (
        "Followers",
        &[
            Clause {
                rule: "A follower becomes a candidate if its election timeout passes with no word from the leader, and with no vote given.",
                in_raft_rs: "raft-rs also restarts the timer when it moves to a later term, even if it then refuses its vote.",
                run: "campaign 1; settle; timeout 2 10; timeout 3 19
                      # The leader crashes, and the timer of S2 is the first to run out.
                      crash 1; run 10; expect n2 is candidate",
                breakable: &[],
            },
        ],
    ),
    (
        "Candidates",
        &[
            Clause {
                rule: "A new candidate raises its term, votes for itself, restarts its timer, and sends RequestVote to all the others.",
                in_raft_rs: "With pre-vote, it first asks if it would win.",
                run: "# S1 begins an election.
                      campaign 1; expect n1 term = 1 and n1 vote = 1 and in-flight vote = 2
                      deliver",
                breakable: &[],
            },
            Clause {
                rule: "A candidate that has the votes of a majority in its term becomes the leader.",
                in_raft_rs: "",
                run: "campaign 1; deliver
                      # The vote of S2 and its own vote are two of three.
                      deliver 2->1; expect n1 is leader",
                breakable: &[Rule::IgnoreOldReplies],
            },
            Clause {
                rule: "A candidate that hears from the leader of its term becomes a follower.",
                in_raft_rs: "",
                run: "campaign 1; campaign 3; deliver 1->2; drop vote; deliver; expect n3 is candidate
                      # S1 has won term 1. Its first message ends the campaign of S3.
                      deliver; expect n3 is follower",
                breakable: &[],
            },
            Clause {
                rule: "A candidate whose timeout passes starts a new election. Each timeout is random.",
                in_raft_rs: "",
                run: "isolate 1; timeout 1 10; timeout 2 19; timeout 3 19
                      # S1 is cut off, so it gets no votes in term 1, and tries term 2.
                      campaign 1; run 10; expect n1 term = 2",
                breakable: &[Rule::RandomTimeouts],
            },
        ],
    ),
    (
        "Leaders",
        &[
            Clause {
                rule: "A leader sends heartbeats as soon as it wins, and again whenever it is idle.",
                in_raft_rs: "raft-rs first adds a new-term entry, and sends that. Its heartbeat is a separate kind of message.",
                run: "campaign 1; settle; # Each heartbeat restarts the timers of the followers.
                      run 12; expect count campaigns = 1",
                breakable: &[],
            },
            Clause {
                rule: "A leader adds a client's command to its log, and answers only after it has applied the entry.",
                in_raft_rs: "raft-rs knows nothing of clients. The program around it must answer them.",
                run: "campaign 1; settle; # The client waits until its entry is committed and applied.
                      write x=1; deliver; expect operation 1 is pending
                      deliver; expect operation 1 is ok",
                breakable: &[Rule::AnswerAfterApply, Rule::AnswerById],
            },
            Clause {
                rule: "A leader sends each follower its entries from nextIndex on. If the follower refuses, the leader lowers nextIndex and tries again.",
                in_raft_rs: "raft-rs follows the refusal's hint, so it can go back over many entries at once. It also sends new entries before earlier ones are answered.",
                run: "log 1 1,1,1,1; log 2 1,1,1,1; log 3 1
                      campaign 1; deliver; deliver
                      # S3 refuses index 5, and S1 goes back to index 2.
                      deliver; deliver; expect n1 next 3 = 2
                      deliver; expect n3 last-index = 5",
                breakable: &[],
            },
            Clause {
                rule: "A leader commits an entry when a majority has it, but only if the entry is from the leader's own term. All earlier entries then commit too.",
                in_raft_rs: "",
                run: "cluster 3 batching=off
                      log 1 1,2; log 2 1; log 3 1
                      campaign 1; deliver; deliver; drop 1->3; deliver; deliver
                      # S1 and S2 are a majority, and both have index 2. But that entry is from term 2, so S1 waits.
                      deliver; deliver; expect n1 match 2 = 2 and n1 commit = 0
                      # Index 3 is from the leader's own term. It commits, and index 2 commits with it.
                      deliver; deliver; expect n1 commit = 3",
                breakable: &[Rule::CommitOwnTerm],
            },
        ],
    ),
];

#[test]
fn each_clause_acts_after_its_set_up() {
    for clause in FIGURE_2.iter().flat_map(|(_, clauses)| *clauses) {
        let run = clause.play();
        assert!(run.cursor() < run.end() && clause.run.contains("expect"), "{}", clause.rule);
    }
}
