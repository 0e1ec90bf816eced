//! All that the next tick depends on, and the tick itself.

use std::sync::Arc;

use super::acting::Desk;
use super::bands::{Bands, Roster};
use super::compass::Compass;
use super::encounter::Deeds;
use super::grid::Grid;
use super::herd::Herd;
use super::raw::has_room;
use super::renewal::Cull;
use super::rules::Rules;
use super::{Census, Event, Figures, Kind};
use crate::config::{Plants, World};
use crate::error::{Error, Result};

/// Below this many critters, waking other threads costs more than they save.
const THREADED_FROM: usize = 24_000;
/// A critter strays some eight rows in this many ticks.
const SORT_EVERY: u64 = 64;

#[derive(Clone)]
pub(super) struct State {
    pub tick: u64,
    pub seed: u64,
    pub next_id: u64,
    pub grid: Grid,
    /// By species. The order of their slots is part of the state.
    pub herds: Vec<Herd>,
    /// By species: eaten critters of a fixed population that still wait for a free cell.
    pub owed: Vec<u32>,
    pub census: Census,
    /// The ticks since the last meal, birth or change of strength.
    pub quiet_ticks: u64,
    /// `None` when nobody asks.
    pub events: Option<Vec<Event>>,

    // All below follows from the above and the world.
    pub rules: Arc<[Rules]>,
    pub plants: Plants,
    pub compass: Arc<Compass>,
    pub bands: Bands,
    /// By band: its plants, blocks and walls.
    pub things: Vec<u32>,
    /// By species.
    pub rosters: Vec<Roster>,
    pub threaded_from: usize,
    pub scratch: Scratch,
}

/// Buffers that spare a tick from allocating. Nothing in them bears on the next tick's result.
#[derive(Default)]
pub(super) struct Scratch {
    pub deeds: Vec<Deeds>,
    pub desks: Vec<Desk>,
    pub cull: Cull,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl State {
    /// An empty world with room for these many critters of each species.
    pub fn empty(world: &World, populations: &[u32]) -> Result<Self> {
        let (lattice, species) = (world.lattice(), world.species());
        let rules: Arc<[Rules]> = (0..species.len()).map(|number| Rules::new(world, number)).collect();
        // Failing to allocate ends the program, so ask first, with room for a tick's working space.
        let bytes = bytes(lattice.area(), &rules, populations.iter().copied());
        if !has_room(bytes + bytes / 4) {
            return Err(Error::failure(format!(
                "this world needs about {} MiB of memory, which is more than there is; make it smaller, or lower its counts",
                (bytes + bytes / 4) >> 20
            )));
        }
        Ok(Self {
            tick: 0,
            seed: world.seed(),
            next_id: 1,
            grid: Grid::new(lattice),
            herds: species.iter().map(|species| Herd::new(species.bits_per_trait)).collect(),
            owed: vec![0; species.len()],
            census: Census { species: vec![Figures::default(); species.len()], plants: 0, blocks: 0 },
            quiet_ticks: 0,
            events: None,
            rules,
            plants: world.plants.clone(),
            compass: Arc::new(Compass::new(lattice)),
            bands: Bands::new(lattice),
            things: Vec::new(),
            rosters: vec![Roster::default(); species.len()],
            threaded_from: THREADED_FROM,
            scratch: Scratch::default(),
        })
    }

    /// Roughly the memory it takes.
    pub fn bytes(&self) -> u64 {
        bytes(self.grid.lattice.area(), &self.rules, self.herds.iter().map(|herd| herd.len() as u32))
    }

    pub fn threads(&self) -> usize {
        let worth_it = self.bands.count() > 1 && self.herds.iter().map(Herd::len).sum::<usize>() >= self.threaded_from;
        if worth_it { rayon::current_num_threads() } else { 1 }
    }

    pub fn step(&mut self) {
        match self.threads() {
            1 => self.tick(1),
            // Entering the pool once spares each phase a hand-over between threads.
            threads => rayon::scope(|_| self.tick(threads)),
        }
    }

    fn tick(&mut self, threads: usize) {
        let before = self.census.pulse();
        self.events.iter_mut().for_each(Vec::clear);
        self.act(threads);
        self.book_deeds();
        self.remove_dead();
        self.replace_weakest(threads);
        self.split_and_restock();
        self.tick += 1;
        if self.bands.count() > 1 && self.tick.is_multiple_of(SORT_EVERY) {
            self.sort_by_row(threads);
        }
        self.take_census(threads);
        self.regrow(threads);
        self.quiet_ticks = if self.census.pulse() == before { self.quiet_ticks + 1 } else { 0 };
    }

    fn book_deeds(&mut self) {
        let bands = self.bands.count();
        for deeds in &self.scratch.deeds {
            self.census.plants -= deeds.plants_eaten;
            let (next, before) = (
                if deeds.band + 1 == bands { 0 } else { deeds.band + 1 },
                deeds.band.checked_sub(1).unwrap_or(bands - 1),
            );
            for (band, change) in [deeds.band, next, before].into_iter().zip(deeds.things) {
                self.things[band] = self.things[band].wrapping_add_signed(change);
            }
            self.census
                .species
                .iter_mut()
                .zip(&deeds.outcomes)
                .for_each(|(figures, outcome)| figures.meals += outcome.meals);
        }
        if let Some(events) = &mut self.events {
            // The bands that went first, then the others.
            for first in 0..2 {
                self.scratch.deeds.iter_mut().skip(first).step_by(2).for_each(|deeds| events.append(&mut deeds.events));
            }
        }
    }

    /// Takes on a living world's new values.
    pub fn adopt(&mut self, world: &World) {
        self.rules = (0..self.herds.len()).map(|number| Rules::new(world, number)).collect();
        self.plants = world.plants.clone();
        for (herd, rules) in self.herds.iter_mut().zip(self.rules.iter()) {
            for body in herd.columns_mut().bodies {
                body.strength = body.strength.min(rules.cap);
                self.grid.set(body.pose.cell(), rules.kind(body, self.tick));
            }
        }
        self.take_census(self.threads());
    }

    /// Counts everything afresh, after the grid was changed by other means than a tick.
    pub fn recount(&mut self) {
        let count =
            |kinds: &[Kind], wanted: fn(Kind) -> bool| kinds.iter().map(|&kind| u32::from(wanted(kind))).sum::<u32>();
        let in_band = |band| {
            self.bands
                .rows(band)
                .map(|y| count(self.grid.row(y), |kind| (kind != Kind::EMPTY) & !kind.is_critter()))
                .sum()
        };
        self.things = (0..self.bands.count()).map(in_band).collect();
        let carried: usize = self
            .herds
            .iter()
            .map(|herd| herd.columns().minds.iter().filter(|mind| mind.load().is_some()).count())
            .sum();
        self.census.plants = count(&self.grid.kinds, |kind| kind == Kind::PLANT);
        self.census.blocks =
            count(&self.grid.kinds, |kind| (kind.0 > Kind::WALL.0) & !kind.is_critter()) + carried as u32;
        self.take_census(self.threads());
    }
}

/// Roughly the memory that a run of `world` will take at its start.
#[cfg(all(target_arch = "wasm32", feature = "window"))]
pub(crate) fn founding_bytes(world: &World) -> u64 {
    let species = 0..world.species().len();
    let rules: Vec<_> = species.clone().map(|number| Rules::new(world, number)).collect();
    bytes(world.lattice().area(), &rules, species.map(|number| world.founders(number)))
}

fn bytes(cells: usize, rules: &[Rules], populations: impl Iterator<Item = u32>) -> u64 {
    // A body, a pedigree, and what hecs and the roster keep for each.
    const CRITTER: u64 = 88;
    let wits = |rules: &Rules| match &rules.brain {
        Some(brain) => 48 + 4 * brain.memory() as u64,
        None => 48 * u64::from(rules.values.has_genome()) * u64::from(rules.values.bits_per_trait.div_ceil(2)),
    };
    5 * cells as u64
        + rules.iter().zip(populations).map(|(rules, count)| u64::from(count) * (CRITTER + wits(rules))).sum::<u64>()
}
