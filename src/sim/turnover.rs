//! Critters come and go: the dead are removed, the strong split, and slots are put back in order.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use smallvec::SmallVec;

use super::bands::each;
use super::compass::Pose;
use super::growth::empty_spots;
use super::herd::{Body, ColumnsMut, Pedigree, Record, Wits};
use super::raw::share;
use super::state::State;
use super::{Event, Kind, Phase, Who, stream};
use crate::config::Population;
use crate::hex::{Cell, Heading};

/// A critter about to come into the world.
pub(super) struct Newborn {
    pub species: usize,
    pub at: Cell,
    pub heading: Heading,
    pub strength: i32,
    pub parents: [u64; 2],
    pub wits: Wits,
}

pub(super) fn any_heading(rng: &mut Pcg64Mcg) -> Heading {
    Heading::new(rng.random_range(0..6u32) as usize)
}

impl State {
    /// Adds a critter on an empty cell. `expected` is the size its herd is likely to reach.
    pub(super) fn settle(&mut self, species: usize, record: Record, expected: u32) {
        let at = record.body.pose.cell();
        self.grid.set(at, self.rules[species].kind(&record.body, self.tick));
        self.grid.seat(at, self.herds[species].len());
        self.herds[species].push(record, expected);
    }

    /// Gives a newborn its id and its cell, without counting a birth.
    pub(super) fn admit(&mut self, Newborn { species, at, heading, strength, parents, wits }: Newborn, expected: u32) {
        let body = Body { pose: Pose::new(at, heading), strength, mated: self.tick };
        self.settle(
            species,
            Record { body, pedigree: Pedigree { id: self.next_id, born: self.tick, parents }, wits },
            expected,
        );
        self.next_id += 1;
    }

    pub(super) fn bear(&mut self, newborn: Newborn) {
        let Newborn { species, at, parents, .. } = newborn;
        self.census.species[species].births += 1;
        if let Some(events) = &mut self.events {
            events.push(Event::Birth { tick: self.tick, who: Who { species, id: self.next_id }, at, parents });
        }
        self.admit(newborn, 0);
    }

    /// Frees the slot of a critter that is no longer on the grid.
    pub(super) fn bury(&mut self, species: usize, slot: usize) {
        self.herds[species].swap_remove(slot);
        if let Some(moved) = self.herds[species].columns().bodies.get(slot) {
            self.grid.seat(moved.pose.cell(), slot);
        }
        self.census.species[species].deaths += 1;
    }

    pub(super) fn remove_dead(&mut self) {
        for species in 0..self.herds.len() {
            let mut dead = Vec::new();
            self.scratch.deeds.iter().for_each(|deeds| dead.extend_from_slice(&deeds.outcomes[species].dead));
            // From the last, so that the critter that moves into a freed slot is a living one.
            dead.sort_unstable();
            dead.iter().rev().for_each(|&slot| self.bury(species, slot as usize));
            if self.rules[species].values.population == Population::Fixed {
                self.owed[species] += dead.len() as u32;
            }
        }
    }

    pub(super) fn split_and_restock(&mut self) {
        let mut ripe = Vec::new();
        for (species, outcome) in self.scratch.deeds.iter().flat_map(|deeds| deeds.outcomes.iter().enumerate()) {
            ripe.extend(outcome.ripe.iter().map(|&at| (species, at)));
        }
        if ripe.is_empty() && self.owed.iter().all(|&owed| owed == 0) {
            return;
        }
        let mut rng = stream(self.seed, self.tick, Phase::Turnover, 0);
        self.restock(&mut rng);
        // Two may want the same free cell.
        ripe.shuffle(&mut rng);
        ripe.into_iter().for_each(|(species, at)| self.split(species, at, &mut rng));
    }

    /// With no free neighbour nothing happens, and the critter tries again after its next turn.
    fn split(&mut self, species: usize, at: Cell, rng: &mut Pcg64Mcg) {
        // Since its turn it may have been eaten, or have paid for a mating.
        let Some((_, slot)) = self.grid.occupant(at).filter(|&(occupant, _)| occupant == species) else { return };
        let (rules, herd) = (&self.rules[species], &mut self.herds[species]);
        let mut body = herd.columns().bodies[slot];
        let free: SmallVec<[Cell; 6]> =
            self.grid.lattice.neighbours(at).filter(|&cell| self.grid.kind(cell) == Kind::EMPTY).collect();
        if free.is_empty() || body.strength < rules.values.split_at {
            return;
        }
        let strength = body.strength / 2;
        body.strength -= strength;
        herd.columns_mut().bodies[slot] = body;
        self.grid.set(at, rules.kind(&body, self.tick));
        let (parents, wits) = ([herd.columns().pedigrees[slot].id, 0], rules.heir(herd.columns().genome(slot), rng));
        let at = free[rng.random_range(0..free.len() as u32) as usize];
        self.bear(Newborn { species, at, heading: any_heading(rng), strength, parents, wits });
    }

    /// A fixed population keeps its size: for each one eaten, the child of a random survivor, or
    /// failing that a new founder, appears on a random empty cell.
    fn restock(&mut self, rng: &mut Pcg64Mcg) {
        let mut vacancies = None;
        for species in 0..self.herds.len() {
            let survivors = self.herds[species].len() as u32;
            while self.owed[species] > 0 {
                let Some(at) = self.any_empty_cell(&mut vacancies, rng) else { return };
                let (rules, columns) = (&self.rules[species], self.herds[species].columns());
                let parent = (survivors > 0).then(|| rng.random_range(0..survivors) as usize);
                let parents = [parent.map_or(0, |slot| columns.pedigrees[slot].id), 0];
                let (wits, strength) =
                    (rules.heir(parent.and_then(|slot| columns.genome(slot)), rng), rules.values.strength);
                self.bear(Newborn { species, at, heading: any_heading(rng), strength, parents, wits });
                self.owed[species] -= 1;
            }
        }
    }

    /// Once guessing has failed, `vacancies` lists the empty spots that are left.
    fn any_empty_cell(&self, vacancies: &mut Option<Vec<u32>>, rng: &mut Pcg64Mcg) -> Option<Cell> {
        let kinds = &self.grid.kinds;
        let tries = if vacancies.is_some() { 0 } else { kinds.len() / 16 };
        let guessed = (0..tries)
            .map(|_| rng.random_range(0..kinds.len() as u32))
            .find(|&spot| kinds[spot as usize] == Kind::EMPTY);
        let spot = guessed.or_else(|| {
            let spots = vacancies.get_or_insert_with(|| empty_spots(kinds).collect());
            (!spots.is_empty()).then(|| spots.swap_remove(rng.random_range(0..spots.len() as u32) as usize))
        })?;
        Some(self.grid.cell(spot as usize))
    }

    /// Orders each herd's slots by row, so that a band's critters lie together in memory.
    pub(super) fn sort_by_row(&mut self, threads: usize) {
        for herd in &mut self.herds {
            let mut starts = vec![0u32; usize::from(self.grid.lattice.height)];
            let ColumnsMut { bodies, pedigrees, low, high, minds } = herd.columns_mut();
            bodies.iter().for_each(|body| starts[usize::from(body.pose.cell().y)] += 1);
            starts.iter_mut().fold(0, |before, start| before + std::mem::replace(start, before));
            let mut sources = vec![0u32; bodies.len()];
            for (slot, body) in bodies.iter().enumerate() {
                let next = &mut starts[usize::from(body.pose.cell().y)];
                sources[*next as usize] = slot as u32;
                *next += 1;
            }
            let swaps = &swaps(sources);
            let (compass, occupants) = (&self.compass, share(&mut self.grid.occupants));
            let jobs: [&mut (dyn FnMut() + Send); 3] = [
                &mut || {
                    permute(bodies, swaps);
                    bodies.iter().zip(0..).for_each(|(body, slot)| {
                        occupants[compass.spot(body.pose)].store(slot, std::sync::atomic::Ordering::Relaxed)
                    });
                },
                &mut || permute(low, swaps),
                &mut || {
                    permute(pedigrees, swaps);
                    permute(high, swaps);
                    permute(minds, swaps);
                },
            ];
            each(threads, jobs.into_iter(), |job| job());
        }
    }
}

/// From where each slot's value is to come, to the slot it swaps with when slots are filled in order.
/// A second copy of a million critters would not fit the memory we allow.
fn swaps(mut sources: Vec<u32>) -> Vec<u32> {
    let mut destinations = vec![0u32; sources.len()];
    sources.iter().zip(0..).for_each(|(&source, slot)| destinations[source as usize] = slot);
    for slot in 0..sources.len() {
        // The value that is pushed out of this slot will have to be fetched from its new place.
        let (source, displaced_to) = (sources[slot], destinations[slot]);
        sources[displaced_to as usize] = source;
        destinations[source as usize] = displaced_to;
    }
    sources
}

fn permute<T>(column: &mut [T], swaps: &[u32]) {
    (0..column.len()).zip(swaps).for_each(|(slot, &other)| column.swap(slot, other as usize));
}
