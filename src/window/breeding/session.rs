//! A breeding as the subject of the window: its file, its saves, and starting again.

use std::path::PathBuf;

use egui::Context;

use super::BreedingView;
use super::breeder::BreederCommand;
use crate::config::{Setting, Table};
use crate::lab::breed::Breeding;
use crate::window::app::{self, Shell, Subject};
use crate::window::document::{Document, Start};
use crate::window::export::Export;
use crate::window::host;

pub(crate) struct BreedingSession {
    view: BreedingView,
    document: Document,
    /// Where the save that has been asked for is to go.
    saving: Option<PathBuf>,
    saved_generation: u64,
}

impl BreedingSession {
    pub fn new(breeding: Breeding, document: Document) -> Self {
        Self { saved_generation: breeding.generation(), view: BreedingView::new(breeding), document, saving: None }
    }
}

impl Subject for BreedingSession {
    fn document(&self) -> &Document {
        &self.document
    }

    fn describe(&self) -> String {
        let (seed, generation) = (self.view.world().seed(), self.view.status.generation);
        format!("{}, seed {seed}, at generation {generation}", self.document.name)
    }

    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Box<dyn Subject>> {
        let next = self.view.show(ctx, shell.theme.palette());
        if let Some((bytes, path)) = self.view.take_save().and_then(|bytes| Some((bytes, self.saving.take()?))) {
            let written = host::write(&path, |out| out.write_all(&bytes));
            if written.is_ok() {
                self.saved_generation = self.view.status.generation;
            }
            shell.notices.written(&path, written);
        }
        let world = next?;
        let document = match world.breed {
            Some(_) => self.document.clone(),
            None => Document::new("seeded".as_ref(), world.to_toml(), world.clone()),
        };
        Some(app::subject(shell.notices.check(Start::of_world(document, world))?, shell))
    }

    fn offers(&self, export: Export) -> bool {
        matches!(export, Export::Save | Export::World | Export::Screenshot)
    }

    fn export(&mut self, export: Export, path: PathBuf, shell: &mut Shell) {
        if export == Export::Save {
            self.saving = Some(path);
            return self.view.request_save();
        }
        let world = match self.view.next_values.world() {
            Ok(world) => world,
            Err(advice) => return shell.notices.warn(format!("The world was not saved. {advice}")),
        };
        let values = world.paths().filter(|path| path.key.table == Table::Breed);
        let by_hand: Vec<_> = values.filter_map(|path| Some(Setting { value: world.get(&path)?, path })).collect();
        let written = self.document.rewritten(&by_hand).and_then(|mut document| document.write_to(&path));
        shell.notices.written(&path, written);
    }

    fn unsaved(&self) -> Option<String> {
        let edits = "your edited programs, which only Copy programs keeps";
        let generations = (self.view.status.generation > self.saved_generation).then(|| self.describe());
        generations.or_else(|| self.view.viewer.has_uncopied_edit().then(|| edits.into()))
    }

    fn shelve(&mut self) -> u64 {
        self.view.worker.send(BreederCommand::Pause);
        0
    }
}
