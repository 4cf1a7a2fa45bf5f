//! Users' text, made safe to show on one line of a terminal or a page.

/// Characters that move the cursor, end a line or reorder the text around them.
pub fn is_disruptive(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

/// One line of `text` with disruptive characters spelled out, as `\u{1b}`.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_disruptive(character) { shown.extend(character.escape_unicode()) } else { shown.push(character) }
    }
    shown
}
