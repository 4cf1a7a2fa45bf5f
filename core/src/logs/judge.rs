//! Could these logs exist?

use super::blame::{assumptions, blame, demands_of};
use super::flaw::{Flaw, flaw};
use super::formula::Formula;
use super::history::{Reign, plainest};
use super::no_winner::{NoWinner, behind_too_many_branches};
use super::slices::Sliced;
use super::tree::Tree;
use crate::model::{Index, Kinds, NodeId, StatedLog, Term};

#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Judgement {
    Possible(Vec<Reign>),
    Flawed(#[kinds] Flaw),
    NoWinner(#[kinds] NoWinner),
    /// The budget has run out.
    Unknown,
}

impl Judgement {
    pub fn verdict(&self) -> &'static str {
        match self {
            Self::Possible(_) => "possible",
            Self::Flawed(_) | Self::NoWinner(_) => "impossible",
            Self::Unknown => "unknown",
        }
    }

    /// The entries that show why the logs are impossible.
    pub fn cells(&self) -> Vec<(NodeId, Index)> {
        match self {
            Self::Flawed(flaw) => flaw.cells(),
            Self::NoWinner(election) => election.cells(),
            Self::Possible(_) | Self::Unknown => Vec::new(),
        }
    }
}

/// The cluster in which logs are judged: a single log is beside two that may be anything.
pub fn cluster_of(logs: &[StatedLog]) -> Vec<StatedLog> {
    if let [only] = logs { vec![only.clone(), StatedLog::Any, StatedLog::Any] } else { logs.to_vec() }
}

pub async fn judge(logs: &[StatedLog]) -> Judgement {
    let logs = cluster_of(logs);
    let search = async {
        let tree = Tree::of(&logs);
        if let Some(election) = behind_too_many_branches(&tree) {
            return Some(Judgement::NoWinner(election));
        }
        let mut formula = Formula::of(&tree).await?;
        let demands = demands_of(&formula, &logs);
        let required = assumptions(&formula, &demands, Term::MAX);
        match formula.admits(&required).await? {
            true => plainest(&mut formula, &required).await.map(Judgement::Possible),
            false => blame(&mut formula, demands).await.map(Judgement::NoWinner),
        }
    };
    match flaw(&logs) {
        Some(flaw) => Judgement::Flawed(flaw),
        None => search.await.unwrap_or(Judgement::Unknown),
    }
}

/// The verdict alone, at once. None if the budget runs out.
pub fn are_possible(logs: &[StatedLog]) -> Option<bool> {
    let logs = cluster_of(logs);
    let search = async move {
        let tree = Tree::of(&logs);
        if flaw(&logs).is_some() || behind_too_many_branches(&tree).is_some() {
            return Some(false);
        }
        let mut formula = Formula::of(&tree).await?;
        formula.admits(&assumptions(&formula, &demands_of(&formula, &logs), Term::MAX)).await
    };
    Sliced::new(search).finish()
}
