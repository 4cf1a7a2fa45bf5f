//! The index behind "I saw this message", against the crate's source and against real logs.

use crate::support::{course, in_package, listing};
use raftlens::messages::{MessageIndex, compile};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};

/// What the crate can print, as far as its source tells.
#[derive(Default)]
struct Printed(Vec<String>);

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    let names_test =
        |attribute: &syn::Attribute| attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test");
    attributes.iter().any(|attribute| attribute.path().is_ident("test") || names_test(attribute))
}

fn literal(expression: &syn::Expr) -> Option<String> {
    match expression {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
        _ => None,
    }
}

impl Visit<'_> for Printed {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if !is_for_tests(&module.attrs) {
            visit::visit_item_mod(self, module);
        }
    }

    fn visit_item_macro(&mut self, _: &syn::ItemMacro) {}

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.0.extend(call.args.first().and_then(literal).filter(|_| call.method == "expect"));
        visit::visit_expr_method_call(self, call);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let name = call.path.segments.last().unwrap().ident.to_string();
        if name.starts_with("assert") {
            let arguments = call.parse_body_with(Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated).unwrap();
            let message = arguments.iter().skip(if name == "assert" { 1 } else { 2 }).find_map(literal);
            let condition = || format!("assertion failed: {}", arguments[0].span().source_text().unwrap());
            self.0.extend(message.or_else(|| (name == "assert").then(condition)));
        } else if ["info", "warn", "error", "crit", "fatal", "panic", "unimplemented", "unreachable"].contains(&&*name)
        {
            // slog's fields are not Rust expressions, so take the first string among the tokens.
            let mut texts =
                call.tokens.clone().into_iter().filter_map(|token| syn::parse2::<syn::LitStr>(token.into()).ok());
            let fields = if name == "fatal" { ", raft_id: 1" } else { "" };
            self.0.extend(texts.next().map(|text| text.value() + fields));
        }
    }
}

fn source_of_the_crate() -> PathBuf {
    let host = Command::new("rustc").args(["--print", "host-tuple"]).output().unwrap().stdout;
    let arguments =
        ["metadata", "--format-version", "1", "--filter-platform", std::str::from_utf8(&host).unwrap().trim()];
    let metadata = Command::new(env!("CARGO")).args(arguments).current_dir(in_package("")).output().unwrap();
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let raft = metadata["packages"].as_array().unwrap().iter().find(|package| package["name"] == "raft").unwrap();
    Path::new(raft["manifest_path"].as_str().unwrap()).with_file_name("src")
}

fn gather(path: &Path, printed: &mut Printed) {
    if path.is_dir() {
        listing(path).iter().for_each(|inner| gather(inner, printed));
    } else if path.extension().is_some_and(|it| it == "rs") && !path.to_string_lossy().ends_with("datadriven_test.rs") {
        printed.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
    }
}

/// An entry has a run or a reason that there is none, or it would not compile.
#[test]
fn every_message_of_the_crate_is_in_the_index() {
    let course = course();
    let mut printed = Printed::default();
    gather(&source_of_the_crate(), &mut printed);
    assert!(printed.0.len() > 100, "{}", printed.0.len());
    let filled = |format: &String| format.split(['{', '}']).step_by(2).collect::<Vec<_>>().join("7").replace('\n', " ");
    let is_known =
        |line: &String| course.index.read(line).known.iter().any(|it| it.message.program.contains("raft-rs"));
    let has_words = |line: &String| line.trim_end_matches(", raft_id: 1").contains(char::is_alphabetic);
    let missing: Vec<String> = printed.0.iter().map(filled).filter(|line| has_words(line) && !is_known(line)).collect();
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn every_line_of_a_real_log_that_concerns_raft_is_recognised() {
    let course = course();
    let folder = in_package("tests/logs");
    let unrelated = fs::read_to_string(folder.join("not-about-raft.txt")).unwrap();
    let is_unrelated = |line: &str| unrelated.lines().any(|piece| !piece.is_empty() && line.contains(piece));
    let mut taken_for = String::new();
    for file in listing(&folder).iter().filter(|file| file.extension().is_some_and(|it| it == "log")) {
        let log = fs::read_to_string(file).unwrap();
        let reading = course.index.read(&log);
        let missed: Vec<_> = reading.unknown.iter().filter(|line| !is_unrelated(line)).collect();
        assert!(missed.is_empty(), "in {}: {missed:#?}", file.display());
        writeln!(taken_for, "{}", file.file_name().unwrap().to_string_lossy()).unwrap();
        for known in reading.known {
            writeln!(taken_for, "{:>4}  {}", known.lines.len(), known.message.title()).unwrap();
        }
    }
    insta::assert_snapshot!(taken_for);
}

fn index(markdown: &str) -> Result<MessageIndex, raftlens::Diagnostic> {
    let mut index = MessageIndex::default();
    compile(markdown, &[], &mut index.messages).map(|()| index)
}

#[test]
fn a_line_is_taken_for_the_wording_that_accounts_for_most_of_it() {
    let entry = |wording: &str| format!("## {wording}\n\nWhy.\n\n```message\nout-of-reach: So.\n```\n\n");
    let index = index(&["# etcd\n\n".into(), entry("timed out"), entry("request ... timed out")].concat()).unwrap();
    let reading = index.read("12:00 REQUEST 7  timed\tout\r\n\r\ntimed out: request\nother\rrequest timed out");
    let found: Vec<_> = reading.known.iter().map(|known| (known.message.title(), known.lines.len())).collect();
    assert_eq!((found, reading.unknown), (vec![("request ... timed out", 2), ("timed out", 1)], vec!["other"]));
}

#[test]
fn a_run_must_give_its_message_and_the_moment_is_found() {
    let with =
        |wording: &str| index(&format!("# raft-rs\n\n## {wording}\n\nWhy.\n\n```raft\ncampaign 1\nrun 9\n```\n"));
    let sighting = with("became leader at term ...").unwrap().messages.remove(0).sighting.unwrap();
    assert_eq!((sighting.cursor, sighting.is_equivalent), (3, false));
    assert!(sighting.line.starts_with("became leader at term 2"), "{}", sighting.line);
    assert_eq!(with("found conflict").unwrap_err().cause, "this run never gives `found conflict`");
    assert!(index("# etcd\n\n## slow\n\nWhy.\n").unwrap_err().cause.contains("either a run or a reason"));
}

#[test]
fn advice_fits_the_real_cause() {
    let course = course();
    for (line, advice) in [
        ("10.0.0.1:2379 is unhealthy: failed to commit proposal: Active Alarm(s): NOSPACE", "not a loss of quorum"),
        ("is unhealthy: failed to commit proposal: Active Alarm(s): NOSPACE CORRUPT", "data differs"),
        ("is unhealthy: failed to commit proposal: context deadline exceeded", "no leader with a quorum"),
        ("request sent was ignored (cluster ID mismatch: peer[a]=b, local=c)", "Back up every data directory"),
        ("failed to restore snapshot: timed out enqueuing operation", "after it has replaced"),
        (r#"{"level":"warn","msg":"serving /health false; no leader"}"#, "knows of no leader"),
        ("etcdhttp: /health error; no leader (status code 503)", "knows of no leader"),
        (r#"{"health":"false","reason":"RAFT NO LEADER"}"#, "knows of no leader"),
        (r#"{"msg":"failed to get read index from Raft","error":"context deadline exceeded"}"#, "safe to retry"),
        ("no leader at term 3; dropping read index msg", "ask again"),
        ("leader has not yet committed in its term; dropping read index msg", "ask again"),
    ] {
        let cause = &course.index.read(line).known.first().unwrap_or_else(|| panic!("{line}")).message.cause;
        assert!(cause.contains(advice), "{line}: {cause}");
    }
    assert!(course.index.messages.iter().all(|message| !message.cause.contains("empty its data directory")));
}

#[test]
fn a_log_on_one_line_of_json_is_split_and_one_record_is_not() {
    let course = course();
    let (first, second) = ("slow fdatasync", "became leader at term 2");
    for (log, lines) in [
        (format!(r#"[{{"level":"warn","msg":"{first}"}},{{"level":"info","msg":"{second}"}}]"#), 2),
        (format!(r#"{{"msg":"{first}"}} {{"msg":"{second}"}} {{"msg":"{second}"}}"#), 3),
        (format!(r#"{{"log":"{first}\n{second}\n"}}"#), 2),
        (format!(r#"["{first}", "{second}"]"#), 2),
        (format!(r#"{{"msg":"{first}","urls":["a","b"],"error":"{second}","stack":"a\nb"}}"#), 1),
    ] {
        assert_eq!(course.index.read(&log).known_lines(), lines, "{log}");
    }
}

#[test]
fn an_unknown_line_has_the_messages_with_most_of_its_words() {
    let course = course();
    let closest = course.index.closest_to("12:00:01 node-7 WARN heartbeat was not sent out on time by the leader");
    assert_eq!(closest[0].title(), "leader failed to send out heartbeat on time");
    assert!(course.index.closest_to("segmentation fault").is_empty());
}
