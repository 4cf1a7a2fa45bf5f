use crate::model::{Action, MessageFilter, OperatorCommand};
use strum::{Display, IntoStaticStr, VariantArray};

/// A family of commands that a lesson can show or hide. Playing and stepping are always there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Control {
    Timers,
    Messages,
    Write,
    Read,
    Reject,
    Crash,
    Network,
    Disks,
    Membership,
    Operators,
    Autopilot,
}

impl Control {
    /// The family that `action` belongs to; None for those that are always there.
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action {
            Action::Run(_)
            | Action::Settle(None)
            | Action::Deliver(MessageFilter::ALL)
            | Action::Tick { on: None, .. } => {
                return None;
            }
            Action::Tick { .. } | Action::Campaign(_) | Action::Timeout(..) => Self::Timers,
            Action::Settle(_)
            | Action::Deliver(_)
            | Action::Drop(_)
            | Action::Duplicate(_)
            | Action::Hold(_)
            | Action::Release(_) => Self::Messages,
            Action::Ask { request, .. } if request.verb.is_read() => Self::Read,
            Action::Propose(..) | Action::Ask { .. } | Action::Client(..) => Self::Write,
            Action::Read { .. } => Self::Read,
            Action::Reject(..) | Action::RejectMessage(..) | Action::Accept(_) => Self::Reject,
            Action::Crash(_) | Action::Restart(_) => Self::Crash,
            Action::Partition(_)
            | Action::Isolate(_)
            | Action::Cut { .. }
            | Action::IsolateClient(_)
            | Action::Heal
            | Action::Network(..)
            | Action::Unreachable { .. } => Self::Network,
            Action::Wipe(_)
            | Action::Compact { .. }
            | Action::Pace(..)
            | Action::Finish(..)
            | Action::Pause(_)
            | Action::Resume(_) => Self::Disks,
            Action::Start(_) | Action::Conf(..) | Action::Transfer { .. } => Self::Membership,
            Action::Operate(OperatorCommand::Member(..) | OperatorCommand::Recover { .. }) => Self::Operators,
            Action::Operate(_) => Self::Autopilot,
        })
    }
}
