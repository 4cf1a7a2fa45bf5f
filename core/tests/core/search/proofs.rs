//! One run for each condition in search/proof.rs, whose verdict would differ without it.
//! Most were found by a random search against a prover that lacked the condition, and then shrunk.

use crate::support::play;
use raftlens::model::Fate;
use raftlens::script::parse_entry_name;
use raftlens::search::{Verdict, prove};

/// A condition, an entry, a run, and commands that would refute the verdict that the condition withholds.
#[rustfmt::skip]
const REFUTED: &[(&str, &str, &str, &str)] = &[
    ("Gone: no node holds it", "3@2",
        "cluster 3 batching=off; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; conf 3 add-voter 1 \
         remove 2,3 explicit",
        "run 4"),
    ("Gone: no message carries it", "2@2",
        "cluster 5; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; wipe 1",
        "deliver 1->*; campaign 2; settle"),
    ("Gone: no crash can bring it back", "3@2",
        "cluster 3 batching=off; campaign 3; deliver *->2; deliver; deliver 3->2; propose 3 x=1; drop; campaign \
         2; deliver; stall 3 disk; settle 2,3",
        "crash 3; resume 3; restart 3; campaign 3; settle"),
    ("A commit displaces nothing after a wipe", "2@2",
        "cluster 5; campaign 1; deliver; campaign 4; deliver; deliver; hold m21; deliver; wipe 3; restart 3; \
         deliver; wipe 2; restart 2",
        "campaign 1; settle"),
    ("No overwrite waits for a disk", "3@2",
        "cluster 3 batching=off; campaign 3; deliver *->2; deliver; deliver 3->2; propose 3 x=1; drop; campaign \
         2; deliver; stall 3 disk; settle 2,3",
        "crash 3; resume 3; restart 3; campaign 3; settle"),
    ("Only a saved term rules a message out", "2@2",
        "cluster 3 batching=off; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; drop 3->2; stall 1 disk; \
         campaign 1; wipe 3",
        "crash 1; restart 1; deliver; campaign 1; resume 1,2,3; run 8"),
    ("Only a synced copy makes a keeper", "4@3",
        "cluster 2 batching=off; campaign 1; deliver 1->2; deliver 2->1; deliver 1->2; conf 1 add-learner 1; \
         settle 1; deliver; stall 2 disk; settle; campaign 2",
        "crash 2"),
    ("Holders block only a side that ranks below the entry", "2@2",
        "cluster 5 batching=off; campaign 1; deliver 1->* vote; campaign 4; deliver; deliver; stall 4 disk; \
         campaign 1; deliver 1->* vote; deliver *->1 vote-reply; deliver; deliver; deliver",
        "resume 4; campaign 4; settle"),
    ("A leader may commit an earlier change alone", "5@2",
        "cluster 2 batching=off; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; propose 1 x=1; tick 3 on \
         1; deliver 1->2; deliver 2->1; deliver 1->2; deliver m9; conf 1 add-learner 1; tick 3 on 1; conf 1 \
         remove 2",
        "deliver m14; deliver 1->2; deliver 2->1; campaign 2; deliver 2->* vote; deliver *->2 vote-reply; \
         campaign 2"),
    ("Or have made an earlier entry in the same term", "6@3",
        "campaign 1; deliver 1->* vote; deliver; deliver 1->2; conf 2 remove 1; deliver 2->1; deliver 1->2; \
         campaign 2; settle; conf 2 add-learner 2; deliver; conf 2 add-voter 2 remove 3 explicit",
        "campaign 3; settle; campaign 3"),
    ("An append in flight raises its side's term", "2@2",
        "cluster 5; campaign 4; deliver 4->5; deliver; stall 4 disk; deliver 3->4; crash 4",
        "deliver 4->*; campaign 1; settle"),
    ("A blocker's later term is synced", "2@2",
        "cluster 3 batching=off; campaign 1; campaign 1; stall 1 disk; campaign 3; deliver 3->* vote; deliver \
         *->3 vote-reply; deliver m3; deliver 1->3; deliver 2->1; deliver 1->2",
        "crash 1; resume 1; restart 1; campaign 3; settle"),
    ("Without batching, the blockers agree on their earlier entries", "4@5",
        "cluster 5 batching=off; campaign 2; deliver; deliver; deliver; deliver 1->2; propose 2 x=4; deliver; \
         campaign 4; deliver 4->* vote; deliver *->4 vote-reply; campaign 1; deliver 1->* vote; campaign 4; \
         deliver 4->* vote; deliver *->4 vote-reply; deliver; deliver; deliver *->3; campaign 3; deliver 3->* \
         vote; deliver *->3 vote-reply; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; deliver",
        "deliver; campaign 4; settle"),
    ("After a wipe, every earlier configuration counts", "4@2",
        "campaign 1; deliver 1->3; deliver 3->1; conf 1 remove 3; deliver 1->3; deliver 3->1; deliver 1->3; \
         settle 1; conf 1 remove 1; deliver *->2; wipe 3; restart 3",
        "campaign 2; deliver 2->* vote; deliver *->2 vote-reply"),
    ("Each committed configuration counts", "4@3",
        "cluster 5 batching=off; campaign 5; deliver 5->* vote; deliver *->5 vote-reply; conf 5 remove 5; settle; \
         campaign 1; deliver 1->* vote; deliver *->1 vote-reply",
        "drop; campaign 2; settle"),
    ("A node may win before it applies the last change", "4@3",
        "cluster 5 batching=off; campaign 2; deliver 2->* vote; deliver *->2 vote-reply; deliver; deliver; conf 2 \
         remove 5; deliver; settle 2,5; campaign 1; deliver 1->* vote; deliver *->1; deliver *->4",
        "drop; campaign 3; settle"),
    ("An append in flight may leave a node so", "9@5",
        "campaign 3; settle; conf 3 add-voter 3; conf 3 add-learner 3; tick 3 on 3; deliver 3->2; deliver 2->3; \
         conf 3 add-voter 4 remove 1,2 explicit; campaign 1; deliver 1->* vote; campaign 2; deliver 2->* vote; \
         deliver *->2 vote-reply; deliver; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; tick 3 on 3; \
         deliver 3->1; deliver 1->3; deliver 3->1; deliver 1->3; propose 3 x=6; deliver 3->2; deliver 2->3; tick \
         3 on 3; settle 2,3; conf 3 add-learner 1; deliver *->1; hold m72; deliver 1->3; propose 3 x=12; deliver \
         m75",
        "deliver m69; drop; campaign 2; deliver; deliver"),
    ("Only a saved commit index shows that it has heard", "4@2",
        "start 4; campaign 2; deliver 2->* vote; deliver *->2 vote-reply; deliver; conf 2 remove 3; deliver 1->2; \
         deliver; stall 2 apply; stall 2 disk; drop; conf 2 remove 4; deliver 2->1; deliver; deliver 2->1",
        "crash 2,3; resume 2,3,4; restart 2,3; campaign 2; settle 2,3,4"),
];

/// Conditions that the arguments rest on, though no refutation of these verdicts is known.
#[rustfmt::skip]
const WITHHELD: &[(&str, &str, &str)] = &[
    ("No safety property has broken", "2@4",
        "campaign 3; deliver 3->* vote; deliver *->3 vote-reply; deliver m6; campaign 1; deliver; wipe 3; restart \
         3; campaign 1; deliver 1->3; deliver 3->1; deliver"),
    ("No node has won one term twice", "7@4",
        "cluster 3 batching=off; campaign 1; deliver *->2; deliver; propose 1 x=1; conf 1 remove 1; deliver; conf \
         1 remove 3; deliver 2->1; deliver 3->1; deliver; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; \
         deliver 3->1; deliver 1->3; deliver 3->2; deliver 2->3; campaign 1; deliver 1->3 vote; deliver 1->2 \
         vote; campaign 3; deliver 3->* vote; hold vote-reply; wipe 2; deliver m36; wipe 3; restart 3; restart 2; \
         settle; deliver m33; deliver 1->3; deliver 3->1; deliver m43; deliver; deliver; campaign 3; deliver 3->* \
         vote; deliver *->3 vote-reply"),
    ("No wiped node's vote request is in flight", "2@2",
        "cluster 2 batching=off; wipe 1; restart 1; campaign 2; deliver; settle 2; deliver; deliver; deliver \
         2->1; campaign 1"),
    ("No vote for a wiped node is in flight", "2@2",
        "cluster 5 batching=off; campaign 3; deliver; hold m6; deliver; deliver; wipe 3"),
    ("After a wipe, no message waits for a disk", "2@2",
        "cluster 3 batching=off; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; deliver; stall 1 disk; \
         wipe 2; campaign 3; deliver 3->* vote"),
    ("After a wipe, a displaced entry is not in flight", "3@2",
        "campaign 3; settle; propose 3 x=2; campaign 2; deliver 2->* vote; wipe 1; settle 2,3"),
    ("No wiped node holds a displaced entry", "3@3",
        "cluster 4 batching=off; campaign 3; deliver 3->4 vote; wipe 2; restart 2; settle 2,3; deliver; campaign \
         2; deliver 2->* vote; deliver *->2 vote-reply; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; \
         deliver 3->4"),
    ("A candidate that may win raises its side's term", "5@3",
        "cluster 3 batching=off; campaign 3; deliver; deliver m4; conf 3 remove 2; deliver m5; deliver 1->3; \
         deliver; deliver 1->3; deliver; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; deliver; propose \
         1 x=5; deliver; campaign 2"),
    ("Without batching, no candidate with an early log may win", "x=1",
        "cluster 7 batching=off; campaign 1; settle; propose 1 x=1; drop; campaign 7; deliver 7->2; deliver 7->3; \
         deliver 7->4; hold vote-reply; drop vote; campaign 2; deliver 2->3 vote; deliver 2->4 vote; deliver 2->5 \
         vote; deliver *->2 vote-reply; drop 2->*; campaign 3; deliver 3->4 vote; deliver 3->5 vote; deliver 3->6 \
         vote; deliver *->3 vote-reply; deliver 3->4; deliver 3->5; drop 3->*; drop append-reply"),
    ("After a wipe, no candidate on the side may win", "4@7",
        "cluster 4 batching=off; wipe 4; restart 4; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; \
         propose 3 x=1; hold m9; settle; campaign 1; deliver 1->* vote; hold vote-reply; campaign 2; campaign 2; \
         campaign 2; deliver; campaign 1; deliver 1->3; deliver *->4; deliver 3->1; deliver m50; deliver 1->3"),
    ("So may a candidate that wins", "6@4",
        "cluster 3 batching=off; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; conf 1 remove 2; stall 2 \
         disk; campaign 3; deliver 3->* vote; campaign 1; settle; crash 2; restart 2; campaign 2; conf 1 \
         add-voter 2; conf 1 add-voter 4; campaign 3; deliver 3->* vote"),
    ("That one may be on the side", "5@3",
        "cluster 3 batching=off; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; deliver 3->1; deliver \
         1->3; start 4; conf 3 add-voter 4; deliver 3->1; deliver 1->3; conf 3 add-learner 4; deliver; campaign \
         1; stall 1 disk; stall 3 disk; settle"),
    ("Against the holders, every pending change counts", "x=1",
        "cluster 6; campaign 1; settle; conf 1 remove 2; propose 1 x=1; drop; crash 1; campaign 2; deliver 2->3 \
         vote; deliver 2->4 vote; deliver 2->5 vote; deliver *->2 vote-reply; drop 2->*; campaign 3; deliver 3->4 \
         vote; deliver 3->5 vote; deliver 3->6 vote; deliver *->3 vote-reply; deliver 3->4; drop"),
    ("After a wipe, every pending change counts", "4@2",
        "cluster 2 batching=off; campaign 2; deliver 2->* vote; deliver *->2 vote-reply; wipe 1; conf 2 remove 2; \
         propose 2 x=4; crash 2"),
    ("After a wipe, the side has no leader", "4@2",
        "cluster 2; campaign 1; wipe 2; restart 2; settle; conf 1 add-learner 1; stall 1 apply; deliver 1->2; \
         deliver 2->1; deliver; conf 1 remove 1; campaign 2"),
    ("So does a snapshot", "x=1",
        "cluster 5 batching=off; campaign 1; settle; conf 1 add-learner 6; settle; start 6; propose 1 x=1; \
         deliver 1->2; drop; campaign 5; stall 5 disk; deliver 5->3; deliver 5->4; deliver vote-reply; deliver \
         5->6; deliver 6->5; crash 5; drop vote; drop append; crash 1; restart 1; campaign 1; drop vote; campaign \
         1; deliver 1->2 vote; deliver 1->3 vote; deliver *->1 vote-reply; deliver 1->3; deliver 3->1; deliver \
         1->3; drop 1->*; drop 3->1"),
    ("After a wipe, a later term blocks nobody", "2@2",
        "cluster 4 batching=off; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; conf 1 add-learner 4; \
         campaign 2; deliver 2->* vote; deliver; wipe 3; deliver 2->4"),
    ("Without batching, some blocker holds each later entry in flight", "x=1",
        "cluster 5 batching=off; campaign 1; settle; propose 1 x=1; drop; campaign 2; deliver 2->3 vote; deliver \
         2->4 vote; deliver *->2 vote-reply; drop; campaign 3; deliver 3->4 vote; deliver 3->5 vote; deliver *->3 \
         vote-reply; deliver 3->4; deliver 4->3; drop; stall 3 disk; propose 3 y=1; crash 3"),
    ("Without batching, every blocker holds each earlier entry in flight", "x=1",
        "cluster 7 batching=off; campaign 1; settle; start 8; conf 1 add-learner 8; run 9; settle; propose 1 z=1; \
         deliver 1->5; drop; propose 1 x=1; drop; campaign 5; stall 5 disk; deliver 5->2; deliver 5->3; deliver \
         5->4; deliver vote-reply; deliver 5->8; deliver 8->5; crash 5; drop 5->1; drop 5->2; drop 5->3; drop \
         5->4; drop 5->6; drop 5->7; campaign 2; deliver 2->3 vote; deliver 2->4 vote; deliver 2->6 vote; deliver \
         *->2 vote-reply; drop 2->*; campaign 3; deliver 3->4 vote; deliver 3->6 vote; deliver 3->7 vote; deliver \
         *->3 vote-reply; deliver 3->4; deliver 3->6; drop 3->*; drop *->3"),
    ("A candidate in the commit's own term or before may lack it", "5@3",
        "cluster 3 batching=off; campaign 3; deliver; deliver m4; conf 3 remove 2; deliver m5; deliver 1->3; \
         deliver; deliver 1->3; deliver; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; deliver; propose \
         1 x=5; deliver; campaign 2"),
    ("After a wipe, a candidate may win without a committed entry", "4@4",
        "cluster 5; campaign 1; settle; isolate 5; propose 1 x=1; settle; heal; wipe 4; restart 4; campaign 5; \
         deliver 5->4; deliver 4->5; drop; crash 1; restart 1; campaign 1; drop; campaign 1; deliver 1->2 vote; \
         deliver 1->3 vote; deliver *->1 vote-reply; deliver 1->2; drop 2->1; drop 1->3; drop 1->5; deliver 1->4; \
         deliver 4->1; deliver 1->4; deliver 4->1; deliver 1->4; drop"),
    ("Votes in flight count", "2@2",
        "cluster 5 batching=off; campaign 3; deliver 3->5 vote; campaign 4; deliver 4->* vote; deliver *->4 \
         vote-reply; deliver *->1; deliver 4->5"),
    ("Votes in hand count", "2@2",
        "cluster 5; campaign 4; campaign 5; deliver 5->1; deliver; settle 3,4; deliver m17"),
    ("After a wipe, no conf change conflicts with the entry", "2@2",
        "cluster 4 batching=off; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; conf 1 add-learner 4; \
         campaign 2; deliver 2->* vote; deliver; wipe 3; deliver 2->4"),
];

/// Conditions without which a verdict would be missed.
#[rustfmt::skip]
const PROVED: &[(&str, &str, Verdict, &str)] = &[
    ("An unsynced overwrite matters only on a node that held the entry", "3@3", Verdict::Doomed,
        "cluster 5; campaign 2; deliver 2->* vote; deliver *->2 vote-reply; campaign 1; deliver 1->* vote; \
         deliver *->1 vote-reply; stall 2 disk; deliver; propose 1 x=4; wipe 1"),
    ("A conflicting commit displaces it", "2@2", Verdict::Doomed,
        "cluster 5 batching=off; campaign 3; deliver 3->* vote; deliver; stall 3 disk; campaign 2; deliver 2->* \
         vote; deliver *->2 vote-reply; deliver; deliver"),
    ("A refusal for a wiped node does no harm", "2@2", Verdict::Safe,
        "cluster 2 batching=off; campaign 1; deliver; campaign 2; settle 1; wipe 2"),
    ("A term's first entry can be the witness", "2@2", Verdict::Doomed,
        "cluster 5; campaign 1; deliver; campaign 4; deliver; deliver; hold m21; deliver; wipe 3"),
    ("So can the last committed entry", "2@2", Verdict::Doomed,
        "cluster 3 batching=off; wipe 2; restart 2; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; \
         campaign 3; deliver 3->* vote; settle 2,3"),
    ("A message from before its recipient's term is dead", "2@2", Verdict::Doomed,
        "cluster 5 batching=off; campaign 2; deliver; deliver; campaign 4; deliver 4->* vote; deliver *->4 \
         vote-reply; deliver 4->2"),
    ("Every holder blocks a side that ranks below the entry", "3@2", Verdict::Safe,
        "cluster 3 batching=off; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; deliver; deliver; \
         propose 3 x=4; deliver *->2"),
    ("Then no candidate can lower a blocker", "3@2", Verdict::Safe,
        "cluster 2 batching=off; campaign 1; deliver m1; deliver; conf 1 leave-joint; crash 1; restart 1; deliver \
         m3; campaign 1"),
    ("Nor can one with batching", "x=1", Verdict::Doomed,
        "cluster 7; campaign 1; settle; propose 1 x=1; drop; campaign 7; deliver 7->2; deliver 7->3; deliver \
         7->4; hold vote-reply; drop vote; campaign 2; deliver 2->3 vote; deliver 2->4 vote; deliver 2->5 vote; \
         deliver *->2 vote-reply; drop 2->*; campaign 3; deliver 3->4 vote; deliver 3->5 vote; deliver 3->6 vote; \
         deliver *->3 vote-reply; deliver 3->4; deliver 3->5; drop 3->*; drop append-reply"),
    ("Nor one whose own log is later", "3@3", Verdict::Doomed,
        "cluster 5 batching=off; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; campaign 5; campaign 3; \
         deliver 3->* vote; settle; propose 3 x=2; propose 3 x=3; campaign 4; deliver 4->* vote; deliver *->4 \
         vote-reply; campaign 2; deliver 2->* vote; deliver *->2 vote-reply; campaign 5; deliver 5->* vote; \
         campaign 4; campaign 5; campaign 2; deliver 2->* vote; deliver *->2 vote-reply; deliver; deliver m115; \
         deliver; campaign 4"),
    ("No leader stops short of its term's first entry", "4@4", Verdict::Safe,
        "cluster 2; campaign 1; deliver; deliver; conf 1 remove 1; campaign 2; deliver; campaign 1; deliver; \
         deliver"),
    ("A pending change that cannot commit alone does not count", "4@2", Verdict::Safe,
        "cluster 2 batching=off; campaign 1; deliver 1->* vote; deliver; conf 1 add-voter 4; propose 1 x=5; \
         campaign 2; deliver 2->* vote"),
    ("A log that a crash would shorten ranks below the entry", "2@2", Verdict::Safe,
        "cluster 3 batching=off; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; stall 2 disk; deliver"),
    ("The author's earlier appends are of the entry's own log", "3@2", Verdict::Safe,
        "cluster 2 batching=off; campaign 1; deliver 1->* vote; deliver *->1 vote-reply; propose 1 x=1"),
    ("With batching, a blocker cannot fall back", "2@3", Verdict::Doomed,
        "cluster 5; campaign 5; deliver 5->* vote; deliver *->5 vote-reply; campaign 4; deliver 4->* vote; \
         campaign 5; deliver; deliver; campaign 3; deliver 3->* vote; deliver *->3 vote-reply; deliver 3->1"),
    ("Nor can blockers that agree", "2@2", Verdict::Doomed,
        "cluster 5 batching=off; campaign 1; deliver 1->* vote; deliver; campaign 4; deliver 4->* vote; campaign \
         3; deliver; deliver; deliver *->2"),
    ("Appends from too early a term cannot lower them", "x=1", Verdict::Doomed,
        "cluster 5 batching=off; campaign 1; settle; start 6; conf 1 add-learner 6; run 9; settle; propose 1 x=1; \
         drop 1->2; drop 1->3; drop 1->4; drop 1->5; campaign 2; deliver 2->3 vote; deliver 2->4 vote; deliver \
         *->2 vote-reply; drop 2->*; campaign 3; deliver 3->4 vote; deliver 3->5 vote; deliver *->3 vote-reply; \
         deliver 3->4; drop 3->*; drop 4->3"),
    ("No candidate wins a later term without a committed entry", "4@3", Verdict::Safe,
        "campaign 1; deliver; deliver; conf 1 remove 1; settle 1,3; campaign 3; deliver 3->* vote; deliver *->3 \
         vote-reply; campaign 2"),
    ("A candidate that lacks the votes does not count", "2@2", Verdict::Safe,
        "cluster 2 batching=off; campaign 1; deliver 1->2; deliver 2->1; campaign 2"),
    ("A conf change does not count against itself", "3@2", Verdict::Safe,
        "cluster 2 batching=off; campaign 1; deliver 1->2; deliver 2->1; conf 1 add-learner 1"),
    ("After a wipe, a change that follows the entry is no conflict", "2@2", Verdict::Safe,
        "cluster 3 batching=off; campaign 2; deliver 2->* vote; deliver *->2 vote-reply; conf 2 remove 3; \
         deliver; wipe 2"),
    ("Configurations before the last two do not count", "4@3", Verdict::Safe,
        "cluster 5 batching=off; campaign 5; deliver 5->* vote; deliver *->5 vote-reply; conf 5 remove 5; settle; \
         campaign 1; deliver 1->* vote; deliver *->1 vote-reply; deliver 1->3"),
    ("Nor does the older, once every possible winner has left it", "4@3", Verdict::Safe,
        "cluster 5 batching=off; campaign 5; deliver 5->* vote; deliver *->5 vote-reply; conf 5 remove 5; settle; \
         campaign 1; deliver 1->* vote; deliver *->1 vote-reply; deliver 1->3"),
];

fn proved(name: &str, script: &str) -> Option<Verdict> {
    let run = play(script);
    let entry = run.past().find(&parse_entry_name(name).unwrap()).unwrap();
    prove(&run.view(), run.past(), entry).map(|proof| proof.verdict())
}

#[test]
fn a_verdict_that_a_later_run_would_refute_is_withheld() {
    for (condition, name, script, sequel) in REFUTED {
        assert_eq!(proved(name, script), None, "{condition}");
        let run = play(&format!("{script}; {sequel}"));
        let (past, view) = (run.past(), run.view());
        let entry = past.find(&parse_entry_name(name).unwrap()).unwrap();
        let is_led_without = view.leader().is_some_and(|leader| leader.term > entry.term && !leader.log.holds(entry));
        assert!(past.fate(entry) != Fate::Uncommitted || is_led_without, "{condition}");
    }
}

#[test]
fn a_verdict_that_the_arguments_do_not_cover_is_withheld() {
    for (condition, name, script) in WITHHELD {
        assert_eq!(proved(name, script), None, "{condition}");
    }
}

#[test]
fn each_refinement_proves_something() {
    for (condition, name, verdict, script) in PROVED {
        assert_eq!(proved(name, script), Some(*verdict), "{condition}");
    }
}
