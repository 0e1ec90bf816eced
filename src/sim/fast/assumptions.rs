//! What each shortcut assumes of a world's values.
//!
//! The patterns here name every key, with no `..`. A new key therefore does not compile until it is put among those
//! that a shortcut ignores, keeps in its tables, or steps aside for.

use crate::config::{Blocks, Extent, Plants, Region, Species, World};
use crate::sim::store::LivingSpecies;

/// The shortcuts that suit one species. Those for the weakest and the near, which read only strengths and cells, and
/// are told `dispersal` and `replace` by each mating, suit all.
#[derive(Clone, Copy, Default)]
pub struct Suits {
    pub turns: bool,
    /// Whether its meals differ in their food or their reward, so that the fast turn leaves them to the rules.
    pub meals_differ: bool,
}

impl Suits {
    pub fn of(species: &LivingSpecies, world: &World) -> Self {
        let meals_differ = meals_differ(world);
        let is_hidden = |prey: usize| world.variant_values(prey).iter().any(|prey| prey.camouflage > 0.0);
        let may_miss =
            (0..world.species().len()).any(|other| species.eats(&world.species()[other].name) && is_hidden(other));
        // A brain with a memory would have to be told of other foods, and of what each meal was worth.
        let suits_brain = species.has_genome() || species.anatomy.is_classic() && !meals_differ && !may_miss;
        // One set of tables has to hold for every critter, whatever its forms and its own values.
        let (extremes, variants) = (species.at_extremes(), species.all_variants().iter().map(|variant| &**variant));
        let is_uniform = variants.chain(&extremes).all(|one| kept_in_tables(one) == kept_in_tables(species));
        Self { turns: suits_brain && is_uniform && kept_in_tables(species).is_some(), meals_differ }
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

/// The values that the fast turn keeps in its tables; `None` if it cannot follow the species at all.
#[rustfmt::skip]
fn kept_in_tables(species: &Species) -> Option<impl PartialEq> {
    let Species {
        // These are in the tables.
        evolve, brain, decide_randomly, strength, max_strength, eat_reward, move_cost, turn_cost, rest_cost, bump_cost,
        mate_cost, mating_refractory, bits_per_trait, eats, named_foods, population, split_at, eyes, max_sight, diet,
        learning_rate, discount, exploration, hidden_units, tired_ticks, wander_rate, hungry_below,
        // It steps aside for these.
        own_operators, carries, slip_rate, sexes, size, size_cost, prey_ratio, feels_prey, feels_hunters,
        // It asks the rules for these, critter by critter.
        sight: _, sight_cost: _, shade: _, camouflage: _, meat: _,
        // These bear only on founding, mating, and what follows all turns.
        name: _, count: _, symbol: _, perfect_genomes: _, genomes: _, named_anatomy: _, crossover_rate: _, crossover: _,
        mutation_rate: _, mate_within: _, evolves: _, inherits: _, step_rate: _, step_size: _, step_sizes: _, sons: _,
        replace: _, dispersal: _, viability: _, death_rate: _,
    } = species;
    let has_a_body = *size != 1.0 || *size_cost != 0.0 || *prey_ratio != 0.0 || *feels_prey || *feels_hunters;
    (own_operators.is_empty() && !carries && *slip_rate == 0.0 && !sexes && !has_a_body).then_some((
        (evolve, brain, decide_randomly, strength, max_strength, eat_reward, move_cost, turn_cost, rest_cost, bump_cost),
        (mate_cost, mating_refractory, bits_per_trait, eats, named_foods, population, split_at, eyes, max_sight, diet),
        (learning_rate, discount, exploration, hidden_units, tired_ticks, wander_rate, hungry_below),
    ))
}
