//! What fills the window below the menus: a run, or a breeding.

use std::any::Any;
use std::path::PathBuf;

use egui::Context;

use super::document::Document;
use super::export::Export;
use super::kept_run::{KeptRun, KeptRunHeader, KeptState, Version};
use super::platform::worker::now;
use super::shell::Shell;
use super::start::Start;

/// What the window can show.
pub trait Screen: Any {
    fn document(&self) -> &Document;

    /// What files made from it now are called, before their ending.
    fn file_stem(&self, _: Export) -> String {
        self.document().name.clone()
    }

    /// Its world, seed and progress, to tell it from others.
    fn describe(&self) -> String;

    /// Takes in what has happened since the last frame. Gives what is to take its place, if anything.
    fn catch_up(&mut self, _: &mut Shell) -> Option<Box<dyn Screen>> {
        None
    }

    /// Fills the window below the menus. Gives what is to take its place, if the user starts again.
    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Start>;

    /// What stands beside the menus.
    fn status(&self, _: &mut egui::Ui) {}

    /// Whether it can show the freezer.
    fn has_freezer(&self) -> bool {
        false
    }

    /// How many changes [`Self::undo`] can take back, one after another.
    fn undo_depth(&self) -> usize {
        0
    }

    fn can_redo(&self) -> bool {
        false
    }

    fn undo(&mut self) {}

    fn redo(&mut self) {}

    fn offers(&self, export: Export) -> bool;

    fn export(&mut self, export: Export, path: PathBuf, shell: &mut Shell);

    /// Has the moment that is shown put into the [`Shell`], which may take some frames.
    fn ask_for_moment(&mut self);

    /// What closing would lose, if anything.
    fn unsaved(&self) -> Option<String>;

    /// Tells whether its [`KeptRun`] is out of date.
    fn version(&self) -> Version {
        Version::default()
    }

    /// All that it takes to go on with it in another launch, if that can be done.
    fn kept_run(&self) -> Option<KeptRun> {
        None
    }

    /// How it is listed among the earlier runs, with a `length` in ticks or generations.
    fn heading(&self, length: u64) -> KeptRunHeader {
        KeptRunHeader { description: self.describe(), time: now(), length, unsaved: self.unsaved().is_some() }
    }

    /// For [`Self::kept_run`].
    fn kept_run_of(&self, length: u64, state: KeptState) -> KeptRun {
        KeptRun::new(self.heading(length), self.document(), state)
    }

    /// Stops, when another takes the window, and says roughly how much memory it keeps.
    fn shelve(&mut self) -> u64;
}
