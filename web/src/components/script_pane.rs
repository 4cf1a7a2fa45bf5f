//! The run as a script: every click is a line here, and a line typed here is a click.

use super::Screen;
use super::dom::{El, button, el, link, text, value_of};
use super::forms::{form_sending, submit, text_box};
use crate::platform::browser;
use crate::state::{EXAMPLES, Example, Intent, OPENING, suggestions, without_expects};
use raftlens::model::{Keyword, printable};
use raftlens::script::{self, completions, print_line};
use raftlens::timeline::Line;
use std::rc::Rc;
use yew::{Callback, KeyboardEvent, MouseEvent};

/// Lines drawn on each side of the current one. The editor has them all.
const REACH: usize = 60;

pub fn panel(screen: &Screen) -> El {
    let session = screen.session;
    let is_page = !screen.layout.is_widget();
    let store = screen.store.clone();
    let edit = button(
        "small",
        "Edit",
        Callback::from(move |_| {
            let script = script::print_script(&store.session().timeline);
            store.dispatch(Intent::ui(move |ui| ui.draft = Some(script.clone())));
        }),
    );
    let bar = el("div", "bar")
        .child(text("span", "caps", "Script"))
        .maybe(is_page.then(|| examples(screen)))
        .maybe(session.ui.draft.is_none().then_some(edit));
    let body = match &session.ui.draft {
        Some(draft) => editor(screen, draft),
        None => el("div", "script-body")
            .child(lines(screen))
            .maybe(restore(screen))
            .child(console(screen))
            .maybe(is_page.then(|| ideas(screen))),
    };
    el("section", "script").child(bar).child(body)
}

pub fn welcome(on_close: &Callback<MouseEvent>) -> El {
    el("section", "welcome")
        .child(text("h2", "", "See why Raft does what it does"))
        .child(text("p", "", "This is the real raft-rs library, running in your browser."))
        .child(link("button strong", "Start the course", "#/lessons"))
        .child(link("button", "Can followers veto a write?", "#/lessons/followers-cannot-veto"))
        .child(button("", "Just let me play", on_close.clone()))
}

fn examples(screen: &Screen) -> El {
    const SIZES: [u8; 5] = [1, 3, 5, 7, 9];
    let option = |value: String, label: &str| text("option", "", label).attr("value", &value);
    let group = |label: &str, options| el("optgroup", "").attr("label", label).children(options);
    let mut groups = vec![group(
        "New cluster",
        SIZES.iter().map(|size| option(format!("cluster {size}"), &format!("New cluster of {size}"))).collect(),
    )];
    let listed = |examples: &[Example]| {
        group(examples[0].group, examples.iter().map(|example| option(example.path.into(), example.title)).collect())
    };
    groups.extend(EXAMPLES.chunk_by(|a, b| a.group == b.group).map(listed));
    let store = screen.store.clone();
    let on_change = screen.on(Rc::new(move |event: yew::Event| {
        let (choice, store) = (value_of(&event), store.clone());
        super::dom::target::<web_sys::HtmlSelectElement>(&event)?.set_selected_index(0);
        if choice.ends_with(".raft") {
            browser::fetch_text(&format!("scenarios/{choice}"), move |scenario| {
                store.dispatch(match scenario {
                    Some(scenario) => Intent::Watch(without_expects(&scenario)),
                    None => Intent::Notify(Some("That example could not be loaded. Check your connection.".into())),
                });
            });
        }
        choice.starts_with("cluster").then(|| Intent::Rerun(OPENING.replace("cluster 3", &choice)))
    }));
    el("select", "examples")
        .attr("aria-label", "Examples")
        .on_change(on_change)
        .child(option(String::new(), "Examples…").attr("selected", ""))
        .children(groups)
}

fn lines(screen: &Screen) -> El {
    let timeline = &screen.session.timeline;
    let (all, current) = (timeline.lines(), timeline.current_line());
    let first = current.unwrap_or(0).saturating_sub(REACH);
    let line = |(number, line): (usize, &Line)| {
        let class = match line {
            Line::Note(_) => "note",
            _ if Some(number) == current => "current",
            _ if Some(number) > current => "ahead",
            _ => "",
        };
        let shown = text("li", class, &printable(&print_line(line)))
            .attr("value", &(number + 1).to_string())
            .key(&number.to_string());
        shown.on_click(screen.send(Intent::Seek(timeline.cursor_after_line(number))))
    };
    el("ol", "lines")
        .attr("tabindex", "0")
        .attr("aria-label", "Script")
        .children(all.iter().enumerate().skip(first).take(2 * REACH).map(line).collect())
}

fn restore(screen: &Screen) -> Option<El> {
    screen.session.left_behind.as_ref()?;
    let store = screen.store.clone();
    Some(button(
        "plain restore",
        "Bring back the run that this replaced",
        Callback::from(move |_| {
            let moment = store.session().left_behind.clone();
            moment.into_iter().for_each(|moment| store.dispatch(Intent::Open(moment)));
        }),
    ))
}

fn console(screen: &Screen) -> El {
    let typed = &screen.session.ui.console;
    let options = if typed.is_empty() { Vec::new() } else { completions(typed, screen.view) };
    let fill = |line: &String| {
        let line = if line.ends_with('=') { line.clone() } else { format!("{line} ") };
        Intent::ui(move |ui| ui.console = line.clone())
    };
    // Tab completes only a word that has been begun, so that it can always leave the field.
    let on_tab = options.first().filter(|_| !typed.ends_with([' ', ',', '='])).map(fill);
    let on_key = screen.on(Rc::new(move |event: KeyboardEvent| {
        on_tab.clone().filter(|_| event.key() == "Tab" && !event.shift_key()).inspect(|_| event.prevent_default())
    }));
    let on_input = screen.on(Rc::new(|event: yew::InputEvent| {
        let typed = value_of(&event);
        Some(Intent::ui(move |ui| ui.console = typed.clone()))
    }));
    let field = text_box("line", "Command", "")
        .attr("placeholder", "Type a command")
        .value(typed)
        .on_input(on_input)
        .on_key(on_key);
    let chip = |line: &String| screen.button("chip", line.rsplit([' ', ',']).next().unwrap_or_default(), fill(line));
    let usage = script::Command::ALL
        .iter()
        .find(|command| typed.split_once(' ').is_some_and(|(name, _)| name.eq_ignore_ascii_case(command.word())))
        .map(|command| command.forms()[0]);
    let send = Rc::new(|fields: &super::forms::Fields| {
        Some(fields.get("line"))
            .filter(|line| !line.trim().is_empty())
            .ok_or("Type a command first, such as `run 5`.".into())
    });
    el("div", "console")
        .child(form_sending(screen, Intent::Type, send).child(field).child(submit("Run")))
        .maybe(usage.map(|(usage, _)| text("code", "muted", usage)))
        .child(el("div", "completions").children(options.iter().take(8).map(chip).collect()))
}

fn editor(screen: &Screen, draft: &str) -> El {
    let area = el("textarea", "")
        .attr("name", "script")
        .attr("aria-label", "Whole script")
        .attr("spellcheck", "false")
        .attr("wrap", "off")
        .property("defaultValue", draft);
    let cancel = screen.button("", "Cancel", Intent::ui(|ui| ui.draft = None));
    let buttons = el("div", "actions").child(submit("Run script").attr("class", "strong")).child(cancel);
    form_sending(screen, Intent::Rerun, Rc::new(|fields| Ok(fields.get("script"))))
        .attr("class", "editor")
        .child(area)
        .child(buttons)
}

fn ideas(screen: &Screen) -> El {
    let buttons =
        suggestions(screen.view, screen.past).into_iter().filter_map(|(label, action)| screen.command(&label, action));
    el("div", "ideas").child(text("span", "caps", "Try this, then Play")).children(buttons.collect())
}
