//! Every task of the course, tried as a reader would.

use super::{opened, play_out};
use crate::state::{Attempt, Intent, LessonAction, PlaybackAction, Session, StepResult};
use raftlens::cli::Course;
use raftlens::lesson::{Block, Lesson, Span};
use raftlens::model::{Action, ClientId, Control, MessageFilter, NodeId};
use raftlens::offers::{self, Offer};
use raftlens::script::{self, Statement};
use std::rc::Rc;

const MENUS: [&str; 5] = ["Faults", "Messages", "More", "Cluster", "Network"];
/// The button of a form, and how the command that it gives begins. The rest comes from the task's solution.
const FORMS: [(&str, &str); 5] = [
    ("Break it", "break"),
    ("Leave joint", "conf 1 leave-joint"),
    ("Want", "autopilot want"),
    ("Apply settings", "autopilot on"),
    ("Partition", "partition"),
];
const REPEATS: [(&str, usize); 5] =
    [(" twice", 2), (" three times", 3), (" four times", 4), (" five times", 5), (" six times", 6)];

/// Each with a name such as `who-leads 3`.
fn tasks() -> Vec<(String, Rc<Lesson>, usize)> {
    let course = Course::compile(&[concat!(env!("CARGO_MANIFEST_DIR"), "/../lessons").into()]).unwrap();
    let of_lesson = |lesson: Rc<Lesson>| {
        let steps: Vec<_> = (0..lesson.steps.len()).filter(|&nth| lesson.steps[nth].task.is_some()).collect();
        steps.into_iter().map(move |nth| (format!("{} {}", lesson.id, nth + 1), lesson.clone(), nth))
    };
    course.lessons.into_iter().map(Rc::new).flat_map(of_lesson).collect()
}

fn at_task(lesson: &Rc<Lesson>, nth: usize) -> Session {
    let mut session = opened();
    session.dispatch(LessonAction::Begin(lesson.clone(), nth, Default::default()).into());
    play_out(&mut session);
    session
}

fn attempt(session: &Session) -> &Attempt {
    session.lesson.as_ref().and_then(|player| player.attempt.as_ref()).unwrap()
}

/// Presses Play, and returns the seconds until it stops by itself, and the most of them with nothing new.
fn play(session: &mut Session) -> (f64, f64) {
    let (mut all, mut quiet, mut longest) = (0.0, 0.0, 0.0f64);
    session.dispatch(PlaybackAction::Play.into());
    while let Some(millis) = session.playback.timer_millis(&session.run).filter(|_| all < 100.0) {
        let seconds = f64::from(millis) / 1000.0;
        (all, quiet) = (all + seconds, if session.playback.lull > 0 { quiet + seconds } else { 0.0 });
        longest = longest.max(quiet);
        session.dispatch(PlaybackAction::Beat.into());
    }
    (all, longest)
}

#[test]
fn play_alone_soon_ends_each_task_or_says_why_it_will_not() {
    let fault = |(name, lesson, nth): (String, Rc<Lesson>, usize)| {
        let mut session = at_task(&lesson, nth);
        let ((all, quiet), Attempt { success, trouble, .. }) = (play(&mut session), attempt(&session));
        let is_told = trouble.is_some() || (success.is_some() && lesson.par().is_none());
        (!is_told || quiet > 5.0 || all > 30.0)
            .then(|| format!("{name}: {all:.0} s, {quiet:.1} s of nothing, {trouble:?}"))
    };
    assert_eq!(tasks().into_iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn every_puzzle_is_solved_within_its_par() {
    let puzzles: Vec<_> = tasks().into_iter().filter(|(_, lesson, _)| lesson.par().is_some()).collect();
    assert_eq!(puzzles.len(), 12);
    for (name, lesson, _) in puzzles {
        let mut session = at_task(&lesson, 0);
        super::typed(&mut session, &lesson.steps[0].outcome);
        assert_eq!(session.lesson.unwrap().results.of(0), Some(StepResult::Par), "{name}");
    }
}

/// The buttons of what the reader has selected, and then those that are always there.
fn buttons(session: &Session, selected: &str) -> Vec<Offer> {
    let (view, mut all) = (session.run.view(), Vec::new());
    let number = |name: &str| name.get(1..).and_then(|digits| digits.parse().ok()).unwrap_or(0);
    if let Some((from, to)) = selected.split_once('→') {
        let link =
            MessageFilter::Matching { from: Some(NodeId(number(from))), to: Some(NodeId(number(to))), kind: None };
        all.extend(view.messages.iter().filter(|flight| link.matches(&flight.message)).flat_map(offers::for_message));
    } else if selected.starts_with('c') {
        all.extend(offers::for_client(view, ClientId(number(selected))));
    } else if !selected.is_empty() {
        let node = NodeId(number(selected));
        all.extend([offers::for_node(view, node), offers::for_member(view, node)].concat());
        all.extend(view.node(node).into_iter().flat_map(offers::for_queues));
        all.extend([("Read", false), ("Read locally", true)].map(|(label, local)| Offer {
            label: label.into(),
            action: Action::Read { node, key: "x".into(), local },
        }));
    }
    let (label, write) = offers::write_button(view, session.next_write(), session.allows(Control::Clients));
    all.extend(write.map(|action| Offer { label, action }));
    all.extend([offers::faults(view, session.run.past()), offers::for_all_messages(view), offers::for_cut()].concat());
    let solution = script::parse_lines(&session.lesson.as_ref().unwrap().step().outcome).unwrap();
    for (label, start) in FORMS {
        if let Some(Statement::Act(action)) =
            solution.iter().find(|line| line.text.starts_with(start)).map(|line| &line.statement)
        {
            all.push(Offer { label: label.into(), action: action.clone() });
        }
    }
    all.retain(|offer| session.offers(&offer.action));
    all
}

/// Presses each word that the hint has in bold. The error is a word that is on no button.
fn follow(session: &mut Session, hint: &[Span]) -> Result<(), String> {
    let mut selected = String::new();
    for (nth, Span { style, text, .. }) in hint.iter().enumerate() {
        if style != "strong" {
            let after = text.rsplit_once("elect ").map(|(_, rest)| rest.trim_start_matches("the message "));
            let name = after
                .and_then(|rest| rest.split([' ', ',', '.']).next())
                .filter(|name| name.contains(char::is_numeric));
            selected = name.map_or(selected, String::from);
            continue;
        }
        let repeats =
            REPEATS.iter().find(|(words, _)| hint.get(nth + 1).is_some_and(|next| next.text.starts_with(words)));
        for _ in 0..repeats.map_or(1, |(_, times)| *times) {
            match text.as_str() {
                _ if attempt(session).success.is_some() || MENUS.contains(&text.as_str()) => {}
                "Play" => _ = play(session),
                "Step" => session.dispatch(PlaybackAction::Step.into()),
                label => {
                    let offer = buttons(session, &selected).into_iter().find(|offer| offer.label == label);
                    session.dispatch(Intent::Act(offer.ok_or(label)?.action));
                }
            }
        }
    }
    Ok(())
}

#[test]
fn the_literal_words_of_each_last_hint_meet_the_goal() {
    let fault = |(name, lesson, nth): (String, Rc<Lesson>, usize)| {
        let (mut session, task) = (at_task(&lesson, nth), lesson.steps[nth].task.as_ref()?);
        let spans = |block: &Block| if let Block::Paragraph(spans) = block { spans.clone() } else { Vec::new() };
        let flat = |block: &Block| match block {
            Block::List { items, .. } => items.iter().flatten().flat_map(spans).collect(),
            _ => spans(block),
        };
        let hint: Vec<Span> = task.hints.last()?.iter().flat_map(flat).collect();
        let followed = follow(&mut session, &hint);
        let is_done = attempt(&session)
            .success
            .is_some_and(|success| success.is_described && task.par.is_none_or(|par| success.moves <= par));
        let run = script::print_script(session.run.timeline());
        (!is_done).then(|| format!("{name}: {followed:?} after `{}`", run.lines().last().unwrap_or("")))
    };
    assert_eq!(tasks().into_iter().filter_map(fault).collect::<Vec<_>>(), [""; 0]);
}
