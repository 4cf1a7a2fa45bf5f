//! Where messages wait. Those from one node to another share an arrow, and stand on it in the lane of the
//! node that does not lead.

use super::arrows::{Arrow, Leg, STUB, route};
use super::board::{Board, PlacedPill, SPACING, Spot};
use super::geometry::Area;
use super::layout::Lane;
use super::message_tag::{Hindrance, LENGTHS, MessageTag};
use super::stage::Stage;
use super::text::{pill, pill_width, size_in};
use crate::explain::Subject;
use crate::model::InFlight;
use crate::picture::shape::{Point, Shape};
use crate::picture::target::Target;

/// A link has so many pills with words. Its other messages are beads.
const MOST_PILLS: usize = 3;
const MOST_BEADS: usize = 6;
const BEAD: i32 = 14;
const BETWEEN: i32 = 3;

struct Link<'a> {
    from: &'a Lane,
    to: &'a Lane,
    /// Those with something to say come first, and otherwise the oldest.
    tags: Vec<MessageTag>,
}

/// The words and the width of each message that is shown. A bead has no words.
type Lineup = Vec<(String, i32)>;

/// Returns how many messages in flight found no place.
pub fn draw(stage: Stage, board: &mut Board) -> usize {
    let links = gather(stage);
    let (mut arrows, mut waiting, mut homeless) = (Vec::new(), Vec::new(), Vec::new());
    let mut tracks_from = stage
        .layout
        .lanes
        .iter()
        .flat_map(|lane| stage.layout.rows(lane))
        .map(|row| board.free_from(row))
        .max()
        .unwrap_or(0);
    for link in &links {
        let Some((leg, lineup, area)) = link.on_a_leg(stage, board) else {
            homeless.push(link);
            continue;
        };
        tracks_from = tracks_from.max(area.right());
        arrows.push(Arrow { from: link.from, to: link.to, tag: &link.tags[0], far_leg: leg });
        waiting.push((link, lineup, area));
    }
    let ends = route(stage, &arrows, tracks_from, board);
    for ((link, lineup, area), ends) in waiting.into_iter().zip(ends) {
        link.show(stage, &lineup, area, ends, board);
    }
    // A pill names both ends, so it can do without its arrow.
    for link in homeless {
        if let Some((lineup, area)) = link.anywhere(stage, board) {
            let ends = [link.from, link.to].map(|lane| (area.middle().0, lane.top + stage.layout.lane_height / 2));
            link.show(stage, &lineup, area, ends, board);
        }
    }
    stage.scene.view.messages.len() - board.pills.iter().filter(|pill| !pill.is_lost).count()
}

fn gather(stage: Stage<'_>) -> Vec<Link<'_>> {
    let scene = stage.scene;
    let in_flight = scene.in_flight().iter().map(|&InFlight { message, held, .. }| {
        let hindrance = if scene.view.is_cut(message.from, message.to) { Hindrance::Blocked } else { Hindrance::None };
        MessageTag::new(scene, message, if held { Hindrance::Held } else { hindrance })
    });
    let lost = scene.lost().map(|message| MessageTag::new(scene, message, Hindrance::Lost));
    let mut tags: Vec<MessageTag> = in_flight.chain(lost).collect();
    tags.sort_by_key(|tag| (tag.is_routine(), tag.hindrance == Hindrance::Lost, tag.class == "plain"));
    let mut links: Vec<Link> = Vec::new();
    for tag in tags {
        let Some((from, to)) = stage.layout.lane(tag.message.from).zip(stage.layout.lane(tag.message.to)) else {
            continue;
        };
        match links.iter_mut().find(|link| (link.from.node, link.to.node) == (from.node, to.node)) {
            // One lost message is enough to show that a link loses them.
            Some(link)
                if tag.hindrance == Hindrance::Lost
                    && (tag.is_routine() || link.tags.iter().any(|own| own.hindrance == Hindrance::Lost)) => {}
            Some(link) => link.tags.push(tag),
            None if from.node != to.node => links.push(Link { from, to, tags: vec![tag] }),
            None => {}
        }
    }
    links
}

fn width_of(lineup: &Lineup) -> i32 {
    lineup.iter().map(|(_, width)| width + BETWEEN).sum::<i32>() - BETWEEN
}

impl Link<'_> {
    fn lanes(&self) -> [&Lane; 2] {
        if self.tags[0].far_end() == self.to.node { [self.to, self.from] } else { [self.from, self.to] }
    }

    /// The ways to show the link's messages, from the fullest to the barest: how long its first message is told,
    /// and how many have words, and how many are beads.
    fn ways(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        let count = self.tags.len();
        let pills = self.tags.iter().take(MOST_PILLS).filter(|tag| !tag.is_routine()).count().max(1);
        let with_all = (0..LENGTHS).flat_map(move |length| {
            (1..=pills).rev().map(move |pills| (length, pills, (count - pills).min(MOST_BEADS)))
        });
        with_all.chain((0..(count - 1).min(MOST_BEADS)).rev().map(|beads| (LENGTHS - 1, 1, beads)))
    }

    fn lineup(&self, stage: Stage, (length, pills, beads): (usize, usize, usize), row: Area) -> Lineup {
        let words = |(nth, tag): (usize, &MessageTag)| match nth {
            0 => tag.with_ends(stage.scene.view.names(), length),
            _ if nth < pills => tag.words(LENGTHS - 1),
            _ => String::new(),
        };
        let sized = |text: String| {
            let width = if text.is_empty() { BEAD } else { pill_width(&text, size_in(row)) };
            (text, width)
        };
        self.tags.iter().take(pills + beads).enumerate().map(words).map(sized).collect()
    }

    /// Takes the free end of a row in the far lane, up to the band of arrows.
    fn on_a_leg(&self, stage: Stage, board: &mut Board) -> Option<(Leg, Lineup, Area)> {
        let (lane, layout) = (self.lanes()[0], stage.layout);
        let rows: Vec<_> =
            layout.rows(lane).into_iter().map(|row| (row, board.free_from(row) + SPACING + STUB)).collect();
        let (row, least, lineup) = self.ways().find_map(|way| {
            rows.iter().find_map(|&(row, least)| {
                let lineup = self.lineup(stage, way, row);
                (least + width_of(&lineup) <= row.right()).then_some((row, least, lineup))
            })
        })?;
        // Pills line up after the longest log, where they can.
        let aligned = if layout.is_wide() { stage.columns.after(u32::MAX) + SPACING + STUB } else { row.right() };
        let left = aligned.clamp(least, row.right() - width_of(&lineup));
        let is_beside_log = row.top < stage.cell_at(lane, 1).bottom();
        let leg = Leg { end: if is_beside_log { least } else { left } - STUB, y: row.middle().1 };
        board.take(row.between(leg.end, row.right()));
        let area = row.between(left, left + width_of(&lineup));
        Some((leg, lineup, area))
    }

    fn anywhere(&self, stage: Stage, board: &mut Board) -> Option<(Lineup, Area)> {
        let rows = self.lanes().map(|lane| stage.layout.rows(lane)).concat();
        let found = self.ways().find_map(|way| {
            rows.iter().find_map(|&row| {
                let lineup = self.lineup(stage, way, row);
                board.find(row, Spot::Near(row.right()), width_of(&lineup)).map(|area| (lineup, area))
            })
        })?;
        board.take(found.1);
        Some(found)
    }

    fn show(&self, stage: Stage, lineup: &Lineup, area: Area, [from, to]: [Point; 2], board: &mut Board) {
        let mut left = area.left;
        for (tag, (text, width)) in self.tags.iter().zip(lineup) {
            let (place, id) = (area.between(left, left + width), tag.message.id);
            let class = if matches!(tag.hindrance, Hindrance::Blocked | Hindrance::Lost) {
                format!("{} stopped", tag.class)
            } else {
                tag.class.clone()
            };
            let shape = match text.is_empty() {
                true => Shape::new("g", &format!("pill bead {class}")).with(Shape::circle("body", (0, 0), 5)),
                false => pill(&class, place.centred(), text),
            };
            let (is_lost, name) = (tag.hindrance == Hindrance::Lost, tag.description(stage.scene.view.names()));
            board.pills.push(PlacedPill { id, shape, at: place.middle(), from, to, is_lost });
            if is_lost {
                board.say(self.to.node, format!("From {}: {}", stage.name(self.from.node), tag.words(0)));
            } else {
                board.targets.push((
                    Target::Subject(Subject::Message(id)),
                    Area::around(place.middle(), width + BETWEEN, 24),
                    name,
                ));
            }
            left += width + BETWEEN;
        }
    }
}
