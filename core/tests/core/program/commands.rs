use crate::support::{Outcome, in_package, raftlens};

fn run_scenario(name: &str) -> Outcome {
    raftlens(&["run", in_package(&format!("scenarios/{name}.raft")).to_str().unwrap()], "")
}

#[test]
fn prints_a_short_story_and_with_all_every_line_and_the_lives() {
    let path = in_package("scenarios/replication/rejected-then-overwritten.raft");
    let [short, all] = [&["run"][..], &["run", "--all"]].map(|command| {
        let Outcome { status, out, err } = raftlens(&[command, &[path.to_str().unwrap()]].concat(), "");
        assert_eq!((status, err.as_str()), (0, ""));
        assert!(out.starts_with("x=1 was never committed, and is in no log."), "{out}");
        assert!(out.contains("\n  n2 leader, term 3    [2:new-term]  [3:new-term]\n"), "{out}");
        out
    });
    assert!(short.contains("\n# Both followers reject x=1, so only n1 has it.\n"), "{short}");
    for line in [
        "> propose 1 x=1",
        "The life of x=1 (index 3, term 2): overwritten",
        "  Ticks 0-11: n2 and n3 reject the entry, because they were told to. (×10)",
    ] {
        assert!(all.lines().any(|printed| printed == line) && !short.contains(line), "{line}\n{all}");
    }
}

#[test]
fn prints_the_state_as_json() {
    let Outcome { status, out, .. } =
        raftlens(&["run", "--json", "-"], "cluster 1\ncampaign 1\npropose 1 x=1\nread 1 x");
    let wanted = serde_json::json!({
        "tick": 0,
        "nodes": [{
            "id": 1, "status": "up", "role": "leader", "term": 2, "commit": 3, "snapshot_index": 1,
            "applied": 3, "synced": 3, "paused": false, "broken": [],
            "voters": [1], "outgoing": [], "learners": [], "values": {"x": "1"},
            "log": [{"index": 2, "term": 2, "data": ""}, {"index": 3, "term": 2, "data": "x=1"}],
        }],
        "messages": [],
        "entries": [
            {"index": 2, "term": 2, "data": "", "fate": "committed"},
            {"index": 3, "term": 2, "data": "x=1", "fate": "committed"},
        ],
        "reads": [{"node": 1, "key": "x", "value": "1", "answered": true}],
        "violations": [],
        "operations": [
            {"client": null, "request": "write x=1", "tries": 1, "value": null, "status": "ok", "took": 0},
            {"client": null, "request": "get x", "tries": 1, "value": "1", "status": "ok", "took": 0},
        ],
        "linearizable": true,
    });
    assert_eq!((status, serde_json::from_str::<serde_json::Value>(&out).unwrap()), (0, wanted));
}

#[test]
fn a_violation_is_reported_with_status_0() {
    let Outcome { status, out, .. } = run_scenario("membership/wiped-node-votes-twice");
    assert_eq!((status, out.contains("Election safety is broken")), (0, true));
}

#[test]
fn a_failed_expect_is_status_1() {
    let Outcome { status, out, err } = raftlens(&["run", "--json", "-"], "expect leaders = 1");
    assert_eq!((status, out.as_str(), err.lines().next()), (1, "", Some("error: this does not hold: leaders is none")));
}

#[test]
fn bad_input_is_status_2_with_a_caret() {
    let Outcome { status, err, .. } = raftlens(&["run", "-"], "run\ndrop apend");
    let report = [
        "error: expected a kind of message, found `apend`",
        " --> <stdin>: line 2, column 6",
        "  |",
        "  |",
        "2 | drop apend",
        "  |      ^",
        "  = help: did you mean `append`?",
    ];
    assert_eq!((status, err.lines().collect()), (2, report.to_vec()));
}

#[test]
fn a_missing_file_or_argument_is_status_2() {
    let Outcome { status, err, .. } = run_scenario("absent");
    assert_eq!((status, err.starts_with("error: cannot read")), (2, true));
    assert_eq!(raftlens(&["run"], "").status, 2);
}

#[test]
fn terminal_escapes_stay_inert() {
    let text = "\u{1b}[31m\u{9b}0m\u{7}";
    let script = format!("campaign 1\nsettle\npropose 1 {text}={text} # {text}\nsettle\nread 1 {text} local\n");
    for ending in ["", text, &format!("expect n1 value {text} = 1"), &format!("expect x={text} is committed")] {
        for arguments in [&["run", "-"][..], &["run", "--json", "-"]] {
            let Outcome { out, err, .. } = raftlens(arguments, &format!("{script}{ending}"));
            let shown = out + &err;
            assert!(shown.contains("[31m") && !shown.replace('\n', "").contains(char::is_control), "{shown:?}");
        }
    }
    let state: serde_json::Value = serde_json::from_str(&raftlens(&["run", "--json", "-"], &script).out).unwrap();
    assert_eq!(state["reads"][0]["value"], text);
}

const REJECTED: &str = "campaign 1\nsettle\nreject 2,3\npropose 1 x=1\nrun 12\n";

fn futures_as_json(script: &str, entry: &str) -> serde_json::Value {
    let Outcome { status, out, err } = raftlens(&["futures", "--json", "-", entry], script);
    assert_eq!((status, err.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

#[test]
fn appending_a_printed_future_gives_its_fate() {
    let (answer, text) = (futures_as_json(REJECTED, "x=1"), raftlens(&["futures", "-", "3@2"], REJECTED).out);
    assert_eq!(answer["verdict"], "open");
    assert!(text.starts_with("x=1 (index 3, term 2): open\n"), "{text}");
    for (ending, fate) in [("commit", "committed"), ("overwrite", "overwritten")] {
        let lines: Vec<_> = answer[ending].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
        let outcome = raftlens(&["run", "-"], &format!("{REJECTED}{}\nexpect x=1 is {fate}", lines.join("\n")));
        assert_eq!((outcome.status, outcome.err.as_str()), (0, ""));
        assert!(text.contains(&lines.join("\n  ")), "{text}");
    }
}

#[test]
fn an_ending_already_reached_is_empty_and_an_impossible_one_is_null() {
    let wanted = serde_json::json!({
        "verdict": "committed",
        "reason": "n1's new-term entry was committed at tick 0. Only lost data, a forced membership or a broken rule can undo that.",
        "commit": [],
        "overwrite": null,
    });
    assert_eq!(futures_as_json(REJECTED, "2@2"), wanted);
}

#[test]
fn a_bad_entry_name_is_status_2() {
    // The name is checked before the script is read, so a script sent with a bad one would break the pipe.
    for (name, script, cause) in
        [("x", "", "`x` does not name an entry"), ("y=2", REJECTED, "no log has ever held y=2")]
    {
        let Outcome { status, out, err } = raftlens(&["futures", "--json", "-", name], script);
        assert_eq!((status, out.as_str(), err.lines().next()), (2, "", Some(format!("error: {cause}").as_str())));
    }
}

#[test]
fn what_find_prints_can_be_appended_to_the_file() {
    let script = "break 2 vote-once\n";
    let Outcome { status, out, err } = raftlens(&["find", "-", "violations", "!=", "none"], script);
    assert_eq!((status, err.as_str()), (0, ""));
    assert_eq!(raftlens(&["run", "-"], &format!("{script}{out}expect violations != none")).status, 0, "{out}");

    let answer = |script, claim| {
        serde_json::from_str::<serde_json::Value>(&raftlens(&["find", "--json", "-", claim], script).out).unwrap()
    };
    assert_eq!(
        answer(script, "expect violations != none")["found"],
        serde_json::json!(out.lines().collect::<Vec<_>>())
    );
    let hidden = answer("break 1,2,3 commit-own-term", "violations != none");
    assert!(hidden["found"].is_null() && hidden["try"] == "batching=off", "{hidden}");

    let Outcome { status, err, .. } = raftlens(&["find", "-", "n3 is king"], "");
    assert!(status == 2 && err.contains("the claim: line 1, column 7"), "{err}");
}
