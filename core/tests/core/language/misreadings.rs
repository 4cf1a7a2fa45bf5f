//! Lines that must mean what people mean by them.

use crate::support::{action, led};
use raftlens::script::{self, completions, print_script};
use raftlens::share::Moment;

const ELECTED: &str = "campaign 1\nsettle\n";

fn values(lines: &str) -> String {
    let run = script::play(&format!("{ELECTED}{lines}\nsettle")).unwrap_or_else(|error| panic!("{lines}: {error}"));
    run.view().nodes[0].store.iter().map(|(key, value)| format!("{key}:{value}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_command_adds_and_subtracts() {
    for (lines, expected) in [
        ("propose 1 x=1; propose 1 x+=5; write x-=2", "x:4"),
        ("propose 2 x -= 3; write x += 1", "x:-2"),
        ("propose 1 x-=-3", "x:3"),
        ("propose 1 \"x+\"=1; write \"x-\"=2; propose 1 +=3", "+:3 x+:1 x-:2"),
    ] {
        assert_eq!(values(lines), expected, "{lines}");
    }
    led("propose 1 x-=2; settle; expect x-=2 is committed and x+=-2 is acknowledged");
}

#[test]
fn a_proposed_sum_that_the_store_refuses_is_no_success() {
    led("propose 1 x=a; propose 1 x+=1; settle; read 1 x; settle; \
         expect operation 2 is refused and x+=1 is not acknowledged and linearizable and n1 value x = a");
}

#[test]
fn a_condition_may_say_unset_or_repeat_its_key() {
    for condition in ["unset", "UNSET", "x=unset", "x == none"] {
        assert_eq!(action(&format!("write x=1 if {condition}")), action("write x=1 if none"));
    }
    for condition in ["x=0", "x==0", "x = 0", "\"x\"=\"0\""] {
        assert_eq!(action(&format!("write x=1 if {condition} at 2")), action("write x=1 if 0 at 2"));
    }
    assert_eq!(values("write x=unset; settle; write x=\"a=b\" if \"unset\"; settle; write x=2 if \"a=b\""), "x:2");
}

#[test]
fn a_semicolon_ends_a_command_outside_quotes_and_comments() {
    assert_eq!(values("propose 1 x=1;\npropose 1 y=\"a;b\";; propose 1 z=2 # a; b"), "x:1 y:a;b z:2");
    let run = script::play("cluster 5; crash 1;crash 2; # Two down\n;\nexpect n1 is down; restart 1").unwrap();
    assert_eq!(print_script(&run), "cluster 5\ncrash 1\ncrash 2  # Two down\n\nexpect n1 is down\nrestart 1\n");
    let error = script::play("tick; crash 9").err().unwrap();
    assert_eq!((error.line, error.column), (1, 7));
    assert_eq!(completions("tick; cra", &run.view()), ["tick; crash"]);
}

#[test]
fn text_that_needs_quotes_gets_them_in_the_error_and_in_an_old_link() {
    for (line, quoted, value) in [
        ("propose 1 k=a;b", "\"a;b\"", "k:a;b"),
        ("propose 1 a;b=c;d", "\"a;b\"", "a;b:c;d"),
        ("propose 1 x+=abc", "\"x+\"", "x+:abc"),
        ("write x-=1 if none", "\"x-\"", "x-:1"),
        ("write x=\"y=0\"\nsettle\nwrite x=1 if y=0", "\"y=0\"", "x:1"),
        ("write x=YQ==\nsettle\nwrite x=1 if YQ==", "\"YQ==\"", "x:1"),
    ] {
        let error = script::play(line).err().unwrap();
        assert!(error.fix.contains(quoted), "{line}: {error}");
        for header in ["raftlens 1 0\n", "raftlens 2 0\ntwin 0 mend\n"] {
            assert_eq!(values(&Moment::from_saved(&format!("{header}{line}")).unwrap().script), value, "{line}");
        }
    }
}

#[test]
fn an_old_claim_still_fits_the_write_that_the_page_quoted() {
    let stored = "raftlens 1 0\npropose 1 x=\"1;\"\nsettle\nexpect n1 value x = 1;\n";
    assert_eq!(values(&Moment::from_saved(stored).unwrap().script), "x:1;");
}

#[test]
fn suggested_quotes_escape_a_control_character_once() {
    for (line, quoted) in [
        ("propose 1 a\u{1b}+=abc", r#""a\u{1b}+""#),
        ("propose 1 k=a\u{1b};b", r#""a\u{1b};b""#),
        ("write x=1 if \u{1b}=0", r#""\u{1b}=0""#),
    ] {
        let error = script::play(line).err().unwrap().to_string();
        assert!(error.contains(quoted) && !error.contains('\u{1b}'), "{error:?}");
    }
}
