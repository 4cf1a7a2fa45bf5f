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

/// Finds the few patterns that may fit a line, so that a long log is not compared with them all.
pub struct Sieve {
    /// The last bytes of each pattern's longest part, and the pattern's place. Sorted.
    keys: Vec<(u64, usize)>,
    /// The places of patterns with no part that long.
    short: Vec<usize>,
}

impl Sieve {
    pub fn of<'a>(patterns: impl Iterator<Item = &'a Pattern>) -> Self {
        let (mut keys, mut short) = (Vec::new(), Vec::new());
        for (place, Pattern(parts)) in patterns.enumerate() {
            match parts.iter().max_by_key(|part| part.len()).and_then(|part| part.as_bytes().last_chunk()) {
                Some(bytes) => keys.push((u64::from_be_bytes(*bytes), place)),
                None => short.push(place),
            }
        }
        keys.sort_unstable();
        Self { keys, short }
    }

    /// In order. `line` is [`folded`].
    pub fn candidates(&self, line: &str) -> Vec<usize> {
        let (mut places, mut latest_bytes) = (self.short.clone(), 0);
        for byte in line.bytes() {
            latest_bytes = latest_bytes << 8 | u64::from(byte);
            let same = &self.keys[self.keys.partition_point(|&(key, _)| key < latest_bytes)..];
            places.extend(same.iter().take_while(|(key, _)| *key == latest_bytes).map(|(_, place)| place));
        }
        places.sort_unstable();
        places.dedup();
        places
    }
}
