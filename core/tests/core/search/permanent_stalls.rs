use crate::support::{led, scenario};
use raftlens::explain::permanent_stall;

/// The scenario is said to be stuck in just this way, and, if it has a cure, no longer at its end.
#[track_caller]
fn assert_stuck(name: &str, is_cured: bool, wanted: &str) {
    let mut run = scenario(&format!("stuck/{name}"));
    assert_eq!(permanent_stall(&run.view(), run.past()).is_none(), is_cured);
    let mut said: Vec<String> = (0..=run.end())
        .filter_map(|cursor| {
            run.seek(cursor);
            permanent_stall(&run.view(), run.past()).map(|sentence| sentence.wording().to_string())
        })
        .collect();
    said.dedup();
    assert_eq!(said, [wanted]);
}

#[test]
fn a_promotion_that_nobody_heard_of() {
    let wanted = "No running node can be elected. Only n2 will campaign, and too few running voters would vote for it. n1 is not running.";
    assert_stuck("promotion-nobody-heard-of", true, wanted);
}

#[test]
fn a_snapshot_that_omits_a_voter() {
    let wanted = "n1 can never commit a new write in term 2: its saved snapshot does not list n2. n1 needs n2 for a majority, and a node ignores a snapshot that does not list it.";
    assert_stuck("snapshot-omits-a-voter", true, wanted);
}

#[test]
fn a_voter_in_a_later_term() {
    let wanted = "n1 can never commit a new write in term 2: n2 is in a later term. n1 needs n2 for a majority. Without pre-vote or check-quorum, a node ignores an older leader and does not tell it.";
    assert_stuck("voter-in-a-later-term", true, wanted);
}

#[test]
fn a_wiped_majority_that_halts() {
    let wanted = "n1 can never commit a new write in term 2: it needs n2 and n3, which have halted. n1 still counts on entries that were lost with a disk, so a restart would only halt again.";
    assert_stuck("wiped-majority-halts", true, wanted);
}

#[test]
fn every_disk_lost() {
    let wanted = "Every disk is blank, so no node will ever campaign. Raft cannot recover from this. An operator must start a new cluster, from a backup or from a log that is left.";
    assert_stuck("every-disk-lost", false, wanted);
}

#[test]
fn a_fault_that_is_still_going_on_is_no_permanent_stall() {
    for script in ["", "crash 1", "crash 1,2", "crash 2,3", "isolate 1", "reject 2,3", "wipe 3; restart 3"] {
        let run = led(&format!("{script}; run 30"));
        assert_eq!(permanent_stall(&run.view(), run.past()), None, "{script}");
    }
}
