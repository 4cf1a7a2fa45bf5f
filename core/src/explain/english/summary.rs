use super::text::{Text, Wording, text};
use super::words::members;
use crate::explain::explanation::Summary;

pub fn word(kind: &Summary) -> Wording {
    match kind {
        Summary::NothingYet => say!("Nothing has happened yet."),
        Summary::Leads { leader, term } => say!("{leader} leads term {term}."),
        Summary::Members(_, membership) if membership.is_joint() => {
            say!("The configuration is still joint.").and(members(membership))
        }
        Summary::Members(_, membership) => Wording { headline: members(membership), because: Text::default() },
        Summary::Committed(entries) => say!("{entries} {entries|is|are} committed."),
        Summary::CommittedBySuccessor { entry, leader, .. } => {
            say!("{entry} is committed, though its client still had no result when {leader} became the leader.")
        }
        Summary::CommittedAndLost(entries) => {
            say!("{entries} {entries|was|were} committed, and {entries|is|are} now in no log.")
        }
        Summary::CommittedAndMissed(entries) => {
            say!("{entries} {entries|was|were} committed, but the leader does not have {entries|it|them}.")
        }
        Summary::Uncommitted(entries) => say!("{entries} {entries|is|are} not committed."),
        Summary::Gone(entries) => say!("{entries} {entries|was|were} never committed, and {entries|is|are} in no log."),
        Summary::Ineffective(entries) => say!("{entries} had no effect."),
        Summary::NeverLogged { request, count: 1 } => say!("{request} has not reached any log."),
        Summary::NeverLogged { request, count } => {
            let others = count - 1;
            say!("{request} and {others} other {others|write|writes} have not reached any log.")
        }
    }
}
