//! The freezer: named critters and populations, kept between launches.

mod frozen;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

pub use self::frozen::{Frozen, MOST_FROZEN};
use super::platform::host::{self, Storage};
use super::platform::worker::now;
use crate::config::plain;
use crate::error::{Error, Result};

/// How the keys of entries begin. Each has a key of its own, so that windows do not overwrite each other's.
const KEY_PREFIX: &str = "frozen-";
const LONGEST_NAME: usize = 60;

#[derive(Clone)]
pub struct Entry {
    pub key: String,
    pub frozen: Arc<Frozen>,
    /// Otherwise it is lost when the window closes.
    pub is_stored: bool,
}

pub struct Freezer {
    pub is_open: bool,
    storage: Storage,
    /// The oldest first.
    pub entries: Vec<Entry>,
    /// The entry that was discarded last, until it is brought back.
    pub discarded: Option<Entry>,
    /// What the user is choosing a file for.
    pub exporting: Option<Arc<Frozen>>,
}

impl Freezer {
    pub fn new(storage: Storage) -> Self {
        let mut freezer = Self { is_open: false, storage, entries: Vec::new(), discarded: None, exporting: None };
        freezer.reload();
        freezer
    }

    pub fn entries(&self) -> impl Iterator<Item = &Frozen> {
        self.entries.iter().map(|entry| &*entry.frozen)
    }

    /// Shows its panel, with what other windows have frozen meanwhile.
    pub fn open(&mut self) {
        self.reload();
        self.is_open = true;
    }

    /// An entry that cannot be read is left in the storage, since another release may have made it.
    fn reload(&mut self) {
        let read = |key: String| {
            let frozen: Frozen = serde_json::from_str(&self.storage.get(&key)?).ok()?;
            (!frozen.specimens.is_empty()).then(|| Entry { key, frozen: frozen.into(), is_stored: true })
        };
        let mut entries: Vec<Entry> = self.entries.iter().filter(|entry| !entry.is_stored).cloned().collect();
        let is_wanted = |key: &String| key.starts_with(KEY_PREFIX) && entries.iter().all(|entry| entry.key != *key);
        let stored: Vec<Entry> = self.storage.keys().into_iter().filter(is_wanted).filter_map(read).collect();
        entries.extend(stored);
        entries.sort_by(|a, b| a.key.cmp(&b.key));
        self.entries = entries;
    }

    /// Adds an entry, and shows it. It is there until the window closes, even if storing it fails.
    pub fn add(&mut self, frozen: Frozen) -> Result<()> {
        self.open();
        let keys = (0..).map(|later| format!("{KEY_PREFIX}{:.0}", now() * 1e6 + f64::from(later)));
        let key = { keys }.find(|key| self.entries.iter().all(|entry| entry.key != *key)).expect("keys never end");
        self.insert(Entry { key, frozen: frozen.into(), is_stored: false })
    }

    /// A name that is taken gets a number.
    fn insert(&mut self, mut entry: Entry) -> Result<()> {
        let wanted: String = entry.frozen.name.chars().take(LONGEST_NAME - 5).collect();
        let names = std::iter::once(wanted.clone()).chain((2..).map(|number| format!("{wanted} ({number})")));
        Arc::make_mut(&mut entry.frozen).name = { names }.find(|name| self.named(name).is_none()).expect("no end");
        let place = self.entries.partition_point(|other| other.key < entry.key);
        self.entries.insert(place, entry);
        self.store(place)
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| plain(&entry.frozen.name) == plain(name))
    }

    fn store(&mut self, place: usize) -> Result<()> {
        let entry = &mut self.entries[place];
        let stored = self.storage.set(&entry.key, &serde_json::to_string(&entry.frozen).expect("it is plain data"));
        entry.is_stored = stored.is_ok();
        let name = &entry.frozen.name;
        stored.map_err(|why| Error::failure(format!("{name} will be lost when you close Hexarium: {why}. Export it.")))
    }

    pub fn rename(&mut self, place: usize, name: &str) -> Result<()> {
        let name = name.trim();
        if name.is_empty() || name.chars().count() > LONGEST_NAME {
            return Err(Error::input(format!("A name has 1 to {LONGEST_NAME} letters.")));
        } else if let Some(other) = self.named(name).filter(|&other| other != place) {
            return Err(Error::input(format!("The freezer already holds {}.", self.entries[other].frozen.name)));
        }
        Arc::make_mut(&mut self.entries[place].frozen).name = name.into();
        self.store(place)
    }

    pub fn discard(&mut self, place: usize) {
        let entry = self.discarded.insert(self.entries.remove(place));
        self.storage.remove(&entry.key);
    }

    pub fn bring_back(&mut self) -> Result<()> {
        self.discarded.take().map_or(Ok(()), |entry| self.insert(entry))
    }

    /// Writes the entry for which the user was asked to choose a file.
    pub fn export(&mut self, path: &Path) -> Result<()> {
        let frozen = self.exporting.take().ok_or_else(|| Error::input("Pick what to export in the freezer."))?;
        host::write(path, |out| frozen.write_genomes(out))
    }

    /// What closing would lose, if anything.
    pub fn at_risk(&self) -> Option<String> {
        let entry = self.entries.iter().find(|entry| !entry.is_stored)?;
        Some(format!("{}, in the freezer", entry.frozen.name))
    }
}
