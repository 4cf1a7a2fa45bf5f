use super::heading;
use crate::components::Screen;
use crate::components::dom::{El, el, text};
use crate::components::forms::{Fields, form, form_sending, node_boxes, node_menu, number_box, submit};
use crate::components::screen::actions;
use crate::state::Intent;
use raftlens::explain::words;
use raftlens::model::Action;
use std::rc::Rc;

pub fn controls(screen: &Screen) -> El {
    let view = screen.view;
    let all = view.nodes_where(|_| true);
    let cut_off = all.iter().map(|from| (from, view.cuts[from.slot()] & all)).filter(|(_, lost)| !lost.is_empty());
    let cuts: Vec<String> =
        cut_off.map(|(from, lost)| format!("{from} cannot reach {}.", words::names(lost))).collect();

    let partition = form(
        screen,
        Rc::new(move |fields| {
            let side = fields.nodes()?;
            if side == all {
                Err("Leave at least one node on the other side.".into())
            } else {
                Ok(format!("partition {side} | {}", all - side))
            }
        }),
    );
    let cut = form(screen, Rc::new(|fields| Ok(format!("cut {}->{}", fields.get("from"), fields.get("to")))));
    let conditions = form(
        screen,
        Rc::new(|fields| {
            Ok(format!("network loss={} delay={}..{}", fields.get("loss"), fields.get("least"), fields.get("most")))
        }),
    );
    el("div", "")
        .child(text("p", "lead", &if cuts.is_empty() { "No link is cut.".into() } else { cuts.join(" ") }))
        .child(actions([screen.command("Heal", Action::Heal)]))
        .child(heading("Split in two"))
        .child(partition.child(node_boxes("On one side:", all)).child(submit("Partition")))
        .child(heading("Cut one direction"))
        .child(
            cut.child(node_menu("from", "From", all, None))
                .text("→")
                .child(node_menu("to", "To", all, all.iter().nth(1)))
                .child(submit("Cut")),
        )
        .child(heading("Random faults while playing"))
        .child(
            conditions
                .child(number_box("loss", "Loss, %", view.conditions.general.loss_percent))
                .child(number_box("least", "Delay from", view.conditions.general.min_delay))
                .child(number_box("most", "to", view.conditions.general.max_delay))
                .child(submit("Set")),
        )
        .children(
            view.conditions
                .exceptions
                .iter()
                .map(|(links, conditions)| {
                    text(
                        "p",
                        "muted",
                        &format!(
                            "On {links}: loss {}%, delay {} to {}.",
                            conditions.loss_percent, conditions.min_delay, conditions.max_delay
                        ),
                    )
                })
                .collect(),
        )
        .maybe(screen.session.tour.is_none().then(|| chaos(screen)))
}

fn chaos(screen: &Screen) -> El {
    let is_on = screen.session.chaos.is_some();
    let compose = Rc::new(move |fields: &Fields| match fields.get("seed") {
        _ if is_on => Ok(String::new()),
        seed if seed.parse::<u64>().is_ok() => Ok(seed),
        _ => Err("The seed must be a whole number.".into()),
    });
    let switch = submit("Chaos").attr("role", "switch").state("aria-checked", is_on);
    el("div", "")
        .child(heading("Chaos"))
        .child(text("p", "muted", "While it is on, Play also writes, drops, crashes, cuts and mends at random. One seed always does the same to the same run."))
        .child(form_sending(screen, |seed| Intent::Chaos(seed.parse().ok()), compose).child(number_box("seed", "Seed", 1)).child(switch))
}
