//! The whole window: what it shows now, what it showed before, and the way out.

mod lessons;
pub mod menus;

use std::path::PathBuf;

use egui::{Context, Id, Modal};

use super::document::{Document, Start};
use super::earlier::{EarlierRuns, Recalled, Record, Version};
use super::export::{self, Export};
use super::freezer::{Freezer, Frozen};
use super::links::{self, Progress, Replaying};
use super::platform::host::{self, Choice, Chooser, Storage};
use super::platform::worker::{Errand, Worker, now};
use super::screens::breeding::BreedingSession;
use super::screens::gallery::Gallery;
use super::screens::lesson::LessonPanel;
use super::screens::world::Session;
use super::widgets::controls::Control;
use super::widgets::notices::{Notices, Offer};
use super::widgets::theme::Theme;
use crate::error::Result;
use crate::files::{Link, LinkKind, Moment, Saved, linked_lesson};
use crate::sim::Run;
use menus::Wish;

/// Seconds for a menu or dialog to fade, so that it is not on a screenshot.
const FADING: f64 = 0.3;

type Opening = Worker<Errand<Result<Start>>>;

/// What outlasts any one run.
pub struct Shell {
    pub theme: Theme,
    pub notices: Notices,
    pub chooser: Chooser,
    /// The answer to [`Subject::ask_for_moment`].
    pub moment: Option<Result<Moment>>,
    /// The answer to [`Session::ask_for_copy`].
    pub copy: Option<Box<Run>>,
    pub freezer: Freezer,
}

impl Shell {
    /// Puts critters into the freezer, or says why not.
    pub fn freeze(&mut self, frozen: Result<Frozen>) {
        self.notices.check(frozen.and_then(|frozen| self.freezer.add(frozen)));
    }
}

/// What the window can show.
pub trait Subject {
    fn document(&self) -> &Document;

    /// What files made from it now are called, before their ending.
    fn file_stem(&self, _: Export) -> String {
        self.document().name.clone()
    }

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

    /// Whether it can show the freezer.
    fn has_freezer(&self) -> bool {
        false
    }

    fn can_undo(&self) -> bool {
        false
    }

    fn can_redo(&self) -> bool {
        false
    }

    fn undo(&mut self) {}

    fn redo(&mut self) {}

    fn offers(&self, export: Export) -> bool;

    fn export(&mut self, export: Export, path: PathBuf, shell: &mut Shell);

    /// Itself, if it is a run.
    fn as_session(&mut self) -> Option<&mut Session> {
        None
    }

    /// Has the moment that is shown put into the [`Shell`], which may take some frames.
    fn ask_for_moment(&mut self);

    /// What closing would lose, if anything.
    fn unsaved(&self) -> Option<String>;

    /// Tells whether its record is out of date.
    fn version(&self) -> Version {
        Version::default()
    }

    /// All that it takes to go on with it in another sitting, if that can be done.
    fn record(&self) -> Option<Record> {
        None
    }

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
    earlier: EarlierRuns,
    gallery: Gallery,
    /// With the key under which it was kept, if it was.
    opening: Option<(Opening, Option<String>)>,
    /// What has been typed, while it asks for a link.
    typed_link: Option<String>,
    replaying: Option<Replaying>,
    lesson: Option<LessonPanel>,
    /// Where it goes, and when it is due.
    screenshot: Option<(PathBuf, f64)>,
    closing: Closing,
}

pub fn subject(Start { document, life, from_save, resumption, edits, .. }: Start, shell: &Shell) -> Box<dyn Subject> {
    match life {
        Saved::Run(run) => Box::new(Session::new(*run, document, from_save, resumption, shell.theme.palette())),
        Saved::Breeding(breeding) => Box::new(BreedingSession::new(*breeding, document, from_save, edits)),
    }
}

impl App {
    pub fn new(ctx: &Context, mut start: Start) -> Self {
        let freezer = Freezer::new(Storage::of_user());
        let shell = Shell {
            theme: Theme::new(ctx),
            notices: Notices::default(),
            chooser: Chooser::default(),
            moment: None,
            freezer,
            copy: None,
        };
        let (lesson, subject) = (start.lesson.take(), subject(start, &shell));
        let mut app = Self {
            shell,
            subject,
            earlier: EarlierRuns::new(Storage::of_user()),
            gallery: Gallery::default(),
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
        if let Some(next) = self.subject.catch_up(&mut self.shell) {
            self.replace(next, None);
        }
        self.attend_to_links(ctx);
        let wish = menus::show(ctx, &mut self.shell.theme, &*self.subject, &self.earlier);
        self.attend_to_lesson(ctx);
        if let Some(next) = self.subject.show(ctx, &mut self.shell) {
            self.replace(next, None);
            ctx.request_repaint();
        }
        let picked = self.gallery.show(ctx, self.shell.theme.palette());
        let resumed = self.earlier.offer(ctx, self.shell.notices.area).map(Wish::Earlier);
        let offer = self.shell.notices.show(ctx).map(|offer| match offer {
            Offer::EarlierRun => Wish::Earlier(self.earlier.last_place()),
            Offer::Undo => Wish::Undo,
            Offer::Redo => Wish::Redo,
        });
        if let Some(wish) = wish.or(picked).or(offer).or(resumed) {
            self.grant(wish);
            ctx.request_repaint();
        }
        if self.shell.moment.is_some() {
            ctx.request_repaint();
        }
        self.earlier.keep(ctx, &*self.subject, &mut self.shell);
        self.attend_to_closing(ctx, asked_to_close);
        if let Some(warning) = super::platform::fonts::add_for_text_on_screen(ctx) {
            self.shell.notices.warn(warning);
        }
    }

    fn grant(&mut self, wish: Wish) {
        match wish {
            Wish::Open => self.shell.chooser.ask_to_open(),
            Wish::Gallery => self.gallery.open(),
            Wish::BuiltIn(name) => self.open(move || Start::of_document(Document::built_in(name)?), None),
            Wish::Export(export) => self.shell.chooser.ask_to_write(export, &self.subject.file_stem(export)),
            Wish::OpenLink => self.typed_link = Some(String::new()),
            Wish::CopyLink => self.subject.ask_for_moment(),
            Wish::Freezer if self.subject.has_freezer() => self.shell.freezer.open(),
            Wish::Freezer => {}
            Wish::Lesson(choice) => self.open(move || Start::of_lesson(choice.lesson()?), None),
            Wish::Undo => self.subject.undo(),
            Wish::Redo => self.subject.redo(),
            Wish::Earlier(place) => match self.earlier.recall(place) {
                Some((key, Recalled::Alive(subject))) => self.replace(subject, Some(key)),
                Some((key, Recalled::Record(text))) => self.open(move || Record::from_text(&text)?.start(), Some(key)),
                None => {}
            },
        }
    }

    fn open(&mut self, work: impl FnOnce() -> Result<Start> + Send + 'static, kept_as: Option<String>) {
        self.shell.notices.tell("Opening…");
        self.opening = Some((Worker::start(Errand::new(work)), kept_as));
    }

    /// `next` may be an earlier run, which was `kept_as` that key.
    fn replace(&mut self, next: Box<dyn Subject>, kept_as: Option<String>) {
        let left = std::mem::replace(&mut self.subject, next);
        self.shell.notices.tell_with(format!("Put aside: {}.", left.describe()), Offer::EarlierRun);
        self.earlier.put_aside(left, kept_as);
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
                Some(path) => self.subject.export(export, path, &mut self.shell),
                None => {}
            },
            None => {}
        }
        if self.screenshot.is_some() {
            ctx.request_repaint();
        }
        if let Some(opened) = self.opening.as_mut().and_then(|(worker, _)| worker.poll()) {
            let kept_as = self.opening.take().and_then(|(_, kept_as)| kept_as);
            if let Some(mut start) = self.shell.notices.check(opened) {
                let lesson = start.lesson.take();
                self.replace(subject(start, &self.shell), kept_as);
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
            None | Some(Progress::Going) => return,
            Some(Progress::Cancelled) => {}
            Some(Progress::Ended(start)) => {
                if let Some(start) = self.shell.notices.check(*start) {
                    self.replace(subject(start, &self.shell), None);
                }
            }
        }
        self.replaying = None;
        ctx.request_repaint();
    }

    fn attend_to_closing(&mut self, ctx: &Context, asked: bool) {
        let unsaved = self.lesson.as_ref().and_then(LessonPanel::unsaved);
        let unsaved = unsaved
            .or_else(|| self.subject.unsaved())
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
            self.earlier.close(&*self.subject);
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
                self.subject.shelve();
                self.shell.notices.check(Ok(()));
                self.grant(Wish::Export(Export::Save));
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
