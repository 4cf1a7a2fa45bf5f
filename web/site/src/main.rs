//! Finishes the site that Trunk has staged: lessons, styles, the first frame and the
//! licence notices. Trunk runs it after every build, so a broken lesson fails the build.

mod notices;

use raftlens::cli::Course;
use raftlens::picture::{self, Emphasis};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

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
    let course = Course::load(&[root.join("lessons")])?;
    course.write_lessons(&site.join("lessons"))?;
    fs::write(site.join("course.json"), serde_json::to_string(&course.catalogue)?)?;

    let read = |name: &str| fs::read_to_string(root.join("static").join(name));
    let lens_css = [picture::PALETTE_CSS, picture::PICTURE_CSS, &read("controls.css")?, &read("lens.css")?].concat();
    fs::write(site.join("raftlens.css"), &lens_css)?;

    // With its styles and the cluster inline, the page paints from its first response.
    let opening = raftlens::script::play(&read("opening.raft")?)?;
    let cluster = picture::cluster(&opening.view(), opening.past(), &[], Emphasis::default(), picture::CLUSTER_SIZE);
    let index = site.join("index.html");
    let page = fill(&fs::read_to_string(&index)?, "/* styles */", &without_comments(&(lens_css + &read("page.css")?)))?;
    fs::write(index, fill(&page, "<!-- first frame -->", &cluster.to_string())?)?;

    Ok(fs::write(site.join("NOTICES.txt"), notices::gather(root)?)?)
}

fn fill(page: &str, marker: &str, content: &str) -> Outcome<String> {
    let (before, after) = page.split_once(marker).ok_or_else(|| format!("index.html has no {marker}"))?;
    Ok([before, content, after].concat())
}

/// The stylesheets keep each comment on a line of its own.
fn without_comments(css: &str) -> String {
    css.lines().map(str::trim).filter(|line| !line.starts_with("/*")).collect()
}
