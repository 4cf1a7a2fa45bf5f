//! Splits Markdown into prose, and the headings and fences that give a lesson its structure.

use super::excerpt::excerpt;
use super::fences;
use super::folder::Folder;
use super::inline::Inline;
use super::located::{Checked, Located, mistake};
use crate::lesson::{Align, Block, Code, Span, Table};
use crate::model::limits::MAX_SCRIPT_BYTES;
use crate::script::{self, Diagnostic};
use pulldown_cmark::{Alignment, CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const DEEPEST: usize = 8;

pub enum Piece {
    /// Front matter.
    Settings(String),
    /// Of level 1 to 3.
    Heading(usize, String),
    Prose(Block),
    /// The words after the opening fence, and the text inside.
    Fence(String, String),
}

/// Each with the line on which it begins.
pub fn pieces(markdown: &str, folder: &Folder) -> Checked<Vec<(usize, Piece)>> {
    let mut text = normalised(markdown)?;
    let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
    let line_at = |offset| line_ends.partition_point(|&end| end < offset) + 1;
    let pieces = take_front_matter(&mut text)
        .into_iter()
        .map(|(offset, yaml)| (line_at(offset), Piece::Settings(yaml)))
        .collect();
    let mut reader = Reader {
        folder,
        pieces,
        open: Vec::new(),
        inline: Inline::default(),
        start: 1,
        fence: String::new(),
        cells: Vec::new(),
    };
    for (event, range) in Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter() {
        reader.read(event, line_at(range.start), &text[range])?;
    }
    Ok(reader.pieces)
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

/// Leaves spaces in its place. After the first step, `---` is a rule.
fn take_front_matter(text: &mut String) -> Vec<(usize, String)> {
    let found: Vec<_> = Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS)
        .into_offset_iter()
        .take_while(|(event, _)| !matches!(event, Event::Start(Tag::Heading { level: HeadingLevel::H2, .. })))
        .filter_map(|(event, range)| matches!(event, Event::Start(Tag::MetadataBlock(_))).then_some(range))
        .collect();
    let take = |range: std::ops::Range<usize>| {
        let lines: Vec<&str> = text[range.clone()].lines().collect();
        let yaml = lines[1..lines.len() - 1].join("\n") + "\n";
        let blank: String = text[range.clone()].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
        text.replace_range(range.clone(), &blank);
        (range.start, yaml)
    };
    found.into_iter().map(take).collect()
}

struct Reader<'a> {
    folder: &'a Folder,
    pieces: Vec<(usize, Piece)>,
    /// The lists, quotations and table that are being filled, each with its line.
    open: Vec<(usize, Block)>,
    inline: Inline,
    /// The line on which the text in `inline` began.
    start: usize,
    fence: String,
    cells: Vec<Vec<Span>>,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, line: usize, source: &str) -> Checked {
        let is_in_a_table = matches!(self.open.last(), Some((_, Block::Table(_))));
        match event {
            Event::Start(Tag::Emphasis) => self.inline.open("em"),
            Event::Start(Tag::Strong) => self.inline.open("strong"),
            Event::Start(Tag::Link { dest_url, .. }) => self.inline.open_link(&dest_url, self.folder, line)?,
            Event::Start(Tag::Image { .. }) => {
                return Err(mistake(line, "a lesson cannot hold an image", "link to it, or show it on the stage"));
            }
            Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link) => self.inline.close(),
            Event::InlineHtml(html) if html.starts_with("<!--") => {}
            // A cell has no other way to begin a line.
            Event::InlineHtml(html) if is_in_a_table && ["<br>", "<br/>", "<br />"].contains(&&*html) => {
                self.inline.break_line()
            }
            Event::Text(text) | Event::InlineHtml(text) | Event::Html(text) => self.inline.write(&text),
            Event::Code(text) => self.inline.write_code(&text),
            Event::SoftBreak => self.inline.write(" "),
            Event::HardBreak => self.inline.break_line(),
            Event::Start(Tag::TableRow) => self.check_width(source, line)?,
            Event::Start(tag) => self.begin(tag, line)?,
            Event::End(tag) => self.end(tag)?,
            Event::Rule => {
                self.end_paragraph();
                self.add(line, Block::Rule);
            }
            _ => {
                return Err(mistake(
                    line,
                    "a lesson cannot hold this kind of Markdown",
                    "keep to CommonMark and tables",
                ));
            }
        }
        Ok(())
    }

    /// GitHub drops the cells that a row has too many, and `partition 1 | 2` is an easy way to get one.
    fn check_width(&self, row: &str, line: usize) -> Checked {
        let cells = row.replace("\\|", "-").trim().trim_matches('|').split('|').count();
        match self.open.last() {
            Some((_, Block::Table(table))) if cells > table.head.len() => {
                Err(mistake(line, "this row has more cells than the table's head", "write a bar in a cell as \\|"))
            }
            _ => Ok(()),
        }
    }

    fn begin(&mut self, tag: Tag, line: usize) -> Checked {
        self.end_paragraph();
        self.start = line;
        match (tag, self.open.last_mut()) {
            (Tag::List(start), _) => self.open.push((line, Block::List { start, items: Vec::new() })),
            (Tag::Item, Some((_, Block::List { items, .. }))) => items.push(Vec::new()),
            (Tag::BlockQuote(_), _) => self.open.push((line, Block::Quote(Vec::new()))),
            (Tag::Table(columns), _) => {
                let align = columns.into_iter().map(align).collect();
                self.open.push((line, Block::Table(Table { head: Vec::new(), align, rows: Vec::new() })));
            }
            (Tag::CodeBlock(CodeBlockKind::Fenced(info)), _) => {
                self.fence = info.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
            }
            _ => {}
        }
        if self.open.len() > DEEPEST {
            return Err(mistake(line, "lists and quotations go at most 8 deep", "flatten them"));
        }
        Ok(())
    }

    fn end(&mut self, tag: TagEnd) -> Checked {
        match (tag, self.open.last_mut()) {
            (TagEnd::TableCell, _) => self.cells.push(self.inline.take()),
            (TagEnd::TableHead, Some((_, Block::Table(table)))) => table.head = std::mem::take(&mut self.cells),
            (TagEnd::TableRow, Some((_, Block::Table(table)))) => table.rows.push(std::mem::take(&mut self.cells)),
            (TagEnd::Heading(level), _) => self.end_heading(level as usize)?,
            (TagEnd::CodeBlock, _) => self.end_code()?,
            (TagEnd::HtmlBlock, _) => only_comments(&Span::plain(&self.inline.take()), self.start)?,
            (TagEnd::List(_) | TagEnd::BlockQuote(_) | TagEnd::Table, _) => self.close(),
            _ => self.end_paragraph(),
        }
        Ok(())
    }

    /// The items of a tight list have no paragraph events of their own.
    fn end_paragraph(&mut self) {
        let spans = self.inline.take();
        if !spans.is_empty() {
            self.add(self.start, Block::Paragraph(spans));
        }
    }

    fn end_heading(&mut self, level: usize) -> Checked {
        let heading = self.inline.take();
        if level > 3 {
            self.add(self.start, Block::Heading(heading));
            return Ok(());
        }
        if self.open.iter().any(|(_, block)| matches!(block, Block::Quote(_))) {
            return Err(mistake(self.start, "a step or its part cannot begin inside a quotation", "use `####` here"));
        }
        while !self.open.is_empty() {
            self.close();
        }
        self.pieces.push((self.start, Piece::Heading(level, Span::plain(&heading).trim().into())));
        Ok(())
    }

    fn end_code(&mut self) -> Checked {
        let (info, text) = (std::mem::take(&mut self.fence), Span::plain(&self.inline.take()));
        if info == "code" {
            let code = excerpt(&Located { line: self.start + 1, text }, self.folder)?;
            self.add(self.start, Block::Code(code));
        } else if info == "timeouts" {
            self.add(self.start, Block::Timeouts(fences::curves(&text, self.start)?));
        } else if fences::is_ours(&info) {
            self.pieces.push((self.start, Piece::Fence(info, text)));
        } else {
            fences::check_is_only_code(&info, &text, self.start)?;
            self.add(self.start, Block::Code(Code { code: text.trim_end().into(), source: String::new() }));
        }
        Ok(())
    }

    fn close(&mut self) {
        if let Some((line, block)) = self.open.pop() {
            self.add(line, block);
        }
    }

    fn add(&mut self, line: usize, block: Block) {
        let inside = match self.open.last_mut() {
            Some((_, Block::List { items, .. })) => items.last_mut(),
            Some((_, Block::Quote(quote))) => Some(quote),
            _ => None,
        };
        match inside {
            Some(prose) => prose.push(block),
            None => self.pieces.push((line, Piece::Prose(block))),
        }
    }
}

fn align(alignment: Alignment) -> Align {
    match alignment {
        Alignment::None | Alignment::Left => Align::Left,
        Alignment::Center => Align::Center,
        Alignment::Right => Align::Right,
    }
}

fn only_comments(html: &str, line: usize) -> Checked {
    let mut rest = html.trim();
    while let Some(comment) = rest.strip_prefix("<!--") {
        let unclosed = || mistake(line, "this comment is never closed", "end it with `-->`");
        rest = comment.split_once("-->").ok_or_else(unclosed)?.1.trim_start();
    }
    if !rest.is_empty() {
        let fix = "use Markdown, and put a line break after a comment that begins a line";
        return Err(mistake(line, "Markdown reads this as HTML, which a lesson cannot hold", fix));
    }
    Ok(())
}
