//! The whole window: what it shows now, what it showed before, and the way out.

use std::path::PathBuf;

use egui::{Context, Id, Modal};

use super::breeding::BreedingSession;
use super::controls::Control;
use super::document::{Document, Start};
use super::export::{self, Export};
use super::host::{self, Choice, Chooser};
use super::menus::{self, Wish};
use super::notices::Notices;
use super::session::Session;
use super::theme::Theme;
use super::worker::{Errand, Worker, now};
use crate::error::Result;
use crate::files::Saved;

/// Earlier runs are kept for Undo: the last always, and more while they fit in this many bytes.
const SHELF_BYTES: u64 = 128 << 20;
const SHELF_RUNS: usize = 10;
/// Seconds for a menu or dialog to fade, so that it is not on a screenshot.
const FADING: f64 = 0.3;

/// What outlasts any one run.
pub struct Shell {
    pub theme: Theme,
    pub notices: Notices,
    pub chooser: Chooser,
}

/// What the window can show.
pub trait Subject {
    fn document(&self) -> &Document;

    /// Its world, seed and progress, to tell it from others.
    fn describe(&self) -> String;

    /// Takes in what has happened since the last frame. Gives what is to take its place, if anything.
    fn catch_up(&mut self, _: &mut Shell) -> Option<Box<dyn Subject>> {
        None
    }

    /// Fills the window below the menus. Gives what is to take its place, if the user starts again.
    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Box<dyn Subject>>;

    /// What stands beside the menus.
    fn status(&self, _: &mut egui::Ui) {}

    fn offers(&self, export: Export) -> bool;

    fn export(&mut self, export: Export, path: PathBuf, shell: &mut Shell);

    /// What closing would lose, if anything.
    fn unsaved(&self) -> Option<String>;

    /// Stops, when another takes the window, and says roughly how much memory it keeps.
    fn shelve(&mut self) -> u64;
}

#[derive(Clone, Copy, PartialEq)]
enum Closing {
    No,
    Asking,
    /// With the number of files written before.
    OnceSaved(u32),
    Now,
}

pub struct App {
    pub shell: Shell,
    subject: Box<dyn Subject>,
    /// With the bytes of each; the latest is last.
    shelf: Vec<(Box<dyn Subject>, u64)>,
    opening: Option<Worker<Errand<Result<Start>>>>,
    /// Where it goes, and when it is due.
    screenshot: Option<(PathBuf, f64)>,
    closing: Closing,
}

pub fn subject(Start { document, life, from_save }: Start, shell: &Shell) -> Box<dyn Subject> {
    match life {
        Saved::Run(run) => Box::new(Session::new(*run, document, from_save, shell.theme.palette())),
        Saved::Breeding(breeding) => Box::new(BreedingSession::new(*breeding, document)),
    }
}

impl App {
    pub fn new(ctx: &Context, start: Start) -> Self {
        let shell = Shell { theme: Theme::new(ctx), notices: Notices::default(), chooser: Chooser::default() };
        let subject = subject(start, &shell);
        Self { shell, subject, shelf: Vec::new(), opening: None, screenshot: None, closing: Closing::No }
    }

    pub fn show(&mut self, ctx: &Context, asked_to_close: bool) {
        self.attend_to_files(ctx);
        if let Some(next) = self.subject.catch_up(&mut self.shell) {
            self.replace(next);
        }
        let earlier: Vec<_> = self.shelf.iter().map(|(subject, _)| subject.describe()).collect();
        let wish = menus::show(ctx, &mut self.shell.theme, &*self.subject, &earlier);
        if let Some(next) = self.subject.show(ctx, &mut self.shell) {
            self.replace(next);
            ctx.request_repaint();
        }
        let undo = self.shell.notices.show(ctx).then_some(Wish::Undo);
        if let Some(wish) = wish.or(undo) {
            self.grant(wish);
            ctx.request_repaint();
        }
        self.attend_to_closing(ctx, asked_to_close);
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Open => self.shell.chooser.ask_to_open(),
            Wish::BuiltIn(name) => self.open(move || Start::of_document(Document::built_in(name)?)),
            Wish::Export(export) => self.shell.chooser.ask_to_write(export, &self.subject.document().name),
            Wish::Undo => self.go_back(self.shelf.len().saturating_sub(1)),
            Wish::Earlier(place) => self.go_back(place),
        }
    }

    fn open(&mut self, work: impl FnOnce() -> Result<Start> + Send + 'static) {
        self.shell.notices.tell("Opening…");
        self.opening = Some(Worker::start(Errand::new(work)));
    }

    fn go_back(&mut self, place: usize) {
        if place < self.shelf.len() {
            let (earlier, _) = self.shelf.remove(place);
            self.replace(earlier);
        }
    }

    fn replace(&mut self, next: Box<dyn Subject>) {
        let mut left = std::mem::replace(&mut self.subject, next);
        self.shell.notices.tell_undoable(format!("Put aside: {}.", left.describe()));
        let bytes = left.shelve();
        self.shelf.push((left, bytes));
        let kept = |shelf: &[(_, u64)]| shelf.iter().map(|(_, bytes)| bytes).sum::<u64>();
        while self.shelf.len() > SHELF_RUNS || self.shelf.len() > 1 && kept(&self.shelf) > SHELF_BYTES {
            self.shelf.remove(0);
        }
        self.closing = Closing::No;
    }

    fn attend_to_files(&mut self, ctx: &Context) {
        match self.shell.chooser.show(ctx).inspect(|_| ctx.request_repaint()) {
            Some(Choice::Open(work)) => self.open(work),
            Some(Choice::Write(export, path)) => match self.shell.notices.check(path) {
                Some(path) if export == Export::Screenshot => self.screenshot = Some((path, now() + FADING)),
                Some(path) => self.subject.export(export, path, &mut self.shell),
                None => {}
            },
            None => {}
        }
        if self.screenshot.is_some() {
            ctx.request_repaint();
        }
        if let Some(opened) = self.opening.as_mut().and_then(Worker::poll) {
            self.opening = None;
            if let Some(start) = self.shell.notices.check(opened) {
                self.replace(subject(start, &self.shell));
            }
        }
    }

    fn attend_to_closing(&mut self, ctx: &Context, asked: bool) {
        let unsaved = self.subject.unsaved();
        host::guard_closing(unsaved.is_some());
        match self.closing {
            _ if asked => self.closing = Closing::Asking,
            Closing::OnceSaved(before) if self.shell.notices.files_written > before => self.closing = Closing::Asking,
            // The save was called off, or has failed.
            Closing::OnceSaved(_) if self.shell.chooser.was_declined() || self.shell.notices.has_trouble() => {
                self.closing = Closing::No;
            }
            _ => {}
        }
        if self.closing == Closing::Asking {
            let Some(unsaved) = unsaved else { return self.closing = Closing::Now };
            if Modal::new(Id::new("closing")).show(ctx, |ui| self.ask_before_closing(ui, &unsaved)).should_close() {
                self.closing = Closing::No;
            }
        }
    }

    fn ask_before_closing(&mut self, ui: &mut egui::Ui, unsaved: &str) {
        ui.heading("Close without saving?");
        ui.label(format!("Not saved: {unsaved}."));
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if Control::new("Save and close", "Save the run, to go on with it later.").main_button(ui) {
                self.subject.shelve();
                self.shell.notices.check(Ok(()));
                self.grant(Wish::Export(Export::Save));
                self.closing = Closing::OnceSaved(self.shell.notices.files_written);
            }
            if Control::new("Close anyway", "Close the window, and lose this run.").button(ui) {
                self.closing = Closing::Now;
            }
            if Control::new("Stay", "Keep the window open.").button(ui) {
                self.closing = Closing::No;
            }
        });
    }

    pub fn after_drawing(&mut self) {
        if let Some((path, _)) = self.screenshot.take_if(|(_, due)| *due <= now()) {
            self.shell.notices.written(&path, host::write(&path, export::screenshot));
        }
    }

    pub fn is_closed(&self) -> bool {
        self.closing == Closing::Now
    }
}
