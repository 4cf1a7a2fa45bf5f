//! Finishes the site that Trunk has staged: the wasm, lessons, styles, each page's file and the
//! licence notices. Trunk runs it after every build, so a broken lesson fails the build.

mod first_screens;
mod notices;
mod pages;
mod prose;
mod split;

use raftlens::cli::Course;
use raftlens::lesson::Drill;
use raftlens::model::Keyword;
use raftlens::picture;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const STYLESHEETS: [&str; 9] = [
    "controls.css",
    "stage.css",
    "narration.css",
    "panels.css",
    "lesson.css",
    "prose.css",
    "layout.css",
    "twins.css",
    "figure.css",
];
fn main() -> ExitCode {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let site = env::var_os("TRUNK_STAGING_DIR").map_or(root.join("dist"), PathBuf::from);
    match finish(&root, &site) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn finish(root: &Path, site: &Path) -> Outcome {
    let course = Course::check(&[root.join("lessons")])?;
    fs::create_dir_all(site.join("lessons"))?;
    let lessons: Vec<_> =
        course.lessons.iter().cloned().chain(Drill::ALL.iter().map(|drill| drill.question(1))).collect();
    for lesson in &lessons {
        fs::write(site.join(format!("lessons/{}.json", lesson.id)), serde_json::to_string(lesson)?)?;
    }
    fs::write(site.join("course.json"), serde_json::to_string(&course.catalogue)?)?;
    fs::write(site.join("messages.json"), serde_json::to_string(&course.index)?)?;

    let read = |name: &str| fs::read_to_string(root.join("static").join(name));
    let own_css = STYLESHEETS.map(read).into_iter().collect::<Result<String, _>>()?;
    let lens_css = picture::STYLESHEET.concat() + &own_css;
    fs::write(site.join("raftlens.css"), lens_css.clone() + &read("widget.css")?)?;

    // With its styles and the lanes inline, the page paints from its first response.
    let template = fs::read_to_string(site.join("index.html"))?;
    let template = fill(&template, "/* styles */", &without_comments(&(lens_css + &read("page.css")?)))?;
    let link_script = env::var_os("RAFTLENS_SPLIT").map(|_| split::split(root, site)).transpose()?;
    let preload = link_script.map(|script| format!(r#"<link rel="modulepreload" href="{script}" />"#));
    let template = fill(&template, "<!-- link script -->", &preload.unwrap_or_default())?;
    let main = first_screens::main(&read("opening.raft")?, &read("door.raft")?, &read("invitation.html")?)?;
    for page in pages::all(main, &lessons, &course.catalogue)? {
        let html = fill(&template, "<!-- about the page -->", &page.head().into_string())?;
        fs::write(
            site.join(format!("{}.html", page.file)),
            fill(&html, "<!-- first screen -->", &page.body.into_string())?,
        )?;
    }

    Ok(fs::write(site.join("NOTICES.txt"), notices::gather(root)?)?)
}

fn fill(page: &str, marker: &str, content: &str) -> Outcome<String> {
    let (before, after) = page.split_once(marker).ok_or_else(|| format!("a file of the site has no {marker}"))?;
    Ok([before, content, after].concat())
}

/// The stylesheets keep each comment on a line of its own.
fn without_comments(css: &str) -> String {
    css.lines().map(str::trim).filter(|line| !line.starts_with("/*")).collect()
}
