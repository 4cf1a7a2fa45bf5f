//! `SETTING=VALUE` lists, for `cluster`, `network` and `autopilot`.

use super::scanner::{Parsed, Scanner};
use crate::model::limits::{MAX_NODE, MAX_TICKS};
use crate::model::*;

pub const CLUSTER: &[&str] =
    &["seed", "election-tick", "heartbeat-tick", "pre-vote", "check-quorum", "batching", "snapshots", "max-learners"];
pub const NETWORK: &[&str] = &["loss", "delay"];
pub const AUTOPILOT: &[&str] = &["every", "cleanup", "min-quorum", "contact", "max-lag", "stable-for", "fail-after"];

/// Calls `read_value` with each setting's name, once the scanner is past its `=`.
pub fn each_setting(
    scanner: &mut Scanner,
    names: &[&'static str],
    read_value: &mut dyn FnMut(&str, &mut Scanner) -> Parsed<()>,
) -> Parsed<()> {
    let mut given = Vec::new();
    while !scanner.at_end() {
        let start = scanner.clone();
        let name = names[scanner.one_of("a setting", names)?];
        if given.contains(&name) {
            return Err(start.error(format!("`{name}` is set twice"), "keep one of the two"));
        }
        given.push(name);
        if !scanner.eat("=") {
            return Err(scanner.expected("`=`", format!("write `{name}=VALUE`")));
        }
        read_value(name, scanner)?;
    }
    Ok(())
}

pub fn cluster(scanner: &mut Scanner) -> Parsed<Settings> {
    let size = scanner.number("the number of nodes", 1..=MAX_NODE.into())? as u8;
    let start = scanner.clone();
    let mut settings = Settings { size, ..Settings::default() };
    each_setting(scanner, CLUSTER, &mut |name, scanner| {
        match name {
            "seed" => settings.seed = scanner.seed()?,
            "election-tick" => settings.election_tick = scanner.number(name, 2..=MAX_TICKS)?,
            // Rebuilding a node replays its heartbeat timer tick by tick.
            "heartbeat-tick" => settings.heartbeat_tick = scanner.number(name, 1..=10_000)?,
            "pre-vote" => settings.pre_vote = scanner.switch()?,
            "check-quorum" => settings.check_quorum = scanner.switch()?,
            "batching" => settings.batching = scanner.switch()?,
            "snapshots" => {
                settings.snapshots = SnapshotSource::ALL[scanner.one_of("fresh or saved", SnapshotSource::WORDS)?]
            }
            _ => settings.max_learners = scanner.number(name, 0..=MAX_NODE.into())?,
        }
        Ok(())
    })?;
    let Settings { election_tick, heartbeat_tick, .. } = settings;
    if election_tick <= heartbeat_tick {
        let cause = format!("election-tick ({election_tick}) must be greater than heartbeat-tick ({heartbeat_tick})");
        return Err(start.error(cause, "raise election-tick or lower heartbeat-tick"));
    }
    Ok(settings)
}

pub fn network(scanner: &mut Scanner) -> Parsed<Weather> {
    let mut weather = Weather::default();
    each_setting(scanner, NETWORK, &mut |name, scanner| {
        if name == "loss" {
            weather.loss_percent = scanner.number("a percentage", 0..=100)?;
            scanner.eat("%");
        } else {
            weather.min_delay = scanner.number("a delay", 0..=MAX_TICKS)?;
            let is_range = scanner.eat("..");
            weather.max_delay = if is_range {
                scanner.number("the longest delay", weather.min_delay..=MAX_TICKS)?
            } else {
                weather.min_delay
            };
        }
        Ok(())
    })?;
    Ok(weather)
}

pub fn autopilot(scanner: &mut Scanner) -> Parsed<AutopilotSettings> {
    let mut settings = AutopilotSettings::default();
    each_setting(scanner, AUTOPILOT, &mut |name, scanner| {
        match name {
            "every" => settings.every = scanner.number(name, 1..=MAX_TICKS)?,
            "cleanup" => settings.cleanup = scanner.switch()?,
            "min-quorum" => settings.min_quorum = scanner.number(name, 0..=MAX_NODE.into())?,
            "contact" => settings.contact = scanner.number(name, 0..=MAX_TICKS)?,
            "max-lag" => settings.max_lag = scanner.number(name, 0..=u32::MAX)?,
            "stable-for" => settings.stable_for = scanner.number(name, 0..=MAX_TICKS)?,
            _ => settings.fail_after = scanner.number(name, 0..=MAX_TICKS)?,
        }
        Ok(())
    })?;
    Ok(settings)
}

fn on_off(on: bool) -> String {
    if on { "on" } else { "off" }.into()
}

/// The settings whose values differ from the defaults, each after a space.
fn print_changed(names: &[&str], values: &[String], defaults: &[String]) -> String {
    let changed = names.iter().zip(values).zip(defaults).filter(|((_, value), default)| value != default);
    changed.map(|((name, value), _)| format!(" {name}={value}")).collect()
}

pub fn print_cluster(settings: &Settings) -> String {
    let values = |of: &Settings| {
        [
            of.seed.to_string(),
            of.election_tick.to_string(),
            of.heartbeat_tick.to_string(),
            on_off(of.pre_vote),
            on_off(of.check_quorum),
            on_off(of.batching),
            of.snapshots.to_string(),
            of.max_learners.to_string(),
        ]
    };
    format!("cluster {}{}", settings.size, print_changed(CLUSTER, &values(settings), &values(&Settings::default())))
}

pub fn print_autopilot(on: bool, settings: &AutopilotSettings) -> String {
    let values = |of: &AutopilotSettings| {
        [
            of.every.to_string(),
            on_off(of.cleanup),
            of.min_quorum.to_string(),
            of.contact.to_string(),
            of.max_lag.to_string(),
            of.stable_for.to_string(),
            of.fail_after.to_string(),
        ]
    };
    format!(
        "autopilot {}{}",
        on_off(on),
        print_changed(AUTOPILOT, &values(settings), &values(&AutopilotSettings::default()))
    )
}
