//! Lists core/scenarios for the page's examples, finds the host's lines that the inspector shows,
//! and prepares for the wasm to be split if ./dev asks for that.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs, io};

/// Each phase's method, and a piece of the line in it that matters most.
const PHASES: [(&str, &str); 4] = [
    ("take_ready", "raw.ready()"),
    ("synced", "on_persist_ready"),
    ("apply", "store.apply"),
    ("due_reads", "answer_reads"),
];

fn main() -> io::Result<()> {
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    println!("cargo::rustc-check-cfg=cfg(split)\ncargo::rerun-if-env-changed=RAFTLENS_SPLIT");
    if env::var_os("RAFTLENS_SPLIT").is_some() {
        // The splitter finds each function's callers from the relocations.
        println!("cargo::rustc-cfg=split\ncargo::rustc-link-arg-bins=--emit-relocs");
    }
    fs::write(Path::new(&out).join("examples.rs"), examples()?)?;
    fs::write(Path::new(&out).join("phases.rs"), phases()?)
}

fn phases() -> io::Result<String> {
    let host = Path::new(env!("CARGO_MANIFEST_DIR")).join("../core/host/src/node.rs");
    println!("cargo::rerun-if-changed={}", host.display());
    let source = fs::read_to_string(host)?;
    let find = |&(method, piece)| {
        let from_its_start =
            (1..).zip(source.lines()).skip_while(|(_, line)| !line.contains(&format!("pub fn {method}(")));
        let found = from_its_start.take_while(|(_, line)| *line != "    }").find(|(_, line)| line.contains(piece));
        let (number, line) =
            found.ok_or_else(|| io::Error::other(format!("the host's `{method}` has no `{piece}`")))?;
        Ok((method, number, line.trim()))
    };
    Ok(format!("{:?}", PHASES.iter().map(find).collect::<io::Result<Vec<(&str, u32, &str)>>>()?))
}

fn examples() -> io::Result<String> {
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
    Ok(list + "]")
}
