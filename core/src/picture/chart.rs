//! How many trials had ended by each time, as in the paper's Figure 16.

use super::export::{Theme, file, resolved_css};
use super::lanes::text_width;
use super::shape::Shape;
use crate::explain::words::clipped;
use crate::trials::{Rank, Series};
use std::fmt::Write;

const HEIGHT: i32 = 330;
const LEFT: i32 = 46;
const RIGHT: i32 = 18;
const TOP: i32 = 26;
const BOTTOM: i32 = HEIGHT - 42;
const KEY_ROW: i32 = 20;
/// A dot stands for one trial. So many are spread along a curve, and the slowest few have one each.
const DOTS: usize = 40;
const SLOWEST: usize = 10;
const HUES: [usize; 6] = [2, 3, 4, 5, 1, 6];
const DASHES: [&str; 4] = ["none", "7 4", "2 4", "10 3 2 3"];

/// From 0 in even steps, or in powers of ten where the slowest trial would squeeze the rest.
struct Axis {
    marks: Vec<u64>,
    is_logarithmic: bool,
    width: i32,
}

impl Axis {
    fn new(median: u64, worst: u64, width: i32) -> Self {
        let most_marks = (width as u64 / 70).max(3);
        if worst > 12 * median.max(1) {
            let least = 10u64.pow((median / 2).max(1).ilog10());
            let marks = std::iter::successors(Some(least), |&mark| (mark < worst).then_some(mark * 10)).collect();
            return Self { marks, is_logarithmic: true, width };
        }
        let mut steps = (0..12).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
        let step = steps.find(|step| step * most_marks >= worst).unwrap_or(worst);
        Self { marks: (0..=worst.div_ceil(step).max(1)).map(|nth| nth * step).collect(), is_logarithmic: false, width }
    }

    fn x(&self, time: u64) -> i32 {
        let (first, last) = (self.marks[0] as f64, self.marks[self.marks.len() - 1] as f64);
        let share = if self.is_logarithmic {
            (time as f64 / first).max(1.0).ln() / (last / first).ln()
        } else {
            time as f64 / last
        };
        LEFT + (share * f64::from(self.width - LEFT - RIGHT)) as i32
    }
}

/// `measure` names the time. Each dot has its series and its seed in `data-trial`.
pub fn chart(all: &[Series], measure: &str, width: i32) -> Shape {
    // Series with ticks of different lengths can share an axis only in milliseconds.
    let is_in_millis = all.iter().all(|series| series.tick_ms > 0);
    let time = |series: &Series, rank: &Rank| {
        Some(u64::from(rank.ticks?) * u64::from(if is_in_millis { series.tick_ms } else { 1 }))
    };
    let ranked: Vec<Vec<(u64, Rank)>> = all
        .iter()
        .map(|series| series.ranked().into_iter().filter_map(|rank| Some((time(series, &rank)?, rank))).collect())
        .collect();
    let medians = ranked.iter().filter_map(|ranks| ranks.get(ranks.len() / 2)).map(|(time, _)| *time);
    let worst = ranked.iter().filter_map(|ranks| ranks.last()).map(|(time, _)| *time).max().unwrap_or(1);
    let axis = Axis::new(medians.min().unwrap_or(1), worst, width);
    let mut canvas = Shape::canvas("chart", width, height_for(all));
    canvas.add(frame(&axis, &format!("{measure}, in {}", if is_in_millis { "ms" } else { "ticks" })));
    for (nth, (series, ranks)) in all.iter().zip(&ranked).enumerate() {
        canvas.add(curve(nth, series, ranks, &axis));
    }
    canvas
}

fn height_for(all: &[Series]) -> i32 {
    HEIGHT + KEY_ROW * all.len() as i32
}

pub fn chart_file(all: &[Series], measure: &str, theme: Theme) -> String {
    const WIDTH: i32 = 720;
    file(measure, resolved_css(theme), chart(all, measure, WIDTH), (WIDTH, height_for(all)))
}

fn y_of(part: usize, whole: usize) -> i32 {
    BOTTOM - (i64::from(BOTTOM - TOP) * part as i64 / whole.max(1) as i64) as i32
}

fn frame(axis: &Axis, title: &str) -> Shape {
    let (mut frame, right) = (Shape::new("g", "axes"), axis.width - RIGHT);
    for percent in [0, 25, 50, 75, 100] {
        let y = y_of(percent, 100);
        frame.add(Shape::line("", (LEFT, y), (right, y)));
        frame.add(Shape::label("end", (LEFT - 6, y + 4), &format_args!("{percent}%")));
    }
    for &mark in &axis.marks {
        frame.add(Shape::line("", (axis.x(mark), TOP), (axis.x(mark), BOTTOM + 4)));
        frame.add(Shape::label("", (axis.x(mark), BOTTOM + 17), &mark));
    }
    let scale = if axis.is_logarithmic { ", log scale" } else { "" };
    frame
        .with(Shape::label(
            "title",
            ((LEFT + right) / 2, BOTTOM + 35),
            &clipped(&format!("{title}{scale}"), axis.width as usize / 7),
        ))
        .with(Shape::label("title start", (4, 13), &"Share of trials that took at most this long"))
}

/// `ranks` leaves out the trials that never ended, so the curve stops short of 100%.
fn curve(nth: usize, series: &Series, ranks: &[(u64, Rank)], axis: &Axis) -> Shape {
    let (count, dashes) = (series.ticks.len(), DASHES[nth % DASHES.len()]);
    let point = |(time, rank): &(u64, Rank)| (axis.x(*time), y_of(rank.place, count));
    let mut steps = format!("M{} {BOTTOM}", ranks.first().map_or(LEFT, |first| point(first).0));
    for same_x in ranks.chunk_by(|a, b| point(a).0 == point(b).0) {
        let (x, y) = point(&same_x[same_x.len() - 1]);
        _ = write!(steps, "H{x}V{y}");
    }
    let mut curve = Shape::new("g", &format!("series term-{}", HUES[nth % HUES.len()]));
    curve.add(Shape::path("", &steps).set("stroke-dasharray", &dashes));
    let has_dot = |(_, rank): &&(u64, Rank)| {
        rank.place.is_multiple_of(count.div_ceil(DOTS)) || rank.place + SLOWEST > ranks.len()
    };
    for trial @ (_, Rank { seed, ticks, .. }) in ranks.iter().filter(has_dot) {
        let tip = Shape { text: Some(format!("Seed {seed}: {}", series.time(*ticks))), ..Shape::new("title", "") };
        curve.add(Shape::circle("", point(trial), 3).set("data-trial", &format_args!("{nth} {seed}")).with(tip));
    }
    let y = HEIGHT + KEY_ROW * nth as i32 + 6;
    let most_letters = series.name.len() as i32 * (axis.width - 46) / text_width(&series.name, 11).max(1);
    curve.with(Shape::path("", &format_args!("M6 {y}h30")).set("stroke-dasharray", &dashes)).with(Shape::label(
        "start",
        (44, y + 4),
        &clipped(&series.name, most_letters.max(8) as usize),
    ))
}
