//! Setting up an experiment. What is typed stays text until it is started.

use egui::Ui;

use super::entrants::Entrants;
use super::keys::{self, KeyChoice};
use crate::config::{BUILT_IN, World};
use crate::error::{Error, Result};
use crate::study::experiment::{Experiment, Figure, Kind, NOW, Start};
use crate::study::harden::Pace;
use crate::study::transplant::GenePool;
use crate::window::freezer::Freezer;
use crate::window::runner::Frame;
use crate::window::widgets::controls::{Control, grouped};
use crate::window::widgets::field;

const KINDS: [(Kind, Control); 5] = [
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
];
const TICKS: Control = Control::new("Ticks", "How long each run lasts.");
const SEEDS: Control = Control::new("Seeds", "One run for each, as in 1..30 or 3,7,11.");
const ARENA: Control = Control::new("Arena", "The world that gives the arena its size, plants and blocks.");
const SPECIES: Control = Control::new("Species", "The one whose genomes are tried.");
const REGION: Control = Control::new("Critters", "Those that are tried.");
const GOAL: Control = Control::new("Towards", "The world whose values the population should come to live with.");
const PACE: [Control; 3] = [
    Control::new("Warm-up", "The ticks before the first change."),
    Control::new("Stage", "The ticks between changes. The search lengthens them if it has to."),
    Control::new("Hold", "The ticks for which the last values have to be survived."),
];
const NUMBER_WIDTH: f32 = 72.0;

pub struct Form {
    pub kind: Kind,
    /// The tick to run to.
    pub goal: String,
    from: Start,
    /// The ticks and the seeds of each kind, in the order of [`KINDS`].
    lengths: [[String; 2]; KINDS.len()],
    vary: [KeyChoice; 2],
    figures: Vec<String>,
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

impl Default for Form {
    fn default() -> Self {
        let Pace { warmup, stage, hold } = Pace::USUAL;
        Self {
            kind: Kind::Sweep,
            goal: "3000".into(),
            from: Start::Now,
            lengths: [["1000", "1..100"], ["500", "1..20"], ["2000", "1..100"], ["500", "1..10"], ["", "1..40"]]
                .map(|texts| texts.map(Into::into)),
            vary: Default::default(),
            figures: Figure::usual().into_iter().map(|figure| figure.name).collect(),
            entrants: Entrants::default(),
            species: None,
            region: None,
            arena: None,
            arena_change: KeyChoice::default(),
            to: Some("desert".into()),
            goal_change: KeyChoice::default(),
            pace: [warmup, stage, hold].map(|ticks| ticks.to_string()),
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

impl Form {
    pub fn goal(&self) -> Result<u64> {
        ticks(Control::new("Run to tick", ""), &self.goal)
    }

    fn place(&self) -> usize {
        KINDS.iter().position(|(kind, _)| *kind == self.kind).expect("every kind is listed")
    }

    pub fn experiment(&self) -> Result<Experiment> {
        let [length, seeds] = &self.lengths[self.place()];
        let common = Experiment { kind: self.kind, seeds: Some(seeds.clone()), ..Experiment::default() };
        let length = || ticks(TICKS, length).map(Some);
        let pace = |part: usize| ticks(PACE[part], &self.pace[part]).map(Some);
        Ok(match self.kind {
            Kind::Sweep => Experiment {
                from: self.from,
                ticks: length()?,
                vary: self.vary.iter().filter_map(KeyChoice::text).collect(),
                figures: self.figures.clone(),
                ..common
            },
            Kind::Assay | Kind::Contest | Kind::Mutants => Experiment {
                from: Start::Now,
                ticks: length()?,
                arena: self.arena.clone(),
                species: self.species.clone(),
                region: self.region.clone().filter(|_| self.kind != Kind::Contest),
                entrants: if self.kind == Kind::Contest { self.entrants.named.clone() } else { Vec::new() },
                set: self.arena_change.text().into_iter().collect(),
                ..common
            },
            Kind::Harden => Experiment {
                to: self.to.clone(),
                set: self.goal_change.text().into_iter().collect(),
                warmup: pace(0)?,
                stage: pace(1)?,
                hold: pace(2)?,
                ..common
            },
        })
    }

    /// The entrants from the freezer, if it is a contest.
    pub fn frozen(&self) -> Result<Vec<(String, GenePool)>> {
        if self.kind == Kind::Contest { self.entrants.frozen() } else { Ok(Vec::new()) }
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
        let species: Vec<_> =
            evolvers.map(|species| (Some(species.name.to_string()), species.name.to_string())).collect();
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
            Control::new("now", "Each seed goes on from the present moment.").choice(ui, &mut self.from, Start::Now);
            let fresh = Control::new("fresh starts", "Each seed has founders of its own, as Reinitialize makes them.");
            fresh.choice(ui, &mut self.from, Start::Fresh);
        });
        let world = if self.from == Start::Now { &frame.world } else { &frame.text.world };
        let [first, second] = &mut self.vary;
        first.show(ui, keys::VARY, world, self.from == Start::Now);
        if first.text().is_some() || second.text().is_some() {
            second.show(ui, keys::VARY_ANOTHER, world, self.from == Start::Now);
        }
        self.choose_figures(ui, world);
    }

    fn choose_figures(&mut self, ui: &mut Ui, world: &World) {
        let control = Control::new("Compare", "The figures to record: any that the charts show.");
        let offered = Figure::offered(world);
        self.figures.retain(|name| offered.iter().any(|figure| figure.name == *name));
        let shown = format!("{} figure{}", self.figures.len(), if self.figures.len() == 1 { "" } else { "s" });
        keys::row(ui, control, |ui| {
            keys::menu(ui, control, &shown, |ui| {
                let mut is_picked = false;
                for figure in &offered {
                    let mut is_on = self.figures.contains(&figure.name);
                    if Control::new(&figure.label, &figure.name).switch(ui, &mut is_on) {
                        self.figures.retain(|name| *name != figure.name);
                        // The newest comes first, and so is the one that is shown.
                        self.figures.splice(..0, is_on.then(|| figure.name.clone()));
                        is_picked = true;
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
