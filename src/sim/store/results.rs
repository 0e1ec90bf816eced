//! What turns leave to be done, and to be counted, when all have acted.

use super::grid::PackedThing;
use super::heritage::Heritage;
use super::state::State;
use crate::brain::TraitTable;
use crate::config::Replace;
use crate::hex::Cell;
use crate::sim::event::{Event, Inheritance};

/// The child of a mating, which waits for a place.
pub struct Offspring {
    pub genome: TraitTable,
    pub parents: [u64; 2],
    pub conceived_at: Cell,
    pub heritage: Option<Box<Heritage>>,
    /// By the values of the parent whose turn it was.
    pub dispersal: u16,
    pub replace: Replace,
    /// Only while someone listens.
    pub inheritance: Option<Box<Inheritance>>,
}

/// What came of one species' turns in one band.
#[derive(Default)]
pub struct SpeciesResults {
    pub meals: u64,
    pub offspring: Vec<Offspring>,
    /// The slots of those that died, eaten ones included.
    pub dead: Vec<u32>,
    /// Where critters are strong enough to split.
    pub ready_to_split: Vec<Cell>,
}

/// What came of one band's turns. Each has cache lines of its own, since threads fill them side by side.
#[derive(Default)]
#[repr(align(128))]
pub struct BandResults {
    pub band: usize,
    /// By species.
    pub species: Vec<SpeciesResults>,
    pub plants_eaten: u32,
    /// The change in the number of plants and blocks: in this band, the next, and the one before.
    pub terrain_changes: [i32; 3],
    /// In a world with zones: the grid index of each meal, and what was eaten.
    pub meals_by_cell: Vec<(u32, PackedThing)>,
    pub events: Vec<Event>,
}

impl BandResults {
    #[inline]
    pub fn begin(&mut self, band: usize, species: usize) {
        (self.band, self.plants_eaten, self.terrain_changes) = (band, 0, [0; 3]);
        self.species.resize_with(species, SpeciesResults::default);
        for results in &mut self.species {
            results.meals = 0;
            results.offspring.clear();
            results.dead.clear();
            results.ready_to_split.clear();
        }
    }

    /// `band_offset` says which of [`Self::terrain_changes`] the plants stood in.
    #[inline]
    pub fn count_plants_eaten(&mut self, species: usize, plants: u32, band_offset: usize) {
        self.species[species].meals += u64::from(plants);
        self.plants_eaten += plants;
        self.terrain_changes[band_offset] -= plants as i32;
    }
}

/// What came of all turns of a tick.
#[derive(Default)]
pub struct TurnResults {
    /// They alternate between a band that went first and one that went second.
    pub bands: Vec<BandResults>,
    ready_to_split: Vec<(usize, Cell)>,
}

impl TurnResults {
    pub fn offspring(&self, species: usize) -> impl Iterator<Item = &Offspring> {
        self.bands.iter().flat_map(move |band| &band.species[species].offspring)
    }

    #[inline]
    pub fn any_offspring(&self, species: usize) -> bool {
        self.bands.iter().any(|band| !band.species[species].offspring.is_empty())
    }

    /// The slots of those that died.
    pub fn dead(&self, species: usize) -> Vec<u32> {
        self.bands.iter().flat_map(|band| band.species[species].dead.iter().copied()).collect()
    }

    #[inline]
    pub fn any_dead(&self, species: usize) -> bool {
        self.bands.iter().any(|band| !band.species[species].dead.is_empty())
    }

    /// The species and cell of each critter that had `split_at` after its turn.
    #[inline]
    pub fn ready_to_split(&self) -> &[(usize, Cell)] {
        &self.ready_to_split
    }

    /// Brings the state's counts and events up to date.
    #[inline]
    pub fn add_to(&mut self, state: &mut State) {
        let count = self.bands.len();
        self.ready_to_split.clear();
        for results in &self.bands {
            state.census.plants -= results.plants_eaten;
            let next = if results.band + 1 == count { 0 } else { results.band + 1 };
            let before = results.band.checked_sub(1).unwrap_or(count - 1);
            for (band, change) in [results.band, next, before].into_iter().zip(results.terrain_changes) {
                state.terrain_counts[band] = state.terrain_counts[band].wrapping_add_signed(change);
            }
            for (species, (figures, results)) in state.census.species.iter_mut().zip(&results.species).enumerate() {
                figures.meals += results.meals;
                results.ready_to_split.iter().for_each(|&cell| self.ready_to_split.push((species, cell)));
            }
        }
        if let Some(zones) = &mut state.zones {
            let meals = self.bands.iter_mut().flat_map(|band| band.meals_by_cell.drain(..));
            meals.for_each(|(grid_index, food)| zones.count_meal(grid_index as usize, food.thing()));
        }
        if self.bands.iter().any(|band| !band.events.is_empty()) {
            // The bands that went first, then the others.
            for first in 0..2 {
                self.bands.iter_mut().skip(first).step_by(2).for_each(|band| state.events.append(&mut band.events));
            }
        }
    }
}
