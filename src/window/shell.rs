//! What all screens share.

use super::chooser::Chooser;
use super::freezer::{Freezer, FreezerEntry, Frozen};
use super::platform::host::Storage;
use super::undo::{UndoHistory, UndoReason, UndoStep};
use super::widgets::notices::{Notices, Offer};
use super::widgets::theme::Theme;
use crate::error::Result;
use crate::files::Moment;
use crate::sim::Run;

/// What outlasts any one run.
pub struct Shell {
    pub theme: Theme,
    pub notices: Notices,
    pub chooser: Chooser,
    /// The moment that the screen was asked for, to make a link to.
    pub moment: Option<Result<Moment>>,
    /// The copy of its run that the screen was asked for, for a lesson.
    pub copy: Option<Box<Run>>,
    pub freezer: Freezer,
    pub history: UndoHistory,
}

impl Shell {
    pub fn new(ctx: &egui::Context) -> Self {
        Self {
            theme: Theme::new(ctx),
            notices: Notices::default(),
            chooser: Chooser::default(),
            moment: None,
            copy: None,
            freezer: Freezer::new(Storage::of_user()),
            history: UndoHistory::default(),
        }
    }

    /// Notes a step for Undo or Redo, and tells of it beside the button that reverses it.
    pub fn note_step(&mut self, step: UndoStep, cause: UndoReason, news: String) {
        let offer = match step {
            _ if cause == UndoReason::Undo => Offer::Redo,
            UndoStep::PutAside(_) => Offer::EarlierRun,
            _ => Offer::Undo,
        };
        self.history.note(step, cause);
        self.notices.tell_with(news, offer);
    }

    /// Takes an entry out of the freezer.
    pub fn discard(&mut self, key: &str, cause: UndoReason) {
        if let Some(entry) = self.freezer.discard(key) {
            let news = format!("Discarded: {}.", entry.frozen.name);
            self.note_step(UndoStep::Discarded(entry), cause, news);
        }
    }

    pub fn bring_back(&mut self, entry: FreezerEntry, cause: UndoReason) {
        self.note_step(
            UndoStep::BroughtBack(entry.key.clone()),
            cause,
            format!("Brought back: {}.", entry.frozen.name),
        );
        self.notices.check(self.freezer.insert(entry));
    }

    /// Stores each text under its key, or erases the key, in a way that can be undone. `what` names the texts.
    pub fn overwrite(&mut self, what: String, texts: Vec<(String, Option<String>)>, cause: UndoReason) {
        let storage = Storage::of_user();
        let before = texts.iter().map(|(key, _)| (key.clone(), storage.get(key))).collect();
        let news = format!("{}: {what}.", if cause == UndoReason::Undo { "Brought back" } else { "Erased" });
        self.note_step(UndoStep::Overwritten(what, before), cause, news);
        self.notices.check(texts.into_iter().try_for_each(|(key, text)| match text {
            Some(text) => storage.set(&key, &text),
            None => {
                storage.remove(&key);
                Ok(())
            }
        }));
    }

    /// Puts critters into the freezer, or says why not.
    pub fn freeze(&mut self, frozen: Result<Frozen>) {
        self.notices.check(frozen.and_then(|frozen| self.freezer.add(frozen)));
    }
}
