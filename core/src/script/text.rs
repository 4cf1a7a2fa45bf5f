//! Text as people save and paste it, and text that is safe to show in a terminal.

use super::diagnostic::Diagnostic;
use crate::model::is_disruptive;
use crate::model::limits::MAX_SCRIPT_BYTES;

pub(super) fn too_long() -> Diagnostic {
    Diagnostic::bad_input(
        1,
        1,
        "this is past the limit of 1 MiB of script",
        "shorten it: `run 100` does the work of many lines",
    )
}

/// Reads UTF-8, or UTF-16 in either byte order, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.len() > MAX_SCRIPT_BYTES {
        return Err(too_long());
    }
    let (text, complete) = match bytes {
        [0xFF, 0xFE, ..] | [1..=0xFF, 0, ..] => decode_utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0xFF, ..] => decode_utf16(bytes, u16::from_be_bytes),
        _ => bytes
            .utf8_chunks()
            .next()
            .map_or((String::new(), true), |chunk| (chunk.valid().into(), chunk.invalid().is_empty())),
    };
    if complete {
        return Ok(text.strip_prefix('\u{feff}').map(String::from).unwrap_or(text));
    }
    let marked = text + "?";
    let (line, column) =
        lines(&marked).enumerate().last().map_or((1, 1), |(nth, last)| (nth + 1, last.chars().count()));
    Err(Diagnostic::bad_input(line, column, "these bytes are not UTF-8 or UTF-16 text", "save the file as UTF-8"))
}

/// The text up to the first fault, and whether that is all of it.
fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::new();
    for decoded in char::decode_utf16(pairs.iter().map(|&pair| unit(pair))) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return (text, false),
        }
    }
    (text, odd.is_empty())
}

/// Splits at LF, CRLF or a lone CR.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// Spaces of every kind, and the invisible characters that come along with pasted text.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{200e}' | '\u{200f}')
}

/// `text` as a script must write it: bare if that reads back the same with no warning, else in quotes.
pub fn quoted(text: &str) -> String {
    let is_plain = |character| !is_blank(character) && !is_disruptive(character) && !"#;=@\"'“‘".contains(character);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.into();
    }
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            _ if is_disruptive(character) => quoted.extend(character.escape_unicode()),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
