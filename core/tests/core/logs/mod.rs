//! Empty boots, stated logs, and the verdict on them.

mod brute_force;
mod names;
mod reading;
mod stated;
mod verdicts;
