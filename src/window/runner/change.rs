//! The changes that a user has made, as a journal holds them.

use crate::config::{Edit, Entry};
use crate::replay::journal::words;

/// Of changes that are undone together, so many are put into words.
const MOST_NAMED: usize = 4;

/// One action of the user, which may take several entries of a journal.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The index of its first entry.
    pub index: usize,
    pub tick: u64,
    pub words: String,
}

/// The index of the first entry of each change that can be undone, from the latest back.
fn starts(mut journal: &[Entry]) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let last = journal.len().checked_sub(1)?;
        let index = match &journal[last].edit {
            // What a program's rule did is part of the run, and no change of the user's.
            _ if journal[last].rule.is_some() => return None,
            Edit::Draft(draft) if draft.first => return None,
            Edit::Draft(draft) => last.saturating_sub(draft.follows),
            _ => last,
        };
        journal = &journal[..index];
        Some(index)
    })
}

pub fn count(journal: &[Entry]) -> usize {
    starts(journal).count()
}

pub fn last(journal: &[Entry]) -> Option<Change> {
    starts(journal).next().map(|index| Change { index, tick: journal[index].tick, words: words(&journal[index].edit) })
}

/// The last that the living world has met, as the chart counts it: all that was changed at one tick is one change.
pub fn last_marked(journal: &[Entry]) -> Option<Change> {
    let live = starts(journal).filter(|&index| !matches!(journal[index].edit, Edit::Draft(_)));
    let mut live = live.peekable();
    let tick = journal[*live.peek()?].tick;
    let indices: Vec<usize> = live.take_while(|&index| journal[index].tick == tick).collect();
    let mut all: Vec<String> = indices.iter().rev().map(|&index| words(&journal[index].edit)).collect();
    if all.len() > MOST_NAMED {
        all[MOST_NAMED - 1] = format!("and {} more", all.len() + 1 - MOST_NAMED);
        all.truncate(MOST_NAMED);
    }
    Some(Change { index: *indices.last()?, tick, words: all.join("; ") })
}
