//! A lesson with its questions, and nothing that answers them.

use super::format::{Answer, Lesson, Step, Task};

/// Each run is kept up to its first question, because what follows would show the answer.
/// Also returns the questions that are left out for that reason, by their steps from 0.
pub fn handout(lesson: &Lesson) -> (Lesson, Vec<usize>) {
    let numbered: Vec<_> = lesson.steps.iter().enumerate().collect();
    let (mut steps, mut left_out) = (Vec::new(), Vec::new());
    for run in numbered.chunk_by(|_, (_, next)| !next.fresh) {
        let Some(first) = run.iter().position(|(_, step)| step.is_question()) else { continue };
        steps.extend(run[..=first].iter().map(|(_, step)| unanswered(step)));
        left_out.extend(run[first + 1..].iter().filter(|(_, step)| step.is_question()).map(|(nth, _)| *nth));
    }
    (Lesson { steps, belief: String::new(), is_handout: true, ..lesson.clone() }, left_out)
}

fn unanswered(step: &Step) -> Step {
    let answer = |Answer { text, pointer, .. }| Answer { text, pointer, ..Answer::default() };
    let task = |Task { brief, goal, par, .. }| Task { brief, goal, par, ..Task::default() };
    Step {
        answers: step.answers.iter().cloned().map(answer).collect(),
        task: step.task.clone().map(task),
        outcome: String::new(),
        reply: Vec::new(),
        for_builders: Vec::new(),
        ..step.clone()
    }
}
