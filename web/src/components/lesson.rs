//! One step of a lesson: its prose, its prediction or task, and the way on.

use super::Screen;
use super::dom::{El, button, el, link, text};
use super::screen::actions;
use crate::state::{Intent, Tour, TourIntent};
use raftlens::lesson::{Paragraph, Span, Task};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

pub fn panel(screen: &Screen, tour: &Tour) -> El {
    let (step, count) = (tour.step(), tour.lesson.steps.len());
    let dot = |nth: usize| {
        el(
            "span",
            if nth == tour.nth {
                "here"
            } else if tour.passed.contains(&nth) {
                "passed"
            } else {
                ""
            },
        )
    };
    let header = el("div", "lesson-head")
        .child(text("p", "lesson-title", &tour.lesson.title))
        .child(el("div", "dots").state("aria-hidden", true).children((0..count).map(dot).collect()));
    let heading =
        el("h2", "").child(text("span", "unseen", &format!("Step {} of {count}: ", tour.nth + 1))).text(&step.title);
    let content = el("div", "")
        .key(&format!("{} {}", tour.lesson.id, tour.nth))
        .child(heading)
        .child(prose(screen, "", &step.prose))
        .maybe((!step.answers.is_empty()).then(|| prediction(screen, tour)))
        .maybe(step.task.as_ref().map(|task| self::task(screen, tour, task)));
    let body = el("div", "lesson-body")
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", "Lesson step")
        .attr("aria-live", "polite");
    el("section", "lesson")
        .child(header)
        .child(body.children(vec![content]))
        .maybe(definition(screen))
        .child(side_trips(screen, tour))
        .child(navigation(screen, tour))
}

fn prose(screen: &Screen, class: &'static str, paragraphs: &[Paragraph]) -> El {
    let spans = |tag, paragraph: &Paragraph| {
        el(tag, "").children(paragraph.spans.iter().map(|span| self::span(screen, span)).collect())
    };
    let block = |run: &[Paragraph]| match run[0].bullet {
        true => el("ul", "").children(run.iter().map(|item| spans("li", item)).collect()),
        false => spans("p", &run[0]),
    };
    el("div", class).children(paragraphs.chunk_by(|a, b| a.bullet && b.bullet).map(block).collect())
}

/// A compiled lesson can come from any file, so a style never names a tag and a link is never a script.
fn span(screen: &Screen, Span { style, text: words, target }: &Span) -> El {
    match style.as_str() {
        "code" => text("code", "", words),
        "strong" => text("strong", "", words),
        "em" => text("em", "", words),
        "link" if target.starts_with("https://") || target.starts_with("http://") => {
            link("", words, target).attr("rel", "noopener")
        }
        "term" => {
            let term = (words.clone(), target.clone());
            let show = Intent::ui(move |ui| ui.term = Some(term.clone()).filter(|term| ui.term.as_ref() != Some(term)));
            screen.button("term", words, show).attr("title", target)
        }
        _ => text("span", "", words),
    }
}

fn definition(screen: &Screen) -> Option<El> {
    let (term, meaning) = screen.session.ui.term.as_ref()?;
    let glossary = (!screen.layout.is_widget()).then(|| link("", "Glossary", "#/glossary"));
    let said = el("p", "").attr("role", "status").child(text("strong", "", term)).text(": ").text(meaning);
    Some(
        el("div", "definition")
            .child(said)
            .child(actions([Some(screen.button("small", "Close", Intent::ui(|ui| ui.term = None))), glossary])),
    )
}

fn prediction(screen: &Screen, tour: &Tour) -> El {
    let answers = &tour.step().answers;
    let choice = |nth: usize| {
        let class = match (tour.chosen, answers[nth].right) {
            (Some(_), true) => "answer right",
            (Some(chosen), false) if chosen == nth => "answer wrong",
            _ => "answer",
        };
        screen
            .button(class, &answers[nth].text, Intent::Tour(TourIntent::Answer(nth)))
            .state("aria-pressed", tour.chosen == Some(nth))
    };
    let feedback = tour.chosen.map(|chosen| {
        let (class, verdict) =
            if answers[chosen].right { ("feedback good", "Right.") } else { ("feedback bad", "Not so.") };
        let truth = answers.iter().find(|answer| answer.right && !answers[chosen].right).map(|right| {
            el("div", "truth")
                .child(text("strong", "", &format!("The answer: {}.", right.text.trim_end_matches('.'))))
                .child(prose(screen, "", &right.reply))
        });
        el("div", class)
            .child(text("strong", "", verdict))
            .child(prose(screen, "", &answers[chosen].reply))
            .maybe(truth)
    });
    el("div", "challenge")
        .child(text("span", "caps", "Predict"))
        .children((0..answers.len()).map(choice).collect())
        .maybe(feedback)
}

fn task(screen: &Screen, tour: &Tour, task: &Task) -> El {
    let tour_button = |label, intent| screen.button("small", label, Intent::Tour(intent));
    let hints = task
        .hints
        .iter()
        .take(if tour.solved { 0 } else { tour.hints_shown })
        .map(|hint| prose(screen, "feedback", hint));
    let done = tour
        .solved
        .then(|| el("div", "feedback good").child(text("strong", "", "Done.")).child(prose(screen, "", &task.done)));
    let help = actions([
        (!tour.solved && tour.hints_shown < task.hints.len()).then(|| tour_button("Hint", TourIntent::Hint)),
        Some(tour_button("Show me", TourIntent::ShowMe)),
        Some(tour_button("Reset", TourIntent::Go(tour.nth))),
    ]);
    el("div", "challenge")
        .child(text("span", "caps", "Your turn"))
        .child(prose(screen, "brief", &task.brief))
        .child(help)
        .children(hints.collect())
        .maybe(done)
}

fn side_trips(screen: &Screen, tour: &Tour) -> El {
    let again = Intent::Tour(TourIntent::Go(tour.nth));
    let back = match tour.step() {
        step if step.task.is_some() => None,
        _ if tour.wandered => Some(screen.button("small strong", "Return to the lesson", again)),
        step => (!step.play.is_empty()).then(|| screen.button("plain", "Replay", again)),
    };
    let take_away = screen.layout.on_take_away.clone().map(|open| button("plain", "Open in the playground", open));
    actions([back, take_away]).attr("class", "actions side-trips")
}

fn navigation(screen: &Screen, tour: &Tour) -> El {
    let (step, count) = (tour.step(), tour.lesson.steps.len());
    let go = |class, label, nth| screen.button(class, label, Intent::Tour(TourIntent::Go(nth)));
    let is_waiting = (step.task.is_some() && !tour.solved) || (!step.answers.is_empty() && tour.chosen.is_none());
    let back = match tour.nth.checked_sub(1) {
        Some(previous) => go("", "Back", previous),
        None => screen.unavailable("Back", "This is the first step."),
    };
    let next = match &screen.layout.onward {
        _ if tour.nth + 1 < count => {
            go(if is_waiting { "" } else { "strong" }, "Next", tour.nth + 1).attr("aria-label", "Next step")
        }
        Some((address, label)) => link("button strong", label, address),
        None => go("", "Start over", 0),
    };
    el("div", "lesson-nav")
        .child(back.attr("aria-label", "Back a step"))
        .child(text("span", "muted", &format!("{} of {count}", tour.nth + 1)))
        .child(next)
}

/// Shows the top of a new step, or the feedback just added to this one.
pub fn bring_into_view(root: &Element, is_same_step: bool) {
    let Some(body) = root.query_selector(".lesson-body").ok().flatten() else { return };
    let feedback = body
        .query_selector(".feedback:last-child")
        .ok()
        .flatten()
        .and_then(|found| found.dyn_into::<HtmlElement>().ok());
    body.set_scroll_top(feedback.filter(|_| is_same_step).map_or(0, |feedback| feedback.offset_top() - 60));
}
