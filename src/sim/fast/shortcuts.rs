//! Choosing, for each step of a tick, between a shortcut and the rule itself.

use std::sync::{Arc, LazyLock};

use super::census;
use super::marks;
use super::tables::Tables;
use super::turns;
use super::walks::KeptWalks;
use super::weakest::WeakestFinder;
use crate::config::World;
use crate::hex::Cell;
use crate::sim::order::Turn;
use crate::sim::rules::replacing::{PlainSearch, Search};
use crate::sim::rules::turn::take_turn;
use crate::sim::rules::weakest::Candidates;
use crate::sim::store::{Acting, LivingSpecies, Slots, State, TurnResults, Walker};

/// The keys that the fast turn follows, or that have no bearing on a turn. A species that sets any other key takes
/// its turns by the plain rules.
const KNOWN_KEYS: &str = "title about seed width height edges sea map count regrow texture colours symbol evolve brain \
    decide_randomly perfect_genomes strength max_strength eat_reward move_cost turn_cost rest_cost bump_cost mate_cost \
    mating_refractory crossover_rate crossover mutation_rate replace bits_per_trait genomes eats population split_at \
    learning_rate discount exploration hidden_units tired_ticks wander_rate hungry_below \
    area dark reward dispersal mate_within eyes sight max_sight sight_cost evolves step_rate step_size";

/// The values that may be each critter's own: the fast turn keeps neither in its tables.
const KNOWN_TO_EVOLVE: [&str; 2] = ["sight", "mutation_rate"];

static PLAIN: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("HEXARIUM_PLAIN").is_some_and(|value| !value.is_empty() && value != "0"));

#[derive(Clone)]
pub struct Shortcuts {
    pub enabled: bool,
    /// By species; `None` for one that takes its turns by the plain rules.
    tables: Arc<[Option<Tables>]>,
    weakest: WeakestFinder,
    /// By species.
    walks: Vec<KeptWalks>,
}

impl Shortcuts {
    pub fn new(world: &mut State, values: &World) -> Self {
        let mut shortcuts =
            Self { enabled: !*PLAIN, tables: Arc::new([]), weakest: WeakestFinder::default(), walks: Vec::new() };
        shortcuts.prepare(world, values);
        shortcuts
    }

    /// Call this after anything but a tick has changed the world or its values.
    pub fn prepare(&mut self, world: &mut State, values: &World) {
        let is_known = |key: &str| KNOWN_KEYS.split_whitespace().any(|known| known == key);
        let tables = |species: &LivingSpecies| {
            let keys: Vec<&str> = values.keys_off_default(species).collect();
            let meals_differ = keys.contains(&"reward") || !values.foods().is_empty();
            let suits = self.enabled
                && keys.iter().all(|key| is_known(key))
                && species.evolving().all(|(_, value)| KNOWN_TO_EVOLVE.contains(&value.key))
                // A brain with a memory would have to be told of other foods, and of what each meal was worth.
                && (species.has_genome() || species.anatomy.is_classic() && !meals_differ);
            suits.then(|| Tables::new(species, values, meals_differ))
        };
        self.tables = world.species.iter().map(tables).collect();
        self.walks = vec![KeptWalks::default(); world.species.len()];
        marks::mark_all(world);
    }

    #[inline]
    pub fn take_turns(&self, world: &mut Acting, species: usize, turns: &[Turn]) {
        match &self.tables[species] {
            Some(tables) => turns::take_turns(world, species, tables, turns),
            None => turns.iter().for_each(|turn| take_turn(world, turn.critter(species), turn.tie_break)),
        }
    }

    /// Takes the census that ends a tick, and on the way brings the marks of matability up to date.
    #[inline]
    pub fn take_census(&self, world: &mut State, results: &TurnResults) {
        marks::mark_after_splits(world, results);
        let tick = world.tick;
        world.take_census(|piece| match self.tables[piece.species.number] {
            Some(_) => census::count_and_mark_rested(piece, tick),
            None => piece.count(),
        });
    }
}

impl Search for Shortcuts {
    #[inline]
    fn weakest(&mut self, world: &State, species: usize, count: usize) -> Candidates {
        match self.enabled {
            true => self.weakest.find(world, species, count),
            false => PlainSearch.weakest(world, species, count),
        }
    }

    fn near(&mut self, world: &State, species: usize, cell: Cell, walker: &mut Walker) -> Slots {
        match self.enabled {
            true => self.walks[species].critters_near(world, species, cell, walker),
            false => PlainSearch.near(world, species, cell, walker),
        }
    }
}
