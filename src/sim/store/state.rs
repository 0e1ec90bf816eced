//! All that the next tick depends on.

use std::sync::Arc;
use std::sync::atomic::AtomicU8;

use smallvec::{SmallVec, smallvec};

use super::bands::{Bands, Roster};
use super::census::{Census, Figures};
use super::components::{Body, Pedigree};
use super::grid::{Grid, PackedThing};
use super::herd::Herd;
use super::heritage::Heritage;
use super::memory::{has_room, share};
use super::neighbours::NeighbourTable;
use super::species::LivingSpecies;
use super::threads::each;
use super::view::{CritterRef, WorldView};
use super::zones::Zones;
use crate::brain::{Luck, TableRef};
use crate::config::{Plants, Thing, World};
use crate::error::{Error, Result};
use crate::hex::{Cell, Lattice};
use crate::sim::event::{Event, Listening, Who};
use crate::sim::luck::{Phase, stream};

/// Below this many critters, waking other threads costs more than they save.
const THREADED_FROM: usize = 24_000;
/// The census goes over so many critters at a time, so that its later passes find them in the cache.
const CENSUS_PIECE: usize = 1024;

#[derive(Clone)]
pub struct State {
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
    /// `None` in a world without regions or named foods.
    pub zones: Option<Zones>,

    pub listening: Listening,
    /// The ids of the critters whose turns are reported.
    pub watched: Vec<u64>,
    /// What happened in the last tick, and by hand since.
    pub events: Vec<Event>,

    // All below follows from the above and the world's values.
    pub species: Arc<[LivingSpecies]>,
    pub plants: Plants,
    pub neighbours: Arc<NeighbourTable>,
    pub bands: Bands,
    /// By band: the cells that hold a plant, a block or a wall.
    pub terrain_counts: Vec<u32>,
    /// By species.
    pub rosters: Vec<Roster>,
    pub threaded_from: usize,
}

/// Some critters of a species, which the census is about to count.
pub struct CensusPiece<'a> {
    pub species: &'a LivingSpecies,
    pub bodies: &'a [Body],
    pub cells: &'a [AtomicU8],
    pub neighbours: &'a NeighbourTable,
}

impl CensusPiece<'_> {
    /// Their population and strengths.
    #[inline(always)]
    pub fn count(&self) -> Figures {
        let (mut total_strength, mut min_strength, mut max_strength) = (0, u32::MAX, 0);
        for body in self.bodies {
            let strength = body.strength as u32;
            total_strength += u64::from(strength);
            (min_strength, max_strength) = (min_strength.min(strength), max_strength.max(strength));
        }
        Figures {
            population: self.bodies.len() as u32,
            total_strength,
            min_strength,
            max_strength,
            ..Figures::default()
        }
    }
}

impl State {
    /// An empty world with room for these many critters of each species.
    pub fn empty(world: &World, populations: &[u32]) -> Result<Self> {
        let (lattice, species) = (world.lattice(), LivingSpecies::all(world)?);
        // Failing to allocate ends the program, so ask first, with room for a tick's working space.
        let bytes = Self::bytes_for(lattice, &species, populations.iter().copied())
            + u64::from(world.has_zones()) * 5 * lattice.area() as u64;
        if !has_room(bytes + bytes / 4) {
            return Err(Error::out_of_memory(format!(
                "this world needs about {} MiB of memory, which is more than there is; make it smaller, or lower its counts",
                (bytes + bytes / 4) >> 20
            )));
        }
        let grid = Grid::new(lattice);
        Ok(Self {
            tick: 0,
            seed: world.seed(),
            next_id: 1,
            zones: world.has_zones().then(|| Zones::new(world, &grid)),
            grid,
            herds: populations.iter().map(|&count| Herd::expecting(count)).collect(),
            owed: vec![0; species.len()],
            census: Census { species: vec![Figures::default(); species.len()], plants: 0, blocks: 0 },
            quiet_ticks: 0,
            listening: Listening::default(),
            watched: Vec::new(),
            events: Vec::new(),
            plants: world.plants.clone(),
            neighbours: Arc::new(NeighbourTable::new(lattice)),
            bands: Bands::new(world),
            terrain_counts: Vec::new(),
            rosters: vec![Roster::default(); species.len()],
            threaded_from: THREADED_FROM,
            species,
        })
    }

    /// Roughly the memory that a world with these populations takes.
    pub fn bytes_for(lattice: Lattice, species: &[LivingSpecies], populations: impl Iterator<Item = u32>) -> u64 {
        let critters = species.iter().zip(populations).map(|(species, count)| u64::from(count) * species.bytes_each());
        5 * lattice.area() as u64 + critters.sum::<u64>()
    }

    pub fn bytes(&self) -> u64 {
        Self::bytes_for(self.grid.lattice, &self.species, self.herds.iter().map(|herd| herd.len() as u32))
            + self.zones.as_ref().map_or(0, |_| 5 * self.grid.lattice.area() as u64)
    }

    /// How many threads it pays to use.
    #[inline]
    pub fn threads(&self) -> usize {
        let worth_it = self.bands.count() > 1 && self.herds.iter().map(Herd::len).sum::<usize>() >= self.threaded_from;
        if worth_it { rayon::current_num_threads() } else { 1 }
    }

    /// The luck of one phase of this tick. The lane tells apart its users, such as species.
    #[inline]
    pub fn luck(&self, phase: Phase, lane: usize) -> Luck {
        Luck(stream(self.seed, self.tick, phase, lane))
    }

    pub fn population(&self, species: usize) -> usize {
        self.herds[species].len()
    }

    pub fn critters(&self, species: usize) -> impl ExactSizeIterator<Item = CritterRef> + Clone + use<> {
        (0..self.population(species)).map(move |slot| CritterRef { species, slot })
    }

    pub fn bodies(&self, species: usize) -> &[Body] {
        self.herds[species].columns().bodies
    }

    pub fn pedigrees(&self, species: usize) -> &[Pedigree] {
        self.herds[species].columns().pedigrees
    }

    pub fn pedigree(&self, critter: CritterRef) -> Pedigree {
        self.pedigrees(critter.species)[critter.slot]
    }

    pub fn who(&self, critter: CritterRef) -> Who {
        Who { species: critter.species, id: self.pedigree(critter).id }
    }

    /// The living critter with this id. It costs a search.
    pub fn find(&self, id: u64) -> Option<CritterRef> {
        self.herds.iter().enumerate().find_map(|(species, herd)| {
            Some(CritterRef { species, slot: herd.columns().pedigrees.iter().position(|pedigree| pedigree.id == id)? })
        })
    }

    /// Outside the world is wall.
    pub fn thing(&self, cell: Cell) -> Thing {
        if self.grid.lattice.contains(cell) { self.grid.get(cell).thing() } else { Thing::Wall }
    }

    /// The cell may be outside the world.
    pub fn critter_at(&self, cell: Cell) -> Option<CritterRef> {
        self.grid.lattice.contains(cell).then(|| self.critter_at_index(self.grid.index(cell) as u32))?
    }

    /// The number of the region that a cell of the world lies in.
    pub fn region_at(&self, cell: Cell) -> Option<usize> {
        self.zones.as_ref()?.at(self.grid.index(cell)).checked_sub(1)
    }

    /// The values that a critter with this heritage has on a cell.
    pub fn species_with(&self, species: usize, heritage: Option<&Heritage>, cell: Cell) -> &LivingSpecies {
        self.species[species].variant(heritage, self.region_at(cell).map_or(0, |region| region + 1))
    }

    /// [`Self::recount`] must follow.
    pub fn put_in_region(&mut self, cell: Cell, region: Option<u8>) {
        self.zones.iter_mut().for_each(|zones| zones.set(&self.grid, cell, region.map_or(0, |region| region + 1)));
    }

    /// Puts down anything but a critter, outside of a tick. [`Self::recount`] must follow.
    pub fn put(&mut self, cell: Cell, thing: Thing) {
        self.grid.set(cell, thing.into());
    }

    /// Takes on a living world's new values. Nobody keeps more strength than they allow.
    pub fn adopt(&mut self, world: &World) -> Result<()> {
        (self.species, self.plants, self.seed) = (LivingSpecies::all(world)?, world.plants.clone(), world.seed());
        self.zones.iter_mut().for_each(|zones| zones.adopt(world));
        for species in 0..self.species.len() {
            self.critters(species).for_each(|critter| self.cap_strength(critter));
        }
        self.recount_critters();
        Ok(())
    }

    pub(super) fn cap_strength(&mut self, critter: CritterRef) {
        let strength = self.body(critter).strength.min(self.values(critter).cap());
        self.herds[critter.species].columns_mut().bodies[critter.slot].strength = strength;
    }

    /// Makes room for a region without cells, which has this number in `world`.
    pub fn add_region(&mut self, world: &World, region: usize) -> Result<()> {
        match &mut self.zones {
            Some(zones) => zones.insert(1 + region),
            None => self.zones = Some(Zones::new(world, &self.grid)),
        }
        self.adopt(world)?;
        self.recount();
        Ok(())
    }

    /// Counts everything afresh, after the grid was changed by other means than a tick.
    pub fn recount(&mut self) {
        let count = |things: &[PackedThing], wanted: fn(PackedThing) -> bool| {
            things.iter().map(|&thing| u32::from(wanted(thing))).sum::<u32>()
        };
        let is_terrain = |thing: PackedThing| (thing != PackedThing::EMPTY) & !thing.is_critter();
        let in_band = |band| self.bands.rows(band).map(|y| count(self.grid.row(y), is_terrain)).sum();
        self.terrain_counts = (0..self.bands.count()).map(in_band).collect();
        let loads = self.herds.iter().flat_map(|herd| herd.columns().loads);
        let carried = loads.filter(|load| load.get().is_some()).count() as u32;
        self.census.plants = count(&self.grid.things, |thing| thing.thing().food().is_some());
        self.zones.iter_mut().for_each(|zones| zones.recount(&self.grid));
        self.census.blocks = count(&self.grid.things, |thing| thing.colour().is_some()) + carried;
        self.recount_critters();
    }

    /// [`Self::recount`], where only critters have changed.
    pub fn recount_critters(&mut self) {
        self.take_census(|piece| piece.count());
    }

    /// Works out each species' population and strengths, and who is in which band.
    pub fn take_census(&mut self, count: impl Fn(CensusPiece) -> Figures + Sync) {
        let (threads, bands) = (self.threads(), &self.bands);
        let (cells, neighbours) = (share(&mut self.grid.things), &*self.neighbours);
        let herds = self.herds.iter().zip(&mut self.rosters).zip(&mut self.census.species);
        for (((herd, roster), figures), species) in herds.zip(self.species.iter()) {
            let (bodies, Figures { births, deaths, meals, .. }) = (herd.columns().bodies, *figures);
            let running = Figures { births, deaths, meals, ..Figures::default() };
            if bands.count() == 1 {
                *figures = running.join(count(CensusPiece { species, bodies, cells, neighbours }));
                continue;
            }
            roster.stretches.resize_with(threads, || vec![Vec::new(); bands.count()]);
            roster.stretches.iter_mut().flatten().for_each(Vec::clear);
            let mut parts: SmallVec<[Figures; 8]> = smallvec![Figures::default(); threads];
            let length = bodies.len().div_ceil(threads).max(1);
            let stretches = bodies.chunks(length).zip(&mut roster.stretches).zip(&mut parts).enumerate();
            each(threads, stretches, |(number, ((bodies, lists), part))| {
                for (bodies, first) in bodies.chunks(CENSUS_PIECE).zip((number * length..).step_by(CENSUS_PIECE)) {
                    *part = part.join(count(CensusPiece { species, bodies, cells, neighbours }));
                    list_by_band(bodies, first as u32, bands, lists);
                }
            });
            *figures = parts.into_iter().fold(running, Figures::join);
        }
    }
}

/// Roughly the memory that a world takes at its start.
#[cfg(feature = "window")]
pub(crate) fn founding_bytes(world: &World) -> u64 {
    let founders = (0..world.species().len()).map(|species| world.founders(species));
    LivingSpecies::all(world).map_or(0, |species| State::bytes_for(world.lattice(), &species, founders))
}

#[inline(never)]
fn list_by_band(bodies: &[Body], first_slot: u32, bands: &Bands, lists: &mut [Vec<u32>]) {
    for (nth, body) in bodies.iter().enumerate() {
        lists[bands.of_row(body.pose.cell().y)].push(first_slot + nth as u32);
    }
}

impl WorldView for State {
    fn tick(&self) -> u64 {
        self.tick
    }

    #[inline(always)]
    fn species(&self, critter: CritterRef) -> &LivingSpecies {
        let heritage = || &self.herds[critter.species].columns().heritages[critter.slot];
        self.species[critter.species].variant_if_any(|| (heritage(), self.zone(self.body(critter).pose)))
    }

    #[inline(always)]
    fn body(&self, critter: CritterRef) -> Body {
        self.bodies(critter.species)[critter.slot]
    }

    fn load(&self, critter: CritterRef) -> Option<u8> {
        self.herds[critter.species].columns().load(critter.slot)
    }

    fn genome(&self, critter: CritterRef) -> Option<TableRef<'_>> {
        self.herds[critter.species].columns().genome(critter.slot, self.species[critter.species].genome_shape)
    }

    #[inline(always)]
    fn heritage(&self, critter: CritterRef) -> Option<&Heritage> {
        self.herds[critter.species].columns().heritages.get(critter.slot)
    }

    fn id(&self, critter: CritterRef) -> u64 {
        self.pedigree(critter).id
    }

    fn zones(&self) -> Option<&Zones> {
        self.zones.as_ref()
    }

    fn plant_reward(&self) -> Option<i32> {
        self.plants.reward
    }

    fn neighbour_table(&self) -> &NeighbourTable {
        &self.neighbours
    }

    fn packed_thing(&self, grid_index: u32) -> PackedThing {
        self.grid.things[grid_index as usize]
    }

    fn occupant_slot(&self, grid_index: u32) -> u32 {
        self.grid.occupants[grid_index as usize]
    }
}
