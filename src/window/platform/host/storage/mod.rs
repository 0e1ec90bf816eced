//! Texts that are kept between launches, by key: in the user's data folder, or in the browser's storage.
//!
//! A key is made of lower-case letters, digits and hyphens. Several windows share the storage, so a window either
//! writes under a [key of its own](Storage::new_key), or [updates](Storage::update) what it finds.

#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "folder.rs")]
mod backend;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use self::backend::Backend;
pub use self::backend::Stamp;
use crate::error::Result;
use crate::window::platform::worker::now;

pub struct Storage {
    backend: Backend,
    /// What [`Self::changed_keys`] last saw of each prefix: the stamp of the whole storage, and that of each key.
    seen: BTreeMap<String, (Option<Stamp>, BTreeMap<String, Stamp>)>,
}

impl Storage {
    /// The most that one text should take.
    pub const MOST_BYTES: usize = Backend::MOST_BYTES;

    pub fn of_user() -> Self {
        Self { backend: Backend::of_user(), seen: BTreeMap::new() }
    }

    #[cfg(test)]
    pub fn in_folder(folder: &std::path::Path) -> Self {
        Self { backend: Backend { folder: Some(folder.into()) }, seen: BTreeMap::new() }
    }

    /// A key that no window has used or will use. Later keys sort after earlier ones.
    pub fn new_key(prefix: &str) -> String {
        static GIVEN: AtomicU32 = AtomicU32::new(0);
        format!("{prefix}{:.0}-{:06}-{:08x}", now() * 1e6, GIVEN.fetch_add(1, Relaxed), backend::random_number())
    }

    pub fn keys(&self) -> Vec<String> {
        self.backend.stamps().into_keys().collect()
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.backend.get(key)
    }

    /// Replaces a text whole.
    pub fn set(&self, key: &str, text: &str) -> Result<()> {
        self.backend.set(key, text)
    }

    /// Replaces a text by what `change` makes of the one that is stored now.
    pub fn update(&self, key: &str, change: impl FnOnce(Option<String>) -> String) -> Result<()> {
        self.backend.update(key, change)
    }

    pub fn remove(&self, key: &str) {
        self.backend.remove(key);
    }

    /// The keys with this prefix that any window has written or removed since the last call. The first call gives all.
    pub fn changed_keys(&mut self, prefix: &str) -> Vec<String> {
        let (whole, before) = self.seen.entry(prefix.into()).or_default();
        if whole.replace(self.backend.stamp()) == *whole {
            return Vec::new();
        }
        let mut stamps = self.backend.stamps();
        stamps.retain(|key, _| key.starts_with(prefix));
        let removed = before.keys().filter(|key| !stamps.contains_key(*key));
        let written = stamps.keys().filter(|key| before.get(*key) != stamps.get(*key));
        let changed = removed.chain(written).cloned().collect();
        *before = stamps;
        changed
    }

    /// Whether a key was there when [`Self::changed_keys`] last looked.
    pub fn was_seen(&self, key: &str) -> bool {
        self.seen.values().any(|(_, stamps)| stamps.contains_key(key))
    }

    /// Differs after any window has written or removed anything.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn stamp(&self) -> Stamp {
        self.backend.stamp()
    }

    /// What to add to any promise that work is kept, if the storage may be erased unasked.
    pub fn caveat(&self) -> Option<&'static str> {
        self.backend.caveat()
    }
}
