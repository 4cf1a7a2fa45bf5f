//! Files that a command is asked to write.

use raftlens::cli::Failure;
use raftlens::model::printable;
use same_file::Handle;
use std::fs;
use std::path::{Path, PathBuf};

/// `-` stands for standard input or standard output.
pub fn is_dash(path: &Path) -> bool {
    path == Path::new("-")
}

/// Refuses to write over any of `inputs`, under whatever name.
pub fn write(path: &Path, text: &str, inputs: &[PathBuf]) -> Result<(), Failure> {
    // Opening a pipe or a terminal to look at it could block.
    let identity = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let of_input = |input: &PathBuf| if is_dash(input) { Handle::stdin().ok() } else { identity(input) };
    if identity(path).is_some_and(|output| inputs.iter().filter_map(of_input).any(|input| input == output)) {
        return Err(unwritable(path, &"it is also the input\n  help: choose another name for the output"));
    }
    fs::write(path, text).map_err(|error| unwritable(path, &error))
}

pub fn unwritable(path: &Path, why: &dyn std::fmt::Display) -> Failure {
    Failure::BadInput(format!("error: cannot write {}: {why}", printable(&path.to_string_lossy())))
}

/// JSON lets DEL and the C1 controls through unescaped, and some terminals obey them.
pub fn without_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        if character.is_control() {
            escaped += &format!("\\u{:04x}", u32::from(character));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
