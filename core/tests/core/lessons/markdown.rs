//! Lessons as people write Markdown and YAML.

use crate::support::{LESSON, compiled};
use serde_json::{Value, json};

/// The first step's blocks, with `markdown` before its own first paragraph.
fn blocks(markdown: &str) -> Vec<Value> {
    let lesson = compiled(&LESSON.replacen("n1 leads.", &format!("{markdown}\n\nn1 leads."), 1)).unwrap();
    lesson.steps[0].prose.split_last().unwrap().1.iter().map(|block| json!(block)).collect()
}

fn text(text: &str) -> Value {
    json!([{ "style": "text", "text": text }])
}

fn paragraph(words: &str) -> Value {
    json!({ "paragraph": text(words) })
}

/// The part, the belief and the controls that this front matter gives.
fn settings(front_matter: &str) -> Result<[String; 3], raftlens::Diagnostic> {
    let body = LESSON.split_once("\n---\n").unwrap().1;
    compiled(&format!("---\n{front_matter}\n---\n{body}")).map(|it| [it.part, it.belief, it.controls.join(" ")])
}

#[test]
fn a_table_keeps_its_cells_and_alignment() {
    let table = json!({
        "head": [text("a"), text("b | c")], "align": ["left", "right"], "rows": [[text("1"), text("2")], [text("3"), []]],
    });
    assert_eq!(blocks("| a | b \\| c |\n| - | -: |\n| 1 | 2 |\n| 3 |"), [json!({ "table": table })]);
    let error = compiled(&format!("{LESSON}\n| a | b |\n| - | - |\n| `partition 1 | 2` | c |")).unwrap_err();
    assert!(error.line == LESSON.lines().count() + 4 && error.cause.contains("more cells"), "{error}");
}

#[test]
fn lists_keep_their_numbers_nesting_and_paragraphs() {
    let inner = json!({ "list": { "start": null, "items": [[paragraph("c")]] } });
    let list = json!({ "start": 3, "items": [[paragraph("a"), paragraph("b")], [paragraph("d"), inner]] });
    assert_eq!(blocks("3. a\n\n   b\n4. d\n   - c"), [json!({ "list": list })]);
}

#[test]
fn quotes_rules_small_headings_and_code_are_kept() {
    let wanted = [
        json!({ "quote": [paragraph("a")] }),
        json!("rule"),
        json!({ "heading": text("b") }),
        json!("rule"),
        json!({ "code": { "code": "let c;", "source": "" } }),
        json!({ "code": { "code": "d", "source": "" } }),
    ];
    assert_eq!(blocks("> a\n\n---\n#### b\n---\n```rust\nlet c;\n```\n\n    d"), wanted);
}

#[test]
fn styles_nest_and_a_link_survives_them() {
    let spans = json!([
        { "style": "link", "text": "a", "target": "https://example.org/", "also": ["strong", "code"] },
        { "style": "break", "text": " " },
        { "style": "text", "text": "Vec<u8>" },
    ]);
    assert_eq!(blocks("[**`a`**](https://example.org/)\\\nVec<u8>")[0]["paragraph"], spans);
}

#[test]
fn comments_are_left_out_wherever_they_stand() {
    let commented = format!("<!-- a -->\n\n{LESSON}\n<!--\n\n## b\n\n```raft\nexplode\n```\n--> <!-- c -->\n");
    assert_eq!(compiled(&commented.replacen("n1 leads.", "n1 <!-- d -->leads.", 1)), compiled(LESSON));
}

#[test]
fn what_a_lesson_cannot_hold_is_refused_with_its_line_and_cause() {
    let line = 1 + LESSON.lines().position(|line| line.starts_with("n1 leads.")).unwrap();
    for (markdown, cause) in [
        ("![a](b.png)", "an image"),
        ("<details>", "HTML"),
        ("<!-- a --> b", "HTML"),
        ("<!-- a", "never closed"),
        ("> ## a", "inside a quotation"),
        ("```claim\n```", "a `claim` block"),
        ("```{raft}\n```", "a `{raft}` block"),
        ("```sh\nls", "runs on into another"),
        ("```\ncrash 1\n```", "shown and not played"),
        ("```sh\nexpect tick = 99\n```", "shown and not played"),
        ("```raf\n```", "a `raf` block"),
        ("```raft stup\n```", "a `raft stup` block"),
        (&">".repeat(50_000), "8 deep"),
    ] {
        let error = compiled(&LESSON.replacen("n1 leads.", &format!("{markdown}\n\nn1 leads."), 1)).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error}");
    }
}

#[test]
fn front_matter_is_yaml() {
    let wanted = ["It's: one", "Two\tlines.", "write crash"].map(String::from);
    for yaml in [
        "# A comment\npart: 'It''s: one' # Another\nbelief: \"Two\\tlines.\"\ncontrols: [write, \"crash\"]",
        "part: It's: one\nbelief: >\n  Two\tlines.\ncontrols:\n- write\n- crash # Both",
        "\"part\": |-\n  It's: one\nbelief: \"Two\\t\\\n  lines.\"\ncontrols: write, crash # Both",
    ] {
        assert_eq!(settings(yaml).unwrap(), wanted, "{yaml}");
    }
    assert_eq!(settings("belief: One value\n  on two lines.").unwrap()[1], "One value on two lines.");
}

#[test]
fn an_unquoted_value_on_one_line_is_read_as_it_stands() {
    for value in
        ["Rule #1: no", "\"Done\" means safe", "*All* of them", "[sic]", "{a}", "&b", "no", "1.10", "~", ">", ""]
    {
        for rest in ["", "\n  Part: b", "\ncontrols:\n  - write"] {
            assert_eq!(settings(&format!("belief: {value}{rest}")).unwrap()[1], value, "{rest}");
        }
    }
}

#[test]
fn bad_front_matter_is_refused_with_its_line() {
    for (yaml, line, cause) in [
        ("part: a\ntitle: b", 3, "`title` is not known here"),
        ("part: a\ncontrols:\n  - write\n  - nuke", 5, "`nuke` is not known here"),
        ("belief:\n  - a", 3, "`belief` takes text"),
        ("part:\n  a: b", 3, "`part` takes text"),
        ("part: a\ncontrols: [write,\nhide: terms", 4, "not valid YAML"),
        ("Just words", 2, "expected `name: value`"),
    ] {
        let error = settings(yaml).unwrap_err();
        assert!(error.line >= line && error.line <= line + 1 && error.cause.contains(cause), "{yaml}: {error}");
    }
}
