//! Holds core's imports to the layers in docs/architecture.md.

use crate::support::{in_package, listing};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &str = "model sim history operators timeline twin search explain script random state picture offers lesson messages share chaos cli";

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
        let mut left: BTreeMap<_, _> = files.map(|file| (name_of(&file), named_after("super::", &file))).collect();
        // A type imported through the module's root would hide which file it comes from.
        assert!(!left.values().flatten().any(|used| used.starts_with(char::is_uppercase)), "in {}", folder.display());
        while let Some(leaf) = left.keys().find(|name| left[*name].iter().all(|used| !left.contains_key(used))).cloned()
        {
            left.remove(&leaf);
            checked += 1;
        }
        assert!(left.is_empty(), "in {}: {:?}", folder.display(), left.keys());
    }
    assert!(checked > 80, "{checked}");
}
