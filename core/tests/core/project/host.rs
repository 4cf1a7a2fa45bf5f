//! A copy of the host must work without the rest of the project. `./dev soak` builds and tests such a copy.

use crate::support::in_package;
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for item in fs::read_dir(from).unwrap().map(Result::unwrap) {
        assert!(!item.file_type().unwrap().is_symlink(), "{} would point outside a copy", item.path().display());
        if item.path().is_dir() {
            copy_folder(&item.path(), &to.join(item.file_name()));
        } else {
            fs::copy(item.path(), to.join(item.file_name())).unwrap();
        }
    }
}

#[test]
fn a_copy_of_the_host_names_nothing_outside_itself() {
    // Outside the checkout, or Cargo would find the workspace.
    let copy = std::env::temp_dir().join(format!("raftlens-host-{}", std::process::id()));
    copy_folder(&in_package("host"), &copy);
    let cargo = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--offline"]).current_dir(&copy).output();
    fs::remove_dir_all(&copy).unwrap();
    let output = cargo.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let package = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["packages"][0];
    assert_eq!((&package["version"], &package["readme"]), (&env!("CARGO_PKG_VERSION").into(), &"README.md".into()));
    for dependency in package["dependencies"].as_array().unwrap() {
        assert!(dependency["path"].is_null() && dependency["target"].is_null(), "{dependency}");
    }
}
