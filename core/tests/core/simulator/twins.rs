use crate::support::{action, led, play};
use raftlens::explain::twins;
use raftlens::script::{parse_change, print_change, print_script};
use raftlens::share::{Moment, StoredTwin, Unreadable};
use raftlens::timeline::Timeline;
use raftlens::twin::Twin;

fn twin(run: &Timeline, change: &str) -> Twin {
    Twin::played(run, parse_change(change, run.settings()).unwrap())
}

fn first_difference(twin: &Twin) -> ((usize, usize), String) {
    let (place, difference) = twin.difference.as_ref().unwrap();
    (twin.pairs()[*place], twins::difference(difference).to_string())
}

#[test]
fn the_one_with_fewer_steps_in_a_line_waits() {
    let run = play("campaign 1; settle; run 2");
    let twin = twin(&run, "pre-vote=on");
    assert_eq!(twin.pairs()[6..], [(6, 6), (7, 7), (7, 8), (7, 9), (8, 10), (9, 11)]);
    assert_eq!((twin.place_of(7), twin.place_of(8)), (9, 10));
    assert_eq!(
        first_difference(&twin),
        ((1, 1), "n1 is candidate in this run, and is pre-candidate in its twin.".into())
    );
}

#[test]
fn only_the_named_rule_is_mended() {
    let run = led("break 1 vote-once; break 2 save-vote; campaign 3; deliver");
    let twin = twin(&run, "mend save-vote");
    assert_eq!(print_script(twin.timeline()), "campaign 1\nsettle\nbreak 1 vote-once\ncampaign 3\ndeliver\n");
    assert_eq!(first_difference(&twin).1, "n2 has saved no vote in this run, and has saved a vote for n3 in its twin.");
}

#[test]
fn a_message_id_is_carried_over_by_link_kind_and_place() {
    let run = led("propose 1 x=1; propose 1 x=2; drop m15");
    assert_eq!(print_script(twin(&run, "pre-vote=on").timeline()).lines().last(), Some("drop m19"));
}

#[test]
fn a_line_that_cannot_be_played_stops_the_twin_and_is_reported() {
    let said = |script, change| {
        let (run, twin) = (play(script), twin(&play(script), change));
        assert!(twin.has_caught_up(&run));
        (twins::stop(twin.stop.as_ref().unwrap()).to_string(), twin.timeline().end())
    };
    assert_eq!(
        said("campaign 1; deliver m1; run 5", "pre-vote=on"),
        ("The twin cannot play “deliver m1”, and stops before it: it has no vote in flight from n1 to n2.".into(), 1)
    );
    assert_eq!(
        said("timeout 1 12; run 5", "election-tick=20").0,
        "The twin cannot play “timeout 1 12”, and stops before it: there, with this cluster's settings, raft-rs allows no timeout of 12."
    );
}

#[test]
fn a_twin_keeps_up_with_a_run_that_grows() {
    let mut run = led("run 2");
    let mut grown = twin(&run, "loop=blocking");
    for line in ["run 1", "slow 1 disk 30", "write x=1", "run 25"] {
        run.extend(action(line)).unwrap();
        while grown.advance(&run) {}
    }
    let whole = twin(&run, "loop=blocking");
    assert_eq!((grown.pairs(), grown.timeline().view()), (whole.pairs(), whole.timeline().view()));
    assert_eq!(first_difference(&grown).1, "n1 is not frozen in this run, and is waiting for its disk in its twin.");
}

#[test]
fn branches_are_lined_up_line_by_line() {
    let run = led("run 2; crash 2");
    let mut twin = Twin::branch(&run, "other".into(), led("run 3; crash 3; run 1"));
    while twin.advance(&run) {}
    assert_eq!(twin.pairs()[9..], [(9, 9), (9, 10), (10, 11), (10, 12)]);
    assert_eq!(first_difference(&twin), ((9, 10), "The command is none in this run, and “run 3” in its twin.".into()));
}

#[test]
fn a_change_reads_back_and_a_bad_one_says_why() {
    let settings = *play("cluster 3 pre-vote=on").settings();
    for text in ["mend", "mend vote-once", "pre-vote=off", "batching=off loop=blocking"] {
        assert_eq!(print_change(&parse_change(text, &settings).unwrap(), &settings), text);
    }
    for (text, cause) in
        [("", "is missing"), ("mend nothing", "nothing"), ("reads=lease", "needs check-quorum"), ("pre-vote", "`=`")]
    {
        let error = parse_change(text, &settings).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_link_to_twins_holds_both_scripts() {
    let run = play("break 1 vote-once; campaign 1");
    let moment = Moment { twin: Some(StoredTwin::of(&twin(&run, "mend"), &run)), ..Moment::of(&run) };
    assert_eq!(moment.to_saved(), "raftlens 3 2\ntwin 11 mend\ncampaign 1\nbreak 1 vote-once\ncampaign 1\n");
    assert!(moment.to_fragment().starts_with("#/run/3.") && Moment::of(&run).to_fragment().starts_with("#/run/3."));
    assert_eq!(Moment::from_fragment(&moment.to_fragment()), Ok(moment));
    for damaged in ["raftlens 3 0\ncampaign 1\n", "raftlens 3 0\ntwin 99 mend\nrun\n", "raftlens 3 0\ntwin 1 mend\nй"]
    {
        assert_eq!(Moment::from_saved(damaged), Err(Unreadable::Damaged));
    }
}
