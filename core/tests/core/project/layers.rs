//! Holds the imports to the layers in docs/architecture.md.

use crate::support::{in_package, listing};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &str = "model logs sim history operators timeline twin search explain script trials migrations random reenact state picture offers lesson messages share chaos cli";

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap().to_string_lossy().into()
}

/// Every folder under `folder`, and itself.
fn folders(folder: PathBuf) -> Vec<PathBuf> {
    let inner = listing(&folder).into_iter().filter(|path| path.is_dir()).flat_map(folders);
    inner.chain([folder.clone()]).collect()
}

/// The words that follow `prefix` in a file, or in any file under a folder.
fn named_after(prefix: &str, path: &Path) -> Vec<String> {
    if path.is_dir() {
        return listing(path).iter().flat_map(|inner| named_after(prefix, inner)).collect();
    }
    let is_word = |character: char| character.is_alphanumeric() || character == '_';
    let names = |rest: &str| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').map(|name| name.trim().into()).collect(),
        None => vec![rest.chars().take_while(|&character| is_word(character)).collect::<String>()],
    };
    fs::read_to_string(path).unwrap().split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn each_layer_uses_only_those_before_it() {
    let layers: Vec<&str> = LAYERS.split(' ').collect();
    let modules = listing(&in_package("src")).into_iter().filter(|path| !["bin", "lib"].contains(&&*name_of(path)));
    let mut uses = 0;
    for module in modules {
        let place = layers.iter().position(|layer| *layer == name_of(&module)).expect("every module is a layer");
        for used in named_after("crate::", &module) {
            assert!(layers[..=place].contains(&&*used), "{} uses {used}", layers[place]);
            uses += 1;
        }
    }
    assert!(uses > 100, "{uses}");
}

#[test]
fn the_files_of_a_module_form_no_cycle() {
    let mut checked = 0;
    // The model is plain data, whose types name each other through its root.
    for folder in folders(in_package("src")).iter().filter(|folder| !folder.ends_with("model")) {
        let files = listing(folder).into_iter().filter(|path| path.is_file() && name_of(path) != "mod");
        let left: BTreeMap<_, _> = files.map(|file| (name_of(&file), named_after("super::", &file))).collect();
        // A type imported through the module's root would hide which file it comes from.
        assert!(!left.values().flatten().any(|used| used.starts_with(char::is_uppercase)), "in {}", folder.display());
        checked += remove_leaves(left, &folder.to_string_lossy());
    }
    assert!(checked > 80, "{checked}");
}

#[test]
fn the_parts_of_the_page_form_no_cycle() {
    for folder in ["components", "page"] {
        let parts = listing(&in_package("../web/src").join(folder)).into_iter().filter(|path| name_of(path) != "mod");
        let used_by = |part: &PathBuf| {
            // In a part that is a folder, only its root reaches the other parts through `super`.
            let root = if part.is_dir() { part.join("mod.rs") } else { part.clone() };
            let mut used = [named_after("super::", &root), named_after(&format!("crate::{folder}::"), part)].concat();
            used.retain(|name| *name != name_of(part));
            used
        };
        assert!(remove_leaves(parts.map(|part| (name_of(&part), used_by(&part))).collect(), folder) > 10);
    }
}

/// Takes away whatever uses nothing that is left, until all is gone. Returns how many there were.
#[track_caller]
fn remove_leaves(mut left: BTreeMap<String, Vec<String>>, place: &str) -> usize {
    let count = left.len();
    while let Some(leaf) = left.keys().find(|name| left[*name].iter().all(|used| !left.contains_key(used))).cloned() {
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "in {place}: {left:?}");
    count
}
