//! The stage as it is shown until the wasm has started. The classes are those of the real page.

use crate::{Outcome, prose};
use maud::{Markup, PreEscaped, html};
use raftlens::lesson::Lesson;
use raftlens::model::Action;
use raftlens::picture::{self, Room, Scene};
use raftlens::timeline::Timeline;
use raftlens::{explain, script};

/// The stage on a laptop and on a phone. The styles show one, and scale it to fit.
type Rooms = [(i32, i32); 2];
/// As in the styles of `.reel`.
const REEL_FRAMES: usize = 8;

fn frame(run: &Timeline, rooms: Rooms) -> Markup {
    let view = run.view();
    let scene = Scene::new(&view, run.past(), run.events_of(run.cursor()));
    PreEscaped(
        rooms.map(|(width, height)| picture::lanes(&scene, Room { width, height: Some(height) }).to_string()).concat(),
    )
}

fn workbench(class: &str, frame: Markup, reading: Markup) -> Markup {
    html! {
        div class={ "lens whole " (class) } {
            .toolbar {}
            section.stage { .viewport.of-lanes.first-frame inert { (frame) } }
            .reading {
                section.narration { p.sentence.muted { "Loading the raft library… " noscript { "It needs JavaScript and WebAssembly." } } }
                (reading)
            }
            section.transport {}
        }
    }
}

/// The playground and the front door, of which the styles show one. The door's frames take turns.
pub fn main(opening: &str, story: &str, invitation: &str) -> Outcome<Markup> {
    let opening = script::play(opening)?;
    let mut run = script::play_more(&opening, story)?;
    let has_news = |&cursor: &usize| {
        run.action_of(cursor).is_some_and(|action| !matches!(action, Action::Timeout(..)))
            && explain::most_important(&run, cursor).is_some()
    };
    let cursors: Vec<usize> = (opening.end() + 1..=run.end()).filter(has_news).take(REEL_FRAMES).collect();
    let reel = cursors.into_iter().map(|cursor| {
        run.seek(cursor);
        frame(&run, [(1248, 400), (359, 270)])
    });
    Ok(html! {
        main.workbench.unless-at-door { (workbench("", frame(&opening, [(1248, 460), (359, 360)]), html! {})) }
        main.workbench.if-at-door {
            .lens.showcase.without-terms.without-timers.without-quorum {
                .toolbar {}
                .screen { div inert { section.stage { .viewport.of-lanes.reel {
                    @for (nth, frame) in reel.enumerate() { .first-frame style={ "--nth: " (nth) } { (frame) } }
                } } } }
                (PreEscaped(invitation))
            }
        }
    })
}

pub fn of_lesson(lesson: &Lesson) -> Outcome<Markup> {
    let (step, run) = (&lesson.steps[0], script::play(&(lesson.script_before(0) + &lesson.steps[0].play))?);
    let hidden: String = step.hide.iter().map(|detail| format!(" without-{detail}")).collect();
    let class = format!("guided{}{hidden}", if lesson.is_wide() { " with-wide-prose" } else { "" });
    let text = html! {
        section.lesson {
            .lesson-head { p.lesson-title { (lesson.title) } }
            .lesson-body {
                h2 { (step.title) }
                (prose::blocks(&step.prose))
                @if let Some(task) = &step.task { .challenge.task { span.caps { "Your turn" } .brief { (prose::blocks(&task.brief)) } } }
            }
        }
    };
    Ok(html! { .workbench { (workbench(&class, frame(&run, [(915, 460), (359, 280)]), text)) } })
}
