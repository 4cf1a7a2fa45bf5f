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
    Disasters,
}

impl Control {
    /// Whether a lesson that names no controls has it.
    pub fn is_default(self) -> bool {
        !matches!(self, Self::Clients | Self::Host | Self::Rules | Self::Disasters)
    }
}
