//! What each shortcut assumes of a world's values.
//!
//! The patterns here name every key, with no `..`. A new key therefore does not compile until it is put among those
//! that a shortcut ignores, keeps in its tables, or steps aside for.

use crate::brain::{ACTIONS, Crossover, Shape};
use crate::config::{Blocks, Extent, Plants, Population, Region, Species, World};
use crate::sim::store::LivingSpecies;

/// Each variant has tables of its own.
const MOST_VARIANTS: usize = 64;
/// The census adds up 64 strengths in an `i32`.
const MOST_STRENGTH: i32 = i32::MAX / 64;

/// How the fast turn suits a species. The searches for the weakest and the near suit all: they read only strengths
/// and cells, and each mating tells them its `dispersal` and `replace`.
#[derive(Clone, Copy)]
pub struct Suits {
    /// Whether its critters differ in what a turn depends on, so that each has to be looked at.
    pub is_individual: bool,
    /// Whether its meals differ in their food or their reward, so that the tables of updates cannot hold them.
    pub meals_differ: bool,
}

impl Suits {
    /// `None` if the species has to take its turns by the plain rules.
    pub fn of(species: &LivingSpecies, world: &World) -> Option<Self> {
        let extremes = species.at_extremes();
        let all = || species.all_variants().iter().map(|variant| &**variant).chain(&extremes).map(assumed);
        let usual = assumed(species);
        let is_individual = all().any(|one| one.is_individual || one.by_variant != usual.by_variant);
        let meals_differ = meals_differ(world);

        let is_hidden = |prey: usize| world.variant_values(prey).iter().any(|prey| prey.camouflage > 0.0);
        let may_miss =
            (0..world.species().len()).any(|prey| species.eats(&world.species()[prey].name) && is_hidden(prey));
        // A brain with a memory would have to be told of other foods, and of what each meal was worth.
        let suits_brain =
            species.has_genome() || species.anatomy.is_classic() && !(is_individual || meals_differ || may_miss);
        let suits_values = all().all(|one| !one.steps_aside && one.for_all == usual.for_all)
            && extremes.iter().all(|one| assumed(one).by_variant == usual.by_variant);
        let is_within_limits =
            species.all_variants().len() <= MOST_VARIANTS && species.greatest_strength() <= MOST_STRENGTH;
        (suits_brain && suits_values && is_within_limits).then_some(Self { is_individual, meals_differ })
    }
}

fn meals_differ(world: &World) -> bool {
    // The fast turn finds its neighbours by table, and leaves darkness, the ground and regrowth to the rules.
    let Extent { width: _, height: _, edges: _, sea: _, ground: _, map: _ } = world.extent();
    let Blocks { count: _, texture: _, colours: _ } = world.blocks;
    let Plants { count: _, regrow: _, reward } = world.plants;
    let has_own_reward = |(zone, Region { name: _, area: _, map: _, dark: _, ground: _ }): (usize, &Region)| {
        world.reward(0, zone).is_some()
    };
    reward.is_some() || !world.foods().is_empty() || (1..).zip(world.regions()).any(has_own_reward)
}

/// A species' values, sorted by what the fast turn makes of them.
struct Assumed<ForAll, ByVariant> {
    /// These are in tables that hold for the whole species.
    for_all: ForAll,
    /// These can differ between forms, but not from critter to critter.
    by_variant: ByVariant,
    is_individual: bool,
    steps_aside: bool,
}

#[rustfmt::skip]
fn assumed(species: &Species) -> Assumed<impl PartialEq, impl PartialEq> {
    let Species {
        evolve, brain, mate_cost, mating_refractory, bits_per_trait, eats, named_foods, population, eyes, max_sight,
        learning_rate, discount, exploration, hidden_units, tired_ticks, wander_rate, hungry_below,
        decide_randomly, strength, max_strength, split_at, eat_reward, move_cost, turn_cost, rest_cost, bump_cost,
        sexes, size, size_cost, prey_ratio, feels_prey, feels_hunters, sees_hunters, diet, own_operators, carries, slip_rate,
        // It asks the rules for these, critter by critter.
        sight: _, sight_cost: _, shade: _, camouflage: _, meat: _,
        // These bear only on founding, on offspring, and on what follows all turns.
        name: _, count: _, symbol: _, perfect_genomes: _, genomes: _, named_anatomy: _, crossover_rate: _,
        crossover: _, mutation_rate: _, mate_within: _, evolves: _, inherits: _, step_rate: _, step_size: _,
        step_sizes: _, sons: _, replace: _, dispersal: _, viability: _, death_rate: _,
    } = species;
    Assumed {
        for_all: (
            (evolve, brain, mate_cost, mating_refractory, bits_per_trait, eats, named_foods, population, eyes, max_sight),
            (learning_rate, discount, exploration, hidden_units, tired_ticks, wander_rate, hungry_below),
        ),
        by_variant: (decide_randomly, strength, max_strength, split_at, eat_reward, move_cost, turn_cost, rest_cost, bump_cost),
        is_individual: *sexes || *size != 1.0 || *diet != 0.0 || *size_cost != 0.0 || *prey_ratio != 0.0 || *feels_prey || *feels_hunters,
        steps_aside: !own_operators.is_empty() || *carries || *sees_hunters || *slip_rate != 0.0,
    }
}

/// Whether the shortcut for matings suits a species that takes the fast turn.
#[rustfmt::skip]
pub fn mates_as_the_original(species: &LivingSpecies) -> bool {
    let Species {
        crossover, population,
        // It follows these.
        mate_cost: _, crossover_rate: _, mutation_rate: _, replace: _, dispersal: _, mate_within: _,
        // These shape the genome, or give critters a heritage, and it looks at both.
        brain: _, bits_per_trait: _, named_foods: _, named_anatomy: _, eyes: _, carries: _, feels_prey: _,
        feels_hunters: _, sexes: _, sons: _, evolves: _, inherits: _, step_rate: _, step_size: _, step_sizes: _,
        // These have no part in a mating that has begun, or keep the species from the fast turn.
        name: _, count: _, symbol: _, evolve: _, decide_randomly: _, perfect_genomes: _, genomes: _, own_operators: _,
        strength: _, max_strength: _, eat_reward: _, move_cost: _, turn_cost: _, rest_cost: _, bump_cost: _,
        mating_refractory: _, eats: _, split_at: _, learning_rate: _, discount: _, exploration: _, hidden_units: _,
        tired_ticks: _, wander_rate: _, hungry_below: _, sight: _, max_sight: _, sight_cost: _, slip_rate: _,
        viability: _, death_rate: _, shade: _, camouflage: _, size: _, size_cost: _, diet: _, prey_ratio: _, meat: _,
        sees_hunters: _,
    } = **species;
    let shape = species.genome_shape;
    let has_classic_rows = (shape.actions(), shape.bits_per_trait()) == (ACTIONS, Shape::CLASSIC.bits_per_trait());
    let has_only_genome = species.has_genome() && !species.has_heritage();
    has_only_genome && has_classic_rows && crossover == Crossover::OnePoint && population == Population::Fixed
}
