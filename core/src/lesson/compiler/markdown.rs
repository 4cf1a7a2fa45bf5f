//! Reduces Markdown to the few kinds of block that lessons use, each with its line.

use super::folder::{Folder, id_of};
use crate::lesson::{Paragraph, Span};
use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::model::printable;
use crate::script::{self, Diagnostic, Fault};
use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

pub type Checked<T = ()> = Result<T, Diagnostic>;

/// Text from the lesson, and the line of the file on which it begins.
#[derive(Clone, Default)]
pub struct Located {
    pub line: usize,
    pub text: String,
}

pub enum Piece {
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

pub fn untrue(line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Diagnostic {
    Diagnostic { fault: Fault::FailedExpect, ..mistake(line, cause, fix) }
}

/// Places an error in a block's script at its line of the file.
pub fn within(block: &Located, error: Diagnostic) -> Diagnostic {
    Diagnostic { line: block.line + error.line - 1, ..error }
}

/// The `name: value` lines of a block, each with its line.
pub fn fields(block: &Located, names: &[&'static str]) -> Checked<Vec<(&'static str, Located)>> {
    let filled = (block.line..).zip(block.text.lines()).filter(|(_, text)| !text.trim().is_empty());
    let field = |(line, text): (usize, &str)| {
        let known = text.split_once(':').and_then(|(name, value)| {
            Some((*names.iter().find(|known| known.eq_ignore_ascii_case(name.trim()))?, value))
        });
        let (name, value) = known.ok_or_else(|| {
            mistake(line, "expected `name: value`", format!("the names here are: {}", names.join(", ")))
        })?;
        Ok((name, Located { line, text: value.trim().into() }))
    };
    filled.map(field).collect()
}

pub fn words(list: &Located, known: &[&str]) -> Checked<Vec<String>> {
    let given = list.text.split(',').map(|word| word.trim().to_lowercase()).filter(|word| !word.is_empty());
    let unknown = |word: &str| {
        mistake(
            list.line,
            format!("`{}` is not known here", printable(word)),
            format!("use any of: {}", known.join(", ")),
        )
    };
    given.map(|word| if known.contains(&word.as_str()) { Ok(word) } else { Err(unknown(&word)) }).collect()
}

/// Markdown gives no meaning to a byte-order mark, or to a no-break space after `#` or `-`.
fn normalised(markdown: &str) -> Checked<String> {
    if markdown.len() > MAX_SCRIPT_BYTES {
        return Err(mistake(1, "this is past the limit of 1 MiB a lesson", "split the lesson in two"));
    }
    let markdown = markdown.trim_start_matches('\u{feff}');
    for (nth, line) in script::lines(markdown).enumerate() {
        if let Some((column, found)) = (1..).zip(line.chars()).find(|(_, found)| found.is_control() && *found != '\t') {
            let cause = format!("a lesson cannot hold the control character `{}`", found.escape_unicode());
            return Err(Diagnostic::bad_input(
                nth + 1,
                column,
                cause,
                "delete it; colour codes copied from a terminal begin with one",
            ));
        }
    }
    let lines = script::lines(markdown);
    Ok(lines.map(|line| line.replace('\u{a0}', " ").trim_end().to_owned() + "\n").collect())
}

fn plain(spans: &[Span]) -> String {
    spans.iter().map(|span| span.text.as_str()).collect()
}

/// A heading as an address: lower case, with hyphens for spaces.
fn slug(title: &str) -> String {
    title.trim().to_lowercase().replace(' ', "-")
}

pub fn pieces(markdown: &str, folder: &Folder) -> Checked<Vec<(usize, Piece)>> {
    let text = &normalised(markdown)?;
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let mut reader = Reader {
        folder,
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
    folder: &'a Folder,
    blocks: Vec<(usize, Piece)>,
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
            Event::End(TagEnd::Heading(level)) => self.end(|text| Piece::Heading(level as usize, text)),
            Event::End(TagEnd::MetadataBlock(_)) => self.end(Piece::Settings),
            Event::End(TagEnd::CodeBlock) => {
                let info = std::mem::take(&mut self.fence);
                self.end(|text| Piece::Fence(info, text));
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
            Some(term) => match self.folder.glossary.iter().find(|entry| slug(&entry.title) == term) {
                Some(entry) => Ok(("term", entry.text.clone())),
                None => Err(mistake(
                    line,
                    format!("the glossary has no term `{term}`"),
                    "add it to the glossary.md beside this lesson",
                )),
            },
            None if address.starts_with("https://") || address.starts_with("http://") => Ok(("link", address.into())),
            None if address.ends_with(".md") && !address.contains('/') && self.folder.path.join(address).is_file() => {
                Ok(("lesson", id_of(address.as_ref())))
            }
            None => Err(mistake(
                line,
                "this link leads nowhere that a reader can go",
                "link to `glossary.md#term`, to a lesson in the same folder, or to an https:// address",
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
            self.blocks.push((self.start, Piece::Paragraph(paragraph)));
        }
        self.start = line;
    }

    fn end(&mut self, block: impl FnOnce(String) -> Piece) {
        self.blocks.push((self.start, block(plain(&std::mem::take(&mut self.spans)))));
    }
}
