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
    Clients,
    Host,
    Rules,
}

impl Control {
    /// Whether a lesson that names no controls has it. One written before these existed must not gain them.
    pub fn is_default(self) -> bool {
        !matches!(self, Self::Clients | Self::Host | Self::Rules)
    }

    /// The family that `action` belongs to; None for those that are always there.
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action {
            Action::Run(_)
            | Action::Settle(None)
            | Action::Deliver(MessageFilter::ALL)
            | Action::Tick { on: None, .. } => {
                return None;
            }
            Action::Tick { .. } | Action::Campaign(_) => Self::Timers,
            Action::Settle(_)
            | Action::Deliver(_)
            | Action::Drop(_)
            | Action::Duplicate(_)
            | Action::Hold(_)
            | Action::Release(_) => Self::Messages,
            Action::Ask { .. } | Action::Client(..) | Action::IsolateClient(_) => Self::Clients,
            Action::Propose(..) => Self::Write,
            Action::Read { .. } => Self::Read,
            Action::Reject(..) | Action::RejectMessage(..) | Action::Accept(_) => Self::Reject,
            Action::Crash(_) | Action::Restart(_) => Self::Crash,
            Action::Partition(_) | Action::Isolate(_) | Action::Cut { .. } | Action::Heal | Action::Network(..) => {
                Self::Network
            }
            Action::Wipe(_) | Action::Compact { .. } => Self::Disks,
            Action::Pace(..)
            | Action::Finish(..)
            | Action::Pause(_)
            | Action::Resume(_)
            | Action::Timeout(..)
            | Action::Unreachable { .. } => Self::Host,
            Action::Start(_) | Action::Conf(..) | Action::Transfer { .. } => Self::Membership,
            Action::Operate(OperatorCommand::Member(..) | OperatorCommand::Recover { .. }) => Self::Operators,
            Action::Break(..) | Action::Mend(..) => Self::Rules,
            Action::Operate(_) => Self::Autopilot,
        })
    }
}
