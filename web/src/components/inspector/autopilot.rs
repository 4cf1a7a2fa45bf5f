use super::heading;
use crate::components::Screen;
use crate::components::dom::{El, el, row, table, text};
use crate::components::forms::{Fields, form, labelled, menu, node_boxes, number_box, strings, submit, tick_box};
use crate::components::stage::moment;
use raftlens::explain;
use raftlens::model::{
    AutopilotSettings, EventId, EventKind, NodeSet, OperatorCommand, OperatorEvent, Round, Server, Tick,
};
use std::rc::Rc;

const MOST_ROUNDS: usize = 20;

/// Autopilot's part of the history, latest first.
fn events<'a>(screen: &Screen<'a>) -> impl Iterator<Item = (EventId, Tick, &'a OperatorEvent)> + use<'a> {
    screen.past.without_heartbeats(0).rev().filter_map(|(id, event)| match &event.kind {
        EventKind::Operator(operator) => Some((id, event.tick, operator)),
        _ => None,
    })
}

pub fn controls(screen: &Screen) -> El {
    let set = events(screen).find_map(|(.., event)| {
        if let OperatorEvent::AutopilotSet { on, settings } = event { Some((*on, *settings)) } else { None }
    });
    let (is_on, settings) = set.unwrap_or_default();
    let rounds = || {
        events(screen).filter_map(|(id, tick, event)| {
            if let OperatorEvent::Round(round) = event { Some((id, tick, &**round)) } else { None }
        })
    };
    let health =
        rounds().find_map(
            |(_, tick, round)| if let Round::Held { servers, .. } = round { Some(health(tick, servers)) } else { None },
        );
    let status = if is_on {
        format!("Autopilot is on, with a round every {} ticks.", settings.every)
    } else {
        "Autopilot is off.".into()
    };
    let waiting = screen.view.leader().filter(|leader| is_on && leader.pending_change.is_some()).map(|leader| {
        text(
            "p",
            "",
            &format!(
                "It is waiting: {} has committed up to index {}, and a conf change may be pending after that.",
                leader.id, leader.commit
            ),
        )
    });
    let lines: Vec<El> =
        rounds().take(MOST_ROUNDS).map(|(id, tick, round)| self::round(screen, id, tick, round)).collect();
    el("div", "")
        .child(text("p", "lead", &format!("{status} It is our model of a program on top of Raft.")))
        .maybe(waiting)
        .maybe(health)
        .maybe((!lines.is_empty()).then(|| {
            el("div", "")
                .child(heading("Rounds, latest first"))
                .child(el("ol", "moments rounds").attr("tabindex", "0").children(lines))
        }))
        .child(heading("Settings"))
        .children(vec![
            switch(screen, is_on, &settings).key(&OperatorCommand::Autopilot { on: is_on, settings }.to_string()),
        ])
        .child(heading("Wishes"))
        .child(wishes(screen))
}

fn health(tick: Tick, servers: &[Server]) -> El {
    let line = |server: &Server| {
        let health = server.health.map_or_else(
            |problem| explain::health_problem(problem).to_string(),
            |ticks| format!("healthy for {ticks} ticks"),
        );
        let flags =
            format!("{}{}", if server.failed { "; failed" } else { "" }, if server.stale { "; stale" } else { "" });
        row(&[
            &server.id.to_string(),
            if server.voter { "voter" } else { "learner" },
            &format!("{} {health}{flags}", if server.health.is_ok() { "✓" } else { "✕" }),
        ])
    };
    table(&["Server", "Role", &format!("Health at tick {tick}")], servers.iter().map(line).collect())
}

fn round(screen: &Screen, id: EventId, tick: Tick, round: &Round) -> El {
    let (tone, told) = match round {
        Round::Held { decisions, .. } if !decisions.is_empty() => {
            let tone = if decisions.iter().any(|decision| decision.skipped.is_none()) { "success" } else { "setback" };
            let taken = |is_taken| decisions.iter().filter(move |decision| decision.skipped.is_none() == is_taken);
            (
                tone,
                taken(true)
                    .chain(taken(false))
                    .map(|decision| explain::decision(decision).to_string())
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        }
        _ => ("plain", explain::sentence(screen.past, id).map(|said| said.text.to_string()).unwrap_or_default()),
    };
    moment(screen, tone, &format!("tick {tick}"), &told, id)
}

fn switch(screen: &Screen, is_on: bool, settings: &AutopilotSettings) -> El {
    let numbers = [
        ("min-quorum", settings.min_quorum),
        ("every", settings.every),
        ("contact", settings.contact),
        ("max-lag", settings.max_lag),
        ("stable-for", settings.stable_for),
        ("fail-after", settings.fail_after),
    ];
    let compose = Rc::new(move |fields: &Fields| {
        if fields.button == "Turn off" {
            return Ok("autopilot off".into());
        }
        let given: String = numbers.iter().map(|(name, _)| format!(" {name}={}", fields.get(name))).collect();
        let cleanup = if fields.get("cleanup").is_empty() { "off" } else { "on" };
        Ok(format!("autopilot on cleanup={cleanup}{given}"))
    });
    form(screen, compose)
        .child(
            el("div", "choices").children(numbers.iter().map(|(name, value)| number_box(name, name, *value)).collect()),
        )
        .child(tick_box("cleanup", "cleanup", settings.cleanup))
        .child(submit("Turn on").attr("title", if is_on { "Start again with these settings" } else { "autopilot on" }))
        .maybe(is_on.then(|| submit("Turn off")))
}

fn wishes(screen: &Screen) -> El {
    let known =
        screen.view.nodes.iter().fold(NodeSet::EMPTY, |all, node| all | node.membership.members() | node.id.into());
    let compose = Rc::new(|fields: &Fields| {
        let leader =
            Some(fields.get("leader")).filter(|leader| leader != "any").map(|leader| format!(" leader {leader}"));
        Ok(match fields.button.as_str() {
            "Forget" => format!("forget {}", fields.nodes()?),
            _ => format!("autopilot want {}{}", fields.nodes()?, leader.unwrap_or_default()),
        })
    });
    let mut leaders = strings(&["any"]);
    leaders.extend(known.iter().map(|node| node.to_string()));
    let leader = labelled("Leader", menu("leader", "Wanted leader", &leaders, ""));
    form(screen, compose).child(node_boxes("Nodes:", known)).child(leader).child(submit("Want")).child(submit("Forget"))
}
