//! One name stands for one type.

use crate::support::{files_under, in_package};
use std::collections::BTreeMap;
use std::fs;

/// Each component has its `Props`, and each of the program's commands its `Arguments`.
const CONVENTIONAL: [&str; 2] = ["Props", "Arguments"];

#[test]
fn no_two_types_have_the_same_name() {
    let mut places = BTreeMap::<String, Vec<_>>::new();
    let files = ["src", "../web/src"].into_iter().flat_map(|folder| files_under(&in_package(folder)));
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")) {
        for item in syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap().items {
            let name = match item {
                syn::Item::Struct(item) => item.ident,
                syn::Item::Enum(item) => item.ident,
                syn::Item::Trait(item) => item.ident,
                syn::Item::Type(item) => item.ident,
                _ => continue,
            };
            places.entry(name.to_string()).or_default().push(file.clone());
        }
    }
    assert!(places.len() > 200, "{}", places.len());
    places.retain(|name, files| files.len() > 1 && !CONVENTIONAL.contains(&name.as_str()));
    assert!(places.is_empty(), "{places:#?}");
}
