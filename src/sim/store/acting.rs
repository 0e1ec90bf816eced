//! The world while critters act, when several threads may reach it, and the verbs with which a turn changes it.
//!
//! Bands that act at the same time never touch the same cell or critter. Relaxed atomics make that safe.

use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed};

use smallvec::SmallVec;

use super::bands::{Bands, Roster};
use super::columns::Columns;
use super::components::{Body, DEAD, Memory, SharedBody};
use super::grid::PackedThing;
use super::heritage::Heritage;
use super::memory::share;
use super::neighbours::{NeighbourTable, Pose};
use super::results::{BandResults, Offspring};
use super::species::LivingSpecies;
use super::state::State;
use super::view::{CritterRef, WorldView};
use super::zones::Zones;
use crate::brain::{Action, Luck, Senses, TableRef};
use crate::config::Thing;
use crate::hex::Cell;
use crate::sim::event::{Cause, Event, Listening, Who};

/// A [`State`], lent to all threads.
pub struct SharedState<'a> {
    pub tick: u64,
    pub seed: u64,
    pub cells: &'a [AtomicU8],
    pub occupants: &'a [AtomicU32],
    pub neighbours: &'a NeighbourTable,
    pub bands: &'a Bands,
    /// By species.
    pub herds: &'a [SharedHerd<'a>],
    pub zones: Option<&'a Zones>,
    pub plant_reward: Option<i32>,
    pub listening: Listening,
    /// The critters whose turns are reported.
    pub watched: &'a [CritterRef],
}

pub struct SharedHerd<'a> {
    pub species: &'a LivingSpecies,
    pub bodies: &'a [SharedBody],
    /// All but the bodies, and memories that are [`Acting::unshared_memories`].
    pub columns: Columns<'a>,
    pub roster: &'a Roster,
}

impl State {
    /// A world of one band is run by one thread, so `work` gets each species' memories to itself.
    #[inline]
    pub fn lend(&mut self, work: impl FnOnce(&SharedState, &mut [&mut [Memory]])) {
        let mut watched = Vec::new();
        self.watched.iter().for_each(|&id| watched.extend(self.find(id)));
        let (mut herds, mut memories) = (SmallVec::<[_; 1]>::new(), SmallVec::<[_; 1]>::new());
        for ((herd, species), roster) in self.herds.iter_mut().zip(self.species.iter()).zip(&self.rosters) {
            let mut columns = herd.columns_mut();
            let bodies = share(std::mem::take(&mut columns.bodies));
            if self.bands.count() == 1 {
                memories.push(std::mem::take(&mut columns.memories));
            }
            herds.push(SharedHerd { species, bodies, columns: columns.read_only(), roster });
        }
        let shared = SharedState {
            tick: self.tick,
            seed: self.seed,
            cells: share(&mut self.grid.things),
            occupants: share(&mut self.grid.occupants),
            neighbours: &self.neighbours,
            bands: &self.bands,
            herds: &herds,
            zones: self.zones.as_ref(),
            plant_reward: self.plants.reward,
            listening: self.listening,
            watched: &watched,
        };
        work(&shared, &mut memories);
    }
}

/// The world as a turn can change it.
pub struct Acting<'a> {
    pub shared: &'a SharedState<'a>,
    pub results: &'a mut BandResults,
    pub luck: Luck,
    /// In a world of one band: those of the species whose turn it is, which need no locks. Otherwise it is empty.
    pub unshared_memories: &'a mut [Memory],
}

impl<'a> Acting<'a> {
    /// As [`WorldView::species`], but it can be kept while the world changes.
    #[inline(always)]
    pub fn species_of(&self, critter: CritterRef) -> &'a LivingSpecies {
        let herd = &self.shared.herds[critter.species];
        herd.species.variant_if_any(|| (&herd.columns.heritages[critter.slot], self.zone(self.body(critter).pose)))
    }

    /// As [`WorldView::genome`], but it can be kept while the world changes.
    #[inline(always)]
    pub fn genome_of(&self, critter: CritterRef) -> Option<TableRef<'a>> {
        let herd = &self.shared.herds[critter.species];
        herd.columns.genome(critter.slot, herd.species.genome_shape)
    }

    /// Lends `think` the memory of the critter whose turn it is, and the luck. Its brain must have a memory.
    #[inline(always)]
    pub fn with_memory<T>(&mut self, critter: CritterRef, think: impl FnOnce(&mut [f32], &mut Luck) -> T) -> T {
        let mut locked;
        let memory = match self.unshared_memories.get_mut(critter.slot) {
            Some(memory) => memory.get_mut(),
            None => {
                locked = self.shared.herds[critter.species].columns.memories[critter.slot].lock();
                &mut locked[..]
            }
        };
        think(memory, &mut self.luck)
    }

    #[inline]
    pub fn who(&self, CritterRef { species, slot }: CritterRef) -> Who {
        Who { species, id: self.shared.herds[species].columns.pedigrees[slot].id }
    }

    /// The ticks since the one in which it was born.
    #[inline]
    pub fn age(&self, critter: CritterRef) -> u64 {
        self.shared.tick - self.shared.herds[critter.species].columns.pedigrees[critter.slot].born
    }

    /// False once it has died in this tick.
    #[inline(always)]
    pub fn is_alive(&self, critter: CritterRef) -> bool {
        self.shared_body(critter).strength.load(Relaxed) != DEAD
    }

    #[inline(always)]
    pub fn set_strength(&mut self, critter: CritterRef, strength: i32) {
        self.shared_body(critter).strength.store(strength, Relaxed);
    }

    /// Starts its refractory period.
    #[inline]
    pub fn note_mating(&mut self, critter: CritterRef) {
        self.shared_body(critter).mated.store(self.shared.tick, Relaxed);
    }

    #[inline]
    pub fn turn_clockwise(&mut self, critter: CritterRef, sixths: u8) {
        self.shared_body(critter).pose.store(self.body(critter).pose.turned(sixths).0, Relaxed);
    }

    /// Moves it onto the cell ahead, and returns what was there.
    #[inline(always)]
    pub fn move_ahead(&mut self, critter: CritterRef) -> Thing {
        let from = self.body(critter).pose;
        let to = self.shared.neighbours.ahead(from);
        let found = self.packed_thing(self.shared.neighbours.grid_index(to) as u32);
        self.put(from, Thing::Empty);
        self.put(to, Thing::Critter(critter.species as u8));
        self.shared.occupants[self.shared.neighbours.grid_index(to)].store(critter.slot as u32, Relaxed);
        self.shared_body(critter).pose.store(to.0, Relaxed);
        found.thing()
    }

    /// Counts the meal of a critter that now stands where a plant or a named food was.
    #[inline]
    pub fn count_plant_eaten(&mut self, critter: CritterRef, food: Thing) {
        let band_offset = self.band_offset(self.body(critter).pose);
        self.results.count_plants_eaten(critter.species, 1, band_offset);
        self.report_meal(critter, food, None);
    }

    /// Counts the meal of a critter that now stands where its prey was.
    pub fn count_prey_eaten(&mut self, critter: CritterRef, prey: CritterRef) {
        self.results.species[critter.species].meals += 1;
        self.report_meal(critter, Thing::Critter(prey.species as u8), Some(prey));
    }

    /// Ends a life. The cell of `vacated` is then empty, or holds the block that the critter carried.
    pub fn kill(&mut self, critter: CritterRef, cause: Cause, vacated: Pose) {
        self.set_strength(critter, DEAD);
        let load = self.load(critter);
        self.put(vacated, load.map_or(Thing::Empty, Thing::Block));
        self.results.terrain_changes[self.band_offset(vacated)] += i32::from(load.is_some());
        self.results.species[critter.species].dead.push(critter.slot as u32);
        if self.shared.listening.to_lives() {
            let (tick, who, at) = (self.shared.tick, self.who(critter), self.cell(critter));
            self.results.events.push(Event::Death { tick, who, at, cause });
        }
    }

    /// Its load and the cell ahead swap what they hold: a block, and nothing.
    pub fn swap_load_with_cell_ahead(&mut self, critter: CritterRef) {
        let pose = self.body(critter).pose;
        let (ahead, load) = (self.shared.neighbours.ahead(pose), self.load(critter));
        let found = self.packed_thing(self.shared.neighbours.grid_index(ahead) as u32).colour();
        self.put(ahead, load.map_or(Thing::Empty, Thing::Block));
        self.shared.herds[critter.species].columns.loads[critter.slot].set(found);
        self.results.terrain_changes[self.band_offset(ahead)] += if found.is_some() { -1 } else { 1 };
    }

    #[inline]
    pub fn add_offspring(&mut self, species: usize, offspring: Offspring) {
        self.results.species[species].offspring.push(offspring);
    }

    pub fn note_ready_to_split(&mut self, critter: CritterRef) {
        let cell = self.cell(critter);
        self.results.species[critter.species].ready_to_split.push(cell);
    }

    /// Whether anyone will ask where a genome's bits came from.
    #[inline]
    pub fn traces_inheritance(&self) -> bool {
        self.shared.listening.to_lives()
    }

    #[inline(always)]
    pub fn report_turn(&mut self, critter: CritterRef, senses: &Senses, action: Action, succeeded: bool) {
        if self.shared.watched.contains(&critter) {
            let (tick, who) = (self.shared.tick, self.who(critter));
            self.results.events.push(Event::Turn { tick, who, senses: *senses, action, succeeded });
        }
    }

    #[inline]
    fn report_meal(&mut self, critter: CritterRef, food: Thing, prey: Option<CritterRef>) {
        if self.shared.zones.is_some() {
            self.results
                .meals_by_cell
                .push((self.shared.neighbours.grid_index(self.body(critter).pose) as u32, food.into()));
        }
        if self.shared.listening.to_all {
            let (tick, who, at) = (self.shared.tick, self.who(critter), self.cell(critter));
            self.results.events.push(Event::Meal { tick, who, at, food, prey: prey.map(|prey| self.who(prey)) });
        }
    }

    #[inline(always)]
    fn shared_body(&self, critter: CritterRef) -> &'a SharedBody {
        &self.shared.herds[critter.species].bodies[critter.slot]
    }

    fn cell(&self, critter: CritterRef) -> Cell {
        self.body(critter).pose.cell()
    }

    #[inline(always)]
    fn put(&self, at: Pose, thing: Thing) {
        self.shared.cells[self.shared.neighbours.grid_index(at)].store(PackedThing::from(thing).0, Relaxed);
    }

    /// Which of [`BandResults::terrain_changes`] counts a cell.
    #[inline]
    fn band_offset(&self, at: Pose) -> usize {
        let (bands, own) = (self.shared.bands, self.results.band);
        let band = bands.of_row(at.cell().y);
        let is_next = (band == own + 1) | (band + bands.count() == own + 1);
        usize::from(band != own) * (2 - usize::from(is_next))
    }
}

impl WorldView for Acting<'_> {
    #[inline(always)]
    fn tick(&self) -> u64 {
        self.shared.tick
    }

    #[inline(always)]
    fn species(&self, critter: CritterRef) -> &LivingSpecies {
        self.species_of(critter)
    }

    #[inline(always)]
    fn body(&self, critter: CritterRef) -> Body {
        self.shared_body(critter).get()
    }

    #[inline(always)]
    fn load(&self, critter: CritterRef) -> Option<u8> {
        self.shared.herds[critter.species].columns.load(critter.slot)
    }

    #[inline(always)]
    fn genome(&self, critter: CritterRef) -> Option<TableRef<'_>> {
        self.genome_of(critter)
    }

    #[inline(always)]
    fn heritage(&self, critter: CritterRef) -> Option<&Heritage> {
        self.shared.herds[critter.species].columns.heritages.get(critter.slot)
    }

    #[inline(always)]
    fn id(&self, critter: CritterRef) -> u64 {
        self.who(critter).id
    }

    #[inline(always)]
    fn zones(&self) -> Option<&Zones> {
        self.shared.zones
    }

    #[inline(always)]
    fn plant_reward(&self) -> Option<i32> {
        self.shared.plant_reward
    }

    #[inline(always)]
    fn neighbour_table(&self) -> &NeighbourTable {
        self.shared.neighbours
    }

    #[inline(always)]
    fn packed_thing(&self, grid_index: u32) -> PackedThing {
        PackedThing(self.shared.cells[grid_index as usize].load(Relaxed))
    }

    #[inline(always)]
    fn occupant_slot(&self, grid_index: u32) -> u32 {
        self.shared.occupants[grid_index as usize].load(Relaxed)
    }
}
