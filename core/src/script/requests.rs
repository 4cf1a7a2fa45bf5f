//! Reads and prints what is asked of a key, and the names of entries.

use super::scanner::{Parsed, Scanner};
use super::text::{in_quotes, quoted};
use crate::model::{Action, EntryName, KeyRequest, Position, Verb, Write};
use smol_str::SmolStr;
use std::fmt;

/// `x=1`, `x+=1` or `x-=1`.
pub fn change(scanner: &mut Scanner) -> Parsed<KeyRequest> {
    let (start, is_quoted) = (scanner.clone(), scanner.at_quote());
    let key = scanner.key()?;
    let (stem, is_negative) = match key.strip_suffix(['+', '-']).filter(|stem| !is_quoted && !stem.is_empty()) {
        Some(stem) if scanner.eat("=") => (stem, key.ends_with('-')),
        _ if scanner.eat("+=") => (&*key, false),
        _ if scanner.eat("-=") => (&*key, true),
        _ => {
            *scanner = start;
            return scanner.write().map(KeyRequest::from);
        }
    };
    let at_amount = scanner.clone();
    let amount = scanner.text("a whole number", None).ok().and_then(|text| text.parse::<i64>().ok());
    let amount = amount.and_then(|amount| if is_negative { amount.checked_neg() } else { Some(amount) });
    let as_key = || format!("if the sign is part of the key, write {}", start.suggest_quotes(Some('=')));
    match amount {
        Some(_) if scanner.at("if") && stem != key => {
            Err(scanner.error("an addition takes no condition", format!("write `x=2 if 1`; {}", as_key())))
        }
        Some(amount) => Ok(KeyRequest { key: stem.into(), verb: Verb::Add(amount) }),
        None if stem == key => Err(at_amount.expected("a whole number", "write it as in `x+=1`")),
        None => Err(at_amount.expected("a whole number", format!("write it as in `x+=1`; {}", as_key()))),
    }
}

pub fn write(scanner: &mut Scanner) -> Parsed<Action> {
    let KeyRequest { key, verb } = change(scanner)?;
    let verb = match verb {
        Verb::Set(value) if scanner.eat_word("if") => Verb::SetIf { value, expected: condition(&key, scanner)? },
        other => other,
    };
    addressed(KeyRequest { key, verb }, scanner)
}

pub fn get(scanner: &mut Scanner) -> Parsed<Action> {
    let request = KeyRequest { key: scanner.key()?.into(), verb: Verb::Get { local: scanner.eat_word("local") } };
    addressed(request, scanner)
}

/// The old value, before which people may repeat the key.
fn condition(key: &str, scanner: &mut Scanner) -> Parsed<Option<SmolStr>> {
    let mut ahead = scanner.clone();
    let Some(named) = ahead.key().ok().filter(|_| ahead.eat("==") || ahead.eat("=")) else { return old_value(scanner) };
    if named != key || ahead.at_end() {
        let cause = format!("a condition can only be about the value of the key that is written, {}", quoted(key));
        return Err(scanner.error(cause, format!("to compare with this text, write {}", scanner.suggest_quotes(None))));
    }
    *scanner = ahead;
    old_value(scanner)
}

fn old_value(scanner: &mut Scanner) -> Parsed<Option<SmolStr>> {
    let (start, is_quoted) = (scanner.clone(), scanner.at_quote());
    let value = scanner.text("a value, or `none`", None)?;
    start.within_write_limit(value.len())?;
    Ok((is_quoted || !means_no_value(&value)).then(|| value.into()))
}

fn means_no_value(word: &str) -> bool {
    word.eq_ignore_ascii_case("none") || word.eq_ignore_ascii_case("unset")
}

/// `x=1`, `x+=1` or `3@2`.
pub fn entry_name(scanner: &mut Scanner) -> Parsed<EntryName> {
    let mut ahead = scanner.clone();
    if let Ok(index) = ahead.number("an index", 1..=u32::MAX)
        && ahead.eat("@")
    {
        let term = ahead.number("a term", 1..=u32::MAX)?;
        *scanner = ahead;
        return Ok(EntryName::At(Position { index, term }));
    }
    Ok(EntryName::Write(change(scanner)?.as_write().expect("a change is no read")))
}

/// `by` and `at`, in either order.
fn addressed(request: KeyRequest, scanner: &mut Scanner) -> Parsed<Action> {
    let early = scanner.after("at", Scanner::node)?;
    let by = scanner.after("by", Scanner::client)?;
    let at = if early.is_some() { early } else { scanner.after("at", Scanner::node)? };
    Ok(Action::Ask { request, by, at })
}

/// Quotes what would otherwise read as no value, or as the start of `+=` or `-=`.
fn literal(text: &str) -> String {
    if text.ends_with(['+', '-']) || means_no_value(text) { in_quotes(text) } else { quoted(text) }
}

/// An addition's `data` is `x+` and the amount.
pub fn print_write(Write { key, value }: &Write) -> String {
    let is_addition = key.ends_with('+') && value.parse::<i64>().is_ok_and(|amount| amount.to_string() == **value);
    let key = if is_addition || !key.ends_with(['+', '-']) { quoted(key) } else { in_quotes(key) };
    format!("{key}={}", quoted(value))
}

/// What follows `write` or `get`, without `by` and `at`.
pub fn print_request(request: &KeyRequest) -> String {
    let key = literal(&request.key);
    match &request.verb {
        Verb::Set(value) => format!("{key}={}", quoted(value)),
        Verb::SetIf { value, expected } => {
            format!("{key}={} if {}", quoted(value), expected.as_deref().map_or("none".into(), literal))
        }
        Verb::Add(amount) => format!("{key}+={amount}"),
        Verb::Get { local } => format!("{key}{}", if *local { " local" } else { "" }),
    }
}

/// As a command, without `by` and `at`.
impl fmt::Display for KeyRequest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", if self.verb.is_read() { "get" } else { "write" }, print_request(self))
    }
}
