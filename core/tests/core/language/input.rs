//! Text as people type, paste and save it means the same as clean text.

use crate::support::{action, led};
use raftlens::model::{Action, KeyRequest, NodeId, Verb, Write};
use raftlens::random::Generator;
use raftlens::run_json;
use raftlens::script::{commands, decode};

const CLEAN: &str = "cluster 3 pre-vote=on\ncampaign 1\nsettle\npropose 1 x=é\ncut 1->3\nsettle 1,2\n";

#[track_caller]
fn assert_same(bytes: impl AsRef<[u8]>) {
    assert_eq!(run_json(&decode(bytes.as_ref()).unwrap()).unwrap(), run_json(CLEAN).unwrap());
}

fn write(line: &str) -> (String, String) {
    let Action::Propose(_, KeyRequest { key, verb: Verb::Set(value) }) = action(line) else { panic!("{line}") };
    (key.to_string(), value.to_string())
}

#[test]
fn line_endings() {
    for ending in ["\r\n", "\r", "\n\n", " \n", " # note\n"] {
        assert_same(CLEAN.replace('\n', ending));
    }
    assert_same(CLEAN.trim_end());
}

#[test]
fn a_byte_order_mark() {
    assert_same(format!("\u{feff}{CLEAN}"));
    assert_eq!(run_json(&format!("\u{feff}{CLEAN}")), run_json(CLEAN));
}

#[test]
fn utf16_in_either_order_needs_its_mark() {
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        let encoded = |text: &str| text.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>();
        assert_same(encoded(&format!("\u{feff}{CLEAN}")));
        let error = decode(&encoded(CLEAN)).unwrap_err();
        assert!(error.cause.contains("NUL") && error.fix.contains("UTF-8"), "{error}");
    }
}

#[test]
fn a_bad_byte_or_a_nul_is_named_where_it_stands() {
    let half_a_pair = b"\xff\xfer\0\n\0a\0b\0\x00\xd8";
    for bytes in [&b"run\n\xc3\xa9 \xe9"[..], b"run\r\n# \0", half_a_pair] {
        assert_eq!(decode(bytes).map_err(|error| (error.line, error.column)), Err((2, 3)), "{bytes:?}");
    }
}

#[test]
fn tabs_indentation_and_odd_spaces() {
    for space in ["\t", "   ", "\u{a0}", "\u{3000}", " \u{200b}"] {
        assert_same(CLEAN.replace(' ', space).replace('\n', &format!("\n{space}")));
    }
}

#[test]
fn keywords_in_any_case() {
    assert_same(CLEAN.to_uppercase().replace("X=É", "x=é"));
    assert_eq!(write("PROPOSE 1 Key=Value"), ("Key".into(), "Value".into()));
}

#[test]
fn node_names_arrows_and_spaces_around_symbols() {
    for (clean, typed) in
        [(" 1", " n1"), (",2", ",N2"), ("->", "→"), ("->", " -> "), (",", " , "), ("=", " = "), ("pre-", "pre_")]
    {
        assert_same(CLEAN.replace(clean, typed));
    }
}

#[test]
fn quoted_values() {
    for quoted in ["\"é\"", "'é'", "“é”", "‘é’", "\"\\u{e9}\""] {
        assert_same(CLEAN.replace('é', quoted));
    }
    assert_eq!(write(r#"propose 1 "a b"="c # \"d\" C:\e""#), ("a b".into(), r#"c # "d" C:\e"#.into()));
}

#[test]
fn any_script_in_keys_and_values() {
    led("propose 1 ключ=値🙂; propose 1 مفتاح=ค่า; settle; expect n2 value ключ = 値🙂 and مفتاح=ค่า is committed");
}

#[test]
fn any_write_prints_as_it_parses() {
    let alphabet: Vec<char> = "a1 =#@\"'“”‘’\\u{}\n\r\t\u{1b}\u{a0}\u{200b}\u{202e}é,|".chars().collect();
    let mut generator = Generator::new(1);
    for _ in 0..5_000 {
        let mut text = |least| {
            (0..least + generator.below(5))
                .map(|_| alphabet[generator.below(alphabet.len())])
                .collect::<String>()
                .into()
        };
        let propose = Action::Propose(NodeId(1), Write { key: text(1), value: text(0) }.into());
        assert_eq!(action(&propose.to_string()), propose);
    }
}

#[test]
fn any_command_prints_as_it_parses() {
    let view = led("crash 3; reject 2; pause 2; propose 1 x=1").view();
    let draw = |seed| {
        let mut generator = Generator::new(seed);
        generator.add_broken_rules(3);
        generator.actions(&view)
    };
    let drawn: Vec<Action> = (0..6_000).flat_map(draw).collect();
    let rare = "drop; hold *->2; duplicate append 1->*; release vote-reply; recover 1,2 attempts=3; forget 2; \
                member remove 1; autopilot want 1; autopilot on cleanup=off min-quorum=2 contact=1 max-lag=2 fail-after=3";
    for command in drawn.iter().cloned().chain(rare.split("; ").map(action)) {
        assert_eq!(action(&command.to_string()), command);
    }
    for word in commands().map(|command| command.word).filter(|word| !["cluster", "log", "expect"].contains(word)) {
        let is_drawn = drawn.iter().any(|action| action.to_string().split(' ').next() == Some(word));
        assert!(is_drawn, "chaos never draws `{word}`: add it to core/src/random/mixes.rs");
    }
}
