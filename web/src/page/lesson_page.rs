use super::article::{CATALOGUE, article, use_json};
use super::playground::{use_page_keys, use_title};
use super::route::Route;
use super::site::{FROM_A_FILE, Site};
use crate::components::{PageLinks, Workbench};
use crate::platform::browser;
use crate::platform::hooks::{use_fetch, use_watch};
use crate::state::{LessonAction, LessonPlayer, Load, Origin, PlaybackAction, Purpose};
use raftlens::lesson::{Catalogue, Drill, Lesson};
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub site: Site,
    pub id: AttrValue,
    /// From 0, as the address has it.
    pub step: usize,
    /// Has the page read its address again.
    pub on_navigate: Callback<()>,
}

#[component]
pub fn LessonPage(props @ Props { site, id, .. }: &Props) -> Html {
    let handle = &site.lesson;
    use_watch(handle);
    use_page_keys(handle);
    let catalogue = use_json::<Catalogue>(CATALOGUE);
    let lesson = use_lesson(props);
    use_step_of_address(props, lesson.clone().flatten());
    let session = handle.session();
    let player = session.lesson.as_ref().filter(|player| player.lesson.id == id.as_str());
    use_title(player.map_or("Lesson".into(), |player| format!("{} ({})", player.lesson.title, player.place() + 1)));
    let Some(player) = player else {
        return match lesson {
            Some(None) => {
                let why = format!("The lesson “{id}” could not be loaded. Check the address and your connection.");
                article("Not found", &why, html! { <a href="#/lessons">{ "All lessons" }</a> })
            }
            _ => article("Loading…", "", Html::default()),
        };
    };
    site.record_progress(player);

    let lessons = catalogue.iter().flatten().flat_map(|catalogue| &catalogue.lessons);
    let is_puzzle = player.lesson.par().is_some();
    let onward = match lessons.skip_while(|listed| listed.lesson != id.as_str()).nth(1) {
        Some(next) if next.par.is_some() == is_puzzle => (
            Route::Lesson(next.lesson.clone(), 0).address().into(),
            if is_puzzle { "Next puzzle" } else { "Next lesson" },
        ),
        _ if id == FROM_A_FILE => (Route::Course.address().into(), "All lessons"),
        _ => (Route::Practice.address().into(), "Practice"),
    };
    let (site, name) = (site.clone(), player.lesson.title.clone());
    let on_take_away = Callback::from(move |_| {
        let moment = site.lesson.session().moment();
        site.open_in_playground(Load::at(moment, Purpose::Reopen(Origin::Named(name.clone()))).into());
    });
    let links = PageLinks { on_take_away: Some(on_take_away), onward: Some(onward), ..PageLinks::default() };
    html! { <main class="workbench"><h1 class="unseen">{ "Lesson" }</h1><Workbench handle={handle.clone()} {links} /></main> }
}

/// None while it is on its way, and Some(None) if there is no such lesson.
#[hook]
fn use_lesson(props: &Props) -> Option<Option<Rc<Lesson>>> {
    let Props { site, id, step, .. } = props;
    let question = Drill::with_id(id).map(|drill| (drill, u32::try_from(*step + 1).unwrap_or(1)));
    // A lesson from a file needs no fetch, but a hook must be called every time.
    let fetched = use_fetch(if id == FROM_A_FILE { CATALOGUE.into() } else { format!("lessons/{id}.json") });
    let lesson = use_memo((fetched, question), |(fetched, question)| match question {
        Some((drill, seed)) => Some(Some(Rc::new(drill.question(*seed)))),
        None if id == FROM_A_FILE => Some(site.lesson_file().map(Rc::new)),
        None => fetched.as_ref().map(|json| Some(Rc::new(Lesson::from_json(json.as_ref()?).ok()?))),
    });
    (*lesson).clone()
}

/// Opens the step that the address names, and gives a step that the reader goes to its address.
#[hook]
fn use_step_of_address(props: &Props, lesson: Option<Rc<Lesson>>) {
    let Props { site, id, step, on_navigate } = props;
    let open_step = |site: &Site, id: &str| {
        site.lesson.session().lesson.as_ref().filter(|it| it.lesson.id == id).map(LessonPlayer::place)
    };
    {
        let site = site.clone();
        use_effect_with((lesson, *step), move |(lesson, step)| {
            let Some(lesson) = lesson.clone() else { return };
            let place = if lesson.question.is_some() { *step } else { (lesson.steps.len() - 1).min(*step) };
            if lesson.id != FROM_A_FILE {
                browser::rename_address(&Route::Lesson(lesson.id.clone(), place).address());
            }
            if open_step(&site, &lesson.id) != Some(*step) {
                let results = site.progress().of(&lesson.id);
                site.lesson.dispatch(LessonAction::Begin(lesson, place, results).into());
            }
        });
    }
    let (id, step, on_navigate, was_open) = (id.to_string(), *step, on_navigate.clone(), use_mut_ref(|| None));
    use_effect_with(open_step(site, &id), move |&open| {
        if let Some((_, open)) = was_open.replace(open).zip(open).filter(|&(_, open)| open != step) {
            browser::visit(&Route::Lesson(id, open).address());
            on_navigate.emit(());
        }
    });
    let handle = site.lesson.clone();
    use_effect_with((), move |()| {
        handle.dispatch(LessonAction::Resume.into());
        move || handle.dispatch(PlaybackAction::Pause.into())
    });
}
