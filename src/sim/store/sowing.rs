//! Finding uniformly random empty cells, at a cost that follows what is put there and not the size of the world.

use std::hint::select_unpredictable as select;

use smallvec::SmallVec;

use super::grid::PackedThing;
use super::memory::prefetch;
use super::state::State;
use super::threads::each;
use crate::brain::Luck;
use crate::config::{Growth, Thing};
use crate::hex::Cell;
use crate::sim::luck::{Phase, hypergeometric, stream};

impl State {
    /// It holds after the census.
    #[inline]
    pub fn empty_cells(&self) -> u32 {
        let critters: usize = self.herds.iter().map(|herd| herd.len()).sum();
        (self.grid.lattice.area() - critters) as u32 - self.terrain_counts.iter().sum::<u32>()
    }

    /// Puts plants on a uniform choice of the empty cells, after the census.
    ///
    /// It shares them among the bands by their empty cells, just as one draw over the whole grid would.
    #[inline]
    pub fn sow_plants(&mut self, mut count: u32, luck: &mut Luck) {
        let (seed, tick, threads, mut all_empty) = (self.seed, self.tick, self.threads(), self.empty_cells());
        let (bands, width) = (&self.bands, usize::from(self.grid.lattice.width));
        let empty_in = |band| match bands.count() {
            1 => all_empty,
            _ => {
                let critters: usize = self.rosters.iter().map(|roster| roster.count(band)).sum();
                (bands.rows(band).len() * width - critters) as u32 - self.terrain_counts[band]
            }
        };
        let empties: SmallVec<[u32; 4]> = (0..bands.count()).map(empty_in).collect();
        self.census.plants += count;

        let mut rest = &mut self.grid.things[self.neighbours.grid_indices(0..0).start as usize..];
        let plots = empties.iter().zip(&mut self.terrain_counts).enumerate().filter_map(|(band, (&empty, terrain))| {
            let plot = rest.split_off_mut(..bands.rows(band).len() * (width + 1))?;
            let takes_all = empty == all_empty || count == 0;
            let share = if takes_all { count } else { hypergeometric(all_empty, empty, count, &mut luck.0) };
            (all_empty, count, *terrain) = (all_empty - empty, count - share, *terrain + share);
            (share > 0).then_some((band, plot, empty, share))
        });
        each(threads, plots, |(band, plot, empty, share)| {
            if bands.count() > 4 && share as usize > plot.len() / 64 {
                (0..plot.len()).step_by(64).for_each(|index| prefetch(plot, index));
            }
            sow(plot, empty, share, PackedThing::PLANT, &mut Luck(stream(seed, tick, Phase::Sowing, band)));
        });
    }

    /// Puts up to `count` plants on a uniform choice of the empty cells of a growth's zones.
    pub fn sow_in_zones(&mut self, growth: &Growth, count: u32, luck: &mut Luck) {
        let Self { zones: Some(zones), grid, bands, terrain_counts, census, .. } = self else { return };
        let stride = usize::from(grid.lattice.width) + 1;
        zones.sow(grid, growth, count, luck, |grid_index| {
            terrain_counts[if bands.count() == 1 { 0 } else { bands.of_row((grid_index / stride - 1) as u16) }] += 1;
            census.plants += 1;
        });
    }

    /// Puts things on a uniform choice of the `empty` cells of a world that is being founded. For a critter it only
    /// reserves the cell: see [`Self::reserved_for`].
    pub fn scatter(&mut self, thing: Thing, count: u32, empty: u32, luck: &mut Luck) {
        let packed =
            if let Thing::Critter(species) = thing { PackedThing::critter(species.into(), true) } else { thing.into() };
        sow(&mut self.grid.things, empty, count, packed, luck);
    }

    /// The species of the founder that a cell waits for.
    pub fn reserved_for(&self, cell: Cell) -> Option<usize> {
        let packed = self.grid.get(cell);
        if let (Thing::Critter(species), true) = (packed.thing(), packed.is_marked()) {
            Some(species.into())
        } else {
            None
        }
    }
}

/// Puts `count` things on a uniform choice of a plot's `empty` cells.
fn sow(plot: &mut [PackedThing], empty: u32, count: u32, thing: PackedThing, luck: &mut Luck) {
    // Guessing costs what is sown, until guesses mostly miss; then one scan of the plot is cheaper.
    let length = plot.len() as u32;
    let crowded = (length / 16).min(count.saturating_mul(16));
    let guessed = count.min(empty.saturating_sub(crowded));
    // A copy of the generator can stay in registers.
    let (mut left, mut guesses) = (guessed, luck.copy());
    while left > 0 {
        let cell = &mut plot[((u128::from(guesses.word()) * u128::from(length)) >> 64) as usize];
        let hit = *cell == PackedThing::EMPTY;
        *cell = select(hit, thing, *cell);
        left -= u32::from(hit);
    }
    *luck = guesses;
    if guessed < count {
        let mut indices = empty_indices(plot);
        for _ in guessed..count {
            plot[indices.swap_remove(luck.below(indices.len() as u32) as usize) as usize] = thing;
        }
    }
}

fn empty_indices(plot: &[PackedThing]) -> Vec<u32> {
    memchr::memchr_iter(PackedThing::EMPTY.0, bytemuck::cast_slice(plot)).map(|index| index as u32).collect()
}

/// Draws empty cells one at a time, for a user that fills each before it draws the next.
#[derive(Default)]
pub struct EmptyCells {
    /// Once guessing has failed, the grid indices of all that are left.
    left: Option<Vec<u32>>,
}

impl EmptyCells {
    pub fn draw(&mut self, world: &State, luck: &mut Luck) -> Option<Cell> {
        let things = &world.grid.things;
        let tries = if self.left.is_some() { 0 } else { things.len() / 16 };
        let guessed = (0..tries).map(|_| luck.index(things.len())).find(|&index| things[index] == PackedThing::EMPTY);
        let index = guessed.or_else(|| {
            let left = self.left.get_or_insert_with(|| empty_indices(things));
            (!left.is_empty()).then(|| left.swap_remove(luck.index(left.len())) as usize)
        })?;
        Some(world.grid.cell(index))
    }
}
