//! What a leader or a candidate counts: which voters it has, and how many it needs.

use super::board::{Board, Spot};
use super::geometry::Area;
use super::layout::Lane;
use super::stage::Stage;
use super::text::{PADDING, label, size_in, text_width};
use crate::explain::words;
use crate::model::{BreakableRule, EventKind, Index, Membership, NodeSet, NodeView, Role, Term};
use crate::picture::shape::Shape;

#[derive(Clone, Copy, PartialEq)]
enum Counting {
    Copies(Index),
    /// No number of copies commits an entry of an earlier term by itself.
    OldCopies(Index),
    Votes,
    PreVotes,
    /// Nothing is being counted, and the voters are not simply all the nodes.
    Voters,
}

struct NodeTally {
    counting: Counting,
    term: Term,
    counted: NodeSet,
    membership: Membership,
    is_won: bool,
}

/// One set of voters, at one length: words, a chip for each voter, and words.
struct TallyLine {
    lead: String,
    chips: Vec<(String, bool)>,
    verdict: String,
}

pub fn draw(stage: Stage, board: &mut Board) {
    for (lane, node) in stage.nodes() {
        let Some(tally) = NodeTally::of(stage, node) else { continue };
        let Membership { voters, outgoing, .. } = tally.membership;
        let sets = if outgoing.is_empty() { vec![("", voters)] } else { vec![("old", outgoing), ("new", voters)] };
        sets.iter().for_each(|&(name, set)| board.say(node.id, tally.in_words(stage, name, set)));
        // Both sets of a joint configuration are told at the same length.
        let lines =
            |length| sets.iter().map(|&(name, set)| tally.line(stage, node, name, set, length)).collect::<Vec<_>>();
        (0..4).find_map(|length| tally.place(stage, lane, &lines(length), board));
    }
}

impl NodeTally {
    fn of(stage: Stage, node: &NodeView) -> Option<Self> {
        let open =
            |counting, counted| Self { counting, term: node.term, counted, membership: node.membership, is_won: false };
        let just_won = stage.scene.kinds().rev().find_map(|kind| match *kind {
            EventKind::Committed { node: id, term, ref last, quorum: Some((acks, membership)), .. }
                if (id, term) == (node.id, node.term) =>
            {
                Some(Self { membership, is_won: true, ..open(Counting::Copies(last.index), acks) })
            }
            EventKind::Elected { node: id, term, votes, membership, .. } if (id, term) == (node.id, node.term) => {
                Some(Self { membership, is_won: true, ..open(Counting::Votes, votes) })
            }
            _ => None,
        });
        match node.role {
            Role::Follower => None,
            Role::Candidate => Some(open(Counting::Votes, node.votes)),
            Role::PreCandidate => Some(open(Counting::PreVotes, node.votes)),
            Role::Leader => just_won.or_else(|| match stage.scene.awaited_by(node) {
                Some(entry) if entry.term < node.term && !node.breaks(BreakableRule::CommitOwnTerm) => {
                    Some(open(Counting::OldCopies(entry.index), node.acks(entry.index)))
                }
                Some(entry) => Some(open(Counting::Copies(entry.index), node.acks(entry.index))),
                None if node.membership.is_joint() || node.membership.voters != stage.scene.view.named_nodes() => {
                    Some(open(Counting::Voters, NodeSet::EMPTY))
                }
                None => None,
            }),
        }
    }

    fn index(&self) -> Option<Index> {
        if let Counting::Copies(index) | Counting::OldCopies(index) = self.counting { Some(index) } else { None }
    }

    /// At length, and in short.
    fn verdict(&self, voters: NodeSet) -> [String; 2] {
        let (needed, all) = (voters.majority(), voters.len());
        match self.counting {
            // A joint configuration says so once, after its second set.
            _ if self.is_won && voters != self.membership.voters => [format!("needs {needed} of {all} ✓"), "✓".into()],
            Counting::Copies(_) if self.is_won => ["✓ committed".into(), "✓".into()],
            _ if self.is_won => ["✓ elected".into(), "✓".into()],
            Counting::OldCopies(_) => ["but its term is too old to commit it".into(), "old term".into()],
            _ if (voters & self.counted).len() >= needed => [format!("needs {needed} of {all} ✓"), "✓".into()],
            _ => [format!("needs {needed} of {all}"), format!("needs {needed}")],
        }
    }

    fn in_words(&self, stage: Stage, set: &str, voters: NodeSet) -> String {
        let [counted, all] = [voters & self.counted, voters]
            .map(|nodes| words::names(nodes).named(stage.scene.view.names()).to_string());
        let (named, verdict) = (format!("{set} voters"), &self.verdict(voters)[0]);
        let among = format!("{} are {all}", named.trim_start());
        match self.counting {
            Counting::Copies(index) | Counting::OldCopies(index) => {
                format!("The {among}. It counts index {index} on {counted}: {verdict}")
            }
            Counting::Votes => format!("The {among}. It has votes from {counted}: {verdict}"),
            Counting::PreVotes => format!("The {among}. It has pre-votes from {counted}: {verdict}"),
            Counting::Voters => format!("The {among}: a majority {verdict}"),
        }
    }

    /// From 0, which is the longest, to 3, which has no chips.
    fn line(&self, stage: Stage, node: &NodeView, set: &str, voters: NodeSet, length: usize) -> TallyLine {
        let (long, short) = match self.counting {
            Counting::Copies(index) | Counting::OldCopies(index) => {
                (format!("{} counts index {index} on", stage.name(node.id)), format!("index {index} on"))
            }
            Counting::Votes => ("votes from".into(), "votes".into()),
            Counting::PreVotes => ("pre-votes from".into(), "pre-votes".into()),
            Counting::Voters => (String::new(), "voters".into()),
        };
        let lead = match (length, set, self.counting) {
            (0, "", Counting::Voters) | (1.., "", _) => short,
            (0, "", _) => long,
            (0, "new", _) => "and new voters".into(),
            (0, ..) => format!("{long} {set} voters").trim_start().into(),
            (1, ..) => format!("{set} voters"),
            _ => set.into(),
        };
        let [long_verdict, short_verdict] = self.verdict(voters);
        let chip =
            |voter| (if length < 2 { stage.name(voter) } else { voter.0.to_string() }, self.counted.contains(voter));
        let is_short = length > 2 || (length > 0 && (!set.is_empty() || !self.is_won));
        let verdict = if is_short { short_verdict } else { long_verdict };
        match (length, self.counting) {
            (..3, _) => TallyLine { lead, chips: voters.iter().map(chip).collect(), verdict },
            (_, Counting::Voters) => TallyLine {
                lead: format!("{lead}: {} of {voters}", voters.majority()),
                chips: Vec::new(),
                verdict: String::new(),
            },
            _ => TallyLine {
                lead: format!("{lead} {}/{}", (voters & self.counted).len(), voters.len()),
                chips: Vec::new(),
                verdict,
            },
        }
    }

    /// Places all of `lines`, or none. A count of copies hangs from its entry where it can.
    fn place(&self, stage: Stage, lane: &Lane, lines: &[TallyLine], board: &mut Board) -> Option<()> {
        let (under, card) = (stage.layout.rows_under(lane), stage.layout.card());
        let whole = |row: &Area| row.between(card.left + 4, row.right());
        let rows = [under.clone(), stage.layout.rows_beside(lane), under.iter().map(whole).collect()].concat();
        let entry = self.index().map(|index| stage.cell_at(lane, index));
        let mut places: Vec<Area> = Vec::new();
        for line in lines {
            let find = |row: &Area, spot| {
                let earlier = places.iter().filter(|place| place.overlaps(*row));
                let left = earlier.map(|place| place.right() + 4).fold(row.left, i32::max);
                board.find(row.between(left, row.right()), spot, line.width(*row))
            };
            let x = entry.map_or(0, |entry| entry.middle().0);
            // Two lines in one row must both fit, so the first starts early.
            let is_alone = lines.len() <= under.len();
            let over = under.iter().filter(|_| is_alone).find_map(|row| find(row, Spot::Over(x)));
            let start = if is_alone || stage.layout.is_wide() { x - line.width(rows[0]) / 2 } else { 0 };
            places.push(over.or_else(|| rows.iter().find_map(|row| find(row, Spot::Near(start))))?);
        }
        let mut group = Shape::new(
            "g",
            &format!("quorum {}{}", stage.scene.colour(self.term), if self.is_won { " done" } else { "" }),
        );
        if let Some((entry, first)) = entry.zip(places.first()) {
            let x = entry.middle().0.clamp(first.left + 8, first.right() - 8);
            let is_under =
                under.first().is_some_and(|row| row.top == first.top) && (entry.left..entry.right()).contains(&x);
            group.children.extend(is_under.then(|| Shape::line("stem", (x, entry.bottom()), (x, first.top))));
        }
        for (line, area) in lines.iter().zip(places) {
            board.take(area);
            group.add(line.shape(area));
        }
        board.remarks.push(group);
        Some(())
    }
}

impl TallyLine {
    const GAP: i32 = 4;

    fn chip_width(name: &str) -> i32 {
        text_width(name, 10) + 5
    }

    fn width(&self, row: Area) -> i32 {
        let chips: i32 = self.chips.iter().map(|(name, _)| Self::chip_width(name) + 2).sum();
        text_width(&self.lead, size_in(row))
            + chips
            + text_width(&self.verdict, size_in(row))
            + 2 * (PADDING + Self::GAP)
    }

    fn shape(&self, area: Area) -> Shape {
        let (y, size) = (area.middle().1, size_in(area));
        let mut left = area.left + PADDING + text_width(&self.lead, size);
        let mut shape = Shape::new("g", "").with(area.rect("frame", area.height / 2)).with(label(
            "caption end",
            (left, y),
            size,
            &self.lead,
        ));
        left += Self::GAP + 1;
        for (name, is_counted) in &self.chips {
            let chip = Area { left, top: area.top + 2, width: Self::chip_width(name), height: area.height - 4 };
            let class = if *is_counted { "voter on" } else { "voter" };
            shape.add(Shape::new("g", class).with(chip.rect("", 4)).with(label("", chip.middle(), 10, name)));
            left = chip.right() + 2;
        }
        shape.with(label("caption start", (left + Self::GAP - 1, y), size, &self.verdict))
    }
}
