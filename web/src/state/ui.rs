//! Choices about what is shown, which never affect the run.

/// Declares a set of tabs, each with its label.
macro_rules! tabs {
    ($(#[$meta:meta])* $name:ident { $first:ident $(, $variant:ident)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub enum $name { #[default] $first $(, $variant)* }

        impl $name {
            pub const ALL: &[Self] = &[Self::$first $(, Self::$variant)*];

            pub fn label(self) -> &'static str {
                [stringify!($first) $(, stringify!($variant))*][self as usize]
            }
        }
    };
}

tabs! { Stage { Cluster, Sequence, Story } }
tabs! { Tab { Inspect, Network, Members, Autopilot, Safety } }
tabs! {
    /// The panels that share one place on a narrow screen.
    Pane { Logs, Inspector, Script }
}

#[derive(Clone, Default)]
pub struct Ui {
    pub stage: Stage,
    pub tab: Tab,
    /// None until the reader picks one.
    pub pane: Option<Pane>,
    pub shows_heartbeats: bool,
    pub shows_rule: bool,
    pub shows_ballots: bool,
    /// The console's unsent text.
    pub console: String,
    /// The text that the script editor opened with, while it is open.
    pub draft: Option<String>,
    /// How far the log grid is scrolled; None to follow its end.
    pub log_scroll: Option<i32>,
    /// Of the column that holds the figures, in pixels.
    pub width: i32,
    /// Of the main figure.
    pub height: i32,
    /// A glossary term and its definition.
    pub term: Option<(String, String)>,
}
