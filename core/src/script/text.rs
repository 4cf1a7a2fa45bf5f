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

/// Reads UTF-8, or UTF-16 that begins with a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.len() > MAX_SCRIPT_BYTES {
        return Err(too_long());
    }
    // Neither encoding grows by more than this as UTF-8.
    let mut text = String::with_capacity(3 * bytes.len() + 8);
    let (result, _) = encoding_rs::UTF_8.new_decoder().decode_to_string_without_replacement(bytes, &mut text, true);
    let (before, cause) = match text.find('\0') {
        Some(nul) => (&text[..nul], "a text file cannot hold a NUL character"),
        None if result == encoding_rs::DecoderResult::InputEmpty => return Ok(text),
        None => (&*text, "these bytes are not UTF-8 or UTF-16 text"),
    };
    let marked = format!("{before}?");
    let (line, column) =
        lines(&marked).enumerate().last().map_or((1, 1), |(nth, last)| (nth + 1, last.chars().count()));
    Err(Diagnostic::bad_input(line, column, cause, "save the file as UTF-8"))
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
