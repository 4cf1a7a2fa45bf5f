//! A row for each log, and a field for each entry's term.

use crate::components::common::with_code;
use crate::platform::dom;
use crate::state::{LogSheet, SheetCell, SheetEdit, SheetRow, row_name, typed_terms};
use raftlens::logs::EntrySafety;
use raftlens::model::{NodeId, Position};
use raftlens::picture::TermColours;
use raftlens::reenact::LogsReport;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub sheet: LogSheet,
    pub answer: Option<Rc<LogsReport>>,
    pub edit: Callback<SheetEdit>,
}

#[component]
pub fn SheetGrid(Props { sheet, answer, edit }: &Props) -> Html {
    let grid = use_node_ref();
    // The cell that typing has moved on to may not be there until the next render.
    let moving_to = use_mut_ref(|| None);
    {
        let (grid, moving_to) = (grid.clone(), moving_to.clone());
        use_effect(move || _ = moving_to.take().and_then(|cell| go_to(&grid, cell)));
    }
    let blamed = answer.iter().flat_map(|answer| answer.judgement.cells()).collect::<Vec<_>>();
    let mistake = sheet.logs().err().and_then(|error| error.cell);
    let colours = TermColours::among(sheet.rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.parse().ok()));
    let cell = |at @ (row, column): SheetCell, SheetRow { cells, is_any }: &SheetRow| {
        let value = cells.get(column).filter(|_| !is_any).cloned().unwrap_or_default();
        let entry = value.parse().ok().map(|term| Position { index: column as u32 + 1, term });
        let is_safe = answer
            .iter()
            .flat_map(|answer| &answer.entries)
            .any(|(own, safety)| Some(*own) == entry && *safety == EntrySafety::Safe);
        let is_blamed = blamed.contains(&(NodeId(row as u8 + 1), column as u32 + 1)) || mistake == Some(at);
        let class = classes!(
            entry.map(|entry| classes!("filled", colours.class(entry.term))),
            is_safe.then_some("safe"),
            is_blamed.then_some("blamed")
        );
        let oninput = {
            let moving_to = moving_to.clone();
            edit.reform(move |event: InputEvent| {
                let text = dom::value_of(&event);
                *moving_to.borrow_mut() =
                    Some(typed_terms(&text).len() - 1).filter(|&more| more > 0).map(|more| (row, column + more));
                SheetEdit::Type(at, text)
            })
        };
        let grid = grid.clone();
        // Without keys, a new column would move the focused field, and the next digit would go astray.
        html! {
            <td key={column} {class}>
                <input
                    aria-label={format!("{}, index {}", row_name(row), column + 1)} aria-invalid={is_blamed.then_some("true")}
                    data-cell={format!("{row}-{column}")} inputmode="numeric" autocomplete="off" disabled={*is_any}
                    tabindex={(column > 0).then_some("-1")} {value} {oninput}
                    onfocus={|event: FocusEvent| field_of(&event).iter().for_each(HtmlInputElement::select)}
                    onkeydown={move |event| _ = on_key(&grid, at, &event)}
                />
            </td>
        }
    };
    html! {
        <>
            <div class="sheet" ref={grid.clone()}>
                <table translate="no">
                    <thead><tr><th>{ "index" }</th>for index in 1..=sheet.columns() { <th>{ index }</th> }<td /></tr></thead>
                    <tbody>
                        for (nth, row) in sheet.rows.iter().enumerate() {
                            <tr key={nth}>
                                <th scope="row">{ row_name(nth) }</th>
                                { (0..sheet.columns()).map(|column| cell((nth, column), row)).collect::<Html>() }
                                <td class="ends">{ row_controls(nth, row.is_any, edit) }</td>
                            </tr>
                        }
                    </tbody>
                </table>
            </div>
            <div class="actions">
                if sheet.can_grow() { <button class="small" onclick={edit.reform(|_| SheetEdit::AddRow)}>{ "Add a server" }</button> }
                <span class="muted">{ with_code("Space moves to the next entry, and Enter to the next log. Tick `any` for a log that you do not know.") }</span>
            </div>
        </>
    }
}

fn row_controls(row: usize, is_any: bool, edit: &Callback<SheetEdit>) -> Html {
    let name = row_name(row);
    html! {
        <>
            <label><input type="checkbox" aria-label={format!("{name} may be any log")} checked={is_any} onchange={edit.reform(move |_| SheetEdit::SetAny(row, !is_any))} />{ "any" }</label>
            <button class="plain close" aria-label={format!("Remove {name}")} onclick={edit.reform(move |_| SheetEdit::RemoveRow(row))} />
        </>
    }
}

fn field_of(event: &Event) -> Option<HtmlInputElement> {
    dom::around(event, "input").map(Element::unchecked_into)
}

fn on_key(grid: &NodeRef, (row, column): SheetCell, event: &KeyboardEvent) -> Option<()> {
    let next = match event.key().as_str() {
        "ArrowRight" => (row, column + 1),
        // Waiting for the next render would lose the keys of a quick typist.
        " " | "," if !field_of(event)?.value().is_empty() => (row, column + 1),
        "ArrowLeft" => (row, column.checked_sub(1)?),
        "Backspace" if field_of(event)?.value().is_empty() => (row, column.checked_sub(1)?),
        "ArrowDown" => (row + 1, column),
        "ArrowUp" => (row.checked_sub(1)?, column),
        "Enter" => (row + 1, 0),
        _ => return None,
    };
    go_to(grid, next).map(|()| event.prevent_default())
}

fn go_to(grid: &NodeRef, (row, column): SheetCell) -> Option<()> {
    dom::find(&grid.cast()?, &format!("[data-cell='{row}-{column}']"))?.focus().ok()
}
