//! Reads the pieces of one line: words, numbers, nodes and quoted text.

use super::diagnostic::Diagnostic;
use super::suggest;
use super::text::{is_blank, quoted, suggested_in_quotes};
use crate::model::limits::{MAX_CLIENT, MAX_NODE, MAX_WRITE_BYTES};
use crate::model::{ClientId, Keyword, Links, MessageFilter, MessageId, NodeId, NodeSet, Write, printable};
use std::cell::OnceCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

pub type Parsed<T> = Result<T, Diagnostic>;

const ARROWS: [&str; 4] = ["->", "→", "–>", "—>"];
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

#[derive(Clone)]
pub struct Scanner<'a> {
    number: usize,
    line: &'a str,
    /// Never starts with a blank.
    rest: &'a str,
    /// The offset and the column at which this command begins, so that a long line is not counted again for each.
    command_start: (usize, usize),
    /// The first thing on the line that may not mean what it seems to.
    pub warning: Option<Box<Diagnostic>>,
    /// The place of the first bare text that would mean something else in quotes. Copies that look ahead share it.
    quotable: Rc<OnceCell<Range<usize>>>,
}

/// A piece of the user's text, short enough to quote in a message.
fn excerpt(text: &str) -> String {
    const MOST: usize = 40;
    let shown: String = text.chars().take(MOST).collect();
    printable(&shown) + if shown.len() < text.len() { "…" } else { "" }
}

impl<'a> Scanner<'a> {
    pub fn new(number: usize, line: &'a str) -> Self {
        Self {
            number,
            line,
            rest: line.trim_start_matches(is_blank),
            command_start: (0, 1),
            warning: None,
            quotable: Rc::default(),
        }
    }

    pub fn column(&self) -> usize {
        self.command_start.1 + self.so_far()[self.command_start.0..].chars().count()
    }

    pub fn so_far(&self) -> &'a str {
        &self.line[..self.line.len() - self.rest.len()]
    }

    pub fn error(&self, cause: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
        let fix = if self.rest.starts_with("\u{1b}[") {
            "remove the terminal colour codes, or copy the script as plain text".into()
        } else {
            fix.into()
        };
        Diagnostic::bad_input(self.number, self.column(), cause, fix)
    }

    pub fn expected(&self, what: &str, fix: impl Into<String>) -> Diagnostic {
        let found = self.rest.split(is_blank).next().unwrap_or_default();
        if self.at_end() {
            self.error(format!("{what} is missing"), fix)
        } else {
            self.error(format!("expected {what}, found `{}`", excerpt(found)), fix)
        }
    }

    /// Of the command, which a semicolon ends.
    pub fn at_end(&self) -> bool {
        self.at_end_of_line() || self.rest.starts_with(';')
    }

    fn at_end_of_line(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub fn require_end(&self, usage: &str) -> Parsed<()> {
        if self.at_end() { Ok(()) } else { Err(self.left_over(usage)) }
    }

    fn left_over(&self, usage: &str) -> Diagnostic {
        self.error(format!("`{}` does not belong here", excerpt(self.rest)), format!("write `{usage}`"))
    }

    /// Passes any semicolons, and says whether another command follows on this line.
    pub fn next_command(&mut self) -> bool {
        while self.eat(";") {}
        self.command_start = (self.so_far().len(), self.column());
        !self.at_end_of_line()
    }

    /// The comment that ends the line, with its `#`. Anything else left over is an error.
    pub fn finish(&mut self, usage: &str) -> Parsed<Option<&'a str>> {
        if self.next_command() {
            return Err(self.left_over(usage));
        }
        Ok(Some(self.rest.trim_end_matches(is_blank)).filter(|comment| !comment.is_empty()))
    }

    /// The text up to a blank, a comment or `stop`, semicolons included.
    fn bare_text(&self, stop: Option<char>) -> &'a str {
        let ends = |character| is_blank(character) || character == '#' || Some(character) == stop;
        self.rest.split(ends).next().unwrap_or_default()
    }

    /// The bare text that comes next, in quotes.
    pub fn suggest_quotes(&self, stop: Option<char>) -> String {
        let (start, text) = (self.so_far().len(), self.bare_text(stop));
        self.quotable.get_or_init(|| start..start + text.len());
        suggested_in_quotes(text)
    }

    pub fn quotable(&self) -> Option<Range<usize>> {
        self.quotable.get().cloned()
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start_matches(is_blank);
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        let found = self.rest.starts_with(symbol);
        if found {
            self.advance(symbol.len());
        }
        found
    }

    pub fn eat_arrow(&mut self) -> bool {
        ARROWS.iter().any(|arrow| self.eat(arrow))
    }

    /// Letters, digits and inner hyphens or underscores.
    fn peek_word(&self) -> &'a str {
        let is_part = |character: char| character.is_alphanumeric() || matches!(character, '-' | '_' | '‐' | '‑');
        let word = self.rest.split(|character| !is_part(character)).next().unwrap_or_default();
        word.trim_end_matches('-')
    }

    pub fn at_word(&self) -> bool {
        !self.peek_word().is_empty()
    }

    fn peek_keyword(&self) -> String {
        self.peek_word()
            .chars()
            .map(|character| if matches!(character, '_' | '‐' | '‑') { '-' } else { character.to_ascii_lowercase() })
            .collect()
    }

    pub fn at(&self, word: &str) -> bool {
        self.peek_keyword() == word
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let found = self.at(word);
        if found {
            self.advance(self.peek_word().len());
        }
        found
    }

    /// What `read` makes of the text after `word`, if that word comes next.
    pub fn after<T>(&mut self, word: &str, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        self.eat_word(word).then(|| read(self)).transpose()
    }

    pub fn unless_at_end<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        (!self.at_end()).then(|| read(self)).transpose()
    }

    pub fn eat_keyword<T: Keyword>(&mut self) -> Option<T> {
        self.eat_among(T::ALL)
    }

    /// `what` names such a word, as in "a command".
    pub fn keyword<T: Keyword>(&mut self, what: &str) -> Parsed<T> {
        self.keyword_among(what, T::ALL)
    }

    pub fn keyword_among<T: Copy + Into<&'static str>>(&mut self, what: &str, keywords: &[T]) -> Parsed<T> {
        let words = || keywords.iter().map(|&keyword| keyword.into()).collect::<Vec<_>>();
        self.eat_among(keywords).ok_or_else(|| self.unknown_word(what, &words()))
    }

    fn eat_among<T: Copy + Into<&'static str>>(&mut self, keywords: &[T]) -> Option<T> {
        let word = self.peek_keyword();
        let found = keywords.iter().find(|&&keyword| keyword.into() == word)?;
        self.advance(self.peek_word().len());
        Some(*found)
    }

    /// The error for a next word that is none of `words`.
    pub fn unknown_word(&self, what: &str, words: &[&str]) -> Diagnostic {
        self.expected(what, self.suggestion(words).unwrap_or_else(|| format!("use one of: {}", words.join(", "))))
    }

    /// Offers the one of `words` that the next word may be a slip for.
    pub fn suggestion(&self, words: &[&str]) -> Option<String> {
        let typed: String = self.peek_keyword().chars().take(40).collect();
        suggest::meant(&typed, words).map(|word| format!("did you mean `{word}`?"))
    }

    pub fn switch(&mut self) -> Parsed<bool> {
        Ok(self.keyword_among("on or off", &["off", "on"])? == "on")
    }

    /// The digits after an optional one-letter prefix, and the length of both.
    fn peek_digits(&self, prefix: Option<char>) -> Option<(&'a str, usize)> {
        let bare = prefix
            .and_then(|prefix| self.rest.strip_prefix([prefix, prefix.to_ascii_uppercase()]))
            .unwrap_or(self.rest);
        let (digits, after) =
            bare.split_at(bare.find(|character: char| !character.is_ascii_digit()).unwrap_or(bare.len()));
        (!digits.is_empty() && !after.starts_with(char::is_alphabetic))
            .then_some((digits, self.rest.len() - after.len()))
    }

    fn prefixed_number(&mut self, prefix: Option<char>, what: &str, range: RangeInclusive<u64>) -> Parsed<u64> {
        let fix = || format!("use a whole number from {} to {}", range.start(), range.end());
        let (digits, length) = self.peek_digits(prefix).ok_or_else(|| self.expected(what, fix()))?;
        let value = digits.parse().ok().filter(|value| range.contains(value));
        let value =
            value.ok_or_else(|| self.error(format!("{} is outside the limits for {what}", excerpt(digits)), fix()))?;
        self.advance(length);
        Ok(value)
    }

    pub fn at_number(&self) -> bool {
        self.peek_digits(None).is_some()
    }

    pub fn seed(&mut self) -> Parsed<u64> {
        self.prefixed_number(None, "a seed", 0..=u64::MAX)
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<u32>) -> Parsed<u32> {
        Ok(self.prefixed_number(None, what, (*range.start()).into()..=(*range.end()).into())? as u32)
    }

    pub fn at_node(&self) -> bool {
        self.peek_digits(Some(self.node_prefix())).is_some()
    }

    /// The paper writes n2 as S2.
    fn node_prefix(&self) -> char {
        if self.rest.starts_with(['s', 'S']) { 's' } else { 'n' }
    }

    pub fn node(&mut self) -> Parsed<NodeId> {
        Ok(NodeId(self.prefixed_number(Some(self.node_prefix()), "a node id", 1..=MAX_NODE.into())? as u8))
    }

    pub fn at_client(&self) -> bool {
        !self.at_number() && self.peek_digits(Some('c')).is_some()
    }

    pub fn client(&mut self) -> Parsed<ClientId> {
        Ok(ClientId(self.prefixed_number(Some('c'), "a client id", 1..=MAX_CLIENT.into())? as u8))
    }

    pub fn at_quote(&self) -> bool {
        QUOTES.iter().any(|(open, _)| self.rest.starts_with(*open))
    }

    pub fn nodes(&mut self) -> Parsed<NodeSet> {
        let mut nodes = NodeSet::from(self.node()?);
        while self.eat(",") {
            nodes.insert(self.node()?);
        }
        Ok(nodes)
    }

    /// Passes the name of a row: `S1`, `(a)`, or any words before `:` or `=`.
    pub fn label(&mut self) -> Option<&'a str> {
        let row = self.rest.split([';', '#']).next().unwrap_or_default();
        let (name, length) = match row.find([':', '=']).or_else(|| row.find(')')) {
            Some(end) => (&row[..end], end + 1),
            None if self.at_node() && !self.at_number() => (self.peek_word(), self.peek_word().len()),
            None => return None,
        };
        self.advance(length);
        Some(name)
    }

    pub fn link_to_itself(&self) -> Diagnostic {
        self.error("a node has no link to itself", "name two different nodes")
    }

    pub fn link(&mut self) -> Parsed<(NodeId, NodeId)> {
        let from = self.node()?;
        if !self.eat_arrow() {
            return Err(self.expected("`->`", "write a link as `1->2`"));
        }
        Ok((from, self.node()?))
    }

    /// A link of which either end may be `*`. `fix` is the advice if the arrow is missing.
    pub fn links(&mut self, fix: &str) -> Parsed<Links> {
        let end = |scanner: &mut Self| if scanner.eat("*") { Ok(None) } else { scanner.node().map(Some) };
        let from = end(self)?;
        if !self.eat_arrow() {
            return Err(self.expected("`->`", fix));
        }
        Ok(Links { from, to: end(self)? })
    }

    /// An id, or a link and a kind in either order, each optional.
    pub fn message_filter(&mut self) -> Parsed<MessageFilter> {
        if let Some(id) = self.eat_message_id()? {
            return Ok(MessageFilter::Id(id));
        }
        let mut kind = self.eat_keyword();
        let Links { from, to } = match self.at_node() || self.rest.starts_with('*') {
            true => self.links("name messages by id (`m12`), link (`1->2`, `*->2`) or kind (`append`)")?,
            false => Links::ALL,
        };
        if kind.is_none() && self.at_word() {
            kind = Some(self.keyword("a kind of message")?);
        }
        Ok(MessageFilter::Matching { from, to, kind })
    }

    pub fn eat_message_id(&mut self) -> Parsed<Option<MessageId>> {
        if self.at_number() || self.peek_digits(Some('m')).is_none() {
            return Ok(None);
        }
        Ok(Some(MessageId(self.prefixed_number(Some('m'), "a message id", 1..=u32::MAX.into())? as u32)))
    }

    /// Quoted text, or bare text up to a blank, a semicolon, a comment or `stop`.
    pub fn text(&mut self, what: &str, stop: Option<char>) -> Parsed<String> {
        if let Some(&(open, close)) = QUOTES.iter().find(|(open, _)| self.rest.starts_with(*open)) {
            return self.quoted(open, close);
        }
        let ends = |character| is_blank(character) || matches!(character, '#' | ';') || Some(character) == stop;
        let text = self.rest.split(ends).next().unwrap_or_default();
        if self.rest[text.len()..].starts_with(';') && self.quotable().is_none() {
            self.suggest_quotes(stop);
        }
        if self.rest.starts_with('#') && self.so_far().ends_with('=') {
            return Err(self.expected(what, "a # begins a comment, so put the text in quotes, as in `x=\"#1\"`"));
        }
        if text.is_empty() {
            return Err(self.expected(what, "write it as in `x=1`, or in quotes as in `x=\"\"`"));
        }
        if self.warning.is_none() {
            self.warning = self.doubt(text, stop).map(Box::new);
        }
        self.advance(text.len());
        Ok(text.into())
    }

    /// Other languages allow `#` inside a word.
    fn doubt(&self, bare: &str, stop: Option<char>) -> Option<Diagnostic> {
        self.rest[bare.len()..].starts_with('#').then(|| {
            let whole: String =
                self.rest.chars().take_while(|&it| !is_blank(it) && Some(it) != stop).take(200).collect();
            let fix = format!("write {} to keep it all, or put a space before the comment", quoted(&whole));
            self.error("a comment begins at the #, so this text ends there", fix)
        })
    }

    fn quoted(&mut self, open: char, close: char) -> Parsed<String> {
        let mut text = String::new();
        let mut characters = self.rest[open.len_utf8()..].chars();
        while let Some(character) = characters.next() {
            if character == close {
                self.advance(self.rest.len() - characters.as_str().len());
                return Ok(text);
            }
            let after = characters.as_str();
            let (meant, length) =
                if character == '\\' { unescape(after, close) } else { None }.unwrap_or((character, 0));
            text.push(meant);
            characters = after[length..].chars();
        }
        Err(self.error("this quote is never closed", format!("end the text with {close}")))
    }

    pub fn key(&mut self) -> Parsed<String> {
        let start = self.clone();
        let key = self.text("a key", Some('='))?;
        if key.is_empty() {
            return Err(start.error("the key is empty", "give it a name, as in `x=1`"));
        }
        start.within_write_limit(key.len())?;
        Ok(key)
    }

    pub fn write(&mut self) -> Parsed<Write> {
        let start = self.clone();
        let key = self.key()?;
        if !self.eat("=") {
            return Err(self.expected("`=`", "write it as in `x=1`; put quotes around a key with spaces"));
        }
        let value = self.text("a value", None)?;
        start.within_write_limit(key.len() + 1 + value.len())?;
        Ok(Write { key: key.into(), value: value.into() })
    }

    pub fn within_write_limit(&self, bytes: usize) -> Parsed<()> {
        if bytes > MAX_WRITE_BYTES {
            return Err(self.error(
                format!("{bytes} bytes is past the limit of {MAX_WRITE_BYTES} bytes a write"),
                "shorten the key or the value",
            ));
        }
        Ok(())
    }
}

/// The character meant by the escape that follows a backslash, and the escape's length.
/// Any other backslash stands for itself, as in a Windows path.
fn unescape(after: &str, close: char) -> Option<(char, usize)> {
    if let Some(rest) = after.strip_prefix("u{") {
        let digits = &rest[..rest.bytes().take(7).position(|byte| byte == b'}')?];
        return Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, digits.len() + 3));
    }
    after.chars().next().filter(|&next| next == '\\' || next == close).map(|next| (next, next.len_utf8()))
}
