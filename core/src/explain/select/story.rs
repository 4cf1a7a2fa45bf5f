//! The short story: a chapter for each comment, one line for each routine stretch, and the turning points in full.

use super::frequency::{Frequency, frequency, is_ordinary};
use super::stalls::lasting_cause;
use super::steps::{lines_of_step, most_important_of};
use crate::explain::explanation::{EntryList, Explanation, Replication, Told, Traffic, Voting};
use crate::history::Past;
use crate::model::{Action, CampaignTrigger, EntryKey, NodeId, NodeSet, NodeView, Term, VoteRefusal};
use crate::timeline::Timeline;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;

/// Bounds the lines in a chapter for which an earlier state is replayed.
const MOST_REPLAYS: usize = 30;

pub struct Chapter {
    /// The script's comment. The first chapter may have none.
    pub heading: Option<String>,
    /// It tells of the steps after the first of these cursors, up to the second.
    pub cursors: Range<usize>,
    pub stretches: Vec<Stretch>,
}

/// One line of the short story.
#[derive(Clone, PartialEq)]
pub struct Stretch {
    pub told: Told,
    /// Whether it is told with its because.
    pub is_turning_point: bool,
    /// Every line that it stands for.
    pub lines: Vec<Told>,
}

/// The story from `first_cursor` up to the timeline's cursor.
pub fn story(timeline: &Timeline, first_cursor: usize) -> Vec<Chapter> {
    let mut starts: Vec<_> = timeline.headings().into_iter().map(|(cursor, heading)| (cursor, Some(heading))).collect();
    starts.retain(|(cursor, _)| *cursor < timeline.cursor() || timeline.cursor() == timeline.end());
    if starts.first().is_none_or(|(cursor, _)| *cursor > 0) {
        starts.insert(0, (0, None));
    }
    let ends: Vec<_> = starts.iter().skip(1).map(|(cursor, _)| *cursor).chain([timeline.cursor()]).collect();
    let (mut known_kinds, mut explained) = (BTreeSet::new(), BTreeSet::new());
    let chapters = starts.into_iter().zip(ends).filter(|(_, end)| *end > first_cursor || first_cursor == 0);
    let tell = |((start, heading), end): ((usize, _), usize)| {
        let cursors = start.max(first_cursor)..end;
        let mut teller = Teller {
            past: timeline.past_at(end),
            known_kinds: &mut known_kinds,
            explained: &mut explained,
            seen: BTreeSet::new(),
            refused: BTreeSet::new(),
            stretches: Vec::new(),
            waiting: Vec::new(),
        };
        let (mut wait_began, mut replays) = (cursors.start, 0);
        for cursor in cursors.start + 1..=end {
            if !is_quiet(timeline, cursor) {
                lines_of_step(timeline, cursor).into_iter().for_each(|line| teller.take(line));
            }
            let ends_long_wait = cursor - wait_began >= timeline.settings().election_tick as usize
                && timeline.end_of_line_after(cursor - 1) == cursor;
            if ends_long_wait && replays < MOST_REPLAYS {
                (wait_began, replays) = (cursor, replays + 1);
                passing_stall(timeline, cursor).into_iter().for_each(|stall| teller.take(stall));
            }
        }
        let mut stretches = teller.finish();
        stretches.iter_mut().rev().take(MOST_REPLAYS).for_each(|stretch| sharpen_refusal(timeline, &mut stretch.told));
        let stretches = stretches.into_iter().coalesce(campaign_with_its_refusal).collect();
        Chapter { heading, cursors, stretches }
    };
    chapters.map(tell).collect()
}

/// Says so if the candidate cannot win without the voters that refuse it.
fn sharpen_refusal(timeline: &Timeline, told: &mut Told) {
    let Explanation::Voting(Voting::Refuses { voters, candidate, term, why: VoteRefusal::LogBehind { .. }, .. }) =
        told.explanation
    else {
        return;
    };
    let cursor = timeline.cursor_after(told.last);
    let needs_them = |cursor| {
        let view = timeline.world_at(cursor).view_of_nodes();
        let running = view.nodes_where(NodeView::is_up);
        view.node(candidate)
            .is_some_and(|node| node.membership.is_quorum(running) && !node.membership.is_quorum(running - voters))
    };
    if needs_them(cursor - 1) && needs_them(cursor) {
        told.explanation = Voting::NeedsRefusers { voters, candidate, term }.into();
    }
}

/// "In term 3, n4 cannot win" also says that n4 campaigns.
#[expect(clippy::result_large_err, reason = "`coalesce` asks for this type")]
fn campaign_with_its_refusal(mut campaign: Stretch, mut refusal: Stretch) -> Result<Stretch, (Stretch, Stretch)> {
    match (&campaign.told.explanation, &refusal.told.explanation) {
        (
            Explanation::Voting(Voting::Campaigns { node, term, .. }),
            Explanation::Voting(Voting::NeedsRefusers { candidate, term: same, .. }),
        ) if (node, term) == (candidate, same) => {
            campaign.lines.append(&mut refusal.lines);
            Ok(Stretch { lines: campaign.lines, ..refusal })
        }
        _ => Err((campaign, refusal)),
    }
}

/// A stall that the run is in at `cursor`. The stall at the story's own end is in the summary.
fn passing_stall(timeline: &Timeline, cursor: usize) -> Option<Told> {
    let past = timeline.past_at(cursor);
    let view = (cursor < timeline.cursor()).then(|| timeline.world_at(cursor).view())?;
    Some(Told::at(past.event_count().checked_sub(1)?, lasting_cause(&view, past)?))
}

/// Whether time passed in this step, and brought nothing but heartbeats. Most steps of a long run are like that.
fn is_quiet(timeline: &Timeline, cursor: usize) -> bool {
    let mut news = timeline.past_at(cursor).without_heartbeats(timeline.events_of(cursor).start);
    timeline.action_of(cursor).is_some_and(Action::is_run) && news.next().is_none()
}

struct Teller<'a> {
    past: Past<'a>,
    /// The kinds that have had a line, and those that have been explained in full. Both are for the whole story.
    known_kinds: &'a mut BTreeSet<Vec<&'static str>>,
    explained: &'a mut BTreeSet<Vec<&'static str>>,
    /// The kinds that have had a line in this chapter, each with its write or change.
    seen: BTreeSet<(Vec<&'static str>, Option<EntryKey>)>,
    refused: BTreeSet<NodeId>,
    stretches: Vec<Stretch>,
    /// The lines since a campaign or a write began. If it ends well, its ending is all that is told.
    waiting: Vec<Told>,
}

fn campaign_in(explanation: &Explanation) -> Option<(NodeSet, u32, Term, Term)> {
    match *explanation {
        Explanation::Voting(Voting::Campaigns { node, term, .. }) => Some((node.into(), 1, term, term)),
        Explanation::Voting(Voting::CampaignTogether { nodes, term, .. }) => {
            Some((nodes, nodes.len() as u32, term, term))
        }
        Explanation::Voting(Voting::KeepLosing { nodes, campaigns, first, last }) => {
            Some((nodes, campaigns, first, last))
        }
        _ => None,
    }
}

fn appended_in(explanation: &Explanation) -> Option<(NodeId, EntryList)> {
    match explanation {
        Explanation::Replication(Replication::Appends { entry, .. }) => {
            Some((entry.author, EntryList::from_iter([entry])))
        }
        Explanation::Replication(Replication::AppendsSeveral { leader, entries }) => Some((*leader, entries.clone())),
        _ => None,
    }
}

fn committed_in(explanation: &Explanation) -> Option<(NodeId, EntryList)> {
    match explanation {
        Explanation::Replication(Replication::Commits { news, acks, .. }) => Some((acks.judge, news.clone())),
        Explanation::Replication(Replication::CommitsSeveral { leader, entries }) => Some((*leader, entries.clone())),
        _ => None,
    }
}

fn is_beginning(explanation: &Explanation) -> bool {
    campaign_in(explanation).is_some() || appended_in(explanation).is_some()
}

impl Teller<'_> {
    fn take(&mut self, line: Told) {
        if is_beginning(&line.explanation) {
            self.waiting.push(line);
        } else if self.is_worth_a_line(&line.explanation) {
            self.tell(line);
        } else {
            match self.stretches.last_mut().filter(|_| self.waiting.is_empty()) {
                Some(stretch) => stretch.lines.push(line),
                None => self.waiting.push(line),
            }
        }
    }

    fn is_worth_a_line(&mut self, explanation: &Explanation) -> bool {
        let about = explanation.entry().filter(|entry| entry.proposal().is_some()).map(|entry| entry.key);
        match frequency(self.past, explanation) {
            Frequency::Never => false,
            Frequency::OnceInStory => !self.known_kinds.contains(&explanation.kind()),
            Frequency::OnceInChapter => self.seen.insert((explanation.kind(), about)),
            Frequency::OnceForNode(node) => self.refused.insert(node),
            Frequency::Always => true,
        }
    }

    fn tell(&mut self, line: Told) {
        let waiting = std::mem::take(&mut self.waiting);
        let is_untold = |earlier: &Told| {
            is_beginning(&earlier.explanation) && !self.is_implied(&earlier.explanation, &line.explanation)
        };
        // What is implied must come last, or the story would seem to skip it.
        let implied_from = waiting.iter().rposition(is_untold).map_or(0, |last| last + 1);
        let mut own = Vec::new();
        for (nth, earlier) in waiting.into_iter().enumerate() {
            match (is_beginning(&earlier.explanation), self.stretches.last_mut()) {
                (true, _) if nth < implied_from => self.add(earlier, std::mem::take(&mut own)),
                (false, Some(stretch)) if own.is_empty() => stretch.lines.push(earlier),
                _ => own.push(earlier),
            }
        }
        self.add(line, own);
    }

    /// Whether `ending` tells the reader that `beginning` happened, and leaves out no cause.
    fn is_implied(&self, beginning: &Explanation, ending: &Explanation) -> bool {
        match (beginning, ending) {
            (&Explanation::Voting(Voting::Campaigns { node, term, pre_vote, trigger }), _) => {
                let is_told_otherwise = matches!(trigger, CampaignTrigger::Command | CampaignTrigger::PreVoteWon);
                let is_first = self.past.elections_after(0).next().map(|(_, id)| id) == self.past.election(node, term);
                self.past.election(node, term).is_some()
                    && (is_told_otherwise || (is_first && !pre_vote))
                    && !matches!(ending, Explanation::Setup(_))
            }
            (
                Explanation::Replication(Replication::Appends { entry, .. }),
                Explanation::Replication(
                    Replication::Commits { last, .. } | Replication::ChangeApplied { entry: last, .. },
                ),
            ) => last.term == entry.term && last.index >= entry.index,
            _ => false,
        }
    }

    fn add(&mut self, told: Told, mut lines: Vec<Told>) {
        lines.push(told.clone());
        if let Some(previous) = self.stretches.last_mut() {
            let is_same = previous.told.explanation == told.explanation;
            let both = (!is_same && !previous.is_turning_point)
                .then(|| joined(self.past, &previous.told.explanation, &told.explanation))
                .flatten();
            if is_same || both.is_some() {
                let times = if is_same { previous.told.times + 1 } else { 1 };
                previous.told =
                    Told { first: previous.told.first, times, explanation: both.unwrap_or(told.explanation), ..told };
                return previous.lines.append(&mut lines);
            }
        }
        let is_turning_point = self.known_kinds.insert(told.explanation.kind())
            && !is_ordinary(&told.explanation)
            && self.explained.insert(if matches!(told.explanation, Explanation::Replication(_)) {
                told.explanation.topic_and_kind()
            } else {
                told.explanation.kind()
            });
        self.stretches.push(Stretch { told, is_turning_point, lines });
    }

    /// A chapter that leaves a write uncommitted ends by saying how far the write has got.
    fn finish(mut self) -> Vec<Stretch> {
        let mut lines = self.stretches.iter().flat_map(|stretch| &stretch.lines).chain(&self.waiting);
        let is_open = |line: &&Told| {
            let is_progress = matches!(
                line.explanation,
                Explanation::Traffic(Traffic::Acknowledges { .. })
                    | Explanation::Replication(Replication::Stores { .. })
            );
            is_progress
                && line
                    .explanation
                    .entry()
                    .is_some_and(|entry| entry.proposal().is_some() && self.past.commit_of(entry).is_none())
        };
        let progress = lines.rfind(is_open).cloned();
        for line in std::mem::take(&mut self.waiting) {
            if is_beginning(&line.explanation) {
                self.add(line, Vec::new());
            } else {
                self.stretches.last_mut().map_or(&mut self.waiting, |stretch| &mut stretch.lines).push(line);
            }
        }
        if let Some(told) = progress {
            self.show(told);
        }
        // A chapter of nothing but routine still gets a line.
        match (self.stretches.first_mut(), most_important_of(self.waiting.clone())) {
            (Some(first), _) => drop(first.lines.splice(..0, self.waiting)),
            (None, Some(told)) => self.stretches.push(Stretch { told, is_turning_point: false, lines: self.waiting }),
            (None, None) => {}
        }
        self.stretches
    }

    /// Gives a line of its own to one that is inside a stretch.
    fn show(&mut self, told: Told) {
        let place = self
            .stretches
            .iter()
            .enumerate()
            .find_map(|(nth, stretch)| Some((nth, stretch.lines.iter().position(|line| *line == told)?)));
        if let Some((nth, at)) = place.filter(|&(nth, _)| self.stretches[nth].told.last < told.first) {
            let lines = self.stretches[nth].lines.split_off(at);
            self.stretches.insert(nth + 1, Stretch { told, is_turning_point: true, lines });
        }
    }
}

/// One line for two of the same routine sort.
fn joined(past: Past, earlier: &Explanation, later: &Explanation) -> Option<Explanation> {
    let by_one_leader = |list_in: fn(&Explanation) -> Option<(NodeId, EntryList)>| {
        let ((leader, mut entries), (same, more)) = (list_in(earlier)?, list_in(later)?);
        entries.append(&more);
        (leader == same).then_some((leader, entries))
    };
    if let Some((leader, entries)) = by_one_leader(appended_in) {
        return Some(Replication::AppendsSeveral { leader, entries }.into());
    }
    if let Some((leader, entries)) = by_one_leader(committed_in).filter(|_| is_ordinary(later)) {
        return Some(Replication::CommitsSeveral { leader, entries }.into());
    }
    let is_lost = |&(nodes, _, first, last): &(NodeSet, u32, Term, Term)| {
        nodes.iter().all(|node| [first, last].iter().all(|&term| past.election(node, term).is_none()))
    };
    let ((nodes, campaigns, first, last), (more, extra, from, to)) =
        (campaign_in(earlier).filter(is_lost)?, campaign_in(later).filter(is_lost)?);
    // A pre-vote and the election that follows it are one campaign.
    let is_new = !matches!(later, Explanation::Voting(Voting::Campaigns { trigger: CampaignTrigger::PreVoteWon, .. }));
    is_new.then(|| {
        Voting::KeepLosing {
            nodes: nodes | more,
            campaigns: campaigns + extra,
            first: first.min(from),
            last: last.max(to),
        }
        .into()
    })
}
