//! The window on a run: its panels, and what they ask of the runner.

mod about;
mod brush;
mod canvas;
mod catching;
mod chart;
mod circles;
mod descent;
mod editor;
mod file_watch;
mod freezing;
mod heredity;
mod inspector;
mod laboratory;
mod legend;
mod overlay;
mod pane;
mod panels;
mod placement;
mod starvation;
mod strengths;
mod taxa;
mod tints;
mod toolbar;
mod turns;
mod values;
mod view;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Ui};

use self::chart::ChartPanel;
use self::editor::Editor;
use self::laboratory::Laboratory;
use self::panels::Panels;
use self::placement::{TEXT, VALUES};
use self::toolbar::Speed;
use self::view::{Request, View};
use crate::config::{Edit, Species};
use crate::course::Step;
use crate::error::Result;
use crate::picture::graphics::palette::Palette;
use crate::sim::Run;
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::kept_run::{KeptRun, KeptState, Version};
use crate::window::platform::worker::Worker;
use crate::window::runner::{Command, Frame, Loaded, Reply, Resumption, Runner, ViewOptions};
use crate::window::screen::Screen;
use crate::window::shell::Shell;
use crate::window::start::Start;
use crate::window::widgets::controls::grouped;
use crate::window::widgets::notices::Offer;
use crate::window::world_text::{WorldText, founders_in_words, values_added};

/// The longest that a lesson's step should take. It is long enough to watch its ticks.
const STEP_SECONDS: f64 = 12.0;
const REVERTED: &str = "What you typed has been thrown away.";

pub struct WorldScreen {
    runner: Worker<Runner>,
    frame: Frame,
    is_running: bool,
    /// What the runner was last asked to show.
    options: ViewOptions,
    document: Document,
    /// The run's origin as it is stored, if the run can be replayed from that.
    origin: Option<Arc<str>>,
    panels: Panels,
    laboratory: Laboratory,
    /// What to add to the news that it has taken the window.
    greeting: Option<String>,
    /// The news of an undo or redo of Revert, until it has been told.
    undone: Option<(&'static str, Offer)>,
}

impl WorldScreen {
    pub fn new(
        run: Run,
        document: Document,
        paused: bool,
        mut resumption: Option<Resumption>,
        palette: &'static Palette,
    ) -> Self {
        let (panels, typed) = (Panels::opening_of(run.world()), resumption.as_mut().map(|kept| kept.typed.take()));
        let greeting = run.latest_rule().map(|rule| {
            format!("The rule {rule} has shaped this run. Its past replays exactly, but it goes on without that rule.")
        });
        let resume = |runner: &mut Runner| resumption.into_iter().for_each(|kept| runner.resume(kept));
        let mut screen = Self { greeting, ..Self::with_panels(run, document, panels, palette, resume) };
        typed.into_iter().for_each(|typed| screen.panels.editor = Editor::with_unsaved(typed));
        screen.set_running(!paused);
        screen
    }

    /// It is paused.
    fn with_panels(
        run: Run,
        document: Document,
        mut panels: Panels,
        palette: &'static Palette,
        prepare: impl FnOnce(&mut Runner),
    ) -> Self {
        let options = panels.options(Default::default(), palette);
        let origin = run.is_replayable().then(|| run.origin().to_stored().into());
        let mut runner = Runner::new(run, options.clone());
        runner.begin_tracing();
        prepare(&mut runner);
        let (frame, laboratory) = (runner.frame(), Laboratory::default());
        panels.editor = Editor::with_saved(frame.text.typed.clone());
        let runner = Worker::start(runner);
        Self {
            runner,
            frame,
            is_running: false,
            options,
            document,
            origin,
            panels,
            laboratory,
            greeting: None,
            undone: None,
        }
    }

    fn set_running(&mut self, is_running: bool) {
        self.is_running = is_running;
        self.runner.send(Command::Speed(if is_running { self.panels.speed.ticks_a_second() } else { 0.0 }));
    }

    /// Does all of a lesson's step but its restart and its unseen ticks, which have made this screen if there are any.
    pub fn do_step(&mut self, step: &Step) -> Result<()> {
        if !step.restart && !step.set.is_empty() {
            self.runner.send(Command::Edit(Edit::Set(step.settings(&self.frame.world)?)));
        }
        if step.chart.is_some() {
            self.panels.chart = ChartPanel::suited_to(&step.with_chart(&self.frame.text.world)?);
            self.panels.wants_chart = true;
        }
        step.history.into_iter().for_each(|page| self.panels.taxa.open_at(page));
        if let Some(ticks) = step.ticks.filter(|_| !step.unseen) {
            self.panels.wants_chart = true;
            self.runner.send(Command::PauseAfter(ticks));
            self.panels.speed = Speed::at_least(ticks as f64 / STEP_SECONDS);
            self.set_running(true);
        }
        Ok(())
    }

    /// Has a copy of the moment that is shown put into the shell, which may take some frames.
    pub fn ask_for_copy(&mut self) {
        self.runner.send(Command::Copy);
    }

    /// Lets `panel` see the run, and gives what it returns and what it asks for.
    fn with_view<T>(
        &mut self,
        shell: &mut Shell,
        panel: impl FnOnce(&mut Panels, &mut Laboratory, &mut View) -> T,
    ) -> (T, Vec<Request>) {
        let (frame, document, palette) = (&self.frame, &self.document, shell.theme.palette());
        let mut view = View { frame, document, palette, is_running: self.is_running, shell, requests: Vec::new() };
        (panel(&mut self.panels, &mut self.laboratory, &mut view), view.requests)
    }

    /// Gives what is to take the window, if the request is for that.
    fn carry_out(&mut self, request: Request, ctx: &Context, shell: &mut Shell) -> Option<Start> {
        match request {
            Request::Command(command) => self.runner.send(command),
            Request::SetRunning(is_running) => self.set_running(is_running),
            Request::Reinitialize => {
                if let Some(why) = self.panels.values.refusal() {
                    shell.notices.warn(format!("Reinitialize waits until this is mended under Values: {why}"));
                    self.panels.side.open(VALUES);
                    return None;
                }
                let typed = shell.notices.check(self.take_typed())?;
                self.runner.send(Command::Reinitialize(typed));
            }
            Request::ChangeProps => _ = shell.notices.check(self.change_props()),
            Request::ReadFile => _ = shell.notices.check(self.read_file()),
            Request::Revert => {
                self.panels.editor.revert(self.frame.undo_depth);
                shell.notices.tell_with(REVERTED, Offer::Undo);
                if self.document.has_changed_elsewhere() {
                    shell.notices.check(self.read_file());
                }
            }
            Request::SaveValues if !values_added(&self.frame.text.world, &self.document.world).is_empty() => {
                // New tables are more than values to be put into the file's lines, so the run's whole text is saved.
                let (path, text) = (self.document.location(), self.frame.text.text.clone());
                shell.notices.written(&path, self.document.save_text(text));
            }
            Request::SaveValues => {
                shell.notices.written(&self.document.location(), self.document.save_values(&self.frame.text.world));
            }
            Request::OpenTab(tab) => self.panels.side.open(tab),
            Request::OpenLaboratory => {
                let ((), requests) = self.with_view(shell, |_, laboratory, view| laboratory.open(ctx, view));
                return requests.into_iter().find_map(|request| self.carry_out(request, ctx, shell));
            }
            Request::SetUpContest => self.laboratory.set_up_contest(ctx),
            Request::Open(start) => return Some(*start),
        }
        None
    }

    fn take_typed(&mut self) -> Result<Option<Box<Loaded>>> {
        let typed = self.panels.editor.take_typed(&mut self.document)?;
        Ok(typed.inspect(|_| self.panels.file_watch.has_read(&self.document)))
    }

    fn change_props(&mut self) -> Result<()> {
        match self.take_typed()? {
            Some(typed) => self.runner.send(Command::ChangeProps(typed)),
            None if self.document.path.is_some() => self.read_file()?,
            None if self.panels.side.shows(TEXT) => {
                let text = WorldText::clone(&self.frame.text);
                self.runner.send(Command::ChangeProps(Box::new(Loaded { text, before: None, is_edited: false })));
            }
            None => self.panels.editor.offers_copy = true,
        }
        Ok(())
    }

    /// Change props, from the world's file.
    fn read_file(&mut self) -> Result<()> {
        let file = self.document.with_text(self.document.current_text()?)?;
        let text = WorldText::new(file.text.clone(), file.world.clone());
        let before = std::mem::replace(&mut self.document, file);
        self.panels.file_watch.has_read(&self.document);
        let loaded = Loaded { is_edited: text.text != before.text, text, before: Some(before.world) };
        self.runner.send(Command::ChangeProps(Box::new(loaded)));
        Ok(())
    }

    /// Takes the runner's latest frame, and gives the screen that Reinitialize has made, if any.
    fn listen(&mut self, shell: &mut Shell) -> Option<Self> {
        let old = std::mem::replace(&mut self.frame, self.runner.poll()?);
        let mut next = None;
        for reply in std::mem::take(&mut self.frame.replies) {
            match reply {
                Reply::News(text) => {
                    self.panels.editor.after_success();
                    shell.notices.tell(text);
                }
                Reply::Changed(text) => {
                    self.panels.editor.after_success();
                    shell.notices.tell_with(text, Offer::Undo);
                }
                Reply::Undone(text) => shell.notices.tell_with(text, Offer::Redo),
                Reply::Warning(text) => shell.notices.warn(text),
                Reply::Failed(error) => {
                    self.panels.editor.after_failure();
                    shell.notices.warn(error.to_string());
                }
                Reply::Written(path, earlier_tick) => {
                    self.panels.editor.after_writing();
                    shell.notices.written(&path, Ok(()));
                    self.panels
                        .values
                        .refusal()
                        .into_iter()
                        .for_each(|why| shell.notices.add(&format!("A value was refused, and is not in it: {why}")));
                    earlier_tick.into_iter().for_each(|tick| self.tell_which_tick(tick, shell));
                }
                Reply::Moment(moment) => shell.moment = Some(moment),
                Reply::Frozen(frozen) => shell.freeze(Ok(frozen)),
                Reply::Copy(run) => shell.copy = Some(run),
                Reply::Halted => self.is_running = false,
                Reply::Fork(run, revision) => self.laboratory.take_fork(*run, revision, &self.frame, &self.document),
                Reply::Reinitialized(run) => next = Some(self.successor(*run, shell)),
            }
        }
        if !Arc::ptr_eq(&old.text, &self.frame.text) {
            self.panels.editor.follow(&old.text.world, &self.frame.text.world, &self.document.location());
        }
        next
    }

    /// The screen of the run that Reinitialize has made.
    fn successor(&mut self, run: Run, shell: &mut Shell) -> Self {
        shell.notices.check(Ok(()));
        let is_seeded = run.world().species().iter().any(|species| !species.genomes.is_empty());
        let founders = founders_in_words(run.world()).filter(|_| is_seeded);
        let holds_typing = self.panels.editor.after_success() && self.document.path.is_none();
        let prepare = |runner: &mut Runner| {
            if holds_typing {
                runner.mark_unsaved();
            }
        };
        let (document, panels) = (self.document.clone(), self.panels.successor());
        let mut next = Self::with_panels(run, document, panels, shell.theme.palette(), prepare);
        next.set_running(self.is_running || self.frame.starved);
        let is_overruled = |species: &Species| species.perfect_genomes && species.decide_randomly;
        next.greeting = match next.frame.world.species().iter().any(is_overruled) {
            true => Some("Decide randomly is on, so these critters do not follow their perfect genomes.".into()),
            false => founders.map(|founders| format!("This is a new population {founders}.")),
        };
        next
    }

    fn tell_which_tick(&self, tick: u64, shell: &mut Shell) {
        let [tick, latest] = [tick, self.frame.latest].map(grouped);
        shell.notices.add(&format!("It holds the run as it was at tick {tick}, not the later ticks up to {latest}."));
    }

    /// The tick that is shown, or is being wound to.
    fn tick(&self) -> u64 {
        self.frame.goal.unwrap_or(self.frame.tick).min(self.frame.latest)
    }
}

impl Screen for WorldScreen {
    fn document(&self) -> &Document {
        &self.document
    }

    fn file_stem(&self, export: Export) -> String {
        match self.tick() < self.frame.latest && export != Export::World {
            true => format!("{}-tick-{}", self.document.name, self.tick()),
            false => self.document.name.clone(),
        }
    }

    fn describe(&self) -> String {
        let (tick, latest) = (self.tick(), self.frame.latest);
        let of = if tick < latest { format!(" of {}", grouped(latest)) } else { String::new() };
        format!("{}, seed {}, at tick {}{of}", self.document.name, self.frame.seed, grouped(tick))
    }

    fn catch_up(&mut self, shell: &mut Shell) -> Option<Box<dyn Screen>> {
        Some(Box::new(self.listen(shell)?))
    }

    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Start> {
        self.undone.take().into_iter().for_each(|(text, offer)| shell.notices.tell_with(text, offer));
        self.greeting.take().into_iter().for_each(|line| shell.notices.add(&line));
        let (options, mut requests) = self.with_view(shell, |panels, laboratory, view| {
            let options = panels.show(ctx, view);
            laboratory.show(ctx, view);
            options
        });
        if !requests.is_empty() {
            ctx.request_repaint();
        }
        // A click on Reinitialize also ends the typing of a value, which the new population must have.
        requests.sort_by_key(|request| matches!(request, Request::Reinitialize));
        let next = requests.into_iter().find_map(|request| self.carry_out(request, ctx, shell));
        if options != self.options {
            self.options = options.clone();
            self.runner.send(Command::Show(Box::new(options)));
        }
        self.runner.keep_going(ctx);
        next
    }

    fn status(&self, ui: &mut Ui) {
        toolbar::status_line(ui, &self.frame, self.is_running);
    }

    fn has_freezer(&self) -> bool {
        true
    }

    fn undo_depth(&self) -> usize {
        self.frame.undo_depth + self.panels.editor.undo_depth()
    }

    fn can_redo(&self) -> bool {
        self.frame.can_redo || self.panels.editor.can_redo(self.frame.undo_depth)
    }

    fn undo(&mut self) {
        if self.panels.editor.undo(self.frame.undo_depth) {
            self.panels.side.open(TEXT);
            self.undone = Some(("What you had typed is back.", Offer::Redo));
        } else {
            self.set_running(false);
            self.runner.send(Command::Undo);
        }
    }

    fn redo(&mut self) {
        if self.panels.editor.redo(self.frame.undo_depth) {
            self.undone = Some((REVERTED, Offer::Undo));
        } else {
            self.set_running(false);
            self.runner.send(Command::Redo);
        }
    }

    fn offers(&self, _: Export) -> bool {
        true
    }

    fn export(&mut self, export: Export, path: PathBuf, shell: &mut Shell) {
        if export == Export::World {
            let written = self.panels.editor.write_world(&mut self.document, &self.frame.text, &path);
            self.panels.file_watch.has_read(&self.document);
            return shell.notices.written(&path, written);
        }
        if let Export::Experiment(takeaway) = export {
            return shell.notices.written(&path, self.laboratory.write(takeaway, &path));
        }
        let typed = self.panels.editor.before_writing(export);
        self.runner.send(Command::Write { export, path, typed });
    }

    fn ask_for_moment(&mut self) {
        self.runner.send(Command::Moment);
    }

    fn unsaved(&self) -> Option<String> {
        let typed = self.panels.editor.is_unsaved().then(|| "what you have typed under Text".into());
        self.frame.unsaved.then(|| self.describe()).or(typed)
    }

    fn version(&self) -> Version {
        let (frame, document) = (&self.frame, &self.document);
        let changes = (frame.revision, frame.unsaved, self.panels.editor.typed(), &document.name, &document.path);
        Version { changes: egui::util::hash(changes), progress: egui::util::hash((self.tick(), frame.latest)) }
    }

    fn kept_run(&self) -> Option<KeptRun> {
        let (journal, typed) = (self.frame.journal.clone(), self.panels.editor.typed().map(Into::into));
        let (origin, abandoned) = (self.origin.clone()?, self.frame.abandoned.clone());
        let life = KeptState::replayed(origin, journal, abandoned, [self.tick(), self.frame.latest], typed);
        Some(self.kept_run_of(self.frame.latest, life))
    }

    fn shelve(&mut self) -> u64 {
        self.is_running = false;
        self.laboratory.close();
        self.panels.editor.after_failure();
        self.runner.send(Command::Shelve);
        self.frame.bytes
    }
}
