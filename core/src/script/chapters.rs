//! A script's comments, as the chapters of its run.

use crate::explain::words::counted;
use crate::timeline::Timeline;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScriptChapter {
    /// The first cursor at which its comment is the caption.
    pub start: usize,
    pub title: String,
}

/// Of comments with no step between them, only the last is ever a caption.
pub fn chapters(timeline: &Timeline) -> Vec<ScriptChapter> {
    let mut chapters: Vec<ScriptChapter> = Vec::new();
    for (before, title) in timeline.headings() {
        let start = if before == 0 { 0 } else { timeline.end().min(before + 1) };
        chapters.pop_if(|last| last.start == start);
        chapters.push(ScriptChapter { start, title });
    }
    chapters
}

/// The cursor at which a chapter starts. `number` is as someone typed it, and counts from 1.
pub fn chapter_start(timeline: &Timeline, number: &str) -> Result<usize, String> {
    let chapters = chapters(timeline);
    let chapter = number.trim().parse::<usize>().ok().and_then(|number| chapters.get(number.checked_sub(1)?));
    chapter.map(|chapter| chapter.start).ok_or_else(|| {
        let count = counted(chapters.len() as u32, "chapter", "chapters");
        format!("There is no chapter {number:?}. This run has {count}, one for each comment in its script.")
    })
}
