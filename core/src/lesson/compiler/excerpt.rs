//! Lines of a source file, read when the lesson is compiled so that they cannot drift.

use super::folder::Folder;
use super::located::{Checked, Located, fields, mistake};
use crate::lesson::Code;
use crate::model::printable;
use std::path::Path;

const MOST_LINES: usize = 40;

pub fn excerpt(block: &Located, folder: &Folder) -> Checked<Code> {
    let given = fields(block, &["file", "from", "to"])?;
    let field = |wanted: &str| given.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value);
    let (Some(file), Some(from)) = (field("file"), field("from")) else {
        return Err(mistake(block.line, "a `code` block needs `file` and `from`", "give each a line"));
    };
    let text = read(file, folder)?;
    let lines: Vec<&str> = text.lines().collect();
    let find = |piece: &Located, start: usize| {
        (start..lines.len()).find(|&nth| lines[nth].contains(&piece.text)).ok_or_else(|| {
            let cause = format!("{} has no `{}` there", printable(&file.text), printable(&piece.text));
            mistake(piece.line, cause, "copy a piece of the line from the file")
        })
    };
    let first = find(from, 0)?;
    let last = field("to").map_or(Ok(end_of_item(&lines, first)), |to| find(to, first))?;
    if last - first >= MOST_LINES {
        return Err(mistake(from.line, "this is past the limit of 40 lines of code", "end it sooner with `to:`"));
    }
    Ok(Code {
        code: textwrap::dedent(&lines[first..=last].join("\n")),
        source: format!("{}:{}", file.text.trim_start_matches("../"), first + 1),
    })
}

/// A lesson may be someone else's, and must not be able to publish any file at all.
fn read(file: &Located, folder: &Folder) -> Checked<String> {
    let path = Path::new(&file.text);
    if path.is_absolute() || path.extension().is_none_or(|extension| extension != "rs") {
        return Err(mistake(file.line, "only Rust source can be shown", "name a .rs file, relative to the lesson"));
    }
    std::fs::read_to_string(folder.path.join(path)).map_err(|error| {
        mistake(file.line, format!("cannot read {}: {error}", printable(&file.text)), "name it relative to the lesson")
    })
}

/// The line that ends the statement or item which begins at `first`, going by its indentation.
fn end_of_item(lines: &[&str], first: usize) -> usize {
    let depth = |line: &str| line.len() - line.trim_start().len();
    let ends_it = |line: &str| depth(line) <= depth(lines[first]) && line.ends_with([';', '}']);
    (first..lines.len()).find(|&nth| ends_it(lines[nth])).unwrap_or(first)
}
