//! A sweep as it is asked for, and as a plan whose runs stay in memory.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use xxhash_rust::xxh3::xxh3_64;

use super::charted::Charted;
use super::design::Design;
use super::figures::RATES;
use super::finished_run::{FinishedRun, Replicates};
use super::outcome::OUTCOME;
use super::subject::{Subject, SweepPlan};
use super::summary::{equal_arms, is_of_family_or_allele};
use super::tree_figures::TREE_FIGURES;
use crate::config::{Edit, Path, Setting, World, advice};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::command_line::CommandLine;
use crate::study::findings::{Figure, Findings, Row};
use crate::study::inputs::{Input, Inputs, START, moments_of};
use crate::study::lists::{self, Axis, length};
use crate::study::pacer::Pacer;
use crate::study::protocol::{Done, Plan, Protocol, check_size, check_ticks, settings};

/// The length of each run of a plan that states none. A command has to state it.
const TICKS: u64 = 1000;
/// The lines of so many runs are drawn, where each has its own.
const MOST_LINES: usize = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SweepProtocol {
    /// A world, in which each seed has founders of its own, or a run, from which each seed goes on.
    pub subject: String,
    /// Ticks of that run's past, from each of which every seed goes on.
    pub from: Option<String>,
    /// Changes to the subject.
    pub set: Vec<String>,
    pub ticks: Option<u64>,
    /// Those of each combination.
    pub seeds: String,
    /// Each a key and its values.
    pub vary: Vec<String>,
    /// It is done once for each.
    pub arms: Vec<Arm>,
    /// What it compares: columns of `runs.csv`, or charted figures.
    pub figures: Vec<String>,
    /// A figure past a threshold, whose chance it gives. With `from`, that is survival unless it is stated.
    pub outcome: Option<String>,
}

impl Default for SweepProtocol {
    fn default() -> Self {
        let (from, set, ticks, vary, arms, figures, outcome) = Default::default();
        Self { subject: START.into(), from, set, ticks, seeds: "1..30".into(), vary, arms, figures, outcome }
    }
}

/// One of the treatments that a sweep compares.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Arm {
    pub name: String,
    pub set: Vec<String>,
    /// Fresh starts are of this built-in world. A run is given its values, as by Change props.
    pub world: Option<String>,
}

/// A sweep for each arm. They have the same seeds and the same number of combinations.
pub struct Arms {
    /// Each with the name and all the settings of its arm.
    sweeps: Vec<(Arm, SweepPlan)>,
    figures: Vec<Figure>,
    /// The names of the curves of families and alleles.
    shares: Vec<String>,
    method: String,
}

impl SweepProtocol {
    /// Its runs, each of which records all its `figures`.
    pub fn design(&self) -> Result<Design> {
        let design = Design::parse(self.ticks, &self.seeds, &self.vary)?;
        let outcome = self.outcome.clone().or(self.from.as_ref().map(|_| "survived".into()));
        let design = Design { figures: self.figures.clone(), outcome, ..design };
        let Some(list) = &self.from else { return Ok(design) };
        lists::ticks(list).and_then(|ticks| design.with_moments(ticks)).map_err(|error| error.within("--from"))
    }

    /// `command` with the options that give its runs. `design` is the file of `--design`.
    pub fn options(&self, command: CommandLine, design: Option<String>) -> CommandLine {
        command
            .with_each("--set", &self.set)
            .with_each("--from", &self.from)
            .with_each("--ticks", self.ticks)
            .with("--seeds", self.seeds.trim())
            .with_each("--design", design)
            .with_each("--vary", &self.vary)
            .with_each("--figure", &self.figures)
            .with_each("--outcome", &self.outcome)
    }

    /// Each arm, as a sweep without arms whose figures are those that it has to record in `world`.
    fn by_arm(&self, world: &World) -> Vec<(Arm, Self)> {
        let compared = if self.figures.is_empty() {
            Figure::usual().into_iter().map(|one| one.name).collect()
        } else {
            self.figures.clone()
        };
        let is_needed = |column: &String| {
            compared.iter().any(|name| name == column || RATES.contains(&(name.as_str(), column.as_str())))
        };
        let alone = |arm: &Arm| {
            let own =
                arm.world.as_deref().filter(|_| self.subject == START).and_then(|name| World::built_in(name).ok());
            let charted = Charted::all(own.as_ref().unwrap_or(world)).into_iter().map(|charted| charted.column());
            let columns = charted.chain(TREE_FIGURES.map(|(column, ..)| column.into()));
            let (set, figures) = ([&self.set[..], &arm.set].concat(), columns.filter(is_needed).collect());
            let ticks = self.ticks.or(Some(TICKS));
            (Arm { set: set.clone(), ..arm.clone() }, Self { set, figures, ticks, arms: Vec::new(), ..self.clone() })
        };
        if self.arms.is_empty() { vec![alone(&Arm::default())] } else { self.arms.iter().map(alone).collect() }
    }
}

impl Protocol for SweepProtocol {
    type Plan = Arms;

    fn names(&self) -> Vec<&str> {
        vec![&self.subject]
    }

    fn commands(&self, inputs: &Inputs) -> Vec<String> {
        let (argument, held) = (inputs.argument(&self.subject), inputs.get(inputs.split(&self.subject).source));
        let world = held.map_or_else(|| World::built_in(&self.subject), |held| held.input.world().cloned());
        let Ok(world) = world else { return Vec::new() };
        let state = held.and_then(|held| held.input.saved_run().ok()).map(Run::state_hash);
        let command = |(arm, alone): (Arm, Self)| {
            let command = match (state, &arm.world) {
                (None, Some(own)) => CommandLine::new("sweep", own),
                _ => CommandLine::new("sweep", &argument).with_each("--props", &arm.world),
            };
            let command = alone.options(command, None);
            // A folder holds one sweep, so each gets a name of its own.
            let digest = xxh3_64(format!("{command:?}{state:?}{}", world.to_toml()).as_bytes());
            command.with("--out", format!("sweep-{:06x}", digest >> 40)).into()
        };
        self.by_arm(&world).into_iter().map(command).collect()
    }

    async fn plan(&self, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> Result<Arms> {
        let ticks = self.ticks.unwrap_or(TICKS);
        check_ticks("ticks", ticks)?;
        let lengths = self.vary.iter().map(|axis| length(Axis::split(axis)?.1)).collect::<Result<Vec<_>>>();
        let rows = lengths.map_err(|error| error.within("--vary"))?.into_iter().fold(1, usize::saturating_mul);
        let seeds = length(&self.seeds).map_err(|error| error.within("--seeds"))?;
        check_size(rows.saturating_mul(self.arms.len().max(1)), seeds)?;

        let (subject, from) = (inputs.select(&self.subject, pacer).await?, self.design()?.from);
        let world = subject.input.world()?;
        if world.breed.is_some() {
            return Err(Error::input("this world is bred by generations; try it with `hexarium sweep`"));
        }
        let (mut starts, start) = match &subject.input {
            input if !from.is_empty() => {
                (moments_of(input.saved_run()?, &from, pacer).await?, "each of those ticks".into())
            }
            Input::Run(run) => (vec![run.try_clone()?], format!("tick {}", run.tick())),
            _ if subject.group.is_everybody() => (Vec::new(), "a fresh start".into()),
            _ => return Err(Error::input("a sweep of a world is of all of it; only a run has critters to choose")),
        };
        if !subject.group.is_everybody() {
            starts.iter_mut().try_for_each(|run| subject.group.isolate(run))?;
        }
        let mut sweeps = Vec::new();
        for (arm, alone) in self.by_arm(world) {
            let settings = settings(world, &arm.set)?;
            let sweep = SweepPlan::new(arm_subject(&arm, &settings, world, &starts, pacer)?, alone.design()?)?;
            sweep.check_settings(&settings)?;
            pacer.warn(sweep.warnings(&settings));
            sweeps.push((arm, sweep));
        }
        let charted = sweeps.iter().flat_map(|(_, sweep)| Charted::all(sweep.world()));
        let shares = charted.filter(|one| is_of_family_or_allele(&one.column())).map(|one| one.curve()).collect();
        let method = format!("Each run lasts {ticks} ticks from {start}, with seeds {}.", self.seeds.trim());
        Ok(Arms { figures: figures(&self.figures, &sweeps)?, sweeps, shares, method })
    }
}

/// `world` or, if there are any, `starts`, with the arm's own world and `settings`.
fn arm_subject(arm: &Arm, settings: &[Setting], world: &World, starts: &[Run], pacer: &Pacer) -> Result<Subject> {
    let own = arm.world.as_deref().map(World::built_in).transpose()?;
    if starts.is_empty() {
        return Ok(Subject::World(Box::new(own.as_ref().unwrap_or(world).with(settings)?)));
    }
    let changed = |start: &Run| {
        let mut run = start.try_clone()?;
        let mut waiting = own.as_ref().map(|own| run.change_props(own)).transpose()?.unwrap_or_default().waiting;
        if !settings.is_empty() {
            waiting.extend(run.apply(Edit::Set(settings.into()))?.waiting);
        }
        pacer.warn(waiting.iter().map(|key| format!("{key} is left as it is: it cannot change in a living world")));
        Ok(run)
    };
    starts.iter().map(changed).collect::<Result<_>>().map(Subject::Forks)
}

/// The outcome, and the figures of these names, each of which some arm must have.
fn figures(names: &[String], sweeps: &[(Arm, SweepPlan)]) -> Result<Vec<Figure>> {
    let find = |name: &String| {
        let mut known = Vec::new();
        for (_, sweep) in sweeps {
            known.extend(Figure::offered(sweep.world()).into_iter().map(|figure| figure.name));
            if !known.contains(name) {
                known.extend(sweep.subject.columns()?);
            }
            if known.contains(name) {
                return Ok(Figure::named(name, sweep.world()));
            }
        }
        known.sort();
        known.dedup();
        let advice = advice(name, &known.iter().map(String::as_str).collect::<Vec<_>>());
        Err(Error::input(format!("figures: this world has no figure {name}; {advice}")))
    };
    let outcome = sweeps[0].1.design().outcome.as_ref().map(|text| Ok(Figure::new(OUTCOME, text)));
    let usual = Figure::usual().into_iter().map(|figure| figure.name).filter(|_| names.is_empty() && outcome.is_none());
    let names: Vec<_> = names.iter().cloned().chain(usual).collect();
    outcome.into_iter().chain(names.iter().map(find)).collect()
}

impl Arms {
    fn design(&self) -> &Design {
        self.sweeps[0].1.design()
    }

    fn rows(&self) -> usize {
        self.sweeps.len() * self.design().combinations()
    }

    /// A row's arm and sweep, and its combination in that.
    fn place_of(&self, row: usize) -> (&Arm, &SweepPlan, usize) {
        let (arm, sweep) = &self.sweeps[row / self.design().combinations()];
        (arm, sweep, row % self.design().combinations())
    }

    /// What sets a row apart, by its first so many axes.
    fn label(&self, row: usize, axes: usize) -> String {
        let (arm, sweep, combination) = self.place_of(row);
        let values = sweep.design().values(combination).enumerate().take(axes);
        let words = values.map(|(axis, (key, value))| match axis < sweep.design().keys() {
            true => format!("{} = {value}", Path::parse(key, false).map_or(key.into(), |path| path.label())),
            false => format!("from tick {value}"),
        });
        let words: Vec<_> = [arm.name.clone()].into_iter().filter(|name| !name.is_empty()).chain(words).collect();
        if words.is_empty() { "As it is".into() } else { words.join(", ") }
    }
}

impl Plan for Arms {
    type Outcome = FinishedRun;
    const UNIT: &'static str = "runs";

    fn worlds(&self) -> Vec<World> {
        self.sweeps.iter().flat_map(|(_, sweep)| sweep.worlds()).collect()
    }

    fn runs(&self) -> usize {
        self.rows() * self.design().seeds.0.len()
    }

    /// Every row has a seed's run before any has the next seed's, so the rows can be compared from the start.
    async fn run(&self, number: usize, pacer: &Pacer<'_>) -> Result<FinishedRun> {
        let (_, sweep, combination) = self.place_of(number % self.rows());
        sweep.perform(sweep.design().runs_of(combination).start + number / self.rows(), pacer).await
    }

    fn findings(&self, done: &Done<Self>) -> Findings {
        let (design, seeds, mut digests) = (self.design(), self.design().seeds.0.len(), Vec::new());
        let row = |row: usize| {
            let runs = (0..seeds).filter_map(|place| done.get(&(place * self.rows() + row)).cloned());
            let (runs, (arm, sweep, combination)) = (Replicates(runs.collect()), self.place_of(row));
            digests.push(runs.digest(seeds));
            let values = sweep.design().values(combination).take(design.keys());
            let set = arm.set.iter().cloned().chain(values.map(|(key, value)| format!("{key}={value}"))).collect();
            let mut row = Row { set, ..runs.row(&self.label(row, usize::MAX), &self.figures) };
            for fan in row.fans.iter_mut().filter(|fan| self.shares.contains(&fan.name)) {
                fan.runs = runs.lines_of(&fan.name).take(MOST_LINES).collect();
            }
            row
        };
        let rows: Vec<Row> = (0..self.rows()).map(row).collect();
        let chances: Vec<_> = rows.iter().map(|row| row.cell(0)).collect();
        Findings {
            method: self.method.clone(),
            figures: self.figures.clone(),
            warnings: equal_arms(&digests, |row| rows[row].label.clone()).into_iter().collect(),
            trend: design.trend(&chances, |row| self.label(row, design.keys())),
            rows,
            seeds,
            ..Findings::default()
        }
    }

    fn lines(&self, done: &Done<Self>) -> Vec<Map<String, Value>> {
        let line = |(number, run): (&usize, &FinishedRun)| {
            run.line(&self.label(number % self.rows(), usize::MAX), self.design().seeds.0[number / self.rows()])
        };
        done.iter().map(line).collect()
    }

    fn json(&self, done: &Done<Self>) -> Value {
        json!({ "version": env!("CARGO_PKG_VERSION"), "runs": self.lines(done) })
    }
}
