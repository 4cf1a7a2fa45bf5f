//! "Why is nothing happening?", and its answer.

use super::Screen;
use super::dom::{El, el, sentence, text};
use super::inspector::script_of;
use crate::state::Intent;
use raftlens::explain;
use raftlens::lesson::Control;
use raftlens::model::Action;
use raftlens::search::{Cure, Stall};

/// A lesson or a figure offers it only while something is visibly amiss.
pub fn button(screen: &Screen) -> Option<El> {
    let is_playground = screen.session.tour.is_none() && !screen.layout.is_widget();
    let is_amiss = || {
        screen.view.leader().is_none_or(|leader| leader.commit < leader.log.last().index)
            || screen.past.operations().last().is_some_and(|record| screen.past.ending(record).is_none())
    };
    let is_open = screen.session.stalls.is_some();
    (is_playground || (screen.layout.shows("controls") && is_amiss())).then(|| {
        screen
            .button("plain ask-why", "Why is nothing happening?", Intent::AskWhyStalled)
            .state("aria-expanded", is_open)
    })
}

pub fn report(screen: &Screen, stalls: &[Stall]) -> El {
    let paragraph = |stall: &Stall| {
        let told = explain::stall(screen.view, screen.past, stall).text.to_string();
        let cures = stall.cures.iter().filter_map(|cure| try_button(screen, cure));
        el("div", "").child(sentence("p", "", &told)).child(el("div", "actions").children(cures.collect()))
    };
    el("div", "rule stalls")
        .attr("role", "status")
        .attr("tabindex", "0")
        .children(stalls.iter().map(paragraph).collect())
        .maybe(stalls.is_empty().then(|| text("p", "", explain::ALL_WELL)))
}

fn try_button(screen: &Screen, cure: &Cure) -> Option<El> {
    let is_allowed = cure.actions.iter().filter_map(Control::of).all(|control| screen.allows(control));
    let label =
        if cure.actions.is_empty() { "Let that time pass".into() } else { format!("Try {}", script_of(&cure.actions)) };
    let wait = (cure.ticks > 0).then_some(Action::Run(cure.ticks));
    let lines: Vec<String> = cure.actions.iter().chain(&wait).map(Action::to_string).collect();
    is_allowed.then(|| screen.button("small", &label, Intent::Fill(lines.join("\n"))))
}
