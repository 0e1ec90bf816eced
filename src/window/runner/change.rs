//! The changes that a user has made, as a journal holds them.

use crate::replay::journal::words;
use crate::sim::{Edit, Entry};

/// One action of the user, which may take several entries of a journal.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The index of its first entry.
    pub index: usize,
    pub tick: u64,
    pub words: String,
    /// Whether it changed the living world, and not only what waits for Reinitialize.
    pub is_live: bool,
}

/// The changes that can be undone, from the latest back.
pub fn latest_first(mut journal: &[Entry]) -> impl Iterator<Item = Change> {
    std::iter::from_fn(move || {
        let last = journal.len().checked_sub(1)?;
        let index = match &journal[last].edit {
            Edit::Draft(draft) if draft.first => return None,
            Edit::Draft(draft) => last.saturating_sub(draft.follows),
            _ => last,
        };
        let Entry { tick, edit, .. } = &journal[index];
        journal = &journal[..index];
        Some(Change { index, tick: *tick, words: words(edit), is_live: !matches!(edit, Edit::Draft(_)) })
    })
}
