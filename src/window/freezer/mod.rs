//! The freezer: named critters and populations, kept between launches.

mod frozen;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::Arc;

pub use self::frozen::{Frozen, MOST_FROZEN};
use super::platform::host::{self, Storage};
use crate::config::plain;
use crate::error::{Error, Result};

/// How the keys of entries begin. Each has a key of its own, so that windows do not overwrite each other's.
const KEY_PREFIX: &str = "frozen-";
const LONGEST_NAME: usize = 60;

#[derive(Clone)]
pub struct FreezerEntry {
    pub key: String,
    pub frozen: Arc<Frozen>,
    /// Otherwise it is lost when the window closes.
    pub is_stored: bool,
}

pub struct Freezer {
    pub is_open: bool,
    storage: Storage,
    /// The oldest first.
    pub entries: Vec<FreezerEntry>,
    /// What the user is choosing a file for.
    pub exporting: Option<Arc<Frozen>>,
}

impl Freezer {
    pub fn new(storage: Storage) -> Self {
        let mut freezer = Self { is_open: false, storage, entries: Vec::new(), exporting: None };
        freezer.follow_storage();
        freezer
    }

    pub fn entries(&self) -> impl Iterator<Item = &Frozen> {
        self.entries.iter().map(|entry| &*entry.frozen)
    }

    /// What to add to any promise that entries are kept.
    pub fn caveat(&self) -> Option<&'static str> {
        self.storage.caveat()
    }

    /// Takes in what other windows have frozen, renamed and discarded. Call it every frame.
    /// An entry that cannot be read is left in the storage, since a later release may have made it.
    pub fn follow_storage(&mut self) {
        for key in self.storage.changed_keys(KEY_PREFIX) {
            let stored = self.storage.get(&key).and_then(|text| Frozen::from_stored(&text));
            self.entries.retain(|entry| entry.key != key);
            self.entries.extend(stored.map(|frozen| FreezerEntry { key, frozen: frozen.into(), is_stored: true }));
        }
        self.entries.sort_by(|a, b| a.key.cmp(&b.key));
    }

    /// Adds an entry, and shows it. It is there until the window closes, even if storing it fails.
    pub fn add(&mut self, frozen: Frozen) -> Result<()> {
        self.insert(FreezerEntry { key: Storage::new_key(KEY_PREFIX), frozen: frozen.into(), is_stored: false })
    }

    /// Puts an entry in, or back in. A name that is taken gets a number.
    pub fn insert(&mut self, mut entry: FreezerEntry) -> Result<()> {
        self.follow_storage();
        self.entries.retain(|other| other.key != entry.key);
        let name = &entry.frozen.name;
        if name.chars().count() > LONGEST_NAME || self.named(name).is_some() {
            let stem: String = name.chars().take(LONGEST_NAME - 5).collect();
            let mut names = (2..).map(|number| format!("{stem} ({number})"));
            Arc::make_mut(&mut entry.frozen).name = names.find(|name| self.named(name).is_none()).expect("no end");
        }
        let place = self.entries.partition_point(|other| other.key < entry.key);
        self.entries.insert(place, entry);
        self.is_open = true;
        self.store(place)
    }

    fn place_of(&self, key: &str) -> Option<usize> {
        self.entries.iter().position(|entry| entry.key == key)
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.entries.iter().position(|entry| plain(&entry.frozen.name) == plain(name))
    }

    fn store(&mut self, place: usize) -> Result<()> {
        let entry = &mut self.entries[place];
        let stored = self.storage.update(&entry.key, |_| entry.frozen.to_stored());
        entry.is_stored = stored.is_ok();
        let name = &entry.frozen.name;
        stored.map_err(|why| Error::failure(format!("{name} will be lost when you close Hexarium: {why}. Export it.")))
    }

    pub fn rename(&mut self, key: &str, name: &str) -> Result<()> {
        let name = name.trim();
        let Some(place) = self.place_of(key) else { return Ok(()) };
        if name.is_empty() || name.chars().count() > LONGEST_NAME {
            return Err(Error::input(format!("A name has 1 to {LONGEST_NAME} letters.")));
        } else if let Some(other) = self.named(name).filter(|&other| other != place) {
            return Err(Error::input(format!("The freezer already holds {}.", self.entries[other].frozen.name)));
        }
        Arc::make_mut(&mut self.entries[place].frozen).name = name.into();
        self.store(place)
    }

    /// Gives the entry that it has taken out, unless another window has done so already.
    pub fn discard(&mut self, key: &str) -> Option<FreezerEntry> {
        self.storage.remove(key);
        Some(self.entries.remove(self.place_of(key)?))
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
