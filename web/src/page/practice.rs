//! The list of drills and puzzles.

use super::article::{CATALOGUE, article, once_loaded, use_json};
use super::playground::use_title;
use super::route::Route;
use super::site::Site;
use crate::state::{CourseProgress, StepResult};
use raftlens::lesson::{Catalogue, Drill, Listing};
use raftlens::model::Keyword;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
}

#[component]
pub fn Practice(Props { site }: &Props) -> Html {
    use_title("Practice".into());
    once_loaded(use_json::<Catalogue>(CATALOGUE), |catalogue| {
        let progress = site.progress();
        let puzzles = catalogue.lessons.iter().filter(|listing| listing.par.is_some());
        let body = html! {
            <>
                <section>
                    <h2>{ "Drills" }</h2>
                    <ul class="cards">for (number, &it) in (1..).zip(Drill::ALL) { { drill(number, it, &progress) } }</ul>
                </section>
                <section>
                    <h2>{ "Puzzles" }</h2>
                    <ul class="cards">for (number, it) in (1..).zip(puzzles) { { puzzle(number, it, &progress) } }</ul>
                </section>
            </>
        };
        article(
            "Practice",
            "A drill asks exam questions, and never runs out. A puzzle gives you a goal, and any way to reach it counts. Its par is the number of moves that we needed.",
            body,
        )
    })
}

fn card(number: usize, route: Route, title: &str, detail: String, (class, status): (&'static str, String)) -> Html {
    html! {
        <li>
            <a class="card" href={route.address()}>
                <span class="number">{ number }</span>
                <span><strong>{ title }</strong><span class="muted">{ detail }</span></span>
                <span class={classes!("status", class)}>{ status }</span>
            </a>
        </li>
    }
}

fn drill(number: usize, drill: Drill, progress: &CourseProgress) -> Html {
    let results = progress.of(&drill.id());
    let (answered, right) =
        (results.all().count(), results.all().filter(|(_, result)| *result == StepResult::Solved).count());
    let next = (0..).find(|&question| results.of(question).is_none()).unwrap_or(0);
    let status = if answered == 0 { ("", "Start".into()) } else { ("begun", format!("{right} right of {answered}")) };
    card(number, Route::Lesson(drill.id(), next), drill.title(), format!("Myth: {}", drill.belief()), status)
}

fn puzzle(number: usize, puzzle: &Listing, progress: &CourseProgress) -> Html {
    let (class, status) = match progress.of(&puzzle.lesson).of(0) {
        None => ("", ""),
        Some(StepResult::Shown) => ("begun", "Only shown"),
        Some(StepResult::Helped) => ("holds", "✓ With help"),
        Some(StepResult::Par) => ("holds", "★ Within par"),
        Some(StepResult::Passed | StepResult::Solved) => ("holds", "✓ Solved"),
    };
    let par = raftlens::explain::words::counted(puzzle.par.unwrap_or(0), "move", "moves");
    card(number, Route::Lesson(puzzle.lesson.clone(), 0), &puzzle.title, format!("Par: {par}"), (class, status.into()))
}
