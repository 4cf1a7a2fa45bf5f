use super::parts::Headcount;
use crate::explain::facts::{Fact, Facts, Group, Measure};
use crate::explain::rule::Rule;
use crate::model::{
    CampaignTrigger, Kinds, MessageKind, NoCampaign, NodeId, NodeSet, Position, StepDown, Term, Tick, TransferOutcome,
    VoteRefusal,
};

/// Campaigns, votes, step-downs and transfers.
#[derive(Clone, Debug, PartialEq, Eq, Kinds)]
pub enum Voting {
    Campaigns {
        node: NodeId,
        term: Term,
        pre_vote: bool,
        #[kinds]
        trigger: CampaignTrigger,
    },
    /// Several election timers run out in one step.
    CampaignTogether {
        nodes: NodeSet,
        term: Term,
        pre_vote: bool,
    },
    /// It counts a pre-vote that answered its question about an earlier term.
    CampaignsOnOldReply {
        node: NodeId,
        term: Term,
        voter: NodeId,
        asked_about: Term,
    },
    /// Several campaigns, none of which is won.
    KeepLosing {
        nodes: NodeSet,
        campaigns: u32,
        first: Term,
        last: Term,
    },
    AlreadyLeads {
        node: NodeId,
        term: Term,
    },
    DoesNotCampaign {
        node: NodeId,
        #[kinds]
        why: NoCampaign,
    },
    TimeoutPinned(NodeId, Tick),
    TimeoutRandom(NodeId),
    /// A broken rule overrides the `timeout` command.
    TimeoutStaysShortest(NodeId),
    Votes {
        voters: NodeSet,
        candidate: NodeId,
        term: Term,
        adopts_term: bool,
    },
    PreVotes {
        voters: NodeSet,
        candidate: NodeId,
        term: Term,
    },
    /// `theirs` is the end of the candidate's log.
    Refuses {
        voters: NodeSet,
        candidate: NodeId,
        term: Term,
        pre_vote: bool,
        theirs: Position,
        #[kinds]
        why: VoteRefusal,
    },
    /// Without these voters, too few are running. They refuse, because the candidate's log is behind.
    NeedsRefusers {
        voters: NodeSet,
        candidate: NodeId,
        term: Term,
    },
    /// The judge is the candidate, which has heard from `repliers`.
    Counts {
        votes: Headcount,
        term: Term,
        pre_vote: bool,
        repliers: NodeSet,
    },
    Wins {
        votes: Headcount,
        term: Term,
    },
    StepsDown {
        node: NodeId,
        was_leader: bool,
        old_term: Term,
        term: Term,
        #[kinds]
        why: StepDown,
        dropped_reads: u32,
    },
    Transfer {
        node: NodeId,
        to: NodeId,
        #[kinds]
        outcome: TransferOutcome,
    },
}

impl Voting {
    pub(super) fn rule(&self) -> Option<Rule> {
        Some(match self {
            Self::AlreadyLeads { .. } => return None,
            Self::Campaigns { pre_vote: true, .. } | Self::PreVotes { .. } => Rule::PreVote,
            Self::CampaignsOnOldReply { .. } => Rule::KnownFault,
            Self::DoesNotCampaign { why: NoCampaign::UnappliedChange(_), .. } => Rule::UnappliedChange,
            Self::DoesNotCampaign { .. } | Self::StepsDown { why: StepDown::LearnedOfChange, .. } => Rule::ConfOnApply,
            Self::CampaignTogether { .. }
            | Self::TimeoutPinned(..)
            | Self::TimeoutRandom(_)
            | Self::TimeoutStaysShortest(_) => Rule::Timeouts,
            Self::Votes { .. }
            | Self::NeedsRefusers { .. }
            | Self::Refuses { why: VoteRefusal::LogBehind { .. }, .. } => Rule::UpToDate,
            Self::Refuses { why: VoteRefusal::Lease(_), .. }
            | Self::StepsDown { why: StepDown::QuorumInactive, .. } => Rule::CheckQuorum,
            Self::StepsDown { why: StepDown::HigherTerm(_), .. } => Rule::Terms,
            Self::StepsDown { why: StepDown::NoLongerVoter | StepDown::Overstayed, .. } => Rule::RemovedLeader,
            Self::Transfer { .. } => Rule::Transfer,
            _ => Rule::Election,
        })
    }

    pub(super) fn state(&self, facts: &mut Facts) {
        match *self {
            Self::Campaigns { node, term, pre_vote, .. } => {
                facts.measure(Measure::Term(node), term - Term::from(pre_vote))
            }
            Self::CampaignsOnOldReply { node, term, voter, asked_about } => {
                facts.measure(Measure::Term(node), term);
                facts.add(Fact::Sent { from: voter, to: node, kind: MessageKind::PreVoteReply, term: asked_about });
            }
            Self::Votes { voters, candidate, term, .. } => {
                if let Some(voter) = voters.only() {
                    facts.measure(Measure::Vote(voter), candidate.0.into());
                    facts.measure(Measure::Term(voter), term);
                }
            }
            Self::Refuses { voters, term, why, .. } => match (voters.only(), why) {
                (Some(voter), VoteRefusal::LogBehind { own, adopts_term }) => {
                    facts.measure(Measure::LastTerm(voter), own.term);
                    facts.measure(Measure::LastIndex(voter), own.index);
                    if adopts_term {
                        facts.measure(Measure::Term(voter), term);
                    }
                }
                (Some(voter), VoteRefusal::AlreadyVoted(chosen)) => {
                    facts.measure(Measure::Vote(voter), chosen.0.into())
                }
                _ => {}
            },
            Self::NeedsRefusers { voters, candidate, .. } => {
                facts.add(Fact::Essential { judge: candidate, nodes: voters })
            }
            Self::Counts { votes, pre_vote, .. } => {
                votes.state(Group::Voted { candidate: votes.judge, pre_vote }, facts)
            }
            Self::Wins { votes, term } => {
                facts.measure(Measure::Term(votes.judge), term);
                votes.state_with_names(Group::Voted { candidate: votes.judge, pre_vote: false }, facts);
            }
            Self::StepsDown { node, old_term, term, why: StepDown::HigherTerm(_), .. } => {
                facts.measure(Measure::Term(node), term);
                facts.add_earlier(Fact::Measured(Measure::Term(node), old_term));
            }
            _ => {}
        }
    }
}
