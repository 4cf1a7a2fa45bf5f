//! Nothing in the lanes covers anything else, or leaves the stage.

use crate::support::shapes::{LAPTOP, PHONE, attribute, descendants, has_class, moving};
use crate::support::{cases, course, files_under, in_package};
use itertools::Itertools;
use raftlens::picture::{self, Audience, Room, Scene, Shape, text_width};
use raftlens::random::Generator;
use raftlens::timeline::Timeline;

/// Left, top, right and bottom.
type Bounds = [i32; 4];

/// The boxes of a picture's words, of its filled shapes, and of the straight parts of its arrows.
#[derive(Default)]
struct Ink<'a> {
    words: Vec<(Bounds, &'a str)>,
    bodies: Vec<Bounds>,
    tracks: Vec<Bounds>,
}

fn numbers(text: &str) -> Vec<i32> {
    text.split(|letter: char| !letter.is_ascii_digit() && letter != '-')
        .filter_map(|number| number.parse().ok())
        .collect()
}

impl<'a> Ink<'a> {
    fn add(&mut self, shape: &'a Shape, (mut x, mut y): (i32, i32)) {
        let number = |name| attribute(shape, name).map_or(0, |value| value.parse().unwrap());
        if let Some(offset) = attribute(shape, "transform").filter(|it| it.starts_with("translate")).map(numbers) {
            (x, y) = (x + offset[0], y + offset[1]);
        }
        let (left, top) = (x + number("x"), y + number("y"));
        match (shape.tag, shape.text.as_deref()) {
            ("text", Some(text)) if !text.is_empty() => {
                let (size, is) = (number("font-size"), |class| has_class(shape, class));
                let width = text_width(text, size);
                let left = left
                    - if is("start") {
                        0
                    } else if is("end") {
                        width
                    } else {
                        width / 2
                    };
                self.words.push(([left, top - size * 3 / 4, left + width, top + size / 8], text));
            }
            ("rect", _) if ["body", "frame", "shelf"].iter().any(|class| has_class(shape, class)) => {
                self.bodies.push([left, top, left + number("width"), top + number("height")]);
            }
            ("g", _) if has_class(shape, "cord") => {
                let route = numbers(attribute(&shape.children[0], "d").unwrap());
                let (track, ends) = (route[2] + route[3], [route[1], route[7]]);
                self.tracks.push([track - 1, ends[0].min(ends[1]), track + 1, ends[0].max(ends[1])]);
            }
            _ => {}
        }
        shape.children.iter().for_each(|child| self.add(child, (x, y)));
    }
}

fn overlap(a: Bounds, b: Bounds) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}

fn is_inside(inner: Bounds, outer: Bounds) -> bool {
    outer[0] <= inner[0] && outer[1] <= inner[1] && inner[2] <= outer[2] && inner[3] <= outer[3]
}

fn fault_in(picture: &Shape) -> Option<String> {
    let mut ink = Ink::default();
    ink.add(picture, (0, 0));
    let stage: Bounds = numbers(attribute(picture, "viewBox").unwrap()).try_into().unwrap();
    let of_words = ink.words.iter().enumerate().find_map(|(nth, &(own, text))| {
        let what = match ink.words[..nth].iter().find(|(other, _)| overlap(own, *other)) {
            Some((_, other)) => format!("covers “{other}”"),
            None if !is_inside(own, stage) => "leaves the stage".into(),
            None if ink.bodies.iter().any(|&body| overlap(own, body) && !is_inside(own, body)) => {
                "crosses an edge".into()
            }
            None if ink.tracks.iter().any(|&track| overlap(own, track)) => "is crossed by an arrow".into(),
            None => return None,
        };
        Some(format!("“{text}” at {own:?} {what}"))
    });
    let mut pairs = ink.bodies.iter().array_combinations();
    of_words.or_else(|| pairs.find(|[a, b]| overlap(**a, **b)).map(|pair| format!("two shapes overlap: {pair:?}")))
}

const HALF: Room = Room { width: 620, height: Some(400) };
const SETTINGS: [(Room, Audience); 4] =
    [(LAPTOP, Audience::Reader), (PHONE, Audience::Reader), (HALF, Audience::Reader), (LAPTOP, Audience::Hall)];

fn check(name: &str, run: &Timeline, settings: &[(Room, Audience)]) {
    let (view, step) = (run.view(), run.cursor());
    for &(room, audience) in settings {
        let still = picture::still(&Scene::new(&view, run.past(), run.events_of(step)).shown_to(audience), room);
        assert_eq!(fault_in(&still.picture), None, "{name}, step {step}, {room:?}, {audience:?}");
    }
}

fn check_every_step(name: &str, script: &str, settings: &[(Room, Audience)]) {
    let mut run = raftlens::script::play(script).unwrap();
    for step in 0..=run.end() {
        run.seek(step);
        check(name, &run, settings);
    }
    check(name, &run, &[(LAPTOP, Audience::Exam)]);
}

#[test]
fn in_every_step_of_every_scenario() {
    for path in
        files_under(&in_package("scenarios")).iter().filter(|path| path.extension().is_some_and(|it| it == "raft"))
    {
        check_every_step(&path.display().to_string(), &std::fs::read_to_string(path).unwrap(), &SETTINGS[..2]);
    }
}

#[test]
fn in_every_step_of_every_lesson() {
    for lesson in course().lessons {
        let scripts = lesson
            .steps
            .iter()
            .enumerate()
            .map(|(nth, step)| lesson.script_before(nth) + &step.play + &step.outcome)
            .collect_vec();
        let is_continued = |script: &String| scripts.iter().any(|other| other != script && other.starts_with(script));
        scripts
            .iter()
            .filter(|script| !is_continued(script))
            .dedup()
            .for_each(|script| check_every_step(&lesson.id, script, &SETTINGS[..2]));
    }
}

#[test]
fn in_random_runs_where_every_node_also_has_a_handle_and_every_part_its_own_key() {
    for seed in 0..cases(40) {
        let mut generator = Generator::new(seed);
        let mut run = Timeline::new(generator.settings());
        for _ in 0..60 {
            generator.actions(&run.view()).into_iter().for_each(|action| drop(run.apply(action)));
            check(&format!("seed {seed}"), &run, &SETTINGS);
            let Some(shape) = (run.cursor() > 0).then(|| moving(&run, LAPTOP)) else { continue };
            let has_handle =
                |name: String| shape.children[1].children.iter().any(|it| attribute(it, "data-subject") == Some(&name));
            assert!(run.view().nodes.iter().all(|node| has_handle(node.id.to_string())), "seed {seed}");
            for siblings in descendants(&shape).iter().map(|part| &part.children) {
                let keys = siblings.iter().filter_map(|child| child.key.as_ref()).collect_vec();
                assert!(keys.len() < siblings.len() || keys.iter().all_unique(), "seed {seed}: {keys:?}");
            }
        }
    }
}
