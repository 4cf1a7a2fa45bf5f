use super::text::{Text, text};
use crate::explain::explanation::{DeadEnd, Quantity};
use crate::model::{Keyword, OperationStatus};

/// Why a task can no longer be done.
pub fn dead_end(why: &DeadEnd) -> Text {
    match why {
        DeadEnd::Committed(entry) => text!("{entry} is committed, and a commit is final."),
        DeadEnd::Safe(entry) => text!("{entry} can no longer be overwritten."),
        DeadEnd::Gone(entry) => text!("{entry} is in no log, and nothing can bring it back."),
        DeadEnd::Doomed(entry) => text!("{entry} can no longer be committed."),
        DeadEnd::StaysOn(entry, nodes) => text!("{entry} is committed, so it stays on {nodes}."),
        DeadEnd::Placed(entry) => {
            text!("{entry} is at index {entry.index} in term {entry.term}, and an entry never moves.")
        }
        DeadEnd::OperationEnded(nth, status, value) => match (status, value) {
            (OperationStatus::Ok, Some(value)) => {
                text!("Request {nth} has already been answered, with the value {value}.")
            }
            (OperationStatus::Ok, None) => text!("Request {nth} has already been answered."),
            (OperationStatus::Refused, _) => text!("The store has already refused request {nth}."),
            (OperationStatus::Failed, _) => text!("Request {nth} has already failed."),
            (OperationStatus::Unknown | OperationStatus::Pending, _) => {
                text!("The client of request {nth} has already given up.")
            }
        },
        DeadEnd::ReadEnded(nth, Some(value)) => text!("Read {nth} has already been answered, with the value {value}."),
        DeadEnd::ReadEnded(nth, None) => text!("Read {nth} has already ended, with no value."),
        DeadEnd::UnwantedAnswer => text!("A read has already had the answer that the task must avoid."),
        DeadEnd::ValueIsNowhere(value) => text!("No store has the value {value}, and nothing can write it now."),
        DeadEnd::NotLinearizable => {
            text!("A client has already had an answer that no order of the operations explains.")
        }
        DeadEnd::SafetyBroken => text!("One of Raft's promises has already been broken."),
        DeadEnd::TooHigh(quantity, now) => match quantity {
            Quantity::Tick => text!("Too much time has passed: it is already tick {now}."),
            Quantity::Events(tag) => text!(
                "The number of {} is already {now}, which is too many for this task.",
                tag.word().replace('-', " ")
            ),
            Quantity::Copies(entry) => text!("{entry} has already been appended {now} {now|time|times}."),
            Quantity::LogLines(node) => text!("{node} has already logged a line that the task must avoid."),
            Quantity::Term(node) => text!("{node} is already in term {now}, and a term never goes down."),
            Quantity::Commit(node) => text!("{node} has already committed index {now}, and a commit is final."),
            Quantity::Applied(node) => text!("{node} has already applied index {now}, and that cannot be undone."),
        },
    }
}
