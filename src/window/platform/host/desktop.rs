//! On the desktop: files, and a dialog to choose them.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use egui::{Align2, Context, Vec2};
use egui_file_dialog::{DialogState, FileDialog};

use super::Choice;
use crate::config::{Source, World};
use crate::course::Lesson;
use crate::error::{Error, Result};
use crate::files::{Disk, Opened, default_site, is_save, link_in, write_atomically};
use crate::window::app::App;
use crate::window::document::{Document, Start};
use crate::window::export::Export;
use crate::window::platform::frames;

pub const HAS_FILES: bool = true;
pub const HAS_THREADS: bool = true;
/// Names a file that is kept up to date with the window's [transcript](crate::window::platform::transcript).
const TRANSCRIPT: &str = "HEXARIUM_TRANSCRIPT";

/// Shows what `path` names, which has been `opened`, until the window is closed.
pub(crate) fn open(path: &Path, opened: Opened) -> Result<()> {
    let name = if link_in(path).is_some() { "LINK".into() } else { path.display().to_string() };
    show(start(path, opened)?, &format!("run {name} --ticks 3000"))
}

pub(crate) fn open_lesson(lesson: Lesson) -> Result<()> {
    show(Start::of_lesson(lesson)?, "lessons NAME --measure")
}

/// `instead` is the command to suggest where there is no display.
fn show(start: Start, instead: &str) -> Result<()> {
    static SHOWING: AtomicBool = AtomicBool::new(false);
    // macroquad's only way to say that there is no display, or no OpenGL, is to panic.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |about| {
        if SHOWING.load(Relaxed) {
            usual(about)
        }
    }));
    let show = frames::run(|ctx| {
        SHOWING.store(true, Relaxed);
        App::new(ctx, start)
    });
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(frames::config(), show))) {
        Ok(()) => Ok(()),
        Err(fault) if SHOWING.load(Relaxed) => panic::resume_unwind(fault),
        Err(_) => Err(Error::failure(format!(
            "the window cannot open: it needs a display with OpenGL. Without one, use `hexarium {instead}`"
        ))),
    }
}

fn start(path: &Path, opened: Opened) -> Result<Start> {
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

/// Where links lead.
pub fn site() -> String {
    default_site()
}

/// Only a page has an address of its own.
pub fn take_link() -> Option<String> {
    None
}

/// Only a page has an address to put it in.
pub fn show_link(_: Option<&str>) {}

/// The desktop has no limits but those of every world.
pub fn check_limits(_: &World) -> Result<()> {
    Ok(())
}

pub fn parse(text: &str, location: &Path) -> Result<World> {
    World::parse(text, &location.to_string_lossy(), &Disk::default())
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(read_source(path)?.text)
}

fn read_source(path: &Path) -> Result<Source> {
    let gone = || Error::input(format!("{} is no longer there", path.display()));
    Disk::default().source(path)?.ok_or_else(gone)
}

pub fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    write_atomically(path, content)
}

/// A file with the line ends of Windows keeps them.
pub fn write_text(path: &Path, text: &str) -> Result<()> {
    let line_end = if std::fs::read(path).is_ok_and(|old| old.contains(&b'\r')) { "\r\n" } else { "\n" };
    write(path, |out| out.write_all(text.replace('\n', line_end).as_bytes()))
}

/// The desktop's window asks for itself before it closes.
pub fn guard_closing(_unsaved: bool) {}

pub fn wants_transcript() -> bool {
    std::env::var_os(TRANSCRIPT).is_some()
}

pub fn publish_transcript(text: &str) {
    std::env::var_os(TRANSCRIPT).and_then(|path| std::fs::write(path, text).ok());
}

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
        const WANTED: &str = "Worlds and saves";
        let wanted = |path: &Path| is_save(path) || has_ending(path, Export::World);
        let dialog = self.dialog().title("Open a world or a save");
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
                None => start(&path, Disk::default().open(&path)?),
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
