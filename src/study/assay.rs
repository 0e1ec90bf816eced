//! Did they really get better? Four kinds of critter forage, in turn, in the same arenas.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::arena::{ForagingArena, has_poison, random_decider};
use super::command_line::CommandLine;
use super::findings::{Figure, Findings, Row};
use super::inputs::{Inputs, NOW, Selection};
use super::lists::Seeds;
use super::pacer::Pacer;
use super::protocol::{Done, Plan, Protocol, check_ticks, line, settings, warn_of_settings};
use super::sample::Sample;
use super::selection::Group;
use crate::brain::{Shape, TraitTable};
use crate::config::{Setting, World};
use crate::error::{Error, Result};
use crate::measure::estimate::Estimate;
use crate::sim::Run;

pub const CONTESTANT_NAMES: [&str; 4] = ["evolved", "founders", "random deciders", "perfect genome"];
const CONTESTANTS: usize = CONTESTANT_NAMES.len();
const FIGURE: &str = "meals_per_critter_tick";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AssayProtocol {
    /// The critters that are tried.
    pub subject: String,
    /// Only this species of them.
    pub species: Option<String>,
    /// Only those of this region or taxon.
    pub region: Option<String>,
    /// The world that gives the arena its size, plants and blocks. Without one, each is tried where it lives.
    pub arena: Option<String>,
    /// Changes to the arena.
    pub set: Vec<String>,
    /// The length of each trial.
    pub ticks: u64,
    /// One for each arena.
    pub seeds: String,
}

impl Default for AssayProtocol {
    fn default() -> Self {
        let seeds = Seeds::in_a_row(Self::FIRST_SEED, Self::REPLICATES);
        Self { subject: NOW.into(), species: None, region: None, arena: None, set: Vec::new(), ticks: 500, seeds }
    }
}

/// The critters of an [`AssayProtocol`], and where, how long and how often they forage.
pub struct Trials<'a> {
    pub subject: Selection<'a>,
    arena: Option<Selection<'a>>,
    pub settings: Vec<Setting>,
    pub seeds: Vec<u64>,
}

impl AssayProtocol {
    pub const FIRST_SEED: u64 = 1;
    pub const REPLICATES: u64 = 20;

    pub async fn trials<'a>(&self, inputs: &'a Inputs<'_>, pacer: &Pacer<'_>) -> Result<Trials<'a>> {
        check_ticks("ticks", self.ticks)?;
        let seeds = Seeds::of(&self.seeds)?;
        if seeds.len() < 2 {
            return Err(Error::input("--seeds: an assay takes two or more, as in 1..20"));
        }
        let mut selections = inputs.select_all(&self.names(), pacer).await?.into_iter();
        let subject = selections.next().expect("it is named").within(self.region.as_deref(), pacer)?;
        let arena = selections.next();
        let settings = settings(arena.as_ref().unwrap_or(&subject).input.world()?, &self.set)?;
        Ok(Trials { subject, arena, settings, seeds })
    }

    /// `command` with the options that choose the trials.
    pub fn options(&self, command: CommandLine, inputs: &Inputs) -> String {
        let command = command.with_each("--species", &self.species);
        let command = command.with_each("--arena", self.arena.as_ref().map(|name| inputs.argument(name)));
        command.with_each("--set", &self.set).with("--ticks", self.ticks).with("--seeds", self.seeds.trim()).into()
    }

    /// How it is done, in a sentence that begins with `who`.
    pub fn method(&self, who: &str, tick: u64) -> String {
        format!(
            "{who} of tick {tick} forage for {} ticks, without mating or starving, in arenas with seeds {}.",
            self.ticks,
            self.seeds.trim()
        )
    }
}

impl Trials<'_> {
    /// The parts of a species that forage apart, the largest first, each with the world of its arena. Each region's
    /// critters stay in that region, unless an arena is given that is one region, or has other regions.
    pub fn homes(&self, run: &Run, species: usize) -> Result<Vec<(Group, World)>> {
        let (group, parts) = (&self.subject.group, self.subject.group.by_zone(run, species));
        let at_home = |host: &Run, parts: Vec<Group>| {
            parts.into_iter().map(|part| host.present_world(part.zone).map(|world| (part, world))).collect()
        };
        let Some(arena) = &self.arena else { return at_home(run, parts) };
        let has_same_regions = arena.input.world()?.region_names().eq(run.world().region_names());
        match has_same_regions && parts[0].zone != group.zone && arena.group.zone.is_none() {
            true => at_home(&*arena.input.run()?, parts),
            false => Ok(vec![(group.clone(), arena.arena()?)]),
        }
    }
}

/// What an [`Assay`](crate::Assay) found for one species: meals per critter-tick, over the arenas. A
/// poisonous meal counts as -1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct AssayFindings {
    /// Of genomes drawn from the living.
    pub evolved: Estimate,
    /// Of genomes drawn from those of tick 0.
    pub founders: Estimate,
    /// Of critters that decide at random.
    pub random: Estimate,
    /// Of the perfect genome.
    pub perfect: Estimate,
    /// `evolved` less `founders`, arena by arena.
    pub gain: Estimate,
    /// The same for the critters of each region, where they were tried apart. The figures above are then the mean of
    /// these, in which each region counts by its critters.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub regions: BTreeMap<String, AssayFindings>,
}

/// The critters of one species that forage together.
struct Foragers {
    species: String,
    /// Their region, if the species is tried region by region.
    region: Option<String>,
    /// For the evolved and their founders.
    arena: ForagingArena,
    /// For the other two, whose genomes mean what they should only to the built-in way of deciding.
    control_arena: ForagingArena,
    /// The genomes that each contestant draws from.
    samples: [Sample; CONTESTANTS],
}

pub struct AssayPlan {
    foragers: Vec<Foragers>,
    seeds: Vec<u64>,
    ticks: u64,
    tick: u64,
    method: String,
}

impl Protocol for AssayProtocol {
    type Plan = AssayPlan;

    fn names(&self) -> Vec<&str> {
        [&self.subject].into_iter().chain(&self.arena).map(String::as_str).collect()
    }

    fn commands(&self, inputs: &Inputs) -> Vec<String> {
        let region = self.region.as_ref().map_or(String::new(), |region| format!("@{region}"));
        vec![self.options(CommandLine::new("assay", &(inputs.argument(&self.subject) + &region)), inputs)]
    }

    async fn plan(&self, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> Result<AssayPlan> {
        let trials = self.trials(inputs, pacer).await?;
        let (run, group) = (trials.subject.input.run()?, &trials.subject.group);
        let (start, mut foragers) = (Run::new(run.origin().clone())?, Vec::new());
        if !run.is_replayable() {
            pacer.warn(["this save is from a release that runs differently, so its founders are drawn anew".into()]);
        }
        let whose = group.taxon().map(String::from).into_iter().chain(group.place(run.world()));
        let mut method =
            self.method(&whose.fold("The genomes".into(), |who, part| format!("{who} of {part}")), run.tick());
        for species in group.species(&run, self.species.as_deref())? {
            for (part, world) in trials.homes(&run, species)? {
                let region = part.place(run.world()).filter(|_| part.zone != group.zone);
                foragers.push(Foragers {
                    region,
                    ..Foragers::new(&run, &start, species, &part, &world, &trials.settings, pacer)?
                });
            }
            method.extend(what_a_hunter_is_tried_on(run.world(), species));
        }
        foragers.sort_by(|a, b| (&a.species, &a.region).cmp(&(&b.species, &b.region)));
        if foragers.iter().any(|part| part.region.is_some()) {
            method += " Each is tried in the region where it lives.";
        }
        let seeds = trials.seeds.clone();
        let mut assay = AssayPlan { foragers, seeds, ticks: self.ticks, tick: run.tick(), method };
        warn_of_settings(&trials.settings, &assay.worlds(), false, pacer);
        if assay.has_poison() {
            assay.method += " A poisonous meal counts as -1, and the perfect genome eats poison too.";
        }
        Ok(assay)
    }
}

/// A sentence for the method, if a species eats critters.
fn what_a_hunter_is_tried_on(world: &World, species: usize) -> Option<String> {
    let hunter = &world.species()[species];
    let prey: Vec<_> = world.species_names().filter(|name| hunter.eats(name)).collect();
    match prey.is_empty() {
        false => {
            Some(format!(" A {}'s meals are catches of {} that wander at random.", hunter.name, prey.join(" and ")))
        }
        true => (hunter.prey_ratio > 0.0).then(|| {
            " Every meal counts as 1, be it a plant or a smaller one of the critters that are tried, and the eaten are \
             replaced at once. So this tells how well they find food, not whether hunting pays; a contest tells that."
                .into()
        }),
    }
}

impl Foragers {
    /// `start` is the run at tick 0. The arena is made from `world`, and then given `settings`.
    fn new(
        run: &Run,
        start: &Run,
        species: usize,
        group: &Group,
        world: &World,
        settings: &[Setting],
        pacer: &Pacer,
    ) -> Result<Self> {
        let (evolved, name) = (group.sample(run, species)?, &run.world().species()[species].name);
        let arena = ForagingArena::for_assay(&evolved, world, settings)?;
        let in_region = group.place(run.world()).and_then(|region| Sample::of_run(start, species, Some(&region)).ok());
        // A region that was empty at first was settled from the others.
        let founders = in_region.or_else(|| Group::default().sample(start, species).ok());
        let founders =
            founders.ok_or_else(|| Error::input(format!("an assay needs founders, and the count of {name} is 0")))?;
        let [evolved, founders] = [evolved, founders].map(|sample| arena.admit(&sample, settings, pacer));
        let random = Sample::of_genomes(&[random_decider(2)])?;
        let perfect = Sample::of_genomes(&[TraitTable::perfect(Shape::CLASSIC)])?;
        let (control_arena, samples) = (arena.without_own_operators()?, [evolved, founders, random, perfect]);
        Ok(Self { species: name.to_string(), region: None, arena, control_arena, samples })
    }
}

impl AssayPlan {
    fn rows(&self) -> usize {
        self.foragers.len() * CONTESTANTS
    }

    /// The rates so far of a row, which is one contestant in the place of some foragers.
    fn rates(&self, row: usize, done: &Done<Self>) -> Vec<f64> {
        (0..self.seeds.len()).filter_map(|place| done.get(&(place * self.rows() + row)).copied()).collect()
    }

    /// What stands before the lines of some foragers, to tell them from the others.
    fn prefix(&self, foragers: &Foragers) -> String {
        let is_alone = self.foragers.iter().all(|other| other.species == foragers.species);
        let parts = [Some(&foragers.species).filter(|_| !is_alone), foragers.region.as_ref()];
        let whose = parts.into_iter().flatten().cloned().collect::<Vec<_>>().join(" in ");
        if whose.is_empty() { whose } else { whose + ": " }
    }

    fn label(&self, row: usize) -> String {
        self.prefix(&self.foragers[row / CONTESTANTS]) + CONTESTANT_NAMES[row % CONTESTANTS]
    }

    pub fn has_poison(&self) -> bool {
        self.foragers.iter().any(|part| has_poison(part.arena.world()))
    }

    /// Of the foragers with these places, once all trials are done. Each counts by its living members.
    fn of_parts(&self, parts: &[usize], done: &Done<Self>) -> AssayFindings {
        let members = |part: usize| self.foragers[part].samples[0].specimens().len() as f64;
        let all: f64 = parts.iter().map(|&part| members(part)).sum();
        let rates = |contestant: usize| {
            let rate = |place: usize, part: usize| done[&(place * self.rows() + part * CONTESTANTS + contestant)];
            let mean = |place| parts.iter().map(|&part| members(part) / all * rate(place, part)).sum();
            (0..self.seeds.len()).map(mean).collect::<Vec<f64>>()
        };
        let gains = rates(0).iter().zip(rates(1)).map(|(evolved, founders)| evolved - founders).collect();
        let [evolved, founders, random, perfect, gain] =
            [rates(0), rates(1), rates(2), rates(3), gains].map(|rates| Estimate::of(&rates).expect("there is a seed"));
        AssayFindings { evolved, founders, random, perfect, gain, regions: BTreeMap::new() }
    }

    /// By the name of the species, once all trials are done.
    pub fn by_species(&self, done: &Done<Self>) -> BTreeMap<String, AssayFindings> {
        let of_species = |parts: &[usize]| {
            let region = |&part: &usize| Some((self.foragers[part].region.clone()?, self.of_parts(&[part], done)));
            let regions = parts.iter().filter_map(region).collect();
            (self.foragers[parts[0]].species.clone(), AssayFindings { regions, ..self.of_parts(parts, done) })
        };
        let parts: Vec<_> = (0..self.foragers.len()).collect();
        parts.chunk_by(|&a, &b| self.foragers[a].species == self.foragers[b].species).map(of_species).collect()
    }
}

impl Plan for AssayPlan {
    /// The net meals per critter-tick.
    type Outcome = f64;
    const UNIT: &'static str = "trials";

    fn worlds(&self) -> Vec<World> {
        self.foragers.iter().map(|part| part.arena.world().clone()).collect()
    }

    fn runs(&self) -> usize {
        self.rows() * self.seeds.len()
    }

    async fn run(&self, number: usize, pacer: &Pacer<'_>) -> Result<f64> {
        let (seed, row) = (self.seeds[number / self.rows()], number % self.rows());
        let (part, contestant) = (&self.foragers[row / CONTESTANTS], row % CONTESTANTS);
        let arena = [&part.arena, &part.arena, &part.control_arena, &part.control_arena][contestant];
        let foraging =
            arena.foraging(&part.samples[contestant].draw(arena.founders() as usize, seed), seed, self.ticks)?;
        Ok(foraging.finish(pacer).await)
    }

    fn findings(&self, done: &Done<Self>) -> Findings {
        let row = |row| {
            let rates = self.rates(row, done);
            Row::new(self.label(row), rates.len(), vec![Estimate::of(&rates).map(Into::into)])
        };
        let verdict = |part| self.prefix(&self.foragers[part]) + &self.of_parts(&[part], done).verdict();
        let verdicts: Vec<_> = (0..self.foragers.len()).filter(|_| done.len() == self.runs()).map(verdict).collect();
        Findings {
            method: self.method.clone(),
            figures: vec![Figure::new(FIGURE, "meals per critter-tick")],
            rows: (0..self.rows()).map(row).collect(),
            seeds: self.seeds.len(),
            verdict: verdicts.join("\n"),
            ..Findings::default()
        }
    }

    fn lines(&self, done: &Done<Self>) -> Vec<Map<String, Value>> {
        let of_trial = |(&number, rate): (&usize, &f64)| {
            let (seed, row) = (self.seeds[number / self.rows()], number % self.rows());
            line(json!({ "treatment": self.label(row), "seed": seed, FIGURE: rate }))
        };
        done.iter().map(of_trial).collect()
    }

    fn json(&self, done: &Done<Self>) -> Value {
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "tick": self.tick,
            "seed": self.seeds[0],
            "ticks": self.ticks,
            "replicates": self.seeds.len(),
            "species": self.by_species(done),
        })
    }
}

impl AssayFindings {
    pub(crate) fn verdict(&self) -> String {
        let verdict = match (self.gain.low, self.gain.high) {
            (Some(low), _) if low > 0.0 => "forage better than",
            (_, Some(high)) if high < 0.0 => "forage worse than",
            _ => "cannot be told from",
        };
        format!("The evolved {verdict} their founders: the gain is {:.4}.", self.gain)
    }
}
