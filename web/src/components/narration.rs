//! The sentence: the most important thing that just happened, and the rule behind it.

use super::dom::{El, el, sentence, text};
use super::{Screen, stalls};
use crate::state::Intent;
use raftlens::explain::{self, Rule, Subject};
use raftlens::model::printable;
use raftlens::script;
use raftlens::timeline::Line;

pub fn panel(screen: &Screen) -> El {
    let session = screen.session;
    let notice = session.notice.as_ref().map(|notice| {
        let dismiss = screen.button("small", "Dismiss", Intent::Notify(None));
        el("div", "notice").child(sentence("p", "", notice).attr("role", "alert")).child(dismiss)
    });
    let loading = session.loading.as_ref().map(|loading| {
        let bar = el("progress", "")
            .attr("max", "100")
            .attr("value", &loading.percent().to_string())
            .attr("aria-label", "Playing the script");
        el("div", "notice busy").child(text("p", "", "Playing the script…")).child(bar).child(screen.button(
            "small",
            "Cancel",
            Intent::Cancel,
        ))
    });
    let stuck = explain::stuck(screen.view, screen.past)
        .map(|why| sentence("p", "stuck", &why.text.to_string()).attr("role", "status"));
    el("section", "narration")
        .maybe(detour(screen))
        .maybe(stuck)
        .maybe(loading)
        .maybe(notice)
        .maybe(screen.layout.shows("sentence").then(|| told(screen)))
        .maybe(session.stalls.as_deref().map(|stalls| stalls::report(screen, stalls)))
}

fn told(screen: &Screen) -> El {
    let (session, timeline) = (screen.session, &screen.session.timeline);
    let headline = explain::headline(timeline);
    // A message moved by hand deserves a word even if it was routine; one that Play moved does not.
    let step = timeline.events_of(timeline.cursor());
    let is_by_hand = timeline
        .current_line()
        .is_some_and(|line| matches!(&timeline.lines()[line], Line::Act(raftlens::model::Action::Deliver(_), _)));
    let is_routine = is_by_hand && headline.as_ref().is_none_or(|(id, _)| !step.contains(id));
    let aside = is_routine.then(|| explain::most_important(screen.past, step)).flatten();

    // A screen reader cannot keep up with more than about a sentence a second.
    let is_hurried = session.playback.playing && session.playback.step_millis() < 900;
    let mut live =
        el("div", "told").attr("aria-live", if is_hurried { "off" } else { "polite" }).state("aria-atomic", true);
    live = live.maybe(script::caption(timeline).map(|caption| text("p", "caption", &printable(&caption))));
    let Some((id, headline)) = headline else {
        let quiet = if timeline.cursor() == 0 {
            "Nothing has happened yet. Press Play to let time pass."
        } else {
            "Nothing of note has happened lately."
        };
        return el("div", "telling").child(live.child(text("p", "sentence", quiet))).maybe(stalls::button(screen));
    };
    let when = text("span", "when", &format!("tick {}", screen.past.event(id).tick));
    live =
        live.child(el("p", "sentence").child(when).text(" ").child(sentence("span", "", &headline.text.to_string())));
    let lull = screen.view.tick - screen.past.event(id).tick;
    let lull = (lull > 3 && aside.is_none())
        .then(|| text("p", "muted", &format!("That was {lull} ticks ago.")).attr("aria-hidden", "true"));
    live = live.maybe(lull).maybe(aside.map(|(_, aside)| sentence("p", "muted", &format!("Just now: {}", aside.text))));

    let is_open = session.ui.shows_rule;
    let why = headline.rule.map(|_| {
        screen.button("small", "Why?", Intent::ui(|ui| ui.shows_rule ^= true)).state("aria-expanded", is_open)
    });
    let entry =
        headline.subject.filter(|subject| matches!(subject, Subject::Entry(_)) && screen.layout.shows("inspector"));
    let follow = entry.map(|entry| screen.button("small", "Its life", Intent::Select(Some(entry))));
    el("div", "telling")
        .child(live)
        .child(el("div", "asks").maybe(why).maybe(follow))
        .maybe(stalls::button(screen))
        .maybe(headline.rule.filter(|_| is_open).map(rule))
}

fn rule(rule: Rule) -> El {
    el("div", "rule").child(text("strong", "", rule.title())).child(text("p", "", rule.text())).child(text(
        "p",
        "muted",
        rule.source(),
    ))
}

fn detour(screen: &Screen) -> Option<El> {
    let detour = screen.session.detour.as_ref()?;
    let entry =
        screen.past.entry(detour.entry).map_or("the entry".into(), |record| explain::words::label(&record.entry));
    let title = format!("A possible future, in which {entry} is {}: ", detour.ending);
    let about = match detour.edit == screen.session.edits {
        true => el("p", "").child(text("strong", "", &title)).child(text(
            "code",
            "",
            &super::inspector::script_of(&detour.commands),
        )),
        false => el("p", "").child(text("strong", "", "A possible future, which you are now steering.")),
    };
    Some(el("div", "detour").child(about).child(screen.button("small strong", "Back to the present", Intent::ComeHome)))
}
