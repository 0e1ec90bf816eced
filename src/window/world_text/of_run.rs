//! Working out the text from a journal.

use super::text::WorldText;
use crate::config::Edit;
use crate::sim::Run;

impl WorldText {
    /// That of the moment at which `run` stands.
    pub fn of_run(run: &Run) -> Self {
        let drafts = run.journal().iter().enumerate().rev().filter_map(|(index, entry)| match &entry.edit {
            Edit::Draft(draft) => Some((index + 1, Self::of_draft(draft).ok()?)),
            _ => None,
        });
        let (from, mut text) = { drafts }.next().unwrap_or_else(|| (0, Self::of_world(run.origin().clone())));
        let later = &run.journal()[from..];
        for entry in later {
            // The window refuses what the text cannot take, but a save may come from the command line.
            text = text.after(&entry.edit).unwrap_or(text);
        }
        let painted = text.painted(run, later).and_then(|text| text.with_painted_regions(run, later));
        painted.unwrap_or_else(|fault| Self { painting_fault: Some(fault), ..text })
    }
}
