//! Some places in the site have an HTML file of their own, which search engines and chat tools can read.
//! `#/lessons/who-leads/3` is then shown as `lesson-who-leads.html#3`. web/site writes those files.

const PAGES: [&str; 7] = ["practice", "glossary", "rules", "messages", "logs", "timeouts", "embedding"];

/// None for a place that is only in the site's main file.
pub fn address_of(fragment: &str) -> Option<String> {
    let split = |text: &str| {
        text.split_once('/').map_or((text.to_owned(), String::new()), |(head, rest)| (head.into(), rest.into()))
    };
    let (file, rest) = match split(fragment.strip_prefix("#/")?) {
        (head, rest) if head == "lessons" && rest.is_empty() => ("course".into(), rest),
        (head, rest) if head == "lessons" => (format!("lesson-{}", split(&rest).0), split(&rest).1),
        (head, rest) if PAGES.contains(&head.as_str()) => (head, rest),
        _ => return None,
    };
    Some(format!("{file}.html#{rest}").trim_end_matches('#').into())
}

/// The place that `file` stands for, if it is one of those. Some hosts take `.html` out of an address.
pub fn fragment_of(file: &str) -> Option<String> {
    match file.trim_end_matches(".html") {
        "course" => Some("#/lessons".into()),
        page if PAGES.contains(&page) => Some(format!("#/{page}")),
        page => Some(format!("#/lessons/{}", page.strip_prefix("lesson-")?)),
    }
}

#[test]
fn a_place_and_its_file_lead_to_each_other() {
    for (fragment, file, rest) in [
        ("#/lessons", "course.html", ""),
        ("#/lessons/a-b", "lesson-a-b.html", "3"),
        ("#/logs", "logs.html", "1,2/none"),
    ] {
        assert_eq!(address_of(&format!("{fragment}/{rest}")).unwrap(), format!("{file}#{rest}").trim_end_matches('#'));
        assert_eq!(
            [fragment_of(file), fragment_of(file.trim_end_matches(".html"))],
            [Some(fragment.into()), Some(fragment.into())]
        );
    }
    assert_eq!(
        [address_of("#/play"), address_of(""), fragment_of("index.html"), fragment_of("")],
        [None, None, None, None]
    );
}
