//! The licences of every crate that is compiled into the wasm.

use super::Outcome;
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

const TARGET: &str = "wasm32-unknown-unknown";

fn cargo(root: &Path, arguments: &[&str]) -> Outcome<String> {
    let output = Command::new("cargo").args(arguments).current_dir(root).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn licence_texts(folder: &Path) -> Outcome<Vec<String>> {
    let mut files: Vec<_> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICEN", "COPYING", "NOTICE", "UNLICENSE"].iter().any(|start| name.starts_with(start))
    });
    files.sort();
    files.iter().map(|file| Ok(fs::read_to_string(file)?.trim().to_owned())).collect()
}

pub fn gather(root: &Path) -> Outcome<String> {
    let tree = cargo(
        root,
        &["tree", "-p", "raftlens-web", "--target", TARGET, "-e", "normal,no-proc-macro", "--prefix", "none"],
    )?;
    let metadata: Value =
        serde_json::from_str(&cargo(root, &["metadata", "--format-version", "1", "--filter-platform", TARGET])?)?;

    let mut notices = String::from("raftlens is licensed under MIT OR Apache-2.0. It includes these crates:\n\n");
    let mut users: BTreeMap<String, Vec<&str>> =
        licence_texts(root)?.into_iter().map(|text| (text, vec!["raftlens"])).collect();
    for package in metadata["packages"].as_array().into_iter().flatten().filter(|package| !package["source"].is_null())
    {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        if tree.lines().any(|line| line.trim_end_matches(" (*)") == name) {
            writeln!(notices, "{name}: {}, {}", field("license"), field("repository"))?;
            for text in licence_texts(&Path::new(field("manifest_path")).with_file_name(""))? {
                users.entry(text).or_default().push(field("name"));
            }
        }
    }
    for (text, crates) in users {
        writeln!(notices, "\n{}\nFor {}:\n\n{text}", "=".repeat(80), crates.join(", "))?;
    }
    Ok(notices)
}
