//! Text as people save and paste it, and text that is safe to show in a terminal.

use super::diagnostic::Diagnostic;
use crate::model::is_disruptive;
use crate::model::limits::{MAX_SCRIPT_BYTES, MAX_WRITE_BYTES};

pub(super) fn too_long() -> Diagnostic {
    Diagnostic::bad_input(
        1,
        1,
        "this is past the limit of 1 MiB of script",
        "shorten it: `run 100` does the work of many lines",
    )
}

/// Reads UTF-8, or UTF-16 that begins with a byte-order mark. The page has the browser do this instead,
/// because the library's tables would add 100 KB to the wasm.
#[cfg(feature = "cli")]
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, _, has_bad_bytes) = encoding_rs::UTF_8.decode(bytes);
    check_file(&text, bytes.len(), has_bad_bytes).map(|()| text.into())
}

/// Refuses a file of `size` bytes that is too large, or is not text. A decoder puts U+FFFD in place of bad bytes.
pub fn check_file(text: &str, size: usize, may_have_bad_bytes: bool) -> Result<(), Diagnostic> {
    if size > MAX_SCRIPT_BYTES {
        return Err(too_long());
    }
    for (line, text) in (1..).zip(lines(text)) {
        for (column, character) in (1..).zip(text.chars()) {
            let cause = match character {
                '\0' => "a text file cannot hold a NUL character",
                char::REPLACEMENT_CHARACTER if may_have_bad_bytes => "these bytes are not UTF-8 or UTF-16 text",
                _ => continue,
            };
            return Err(Diagnostic::bad_input(line, column, cause, "save the file as UTF-8"));
        }
    }
    Ok(())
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
    if !text.is_empty() && text.chars().all(is_plain) { text.into() } else { in_quotes(text) }
}

/// For an error's fix. Any text that a write can hold is whole, so that it can be copied.
pub(super) fn suggested_in_quotes(text: &str) -> String {
    in_quotes(&text.chars().take(MAX_WRITE_BYTES).collect::<String>())
}

pub(super) fn in_quotes(text: &str) -> String {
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
