//! Try this 100 times: the present moment forked over many seeds, with and without a change.

mod batch;

use egui::{Align2, ComboBox, Context, DragValue, ProgressBar, RichText, Ui};

use self::batch::{Batch, SEEDS};
use super::{Session, values};
use crate::config::{Path, Setting, Table};
use crate::error::Result;
use crate::lab::sweep::{Fan, Replicates};
use crate::picture::palette::Palette;
use crate::sim::{Edit, Run};
use crate::window::app::Shell;
use crate::window::controls::{Control, Tip, grouped};
use crate::window::layout::Floating;
use crate::window::plots::{self, Pen};
use crate::window::runner::{Command, Frame};
use crate::window::worker::Worker;
use crate::window::{field, paint};

const ARMS: [&str; 2] = ["As it is", "With the change"];

pub struct Trials {
    moment: Run,
    /// That of the run's journal, when the moment was copied.
    revision: u64,
    ticks: u64,
    /// The key whose control is shown.
    key: Path,
    pending: Vec<Setting>,
    /// The moment with what is pending.
    changed: Option<Run>,
    batch: Option<Worker<Batch>>,
    /// For the moment as it is, and then as changed: the finished runs, and each curve over them.
    arms: Vec<(Replicates, Vec<Fan>)>,
    /// The number of the curve that is shown.
    curve: usize,
}

/// What the user can ask for in the trials' window.
#[derive(Clone, Copy, PartialEq)]
enum Request {
    /// To make the pending change for real.
    Apply,
    /// To start from the moment that is shown now.
    TryAgain,
}

impl Session {
    pub(super) fn fork(&mut self) {
        self.set_running(false);
        self.runner.send(Command::Fork);
    }

    pub(super) fn trials(&mut self, ctx: &Context, shell: &mut Shell) {
        let Some(trials) = &mut self.trials else { return };
        let (mut open, mut request, outdated) = (true, None, trials.outdated_by(&self.frame));
        trials.take_outcomes();
        let size = egui::vec2(500.0, 470.0).min(ctx.screen_rect().size() - egui::vec2(40.0, 70.0));
        Floating { title: "Trying it 100 times", id: egui::Id::new("trials"), is_open: &mut open }.show(
            ctx,
            |window| window.pivot(Align2::CENTER_CENTER).default_pos(ctx.screen_rect().center()).default_size(size),
            |ui| request = trials.show(ui, outdated, shell),
        );
        trials.batch.iter().for_each(|batch| batch.keep_going(ctx));
        match request {
            Some(Request::Apply) => self.runner.send(Command::Edit(Edit::Set(trials.pending.clone()))),
            Some(Request::TryAgain) => self.fork(),
            None => {}
        }
        self.trials.take_if(|_| request == Some(Request::Apply) || !open);
    }
}

impl Trials {
    /// Starts at once, with the choices made in an `earlier` one.
    pub fn new(moment: Run, revision: u64, earlier: Option<Self>) -> Self {
        let key = Path::of(Table::Plants, "count");
        let (ticks, key, pending) = earlier.map_or((1000, key, Vec::new()), |old| (old.ticks, old.key, old.pending));
        let mut trials = Self {
            moment,
            revision,
            ticks,
            key,
            pending: Vec::new(),
            changed: None,
            batch: None,
            arms: Vec::new(),
            curve: 0,
        };
        trials.propose(pending).unwrap_or_else(|_| trials.start());
        trials
    }

    /// Why its results are not those of the moment in `frame`, if they are not.
    fn outdated_by(&self, frame: &Frame) -> Option<String> {
        let why = match (frame.revision == self.revision, frame.tick == self.moment.tick()) {
            (true, true) => return None,
            (false, _) => "the world has been changed since".into(),
            (true, false) => format!("the world is now at tick {}", grouped(frame.tick)),
        };
        Some(format!("These results are out of date: {why}."))
    }

    fn propose(&mut self, mut pending: Vec<Setting>) -> Result<()> {
        pending.retain(|setting| self.moment.world().get(&setting.path).as_ref() != Some(&setting.value));
        let mut changed = (!pending.is_empty()).then(|| self.moment.clone());
        changed.iter_mut().try_for_each(|run| run.apply(Edit::Set(pending.clone())).map(drop))?;
        (self.pending, self.changed) = (pending, changed);
        self.start();
        Ok(())
    }

    fn start(&mut self) {
        let starts: Vec<_> = [&self.moment].into_iter().chain(&self.changed).cloned().collect();
        self.arms = starts.iter().map(|_| (Replicates(Vec::new()), Vec::new())).collect();
        self.batch = Some(Worker::start(Batch::new(starts, self.ticks)));
    }

    fn seeds_done(&self) -> usize {
        self.arms.last().map_or(0, |(runs, _)| runs.0.len())
    }

    fn take_outcomes(&mut self) {
        if let Some(outcomes) = self.batch.as_mut().and_then(Worker::poll) {
            outcomes.into_iter().for_each(|(arm, outcome)| self.arms[arm].0.0.push(outcome));
            self.arms.iter_mut().for_each(|(runs, fans)| *fans = runs.fans());
        }
        if self.seeds_done() == SEEDS {
            self.batch = None;
        }
    }

    fn show(&mut self, ui: &mut Ui, outdated: Option<String>, shell: &mut Shell) -> Option<Request> {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("From tick {}, with {SEEDS} other seeds, for", grouped(self.moment.tick())));
            let ticks = DragValue::new(&mut self.ticks).range(10..=1_000_000).speed(20).suffix(" ticks");
            let ticks =
                ui.add(ticks.update_while_editing(false)).tip("How long each run lasts. Drag, or click to type.");
            if ticks.changed() {
                self.start();
            }
        });
        let mut request = self.change(ui, outdated.is_none(), shell).then_some(Request::Apply);
        ui.separator();
        self.progress(ui);
        if let Some(why) = &outdated {
            ui.horizontal_wrapped(|ui| {
                if Control::new("Try again from now", "Run the trials from the world as it is now.").button(ui) {
                    request = Some(Request::TryAgain);
                }
                ui.colored_label(ui.visuals().warn_fg_color, why);
            });
        }
        ui.add_enabled_ui(outdated.is_none(), |ui| self.results(ui, shell.theme.palette()));
        request
    }

    /// Says whether the user wants the change made for real.
    fn change(&mut self, ui: &mut Ui, is_current: bool, shell: &mut Shell) -> bool {
        let (world, mut pending) = (self.moment.world(), None);
        let now = self.changed.as_ref().unwrap_or(&self.moment).world();
        ui.horizontal(|ui| {
            let pick = Control::new(
                "Compare with another",
                "Pick a value, and set it, to compare runs with and without the change.",
            );
            pick.label(ui);
            let menu = ComboBox::from_id_salt("key")
                .selected_text(self.key.label())
                .width(150.0)
                .height(420.0)
                .show_ui(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    let paths = values::groups(world).into_iter().flat_map(|(_, paths)| paths);
                    for path in paths.filter(|path| path.key.live && path.key.table != Table::Top) {
                        Control::new(&path.label(), path.key.help).choice(ui, &mut self.key, path.clone());
                    }
                });
            pick.explain(menu.response);
        });
        ui.horizontal(|ui| {
            let change = now
                .get(&self.key)
                .zip(world.get(&self.key))
                .and_then(|(value, usual)| field::show(ui, &self.key, &value, &usual));
            if let Some(setting) = change.and_then(|change| shell.notices.check(change)) {
                let others = self.pending.iter().filter(|other| other.path != setting.path).cloned();
                pending = Some(others.chain([setting.clone()]).collect());
            }
        });
        let row = |ui: &mut Ui| {
            let changes: Vec<_> =
                self.pending.iter().map(|set| format!("{} = {}", set.path.label(), set.value)).collect();
            let any = !changes.is_empty();
            let apply = Control::new("Apply it", "Make this change in the living world, as it is now.")
                .button_if(ui, any && is_current);
            if Control::new("Clear", "Forget the change.").button_if(ui, any) {
                pending = Some(Vec::new());
            }
            ui.label(if any { format!("Pending: {}", changes.join(", ")) } else { "No change is pending.".into() });
            apply
        };
        let applied = ui.horizontal_wrapped(row).inner;
        pending.map(|pending| shell.notices.check(self.propose(pending)));
        applied
    }

    fn progress(&mut self, ui: &mut Ui) {
        let done = self.seeds_done();
        ui.horizontal(|ui| match self.batch {
            Some(_) => {
                if Control::new("Cancel", "Stop, and keep the runs that have finished.").button(ui) {
                    self.batch = None;
                }
                ui.add(ProgressBar::new(done as f32 / SEEDS as f32).text(format!("{done} of {SEEDS} seeds")));
            }
            None if done < SEEDS => {
                if Control::new("Start again", "Run all the seeds.").button(ui) {
                    self.start();
                }
                ui.label(format!("Cancelled after {done} of {SEEDS} seeds."));
            }
            None => drop(ui.weak("Each run, their median, and the middle 80%.")),
        });
    }

    fn results(&mut self, ui: &mut Ui, palette: &Palette) {
        let help = "A run survives if its mean strength over the last fifth is at least a fifth of `strength`. \
                    In brackets, Wilson's 95% interval.";
        for (arm, survival) in self.arms.iter().filter_map(|(runs, _)| runs.survival()).enumerate() {
            ui.horizontal(|ui| {
                plots::key(ui, palette.series(arm), arm > 0);
                ui.label(RichText::new(format!("{}: {survival} survive", ARMS[arm])).strong()).tip(help);
            });
        }
        ui.horizontal_wrapped(|ui| {
            for (curve, fan) in self.arms[0].1.iter().enumerate() {
                Control::new(&fan.name, "Chart this over the runs.").choice(ui, &mut self.curve, curve);
            }
        });
        let runs = self.arms.iter().flat_map(|(runs, _)| &runs.0);
        let top = runs.flat_map(|run| &run.curves[self.curve].1).fold(1f32, |top, value| value.max(top));
        let span = [self.moment.tick(), self.moment.tick() + self.ticks].map(|tick| tick as f64);
        let axes = plots::axes("fans", span, [0.0, 1.1 * f64::from(top)]).height(ui.available_height().max(120.0));
        let shown = axes.show(ui, |_| ());
        let pen = Pen::new(ui, shown.transform);
        for (arm, (runs, fans)) in self.arms.iter().enumerate() {
            let colour = paint::colour(palette.series(arm));
            for run in &runs.0 {
                let curve = run.times.iter().zip(&run.curves[self.curve].1);
                pen.line(curve.map(|(&tick, &value)| [tick as f64, value.into()]), 1.0, colour.gamma_multiply(0.1));
            }
            let spreads = || fans.get(self.curve).into_iter().flat_map(|fan| &fan.points);
            pen.band(spreads().map(|&(tick, spread)| [tick as f64, spread.low, spread.high]), palette.series(arm));
            pen.curve(spreads().map(|&(tick, spread)| [tick as f64, spread.median]), 2.5, colour, arm > 0);
        }
    }
}
