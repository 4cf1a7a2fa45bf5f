//! `SETTING=VALUE` lists, for `cluster`, `network`, `client`, `recover` and `autopilot`.

use super::scanner::{Parsed, Scanner};
use crate::model::limits::{MAX_IN_FLIGHT, MAX_NODE, MAX_TICKS};
use crate::model::{
    Action, AutopilotSettings, ClientSettings, Keyword, Links, NetworkConditions, NodeSet, ReadMode, Settings,
};
use itertools::Itertools;
use strum::{Display, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ClusterSetting {
    Seed,
    ElectionTick,
    Timeouts,
    HeartbeatTick,
    PreVote,
    CheckQuorum,
    Batching,
    Snapshots,
    MaxLearners,
    Loop,
    Reads,
    MaxInflight,
    Boot,
    Names,
    TickMs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum NetworkSetting {
    Loss,
    Delay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum RecoverSetting {
    Attempts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum AutopilotSetting {
    Every,
    Cleanup,
    MinQuorum,
    Contact,
    MaxLag,
    StableFor,
    FailAfter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ClientSetting {
    Timeout,
    Retries,
    Session,
}

/// Calls `read_value` with each setting, once the scanner is past its `=`, until `is_over`.
fn each_setting<'a, T: Keyword + PartialEq>(
    scanner: &mut Scanner<'a>,
    is_over: fn(&Scanner<'a>) -> bool,
    mut read_value: impl FnMut(T, &mut Scanner) -> Parsed<()>,
) -> Parsed<()> {
    let mut given = Vec::new();
    while !is_over(scanner) {
        let start = scanner.clone();
        let setting: T = scanner.keyword("a setting")?;
        let name = setting.word();
        if given.contains(&setting) {
            return Err(start.error(format!("`{name}` is set twice"), "keep one of the two"));
        }
        given.push(setting);
        if !scanner.eat("=") {
            return Err(scanner.expected("`=`", format!("write `{name}=VALUE`")));
        }
        read_value(setting, scanner)?;
    }
    Ok(())
}

pub fn cluster(scanner: &mut Scanner) -> Parsed<Settings> {
    let size = scanner.number("the number of nodes", 1..=MAX_NODE.into())? as u8;
    changed(Settings { size, ..Settings::default() }, scanner)
}

/// `settings`, with those that the rest of the line gives.
pub fn changed(mut settings: Settings, scanner: &mut Scanner) -> Parsed<Settings> {
    let (start, mut has_timeouts) = (scanner.clone(), false);
    each_setting(scanner, Scanner::at_end, |setting: ClusterSetting, scanner| {
        let name = setting.word();
        match setting {
            ClusterSetting::Seed => settings.seed = scanner.seed()?,
            ClusterSetting::ElectionTick | ClusterSetting::Timeouts if has_timeouts => {
                return Err(
                    start.error("`timeouts` and `election-tick` both set the shortest timeout", "keep one of the two")
                );
            }
            ClusterSetting::ElectionTick => {
                (settings.election_tick, settings.longest_timeout) = (scanner.number(name, 2..=MAX_TICKS)?, None);
                has_timeouts = true;
            }
            ClusterSetting::Timeouts => {
                let least = scanner.number("the shortest timeout", 2..=MAX_TICKS)?;
                if !scanner.eat("..") {
                    return Err(
                        scanner.expected("`..`", format!("write a range, such as `timeouts={least}..{}`", 2 * least))
                    );
                }
                let most = scanner.number("the longest timeout", least..=2 * MAX_TICKS)?;
                (settings.election_tick, settings.longest_timeout) = (least, (most != 2 * least - 1).then_some(most));
                has_timeouts = true;
            }
            ClusterSetting::TickMs => settings.tick_ms = scanner.number(name, 0..=60_000)?,
            // Copying a node replays its heartbeat timer tick by tick.
            ClusterSetting::HeartbeatTick => settings.heartbeat_tick = scanner.number(name, 1..=10_000)?,
            ClusterSetting::PreVote => settings.pre_vote = scanner.switch()?,
            ClusterSetting::CheckQuorum => settings.check_quorum = scanner.switch()?,
            ClusterSetting::Batching => settings.batching = scanner.switch()?,
            ClusterSetting::Snapshots => settings.snapshots = scanner.keyword("fresh or saved")?,
            ClusterSetting::MaxLearners => settings.max_learners = scanner.number(name, 0..=MAX_NODE.into())?,
            ClusterSetting::Loop => settings.ready_loop = scanner.keyword("async or blocking")?,
            ClusterSetting::Reads => settings.reads = scanner.keyword("index or lease")?,
            ClusterSetting::MaxInflight => settings.max_inflight = scanner.number(name, 1..=MAX_IN_FLIGHT as u32)?,
            ClusterSetting::Boot => settings.boot = scanner.keyword("snapshot or empty")?,
            ClusterSetting::Names => settings.names = scanner.keyword("plain or paper")?,
        }
        Ok(())
    })?;
    let Settings { election_tick, heartbeat_tick, .. } = settings;
    if election_tick <= heartbeat_tick {
        let shortest = if settings.longest_timeout.is_some() { "the shortest timeout" } else { "election-tick" };
        let cause = format!("{shortest} ({election_tick}) must be greater than heartbeat-tick ({heartbeat_tick})");
        return Err(start.error(cause, format!("raise {shortest} or lower heartbeat-tick")));
    }
    if settings.reads == ReadMode::Lease && !settings.check_quorum {
        return Err(start.error("reads=lease needs check-quorum, which is what ends a lease", "add `check-quorum=on`"));
    }
    Ok(settings)
}

pub fn network(scanner: &mut Scanner) -> Parsed<Action> {
    let mut conditions = NetworkConditions::default();
    let is_over = |scanner: &Scanner| scanner.at_end() || scanner.at("on") || scanner.at("between");
    each_setting(scanner, is_over, |setting, scanner| {
        match setting {
            NetworkSetting::Loss => {
                conditions.loss_percent = scanner.number("a percentage", 0..=100)?;
                scanner.eat("%");
            }
            NetworkSetting::Delay => {
                let least = scanner.number("a delay", 0..=MAX_TICKS)?;
                let most =
                    if scanner.eat("..") { scanner.number("the longest delay", least..=MAX_TICKS)? } else { least };
                (conditions.min_delay, conditions.max_delay) = (least, most);
            }
        }
        Ok(())
    })?;
    if let Some(groups) = scanner.after("between", |scanner| groups(scanner, "network delay=5 between 1,2 | 3"))? {
        return Ok(Action::NetworkBetween(groups, conditions));
    }
    let links = scanner.after("on", |scanner| {
        let start = scanner.clone();
        let links = scanner.links("write links as `1->2`, `1->*` or `*->2`")?;
        if links.from.is_some() && links.from == links.to {
            return Err(start.link_to_itself());
        }
        Ok(links)
    })?;
    Ok(Action::Network(links.unwrap_or(Links::ALL), conditions))
}

/// Two or more, with `|` between them.
pub fn groups(scanner: &mut Scanner, example: &str) -> Parsed<Vec<NodeSet>> {
    let mut groups: Vec<NodeSet> = Vec::new();
    while groups.is_empty() || scanner.eat("|") {
        let start = scanner.clone();
        let group = scanner.nodes()?;
        if let Some(twice) = groups.iter().find_map(|&other| (other & group).first()) {
            return Err(start.error(format!("{twice} is in two groups"), "put each node in one group"));
        }
        groups.push(group);
    }
    if groups.len() < 2 {
        return Err(scanner.expected("`|` and a second group", format!("write `{example}`")));
    }
    Ok(groups)
}

pub fn client(scanner: &mut Scanner) -> Parsed<ClientSettings> {
    let mut settings = ClientSettings::default();
    each_setting(scanner, Scanner::at_end, |setting: ClientSetting, scanner| {
        match setting {
            ClientSetting::Timeout => settings.timeout = scanner.number(setting.word(), 1..=MAX_TICKS)?,
            ClientSetting::Retries => settings.retries = scanner.number(setting.word(), 0..=MAX_TICKS)?,
            ClientSetting::Session => settings.session = scanner.switch()?,
        }
        Ok(())
    })?;
    Ok(settings)
}

/// How many attempts an agent makes, if that is limited.
pub fn recover(scanner: &mut Scanner) -> Parsed<Option<u32>> {
    let mut attempts = None;
    each_setting(scanner, Scanner::at_end, |setting @ RecoverSetting::Attempts, scanner| {
        attempts = Some(scanner.number(setting.word(), 1..=u32::MAX)?);
        Ok(())
    })?;
    Ok(attempts)
}

pub fn autopilot(scanner: &mut Scanner) -> Parsed<AutopilotSettings> {
    let mut settings = AutopilotSettings::default();
    each_setting(scanner, Scanner::at_end, |setting: AutopilotSetting, scanner| {
        let name = setting.word();
        match setting {
            AutopilotSetting::Every => settings.every = scanner.number(name, 1..=MAX_TICKS)?,
            AutopilotSetting::Cleanup => settings.cleanup = scanner.switch()?,
            AutopilotSetting::MinQuorum => settings.min_quorum = scanner.number(name, 0..=MAX_NODE.into())?,
            AutopilotSetting::Contact => settings.contact = scanner.number(name, 0..=MAX_TICKS)?,
            AutopilotSetting::MaxLag => settings.max_lag = scanner.number(name, 0..=u32::MAX)?,
            AutopilotSetting::StableFor => settings.stable_for = scanner.number(name, 0..=MAX_TICKS)?,
            AutopilotSetting::FailAfter => settings.fail_after = scanner.number(name, 0..=MAX_TICKS)?,
        }
        Ok(())
    })?;
    Ok(settings)
}

fn on_off(on: bool) -> String {
    if on { "on" } else { "off" }.into()
}

/// The settings whose values differ from the defaults, each after a space.
fn print_changed<T: Keyword, S: Default>(settings: &S, value_of: fn(T, &S) -> String) -> String {
    let base = &S::default();
    let changed = T::ALL.iter().filter(|&&setting| value_of(setting, settings) != value_of(setting, base));
    changed.map(|&setting| format!(" {}={}", setting.word(), value_of(setting, settings))).collect()
}

impl ClusterSetting {
    /// As a script writes it.
    pub fn value_in(self, of: &Settings) -> String {
        match self {
            Self::Seed => of.seed.to_string(),
            Self::ElectionTick => of.election_tick.to_string(),
            Self::Timeouts => format!("{}..{}", of.timeouts().start(), of.timeouts().end()),
            Self::TickMs => of.tick_ms.to_string(),
            Self::HeartbeatTick => of.heartbeat_tick.to_string(),
            Self::PreVote => on_off(of.pre_vote),
            Self::CheckQuorum => on_off(of.check_quorum),
            Self::Batching => on_off(of.batching),
            Self::Snapshots => of.snapshots.to_string(),
            Self::MaxLearners => of.max_learners.to_string(),
            Self::Loop => of.ready_loop.to_string(),
            Self::Reads => of.reads.to_string(),
            Self::MaxInflight => of.max_inflight.to_string(),
            Self::Boot => of.boot.to_string(),
            Self::Names => of.names.to_string(),
        }
    }
}

pub fn print_cluster(settings: &Settings) -> String {
    format!("cluster {} {}", settings.size, print_cluster_changes(&Settings::default(), settings)).trim_end().into()
}

pub fn print_cluster_changes(base: &Settings, settings: &Settings) -> String {
    // Only one of the two ways to give the timeouts is written.
    let is_changed = |setting: &&ClusterSetting| match setting {
        ClusterSetting::ElectionTick => settings.longest_timeout.is_none() && settings.timeouts() != base.timeouts(),
        ClusterSetting::Timeouts if settings.longest_timeout.is_none() => false,
        _ => setting.value_in(settings) != setting.value_in(base),
    };
    ClusterSetting::ALL
        .iter()
        .filter(is_changed)
        .map(|setting| format!("{setting}={}", setting.value_in(settings)))
        .join(" ")
}

pub fn print_client(settings: &ClientSettings) -> String {
    print_changed(settings, |setting, of| match setting {
        ClientSetting::Timeout => of.timeout.to_string(),
        ClientSetting::Retries => of.retries.to_string(),
        ClientSetting::Session => on_off(of.session),
    })
}

pub fn print_autopilot(on: bool, settings: &AutopilotSettings) -> String {
    let changed = print_changed(settings, |setting, of| match setting {
        AutopilotSetting::Every => of.every.to_string(),
        AutopilotSetting::Cleanup => on_off(of.cleanup),
        AutopilotSetting::MinQuorum => of.min_quorum.to_string(),
        AutopilotSetting::Contact => of.contact.to_string(),
        AutopilotSetting::MaxLag => of.max_lag.to_string(),
        AutopilotSetting::StableFor => of.stable_for.to_string(),
        AutopilotSetting::FailAfter => of.fail_after.to_string(),
    });
    format!("{}{changed}", on_off(on))
}
