//! Words in a picture. No font is at hand, so widths are those of Inter in bold, which few fonts exceed.

use super::geometry::Area;
use crate::explain::words;
use crate::picture::shape::{Point, Shape};

/// From the end of a pill to its words.
pub const PADDING: i32 = 7;

pub fn text_width(text: &str, size: i32) -> i32 {
    let hundredths = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' => 29,
        'f' | 'r' | 't' | '(' | ')' | '!' => 41,
        'm' | 'w' => 91,
        'a'..='z' | '?' | '-' => 61,
        '0'..='9' | '=' | '+' | '−' | '×' | '–' => 68,
        'M' | 'W' | '@' | '%' => 104,
        ..='~' => 76,
        _ if words::columns(letter.encode_utf8(&mut [0; 4])) > 1 => 128,
        _ => 100,
    };
    (text.chars().map(hundredths).sum::<i32>() * size + 99) / 100
}

/// The first of `wordings` that fits in `room`. Otherwise as much of the last as does.
pub fn fitted(wordings: &[&str], room: i32, size: i32) -> String {
    let last = wordings.last().copied().unwrap_or_default();
    let cuts = (2..words::columns(last)).rev().map(|most| words::clipped(last, most));
    let mut all = wordings.iter().map(|wording| wording.to_string()).chain(cuts);
    all.find(|text| text_width(text, size) <= room).unwrap_or_default()
}

/// The size that suits a row of this height.
pub fn size_in(row: Area) -> i32 {
    if row.height >= 18 { 12 } else { 11 }
}

/// `y` is the middle of the line. The class `start` or `end` puts that end at `x`.
pub fn label(class: &str, (x, y): Point, size: i32, text: &str) -> Shape {
    Shape::label(class, (x, y + size * 36 / 100), &text).set("font-size", &size)
}

/// A rounded label that fills `area`.
pub fn pill(class: &str, area: Area, text: &str) -> Shape {
    Shape::new("g", &format!("pill {class}")).with(area.rect("body", area.height / 2)).with(label(
        "",
        area.middle(),
        size_in(area),
        text,
    ))
}

pub fn pill_width(text: &str, size: i32) -> i32 {
    text_width(text, size) + 2 * PADDING
}

/// A pill around the origin, for something that is seen only in passing.
pub fn loose_pill(class: &str, text: &str) -> Shape {
    pill(class, Area::around((0, 0), pill_width(text, 12), 20), text)
}
