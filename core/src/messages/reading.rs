//! Sorts the lines of a pasted log by the message that each one is.

use super::index::{LogMessage, MessageIndex};
use super::pattern::{Pattern, Sieve, folded};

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
        let whole = self.read_lines(log.split(['\n', '\r']));
        if log.trim().contains(['\n', '\r']) {
            return whole;
        }
        // A log can come as one line of JSON. But one record can hold these signs too, so a split must find more.
        let has_list_of_strings = log.trim_start().starts_with("[\"") || log.contains(":[\"") || log.contains(": [\"");
        let between_strings =
            ["\",\"", "\", \""].into_iter().filter(|_| has_list_of_strings && !log.contains("\"msg\""));
        let separators = ["},{", "}, {", "} {", "}{", "\\n"].into_iter().chain(between_strings);
        let pieces = separators.fold(vec![log], |pieces, sign| pieces.iter().flat_map(|it| it.split(sign)).collect());
        Some(self.read_lines(pieces.into_iter())).filter(|split| split.known_lines() > 1).unwrap_or(whole)
    }

    fn read_lines<'a>(&'a self, lines: impl Iterator<Item = &'a str>) -> Reading<'a> {
        let wordings = self.messages.iter().flat_map(|message| message.wordings.iter().map(move |it| (it, message)));
        let patterns: Vec<_> = wordings.map(|(wording, message)| (Pattern::new(wording), message)).collect();
        let sieve = Sieve::of(patterns.iter().map(|(pattern, _)| pattern));
        let mut reading = Reading::default();
        for line in lines.map(str::trim).filter(|line| !line.is_empty()) {
            let text = folded(line);
            let candidates = sieve.candidates(&text).into_iter().map(|place| &patterns[place]);
            let fits = candidates.filter_map(|(pattern, message)| Some((pattern.weight_in(&text)?, *message)));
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

impl Reading<'_> {
    pub fn known_lines(&self) -> usize {
        self.known.iter().map(|known| known.lines.len()).sum()
    }
}
