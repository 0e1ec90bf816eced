//! The whole window: what it shows now, what it showed before, and the way out.

use std::path::PathBuf;

use egui::{Context, Id, Modal};

use super::menus::{self, MenuRequest};
use super::welcome;
use crate::error::Result;
use crate::files::{Link, LinkKind, Moment, Saved, linked_lesson};
use crate::window::chooser::Choice;
use crate::window::document::Document;
use crate::window::earlier::{EarlierRuns, Provenance, Recalled};
use crate::window::export::{self, Export};
use crate::window::freezer::Frozen;
use crate::window::kept_run::KeptRun;
use crate::window::links::{self, LinkProgress, Replaying};
use crate::window::platform::host::{self, Storage};
use crate::window::platform::worker::{OneStepJob, Worker, now};
use crate::window::screen::Screen;
use crate::window::screens::breeding::BreedingScreen;
use crate::window::screens::gallery::{Gallery, GalleryChoice};
use crate::window::screens::lesson::LessonPanel;
use crate::window::screens::world::WorldScreen;
use crate::window::shell::Shell;
use crate::window::start::Start;
use crate::window::undo::{UndoReason, UndoStep};
use crate::window::widgets::controls::Control;
use crate::window::widgets::notices::Offer;

/// Seconds for a menu or dialog to fade, so that it is not on a screenshot.
const FADING: f64 = 0.3;

type Opening = Worker<OneStepJob<Result<Start>>>;
/// Which earlier run is coming back, and why.
type Recall = (Provenance, UndoReason);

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
    pub(super) screen: Box<dyn Screen>,
    earlier: EarlierRuns,
    gallery: Gallery,
    is_welcoming: bool,
    opening: Option<(Opening, Option<Recall>)>,
    /// What has been typed, while it asks for a link.
    typed_link: Option<String>,
    replaying: Option<Replaying>,
    pub(super) lesson: Option<LessonPanel>,
    /// Where it goes, and when it is due.
    screenshot: Option<(PathBuf, f64)>,
    closing: Closing,
}

pub(super) fn screen_of(Start { document, life, from_save, resumption, .. }: Start, shell: &Shell) -> Box<dyn Screen> {
    match life {
        Saved::Run(run) => Box::new(WorldScreen::new(*run, document, from_save, resumption, shell.theme.palette())),
        Saved::Breeding(breeding) => Box::new(BreedingScreen::new(*breeding, document, from_save)),
    }
}

impl App {
    pub fn new(ctx: &Context, mut start: Start) -> Self {
        let shell = Shell::new(ctx);
        let is_welcoming =
            !start.from_save && start.document.name == welcome::FIRST_WORLD && start.document.path.is_none();
        let (lesson, screen) = (start.lesson.take(), screen_of(start, &shell));
        let mut app = Self {
            shell,
            screen,
            earlier: EarlierRuns::new(Storage::of_user()),
            gallery: Gallery::default(),
            is_welcoming,
            opening: None,
            typed_link: None,
            replaying: None,
            screenshot: None,
            lesson: None,
            closing: Closing::No,
        };
        lesson.into_iter().for_each(|lesson| app.begin_lesson(*lesson));
        app
    }

    pub fn show(&mut self, ctx: &Context, asked_to_close: bool) {
        self.attend_to_files(ctx);
        if let Some(next) = self.screen.catch_up(&mut self.shell) {
            self.replace(next, None);
        }
        self.attend_to_links(ctx);
        self.shell.freezer.follow_storage();
        self.shell.history.depth = self.screen.undo_depth();
        let request = menus::show(ctx, &mut self.shell, &*self.screen, &self.earlier);
        let way_on = if self.is_welcoming { welcome::show(ctx, &mut self.is_welcoming) } else { None };
        self.attend_to_lesson(ctx);
        if let Some(start) = self.screen.show(ctx, &mut self.shell) {
            self.replace(screen_of(start, &self.shell), None);
            ctx.request_repaint();
        }
        let picked = self.gallery.show(ctx, self.shell.theme.palette()).map(|choice| match choice {
            GalleryChoice::World(name) => MenuRequest::BuiltIn(name),
            GalleryChoice::Lesson(lesson) => MenuRequest::Lesson(lesson),
        });
        let resumed =
            self.earlier.offer(ctx, self.shell.notices.area.unwrap_or(ctx.screen_rect())).map(MenuRequest::Earlier);
        let offer = self.shell.notices.show(ctx).map(|offer| match offer {
            Offer::EarlierRun => MenuRequest::UndoLastStep,
            Offer::Undo => MenuRequest::Undo,
            Offer::Redo => MenuRequest::Redo,
        });
        if let Some(request) = request.or(way_on).or(picked).or(offer).or(resumed) {
            self.carry_out(request);
            ctx.request_repaint();
        }
        if self.shell.moment.is_some() {
            ctx.request_repaint();
        }
        self.earlier.keep(ctx, &*self.screen, &mut self.shell);
        self.attend_to_closing(ctx, asked_to_close);
        if let Some(warning) = crate::window::platform::fonts::add_for_text_on_screen(ctx) {
            self.shell.notices.warn(warning);
        }
    }

    fn carry_out(&mut self, request: MenuRequest) {
        match request {
            MenuRequest::Open => self.shell.chooser.ask_to_open(),
            MenuRequest::Gallery => self.gallery.open(),
            MenuRequest::Lessons => self.gallery.open_at_lessons(),
            MenuRequest::BuiltIn(name) => self.open(move || Start::of_document(Document::built_in(name)?), None),
            MenuRequest::Export(export) => self.shell.chooser.ask_to_write(export, &self.screen.file_stem(export)),
            MenuRequest::OpenLink => self.typed_link = Some(String::new()),
            MenuRequest::CopyLink => self.screen.ask_for_moment(),
            MenuRequest::Freezer => self.shell.freezer.is_open |= self.screen.has_freezer(),
            MenuRequest::Manual => {
                self.shell
                    .notices
                    .check(host::open_manual())
                    .into_iter()
                    .for_each(|news| self.shell.notices.tell(news));
            }
            MenuRequest::Lesson(choice) => self.open(move || Start::of_lesson(choice.lesson()?), None),
            MenuRequest::Undo => match self.shell.history.step_to_undo() {
                Some(step) => self.reverse(step, UndoReason::Undo),
                None => self.screen.undo(),
            },
            MenuRequest::UndoLastStep => {
                self.shell.history.last_step().into_iter().for_each(|step| self.reverse(step, UndoReason::Undo));
            }
            MenuRequest::Redo => match self.shell.history.step_to_redo(self.screen.can_redo()) {
                Some(step) => self.reverse(step, UndoReason::Redo),
                None => self.screen.redo(),
            },
            MenuRequest::Earlier(key) => self.recall(&key, UndoReason::Action),
        }
    }

    fn reverse(&mut self, step: UndoStep, cause: UndoReason) {
        match step {
            UndoStep::PutAside(key) => self.recall(&key, cause),
            UndoStep::Discarded(entry) => self.shell.bring_back(entry, cause),
            UndoStep::BroughtBack(key) => self.shell.discard(&key, cause),
            UndoStep::Overwritten(what, texts) => self.shell.overwrite(what, texts, cause),
        }
    }

    fn recall(&mut self, key: &str, cause: UndoReason) {
        match self.earlier.recall(key) {
            Some((Recalled::Alive(screen), from)) => self.replace(screen, Some((from, cause))),
            Some((Recalled::Stored(text), from)) => {
                self.open(move || KeptRun::from_text(&text)?.start(), Some((from, cause)));
            }
            None => self.shell.notices.warn("Another window has just taken that run up. Pick it again."),
        }
    }

    fn open(&mut self, work: impl FnOnce() -> Result<Start> + Send + 'static, recall: Option<Recall>) {
        self.shell.notices.tell("Opening…");
        self.opening = Some((Worker::start(OneStepJob::new(work)), recall));
    }

    /// Shows `next`, which may be an earlier run, and puts the present one aside.
    pub(super) fn replace(&mut self, next: Box<dyn Screen>, recall: Option<Recall>) {
        let (left, (from, cause)) = (std::mem::replace(&mut self.screen, next), recall.unzip());
        let news = format!("Put aside: {}.", left.describe());
        self.is_welcoming &= self.screen.document().name == welcome::FIRST_WORLD;
        let key = self.earlier.put_aside(left, from);
        self.shell.history.depth = self.screen.undo_depth();
        self.shell.note_step(UndoStep::PutAside(key), cause.unwrap_or(UndoReason::Action), news);
        self.closing = Closing::No;
    }

    fn attend_to_files(&mut self, ctx: &Context) {
        match self.shell.chooser.show(ctx).inspect(|_| ctx.request_repaint()) {
            Some(Choice::Open(work)) => self.open(work, None),
            Some(Choice::Genomes(file)) => self.shell.freeze(file.and_then(|file| Frozen::of_file(&file))),
            Some(Choice::Write(export, path)) => match self.shell.notices.check(path) {
                Some(path) if export == Export::Screenshot => self.screenshot = Some((path, now() + FADING)),
                Some(path) if export == Export::Genomes => {
                    self.shell.notices.written(&path, self.shell.freezer.export(&path))
                }
                Some(path) if export == Export::HandIn => self.write_hand_in(&path),
                Some(path) => self.screen.export(export, path, &mut self.shell),
                None => {}
            },
            None => {}
        }
        if self.screenshot.is_some() {
            ctx.request_repaint();
        }
        if let Some(opened) = self.opening.as_mut().and_then(|(worker, _)| worker.poll()) {
            let recall = self.opening.take().and_then(|(_, recall)| recall);
            if let Some(mut start) = self.shell.notices.check(opened) {
                let lesson = start.lesson.take();
                self.replace(screen_of(start, &self.shell), recall);
                lesson.into_iter().for_each(|lesson| self.begin_lesson(*lesson));
            }
        }
    }

    pub fn open_link(&mut self, address: &str) {
        self.replaying = None;
        match self.shell.notices.check(Link::read(address)) {
            Some(link) if link.kind == LinkKind::Lesson => {
                self.open(move || Start::of_lesson(linked_lesson(&link, host::check_limits)?), None);
            }
            Some(link) => {
                self.replaying = self.shell.notices.check(Moment::from_link(&link).and_then(Replaying::start))
            }
            None => {}
        }
    }

    fn attend_to_links(&mut self, ctx: &Context) {
        if let Some(moment) = self.shell.moment.take() {
            links::copy(ctx, moment, &mut self.shell.notices);
        }
        let asked = links::ask(ctx, &mut self.typed_link);
        if let Some(address) = asked.or_else(host::take_link).or_else(|| links::pasted(ctx)) {
            self.open_link(&address);
        }
        match self.replaying.as_mut().map(|replaying| replaying.show(ctx)) {
            None | Some(LinkProgress::Going) => return,
            Some(LinkProgress::Cancelled) => {}
            Some(LinkProgress::Ended(start)) => {
                if let Some(start) = self.shell.notices.check(*start) {
                    self.replace(screen_of(start, &self.shell), None);
                }
            }
        }
        self.replaying = None;
        ctx.request_repaint();
    }

    fn attend_to_closing(&mut self, ctx: &Context, asked: bool) {
        let unsaved = self.lesson.as_ref().and_then(LessonPanel::unsaved);
        let unsaved = unsaved
            .or_else(|| self.screen.unsaved())
            .or_else(|| self.earlier.at_risk())
            .or_else(|| self.shell.freezer.at_risk());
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
            match unsaved {
                None => self.closing = Closing::Now,
                Some(unsaved) => {
                    let question = Modal::new(Id::new("closing")).show(ctx, |ui| self.ask_before_closing(ui, &unsaved));
                    if question.should_close() {
                        self.closing = Closing::No;
                    }
                }
            }
        }
        if self.closing == Closing::Now {
            self.earlier.close(&*self.screen);
        }
    }

    fn ask_before_closing(&mut self, ui: &mut egui::Ui, unsaved: &str) {
        ui.heading("Close without saving?");
        ui.label(format!("Not saved: {unsaved}."));
        if self.earlier.is_all_stored() && self.shell.freezer.at_risk().is_none() {
            ui.label("It stays under File > Earlier runs for 30 days.");
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            if Control::new("Save and close", "Save the run, to go on with it later.").main_button(ui) {
                self.screen.shelve();
                self.shell.notices.check(Ok(()));
                self.carry_out(MenuRequest::Export(Export::Save));
                self.closing = Closing::OnceSaved(self.shell.notices.files_written);
            }
            if Control::new("Close anyway", "Close the window without writing a file.").button(ui) {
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
