//! The verbs with which critters come, go and are changed between turns. They keep the grid, the counts and the events in step.

use super::columns::Components;
use super::components::{Body, BrainState, Pedigree};
use super::grid::PackedThing;
use super::heritage::Heritage;
use super::memory::prefetch;
use super::neighbours::Pose;
use super::results::Offspring;
use super::state::State;
use super::view::{CritterRef, WorldView};
use crate::brain::{Luck, TraitTable};
use crate::config::Thing;
use crate::hex::{Cell, Heading};
use crate::sim::event::{Cause, Event, Inheritance, Who};

/// A critter about to come into the world.
pub struct Newborn {
    pub species: usize,
    pub at: Cell,
    pub heading: Heading,
    pub strength: i32,
    /// Ids, with 0 for no parent.
    pub parents: [u64; 2],
    pub brain: BrainState,
    pub heritage: Option<Heritage>,
    pub inheritance: Option<Inheritance>,
}

impl State {
    /// Puts a critter that already has its id on an empty cell.
    pub fn restore(
        &mut self,
        species: usize,
        body: Body,
        pedigree: Pedigree,
        brain: BrainState,
        load: Option<u8>,
        heritage: Option<Heritage>,
    ) {
        let components =
            Components { heritage, ..Components::of_critter(body, pedigree, brain, self.species[species].can_carry()) };
        components.load.iter().for_each(|carried| carried.set(load));
        self.place_on_grid(CritterRef { species, slot: self.population(species) }, body.pose.cell());
        self.herds[species].push(components);
    }

    /// Gives a newborn its id and its cell, without counting a birth.
    pub fn add_founder(&mut self, Newborn { species, at, heading, strength, parents, brain, heritage, .. }: Newborn) {
        let body = Body { pose: Pose::new(at, heading), strength, mated: self.tick };
        let pedigree = Pedigree { id: self.next_id, born: self.tick, parents };
        self.restore(species, body, pedigree, brain, None, heritage);
        self.next_id += 1;
    }

    pub fn give_birth(&mut self, mut newborn: Newborn) {
        let Newborn { species, at, parents, heritage, .. } = newborn;
        self.census.species[species].births += 1;
        if self.listening.to_lives() {
            let (who, inheritance) = (Who { species, id: self.next_id }, newborn.inheritance.take());
            let parents = parents.map(|id| (id > 0).then_some(id));
            self.events.push(birth(self.tick, who, at, parents, inheritance, heritage.as_ref()));
        }
        self.add_founder(newborn);
    }

    /// Each of `offspring` takes over the slot, the cell and the load of one of `replaced`, at full strength and with a random heading.
    #[inline]
    pub fn replace_each(&mut self, species: usize, replaced: &[u32], offspring: &[&Offspring], luck: &mut Luck) {
        const FETCH_AHEAD: usize = 8;
        let (mut columns, tick, values) = (self.herds[species].columns_mut(), self.tick, &self.species[species]);
        for (nth, (slot, child)) in replaced.iter().map(|&slot| slot as usize).zip(offspring).enumerate() {
            if let Some(&later) = replaced.get(nth + FETCH_AHEAD) {
                prefetch(columns.bodies, later as usize);
                prefetch(columns.pedigrees, later as usize);
                prefetch(columns.classic_genomes, later as usize);
                prefetch(std::slice::from_ref(offspring[nth + FETCH_AHEAD]), 0);
                prefetch(std::slice::from_ref(&offspring[nth + FETCH_AHEAD].parents), 0);
            }
            let (at, heading) = (columns.bodies[slot].pose.cell(), Heading::new(luck.below(6) as usize));
            let pedigree = Pedigree { id: self.next_id + nth as u64, born: tick, parents: child.parents };
            if self.listening.to_lives() {
                let [dead, born] = [columns.pedigrees[slot].id, pedigree.id].map(|id| Who { species, id });
                let (parents, inheritance) = (pedigree.parents(), child.inheritance.as_deref().cloned());
                self.events.push(Event::Death { tick, who: dead, at, cause: Cause::Replaced });
                self.events.push(birth(tick, born, at, parents, inheritance, child.heritage.as_deref()));
            }
            let zone = || self.zones.as_ref().map_or(0, |zones| zones.at(self.grid.index(at)));
            let strength = child.heritage.as_deref().map_or(values, |own| values.variant(Some(own), zone())).strength;
            columns.bodies[slot] = Body { pose: Pose::new(at, heading), strength, mated: tick };
            columns.pedigrees[slot] = pedigree;
            columns.set_genome(slot, &child.genome);
            child.heritage.iter().for_each(|own| columns.heritages[slot] = **own);
            self.grid.set(at, PackedThing::critter(species, false));
        }
        let (count, figures) = (replaced.len() as u64, &mut self.census.species[species]);
        (self.next_id, figures.births, figures.deaths) =
            (self.next_id + count, figures.births + count, figures.deaths + count);
    }

    /// Frees the slots of critters that are no longer on the grid.
    pub fn remove_all(&mut self, species: usize, mut slots: Vec<u32>) {
        // From the last, so that the critter that moves into a freed slot is a living one.
        slots.sort_unstable();
        for slot in slots.into_iter().rev().map(|slot| slot as usize) {
            self.herds[species].swap_remove(slot);
            if let Some(cell) = self.bodies(species).get(slot).map(|moved| moved.pose.cell()) {
                self.grid.set_occupant(cell, slot);
            }
            self.census.species[species].deaths += 1;
        }
    }

    /// Takes a critter off the grid, and leaves its load there. [`Self::remove_all`] must follow.
    pub fn kill(&mut self, critter: CritterRef, cause: Cause) {
        let (at, load) = (self.body(critter).pose.cell(), self.load(critter));
        if self.listening.to_lives() {
            self.events.push(Event::Death { tick: self.tick, who: self.who(critter), at, cause });
        }
        self.put(at, load.map_or(Thing::Empty, Thing::Block));
        self.terrain_counts[self.bands.of_row(at.y)] += u32::from(load.is_some());
    }

    /// Takes a critter out of the world by hand, with no newcomer in its place. [`Self::recount`] must follow.
    pub fn erase(&mut self, critter: CritterRef) {
        self.kill(critter, Cause::Erased);
        self.remove_all(critter.species, vec![critter.slot as u32]);
    }

    /// Carries a critter to an empty cell. [`Self::recount`] must follow.
    pub fn relocate(&mut self, critter: CritterRef, to: Cell) {
        let pose = self.body(critter).pose;
        self.put(pose.cell(), Thing::Empty);
        self.place_on_grid(critter, to);
        self.herds[critter.species].columns_mut().bodies[critter.slot].pose = Pose::new(to, pose.heading());
    }

    pub fn set_strength(&mut self, critter: CritterRef, strength: i32) {
        self.herds[critter.species].columns_mut().bodies[critter.slot].strength = strength;
    }

    /// The genome must have the species' shape.
    pub fn set_genome(&mut self, critter: CritterRef, genome: &TraitTable) {
        if let Some(old) = self.genome(critter).filter(|_| self.listening.to_lives()).map(|old| old.to_table()) {
            let flipped = (0..genome.shape().bits()).filter(|&bit| old.bit(bit) != genome.bit(bit)).collect();
            self.events.push(Event::GenomeEdit { tick: self.tick, who: self.who(critter), flipped });
        }
        self.herds[critter.species].columns_mut().set_genome(critter.slot, genome);
    }

    /// Changes a critter's heritage, if it has one. It keeps no more strength than it can then have.
    pub fn change_heritage(&mut self, critter: CritterRef, change: impl FnOnce(&mut Heritage)) {
        self.herds[critter.species].columns_mut().heritages.get_mut(critter.slot).map(change);
        self.cap_strength(critter);
    }

    fn place_on_grid(&mut self, critter: CritterRef, cell: Cell) {
        self.grid.set(cell, PackedThing::critter(critter.species, false));
        self.grid.set_occupant(cell, critter.slot);
    }
}

#[inline]
fn birth(
    tick: u64,
    who: Who,
    at: Cell,
    parents: [Option<u64>; 2],
    inheritance: Option<Inheritance>,
    heritage: Option<&Heritage>,
) -> Event {
    let (genes, sex) = heritage.map(|heritage| (heritage.genes, heritage.sex)).unwrap_or_default();
    Event::Birth { tick, who, at, parents, inheritance, genes, sex }
}
