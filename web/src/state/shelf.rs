//! The runs and drafts that are kept in the browser, one to a key. docs/formats.md describes the text.

use raftlens::share::Moment;
use std::cmp::Reverse;

const PREFIX: &str = "raftlens.shelf.";
const HEADER: &str = "raftlens-shelf 1";

/// Such as `localStorage`.
pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// False if it is full or blocked.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
}

#[derive(Clone, Debug, PartialEq)]
pub enum ItemContent {
    Run(Moment),
    Draft(String),
    /// The stored text, and why it cannot be read.
    Unreadable(String, String),
}

impl ItemContent {
    pub(super) fn of_saved_run(saved: &str) -> Self {
        Moment::from_saved(saved).map_or_else(|why| Self::Unreadable(saved.into(), why.to_string()), Self::Run)
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Run(Moment { script: text, .. }) | Self::Draft(text) | Self::Unreadable(text, _) => text,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub key: String,
    pub name: String,
    /// In milliseconds since 1970, or 0 if that is not known.
    pub saved_at: u64,
    pub content: ItemContent,
}

impl Item {
    fn parse(key: &str, text: &str) -> Self {
        let item = |name: &str, saved_at, content| Self { key: key.into(), name: name.into(), saved_at, content };
        let parsed = || {
            let (kind, rest) = text.strip_prefix(HEADER)?.strip_prefix(' ')?.split_once(' ')?;
            let (saved_at, rest) = rest.split_once('\n')?;
            let (name, body) = rest.split_once('\n')?;
            Some(item(
                name,
                saved_at.parse().ok()?,
                if kind == "draft" { ItemContent::Draft(body.into()) } else { ItemContent::of_saved_run(body) },
            ))
        };
        let why = "it is damaged, or from a later raftlens";
        parsed().unwrap_or_else(|| item("Unknown item", 0, ItemContent::Unreadable(text.into(), why.into())))
    }

    fn print(&self) -> String {
        let (kind, body) = match &self.content {
            ItemContent::Run(moment) => ("run", moment.to_saved()),
            ItemContent::Draft(text) => ("draft", text.clone()),
            ItemContent::Unreadable(text, _) => ("run", text.clone()),
        };
        format!("{HEADER} {kind} {}\n{}\n{body}", self.saved_at, self.name.replace(['\n', '\r'], " "))
    }
}

pub struct Shelf {
    pub(super) storage: Box<dyn Storage>,
    /// What the storage has refused. It lasts as long as the tab.
    unsaved: Vec<Item>,
    /// Tells this tab's keys from those of others.
    tab: u32,
    keys_made: u32,
}

impl Shelf {
    pub fn new(storage: Box<dyn Storage>, tab: u32) -> Self {
        Self { storage, unsaved: Vec::new(), tab, keys_made: 0 }
    }

    /// Latest first.
    pub fn items(&self) -> Vec<Item> {
        let keys =
            self.storage.keys().into_iter().filter(|key| key.starts_with(PREFIX) && self.unsaved_at(key).is_none());
        let mut items: Vec<Item> = keys.filter_map(|key| self.get(&key)).chain(self.unsaved.clone()).collect();
        items.sort_by_key(|item| (Reverse(item.saved_at), item.key.clone()));
        items
    }

    pub fn get(&self, key: &str) -> Option<Item> {
        self.unsaved_at(key).cloned().or_else(|| Some(Item::parse(key, &self.storage.get(key)?)))
    }

    pub fn unsaved(&self) -> &[Item] {
        &self.unsaved
    }

    pub fn unsaved_at(&self, key: &str) -> Option<&Item> {
        self.unsaved.iter().find(|item| item.key == key)
    }

    pub fn new_key(&mut self) -> String {
        self.keys_made += 1;
        format!("{PREFIX}{}.{}", self.tab, self.keys_made)
    }

    /// Returns its key. If the storage refuses a change, that is a new one: by the time that there is
    /// room, another tab may have written under the old.
    pub fn put(&mut self, item: Item) -> String {
        self.unsaved.retain(|earlier| earlier.key != item.key);
        if self.storage.set(&item.key, &item.print()) {
            return item.key;
        }
        let key = if self.storage.get(&item.key).is_some() { self.new_key() } else { item.key };
        self.unsaved.push(Item { key: key.clone(), ..item });
        key
    }

    /// Every item as it is stored, even one that cannot be read.
    pub fn export(&self) -> Vec<String> {
        let text = |item: &Item| self.storage.get(&item.key).unwrap_or_else(|| item.print());
        self.items().iter().map(text).collect()
    }

    /// Adds the items that are not here yet, and returns how many those are. It replaces nothing.
    pub fn import(&mut self, texts: &[String]) -> usize {
        let mut known = self.items();
        let before = known.len();
        for text in texts {
            let item = Item::parse(&self.new_key(), text);
            if !known.iter().any(|other| (&other.name, &other.content) == (&item.name, &item.content)) {
                if !self.storage.set(&item.key, text) {
                    self.unsaved.push(item.clone());
                }
                known.push(item);
            }
        }
        known.len() - before
    }

    pub fn rename(&mut self, key: &str, name: &str) {
        if let Some(item) = self.get(key).filter(|item| item.name != name) {
            self.put(Item { name: name.into(), ..item });
        }
    }

    /// There may then be room for what could not be saved.
    pub fn remove(&mut self, key: &str) {
        self.storage.remove(key);
        for item in std::mem::take(&mut self.unsaved).into_iter().filter(|item| item.key != key) {
            self.put(item);
        }
    }
}
