//! The foraging arena: a world in which one species has given genomes and does not mate, so that its
//! meals measure those genomes. Assays, the breeding of critters and the marks on charts all use it.

use std::sync::Arc;

use super::pacer::Pacer;
use super::sample::Sample;
use crate::brain::{Shape, TraitTable};
use crate::config::{Setting, Species, Specimen, StatedFamily, Stock, Value, World};
use crate::error::{Error, Result};
use crate::sim::{Event, Run};

/// The values with which a species follows its genome and does not mate.
const GENOME_WITHOUT_MATING: [(&str, &str); 3] =
    [("brain", "genome"), ("evolve", "false"), ("decide_randomly", "false")];

/// The values with which a species does not mate, mutate, split, pay, starve or die by accident.
const NO_COSTS_OR_BIRTHS: [(&str, &str); 11] = [
    ("evolve", "false"),
    ("perfect_genomes", "false"),
    ("mutation_rate", "0"),
    ("population", "fixed"),
    ("split_at", "0"),
    ("move_cost", "0"),
    ("turn_cost", "0"),
    ("rest_cost", "0"),
    ("bump_cost", "0"),
    ("size_cost", "0"),
    ("death_rate", "0"),
];

/// How much an arena keeps of the world that it is made from.
#[derive(Clone, Copy, PartialEq)]
pub enum Conditions {
    /// Everything but the foragers' mating.
    AsStated,
    /// The foragers also pay nothing, so they cannot starve. All else is as stated.
    NoCosts,
    /// Nobody pays, and what is eaten comes back at once. The foragers' prey wander at random, and other
    /// species stay away unless the map draws them.
    Isolated,
}

#[derive(Clone)]
pub struct ForagingArena {
    world: World,
    /// The foragers' place among its species.
    species: usize,
}

impl ForagingArena {
    pub fn new(world: &World, species: usize, conditions: Conditions) -> Result<Self> {
        let foragers = &world.species()[species];
        let (mut settings, paths) = (Vec::new(), Vec::from_iter(world.paths().filter(|path| path.form.is_some())));
        if conditions == Conditions::Isolated {
            let paths = world.general_paths().into_iter().filter(|path| path.key.name == "regrow");
            settings.extend(paths.map(|path| Setting { path, value: Value::Real(1.0) }));
        }
        for (index, one) in world.species().iter().enumerate() {
            let values = match (index == species, conditions) {
                (true, Conditions::AsStated) => GENOME_WITHOUT_MATING.to_vec(),
                (true, _) => [&GENOME_WITHOUT_MATING[..], &NO_COSTS_OR_BIRTHS].concat(),
                (false, Conditions::Isolated) => bystander_values(one, foragers),
                (false, _) => Vec::new(),
            };
            for (key, value) in values {
                let genes: Vec<_> = world.genes_of(index).map(|(_, gene)| Some(gene.name.clone())).collect();
                let of_forms = paths.iter().filter(|path| path.key.name == key && genes.contains(&path.gene)).cloned();
                for path in [world.path_of(one, key)].into_iter().chain(of_forms) {
                    settings.push(Setting::typed(path, value)?);
                }
            }
        }
        let world = match conditions {
            Conditions::AsStated => world.clone(),
            _ => world.unscheduled().without_placed_genomes(),
        };
        let mut replaced =
            (0..world.species().len()).filter(|&one| one == species || conditions == Conditions::Isolated);
        let world = replaced.try_fold(world.clone(), |world, one| world.with_families_of(one, Vec::new()))?;
        Ok(Self { world: world.with(&settings)?, species })
    }

    /// The isolated arena in which `sample` is assayed. It is made from `world`, and then given `settings`.
    pub fn for_assay(sample: &Sample, world: &World, settings: &[Setting]) -> Result<Self> {
        let is_set_by_assay = |key| matches!(key, "seed" | "genomes" | "perfect_genomes" | "bits_per_trait" | "brain");
        if let Some(Setting { path, .. }) = settings.iter().find(|setting| is_set_by_assay(setting.path.key.name)) {
            return Err(Error::input(format!("--set cannot change {path}, which the assay gives each trial itself")));
        }
        let species = sample.place_in(world)?;
        let world = Self::new(world, species, Conditions::Isolated)?.world.with(settings)?;
        let arena = Self { world: sample.fit_arena(&world, species)?, species };
        match arena.founders() {
            0 => Err(Error::input(format!(
                "an assay needs founders, and the count of {} is 0",
                world.species()[species].name
            ))),
            _ => Ok(arena),
        }
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// `sample` as it forages here, which is with the values that `settings` give it. `pacer` hears of what it loses.
    pub fn admit(&self, sample: &Sample, settings: &[Setting], pacer: &Pacer) -> Sample {
        let name = &self.world.species()[self.species].name;
        let sample = sample.given(settings, name);
        pacer.warn(sample.losses_in(&self.world, self.species, sample.species_name().unwrap_or(name)));
        sample
    }

    /// The arena in which a breeding world's foragers are scored.
    pub fn of_breeding(world: &World) -> Result<Self> {
        let species = world.forager().expect("a world that breeds foragers was checked to have some");
        Self::new(&world.without_breeding(), species, Conditions::AsStated)
    }

    /// This arena with other values.
    pub fn with(&self, settings: &[Setting]) -> Result<Self> {
        Ok(Self { world: self.world.with(settings)?, species: self.species })
    }

    /// Its world with the designed piler in the foragers' place.
    pub fn with_pilers(&self) -> Result<World> {
        let path = |key| self.world.path_of(&self.world.species()[self.species], key);
        let settings = [Setting::typed(path("brain"), "piler")?, Setting::typed(path("genomes"), "[]")?];
        self.world.clone().without_placed_genomes().with(&settings)
    }

    /// This arena with the built-in ways of deciding, crossing and mutating.
    pub fn without_own_operators(&self) -> Result<Self> {
        let users = self.world.species().iter().filter(|species| !species.own_operators.is_empty());
        let settings = users.map(|species| Setting::typed(self.world.path_of(species, "own_operators"), "[]"));
        self.with(&settings.collect::<Result<Vec<_>>>()?)
    }

    /// The number of foragers at the start.
    pub fn founders(&self) -> u32 {
        self.world.founders(self.species)
    }

    /// A run at tick 0, with `genomes` dealt out in turn to the foragers. There is at least one.
    pub fn start(&self, genomes: &[TraitTable], seed: u64) -> Result<Run> {
        self.start_with(genomes.iter().cloned().map(Specimen::from).collect(), seed)
    }

    fn start_with(&self, specimens: Arc<[Specimen]>, seed: u64) -> Result<Run> {
        let shape = specimens[0].anatomy.as_ref().map_or(specimens[0].genome.shape(), |anatomy| anatomy.shape());
        let values = [
            ("bits_per_trait", Value::Whole(shape.bits_per_trait().into())),
            ("genomes", Value::Genomes(specimens)),
            ("perfect_genomes", Value::Flag(false)),
        ];
        let foragers = &self.world.species()[self.species];
        let settings = values.map(|(key, value)| Setting { path: self.world.path_of(foragers, key), value });
        Run::new(self.world.with(&settings)?.with_seed(seed))
    }

    /// A trial of so many ticks, with `specimens` dealt out to the foragers. There is at least one.
    pub fn foraging(&self, specimens: &[Specimen], seed: u64, ticks: u64) -> Result<Foraging> {
        let mut run = if specimens[0].values.is_empty() {
            self.start_with(specimens.into(), seed)?
        } else {
            let mut family = StatedFamily::new("foragers", Stock::Listed(specimens.into()));
            family.species = Some(self.world.species()[self.species].name.to_string());
            Run::new(self.world.with_families_of(self.species, vec![family])?.with_seed(seed))?
        };
        run.record_events(has_poison(&self.world));
        Ok(Foraging { run, species: self.species, ticks, poisonous_meals: 0 })
    }

    /// The same run, after `ticks`.
    pub fn forage(&self, genomes: &[TraitTable], seed: u64, ticks: u64) -> Result<Run> {
        let mut run = self.start(genomes, seed)?;
        (0..ticks).for_each(|_| run.step());
        Ok(run)
    }

    /// The foragers' meals so far in a run of this arena.
    pub fn meals(&self, run: &Run) -> u64 {
        run.census().species[self.species].meals
    }

    /// This isolated arena, in which the prey of that species decide by genomes drawn from `sample`.
    pub fn among(&self, prey: usize, sample: &Sample) -> Result<Self> {
        let species = &self.world.species()[prey];
        let decide = GENOME_WITHOUT_MATING.map(|(key, value)| Setting::typed(self.world.path_of(species, key), value));
        let world = sample.fit_arena(&self.world.with(&decide.into_iter().collect::<Result<Vec<_>>>()?)?, prey)?;
        let mut family = StatedFamily::new("prey", Stock::Listed(sample.specimens().clone()));
        family.species = Some(species.name.to_string());
        Ok(Self { world: world.with_families_of(prey, vec![family])?, species: self.species })
    }
}

/// One trial in an arena. It advances a tick at a time, so that whoever drives it can stop.
pub struct Foraging {
    run: Run,
    species: usize,
    ticks: u64,
    poisonous_meals: u64,
}

impl Foraging {
    pub fn is_over(&self) -> bool {
        self.run.tick() >= self.ticks
    }

    pub fn step(&mut self) {
        self.run.step();
        let is_poisonous_meal = |event: &&Event| match **event {
            Event::Meal { who, at, food, .. } if who.species == self.species => {
                let zone = self.run.region_at(at).map_or(0, |region| region + 1);
                food.food().is_some_and(|food| is_poison(self.run.world(), food, zone))
            }
            _ => false,
        };
        self.poisonous_meals += self.run.events().iter().filter(is_poisonous_meal).count() as u64;
    }

    /// The foragers' meals per critter-tick so far, a poisonous one counting as -1.
    pub fn net_meal_rate(&self) -> f64 {
        let tally = &self.run.stages()[0].species[self.species];
        (tally.meals as f64 - 2.0 * self.poisonous_meals as f64) / tally.critter_ticks.max(1) as f64
    }

    /// That rate at the end.
    pub async fn finish(mut self, pacer: &Pacer<'_>) -> f64 {
        while !self.is_over() {
            self.step();
            pacer.pause().await;
        }
        self.net_meal_rate()
    }

    /// That rate at the end. `stop` is asked at every tick.
    pub fn finish_unless(mut self, stop: impl Fn() -> bool) -> Result<f64> {
        while !self.is_over() {
            if stop() {
                return Err(Error::stopped());
            }
            self.step();
        }
        Ok(self.net_meal_rate())
    }
}

/// Whether any food costs its eater strength, anywhere.
pub fn has_poison(world: &World) -> bool {
    (0..=world.regions().len()).any(|zone| (0..=world.foods().len()).any(|food| is_poison(world, food, zone)))
}

fn is_poison(world: &World, food: usize, zone: usize) -> bool {
    world.reward(food, zone).is_some_and(|reward| reward < 0)
}

/// The values of a species other than the foragers, under [`Conditions::Isolated`].
fn bystander_values(species: &Species, foragers: &Species) -> Vec<(&'static str, &'static str)> {
    let is_prey = foragers.eats(&species.name);
    let food = if is_prey && species.eats("plant") { "plant" } else { "[]" };
    let absent = (!is_prey).then_some(("count", "0"));
    let wandering = [("brain", "random"), ("eats", food), ("genomes", "[]")];
    wandering.into_iter().chain(absent).chain(NO_COSTS_OR_BIRTHS).collect()
}

/// The genome that decides at random: it is blank, so all actions tie.
pub fn random_decider(bits_per_trait: u8) -> TraitTable {
    TraitTable::blank(Shape::touch(bits_per_trait))
}
