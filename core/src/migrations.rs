//! Rewrites what an older release stored as the newest version of its format, which is all that the rest reads.
//! docs/formats.md lists the versions, and tests/released has an example of each.

use crate::script::{ParsedLine, Statement, parse_lines, with_first_text_quoted};
use serde_json::{Value, json};
use std::borrow::Cow;

/// A moment's text after its header line.
pub fn moment(body: &str, version: u32) -> Cow<'_, str> {
    // Version 1 has no twin, and no line that says so.
    if version == 1 { format!("no twin\n{body}").into() } else { body.into() }
}

/// A script of a moment or a compiled lesson. Before version 3, bare text could hold a semicolon, a key could end
/// in a sign, and a condition could hold `=`. A line that is now refused for that gets quotes.
pub fn script(script: &str, version: u32) -> String {
    /// No line that was ever valid has more texts than this.
    const MOST_TEXTS: usize = 100;
    // The page printed `x="1;"` in a command, but kept a claim about that write as it was typed.
    let has_quoted_semicolon = script.contains(";\"");
    let needs_quotes = |line: &str| match parse_lines(line).as_deref() {
        Ok([ParsedLine { statement: Statement::Expect(_), .. }, ..]) => has_quoted_semicolon,
        other => other.is_err(),
    };
    let next = |line: &String| with_first_text_quoted(line).filter(|_| needs_quotes(line));
    let quoted = |line: &str| std::iter::successors(Some(line.to_string()), next).take(MOST_TEXTS).last();
    if version >= 3 { script.into() } else { script.split_inclusive(['\n', '\r']).filter_map(quoted).collect() }
}

/// A compiled lesson. Whatever is not as expected is left for its reader to refuse.
pub fn lesson(lesson: &mut Value, version: u64) {
    if version >= 3 {
        return;
    }
    for step in items_at(lesson, "/steps") {
        for path in ["/setup", "/play", "/outcome", "/task/goal", "/task/claim"] {
            if let Some(Value::String(text)) = step.pointer_mut(path) {
                *text = script(text, version as u32);
            }
        }
        for path in ["/prose", "/task/brief", "/task/done"] {
            step.pointer_mut(path).into_iter().for_each(name_the_blocks);
        }
        items_at(step, "/task/hints").for_each(name_the_blocks);
        items_at(step, "/answers").filter_map(|answer| answer.get_mut("reply")).for_each(name_the_blocks);
    }
}

fn items_at<'a>(json: &'a mut Value, path: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    json.pointer_mut(path).and_then(Value::as_array_mut).into_iter().flatten()
}

/// Before version 3, only its fields told a block's kind, and a simple list was a row of paragraphs with bullets.
fn name_the_blocks(prose: &mut Value) {
    let Some(blocks) = prose.as_array() else { return };
    let is_bullet = |block: &Value| block["bullet"] == true;
    let named = |group: &[Value]| match group {
        [block] if !is_bullet(block) => named_block(block.clone()),
        bullets => {
            let items: Value = bullets.iter().map(|bullet| json!([named_block(bullet.clone())])).collect();
            json!({ "list": { "start": null, "items": items } })
        }
    };
    *prose = blocks.chunk_by(|one, next| is_bullet(one) && is_bullet(next)).map(named).collect();
}

fn named_block(mut block: Value) -> Value {
    items_at(&mut block, "/items").for_each(name_the_blocks);
    block.get_mut("quote").into_iter().for_each(name_the_blocks);
    match ["spans", "code", "items", "head", "rule"].into_iter().find(|field| block.get(field).is_some()) {
        Some("spans") => json!({ "paragraph": block["spans"] }),
        Some("code") => json!({ "code": block }),
        Some("items") => json!({ "list": block }),
        Some("head") => json!({ "table": block }),
        Some(_) => json!("rule"),
        // A quotation or a heading already has its kind as its one field.
        None => block,
    }
}
