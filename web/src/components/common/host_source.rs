//! Lines of the host, found in its source so that they cannot drift.

use yew::prelude::*;

const FILES: [(&str, &str); 2] = [
    ("node.rs", include_str!("../../../../core/host/src/node.rs")),
    ("phases.rs", include_str!("../../../../core/host/src/phases.rs")),
];

/// The file, the number and the text of the first line in `method` that has `piece`.
fn find(method: &str, piece: &str) -> Option<(&'static str, u32, &'static str)> {
    let heading = format!("pub fn {method}(");
    FILES.iter().find_map(|&(file, source)| {
        let from_its_start = (1..).zip(source.lines()).skip_while(|(_, line)| !line.contains(&heading));
        let (number, line) =
            from_its_start.take_while(|(_, line)| *line != "    }").find(|(_, line)| line.contains(piece))?;
        Some((file, number, line.trim()))
    })
}

pub fn host_line(method: &str, piece: &str) -> Html {
    let Some((file, number, line)) = find(method, piece) else { return Html::default() };
    html! { <><pre translate="no">{ line }</pre><p class="muted">{ format!("{method}, core/host/src/{file}:{number}") }</p></> }
}

/// Each phase's method, and a piece of the line in it that matters most.
pub const PHASES: [(&str, &str); 4] = [
    ("take_ready", "raw.ready()"),
    ("synced", "on_persist_ready"),
    ("apply", "store.apply"),
    ("due_reads", "take_reads_up_to"),
];

#[test]
fn the_host_has_every_line_that_is_shown() {
    use raftlens::explain::breakable::{KeptBy, about};
    use raftlens::model::{BreakableRule, Keyword};

    let of_rules = BreakableRule::ALL.iter().filter_map(|&rule| match about(rule).kept_by {
        KeptBy::Host { method, piece } => Some((method, piece)),
        KeptBy::Crate { .. } => None,
    });
    let missing: Vec<_> = of_rules.chain(PHASES).filter(|(method, piece)| find(method, piece).is_none()).collect();
    assert_eq!(missing, []);
}
