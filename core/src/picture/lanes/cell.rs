//! How one entry looks.

use super::geometry::Area;
use super::layout::TWO_LINES;
use super::scene::Audience;
use super::stage::Stage;
use super::text::{fitted, label, text_width};
use crate::explain::words;
use crate::model::{Content, Entry, Names, NoEffect};
use crate::picture::shape::Shape;

/// An entry's cell, around the origin.
pub fn face(stage: Stage, entry: &Entry, look: &str, is_unsynced: bool, no_effect: Option<&NoEffect>) -> Shape {
    let area = stage.layout.cell(0, stage.columns.cell_width).centred();
    let kind = match entry.content {
        Content::Ignored(..) => " empty ignored",
        Content::Empty => " empty",
        _ => "",
    };
    let mut face = Shape::new("g", &format!("entry {look} {}{kind}", stage.scene.colour(entry.term)));
    face.add(area.rect("body", area.corner()));
    face.children.extend(is_unsynced.then(|| area.hatching()));
    let is_paper = stage.scene.view.names() == Names::Paper;
    face.children.extend(match area.height {
        _ if area.width < 26 => as_in_the_paper(entry, Area { height: area.height.min(TWO_LINES - 1), ..area }),
        _ if is_paper => as_in_the_paper(entry, area),
        _ if entry.content == Content::Stated => {
            let size = size_for(&format!("term {}", entry.term), area.width - 8, 12, 15);
            vec![label("what large", (0, 0), size, &term(entry, area.width - 4, size))]
        }
        ..TWO_LINES => on_one_line(stage, entry, area),
        _ => on_two_lines(stage, entry, area, no_effect),
    });
    face
}

/// What the entry holds, in as many letters as fit.
pub fn command(entry: &Entry, room: i32, size: i32) -> String {
    let whole = words::short_label(entry, 24);
    match entry.content {
        Content::Empty => fitted(&[&whole, "new", ""], room, size),
        Content::Ignored(..) => fitted(&[&whole, "ign."], room, size),
        _ => fitted(&[&whole], room, size),
    }
}

pub fn term(entry: &Entry, room: i32, size: i32) -> String {
    fitted(&[&format!("term {}", entry.term), &format!("t{}", entry.term), &entry.term.to_string()], room, size)
}

/// The largest size up to `most` at which `text` fits, and at least `least`.
fn size_for(text: &str, room: i32, least: i32, most: i32) -> i32 {
    (least..=most).rev().find(|&size| text_width(text, size) <= room).unwrap_or(least)
}

/// Its term, with its command below if there is room.
fn as_in_the_paper(entry: &Entry, area: Area) -> Vec<Shape> {
    let has_command = area.height >= TWO_LINES && (entry.proposal().is_some() || entry.effect().is_some());
    let (term, tallest) = (entry.term.to_string(), if has_command { area.height - 17 } else { area.height - 1 });
    let size = size_for(&term, area.width - 2, 7, tallest.min(20));
    let mut lines = vec![label("what large", (0, if has_command { -7 } else { 0 }), size, &term)];
    lines.extend(has_command.then(|| label("term", (0, size / 2 + 1), 11, &command(entry, area.width - 2, 11))));
    lines
}

fn on_one_line(stage: Stage, entry: &Entry, area: Area) -> Vec<Shape> {
    let (room, size) = (area.width - 6, if stage.scene.audience == Audience::Hall { 15 } else { 12 });
    let short_term = format!("t{}", entry.term);
    let beside = room - text_width(&short_term, size) - 4;
    let what = command(entry, beside, 12);
    if beside >= 52 || (!what.is_empty() && what == command(entry, room, 12)) {
        let what = label("what start", (area.left + 4, 0), 12, &what);
        return vec![what, label("term end", (area.right() - 3, 0), size, &short_term)];
    }
    // With room for only one, the term is what tells logs apart.
    if stage.scene.audience != Audience::Reader || stage.scene.has_conflict() {
        vec![label("term", (0, 0), size, &term(entry, room, size))]
    } else {
        vec![label("what", (0, 0), 12, &command(entry, room + 2, 12))]
    }
}

fn on_two_lines(stage: Stage, entry: &Entry, area: Area, no_effect: Option<&NoEffect>) -> Vec<Shape> {
    let room = area.width - 4;
    let small = if stage.scene.audience == Audience::Hall { 14 } else { (area.height / 4).clamp(11, 12) };
    let large = match entry.effect() {
        Some(_) => size_for(&words::short_label(entry, 24), room - 2, 12, (area.height - small - 8).min(19)),
        None => size_for(&words::short_label(entry, 24), room, 11, 12),
    };
    let between = (area.height / 8).min(6);
    let footnote = |class, text: &str| label(class, (0, (large + between) / 2), small, text);
    let outcome = |word| footnote("outcome", &fitted(&[word, "no-op"], room, small));
    let footnote = match no_effect {
        None => footnote("term", &term(entry, room, small)),
        Some(NoEffect::Refused(_)) => outcome("refused"),
        Some(NoEffect::Repeat) => outcome("repeat"),
        Some(NoEffect::Superseded) => outcome("skipped"),
    };
    vec![label("what", (0, -(small + between) / 2), large, &command(entry, room, large)), footnote]
}
