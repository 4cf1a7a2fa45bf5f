//! Plays a line of the original in its twin, where messages have other ids.

use crate::model::{Action, Message, MessageFilter, MessageId, Refusal};
use crate::timeline::{Timeline, World};

/// A line that the twin cannot play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// The original's, after the line's first step.
    pub cursor: usize,
    pub action: Action,
    pub why: Unplayable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unplayable {
    /// It names this message, before which so many of the same link and kind are in flight.
    NoSuchMessage(Message, usize),
    /// With the cause.
    Refused(Refusal),
}

/// `original` is about to play `action`.
pub fn over(action: &Action, original: &World, twin: &mut Timeline) -> Result<(), Unplayable> {
    let mut action = action.clone();
    if let Some(id) = named_message(&mut action) {
        *id = counterpart(*id, original, twin.world())?;
    }
    twin.extend(action).map(drop).map_err(Unplayable::Refused)
}

fn named_message(action: &mut Action) -> Option<&mut MessageId> {
    use Action::{Deliver, Drop, Duplicate, Hold, RejectMessage, Release};
    match action {
        Deliver(filter) | Drop(filter) | Duplicate(filter) | Hold(filter) | Release(filter) => {
            if let MessageFilter::Id(id) = filter {
                Some(id)
            } else {
                None
            }
        }
        RejectMessage(id, _) => Some(id),
        _ => None,
    }
}

/// The message with the same link and kind, and the same place among those in flight.
fn counterpart(id: MessageId, original: &World, twin: &World) -> Result<MessageId, Unplayable> {
    let in_flight = |world: &World| world.view().messages.into_iter().map(|flight| flight.message).collect::<Vec<_>>();
    let ours = in_flight(original);
    let named = *ours.iter().find(|message| message.id == id).expect("the original has played this line");
    let is_alike = |other: &Message| (other.from, other.to, other.kind) == (named.from, named.to, named.kind);
    let place = ours.into_iter().take_while(|message| message.id != id).filter(is_alike).count();
    let theirs = in_flight(twin).into_iter().filter(is_alike).nth(place);
    theirs.map(|message| message.id).ok_or(Unplayable::NoSuchMessage(named, place))
}
