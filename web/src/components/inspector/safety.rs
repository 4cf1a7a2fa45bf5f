use crate::components::Screen;
use crate::components::dom::{El, el, text};
use crate::components::screen::actions;
use raftlens::explain;
use raftlens::history::{Property, clash};
use raftlens::model::Keyword;

pub fn report(screen: &Screen) -> El {
    let line = |&property: &Property| {
        let (name, promise) = explain::promise(property);
        let Some(broken) = screen.past.violations().iter().find(|broken| broken.property == property) else {
            return el("li", "")
                .child(text("strong", "holds", &format!("✓ {name} holds")))
                .child(text("p", "muted", promise));
        };
        let jumps = actions([
            Some(screen.button("small", "Go to that moment", screen.seek_to(broken.at))),
            broken
                .wipe
                .map(|(wipe, node)| screen.button("small", &format!("Go to {node}'s wipe"), screen.seek_to(wipe))),
        ]);
        let told = text("p", "", &explain::violation(screen.past, broken).text.to_string());
        el("li", "feedback bad")
            .child(text("strong", "", &format!("✕ {name}")))
            .child(text("p", "muted", promise))
            .child(told)
            .child(jumps)
    };
    el("div", "")
        .child(text("p", "lead", "Raft's five promises, checked after every event up to this moment."))
        .child(el("ul", "promises").children(Property::ALL.iter().map(line).collect()))
        .child(text("p", "lead", "They say nothing of clients. This one speaks of what clients see."))
        .child(el("ul", "promises").child(clients(screen)))
}

fn clients(screen: &Screen) -> El {
    let promise = text("p", "muted", "Every answer fits one order of the operations, as if there were a single store.");
    let is_linearizable = screen.session.is_linearizable;
    match (is_linearizable == Some(false)).then(|| clash(screen.past)).flatten() {
        Some(clash) => {
            let answer = screen.past.ending(clash.misfit);
            let jump = answer.map(|(ended, _)| screen.button("small", "Go to that answer", screen.seek_to(ended)));
            el("li", "feedback bad")
                .child(text("strong", "", "✕ Linearizability"))
                .child(text("p", "", &explain::not_linearizable(screen.past, &clash).text.to_string()))
                .child(actions([jump]))
        }
        None if is_linearizable == Some(true) => {
            el("li", "").child(text("strong", "holds", "✓ Linearizable")).child(promise)
        }
        None => el("li", "").child(text("strong", "", "? Linearizability unknown")).child(text(
            "p",
            "muted",
            "Too many operations overlap for the search to finish.",
        )),
    }
}
