//! A breeding as a screen: its file, its saves, and starting again.

use std::io::Cursor;
use std::path::PathBuf;
use std::time::Duration;

use egui::Context;

use super::breeder::BreederCommand;
use super::view::BreedingView;
use crate::files::{Moment, Saved};
use crate::study::breed::{BreedingRun, EditedTeam};
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::kept_run::{KeptRun, KeptState, Version};
use crate::window::platform::host;
use crate::window::platform::worker::now;
use crate::window::screen::Screen;
use crate::window::shell::Shell;
use crate::window::start::Start;

/// The least seconds between two saves for the earlier runs.
const KEEP_INTERVAL: f64 = 3.0;

pub(crate) struct BreedingScreen {
    view: BreedingView,
    document: Document,
    /// Where the save that has been asked for is to go.
    saving: Option<PathBuf>,
    is_moment_wanted: bool,
    saved_generation: u64,
    saved_edits: Vec<EditedTeam>,
    /// The latest save and its generation, and when to ask for another.
    kept: Option<(Vec<u8>, u64)>,
    next_kept: f64,
}

impl BreedingScreen {
    pub fn new(mut breeding: BreedingRun, document: Document, paused: bool) -> Self {
        let (saved_generation, saved_edits) = (breeding.generation(), breeding.edited_teams().clone());
        Self {
            view: BreedingView::new(breeding, paused),
            document,
            saving: None,
            is_moment_wanted: false,
            saved_generation,
            saved_edits,
            kept: None,
            next_kept: 0.0,
        }
    }

    /// Takes a save that has come: for the earlier runs, and for the file or the link that was asked for.
    fn take_save(&mut self, shell: &mut Shell) {
        let Some(bytes) = self.view.take_save() else { return };
        if let Some(path) = self.saving.take() {
            let written = host::write(&path, |out| out.write_all(&bytes));
            if written.is_ok() {
                (self.saved_generation, self.saved_edits) =
                    (self.view.status.generation, self.view.viewer.edited_teams());
            }
            shell.notices.written(&path, written);
        }
        if std::mem::take(&mut self.is_moment_wanted) {
            shell.moment = Some(Saved::read(Cursor::new(&bytes)).and_then(|saved| Moment::of(&saved)));
        }
        (self.kept, self.next_kept) = (Some((bytes, self.view.status.generation)), now() + KEEP_INTERVAL);
    }

    fn kept_generation(&self) -> Option<u64> {
        self.kept.as_ref().map(|&(_, generation)| generation)
    }

    fn renew_kept(&mut self, ctx: &Context) {
        match self.next_kept - now() {
            _ if self.kept_generation() == Some(self.view.status.generation) => {}
            ..=0.0 => {
                self.view.request_save();
                self.next_kept = f64::INFINITY;
                ctx.request_repaint();
            }
            wait => ctx.request_repaint_after(Duration::from_secs_f64(wait.min(KEEP_INTERVAL))),
        }
    }
}

impl Screen for BreedingScreen {
    fn document(&self) -> &Document {
        &self.document
    }

    fn describe(&self) -> String {
        let (seed, generation) = (self.view.world().seed(), self.view.status.generation);
        format!("{}, seed {seed}, at generation {generation}", self.document.name)
    }

    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Start> {
        let next = self.view.show(ctx, shell.theme.palette());
        self.take_save(shell);
        self.renew_kept(ctx);
        let world = next?;
        let document = match world.breed {
            Some(_) => self.document.clone(),
            None => Document::new("seeded".as_ref(), world.to_toml(), world.clone()),
        };
        shell.notices.check(Start::of_world(document, world))
    }

    fn undo_depth(&self) -> usize {
        self.view.viewer.playback().map_or(0, |playback| playback.undo_depth())
    }

    fn undo(&mut self) {
        self.view.viewer.undo();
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
        let written = self.document.with_values_of(world).and_then(|mut document| document.write_to(&path));
        shell.notices.written(&path, written);
    }

    fn ask_for_moment(&mut self) {
        self.is_moment_wanted = true;
        self.view.request_save();
    }

    fn unsaved(&self) -> Option<String> {
        let generations = (self.view.status.generation > self.saved_generation).then(|| self.describe());
        let is_edited = self.view.viewer.edited_teams().iter().any(|team| !self.saved_edits.contains(team));
        generations.or_else(|| is_edited.then(|| "your edited programs".into()))
    }

    fn version(&self) -> Version {
        let changes = (self.kept_generation(), self.unsaved().is_some(), self.view.viewer.edited_teams());
        Version { changes: egui::util::hash(changes), progress: 0 }
    }

    fn kept_run(&self) -> Option<KeptRun> {
        let (bytes, generation) = self.kept.as_ref()?;
        Some(self.kept_run_of(*generation, KeptState::bred(bytes, self.view.viewer.edited_teams())))
    }

    fn shelve(&mut self) -> u64 {
        self.view.worker.send(BreederCommand::Pause);
        0
    }
}
