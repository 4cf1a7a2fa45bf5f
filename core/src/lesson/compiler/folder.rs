use crate::lesson::Listing;
use std::path::{Path, PathBuf};

/// What a lesson can refer to beside itself: the glossary, other lessons and source files.
#[derive(Default)]
pub struct Folder {
    pub path: PathBuf,
    pub glossary: Vec<Listing>,
}

/// The file's name without its extension, or the number that orders it: `04-veto.md` is `veto`.
pub fn id_of(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default().to_string_lossy();
    stem.split_once('-').filter(|(number, _)| number.parse::<u32>().is_ok()).map_or(&*stem, |(_, name)| name).into()
}
