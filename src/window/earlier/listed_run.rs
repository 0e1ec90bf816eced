//! One run of the list, and how it stands in storage.

use crate::error::{Error, Result};
use crate::window::kept_run::{KeptRunHeader, Version};
use crate::window::platform::host::Storage;
use crate::window::platform::worker::now;
use crate::window::screen::Screen;

/// How the keys of runs begin.
pub const KEY_PREFIX: &str = "run-";

#[derive(Default)]
pub struct ListedRun {
    pub key: String,
    pub heading: KeptRunHeader,
    /// Whether this window made it. No other ever writes under its key.
    pub is_own: bool,
    /// For its own: the text to store, the version that this is of, and whether the storage has it.
    pub text: Option<String>,
    pub version: Option<Version>,
    pub is_stored: bool,
    /// The run itself once it has been put aside, with its bytes.
    pub alive: Option<(Box<dyn Screen>, u64)>,
}

impl ListedRun {
    pub fn own() -> Self {
        Self { key: Storage::new_key(KEY_PREFIX), is_own: true, ..Self::default() }
    }

    /// What another window has stored, now or on another day.
    pub fn read(storage: &Storage, key: String) -> Option<Self> {
        Some(Self { heading: KeptRunHeader::from_text(&storage.get(&key)?)?, key, is_stored: true, ..Self::default() })
    }

    /// Makes its text anew if `screen` has changed, and says whether there is one to store.
    pub fn renew(&mut self, screen: &dyn Screen) -> bool {
        if self.version.replace(screen.version()) == self.version {
            return false;
        }
        let kept = screen.kept_run();
        self.heading = kept.as_ref().map_or_else(|| screen.heading(0), |kept| kept.heading.clone());
        (self.text, self.is_stored) = (kept.map(|kept| kept.to_text()), false);
        self.text.is_some()
    }

    pub fn bytes(&self) -> usize {
        self.text.as_ref().map_or(0, String::len)
    }

    pub fn store(&mut self, storage: &Storage) -> Result<()> {
        self.is_stored = false;
        if self.bytes() > Storage::MOST_BYTES {
            let limit = Storage::MOST_BYTES >> 20;
            return Err(Error::failure(format!("{} takes over {limit} MiB", self.heading.description)));
        }
        storage.set(&self.key, self.text.as_deref().unwrap_or_default()).map(|()| self.is_stored = true)
    }

    pub fn name(&self) -> String {
        let age = match ((now() - self.heading.time) / 60.0) as u64 {
            _ if self.is_own => return self.heading.description.clone(),
            0..2 => "just now".into(),
            minutes @ 2..120 => format!("{minutes} minutes ago"),
            minutes @ 120..2880 => format!("{} hours ago", minutes / 60),
            minutes => format!("{} days ago", minutes / 1440),
        };
        format!("{} ({age})", self.heading.description)
    }
}
