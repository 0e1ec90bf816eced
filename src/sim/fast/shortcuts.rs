//! Choosing, for each step of a tick, between a shortcut and the rule itself.

use std::sync::{Arc, LazyLock};

use super::assumptions::Suits;
use super::census;
use super::constants::KeptCritters;
use super::far::KeptFarSearch;
use super::marks;
use super::tables::Tables;
use super::turns;
use super::walks::KeptWalks;
use super::weakest::WeakestFinder;
use crate::brain::Luck;
use crate::config::World;
use crate::sim::order::Turn;
use crate::sim::rules::dispersal::Mating;
use crate::sim::rules::replacing::{self, Search};
use crate::sim::rules::turn::take_turn;
use crate::sim::rules::weakest::Candidates;
use crate::sim::store::{Acting, LivingSpecies, Scratch, Slots, State, TurnResults, Walker};

static PLAIN: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("HEXARIUM_PLAIN").is_some_and(|value| !value.is_empty() && value != "0"));

#[derive(Clone)]
pub struct Shortcuts {
    pub enabled: bool,
    /// By species; `None` for one that takes its turns by the plain rules.
    tables: Arc<[Option<Tables>]>,
    weakest: Scratch<WeakestFinder>,
    /// By species.
    walks: Vec<Scratch<KeptWalks>>,
    /// By species.
    critters: Vec<Scratch<KeptCritters>>,
    far: Scratch<KeptFarSearch>,
}

impl Shortcuts {
    pub fn new(world: &mut State, values: &World) -> Self {
        let mut shortcuts = Self {
            enabled: !*PLAIN,
            tables: Arc::new([]),
            weakest: Scratch::default(),
            walks: Vec::new(),
            critters: Vec::new(),
            far: Scratch::default(),
        };
        shortcuts.prepare(world, values);
        shortcuts
    }

    /// Call this after anything but a tick has changed the world or its values.
    pub fn prepare(&mut self, world: &mut State, values: &World) {
        let tables = |species: &LivingSpecies| {
            let before = self.tables.get(species.number).and_then(Option::as_ref);
            Suits::of(species, values)
                .filter(|_| self.enabled)
                .map(|suits| Tables::new(species, values, world, suits, before))
        };
        self.tables = world.species.iter().map(tables).collect();
        self.walks = vec![Scratch::default(); world.species.len()];
        self.far = Scratch::default();
        self.follow_critters(world);
    }

    /// [`Self::prepare`], where only critters have changed.
    pub fn follow_critters(&mut self, world: &mut State) {
        self.critters = vec![Scratch::default(); world.species.len()];
        marks::mark_all(world);
    }

    #[inline]
    pub fn begin_tick(&mut self, world: &State) {
        for (species, (tables, kept)) in self.tables.iter().zip(&mut self.critters).enumerate() {
            if let Some(tables) = tables.as_ref().filter(|tables| tables.has_own_values) {
                kept.begin_tick(world, species, tables.least_fast_strength);
            }
        }
    }

    #[inline]
    pub fn take_turns(&self, world: &mut Acting, species: usize, turns: &[Turn]) {
        match &self.tables[species] {
            Some(tables) => turns::take_turns(world, species, tables, &self.critters[species].0, turns),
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
            false => replacing::weakest(world, species, count),
        }
    }

    fn replaced_near(&mut self, world: &State, mating: &Mating, walker: &mut Walker, luck: &mut Luck) -> Slots {
        let replaced = if self.enabled
            && mating.dispersal == world.species[mating.species].dispersal
            && let Some(replaced) = self.walks[mating.species].replaced(world, mating, walker, luck)
        {
            replaced
        } else if self.enabled
            && let Some(replaced) = self.far.replaced(world, mating, luck)
        {
            replaced
        } else {
            replacing::replaced_near(world, mating, walker, luck)
        };
        self.far.note_replaced(world, mating, &replaced);
        replaced
    }
}
