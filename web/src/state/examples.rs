/// What the playground opens on.
pub const OPENING: &str = include_str!("../../../static/opening.raft");

/// A scenario that the page fetches when it is picked, which keeps it out of the first load.
pub struct Example {
    pub group: &'static str,
    pub title: &'static str,
    /// Under core/scenarios, and under scenarios/ in the site.
    pub path: &'static str,
}

pub const EXAMPLES: &[Example] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// The commands and captions of a scenario. Its `expect` lines are for the tests.
pub fn without_expects(scenario: &str) -> String {
    scenario.lines().filter(|line| !line.starts_with("expect")).flat_map(|line| [line, "\n"]).collect()
}
