//! The experiment of the paper's Figure 16: a leader crashes, and the time to the next election is measured.

use super::experiment::Experiment;
use crate::model::{NodeId, NodeSet, printable};
use crate::script::parse_claim;
use itertools::Itertools;
use std::fmt;

/// Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outage {
    pub nodes: u32,
    pub timeouts: (u32, u32),
    pub heartbeat: u32,
    /// One way.
    pub delay: (u32, u32),
    pub loss_percent: u32,
    /// Followers that miss the leader's last entry.
    pub laggards: u32,
    /// With pre-vote and check-quorum, as etcd runs.
    pub is_like_etcd: bool,
}

impl Default for Outage {
    fn default() -> Self {
        let paper = Self::figure_16(150, 300);
        Self { laggards: 0, ..paper }
    }
}

impl Outage {
    /// A trial gives up after this long.
    pub const PATIENCE: u32 = 10_000;

    /// Five servers, of which two have shorter logs. A round trip takes 15 ms on average.
    pub fn figure_16(shortest: u32, longest: u32) -> Self {
        let (timeouts, heartbeat) = ((shortest, longest), shortest / 2);
        Self { nodes: 5, timeouts, heartbeat, delay: (5, 9), loss_percent: 0, laggards: 2, is_like_etcd: false }
    }

    /// Reads what [`fmt::Display`] writes. What is left out is as in Figure 16, but with timeouts of 150 to 300 ms
    /// and no follower behind.
    pub fn parse(text: &str) -> Result<Self, String> {
        let (mut outage, mut heartbeat) = (Self::default(), None);
        for setting in text.split([' ', '\t', ',']).filter(|setting| !setting.is_empty()) {
            let (name, value) = setting.split_once('=').unwrap_or((setting, ""));
            let wrong = |why: &str| format!("`{}` {why}", printable(setting));
            let number = |text: &str| text.parse::<u32>().map_err(|_| wrong("needs whole numbers"));
            let (least, most) = value.split_once("..").unwrap_or((value, value));
            match (name, value) {
                ("timeouts", _) => outage.timeouts = (number(least)?, number(most)?),
                ("delay", _) => outage.delay = (number(least)?, number(most)?),
                ("heartbeat", _) => heartbeat = Some(number(value)?),
                ("loss", _) => outage.loss_percent = number(value)?,
                ("nodes", _) => outage.nodes = number(value)?,
                ("behind", _) => outage.laggards = number(value)?,
                ("etcd", "on" | "off") => outage.is_like_etcd = value == "on",
                _ => return Err(wrong("is not a setting of the chart")),
            }
        }
        Ok(Self { heartbeat: heartbeat.unwrap_or(outage.timeouts.0 / 2), ..outage })
    }

    /// The nearest that can be played, with every time a whole number of ticks.
    pub fn playable(self) -> Self {
        let shortest = self.timeouts.0.clamp(4, 5_000);
        let tick = Self { timeouts: (shortest, 0), ..self }.tick_ms();
        let whole = |millis: u32, least: u32, most: u32| millis.clamp(least, most) / tick * tick;
        let (nodes, shortest, quickest) =
            (self.nodes.clamp(3, 9), whole(shortest, 0, shortest), whole(self.delay.0, 0, 1_000));
        Self {
            nodes,
            timeouts: (shortest, whole(self.timeouts.1, shortest, 10_000)),
            heartbeat: whole(self.heartbeat, tick, shortest - tick),
            delay: (quickest, whole(self.delay.1, quickest, 1_000)),
            loss_percent: self.loss_percent.min(90),
            laggards: self.laggards.min((nodes - 1) / 2),
            ..self
        }
    }

    /// A long timeout in ticks of 1 ms would be slow to try, and to watch.
    pub fn tick_ms(&self) -> u32 {
        if self.timeouts.0 >= 500 { 5 } else { 1 }
    }

    pub fn script(&self) -> String {
        let Self { nodes, loss_percent, laggards, .. } = *self;
        let tick = self.tick_ms();
        let [shortest, longest, heartbeat, quickest, slowest] =
            [self.timeouts.0, self.timeouts.1, self.heartbeat, self.delay.0, self.delay.1].map(|millis| millis / tick);
        let guards = if self.is_like_etcd { " pre-vote=on check-quorum=on" } else { "" };
        let behind: NodeSet = (nodes - laggards + 1..=nodes).map(|id| NodeId(id as u8)).collect();
        let lag = behind.if_any().map(|behind| {
            let cuts = behind.iter().map(|node| format!("drop 1->{0}; cut {0}->1", node.0)).join("\n");
            format!("# Some followers miss its last entry.\npropose 1 x=1\n{cuts}\nsettle\n")
        });
        format!(
            "cluster {nodes} timeouts={shortest}..{longest} heartbeat-tick={heartbeat} tick-ms={tick} boot=empty{guards}
# n1 leads.
campaign 1
settle
{}# n1 sends its last heartbeat, and crashes before the next is due.
network loss={loss_percent} delay={quickest}..{slowest}
tick {heartbeat} on 1
run 0..{}
crash 1
",
            lag.unwrap_or_default(),
            heartbeat - 1
        )
    }

    /// Only for one that is [`Self::playable`].
    pub fn experiment(&self) -> Experiment {
        let until = parse_claim("count elections > 1").expect("the claim is valid");
        Experiment::new(&self.script(), until, Self::PATIENCE / self.tick_ms()).expect("a test tries the extremes")
    }

    pub fn name(&self) -> String {
        let range =
            |(least, most): (u32, u32)| if least == most { least.to_string() } else { format!("{least}–{most}") };
        let mut name = format!("{} ms, {} nodes, delay {} ms", range(self.timeouts), self.nodes, range(self.delay));
        name.extend((self.loss_percent > 0).then(|| format!(", {}% loss", self.loss_percent)));
        name.extend((self.laggards > 0).then(|| format!(", {} behind", self.laggards)));
        name.extend(self.is_like_etcd.then_some(", pre-vote"));
        name
    }
}

impl fmt::Display for Outage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { nodes, timeouts: (shortest, longest), heartbeat, delay: (quickest, slowest), .. } = self;
        let (loss, behind, etcd) = (self.loss_percent, self.laggards, if self.is_like_etcd { "on" } else { "off" });
        write!(f, "timeouts={shortest}..{longest},heartbeat={heartbeat},delay={quickest}..{slowest},")?;
        write!(f, "loss={loss},nodes={nodes},behind={behind},etcd={etcd}")
    }
}
