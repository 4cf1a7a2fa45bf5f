//! The runs of styled text within one paragraph, heading or cell.

use super::folder::{Folder, id_of};
use super::located::{Checked, mistake};
use crate::lesson::Span;

#[derive(Default)]
pub struct Inline {
    spans: Vec<Span>,
    /// The open styles. Only a link has a target.
    styles: Vec<(&'static str, String)>,
    /// Of the latest link to the glossary.
    anchor: String,
}

impl Inline {
    pub fn open(&mut self, style: &'static str) {
        self.styles.push((style, String::new()));
    }

    pub fn open_link(&mut self, address: &str, folder: &Folder, line: usize) -> Checked {
        self.anchor = address.strip_prefix("glossary.md#").unwrap_or_default().into();
        self.styles.push(link(address, folder, line)?);
        Ok(())
    }

    pub fn close(&mut self) {
        self.styles.pop();
    }

    pub fn write(&mut self, text: &str) {
        self.push(text, None);
    }

    pub fn write_code(&mut self, text: &str) {
        self.push(text, Some("code"));
    }

    /// In plain text it is a space.
    pub fn break_line(&mut self) {
        self.spans.push(Span { style: "break".into(), text: " ".into(), ..Span::default() });
    }

    pub fn take(&mut self) -> Vec<Span> {
        std::mem::take(&mut self.spans)
    }

    /// A link is the span's main style, since only that has a target.
    fn push(&mut self, text: &str, code: Option<&'static str>) {
        let main = self.styles.iter().find(|(style, _)| !["em", "strong"].contains(style)).or(self.styles.last());
        let (style, target) = main.map_or((code.unwrap_or("text"), ""), |(style, target)| (*style, target));
        let applies = |other: &&str| code == Some(other) || self.styles.iter().any(|(open, _)| open == other);
        let also = ["em", "strong", "code"].into_iter().filter(applies).filter(|other| *other != style);
        let span = Span {
            style: style.into(),
            text: text.into(),
            target: target.into(),
            anchor: if style == "term" { self.anchor.clone() } else { String::new() },
            also: also.map(String::from).collect(),
        };
        match self.spans.last_mut() {
            Some(last) if (&last.style, &last.target, &last.also) == (&span.style, &span.target, &span.also) => {
                last.text += text
            }
            _ => self.spans.push(span),
        }
    }
}

fn link(address: &str, folder: &Folder, line: usize) -> Checked<(&'static str, String)> {
    match address.strip_prefix("glossary.md#") {
        Some(term) => match folder.glossary.iter().find(|entry| entry.anchor() == term) {
            Some(entry) => Ok(("term", entry.text.clone())),
            None => Err(mistake(
                line,
                format!("the glossary has no term `{term}`"),
                "add it to the glossary.md beside this lesson",
            )),
        },
        None if address.starts_with("https://") || address.starts_with("http://") => Ok(("link", address.into())),
        None if address.ends_with(".md") && !address.contains('/') && folder.path.join(address).is_file() => {
            Ok(("lesson", id_of(address.as_ref())))
        }
        None => Err(mistake(
            line,
            "this link leads nowhere that a reader can go",
            "link to `glossary.md#term`, to a lesson in the same folder, or to an https:// address",
        )),
    }
}
