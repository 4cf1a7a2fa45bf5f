//! The log grid, of which only the columns in sight are drawn.

use super::Screen;
use super::dom::{El, el, target, text};
use crate::state::Intent;
use raftlens::model::Index;
use raftlens::picture::{CELL_WIDTH, LogGrid, NARROWEST_CELL};
use std::rc::Rc;
use web_sys::Element;

/// Columns drawn beyond each edge, so that scrolling never shows a gap.
const OVERSCAN: Index = 3;
/// The panel's, on both sides together, with a little to spare.
const PADDING: i32 = 22;

pub fn panel(screen: &Screen) -> El {
    let ui = &screen.session.ui;
    let columns = LogGrid::columns(screen.view, screen.past);
    let fitting = |pitch| (ui.width.max(660) / pitch) as Index;
    let in_sight = if columns <= fitting(NARROWEST_CELL) { columns } else { fitting(CELL_WIDTH) };
    let first =
        ui.log_scroll.map_or(columns, |left| (left / CELL_WIDTH) as Index).min(columns.saturating_sub(in_sight));
    let window = first.saturating_sub(OVERSCAN).max(1)..=(first + in_sight + OVERSCAN).min(columns);
    let grid = LogGrid::new(screen.view, screen.past, window, ui.width - PADDING);

    let scrolled = ui.log_scroll;
    let on_scroll = screen.on(Rc::new(move |event: yew::Event| {
        let grid: Element = target(&event)?;
        let left = grid.scroll_left();
        let scroll = (left + grid.client_width() + CELL_WIDTH / 2 < grid.scroll_width())
            .then_some(left / CELL_WIDTH * CELL_WIDTH);
        (scroll != scrolled).then(|| Intent::ui(move |ui| ui.log_scroll = scroll))
    }));
    let cells = el("div", "log-scroll")
        .attr("tabindex", "0")
        .attr("role", "group")
        .attr("aria-label", "Logs")
        .on_scroll(on_scroll);
    let grid = el("div", "log-grid")
        .child(El::from(grid.heads()).state("aria-hidden", true))
        .child(cells.child(grid.cells(screen.emphasis()).into()));
    el("section", "logs").child(el("div", "log-title").child(text("span", "caps", "Logs")).child(legend())).child(grid)
}

pub fn legend() -> El {
    let keys = [
        ("key uncommitted", "uncommitted"),
        ("key committed", "committed, ✓ applied"),
        ("key ghost", "overwritten"),
        ("key commit", "commit"),
        ("key match", "match"),
        ("key next", "next"),
    ];
    el("ul", "legend").children(keys.iter().map(|(class, label)| text("li", class, label)).collect())
}
