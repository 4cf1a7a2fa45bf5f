use crate::support::failure;
use raftlens::Fault;
use raftlens::script::decode;

#[test]
fn bad_input_gives_line_column_cause_and_fix() {
    for (script, report) in [
        ("run; ;   campain 1", "line 3, column 3: expected a command, found `campain` (did you mean `campaign`?)"),
        ("campaign", "line 1, column 9: a node id is missing (use a whole number from 1 to 15)"),
        ("heal now", "line 1, column 6: `now` does not belong here (write `heal`)"),
        ("propose 1 é=\"1", "line 1, column 13: this quote is never closed (end the text with \")"),
        (
            "propose 1 x=a b",
            "line 1, column 15: `b` does not belong here (write `propose NODE KEY=\"a value with spaces\"`)",
        ),
        ("propose 1 \"\"=1", "line 1, column 11: the key is empty (give it a name, as in `x=1`)"),
        (
            "cluster 3 prevote=on",
            "line 1, column 11: expected a setting, found `prevote=on` (did you mean `pre-vote`?)",
        ),
        ("cluster 3 seed=1 seed=2", "line 1, column 18: `seed` is set twice (keep one of the two)"),
        (
            "cluster 3 election-tick=3",
            "line 1, column 11: election-tick (3) must be greater than heartbeat-tick (3) (raise election-tick or lower heartbeat-tick)",
        ),
        (
            "run; cluster 3",
            "line 2, column 1: `cluster` can only be a script's first command (move it to the top, and keep just one)",
        ),
        ("partition 1,2 | 2", "line 1, column 17: n2 is in two groups (put each node in one group)"),
        ("cut 1->1", "line 1, column 5: a node has no link to itself (name two different nodes)"),
        ("drop apend", "line 1, column 6: expected a kind of message, found `apend` (did you mean `append`?)"),
        (
            "network delay=3..1",
            "line 1, column 18: 1 is outside the limits for the longest delay (use a whole number from 3 to 100000)",
        ),
        (
            "conf 1 remove 2 leave-joint",
            "line 1, column 17: `leave-joint` cannot go with other changes (give it a line of its own)",
        ),
        ("expect leaders > 1", "line 1, column 16: expected a comparison, found `>` (use =, != or include)"),
        ("crash 1;  crash 1", "line 2, column 2: n1 is already down (`restart 1` brings it back)"),
    ] {
        let error = failure(script);
        assert_eq!((error.fault, error.to_string().as_str()), (Fault::BadInput, report));
    }
}

#[test]
fn colour_codes_pasted_from_a_terminal_are_named() {
    for script in ["\u{1b}[32mrun", "run 3\u{1b}[0m"] {
        assert_eq!(failure(script).fix, "remove the terminal colour codes, or copy the script as plain text");
    }
}

#[test]
fn bytes_that_are_not_text_are_located() {
    let error = decode(b"run\r\npropose 1 x=\xe9\n").unwrap_err();
    assert_eq!((error.line, error.column, error.fix.as_str()), (2, 13, "save the file as UTF-8"));
}

#[test]
fn the_words_that_people_try_lead_to_what_they_mean() {
    for (line, meant) in [
        ("put x=1", "write"),
        ("SET x=1", "write"),
        ("kill 1", "crash"),
        ("stop 1", "crash"),
        ("elect 1", "campaign"),
        ("wait 5", "run"),
        ("conf 1 demote 2", "add-learner"),
        ("wpie 1", "wipe"),
        ("partiton 1 | 2", "partition"),
    ] {
        assert_eq!(raftlens::script::play(line).err().unwrap().fix, format!("did you mean `{meant}`?"), "{line}");
    }
}

#[test]
fn no_harmless_word_leads_to_a_destructive_command() {
    let words = "out but cat cute wide pipe wire type prop crop cash trash bread show flow install select forgot";
    for line in words.split(' ').chain(["member move 1", "member demote 1"]) {
        let fix = raftlens::script::play(line).err().unwrap().fix;
        let destructive = ["wipe", "cut", "crash", "drop", "break", "slow", "stall", "reject", "forget", "remove"];
        assert!(!destructive.iter().any(|word| fix.contains(&format!("`{word}`"))), "{line}: {fix}");
    }
}

#[test]
fn a_semicolon_or_a_hash_that_spoils_a_line_is_named() {
    for (line, hint) in [("propose 1 k=a;b", "semicolon"), ("write c=#fff", "quotes")] {
        let fix = raftlens::script::play(line).err().unwrap().fix;
        assert!(fix.contains(hint) && !fix.contains("spaces") && !fix.contains("x=1"), "{line}: {fix}");
    }
}
