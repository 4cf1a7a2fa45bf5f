use strum::{Display, IntoStaticStr, VariantArray};

/// A part of the screen that a lesson can leave out until it has introduced it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Detail {
    Terms,
    Timers,
    Quorum,
    Sentence,
    /// Those that lead to single messages, the inspector and the other views.
    Menus,
}
