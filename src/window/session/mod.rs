//! The window on a run: its panels, and what they ask of the runner.

mod canvas;
mod chart;
mod circles;
mod editor;
mod inspector;
mod legend;
mod overlay;
mod side;
mod stage;
mod strengths;
mod toolbar;
mod trials;
mod values;

use std::path::PathBuf;

use egui::{Context, Ui};

use self::canvas::Canvas;
use self::chart::Chart;
use self::editor::{Editor, FileWatch};
use self::side::Side;
use self::stage::Stage;
use self::toolbar::Speed;
use self::trials::Trials;
use super::app::{Shell, Subject};
use super::controls::grouped;
use super::document::{Document, is_seed};
use super::export::{self, Export};
use super::host;
use super::runner::{Command, Frame, Reply, Runner, Wants};
use super::worker::Worker;
use crate::error::Result;
use crate::picture::palette::Palette;
use crate::sim::Run;

pub struct Session {
    runner: Worker<Runner>,
    frame: Frame,
    /// What the runner was last asked to show.
    wants: Wants,
    document: Document,
    outlook: Outlook,
    canvas: Canvas,
    editor: Editor,
    trials: Option<Trials>,
    /// Whether to offer a file, for a world that has none.
    offering_copy: bool,
}

/// How the user has arranged things. It lasts through Reinitialize.
#[derive(Clone)]
struct Outlook {
    running: bool,
    speed: Speed,
    side: Side,
    stage: Stage,
    chart: Chart,
    strengths: bool,
    file_watch: Option<FileWatch>,
}

impl Session {
    pub fn new(run: Run, document: Document, paused: bool, palette: &'static Palette) -> Self {
        let outlook = Outlook {
            running: !paused,
            speed: Speed::default(),
            side: Side::default(),
            stage: Stage::default(),
            chart: Chart::suited_to(run.world()),
            strengths: false,
            file_watch: None,
        };
        Self::arranged(run, document, outlook, palette)
    }

    fn arranged(run: Run, document: Document, outlook: Outlook, palette: &'static Palette) -> Self {
        let wants = Wants { view: Default::default(), palette, strengths: false, consensus: false };
        let mut runner = Runner::new(run, wants.clone());
        let mut session = Self {
            frame: runner.frame(),
            runner: Worker::start(runner),
            wants,
            document,
            outlook,
            canvas: Canvas::default(),
            editor: Editor::default(),
            trials: None,
            offering_copy: false,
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

    fn ask(&mut self, question: impl FnOnce(&Run) -> Result<Reply> + Send + 'static) {
        self.runner.send(Command::Ask(Box::new(question)));
    }

    fn reinitialize(&mut self) {
        let mut document = self.document.clone();
        let seed = document.edits.iter().find(|&edit| is_seed(edit)).cloned();
        document.edits = document.unwritten(&self.frame.by_hand);
        document.edits.retain(|edit| !is_seed(edit));
        self.ask(move |run| {
            let world = document.world.with(&document.edits)?;
            let next = match seed {
                Some(seed) => run.restart(&world, world.with(&[seed])?.seed()),
                None => run.reinitialize(&world),
            };
            Ok(Reply::Reinitialized(Box::new(next?), Box::new(document)))
        });
    }

    /// Takes the runner's latest frame, and gives the session that Reinitialize has made, if any.
    fn listen(&mut self, shell: &mut Shell) -> Option<Self> {
        self.frame = self.runner.poll()?;
        let mut next = None;
        for reply in std::mem::take(&mut self.frame.replies) {
            match reply {
                Reply::News(text) => shell.notices.tell(text),
                Reply::Warning(text) => shell.notices.warn(text),
                Reply::Failed(error) => shell.notices.warn(error.to_string()),
                Reply::Saved(path) | Reply::Written(path) => shell.notices.written(&path, Ok(())),
                Reply::Halted => self.outlook.running = false,
                Reply::Fork(run) => self.trials = Some(Trials::new(*run, self.trials.take())),
                Reply::Reinitialized(run, document) => {
                    shell.notices.check(Ok(()));
                    let mut outlook = self.outlook.clone();
                    outlook.running |= self.frame.starved;
                    outlook.stage.followed = None;
                    let session = Self::arranged(*run, *document, outlook, shell.theme.palette());
                    next = Some(Self { editor: std::mem::take(&mut self.editor), ..session });
                }
            }
        }
        next
    }
}

impl Subject for Session {
    fn document(&self) -> &Document {
        &self.document
    }

    fn describe(&self) -> String {
        format!("{}, seed {}, at tick {}", self.document.name, self.frame.seed, grouped(self.frame.tick))
    }

    fn catch_up(&mut self, shell: &mut Shell) -> Option<Box<dyn Subject>> {
        Some(Box::new(self.listen(shell)?))
    }

    fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<Box<dyn Subject>> {
        let palette = shell.theme.palette();
        self.toolbar(ctx, shell);
        self.make_way(ctx);
        if shell.theme.has_side_panel {
            self.side(ctx, shell);
        }
        self.chart(ctx, palette);
        self.legend(ctx, palette);
        let room = ctx.available_rect();
        shell.notices.area = Some(room);
        let view = self.stage(ctx, palette);
        self.inspectors(ctx, room, shell);
        self.strengths(ctx, palette);
        self.trials(ctx, shell);
        self.attend_to_file(ctx, shell);

        let wants =
            Wants { view, palette, strengths: self.outlook.strengths, consensus: self.outlook.side.shows_genes() };
        if wants != self.wants {
            self.wants = wants.clone();
            self.runner.send(Command::Show(Box::new(wants)));
        }
        self.runner.keep_going(ctx);
        None
    }

    fn status(&self, ui: &mut Ui) {
        self.status_line(ui);
    }

    fn offers(&self, _: Export) -> bool {
        true
    }

    fn export(&mut self, export: Export, path: PathBuf, shell: &mut Shell) {
        let Frame { world, history, .. } = &self.frame;
        let written = match export {
            Export::World => self.write_world(&path),
            Export::ChartTable => host::write(&path, |out| export::chart_table(out, world, history)),
            _ => {
                let reply = if export == Export::Save { Reply::Saved } else { Reply::Written };
                return self.ask(move |run| host::write(&path, |out| export.of_run(run, out)).map(|()| reply(path)));
            }
        };
        shell.notices.written(&path, written);
    }

    fn unsaved(&self) -> Option<String> {
        let draft = self.editor.has_draft().then(|| "what you have typed under Text".into());
        self.frame.unsaved.then(|| self.describe()).or(draft)
    }

    fn shelve(&mut self) -> u64 {
        (self.outlook.running, self.trials) = (false, None);
        self.runner.send(Command::Shelve);
        self.frame.bytes
    }
}
