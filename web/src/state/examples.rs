/// What the playground opens on.
pub const OPENING: &str = include_str!("../../../static/opening.raft");

/// Each example's group and script.
pub const EXAMPLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/examples.rs"));

/// An example's first line is a comment that holds its title.
pub fn title_of(script: &str) -> &str {
    script.lines().next().unwrap_or_default().trim_start_matches(['#', ' '])
}
