use crate::support::{failure, led, play};
use raftlens::script::decode;

#[track_caller]
fn assert_names(script: &str, limit: &str) {
    let error = failure(script).to_string();
    assert!(error.contains(limit), "{error}");
}

#[test]
fn node_ids() {
    play("cluster 15; campaign 15; settle; expect leaders = 15");
    for script in ["cluster 16", "cluster 0", "start 16", "crash 0", "crash 99999999999999999999999"] {
        assert_names(script, "from 1 to 15");
    }
}

#[test]
fn script_size() {
    let full = "#".repeat(1 << 20);
    play(&decode(full.as_bytes()).unwrap());
    assert_names(&format!("{full}#"), "1 MiB");
    assert!(decode(format!("{full}#").as_bytes()).unwrap_err().cause.contains("1 MiB"));
}

#[test]
fn ticks() {
    assert_names("run 100001", "from 0 to 100000");
    let error = failure("cluster 1; run 100000; tick");
    assert_eq!((error.line, error.cause.as_str()), (3, "this goes past the limit of 100,000 ticks a run"));
}

#[test]
fn messages_in_flight() {
    assert_names(&format!("campaign 1{}", "; duplicate vote".repeat(13)), "10,000 messages");
}

#[test]
fn the_size_of_a_write_in_bytes() {
    play(&format!("propose 1 x={}", "é".repeat(127)));
    assert_names(&format!("propose 1 xy={}", "é".repeat(127)), "256 bytes");
}

#[test]
fn total_work() {
    // Every retry carries all the entries, which is much work in few events.
    let script = format!("campaign 1; settle; reject 2,3; {}run 90000", "propose 1 x=1; ".repeat(1000));
    assert_names(&script, "5,000,000 units of work");
}

#[test]
fn the_length_of_one_line() {
    assert_names(&format!("expect tick = 0{}", " and tick = 0".repeat(32)), "32 claims");
    assert_names(&format!("conf 1{}", " remove 2".repeat(46)), "45 changes");
}

/// Such an append travels without the crate's copy of its entries.
#[test]
fn a_long_append_arrives_whole_even_as_a_copy() {
    let writes: String = (0..20).map(|nth| format!("propose 1 x={nth}; ")).collect();
    let run = led(&format!("isolate 3; {writes}settle; heal; tick 3 on 1; deliver; deliver; deliver; deliver"));
    let long =
        run.view().messages.iter().map(|flight| flight.message).find(|message| message.entry_count == 20).unwrap();
    let copied = format!("duplicate {0}\ndrop {0}\nsettle\nexpect n3 value x = 19", long.id);
    assert_eq!(raftlens::script::play_more(&run, &copied).err(), None);
}

#[test]
fn a_long_quiet_run_of_the_largest_cluster_stays_within_the_limit() {
    play("cluster 15 heartbeat-tick=1; campaign 1; settle; propose 1 x=1; run 85000; expect x=1 is committed");
}

/// Each claim once went through the whole history, and together they passed the limit on work.
#[test]
fn a_count_after_each_write_costs_next_to_nothing() {
    led(&"propose 1 x=1; settle; expect count elections = 1; ".repeat(10_000));
}

#[test]
fn a_search_for_words_after_each_write_reads_each_event_once() {
    let round = "propose 1 x=1\nsettle\nexpect not said \"halts\" and not n2 logged \"conflict\"\n";
    let script = format!("campaign 1\nsettle\n{}expect said \"x=1\"", round.repeat(2_000));
    assert_eq!(raftlens::script::play(&script).unwrap().past().operations().len(), 2_000);
    let later = "expect not said \"crashes\"\ncrash 1\nexpect said \"crashes\"\ntick\nexpect not said \"crashes\"";
    assert_eq!(raftlens::script::play(later).err().unwrap().line, 5);
}
