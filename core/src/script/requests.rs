//! Reads and prints `write` and `get`.

use super::scanner::{Parsed, Scanner};
use super::text::quoted;
use crate::model::{Action, KeyRequest, Verb, Write};
use smol_str::SmolStr;
use std::fmt;

pub fn write(scanner: &mut Scanner) -> Parsed<Action> {
    let (start, is_quoted) = (scanner.clone(), scanner.at_quote());
    let key = scanner.key()?;
    let request = match key.strip_suffix('+').filter(|stem| !is_quoted && !stem.is_empty()) {
        Some(stem) if scanner.eat("=") => KeyRequest { key: stem.into(), verb: addition(scanner)? },
        _ if scanner.eat("+=") => KeyRequest { key: key.into(), verb: addition(scanner)? },
        _ => {
            *scanner = start;
            let value = (*scanner.write()?.value).into();
            let verb = match scanner.after("if", old_value)? {
                Some(expected) => Verb::SetIf { value, expected },
                None => Verb::Set(value),
            };
            KeyRequest { key: key.into(), verb }
        }
    };
    addressed(request, scanner)
}

pub fn get(scanner: &mut Scanner) -> Parsed<Action> {
    let request = KeyRequest { key: scanner.key()?.into(), verb: Verb::Get { local: scanner.eat_word("local") } };
    addressed(request, scanner)
}

fn addition(scanner: &mut Scanner) -> Parsed<Verb> {
    let start = scanner.clone();
    let fix = "write `x+=1`; to set a key that ends in `+`, put it in quotes";
    let amount = scanner.text("a whole number", None)?.parse().map_err(|_| start.expected("a whole number", fix))?;
    if scanner.at("if") {
        return Err(scanner.error("an addition takes no condition", "write `x=2 if 1`, or leave out the `if`"));
    }
    Ok(Verb::Add(amount))
}

fn old_value(scanner: &mut Scanner) -> Parsed<Option<SmolStr>> {
    let (start, is_quoted) = (scanner.clone(), scanner.at_quote());
    let value = scanner.text("a value, or `none`", None)?;
    start.within_write_limit(value.len())?;
    Ok((is_quoted || !value.eq_ignore_ascii_case("none")).then(|| value.into()))
}

/// `by` and `at`, in either order.
fn addressed(request: KeyRequest, scanner: &mut Scanner) -> Parsed<Action> {
    let early = scanner.after("at", Scanner::node)?;
    let by = scanner.after("by", Scanner::client)?;
    let at = if early.is_some() { early } else { scanner.after("at", Scanner::node)? };
    Ok(Action::Ask { request, by, at })
}

/// Quotes what would otherwise read as `none`, or as the start of `+=`.
fn literal(text: &str) -> String {
    let bare = quoted(text);
    let misleads = bare == text && (text.ends_with('+') || text.eq_ignore_ascii_case("none"));
    if misleads { format!("\"{}\"", text.replace('\\', "\\\\")) } else { bare }
}

pub fn print_write(write: &Write) -> String {
    format!("{}={}", quoted(&write.key), quoted(&write.value))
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
