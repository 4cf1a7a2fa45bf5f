//! The logs that a reader is typing into "Could these logs exist?", as a grid and as rows of text.

use raftlens::model::limits::{MAX_NODE, MAX_STATED};
use raftlens::model::{Names, NodeId, StatedLog};
use raftlens::script::parse_logs;

/// A row and a column, from 0.
pub type SheetCell = (usize, usize);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SheetRow {
    /// As typed. The last is not empty.
    pub cells: Vec<String>,
    pub is_any: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogSheet {
    pub rows: Vec<SheetRow>,
    /// The same logs as text. The reader's own words stay until the grid is edited.
    pub text: String,
    /// Why `text` cannot be read. The grid then has the last logs that could.
    text_error: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SheetEdit {
    /// Terms with spaces or commas between them go into the next cells too.
    Type(SheetCell, String),
    SetAny(usize, bool),
    AddRow,
    RemoveRow(usize),
    Write(String),
}

/// What must be mended before there can be an answer.
#[derive(Debug, PartialEq)]
pub struct SheetError {
    pub cell: Option<SheetCell>,
    pub why: String,
}

pub fn row_name(row: usize) -> String {
    Names::Paper.node(NodeId(row as u8 + 1))
}

/// What was typed into one cell, as the text of that cell and of those after it.
pub fn typed_terms(text: &str) -> Vec<&str> {
    let is_gap = |character: char| character.is_whitespace() || character == ',';
    let terms = text.split(is_gap).filter(|term| !term.is_empty());
    terms.chain((text.is_empty() || text.ends_with(is_gap)).then_some("")).collect()
}

impl LogSheet {
    pub fn of(text: &str) -> Self {
        let mut sheet = Self::default();
        sheet.edit(SheetEdit::Write(text.into()));
        sheet
    }

    /// From what [`Self::address`] gives.
    pub fn at(address: &str) -> Self {
        let mut sheet = Self::of(&address.replace('/', "\n"));
        if sheet.text_error.is_none() {
            sheet.rewrite_text();
        }
        sheet
    }

    pub fn address(&self) -> Option<String> {
        Some(self.logs().ok()?.iter().map(StatedLog::to_string).collect::<Vec<_>>().join("/"))
    }

    pub fn edit(&mut self, edit: SheetEdit) {
        match edit {
            SheetEdit::Write(text) => return self.write(text),
            SheetEdit::Type((row, column), text) => self.rows[row].type_at(column, &text),
            SheetEdit::SetAny(row, is_any) => self.rows[row].is_any = is_any,
            SheetEdit::AddRow => self.rows.extend(self.can_grow().then(SheetRow::default)),
            SheetEdit::RemoveRow(row) => drop(self.rows.remove(row)),
        }
        self.rewrite_text();
    }

    pub fn can_grow(&self) -> bool {
        self.rows.len() < usize::from(MAX_NODE)
    }

    /// One more than the longest log needs, if a log may be that long.
    pub fn columns(&self) -> usize {
        (self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0) + 1).clamp(5, MAX_STATED as usize)
    }

    pub fn logs(&self) -> Result<Vec<StatedLog>, SheetError> {
        let nothing = self.rows.is_empty().then(|| "Add a server, or paste some logs.".into());
        match self.text_error.clone().or(nothing) {
            Some(why) => Err(SheetError { cell: None, why }),
            None => self.rows.iter().enumerate().map(|(nth, row)| row.log(nth)).collect(),
        }
    }

    fn write(&mut self, text: String) {
        let row = |log: StatedLog| SheetRow {
            cells: log.terms().iter().map(u32::to_string).collect(),
            is_any: log == StatedLog::Any,
        };
        let read = parse_logs(&text).map(|logs| self.rows = logs.into_iter().map(row).collect());
        self.text_error =
            read.err().map(|error| format!("Line {} of the text: {} ({}).", error.line, error.cause, error.fix));
        self.text = text;
    }

    fn rewrite_text(&mut self) {
        let line = |(nth, row): (usize, &SheetRow)| match row {
            SheetRow { is_any: true, .. } => format!("{}: any\n", row_name(nth)),
            SheetRow { cells, .. } if cells.is_empty() => format!("{}: -\n", row_name(nth)),
            SheetRow { cells, .. } => {
                let cells: Vec<_> = cells.iter().map(|cell| if cell.is_empty() { "_" } else { cell }).collect();
                format!("{}: {}\n", row_name(nth), cells.join(" "))
            }
        };
        (self.text, self.text_error) = (self.rows.iter().enumerate().map(line).collect(), None);
    }
}

impl SheetRow {
    fn type_at(&mut self, column: usize, text: &str) {
        let terms = typed_terms(text);
        // A space after a term only moves on.
        let kept = if terms.len() > 1 && terms.ends_with(&[""]) { terms.len() - 1 } else { terms.len() };
        self.cells.resize(self.cells.len().max(column + kept), String::new());
        self.cells.splice(column..column + kept, terms[..kept].iter().map(|term| term.to_string()));
        while self.cells.pop_if(|last| last.is_empty()).is_some() {}
    }

    fn log(&self, row: usize) -> Result<StatedLog, SheetError> {
        let term = |(column, cell): (usize, &String)| {
            let (name, index) = (row_name(row), column + 1);
            let why = match cell.parse() {
                _ if index > MAX_STATED as usize => {
                    format!("{name} has more than {MAX_STATED} entries. Make it shorter in the text.")
                }
                Ok(term @ 1..=MAX_STATED) => return Ok(term),
                _ if cell.is_empty() => format!("{name} has no term at index {index}, and a log can have no gap."),
                _ => format!("The term at index {index} of {name} must be a number from 1 to {MAX_STATED}."),
            };
            Err(SheetError { cell: Some((row, column)), why })
        };
        if self.is_any {
            Ok(StatedLog::Any)
        } else {
            self.cells.iter().enumerate().map(term).collect::<Result<_, _>>().map(StatedLog::Terms)
        }
    }
}
