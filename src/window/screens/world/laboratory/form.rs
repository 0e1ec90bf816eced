//! Setting up an experiment. What is typed stays text until it is started.

use egui::Ui;

use super::entrants::Entrants;
use super::keys::{self, KeyChoice};
use crate::config::{BUILT_IN, World};
use crate::error::{Error, Result};
use crate::study::assay::AssayProtocol;
use crate::study::contest::ContestProtocol;
use crate::study::experiment::{AnyProtocol, ExperimentKeys, Figure};
use crate::study::fitness::FitnessProtocol;
use crate::study::harden::HardenProtocol;
use crate::study::inputs::{Inputs, NOW, START};
use crate::study::lists::spread_over;
use crate::study::mutants::MutantsProtocol;
use crate::study::sweep::SweepProtocol;
use crate::window::freezer::Freezer;
use crate::window::runner::Frame;
use crate::window::widgets::controls::{Control, grouped};
use crate::window::widgets::field;

/// The tabs of the form.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Sweep,
    Assay,
    Contest,
    Mutants,
    Harden,
    Fitness,
    Tape,
}

const KINDS: [(Kind, Control); 7] = [
    (Kind::Sweep, Control::new("Repeat", "Repeat the run with many seeds, and compare values of one or two keys.")),
    (
        Kind::Assay,
        Control::new("Assay", "Did they get better? The living forage beside their founders and two controls."),
    ),
    (Kind::Contest, Control::new("Contest", "Who leaves more descendants? Entrants meet in equal numbers.")),
    (
        Kind::Mutants,
        Control::new("Mutants", "Flip each bit of the consensus genome. How many harm, and how many help?"),
    ),
    (
        Kind::Harden,
        Control::new("Harden", "Search for small changes that lead a population to values that would kill it at once."),
    ),
    (
        Kind::Fitness,
        Control::new("Fitness through time", "The critters of each past moment compete against the founders."),
    ),
    (
        Kind::Tape,
        Control::new("Replay the tape", "Run many futures from each past moment. When did an outcome become certain?"),
    ),
];
const TICKS: Control = Control::new("Ticks", "How long each run lasts.");
const SEEDS: Control = Control::new("Seeds", "One run for each, as in 1..30 or 3,7,11.");
const ARENA: Control = Control::new("Arena", "The world that gives the arena its size, plants and blocks.");
const SPECIES: Control = Control::new("Species", "The one whose genomes are tried.");
const REGION: Control = Control::new("Critters", "Those that are tried.");
const GOAL: Control = Control::new("Towards", "The world whose values the population should come to live with.");
const MOMENTS: Control =
    Control::new("Moments", "Ticks of the past, as in 0..5000:500. Left empty, they are about ten.");
const OUTCOME: Control =
    Control::new("Outcome", "A figure past a threshold at the end of a run, as in population>=10.");
const PACE: [Control; 3] = [
    Control::new("Warm-up", "The ticks before the first change."),
    Control::new("Stage", "The ticks between changes. The search lengthens them if it has to."),
    Control::new("Hold", "The ticks for which the last values have to be survived."),
];
const NUMBER_WIDTH: f32 = 72.0;

pub struct ExperimentForm {
    pub kind: Kind,
    /// The tick to run to.
    pub goal: String,
    /// Whether each seed of a sweep goes on from the present moment, or has founders of its own.
    is_from_now: bool,
    moments: String,
    outcome: String,
    /// The ticks and the seeds of each kind, in the order of [`KINDS`].
    lengths: [[String; 2]; KINDS.len()],
    vary: [KeyChoice; 2],
    /// `None` until the user has chosen, so that each world starts with its own.
    figures: Option<Vec<String>>,
    entrants: Entrants,
    species: Option<String>,
    region: Option<String>,
    /// `None` for the present world.
    arena: Option<String>,
    arena_change: KeyChoice,
    to: Option<String>,
    goal_change: KeyChoice,
    pace: [String; 3],
}

impl Default for ExperimentForm {
    fn default() -> Self {
        let (assay, contest, harden, fitness): (AssayProtocol, ContestProtocol, HardenProtocol, FitnessProtocol) =
            Default::default();
        let lengths = [
            (1000, "1..100"),
            (assay.ticks, &*assay.seeds),
            (contest.ticks, &contest.seeds),
            (assay.ticks, "1..10"),
            (0, &harden.seeds),
            (fitness.ticks, &fitness.seeds),
            (1000, "1..30"),
        ];
        Self {
            kind: Kind::Sweep,
            goal: "3000".into(),
            is_from_now: true,
            moments: String::new(),
            outcome: String::new(),
            lengths: lengths.map(|(ticks, seeds)| [ticks.to_string(), seeds.into()]),
            vary: Default::default(),
            figures: None,
            entrants: Entrants::default(),
            species: None,
            region: None,
            arena: None,
            arena_change: KeyChoice::default(),
            to: Some("desert".into()),
            goal_change: KeyChoice::default(),
            pace: [harden.warmup, harden.stage, harden.hold].map(|ticks| ticks.to_string()),
        }
    }
}

/// A number of ticks, perhaps with its thousands marked as the window shows them.
fn ticks(control: Control, text: &str) -> Result<u64> {
    let number = text.replace([',', '_', ' '], "").parse().ok();
    let is_grouped_well = |&number: &u64| !text.contains(',') || grouped(number) == text.trim();
    number
        .filter(is_grouped_well)
        .ok_or_else(|| Error::input(format!("{} takes a whole number, such as 3000.", control.name)))
}

impl ExperimentForm {
    pub fn goal(&self) -> Result<u64> {
        ticks(Control::new("Run to tick", ""), &self.goal)
    }

    /// Turns to a contest between the freezer's entries.
    pub fn enter_the_frozen(&mut self) {
        (self.kind, self.species, self.entrants.wants_frozen) = (Kind::Contest, None, true);
    }

    fn place(&self) -> usize {
        KINDS.iter().position(|(kind, _)| *kind == self.kind).expect("every kind is listed")
    }

    /// For the world in `frame`.
    pub fn experiment(&self, frame: &Frame) -> Result<ExperimentKeys> {
        let [length, seeds] = self.lengths[self.place()].clone();
        let (length, pace) = (|| ticks(TICKS, &length), |part: usize| ticks(PACE[part], &self.pace[part]));
        let (species, arena, set) =
            (self.species.clone(), self.arena.clone(), self.arena_change.text().into_iter().collect());
        let moments = Some(self.moments.trim())
            .filter(|list| !list.is_empty())
            .map_or_else(|| spread_over(frame.tick), Into::into);
        if matches!(self.kind, Kind::Fitness | Kind::Tape) && frame.tick == 0 {
            return Err(Error::input("This run has no past yet. Let it run first."));
        }
        Ok(ExperimentKeys::from(match self.kind {
            Kind::Sweep => AnyProtocol::Sweep(SweepProtocol {
                subject: if self.is_from_now { NOW } else { START }.into(),
                ticks: Some(length()?),
                seeds,
                vary: self.vary.iter().filter_map(KeyChoice::text).collect(),
                figures: self.figures_in(self.swept_world(frame)),
                ..SweepProtocol::default()
            }),
            Kind::Tape => AnyProtocol::Sweep(SweepProtocol {
                subject: NOW.into(),
                from: Some(moments),
                ticks: Some(length()?),
                seeds,
                outcome: Some(self.outcome.trim().into()).filter(|outcome: &String| !outcome.is_empty()),
                ..SweepProtocol::default()
            }),
            Kind::Assay | Kind::Mutants => {
                let (subject, region) = (NOW.into(), self.region.clone());
                let assay = AssayProtocol { subject, species, region, arena, set, ticks: length()?, seeds };
                match self.kind {
                    Kind::Assay => AnyProtocol::Assay(assay),
                    _ => AnyProtocol::Mutants(MutantsProtocol { assay, id: None }),
                }
            }
            Kind::Contest => {
                let (arena, ticks) = (arena.unwrap_or(NOW.into()), length()?);
                AnyProtocol::Contest(ContestProtocol { arena, species, set, ticks, seeds, ..self.entrants.contest() })
            }
            Kind::Harden => AnyProtocol::Harden(HardenProtocol {
                to: self.to.clone(),
                set: self.goal_change.text().into_iter().collect(),
                warmup: pace(0)?,
                stage: pace(1)?,
                hold: pace(2)?,
                seeds,
                ..HardenProtocol::default()
            }),
            Kind::Fitness => {
                let (at, ticks) = (Some(moments), length()?);
                AnyProtocol::Fitness(FitnessProtocol { at, ticks, seeds, ..FitnessProtocol::default() })
            }
        }))
    }

    /// Adds the entrants from the freezer, if it is a contest.
    pub fn complete(&self, mut inputs: Inputs<'static>) -> Result<Inputs<'static>> {
        if self.kind == Kind::Contest { self.entrants.hold_frozen(&mut inputs).map(|()| inputs) } else { Ok(inputs) }
    }

    fn swept_world<'a>(&self, frame: &'a Frame) -> &'a World {
        if self.is_from_now { &frame.world } else { &frame.text.world }
    }

    /// Those that were chosen and that `world` has. Before any choice, its alleles come first.
    fn figures_in(&self, world: &World) -> Vec<String> {
        let offered: Vec<_> = Figure::offered(world).into_iter().map(|figure| figure.name).collect();
        let alleles = offered.iter().filter(|name| name.starts_with("gene.") && !name.ends_with(".inbreeding"));
        let usual = || alleles.take(4).cloned().chain(Figure::usual().into_iter().map(|figure| figure.name)).collect();
        self.figures.clone().unwrap_or_else(usual).into_iter().filter(|name| offered.contains(name)).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, frame: &Frame, freezer: &Freezer) {
        ui.horizontal_wrapped(|ui| {
            for (kind, control) in KINDS {
                control.choice(ui, &mut self.kind, kind);
            }
        });
        ui.weak(KINDS[self.place()].1.help);
        match self.kind {
            Kind::Sweep => self.sweep(ui, frame),
            Kind::Assay | Kind::Contest | Kind::Mutants => self.critters_and_arena(ui, &frame.world, freezer),
            Kind::Fitness | Kind::Tape => {
                keys::row(ui, MOMENTS, |ui| field::line(ui, MOMENTS, &mut self.moments, 2.0 * NUMBER_WIDTH));
                if self.kind == Kind::Tape {
                    self.choose_outcome(ui, &frame.world);
                }
            }
            Kind::Harden => {
                choose(ui, GOAL, &mut self.to, worlds(None));
                self.goal_change.show(ui, keys::CHANGE, &frame.world, true);
                numbers(ui, PACE.into_iter().zip(&mut self.pace));
            }
        }
        let (place, has_length) = (self.place(), self.kind != Kind::Harden);
        numbers(ui, [TICKS, SEEDS].into_iter().zip(&mut self.lengths[place]).skip(usize::from(!has_length)));
    }

    fn critters_and_arena(&mut self, ui: &mut Ui, world: &World, freezer: &Freezer) {
        let evolvers = world.species().iter().filter(|species| species.has_genome());
        let mut species: Vec<_> =
            evolvers.map(|species| (Some(species.name.to_string()), species.name.to_string())).collect();
        if self.kind == Kind::Contest && species.len() > 1 && self.entrants.has_frozen() {
            species.insert(0, (None, "that of the frozen".into()));
        }
        match species.len() {
            0 | 1 => self.species = None,
            _ => choose(ui, SPECIES, &mut self.species, species),
        }
        let regions = world.region_names().map(|region| (Some(region.into()), format!("those in {region}")));
        let regions: Vec<_> = [(None, "all".into())].into_iter().chain(regions).collect();
        match (self.kind, regions.len()) {
            (Kind::Contest, _) => self.entrants.show(ui, world, freezer),
            (_, 1) => self.region = None,
            _ => choose(ui, REGION, &mut self.region, regions),
        }
        choose(ui, ARENA, &mut self.arena, worlds(Some(world)));
        self.arena_change.show(ui, keys::CHANGE, world, false);
    }

    fn sweep(&mut self, ui: &mut Ui, frame: &Frame) {
        keys::row(ui, Control::new("From", "Where each run starts."), |ui| {
            Control::new("now", "Each seed goes on from the present moment.").choice(ui, &mut self.is_from_now, true);
            let fresh = Control::new("fresh starts", "Each seed has founders of its own, as Reinitialize makes them.");
            fresh.choice(ui, &mut self.is_from_now, false);
        });
        let world = self.swept_world(frame);
        let [first, second] = &mut self.vary;
        first.show(ui, keys::VARY, world, self.is_from_now);
        if first.text().is_some() || second.text().is_some() {
            second.show(ui, keys::VARY_ANOTHER, world, self.is_from_now);
        }
        self.choose_figures(ui, world);
    }

    /// A list of likely outcomes, and the one that is picked as text that can be changed.
    fn choose_outcome(&mut self, ui: &mut Ui, world: &World) {
        let outcomes = Figure::offered(world).into_iter().filter_map(|Figure { name, label, .. }| {
            match name.split('.').collect::<Vec<_>>()[..] {
                [.., "survived"] => Some((name, label)),
                ["family", .., "share"] | ["gene", _, _] if !name.ends_with(".inbreeding") => {
                    let whose = name.trim_start_matches("family.").trim_end_matches(".share").replace("gene.", "");
                    Some((format!("{name}>=1"), format!("{whose} is fixed")))
                }
                ["eaters", ..] if name.contains("hunters") => Some((format!("{name}>0"), "there are hunters".into())),
                _ => None,
            }
        });
        let outcomes: Vec<_> = outcomes.collect();
        if self.outcome.is_empty() && !ui.ctx().wants_keyboard_input() {
            self.outcome = outcomes.iter().find(|(text, _)| text.contains('>')).unwrap_or(&outcomes[0]).0.clone();
        }
        let shown = outcomes.iter().find(|(text, _)| *text == self.outcome).map_or("as typed", |(_, words)| words);
        keys::row(ui, OUTCOME, |ui| {
            keys::menu(ui, OUTCOME, shown, |ui| {
                let picked = outcomes
                    .iter()
                    .filter(|(text, words)| Control::new(words, text).choice(ui, &mut self.outcome, text.clone()));
                picked.count() > 0
            });
            field::line(ui, OUTCOME, &mut self.outcome, ui.available_width() - 12.0);
        });
    }

    fn choose_figures(&mut self, ui: &mut Ui, world: &World) {
        let control = Control::new("Compare", "The figures to record: any that the charts show.");
        let offered = Figure::offered(world);
        let mut chosen = self.figures_in(world);
        let shown = format!("{} figure{}", chosen.len(), if chosen.len() == 1 { "" } else { "s" });
        keys::row(ui, control, |ui| {
            keys::menu(ui, control, &shown, |ui| {
                let mut is_picked = false;
                for figure in &offered {
                    let mut is_on = chosen.contains(&figure.name);
                    if Control::new(&figure.label, &figure.name).switch(ui, &mut is_on) {
                        chosen.retain(|name| *name != figure.name);
                        // The newest comes first, and so is the one that is shown.
                        chosen.splice(..0, is_on.then(|| figure.name.clone()));
                        (self.figures, is_picked) = (Some(chosen.clone()), true);
                    }
                }
                is_picked
            });
        });
    }
}

fn numbers<'a>(ui: &mut Ui, fields: impl Iterator<Item = (Control<'a>, &'a mut String)>) {
    let mut fields: Vec<_> = fields.collect();
    for pair in fields.chunks_mut(2) {
        keys::row(ui, pair[0].0, |ui| {
            for (place, (control, text)) in pair.iter_mut().enumerate() {
                if place > 0 {
                    control.label(ui);
                }
                field::line(ui, *control, text, NUMBER_WIDTH);
            }
        });
    }
}

/// Values for a key of an experiment, each with its words in the form.
type Choices = Vec<(Option<String>, String)>;

/// This world, each region of `present`, and the built-in worlds that run by ticks.
fn worlds(present: Option<&World>) -> Choices {
    let regions = present.into_iter().flat_map(World::region_names);
    let regions = regions.map(|region| (Some(format!("{NOW}@{region}")), format!("its {region}")));
    let lived_in = BUILT_IN.iter().filter(|(_, text)| !text.contains("[breed]"));
    let built_in = lived_in.map(|&(name, _)| (Some(name.into()), name.into()));
    [(None, "this world".into())].into_iter().chain(regions).chain(built_in).collect()
}

/// What is not among the `choices` gives way to the first.
fn choose(ui: &mut Ui, control: Control, chosen: &mut Option<String>, choices: Choices) {
    let (value, shown) = choices.iter().find(|(value, _)| value == chosen).unwrap_or(&choices[0]);
    *chosen = value.clone();
    let entries = |ui: &mut Ui| {
        let picked =
            choices.iter().filter(|(value, words)| Control::new(words, control.help).choice(ui, chosen, value.clone()));
        picked.count() > 0
    };
    keys::row(ui, control, |ui| keys::menu(ui, control, shown, entries));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_read_as_the_window_shows_them_and_a_decimal_comma_is_refused() {
        for typed in ["3000", " 3,000 ", "3 000", "3_000"] {
            assert_eq!(ticks(TICKS, typed), Ok(3000));
        }
        for typed in ["", "-1", "1,5", "3.000", "many"] {
            assert!(ticks(TICKS, typed).is_err(), "{typed}");
        }
    }
}
