//! What an unknown word may have been meant for.

/// A word of the language, and what people try in its place.
const OTHER_NAMES: [(&str, &[&str]); 15] = [
    ("write", &["put", "set", "insert", "update", "store", "save", "add", "incr"]),
    ("get", &["fetch", "query", "select", "lookup"]),
    ("crash", &["kill", "stop", "shutdown", "halt", "fail", "down"]),
    ("restart", &["reboot", "revive", "up"]),
    ("campaign", &["elect", "election", "vote", "lead", "leader"]),
    ("run", &["wait", "sleep", "step", "play", "advance"]),
    ("deliver", &["send", "receive"]),
    ("drop", &["lose"]),
    ("partition", &["split"]),
    ("isolate", &["disconnect"]),
    ("heal", &["connect", "reconnect", "repair"]),
    ("pause", &["freeze", "suspend"]),
    ("expect", &["assert", "check"]),
    ("add-voter", &["add", "promote"]),
    ("add-learner", &["demote"]),
];

/// Following a wrong guess at one of these would harm the run.
const DESTRUCTIVE: [&str; 14] = [
    "wipe",
    "crash",
    "cut",
    "drop",
    "isolate",
    "partition",
    "reject",
    "break",
    "forget",
    "stall",
    "slow",
    "pause",
    "compact",
    "remove",
];

pub fn meant<'a>(typed: &str, words: &[&'a str]) -> Option<&'a str> {
    let is_called_so = |word: &&str| OTHER_NAMES.iter().any(|(name, others)| name == word && others.contains(&typed));
    words.iter().copied().find(is_called_so).or_else(|| {
        let slips = words.iter().map(|&word| (strsim::osa_distance(typed, word), word));
        let (_, word) = slips
            .filter(|&(distance, _)| distance <= 2 && distance < typed.len())
            .filter(|&(distance, word)| {
                !DESTRUCTIVE.contains(&word) || (distance == 1 && is_no_other_word(typed, word))
            })
            .min()?;
        Some(word)
    })
}

/// One letter turns `cut` into `put` and `wipe` into `wire`, but swapping two or missing a vowel seldom makes a word.
fn is_no_other_word(typed: &str, word: &str) -> bool {
    let has_the_same_letters = typed.len() == word.len() && word.chars().all(|letter| typed.contains(letter));
    let consonants = |text: &str| text.replace(['a', 'e', 'i', 'o', 'u'], "");
    word.len() >= 7 || has_the_same_letters || (typed.len() < word.len() && consonants(typed) == consonants(word))
}
