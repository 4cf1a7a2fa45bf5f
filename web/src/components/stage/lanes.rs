use super::target_menu::TargetMenu;
use crate::components::common::svg::{svg, takes_press, target_of};
use crate::platform::dom;
use crate::platform::hooks::{use_session_handle, use_size};
use crate::state::{LessonAction, Panel, PanelAction, PlaybackAction};
use raftlens::picture::{self, Emphasis, Room, Still, Target};
use web_sys::Element;
use yew::prelude::*;

#[component]
pub fn Lanes() -> Html {
    let handle = use_session_handle();
    let viewport = use_node_ref();
    let size = use_size(&viewport);
    // With the revision at which it opened, since it is about that moment.
    let menu = use_state(|| None::<(Target, Element, u64)>);
    let session = handle.session();
    let (run, panels) = (&session.run, &session.panels);
    let open = (*menu).clone().filter(|(.., revision)| *revision == run.revision());

    let choose = {
        let (handle, menu, revision) = (handle.clone(), menu.setter(), run.revision());
        let opener = open.as_ref().map(|(_, opener, _)| opener.clone());
        let has_menus = panels.has(Panel::Controls) || panels.has(Panel::Inspector);
        Callback::from(move |(target, part): (Target, Element)| {
            let answer = target.subject().and_then(|subject| handle.session().answer_at(subject));
            if let Some(nth) = answer {
                return handle.dispatch(LessonAction::Answer(nth).into());
            }
            menu.set((has_menus && opener.as_ref() != Some(&part)).then_some((target, part, revision)));
            handle.dispatch(PlaybackAction::Pause.into());
            handle.dispatch(PanelAction::Select(target.subject()).into());
        })
    };
    let onclick = dom::when(&choose, |event: MouseEvent| target_of(&event).inspect(|_| event.stop_propagation()));
    let onkeydown = dom::when(&choose, |event: KeyboardEvent| target_of(&event).filter(|_| takes_press(&event)));

    let highlighted = session.highlighted();
    let scene = run
        .scene()
        .moving_from(run.before().filter(|_| !session.playback.is_rushing()))
        .emphasising(Emphasis { selected: panels.selection, highlighted: &highlighted })
        .shown_to(panels.audience());
    let room = |(width, height)| Room { width, height: panels.has_fixed_height().then_some(height) };
    if panels.is_figure() {
        return still_lanes(viewport, size.map(|size| picture::still(&scene, room(size))));
    }
    let close = menu.setter();
    html! {
        <div class="viewport of-lanes" ref={viewport} {onclick} {onkeydown}>
            { size.map(|size| svg(picture::lanes(&scene, room(size)))) }
            if let Some((target, opener, _)) = open {
                <TargetMenu {target} {opener} on_close={move |()| close.set(None)} />
            }
        </div>
    }
}

/// Only to be watched. It takes the focus, so that the keyboard can scroll it.
pub fn still_lanes(viewport: NodeRef, still: Option<Still>) -> Html {
    let (picture, description) = still.map(|still| (still.picture, still.description)).unzip();
    html! {
        <div class="viewport of-lanes" ref={viewport} role="img" aria-label={description.unwrap_or("The cluster".into())} tabindex="0">{ picture.map(svg) }</div>
    }
}
