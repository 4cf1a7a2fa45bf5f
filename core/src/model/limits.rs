//! The bounds that keep any input quick to run or quick to refuse.

pub const MAX_NODE: u8 = 15;
pub const MAX_SCRIPT_BYTES: usize = 1 << 20;
pub const MAX_TICKS: u32 = 100_000;
pub const MAX_IN_FLIGHT: usize = 10_000;
/// Of `key=value`, in UTF-8.
pub const MAX_WRITE_BYTES: usize = 256;
/// Rounds of replies in one `settle`.
pub const MAX_SETTLE_WAVES: u32 = 2_000;
/// Roughly one unit for each event recorded and each entry that a message carries.
pub const MAX_WORK: u64 = 5_000_000;
pub const MAX_CLIENT: u8 = 9;
/// Operations looked at in one search for an order that explains their answers.
/// The page searches at each step, so giving up must take only a moment.
pub const MAX_ORDER_SEARCH: u64 = 150_000;
/// The most entries in a stated log, and its highest term.
pub const MAX_STATED: u32 = 100;
