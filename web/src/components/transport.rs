//! The timeline, and the buttons that move through it.

use super::Screen;
use super::dom::{El, el, text, value_of};
use crate::state::{Intent, SPEEDS};
use raftlens::explain::Mark;
use raftlens::lesson::Control;
use raftlens::model::{Action, Keyword, MessageFilter};
use std::rc::Rc;

pub fn panel(screen: &Screen) -> El {
    let (playback, cursor) = (&screen.session.playback, screen.session.timeline.cursor());
    let backward = |label, path, to| {
        with_icon(screen.button("", "", Intent::Seek(to)), path, label).attr_if(cursor == 0, "aria-disabled", "true")
    };
    let play = match playback.playing {
        true => with_icon(screen.button("strong play", "", Intent::Pause), "M2 1h3v10H2zM7 1h3v10H7z", "Pause"),
        false => with_icon(screen.button("strong play", "", Intent::Play), "M2 1l9 5-9 5z", "Play"),
    };
    let frozen = screen.view.frozen();
    let oldest = screen.view.messages.iter().find(|flight| !flight.held && !frozen.contains(flight.message.to));
    let message = match oldest {
        Some(flight) => screen.command("Message", Action::Deliver(MessageFilter::Id(flight.message.id))),
        None => screen
            .allows(Control::Messages)
            .then(|| screen.unavailable("Message", "No message is waiting to be delivered.")),
    };
    let buttons = el("div", "actions")
        .child(backward("Start", "M1 1h2v10H1zM11 1v10L4 6z", 0).attr("class", "icon-only"))
        .child(backward("Back", "M10 1v10L2 6z", cursor.saturating_sub(1)))
        .child(play)
        .child(
            with_icon(screen.button("", "", Intent::Step), "M1 1l7 5-7 5zM9 1h2v10H9z", "Step")
                .attr("title", "Deliver what is in flight, then tick"),
        )
        .maybe(message)
        .maybe(screen.command("Tick", Action::Tick { count: 1, on: None }))
        .child(speed(screen));
    let jump = |mark: Mark| {
        screen
            .button("small", mark.word(), Intent::Jump(mark))
            .attr("aria-label", &format!("Next {mark}"))
            .attr("data-mark", mark.word())
    };
    let jumps = el("div", "actions jumps")
        .child(text("span", "caps", "Next"))
        .children([Mark::Election, Mark::Commit, Mark::Overwrite].map(jump).into());
    let has_jumps = screen.session.tour.is_none() && !screen.layout.is_widget();
    el("section", "transport").child(buttons).child(timeline(screen)).maybe(has_jumps.then_some(jumps))
}

fn with_icon(button: El, path: &str, label: &str) -> El {
    let icon =
        el("svg", "icon").attr("viewBox", "0 0 12 12").state("aria-hidden", true).child(el("path", "").attr("d", path));
    button.child(icon).child(text("span", "", label))
}

fn speed(screen: &Screen) -> El {
    let current = screen.session.playback.speed;
    let option = |(nth, (label, _)): (usize, &(&str, u32))| {
        text("option", "", label).attr("value", &nth.to_string()).attr_if(nth == current, "selected", "")
    };
    let on_change = screen.on(Rc::new(|event: yew::Event| value_of(&event).parse().ok().map(Intent::Speed)));
    el("select", "")
        .attr("aria-label", "Speed")
        .on_change(on_change)
        .children(SPEEDS.iter().enumerate().map(option).collect())
}

fn timeline(screen: &Screen) -> El {
    const PLACES: usize = 50;
    let timeline = &screen.session.timeline;
    let end = timeline.end().max(1);
    // Marks closer than the eye can part are drawn once.
    let mut taken = [[false; PLACES + 1]; 4];
    let marks = screen
        .session
        .marks
        .all
        .iter()
        .filter(|(cursor, mark)| !std::mem::replace(&mut taken[*mark as usize][cursor * PLACES / end], true));
    let mark = |&(cursor, mark): &(usize, Mark)| {
        let permille = cursor * 1000 / end;
        let glyph = ["◆", "●", "✕", "▲"][mark as usize];
        text("text", "", glyph)
            .attr("data-mark", mark.word())
            .attr("x", &format!("{}.{}%", permille / 10, permille % 10))
            .attr("y", "9")
    };
    let tick = format!("tick {}", screen.view.tick);
    let on_input = screen.on(Rc::new(|event: yew::InputEvent| value_of(&event).parse().ok().map(Intent::Seek)));
    let slider =
        el("input", "").attr("type", "range").attr("max", &timeline.end().to_string()).attr("aria-label", "Timeline");
    // As a property, the value is set after `max`, which would otherwise clamp it.
    let slider = slider
        .attr("aria-valuetext", &format!("step {}, {tick}", timeline.cursor()))
        .property("value", &timeline.cursor().to_string())
        .on_input(on_input);
    let track = el("div", "track")
        .child(el("svg", "marks").state("aria-hidden", true).children(marks.map(mark).collect()))
        .child(slider);
    el("div", "timeline").child(track).child(text("span", "clock", &tick))
}
