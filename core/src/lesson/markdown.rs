//! Reduces Markdown to the few kinds of block that lessons use, each with its line.

use super::format::{Listing, Paragraph, Span};
use crate::script::Diagnostic;
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub enum Block {
    /// Front matter.
    Settings(String),
    Heading(usize, String),
    Paragraph(Paragraph),
    /// The words after the opening fence, and the text inside.
    Fence(String, String),
}

pub fn mistake(line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
    Diagnostic::bad_input(line, 1, cause, fix)
}

pub fn plain(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

/// A heading as an address: lower case, with hyphens for spaces.
pub fn slug(title: &str) -> String {
    title.trim().to_lowercase().replace(' ', "-")
}

/// `text` has LF line ends.
pub fn blocks(text: &str, glossary: &[Listing]) -> Result<Vec<(usize, Block)>, Diagnostic> {
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let mut reader = Reader {
        glossary,
        blocks: Vec::new(),
        spans: Vec::new(),
        styles: Vec::new(),
        start: 1,
        items: 0,
        fence: String::new(),
    };
    for (event, range) in Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS).into_offset_iter() {
        reader.read(event, line_ends.partition_point(|&end| end < range.start) + 1)?;
    }
    Ok(reader.blocks)
}

struct Reader<'a> {
    glossary: &'a [Listing],
    blocks: Vec<(usize, Block)>,
    spans: Vec<Span>,
    /// The open inline styles, each with its target.
    styles: Vec<(&'static str, String)>,
    /// The line on which the open block began.
    start: usize,
    /// How many list items are open.
    items: usize,
    fence: String,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, line: usize) -> Result<(), Diagnostic> {
        match event {
            Event::Start(Tag::Paragraph | Tag::Heading { .. } | Tag::MetadataBlock(_) | Tag::List(_)) => {
                self.begin(line)
            }
            Event::Start(Tag::Item) => {
                self.begin(line);
                self.items += 1;
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) => {
                self.begin(line);
                self.fence = info.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
            }
            Event::End(TagEnd::Paragraph | TagEnd::List(_)) => self.begin(line),
            Event::End(TagEnd::Item) => {
                self.begin(line);
                self.items -= 1;
            }
            Event::End(TagEnd::Heading(level)) => self.end(|text| Block::Heading(level as usize, text)),
            Event::End(TagEnd::MetadataBlock(_)) => self.end(Block::Settings),
            Event::End(TagEnd::CodeBlock) => {
                let info = std::mem::take(&mut self.fence);
                self.end(|text| Block::Fence(info, text));
            }
            Event::Start(Tag::Emphasis) => self.styles.push(("em", String::new())),
            Event::Start(Tag::Strong) => self.styles.push(("strong", String::new())),
            Event::Start(Tag::Link { dest_url, .. }) => self.styles.push(self.link(&dest_url, line)?),
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => drop(self.styles.pop()),
            Event::Text(text) | Event::InlineHtml(text) => self.write(&text),
            Event::SoftBreak | Event::HardBreak => self.write(" "),
            Event::Code(text) if self.styles.is_empty() => {
                self.spans.push(Span { style: "code".into(), text: text.to_string(), target: String::new() })
            }
            Event::Code(text) => self.write(&text),
            _ => {
                return Err(mistake(
                    line,
                    "lessons cannot hold this kind of Markdown",
                    "use paragraphs, lists, headings, links and fenced blocks",
                ));
            }
        }
        Ok(())
    }

    fn link(&self, address: &str, line: usize) -> Result<(&'static str, String), Diagnostic> {
        match address.strip_prefix("glossary.md#") {
            Some(term) => match self.glossary.iter().find(|entry| slug(&entry.title) == term) {
                Some(entry) => Ok(("term", entry.text.clone())),
                None => Err(mistake(
                    line,
                    format!("the glossary has no term `{term}`"),
                    "add it to the glossary.md beside this lesson",
                )),
            },
            None if address.starts_with("https://") || address.starts_with("http://") => Ok(("link", address.into())),
            None => Err(mistake(
                line,
                "this link leads nowhere that a reader can go",
                "link to `glossary.md#term` or to an https:// address",
            )),
        }
    }

    fn write(&mut self, text: &str) {
        let (style, target) = self.styles.last().map_or(("text", ""), |(style, target)| (*style, target));
        match self.spans.last_mut() {
            Some(last) if last.style == style && last.target == target => last.text += text,
            _ => self.spans.push(Span { style: style.into(), text: text.into(), target: target.into() }),
        }
    }

    /// Ends any open paragraph. The items of a tight list have none of their own.
    fn begin(&mut self, line: usize) {
        if !self.spans.is_empty() {
            let paragraph = Paragraph { bullet: self.items > 0, spans: std::mem::take(&mut self.spans) };
            self.blocks.push((self.start, Block::Paragraph(paragraph)));
        }
        self.start = line;
    }

    fn end(&mut self, block: impl FnOnce(String) -> Block) {
        self.blocks.push((self.start, block(plain(&std::mem::take(&mut self.spans)))));
    }
}
