//! Plays a history of the paper's rules on the real crate, and writes it as a script with captions.

use crate::explain::{Text, logs as words};
use crate::logs::{EntrySafety, Judgement, Reign, cluster_of, judge, safety};
use crate::model::{
    Action, Beginning, Boot, Index, KeyRequest, MessageFilter, Names, NodeId, NodeSet, NodeView, Pace, Position, Queue,
    Role, Settings, StatedLog,
};
use crate::script::{play, print_script};
use crate::timeline::Timeline;
use itertools::Itertools;

/// All that raftlens can say of some logs.
#[derive(PartialEq)]
pub struct LogsReport {
    pub judgement: Judgement,
    /// A script that leads to them, if they are possible.
    pub history: Option<String>,
    /// Every entry, if they are possible and none of them is `any`.
    pub entries: Vec<(Position, EntrySafety)>,
}

pub async fn answer(logs: Vec<StatedLog>, names: Names) -> LogsReport {
    let judgement = judge(&logs).await;
    let Judgement::Possible(reigns) = &judgement else {
        return LogsReport { judgement, history: None, entries: Vec::new() };
    };
    let entries = if cluster_of(&logs).contains(&StatedLog::Any) { Vec::new() } else { safety(&logs).await };
    LogsReport { history: history(&logs, reigns, names), judgement, entries }
}

/// A script that goes from empty logs to `logs`. None unless a replay of that script ends in them.
fn history(logs: &[StatedLog], reigns: &[Reign], names: Names) -> Option<String> {
    let logs = cluster_of(logs);
    let (script, end) = replayed(settings(logs.len(), names).into(), reigns, words::arrival())?;
    let is_reached = |(node, log): (&NodeView, &StatedLog)| {
        *log == StatedLog::Any || node.log.entries.iter().map(|entry| &entry.term).eq(log.terms())
    };
    end.view().nodes.iter().zip(&logs).all(is_reached).then_some(script)
}

/// A script that begins with `logs`, and removes `entry`. None unless a replay of that script does so.
pub fn removal(logs: &[StatedLog], entry: Position, reigns: &[Reign], names: Names) -> Option<String> {
    let (script, end) = replayed(Beginning::stating(settings(logs.len(), names), logs), reigns, words::removed(entry))?;
    end.view().nodes.iter().all(|node| node.log.term_at(entry.index) != Some(entry.term)).then_some(script)
}

/// A script that only begins with `logs`.
pub fn opening(logs: &[StatedLog], names: Names) -> String {
    format!("{}\n", Beginning::stating(settings(logs.len(), names), logs))
}

fn settings(size: usize, names: Names) -> Settings {
    Settings { size: size as u8, boot: Boot::Empty, names, ..Settings::default() }
}

/// A batch always ends in its leader's own entry, so some histories need one entry in each append.
fn replayed(beginning: Beginning, reigns: &[Reign], ending: Text) -> Option<(String, Timeline)> {
    let script = [true, false].into_iter().find_map(|batching| {
        let mut director =
            Director(Timeline::new(beginning.with_settings(Settings { batching, ..beginning.settings })));
        reigns.iter().try_for_each(|reign| director.play_reign(reign))?;
        director.caption(ending.clone());
        Some(print_script(&director.0))
    })?;
    let end = play(&script).ok().filter(|end| end.past().violations().is_empty())?;
    Some((script, end))
}

/// Each step gives None if the crate does not follow.
struct Director(Timeline);

impl Director {
    fn play(&mut self, action: Action) -> Option<()> {
        self.0.apply(action).ok().map(drop)
    }

    fn caption(&mut self, text: Text) {
        self.0.note(format!("# {}", text.named(self.0.settings().names)));
    }

    fn node(&self, id: NodeId) -> NodeView {
        self.0.world().view_of_nodes().nodes.swap_remove(id.slot() - 1)
    }

    fn play_reign(&mut self, reign: &Reign) -> Option<()> {
        let (leader, own) = (reign.leader, self.node(reign.leader).log);
        let conflicts = |&node: &NodeId| !own.entries.starts_with(&self.node(node).log.entries);
        let losing = reign.sends.iter().map(|&(node, _)| node).filter(conflicts).collect();
        self.elect(reign)?;
        self.caption(words::replication(reign, losing));
        let (old, new): (Vec<_>, Vec<_>) = reign.sends.iter().partition(|(_, index)| *index <= own.last().index);
        old.into_iter().try_for_each(|(node, index)| self.send_old_entries(leader, node, index))?;
        for index in new.iter().map(|(_, index)| *index).sorted().dedup() {
            self.write_up_to(leader, index)?;
            let reached =
                new.iter().filter(|(_, own)| *own >= index).map(|(node, _)| *node).collect::<NodeSet>() | leader.into();
            self.play(Action::Settle(Some(reached).filter(|&nodes| nodes != self.0.settings().founders())))?;
        }
        self.write_up_to(leader, own.last().index + reign.adds)?;
        self.drop_the_rest()?;
        if reign.adds == 0 {
            self.caption(words::leaves_no_entry(reign));
            [Action::Crash, Action::Resume, Action::Restart]
                .iter()
                .try_for_each(|command| self.play(command(leader.into())))?;
        }
        Some(())
    }

    /// Every node hears the request, and so every node is in this term afterwards.
    fn elect(&mut self, reign: &Reign) -> Option<()> {
        let candidate = self.node(reign.leader);
        let refusing = self.0.view().nodes_where(|voter| voter.outranks(&candidate));
        let (lost, election) = (candidate.term + 1..reign.term, words::election(reign, refusing));
        self.caption(if lost.is_empty() {
            election.clone()
        } else {
            words::lost_terms(candidate.id, lost.start, lost.end - 1)
        });
        // A leader does not campaign.
        if candidate.role == Role::Leader {
            [Action::Crash, Action::Restart].iter().try_for_each(|command| self.play(command(candidate.id.into())))?;
        }
        if !lost.is_empty() {
            lost.clone().try_for_each(|_| self.play(Action::Campaign(candidate.id)))?;
            self.drop_the_rest()?;
            self.caption(election);
        }
        self.play(Action::Campaign(candidate.id))?;
        if reign.adds == 0 {
            self.play(Action::Pace(candidate.id.into(), Queue::Disk, Pace::Stopped))?;
        }
        (0..2).try_for_each(|_| self.play(Action::Deliver(MessageFilter::ALL)))
    }

    /// Delivers the messages between the two nodes one by one, until the follower's log ends at `index`.
    fn send_old_entries(&mut self, leader: NodeId, follower: NodeId, index: Index) -> Option<()> {
        let wanted = self.node(leader).log.get(index)?.position();
        while self.node(follower).log.last() != wanted {
            let messages = self.0.view().messages.into_iter().map(|flight| flight.message).collect_vec();
            let next = messages.iter().find(|message| message.from == follower || message.to == follower)?;
            let link = MessageFilter::Matching { from: Some(next.from), to: Some(next.to), kind: None };
            let is_alone = messages.iter().filter(|message| link.matches(message)).count() == 1;
            self.play(Action::Deliver(if is_alone { link } else { MessageFilter::Id(next.id) }))?;
        }
        Some(())
    }

    fn write_up_to(&mut self, leader: NodeId, index: Index) -> Option<()> {
        for _ in self.node(leader).log.last().index..index {
            let value = self.0.past().operations().len() + 1;
            self.play(Action::Propose(leader, KeyRequest::set("x", &value.to_string())))?;
        }
        Some(())
    }

    fn drop_the_rest(&mut self) -> Option<()> {
        if self.0.world().is_quiet() { Some(()) } else { self.play(Action::Drop(MessageFilter::ALL)) }
    }
}
