//! Finds who has handed in which links.

use raftlens::cli::{Failure, Source, tell};
use raftlens::model::printable;
use raftlens::share::FRAGMENT_PREFIX;
use std::path::Path;

pub struct Student {
    pub name: String,
    /// Each from its `#` on.
    pub links: Vec<String>,
}

/// A `.csv` or `.tsv` file has a row for each student. Any other file is one student's, and is named after them.
pub fn read(file: &Path) -> Result<Vec<Student>, Failure> {
    let Source { name, text } = Source::read(file)?;
    let delimiter = match file.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "csv" => b',',
        Some(extension) if extension == "tsv" => b'\t',
        _ => {
            return Ok(vec![Student {
                name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
                links: links_in(&text),
            }]);
        }
    };
    let mut reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let rows = reader.records().map(|row| row.map(|cells| of_row(&cells.iter().collect::<Vec<_>>().join(" "))));
    let rows: Vec<_> = rows
        .collect::<Result<_, _>>()
        .map_err(|error| Failure::BadInput(format!("error: cannot read {name}: {error}")))?;
    let (students, others): (Vec<_>, Vec<_>) = (1..).zip(rows).partition(|(_, row)| !row.links.is_empty());
    // Such a row may have headings, as the first usually does, or a student who has handed in nothing.
    for (number, row) in others.iter().filter(|(number, row)| *number > 1 && !row.name.is_empty()) {
        tell(format!("warning: row {number} of {name} has no link: {}", printable(&row.name)));
    }
    Ok(students.into_iter().map(|(_, student)| student).collect())
}

fn ends_a_link(letter: char) -> bool {
    letter.is_whitespace() || ";,\"'<>()".contains(letter)
}

/// The name is all of the row that is not a link.
fn of_row(row: &str) -> Student {
    let name: String = row.split_inclusive(ends_a_link).filter(|word| !word.contains(FRAGMENT_PREFIX)).collect();
    Student {
        name: name.trim_matches(|letter: char| letter.is_whitespace() || letter == ';').into(),
        links: links_in(row),
    }
}

fn links_in(text: &str) -> Vec<String> {
    let link = |rest: &str| format!("{FRAGMENT_PREFIX}{}", rest.split(ends_a_link).next().unwrap_or_default());
    text.split(FRAGMENT_PREFIX).skip(1).map(link).collect()
}
