//! On the desktop, a dialog within the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align2, Context, Vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::choice::Choice;
use crate::error::{Error, Result};
use crate::files::{Disk, Opened, is_save, link_in};
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::platform::host::{parse, read_source, read_text};
use crate::window::start::Start;

/// What a file is being chosen for.
enum Purpose {
    Open,
    Genomes,
    Write(Export),
}

#[derive(Default)]
pub struct Chooser {
    open: Option<(FileDialog, Purpose)>,
    folder: Option<PathBuf>,
    declined: bool,
}

impl Chooser {
    fn dialog(&self) -> FileDialog {
        let dialog = FileDialog::new().anchor(Align2::CENTER_CENTER, Vec2::ZERO).default_size([620.0, 340.0]);
        dialog.initial_directory(self.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default())
    }

    pub fn ask_to_open(&mut self) {
        const WANTED: &str = "Worlds, lessons and saves";
        let wanted = |path: &Path| {
            is_save(path) || [Export::World, Export::HandIn].into_iter().any(|export| has_ending(path, export))
        };
        let dialog = self.dialog().title("Open a world, a lesson or a save");
        let mut dialog = dialog.add_file_filter(WANTED, Arc::new(wanted)).default_file_filter(WANTED);
        dialog.pick_file();
        self.open = Some((dialog, Purpose::Open));
    }

    pub fn ask_for_genomes(&mut self) {
        let mut dialog = self.dialog().title("Import a file of genomes");
        dialog.pick_file();
        self.open = Some((dialog, Purpose::Genomes));
    }

    pub fn ask_to_write(&mut self, export: Export, name: &str) {
        let mut dialog = self.dialog().title("Save as").default_file_name(&export.file_name(name));
        dialog.save_file();
        self.open = Some((dialog, Purpose::Write(export)));
    }

    /// Whether the dialog has just been closed without a choice.
    pub fn was_declined(&self) -> bool {
        self.declined
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Choice> {
        self.declined = false;
        self.open.as_mut()?.0.update(ctx);
        // Keys are for the dialog alone.
        ctx.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Key { .. })));
        let (mut dialog, purpose) = self.open.take_if(|(dialog, _)| dialog.state() != DialogState::Open)?;
        self.declined = dialog.picked().is_none();
        let path = dialog.take_picked()?;
        self.folder = path.parent().map(Into::into);
        let here = std::env::current_dir().unwrap_or_default();
        let path = path.strip_prefix(here).map_or_else(|_| path.clone(), Into::into);
        Some(match purpose {
            Purpose::Write(export) => Choice::Write(export, with_ending(path, export)),
            Purpose::Genomes => Choice::Genomes(read_source(&path)),
            Purpose::Open => Choice::Open(Box::new(move || match Disk::default().lesson(&path)? {
                Some(lesson) => Start::of_lesson(lesson),
                None => start_of(&path, Disk::default().open(&path)?),
            })),
        })
    }
}

fn has_ending(path: &Path, export: Export) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(export.ending()))
}

/// The ending tells a save from a world, and keeps any other output off a world file.
fn with_ending(path: PathBuf, export: Export) -> Result<PathBuf> {
    match path.with_added_extension(export.ending()) {
        _ if has_ending(&path, export) => Ok(path),
        full if full.exists() => {
            Err(Error::input(format!("{} is already there. To replace it, choose it by that name.", full.display())))
        }
        full => Ok(full),
    }
}

/// What to show for `path`, which has been `opened`.
pub fn start_of(path: &Path, opened: Opened) -> Result<Start> {
    match opened {
        Opened::Saved(saved) if link_in(path).is_some() => Start::of_link(saved),
        Opened::Saved(saved) => Start::of_save(path, saved),
        Opened::World(world) if path.exists() && !path.is_dir() => {
            let text = read_text(path)?;
            let stated = parse(&text, path)?;
            Start::of_world(Document { path: Some(path.into()), ..Document::new(path, text, stated) }, *world)
        }
        Opened::World(world) => Start::of_world(Document::built_in(&path.to_string_lossy())?, *world),
    }
}
