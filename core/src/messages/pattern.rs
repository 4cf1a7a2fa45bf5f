//! A message's wording, in which `...` stands for anything.

/// In lower case, with each run of spaces as one, so that a line matches however it was laid out.
pub fn folded(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_lowercase()
}

pub struct Pattern(Vec<String>);

impl Pattern {
    pub fn new(wording: &str) -> Self {
        Self(wording.split("...").map(folded).collect())
    }

    /// How many of a [`folded`] line's bytes it accounts for, if its parts are all there in order.
    pub fn weight_in(&self, line: &str) -> Option<usize> {
        self.0.iter().try_fold(line, |rest, part| Some(rest.split_once(part.as_str())?.1))?;
        Some(self.0.iter().map(String::len).sum())
    }
}
