use crate::model::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LineColumn {
    pub line: usize,
    pub column: usize,
}

/// What kind of mistake stopped a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The text is not valid, a command makes no sense, or a limit was passed.
    BadInput,
    /// An `expect` line does not hold.
    FailedExpect,
}

/// Where a script went wrong, why, and what to try.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause} ({fix})")]
#[non_exhaustive]
pub struct Diagnostic {
    pub fault: Fault,
    /// Counts from 1.
    pub line: usize,
    /// Counts characters from 1.
    pub column: usize,
    pub cause: String,
    pub fix: String,
}

impl Diagnostic {
    pub(crate) fn bad_input(line: usize, column: usize, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { fault: Fault::BadInput, line, column, cause: cause.into(), fix: fix.into() }
    }

    pub(super) fn at(place: LineColumn, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self::bad_input(place.line, place.column, cause, fix)
    }

    pub(crate) fn refused(place: LineColumn, refusal: Refusal) -> Self {
        let (cause, fix) = crate::explain::refusal(&refusal);
        Self::at(place, cause, fix)
    }
}
