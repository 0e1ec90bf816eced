//! What random deciders and the perfect genome would eat in a world. Charts mark these two rates on
//! the meals axis, which gives all runs of that world the same scale.

use std::sync::Arc;

use super::arena::{Conditions, Foraging, ForagingArena, random_decider};
use super::sample::Sample;
use crate::brain::{BrainKind, Shape, TraitTable};
use crate::config::{Population, Setting, Species, World};
use crate::error::Result;

/// The length of each trial.
const TICKS: u64 = 500;
/// A world with fewer foragers than this is tried on several seeds, up to [`MOST_SEEDS`].
const ENOUGH_FORAGERS: u32 = 200;
const MOST_SEEDS: u32 = 8;
/// A world of more cells than this side's square is measured in a smaller one of the same densities.
const LARGEST_SIDE: u16 = 80;

/// Meals per critter-tick of critters that neither mate nor pay, in the place of one species. As in an assay, a
/// poisonous meal counts as -1.
#[derive(Clone, Debug, PartialEq)]
pub struct ReferenceRates {
    /// Whose place they take, if the world has several species.
    pub species: Option<Arc<str>>,
    pub random: f64,
    pub perfect: f64,
}

impl ReferenceRates {
    /// `None` for a world that has none; see [`RateMeasurement::new`].
    pub fn of(world: &World) -> Option<Self> {
        let mut measurement = RateMeasurement::new(world)?;
        std::iter::repeat_with(|| measurement.step()).flatten().next()
    }

    /// Each rate with its name, the lower one usually first.
    pub fn named(&self) -> [(&'static str, f64); 2] {
        [("random", self.random), ("perfect", self.perfect)]
    }
}

/// The trials that give [`ReferenceRates`], a tick at a time, so that the window can stay responsive.
pub struct RateMeasurement {
    species: Option<Arc<str>>,
    /// For each seed, the run of random deciders and that of the perfect genome.
    trials: Vec<[Foraging; 2]>,
}

impl RateMeasurement {
    /// The rates are for the first species that keeps its number, and evolves or learns to eat. `None` if there
    /// is no such species, or if the world is large and cannot be scaled down because it is drawn.
    pub fn new(world: &World) -> Option<Self> {
        let forages = |species: &Species| {
            matches!(species.brain, BrainKind::Genome | BrainKind::Learner)
                && species.population == Population::Fixed
                && !species.eats.is_empty()
        };
        let all = world.species();
        let index = (0..all.len()).find(|&index| forages(&all[index]) && world.founders(index) > 0)?;
        let is_large = world.lattice().area() > usize::from(LARGEST_SIDE).pow(2);
        if is_large && world.by_hand().next().is_some() {
            return None;
        }
        let mut arena = ForagingArena::new(world, index, Conditions::NoCosts).ok()?.without_own_operators().ok()?;
        if is_large {
            arena = arena.with(&scaled_down(world).ok()?).ok().filter(|arena| arena.founders() > 0)?;
        }
        let seeds = 1..=u64::from(ENOUGH_FORAGERS.div_ceil(arena.founders()).min(MOST_SEEDS));
        let start = |genome, seed| arena.foraging(Sample::of_genomes(&[genome])?.specimens(), seed, TICKS);
        let trial = |seed| Ok([start(random_decider(2), seed)?, start(TraitTable::perfect(Shape::CLASSIC), seed)?]);
        let trials = seeds.map(trial).collect::<Result<_>>().ok()?;
        Some(Self { species: (all.len() > 1).then(|| all[index].name.clone()), trials })
    }

    /// Runs one tick of every trial, and gives the rates once they are over.
    pub fn step(&mut self) -> Option<ReferenceRates> {
        self.trials.iter_mut().flatten().for_each(Foraging::step);
        self.trials[0][0].is_over().then(|| {
            let [random, perfect] = [0, 1].map(|contestant| {
                let rates = self.trials.iter().map(|runs| runs[contestant].net_meal_rate());
                rates.sum::<f64>() / self.trials.len() as f64
            });
            ReferenceRates { species: self.species.clone(), random, perfect }
        })
    }
}

/// The size and counts of a small world with the densities of a large one.
fn scaled_down(world: &World) -> Result<Vec<Setting>> {
    let lattice = world.lattice();
    let [width, height] = [lattice.width, lattice.height].map(|side| side.min(LARGEST_SIDE));
    let scaled = |count: u32| u64::from(count) * u64::from(width) * u64::from(height) / lattice.area() as u64;
    let general = [
        format!("world.width={width}"),
        format!("world.height={height}"),
        format!("plants.count={}", scaled(world.plants.count)),
        format!("blocks.count={}", scaled(world.blocks.count)),
    ];
    let count = |species: &Species| Setting::typed(world.path_of(species, "count"), &scaled(species.count).to_string());
    general.iter().map(|text| Setting::parse(text)).chain(world.species().iter().map(count)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Run;
    use crate::study::assay::AssayProtocol;
    use crate::study::inputs::{Input, Inputs};
    use crate::study::protocol::Protocol;

    fn rates(name: &str, settings: &[&str]) -> Option<ReferenceRates> {
        ReferenceRates::of(&World::built_in(name).unwrap().set(settings).unwrap())
    }

    #[test]
    fn the_rates_are_those_of_real_runs_and_follow_the_world() {
        let free = ["move_cost=0", "turn_cost=0", "rest_cost=0", "bump_cost=0", "mating_refractory=9999", "seed=77"];
        for plants in ["plants.count=100", "plants.count=30", "plants.regrow=0.05"] {
            let ReferenceRates { random, perfect, .. } = rates("nursery", &[plants]).unwrap();
            for (rate, control) in [(random, "decide_randomly=true"), (perfect, "perfect_genomes=true")] {
                let world = World::built_in("nursery").unwrap().set(free.iter().chain(&[plants, control])).unwrap();
                let real = Run::new(world).unwrap().advance(2000).meals as f64 / 60.0 / 2000.0;
                assert!((rate / real - 1.0).abs() < 0.1, "{plants}, {control}: {rate} against {real}");
            }
        }
    }

    #[test]
    fn poison_counts_against_the_perfect_genome_as_it_does_in_an_assay() {
        let mut inputs = Inputs::default();
        let subject = inputs.hold("it", Input::World(World::built_in("archipelago").unwrap()));
        let (assay, done) = AssayProtocol { subject, seeds: "1..2".into(), ticks: 200, ..Default::default() }
            .conduct(&inputs, &())
            .unwrap();
        let (charted, assayed) =
            (rates("archipelago", &[]).unwrap().perfect, assay.by_species(&done)["critter"].perfect.mean);
        assert!(charted < 0.0 && (charted - assayed).abs() < 0.02, "{charted} against {assayed}");
    }

    #[test]
    fn a_vast_world_has_the_rates_of_a_small_one_with_its_densities() {
        let [vast, small] = ["million", "evol1"].map(|name| rates(name, &[]).unwrap());
        assert!((vast.perfect / small.perfect - 1.0).abs() < 0.05, "{vast:?} against {small:?}");
    }

    #[test]
    fn only_worlds_with_foragers_that_can_improve_have_rates() {
        assert!(rates("learners", &[]).is_some());
        assert_eq!(rates("commons", &[]).unwrap().species.as_deref(), Some("evolver"));
        assert_eq!(
            [rates("ocean", &[]), rates("pilers", &[]), rates("evol1", &["critters.count=0"])],
            [None, None, None]
        );
    }
}
