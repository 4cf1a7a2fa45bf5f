//! Sorts the lines of a pasted log by the message that each one is.

use super::index::{LogMessage, MessageIndex};
use super::pattern::{Pattern, folded};

#[derive(Debug, Default, PartialEq)]
pub struct Reading<'a> {
    /// In the order in which they first appear.
    pub known: Vec<Known<'a>>,
    pub unknown: Vec<&'a str>,
}

#[derive(Debug, PartialEq)]
pub struct Known<'a> {
    pub message: &'a LogMessage,
    pub lines: Vec<&'a str>,
}

impl MessageIndex {
    /// A line that fits several wordings is taken for the one that accounts for most of it.
    pub fn read<'a>(&'a self, log: &'a str) -> Reading<'a> {
        let wordings = self.messages.iter().flat_map(|message| message.wordings.iter().map(move |it| (it, message)));
        let patterns: Vec<_> = wordings.map(|(wording, message)| (Pattern::new(wording), message)).collect();
        let mut reading = Reading::default();
        for line in log.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()) {
            let text = folded(line);
            let fits = patterns.iter().filter_map(|(pattern, message)| Some((pattern.weight_in(&text)?, *message)));
            let Some((_, message)) = fits.max_by_key(|(weight, _)| *weight) else {
                reading.unknown.push(line);
                continue;
            };
            match reading.known.iter_mut().find(|known| std::ptr::eq(known.message, message)) {
                Some(known) => known.lines.push(line),
                None => reading.known.push(Known { message, lines: vec![line] }),
            }
        }
        reading
    }
}
