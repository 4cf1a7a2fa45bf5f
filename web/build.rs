//! Lists core/scenarios for the page's examples, and prepares for the wasm to be split if ./dev asks for that.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    println!("cargo::rustc-check-cfg=cfg(split)\ncargo::rerun-if-env-changed=RAFTLENS_SPLIT");
    if env::var_os("RAFTLENS_SPLIT").is_some() {
        // The splitter finds each function's callers from the relocations.
        println!("cargo::rustc-cfg=split\ncargo::rustc-link-arg-bins=--emit-relocs");
    }
    fs::write(Path::new(&out).join("examples.rs"), examples()?)
}

fn examples() -> io::Result<String> {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/scenarios");
    println!("cargo::rerun-if-changed={}", scenarios.display());
    let mut list = String::from("&[");
    for (folder, group) in [
        ("paper", "The Raft paper"),
        ("replication", "Replication"),
        ("host", "Slow disks and pauses"),
        ("membership", "Membership"),
        ("operators", "Operators"),
        ("disasters", "Disasters"),
        ("rules", "Broken rules"),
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
    Ok(list + "]")
}
