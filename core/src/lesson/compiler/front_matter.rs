//! The YAML at the top of a lesson.

use super::located::{Checked, Located, field, fields, mistake, not_a_field, words};
use crate::lesson::{Detail, Lesson};
use crate::model::{Control, Keyword, printable};
use saphyr_parser::{Event, Parser};

const NAMES: [&str; 4] = ["part", "belief", "controls", "hide"];
const LISTS: [&str; 2] = ["controls", "hide"];

/// `hide` is what each step leaves out, unless it says otherwise.
pub fn read(block: &Located, lesson: &mut Lesson, hide: &mut Vec<String>) -> Checked {
    for (name, values) in settings(block)? {
        let text = || values.iter().map(|value| value.text.trim()).collect();
        let list = |known: &[&str]| values.iter().map(|value| words(value, known)).collect::<Checked<Vec<_>>>();
        match name {
            "part" => lesson.part = text(),
            "belief" => lesson.belief = text(),
            "hide" => *hide = list(&Detail::words())?.concat(),
            _ => lesson.controls = list(&Control::words())?.concat(),
        }
    }
    Ok(())
}

/// Each name with its value, or with the items of its list.
fn settings(block: &Located) -> Checked<Vec<(&'static str, Vec<Located>)>> {
    let yaml = with_bare_values_quoted(block);
    let (mut settings, mut depth, mut awaits_name) = (Vec::<(&str, Vec<Located>)>::new(), 0, true);
    for event in Parser::new_from_str(&yaml) {
        let (event, span) = event.map_err(|error| {
            let cause = format!("this is not valid YAML: {}", error.info());
            mistake(block.line + error.marker().line() - 1, cause, "write `name: value`, on one line")
        })?;
        let line = block.line + span.start.line() - 1;
        match (event, depth, settings.last_mut().filter(|_| !awaits_name)) {
            (
                Event::StreamStart
                | Event::StreamEnd
                | Event::DocumentStart(_)
                | Event::DocumentEnd
                | Event::MappingEnd,
                ..,
            ) => {}
            (Event::MappingStart(..), 0, _) => depth = 1,
            (Event::Scalar(name, ..), 1, None) => {
                let known = NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(&name)).ok_or_else(|| {
                    let cause = format!("`{}` is not known here", printable(&name));
                    mistake(line, cause, format!("the names here are: {}", NAMES.join(", ")))
                })?;
                settings.push((known, Vec::new()));
                awaits_name = false;
            }
            (Event::Scalar(text, ..), _, Some((_, values))) => {
                values.push(Located { line, text: text.into() });
                awaits_name = depth == 1;
            }
            (Event::SequenceStart(..), 1, Some((name, _))) if LISTS.contains(name) => depth = 2,
            (Event::SequenceEnd, ..) => (depth, awaits_name) = (1, true),
            (_, _, Some((name, _))) => {
                let wanted = if LISTS.contains(name) { "a list of words" } else { "text" };
                return Err(mistake(line, format!("`{name}` takes {wanted}"), "write it on the same line as its name"));
            }
            (_, _, None) => return Err(not_a_field(line, &NAMES)),
        }
    }
    Ok(settings)
}

/// An unquoted value on one line is all of that line's text, though YAML would end `Rule #1: no` at the `#`.
fn with_bare_values_quoted(block: &Located) -> String {
    // If every line has a name, none of them continues another, however it is indented.
    let is_flat = fields(block, &NAMES).is_ok();
    let lines: Vec<&str> = block.text.lines().collect();
    let rewrite = |(nth, line): (usize, &&str)| {
        let Some((name, value)) = field(line, &NAMES).filter(|_| is_flat || !line.starts_with(' ')) else {
            return line.to_string();
        };
        let next = lines[nth + 1..].iter().find(|line| !line.is_empty() && !line.trim_start().starts_with('#'));
        let goes_on = !is_flat && next.is_some_and(|next| next.starts_with([' ', '-']));
        let is_quoted =
            value.starts_with(['"', '\'']) && Parser::new_from_str(&format!("_: {value}")).all(|it| it.is_ok());
        let is_yaml = goes_on || is_quoted || (LISTS.contains(&name) && value.contains(['[', '#']));
        if is_yaml { format!("{name}: {value}") } else { format!("{name}: {}", serde_json::Value::from(value)) }
    };
    lines.iter().enumerate().map(rewrite).map(|line| line + "\n").collect()
}
