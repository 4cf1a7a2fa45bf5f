//! Which steps of which lessons the reader has passed. docs/formats.md describes the text.

const HEADER: &str = "raftlens-progress 1";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress(Vec<(String, Vec<usize>)>);

impl Progress {
    /// Keeps whatever can be read: damage to one line never costs the others.
    pub fn parse(text: &str) -> Self {
        let lesson = |line: &str| {
            let (id, steps) = line.split_once(": ")?;
            Some((id.into(), steps.split(',').filter_map(|step| step.parse::<usize>().ok()?.checked_sub(1)).collect()))
        };
        Self(text.lines().filter_map(lesson).collect())
    }

    pub fn print(&self) -> String {
        let numbers = |steps: &[usize]| steps.iter().map(|step| (step + 1).to_string()).collect::<Vec<_>>().join(",");
        self.0.iter().fold(format!("{HEADER}\n"), |text, (id, steps)| format!("{text}{id}: {}\n", numbers(steps)))
    }

    pub fn passed(&self, lesson: &str) -> &[usize] {
        self.0.iter().find(|(id, _)| id == lesson).map_or(&[], |(_, steps)| steps)
    }

    /// Adds to what is known, and returns whether any of it was new.
    pub fn record(&mut self, lesson: &str, steps: &[usize]) -> bool {
        let mut all = self.passed(lesson).to_vec();
        let known = all.len();
        all.extend(steps.iter().filter(|step| !self.passed(lesson).contains(step)));
        let has_news = all.len() > known;
        if has_news {
            self.0.retain(|(id, _)| id != lesson);
            self.0.push((lesson.into(), all));
        }
        has_news
    }

    pub fn merge(&mut self, other: &Self) {
        for (lesson, steps) in &other.0 {
            self.record(lesson, steps);
        }
    }
}
