//! The window on a run: its panels, and what they ask of the runner.

mod about;
mod canvas;
mod chart;
mod circles;
mod descent;
mod editor;
mod file_watch;
mod freezer_panel;
mod freezing;
mod inspector;
mod laboratory;
mod legend;
mod lesson_steps;
mod overlay;
mod panels;
mod stage;
mod starvation;
mod strengths;
mod tints;
mod toolbar;
mod turns;
mod values;

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Context, Ui};

use self::canvas::Canvas;
use self::chart::ChartPanel;
use self::descent::DescentViews;
use self::editor::Editor;
use self::file_watch::FileWatch;
use self::laboratory::Laboratory;
use self::panels::Side;
use self::stage::Stage;
use self::toolbar::Speed;
use crate::picture::palette::Palette;
use crate::sim::Run;
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::kept_run::{KeptRun, KeptState, Version};
use crate::window::platform::worker::Worker;
use crate::window::runner::{Command, Frame, Reply, Resumption, Runner, Wants};
use crate::window::screen::Screen;
use crate::window::shell::Shell;
use crate::window::start::Start;
use crate::window::widgets::controls::grouped;
use crate::window::widgets::notices::Offer;
use crate::window::world_text::founders_in_words;

pub struct Session {
    runner: Worker<Runner>,
    frame: Frame,
    /// What the runner was last asked to show.
    wants: Wants,
    document: Document,
    /// The run's origin as it is stored, if the run can be replayed from that.
    origin: Option<Arc<str>>,
    outlook: Outlook,
    canvas: Canvas,
    editor: Editor,
    laboratory: Laboratory,
    /// Whether to offer a file, for a world that has none.
    offering_copy: bool,
    /// What to add to the news that it has taken the window.
    greeting: Option<String>,
}

/// How the user has arranged things. It lasts through Reinitialize.
#[derive(Clone)]
struct Outlook {
    running: bool,
    speed: Speed,
    side: Side,
    stage: Stage,
    chart: ChartPanel,
    strengths: bool,
    descent: DescentViews,
    /// The region that the tab Genes is about; `None` for the whole world.
    genes_region: Option<usize>,
    file_watch: Option<FileWatch>,
}

impl Session {
    pub fn new(
        run: Run,
        document: Document,
        paused: bool,
        resumption: Option<Resumption>,
        palette: &'static Palette,
    ) -> Self {
        let outlook = Outlook {
            running: !paused,
            speed: Speed::nearest(run.world().opening().speed),
            side: Side::default(),
            stage: Stage::opening_of(run.world()),
            chart: ChartPanel::suited_to(run.world()),
            strengths: false,
            descent: DescentViews::default(),
            genes_region: None,
            file_watch: None,
        };
        let Some(mut resumption) = resumption else {
            return Self::arranged(run, document, outlook, palette, |_| ());
        };
        let typed = resumption.typed.take();
        let session = Self::arranged(run, document, outlook, palette, |runner| runner.resume(resumption));
        Self { editor: Editor::with_unsaved(typed), ..session }
    }

    fn arranged(
        run: Run,
        document: Document,
        outlook: Outlook,
        palette: &'static Palette,
        prepare: impl FnOnce(&mut Runner),
    ) -> Self {
        let wants = Wants {
            view: Default::default(),
            descent: Default::default(),
            tint: outlook.stage.tint,
            palette,
            strengths: false,
            consensus: false,
            region: None,
        };
        let origin = run.is_replayable().then(|| run.origin().to_stored().into());
        let mut runner = Runner::new(run, wants.clone());
        runner.begin_tracing();
        prepare(&mut runner);
        let frame = runner.frame();
        let mut session = Self {
            editor: Editor::with_saved(frame.text.typed.clone()),
            frame,
            origin,
            runner: Worker::start(runner),
            wants,
            document,
            outlook,
            canvas: Canvas::default(),
            laboratory: Laboratory::default(),
            offering_copy: false,
            greeting: None,
        };
        session.set_running(session.outlook.running);
        session
    }

    fn set_running(&mut self, running: bool) {
        self.outlook.running = running;
        self.runner.send(Command::Speed(if running { self.outlook.speed.ticks_a_second() } else { 0.0 }));
    }

    fn seek(&mut self, tick: u64) {
        self.set_running(false);
        self.runner.send(Command::Seek(tick));
    }

    /// Runs as fast as it goes, and pauses there.
    pub fn run_to(&mut self, tick: u64) {
        self.set_running(false);
        self.runner.send(Command::RunTo(tick));
    }

    /// Takes the runner's latest frame, and gives the session that Reinitialize has made, if any.
    fn listen(&mut self, shell: &mut Shell) -> Option<Self> {
        let old = std::mem::replace(&mut self.frame, self.runner.poll()?);
        let mut next = None;
        for reply in std::mem::take(&mut self.frame.replies) {
            match reply {
                Reply::News(text) => {
                    self.editor.after_success();
                    shell.notices.tell(text);
                }
                Reply::Changed(text) => {
                    self.editor.after_success();
                    shell.notices.tell_with(text, Offer::Undo);
                }
                Reply::Undone(text) => shell.notices.tell_with(text, Offer::Redo),
                Reply::Warning(text) => shell.notices.warn(text),
                Reply::Failed(error) => {
                    self.editor.after_failure();
                    shell.notices.warn(error.to_string());
                }
                Reply::Written(path, earlier_tick) => {
                    self.editor.after_writing();
                    shell.notices.written(&path, Ok(()));
                    earlier_tick.into_iter().for_each(|tick| self.tell_which_tick(tick, shell));
                }
                Reply::Moment(moment) => shell.moment = Some(moment),
                Reply::Frozen(frozen) => shell.freeze(Ok(frozen)),
                Reply::Copy(run) => shell.copy = Some(run),
                Reply::Halted => self.outlook.running = false,
                Reply::Fork(run, revision) => self.take_fork(*run, revision),
                Reply::Reinitialized(run) => next = Some(self.successor(*run, shell)),
            }
        }
        if !Arc::ptr_eq(&old.text, &self.frame.text) {
            self.editor.follow(&old.text.world, &self.frame.text.world, &self.document.location());
        }
        next
    }

    /// The session on the run that Reinitialize has made.
    fn successor(&mut self, run: Run, shell: &mut Shell) -> Self {
        shell.notices.check(Ok(()));
        let is_seeded = run.world().species().iter().any(|species| !species.genomes.is_empty());
        let founders = founders_in_words(run.world()).filter(|_| is_seeded);
        let mut outlook = self.outlook.clone();
        outlook.running |= self.frame.starved;
        outlook.stage.followed = None;
        let holds_typing = self.editor.after_success() && self.document.path.is_none();
        let prepare = |runner: &mut Runner| {
            if holds_typing {
                runner.mark_unsaved();
            }
        };
        let mut next = Self::arranged(run, self.document.clone(), outlook, shell.theme.palette(), prepare);
        next.greeting = founders.map(|founders| format!("This is a new population {founders}."));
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

impl Screen for Session {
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
        let palette = shell.theme.palette();
        self.greeting.take().into_iter().for_each(|line| shell.notices.add(&line));
        self.toolbar(ctx, shell);
        self.panels(ctx, shell);
        let room = ctx.available_rect();
        shell.notices.area = Some(room);
        let view = self.stage(ctx, palette);
        self.troubles(ctx, room, shell);
        self.inspectors(ctx, room, shell);
        self.freezer(ctx, room, shell);
        self.strengths(ctx, palette);
        self.tree(ctx, room, palette);
        let ladder = self.laboratory(ctx, shell);
        self.watch_files(ctx, shell);
        self.offer_a_file(ctx, shell);

        let wants = Wants {
            view,
            tint: self.outlook.stage.tint,
            palette,
            strengths: self.outlook.strengths,
            descent: self.outlook.descent.take_wants(),
            consensus: self.outlook.side.shows(panels::GENES),
            region: self.outlook.genes_region,
        };
        if wants != self.wants {
            self.wants = wants.clone();
            self.runner.send(Command::Show(Box::new(wants)));
        }
        self.runner.keep_going(ctx);
        ladder
    }

    fn status(&self, ui: &mut Ui) {
        self.status_line(ui);
    }

    fn has_freezer(&self) -> bool {
        true
    }

    fn can_undo(&self) -> bool {
        self.frame.last_change.is_some() && self.origin.is_some()
    }

    fn can_redo(&self) -> bool {
        self.frame.can_redo
    }

    fn undo(&mut self) {
        self.set_running(false);
        self.runner.send(Command::Undo);
    }

    fn redo(&mut self) {
        self.set_running(false);
        self.runner.send(Command::Redo);
    }

    fn offers(&self, _: Export) -> bool {
        true
    }

    fn export(&mut self, export: Export, path: PathBuf, shell: &mut Shell) {
        if export == Export::World {
            let written = self.write_world(&path);
            return shell.notices.written(&path, written);
        }
        if let Export::Experiment(takeaway) = export {
            return shell.notices.written(&path, self.laboratory.write(takeaway, &path));
        }
        let typed = self.editor.before_writing(export);
        self.runner.send(Command::Write { export, path, typed });
    }

    fn ask_for_moment(&mut self) {
        self.runner.send(Command::Moment);
    }

    fn unsaved(&self) -> Option<String> {
        let typed = self.editor.is_unsaved().then(|| "what you have typed under Text".into());
        self.frame.unsaved.then(|| self.describe()).or(typed)
    }

    fn version(&self) -> Version {
        let (frame, document) = (&self.frame, &self.document);
        let changes = (frame.revision, frame.unsaved, self.editor.typed(), &document.name, &document.path);
        Version { changes: egui::util::hash(changes), progress: egui::util::hash((self.tick(), frame.latest)) }
    }

    fn kept_run(&self) -> Option<KeptRun> {
        let (journal, typed) = (self.frame.journal.clone(), self.editor.typed().map(Into::into));
        let (origin, abandoned) = (self.origin.clone()?, self.frame.abandoned.clone());
        let life = KeptState::replayed(origin, journal, abandoned, [self.tick(), self.frame.latest], typed);
        Some(self.kept_run_of(self.frame.latest, life))
    }

    fn shelve(&mut self) -> u64 {
        self.outlook.running = false;
        self.laboratory.close();
        self.editor.after_failure();
        self.runner.send(Command::Shelve);
        self.frame.bytes
    }
}
