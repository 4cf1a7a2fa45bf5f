//! A whole run as one SVG file that plays by itself, with CSS alone.

use super::export::{LANES_WIDTH, PALETTE_CSS, PICTURE_CSS, Theme, file, resolved_css};
use super::lanes::{self, Room, Scene, Still};
use super::shape::Shape;
use crate::explain;
use crate::model::printable;
use crate::script;
use crate::timeline::Timeline;

const MOTION_CSS: &str = include_str!("lanes/motion.css");
/// All that the page needs to draw any figure.
pub const STYLESHEET: [&str; 3] = [PALETTE_CSS, PICTURE_CSS, MOTION_CSS];

const FRAME_MILLIS: usize = 2_800;
const MOST_FRAMES: usize = 500;
const LETTERS_IN_A_LINE: usize = 100;
const LINE_HEIGHT: i32 = 24;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("this run has {0} steps worth showing, and an animation can have at most {MOST_FRAMES}")]
pub struct TooLong(usize);

/// Each step in which something notable happens, over its caption and its sentence. The last frame is the run's end at
/// rest, which is all that shows where motion is unwanted or unknown.
pub fn film(timeline: &mut Timeline, theme: Theme) -> Result<String, TooLong> {
    let chapters = script::chapters(timeline);
    let is_news = |&step: &usize| {
        chapters.iter().any(|chapter| chapter.start == step) || explain::most_important(timeline, step).is_some()
    };
    let steps: Vec<usize> = (1..=timeline.end()).filter(is_news).collect();
    if steps.len() > MOST_FRAMES {
        return Err(TooLong(steps.len()));
    }
    let mut shots: Vec<Shot> = steps.iter().map(|&step| Shot::of(timeline, step, true)).collect();
    shots.push(Shot::of(timeline, timeline.end(), false));

    let stage_height = shots.iter().map(|shot| shot.height).max().unwrap_or_default();
    let most_lines = shots.iter().map(|shot| shot.lines.len()).max().unwrap_or_default() as i32;
    let count = shots.len();
    let mut frames = Shape::new("g", "");
    for (nth, Shot { picture, lines, .. }) in shots.into_iter().enumerate() {
        let class = if nth + 1 < count { "frame moving" } else { "frame last" };
        let delay = format_args!("animation-delay: -{}ms", (count - nth) * FRAME_MILLIS);
        let mut frame = Shape::new("g", class).set("style", &delay).with(picture);
        for (row, (class, line)) in (1..).zip(&lines) {
            frame.add(Shape::label(class, (14, stage_height + 10 + row * LINE_HEIGHT), line));
        }
        frames.add(frame);
    }
    let height = stage_height + 18 + most_lines * LINE_HEIGHT;
    Ok(file("A Raft run, step by step", stylesheet(theme, count), frames, (LANES_WIDTH, height)))
}

struct Shot {
    picture: Shape,
    height: i32,
    /// Each with its class.
    lines: Vec<(&'static str, String)>,
}

impl Shot {
    fn of(timeline: &mut Timeline, cursor: usize, is_moving: bool) -> Self {
        timeline.seek(cursor.saturating_sub(1));
        let before = timeline.view();
        timeline.seek(cursor);
        let view = timeline.view();
        let scene = Scene::new(&view, timeline.past(), timeline.events_of(cursor));
        let room = Room { width: LANES_WIDTH, height: None };
        let Still { picture, height, .. } = lanes::still(&scene.moving_from(is_moving.then_some(&before)), room);
        let sentence = explain::headline(timeline)
            .map(|told| told.explanation.wording().named(timeline.settings().names).to_string())
            .unwrap_or_default();
        let caption = script::caption(timeline).map(|caption| printable(&caption)).unwrap_or_default();
        let wrapped = [("subtitle heading start", caption), ("subtitle start", sentence)].into_iter().flat_map(
            |(class, text)| {
                let lines = textwrap::wrap(&text, LETTERS_IN_A_LINE).into_iter().filter(|line| !line.is_empty());
                lines.map(|line| (class, line.into_owned())).collect::<Vec<_>>()
            },
        );
        Self { picture, height, lines: wrapped.collect() }
    }
}

/// Every frame is as long as every other, so the motion inside each can simply repeat.
fn stylesheet(theme: Theme, frames: usize) -> String {
    let (total, share) = (frames * FRAME_MILLIS, 100.0 / frames as f64);
    let turns = format!(
        ".picture .subtitle {{ font: 17px Charter, Georgia, serif; }}
.picture .subtitle.heading {{ font: 600 15px Inter, system-ui, sans-serif; }}
.frame {{ visibility: hidden; --step: {FRAME_MILLIS}ms; --weight: 1; --lead: 0; --repeats: infinite; }}
.frame.last {{ visibility: visible; }}
@media (prefers-reduced-motion: no-preference) {{ .frame {{ animation: turn {total}ms step-end infinite; }} }}
@keyframes turn {{ 0% {{ visibility: visible; }} {share:.6}%, 100% {{ visibility: hidden; }} }}
"
    );
    [&resolved_css(theme), MOTION_CSS, &turns].concat()
}
