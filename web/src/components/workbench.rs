//! Lays the panels out around one store.

use super::common::{more_below, pace};
use super::deferred::{Deferred, Part};
use super::double_clicks::use_double_click_guard;
use super::keys::on_key;
use super::lesson::LessonStepProps;
use super::narration::{Narration, Notices};
use super::stage::Stage;
use super::toolbar::Toolbar;
use super::transport::Transport;
use super::ways_out::WaysOutProps;
use crate::platform::hooks::{Watched, use_watch};
use crate::platform::{SessionHandle, browser, dom};
use crate::state::{Panel, PanelAction};
use raftlens::lesson::Detail;
use raftlens::model::Keyword;
use raftlens::picture::Target;
use raftlens::script::print_script;
use web_sys::Element;
use yew::prelude::*;

/// Ways out to the page around a workbench.
#[derive(Clone, Default, PartialEq)]
pub struct PageLinks {
    pub on_new_cluster: Option<Callback<MouseEvent>>,
    pub on_many_seeds: Option<Callback<MouseEvent>>,
    /// Opens the lesson's moment in the playground.
    pub on_take_away: Option<Callback<MouseEvent>>,
    /// The address that a lesson's last step leads to, and the link's label.
    pub onward: Option<(AttrValue, &'static str)>,
    pub of_widget: Option<WaysOutProps>,
}

impl PageLinks {
    fn playground(&self) -> AttrValue {
        self.of_widget
            .as_ref()
            .map_or_else(|| browser::page_address().into(), |ways| ways.playground.clone().unwrap_or_default())
    }
}

#[derive(Properties, PartialEq)]
pub struct WorkbenchProps {
    pub handle: SessionHandle,
    #[prop_or_default]
    pub links: PageLinks,
}

#[component]
pub fn Workbench(WorkbenchProps { handle, links }: &WorkbenchProps) -> Html {
    let watched = use_watch(handle);
    let root = use_node_ref();
    use_double_click_guard(&root);
    use_kept_focus(&root);
    use_rescue_copy(&root, handle);
    let session = handle.session();
    let panels = &session.panels;
    if panels.is_figure() {
        return html! { <ContextProvider<Watched> context={watched}><Deferred part={Part::Figure} /></ContextProvider<Watched>> };
    }
    let deferred = |part| html! { <Deferred {part} /> };
    let onkeydown = {
        let handle = handle.clone();
        move |event| on_key(&handle, &event)
    };
    let (pointed_at, has_side) = (panels.pointed_at, panels.tab().is_some() || panels.shows_script());
    let onmouseover = handle.translate(move |event: MouseEvent| {
        let named = dom::around(&event, "[data-names]").and_then(|word| word.get_attribute("data-names"));
        let subject = named.and_then(|name| Target::parse(&name)?.subject());
        (subject != pointed_at).then(|| PanelAction::PointAt(subject).into())
    });
    let class = classes!(
        "lens",
        if panels.is_widget() { "widget" } else { "whole" },
        session.lesson.is_some().then_some("guided"),
        session.lesson.as_ref().filter(|player| player.lesson.is_wide()).map(|_| "with-wide-prose"),
        session.run.twin().map(|_| "with-twin"),
        has_side.then_some("with-side"),
        panels.is_presenting.then_some("presenting"),
        pace(&session),
        Detail::ALL
            .iter()
            .filter(|&&detail| session.hides(detail))
            .map(|detail| format!("without-{detail}"))
            .collect::<Classes>(),
    );
    html! {
        <ContextProvider<Watched> context={watched}>
            <div {class} ref={root} tabindex="-1" {onkeydown} {onmouseover}>
                // In a widget the words grow downwards, so Back and Next stay put only above them.
                if session.lesson.is_some() && panels.is_widget() { { deferred(Part::LessonNav(None)) } }
                <Toolbar on_new_cluster={links.on_new_cluster.clone()} on_many_seeds={links.on_many_seeds.clone()} />
                <Stage twins={deferred(Part::TwinStages)} views={deferred(Part::Views)} />
                <Notices />
                <div class="reading">
                    if panels.has(Panel::Sentence) && !session.hides(Detail::Sentence) { <Narration twin_words={deferred(Part::TwinWords)} stall_answer={deferred(Part::StallAnswer)} /> }
                    if session.lesson.is_some() { { deferred(Part::LessonStep(LessonStepProps { playground: links.playground(), on_take_away: links.on_take_away.clone() })) } }
                    if has_side && session.lesson.is_some() { { more_below("The panel is below") } }
                    if has_side {
                        <div class="side">
                            if let Some(tab) = panels.tab() { { deferred(Part::Inspector(tab)) } }
                            if panels.shows_script() && session.lesson.is_none() { { deferred(Part::Script) } }
                        </div>
                    }
                </div>
                if session.lesson.is_some() && !panels.is_widget() { { deferred(Part::LessonNav(links.onward.clone())) } }
                if panels.has(Panel::Controls) { <Transport /> }
                if let Some(ways) = &links.of_widget { { deferred(Part::WaysOut(ways.clone())) } }
            </div>
        </ContextProvider<Watched>>
    }
}

/// The focused button may go with the message that it drops, and the keys would then be lost.
#[hook]
fn use_kept_focus(root: &NodeRef) {
    let focused = root.cast::<Element>().filter(dom::has_focus);
    use_effect(move || focused.filter(|root| !dom::has_focus(root)).iter().for_each(dom::focus));
}

/// Leaves the script where host.js can find it if the wasm aborts.
#[hook]
fn use_rescue_copy(root: &NodeRef, handle: &SessionHandle) {
    let copied = use_mut_ref(|| None);
    let (root, handle) = (root.clone(), handle.clone());
    use_effect(move || {
        let (session, mut copied) = (handle.session(), copied.borrow_mut());
        if let Some(root) = root.cast().filter(|_| copied.is_none_or(|edits| session.is_due_to_be_kept(edits))) {
            *copied = Some(session.run.edits());
            browser::keep_for_rescue(&root, &print_script(session.run.timeline()));
        }
    });
}
