//! Lists core/scenarios for the page's menu of examples.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/scenarios");
    println!("cargo::rerun-if-changed={}", scenarios.display());
    let mut list = String::from("&[");
    for (folder, group) in [
        ("replication", "Replication"),
        ("host", "Slow disks and pauses"),
        ("membership", "Membership"),
        ("operators", "Operators"),
        ("faults", "Known faults of raft-rs"),
        ("stuck", "Where raft-rs gets stuck"),
    ] {
        let mut files =
            fs::read_dir(scenarios.join(folder))?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
        files.sort();
        for file in files {
            // A scenario's first line is a comment that holds its title.
            let text = fs::read_to_string(&file)?;
            let title = text.lines().next().unwrap_or_default().trim_start_matches(['#', ' ']);
            let path = format!("{folder}/{}", file.file_name().unwrap_or_default().display());
            let _ = write!(list, "Example {{ group: {group:?}, title: {title:?}, path: {path:?} }},");
        }
    }
    fs::write(Path::new(&env::var("OUT_DIR").map_err(io::Error::other)?).join("examples.rs"), list + "]")
}
