//! The laboratory's window: an experiment to set up and start, its findings, and what can be taken away.

mod entrants;
mod form;
mod keys;

use std::path::Path;

use egui::{Align, Align2, Context, Key, RichText, Ui};

use self::form::{ExperimentForm, Kind};
use super::view::{self, View};
use crate::config::Edit;
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::experiment::{AnyProtocol, ExperimentKeys};
use crate::study::inputs::Inputs;
use crate::window::document::Document;
use crate::window::export::{ExperimentFile, Export};
use crate::window::platform::host;
use crate::window::runner::{Command, Frame};
use crate::window::screens::laboratory::Measurement;
use crate::window::shell::Shell;
use crate::window::start;
use crate::window::widgets::controls::{Control, grouped};
use crate::window::widgets::field;
use crate::window::widgets::layout::{self, Floating};

const TITLE: &str = "Laboratory";
pub const OPEN: Control = Control::new(
    "Try this 100 times",
    "Open the laboratory, and run this moment on with 100 seeds. There you can vary values and compare the results.",
)
.key(Key::T);
const FILES: [(ExperimentFile, Control); 6] = [
    (ExperimentFile::Table, Control::new("Table…", "Each row's means and intervals, for a spreadsheet.")),
    (ExperimentFile::Runs, Control::new("Every run…", "A line for each run, with its seed and all its figures.")),
    (ExperimentFile::Report, Control::new("Report…", "A page with the table, the charts and the command.")),
    (ExperimentFile::Moment, Control::new("Its start…", "The save that the command names.")),
    (ExperimentFile::World, Control::new("Its world…", "The world file that the command names.")),
    (ExperimentFile::Ladder, Control::new("The ladder…", "The world file with the changes that were found.")),
];

#[derive(Default)]
pub struct Laboratory {
    is_open: bool,
    form: ExperimentForm,
    /// The experiment that waits for the runner's copy of the present moment.
    asked: Option<ExperimentKeys>,
    current: Option<Current>,
    /// Why the last one that was asked for could not start.
    refusal: Option<Error>,
    /// Whether Start is yet to get the keyboard's focus, and the findings are yet to be scrolled to.
    wants_focus: bool,
    wants_view: bool,
}

struct Current {
    experiment: ExperimentKeys,
    measurement: Measurement,
    /// The journal's revision and the tick, when the moment was copied.
    moment: (u64, u64),
}

/// What the user can ask of the screen, in the laboratory's window.
enum Request {
    Start,
    RunTo(u64),
    Stop,
    /// To give the living world these values.
    Apply(Vec<String>),
    OpenLadder(String),
}

impl Laboratory {
    /// Opens the laboratory, and starts an experiment unless it has one.
    pub fn open(&mut self, ctx: &Context, view: &mut View) {
        self.wants_focus = !ctx.input(|input| input.pointer.any_released());
        self.is_open = true;
        layout::open(ctx, TITLE);
        if self.current.as_ref().is_none_or(|current| current.outdated_by(view.frame).is_some()) {
            self.form.kind = Kind::Sweep;
            self.start(view);
        }
    }

    /// Opens the laboratory at a contest, which is yet to be started.
    pub fn set_up_contest(&mut self, ctx: &Context) {
        self.is_open = true;
        self.form.enter_the_frozen();
        self.wants_focus = !ctx.input(|input| input.pointer.any_released());
        layout::open(ctx, TITLE);
    }

    fn start(&mut self, view: &mut View) {
        let experiment = self.form.experiment(view.frame);
        (self.asked, self.refusal) = (experiment.clone().ok(), experiment.err());
        if view.is_running {
            view.send(view::Request::SetRunning(false));
        }
        view.send(Command::Fork);
    }

    /// Starts the experiment that was asked for, now that the runner has copied the moment.
    pub fn take_fork(&mut self, run: Run, revision: u64, frame: &Frame, document: &Document) {
        let Some(experiment) = self.asked.take() else { return };
        let (moment, world) = ((revision, run.tick()), frame.text.world.clone());
        // A name of its own, so that saving it does not replace the user's file.
        let name = format!("{}-at-{}", document.name, run.tick());
        let inputs = self.form.complete(Inputs::called(&name, world).with_present(run));
        match inputs.and_then(|inputs| Measurement::start(&experiment, inputs)) {
            Ok(measurement) => self.current = Some(Current { experiment, measurement, moment }),
            Err(error) => self.refusal = Some(error),
        }
    }

    pub fn show(&mut self, ctx: &Context, view: &mut View) {
        let mut request = None;
        self.current.iter_mut().for_each(|current| current.measurement.keep_going(ctx));
        let (mut is_open, screen) = (self.is_open, ctx.screen_rect());
        let size = egui::vec2(560.0, 700.0).min(screen.size() - egui::vec2(40.0, 130.0));
        Floating { title: TITLE, id: egui::Id::new("laboratory"), is_open: &mut is_open }.show(
            ctx,
            |window| {
                window
                    .pivot(Align2::CENTER_CENTER)
                    .default_pos(screen.center() + egui::vec2(0.0, 30.0))
                    .default_size(size)
            },
            |ui| request = self.panel(ui, view.frame, view.shell),
        );
        if !is_open {
            self.close();
        }
        request.into_iter().for_each(|request| _ = self.pass_on(request, view));
    }

    fn pass_on(&mut self, request: Request, view: &mut View) -> Option<()> {
        match request {
            Request::Start => self.start(view),
            Request::RunTo(tick) => view.send_paused(Command::RunTo(tick)),
            Request::Stop => view.send(view::Request::SetRunning(false)),
            Request::Apply(set) => {
                let settings = set.iter().map(|text| view.frame.world.setting(text)).collect();
                let settings = view.shell.notices.check(settings)?;
                view.send(Edit::Set(settings));
                self.close();
            }
            Request::OpenLadder(text) => {
                let name = format!("{}-ladder.toml", view.document.name);
                let document = text.parse().map(|world| Document::new(name.as_ref(), text, world));
                let start = view.shell.notices.check(document.and_then(start::Start::of_document))?;
                view.send(view::Request::Open(Box::new(start)));
            }
        }
        None
    }

    /// Cancels the work. What was set up stays.
    pub fn close(&mut self) {
        (self.is_open, self.asked, self.refusal) = (false, None, None);
        self.current.take_if(|current| !current.measurement.findings().is_complete);
    }

    pub fn write(&self, file: ExperimentFile, path: &Path) -> Result<()> {
        let current = self.current.as_ref().ok_or_else(|| Error::input("The laboratory has been closed."))?;
        host::write(path, |out| current.measurement.write(file, out))
    }

    fn panel(&mut self, ui: &mut Ui, frame: &Frame, shell: &mut Shell) -> Option<Request> {
        let mut request = self.run_to(ui, frame, shell);
        ui.separator();
        self.form.show(ui, frame, &shell.freezer);
        ui.horizontal_wrapped(|ui| {
            if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
                let start = ui.next_auto_id();
                ui.memory_mut(|memory| memory.request_focus(start));
            }
            if Control::new("Start", "Pause the world, and do this experiment.").main_button(ui) {
                (request, self.wants_view) = (Some(Request::Start), true);
            }
            if let Some(current) = &self.current {
                request = current.uses(ui, current.outdated_by(frame).is_none(), shell).or(request.take());
            }
        });
        if let Some(refusal) = &self.refusal {
            ui.colored_label(ui.visuals().warn_fg_color, refusal.to_string());
        }
        let Some(current) = &mut self.current else { return request };
        let rule = ui.separator();
        if self.asked.is_none() && std::mem::take(&mut self.wants_view) && self.refusal.is_none() {
            rule.scroll_to_me(layout::is_compact(ui.ctx()).then_some(Align::Min));
        }
        if let Some(why) = current.outdated_by(frame) {
            ui.colored_label(ui.visuals().warn_fg_color, why);
        }
        current.measurement.show_so_far(ui, shell.theme.palette());
        ui.separator();
        ui.label(RichText::new(current.measurement.findings().commands.join("\n")).monospace().weak());
        request
    }

    fn run_to(&mut self, ui: &mut Ui, frame: &Frame, shell: &mut Shell) -> Option<Request> {
        let row = |ui: &mut Ui| {
            let label = Control::new("Run to tick", "Take the world there as fast as it goes, and pause.");
            label.label(ui);
            field::line(ui, label, &mut self.form.goal, 80.0);
            match frame.goal {
                Some(_) => {
                    Control::new("Stop", "Stay at the tick that it has reached.").button(ui).then_some(Request::Stop)
                }
                None => {
                    let goal = Control::new("Go", label.help).button(ui).then(|| self.form.goal())?;
                    shell.notices.check(goal).map(Request::RunTo)
                }
            }
        };
        ui.horizontal(row).inner
    }
}

impl Current {
    /// Why its findings are not those of the world in `frame`, if they are not.
    fn outdated_by(&self, frame: &Frame) -> Option<String> {
        let is_of_a_moment = self.experiment.needs_present_moment();
        let why = match self.moment {
            (revision, _) if revision != frame.revision => "the world has been changed since".into(),
            (_, tick) if is_of_a_moment && tick != frame.tick => {
                format!("the world is now at tick {}", grouped(frame.tick))
            }
            _ => return None,
        };
        Some(format!("These results are out of date: {why}."))
    }

    /// The buttons for what can be done with its findings.
    fn uses(&self, ui: &mut Ui, is_current: bool, shell: &mut Shell) -> Option<Request> {
        let (findings, mut request) = (self.measurement.findings(), None);
        let help = "The table, the report, and the command that gives the same figures.";
        Control::new("Take away", help).menu(ui, |ui| self.offer_files(ui, shell));
        if is_current && self.experiment.needs_present_moment() && findings.rows.iter().any(|row| !row.set.is_empty()) {
            Control::new("Apply a row", "Give the living world the values of one row.").menu(ui, |ui| {
                egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                    for row in &findings.rows {
                        if Control::new(&row.label, "Make this change in the living world.").item(ui) {
                            request = Some(Request::Apply(row.set.clone()));
                        }
                    }
                });
            });
        }
        if let Some(ladder) = &findings.ladder
            && Control::new("Open the ladder", "Watch a population climb it.").button(ui)
        {
            request = Some(Request::OpenLadder(ladder.clone()));
        }
        request
    }

    fn offer_files(&self, ui: &mut Ui, shell: &mut Shell) {
        for (file, control) in FILES {
            if self.measurement.offers(file) && control.item(ui) {
                shell.chooser.ask_to_write(Export::Experiment(file), &self.measurement.file_stem(file));
            }
        }
        let AnyProtocol::Contest(contest) = &self.experiment.protocol else { return self.copy_command(ui, shell) };
        for (place, (file, _)) in self.measurement.frozen().enumerate() {
            let name = contest
                .entrants
                .iter()
                .position(|entrant| entrant == file)
                .map_or(file.into(), |one| contest.name_of(one));
            if Control::new(&format!("{name}…"), "The file of genomes that the command names.").item(ui) {
                let entrant = ExperimentFile::Entrant(place);
                shell.chooser.ask_to_write(Export::Experiment(entrant), &self.measurement.file_stem(entrant));
            }
        }
        self.copy_command(ui, shell);
    }

    fn copy_command(&self, ui: &mut Ui, shell: &mut Shell) {
        if Control::new("Copy the command", "It gives the same figures on the command line.").item(ui) {
            ui.ctx().copy_text(self.measurement.findings().commands.join("\n"));
            shell.notices.tell("Copied the command.");
        }
    }
}
