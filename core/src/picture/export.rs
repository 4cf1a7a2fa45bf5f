//! Figures as SVG files that need nothing else.

use super::cluster::cluster;
use super::emphasis::Emphasis;
use super::lanes::{self, Audience, Room, Scene, Still};
use super::logs::LogGrid;
use super::ring::CLUSTER_SIZE;
use super::sequence::Sequence;
use super::shape::Shape;
use crate::model::Index;
use crate::timeline::Timeline;
use strum::{Display, IntoStaticStr, VariantArray};

pub(super) const PALETTE_CSS: &str = include_str!("palette.css");
pub(super) const PICTURE_CSS: &str = concat!(include_str!("picture.css"), include_str!("lanes/lanes.css"));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Figure {
    Logs,
    Sequence,
    Cluster,
    Lanes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    Light,
    Dark,
}

const MOST_COLUMNS: Index = 40;
const MOST_ROWS: usize = 200;
const MARGIN: i32 = 10;
pub(super) const LANES_WIDTH: i32 = 960;

/// The figure at the timeline's cursor. A long run shows its latest part.
pub fn standalone(timeline: &Timeline, figure: Figure, theme: Theme) -> String {
    let (view, past) = (timeline.view(), timeline.past());
    let title = format!("A Raft run at tick {}: {figure}", view.tick);
    let (shape, width, height) = match figure {
        Figure::Logs => {
            let last = LogGrid::columns(&view, past);
            LogGrid::new(&view, past, last.saturating_sub(MOST_COLUMNS) + 1..=last, i32::MAX).whole()
        }
        Figure::Sequence => {
            Sequence::new(&view, past, (view.nodes.len() as i32 * 130).max(560), MOST_ROWS, false).whole()
        }
        Figure::Cluster => {
            (cluster(&view, past, &[], Emphasis::default(), CLUSTER_SIZE), CLUSTER_SIZE.0, CLUSTER_SIZE.1)
        }
        Figure::Lanes => {
            let scene = Scene::new(&view, past, timeline.events_of(timeline.cursor()));
            return lanes_file(&scene, &title, theme);
        }
    };
    file(&title, resolved_css(theme), shape, (width, height))
}

/// The nodes and their logs at the timeline's cursor, with no sign of what is committed.
pub fn for_an_exam(timeline: &Timeline, theme: Theme) -> String {
    let view = timeline.view();
    lanes_file(&Scene::new(&view, timeline.past(), 0..0).shown_to(Audience::Exam), "The logs of a Raft cluster", theme)
}

fn lanes_file(scene: &Scene, title: &str, theme: Theme) -> String {
    let Still { picture, height, description } = lanes::still(scene, Room { width: LANES_WIDTH, height: None });
    let described = Shape::new("g", "").with(Shape { text: Some(description), ..Shape::new("desc", "") }).with(picture);
    file(title, resolved_css(theme), described, (LANES_WIDTH, height))
}

pub(super) fn file(title: &str, css: String, content: Shape, (width, height): (i32, i32)) -> String {
    let (width, height) = (width + 2 * MARGIN, height + 2 * MARGIN);
    let text = |tag, text| Shape { text: Some(text), ..Shape::new(tag, "") };
    let file = Shape::canvas("", width, height)
        .set("xmlns", &"http://www.w3.org/2000/svg")
        .set("role", &"img")
        .with(text("title", title.into()))
        .with(text("style", css))
        .with(Shape::rect("paper", (0, 0), width, height, 0))
        .with(Shape::group("", (MARGIN, MARGIN)).with(content));
    format!("{file}\n")
}

/// Slide programs and image converters do not know `var()`.
pub(super) fn resolved_css(theme: Theme) -> String {
    let mut css = String::from(PICTURE_CSS);
    for line in PALETTE_CSS.lines() {
        let Some((name, value)) = line.trim().split_once(": ") else { continue };
        let Some((_, colour)) = value.split_once(&format!("var(--{theme}, ")) else { continue };
        css = css.replace(&format!("var({name})"), colour.split(')').next().unwrap_or_default());
    }
    css
}
