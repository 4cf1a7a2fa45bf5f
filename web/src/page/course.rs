//! The list of lessons, with some short ways into it.

use super::article::{CATALOGUE, article, once_loaded, use_json};
use super::playground::use_title;
use super::route::Route;
use super::site::Site;
use crate::state::{CourseProgress, StepResult};
use raftlens::lesson::{Catalogue, Listing};
use yew::prelude::*;

struct ReadingPath {
    reader: &'static str,
    promise: &'static str,
    /// Of the course, in its order, so that "Next lesson" follows the way.
    parts: &'static [&'static str],
}

const PATHS: [ReadingPath; 3] = [
    ReadingPath {
        reader: "New to Raft",
        promise: "What it is for, who leads, and when a write is safe.",
        parts: &["Start here", "How Raft works"],
    },
    ReadingPath {
        reader: "Building on raft-rs",
        promise: "The Ready loop, refusals, retries and reads, with code to copy.",
        parts: &["Building on the crate"],
    },
    ReadingPath {
        reader: "Running a cluster",
        promise: "Changing members, choosing timeouts, and recovering from lost disks.",
        parts: &["Membership", "Operating a cluster"],
    },
];

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
}

#[component]
pub fn Course(Props { site }: &Props) -> Html {
    use_title("Lessons".into());
    once_loaded(use_json::<Catalogue>(CATALOGUE), |catalogue| {
        let lessons: Vec<_> = catalogue.lessons.iter().filter(|listing| listing.par.is_none()).cloned().collect();
        course(&lessons, site)
    })
}

fn course(lessons: &[Listing], site: &Site) -> Html {
    let (progress, site) = (&site.progress(), site.clone());
    let done = lessons.iter().filter(|lesson| first_unpassed(lesson, progress).is_none()).count();
    let lead = format!(
        "Each lesson takes about five minutes, and corrects one common mistake. You predict, and then you try it. You have finished {done} of {}.",
        lessons.len()
    );
    let mut numbers = 1..;
    let part = |lessons: &[Listing]| {
        let cards = lessons.iter().zip(&mut numbers).map(|(lesson, number)| card(lesson, number, progress));
        html! { <section><h2>{ &lessons[0].group }</h2><ul class="cards">{ for cards }</ul></section> }
    };
    let body = html! {
        <>
            <nav class="ways" aria-label="Ways in">
                { for PATHS.iter().filter_map(|it| path(it, lessons, progress)) }
                <a href={Route::Practice.address()}><strong>{ "Before an exam" }</strong><span>{ "Who could win? What is safe? Could these logs exist?" }</span><span class="onward">{ "Drills and puzzles" }</span></a>
            </nav>
            { for lessons.chunk_by(|a, b| a.group == b.group).map(part) }
            <section>
                <h2>{ "A lesson from your teacher" }</h2>
                <label>{ "Open its .json file " }<input type="file" accept=".json" onchange={move |event: Event| site.open_file(&event, Callback::noop())} /></label>
            </section>
        </>
    };
    article("Raft, one question at a time", &lead, body)
}

fn first_unpassed(lesson: &Listing, progress: &CourseProgress) -> Option<usize> {
    let results = progress.of(&lesson.lesson);
    (0..lesson.steps).find(|&step| !results.is_passed(step))
}

fn address(lesson: &Listing, progress: &CourseProgress) -> String {
    Route::Lesson(lesson.lesson.clone(), first_unpassed(lesson, progress).unwrap_or(0)).address()
}

fn path(
    ReadingPath { reader, promise, parts }: &ReadingPath,
    lessons: &[Listing],
    progress: &CourseProgress,
) -> Option<Html> {
    let along: Vec<&Listing> = lessons.iter().filter(|lesson| parts.contains(&lesson.group.as_str())).collect();
    let left: Vec<&Listing> =
        along.iter().copied().filter(|lesson| first_unpassed(lesson, progress).is_some()).collect();
    let status = match along.len() - left.len() {
        0 => format!("Start: {} lessons", along.len()),
        done if left.is_empty() => format!("All {done} finished"),
        done => format!("Carry on: {done} of {} finished", along.len()),
    };
    let href = address(left.first().or(along.first())?, progress);
    Some(
        html! { <a {href}><strong>{ *reader }</strong><span>{ *promise }</span><span class="onward">{ status }</span></a> },
    )
}

fn card(lesson: &Listing, number: usize, progress: &CourseProgress) -> Html {
    let results = progress.of(&lesson.lesson);
    let (class, status) = match (0..lesson.steps).filter(|&step| results.is_passed(step)).count() {
        passed if passed == lesson.steps => ("status holds", "✓ Done".into()),
        0 => ("status", format!("{} steps", lesson.steps)),
        passed => ("status begun", format!("{passed} of {} steps", lesson.steps)),
    };
    let tally = |(result, words): (StepResult, &str)| {
        let count = (0..lesson.steps).filter(|&step| results.of(step) == Some(result)).count();
        (count > 0).then(|| format!("{count} {words}"))
    };
    let tasks =
        [(StepResult::Solved, "solved"), (StepResult::Helped, "solved with help"), (StepResult::Shown, "only shown")];
    let tasks = tasks.into_iter().filter_map(tally).collect::<Vec<_>>().join(", ");
    html! {
        <li>
            <a class="card" href={address(lesson, progress)}>
                <span class="number">{ number }</span>
                <span>
                    <strong>{ &lesson.title }</strong>
                    <span class="muted">{ "Myth: " }{ &lesson.text }</span>
                    if !tasks.is_empty() { <span class="tasks">{ "Tasks: " }{ tasks }</span> }
                </span>
                <span {class}>{ status }</span>
            </a>
        </li>
    }
}
