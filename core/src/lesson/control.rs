use crate::model::*;

keywords! {
    /// A family of commands that a lesson can show or hide. Playing and stepping are always there.
    Control {
        Timers = "timers",
        Messages = "messages",
        Write = "write",
        Read = "read",
        Reject = "reject",
        Crash = "crash",
        Network = "network",
        Disks = "disks",
        Membership = "membership",
        Operators = "operators",
        Autopilot = "autopilot",
    }
}

impl Control {
    /// The family that `action` belongs to; None for those that are always there.
    pub fn of(action: &Action) -> Option<Self> {
        Some(match action {
            Action::Run(_) | Action::Settle(None) | Action::Deliver(Which::ALL) | Action::Tick { on: None, .. } => {
                return None;
            }
            Action::Tick { .. } | Action::Campaign(_) => Self::Timers,
            Action::Settle(_)
            | Action::Deliver(_)
            | Action::Drop(_)
            | Action::Duplicate(_)
            | Action::Hold(_)
            | Action::Release(_) => Self::Messages,
            Action::Propose(..) => Self::Write,
            Action::Read { .. } => Self::Read,
            Action::Reject(..) | Action::RejectMessage(..) | Action::Accept(_) => Self::Reject,
            Action::Crash(_) | Action::Restart(_) => Self::Crash,
            Action::Partition(_) | Action::Isolate(_) | Action::Cut { .. } | Action::Heal | Action::Network(_) => {
                Self::Network
            }
            Action::Wipe(_) | Action::Compact(_) => Self::Disks,
            Action::Start(_) | Action::Conf(..) | Action::Transfer { .. } => Self::Membership,
            Action::Operate(Order::Member(..) | Order::Recover { .. }) => Self::Operators,
            Action::Operate(_) => Self::Autopilot,
        })
    }
}
