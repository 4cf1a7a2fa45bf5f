//! What there is to say of each rule that can be broken.

use crate::model::BreakableRule;

pub struct About {
    pub statement: &'static str,
    /// To follow "it".
    pub when_broken: &'static str,
    pub kept_by: KeptBy,
}

pub enum KeptBy {
    /// With the paper's section, and how the crate is deceived.
    Crate { section: &'static str, injection: &'static str },
    /// The host's method, and a piece of the line in it.
    Host { method: &'static str, piece: &'static str },
}

pub fn about(rule: BreakableRule) -> About {
    match rule {
        BreakableRule::VoteOnce => About {
            statement: "A node gives at most one vote in a term.",
            when_broken: "votes for everyone who asks in its own term",
            kept_by: KeptBy::Crate {
                section: "§5.2",
                injection: "Before a follower steps a vote request of its own term, its `vote` and `leader_id` are cleared.",
            },
        },
        BreakableRule::VoteByLog => About {
            statement: "A node votes only for a log that is at least as up to date as its own.",
            when_broken: "votes without comparing logs",
            kept_by: KeptBy::Crate {
                section: "§5.4.1",
                injection: "A vote request's `index` and `log_term` are rewritten to the voter's own.",
            },
        },
        BreakableRule::MatchPreviousEntry => About {
            statement: "A follower takes entries only if it has the entry just before them.",
            when_broken: "takes entries without checking the term of the entry before them",
            kept_by: KeptBy::Crate {
                section: "§5.3",
                injection: "An append's `log_term` is rewritten to the term that the follower has at that index.",
            },
        },
        BreakableRule::CommitOwnTerm => About {
            statement: "A leader counts copies only to commit an entry of its own term.",
            when_broken: "commits any entry that a majority has acknowledged, when it leads",
            kept_by: KeptBy::Crate {
                section: "§5.4.2 and Figure 8",
                injection: "After each append reply, `commit_to` is called with the highest index that a quorum has.",
            },
        },
        BreakableRule::RandomTimeouts => About {
            statement: "Each node draws its election timeout at random.",
            when_broken: "always uses the shortest election timeout",
            kept_by: KeptBy::Crate {
                section: "§5.2",
                injection: "Before each tick, the timeout that the crate drew is replaced by `election_tick`.",
            },
        },
        BreakableRule::SyncBeforeSend => About {
            statement: "A vote or an acknowledgement leaves only once the write behind it is on disk.",
            when_broken: "sends its messages without waiting for its disk",
            kept_by: KeptBy::Host { method: "take_ready", piece: "hold_until_synced" },
        },
        BreakableRule::SaveVote => About {
            statement: "A node saves its vote along with its term.",
            when_broken: "saves its term without its vote",
            kept_by: KeptBy::Host { method: "take_ready", piece: "ready.hs()" },
        },
        BreakableRule::SaveTerm => About {
            statement: "A node saves its term, and restarts in that term.",
            when_broken: "restarts in the term of its last entry, with no vote",
            kept_by: KeptBy::Host { method: "take_ready", piece: "ready.hs()" },
        },
        BreakableRule::IgnoreOldReplies => About {
            statement: "A node ignores a reply from an earlier term.",
            when_broken: "takes a reply from an earlier term for a reply in its present term",
            kept_by: KeptBy::Crate {
                section: "§5.1",
                injection: "The `term` of an old vote reply or append reply is rewritten to the node's own.",
            },
        },
        BreakableRule::KeepMatchingEntries => About {
            statement: "A follower deletes entries only where they conflict with the leader's.",
            when_broken: "cuts its log after the last entry of each append that it accepts",
            kept_by: KeptBy::Crate {
                section: "§5.3",
                injection: "After an append, its last entry is given to `raft_log.append` again, unless that entry is committed.",
            },
        },
        BreakableRule::ReportSnapshots => About {
            statement: "The leader is told what became of each snapshot that it sent.",
            when_broken: "never calls report_snapshot",
            kept_by: KeptBy::Host { method: "report_snapshot", piece: "raw.report_snapshot" },
        },
        BreakableRule::ApplyEmptyEntries => About {
            statement: "Every committed entry is applied, even one with no data.",
            when_broken: "skips entries with no data, such as the entry that ends a joint configuration",
            kept_by: KeptBy::Host { method: "apply", piece: "change_membership" },
        },
        BreakableRule::ApplyBeforeRead => About {
            statement: "A read is answered only once the store has reached the index that the leader named.",
            when_broken: "answers a read without waiting for its store",
            kept_by: KeptBy::Host { method: "due_reads", piece: "take_reads_up_to" },
        },
        BreakableRule::StepDownWhenRemoved => About {
            statement: "A leader that is no longer a voter steps down.",
            when_broken: "keeps leading after it is no longer a voter",
            kept_by: KeptBy::Host { method: "step_down_if_removed", piece: "become_follower" },
        },
        BreakableRule::AnswerAfterApply => About {
            statement: "A client hears of success only once its entry is applied.",
            when_broken: "tells a client of success as soon as propose returns Ok",
            kept_by: KeptBy::Host { method: "propose", piece: "add_proposal" },
        },
        BreakableRule::AnswerById => About {
            statement: "An applied entry answers the request whose id it carries.",
            when_broken: "answers the client that waits for an index, even if another entry is applied there",
            kept_by: KeptBy::Host { method: "take_request", piece: "take_proposal" },
        },
    }
}
