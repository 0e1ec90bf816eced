//! Looking along all six lines at once, a step at a time, with no branch on what is met.

use std::hint::select_unpredictable as select;
use std::sync::atomic::Ordering::Relaxed;

use crate::brain::POSITIONS;
use crate::hex::{Cell, Edges, Heading, Lattice};
use crate::sim::store::{LivingSpecies, PackedThing, Pose, SharedState, grid_index};

pub struct SightLines {
    lattice: Lattice,
    /// By the byte of a cell.
    is_food: [bool; 256],
    /// By a row's parity, then by the steps beyond touch: the offset in the grid for each heading, twice over, so that
    /// the six positions follow any heading.
    offsets: [Vec<[i32; 2 * POSITIONS]>; 2],
}

impl SightLines {
    pub fn new(species: &LivingSpecies, lattice: Lattice) -> Self {
        let is_food = std::array::from_fn(|byte| species.neighbour(PackedThing(byte as u8)).is_food());
        // The lines are traced from the middle of a plain that is larger than any of them.
        let reach = u16::from(species.max_sight.max(species.sight)) + 1;
        let plain = Lattice::new(4 * reach + 4, 4 * reach + 4, Edges::Walls);
        let offsets = [0, 1].map(|parity| {
            let index = |cell: Cell| grid_index(lattice.width, cell.x.into(), cell.y.into()) as i32;
            let start = Cell::new(2 * reach, 2 * reach + parity);
            let mut ends = [start; 2 * POSITIONS];
            let mut step = || {
                ends = std::array::from_fn(|nth| plain.neighbour(ends[nth], Heading::new(nth % 6)).unwrap_or(start));
                ends.map(|end| index(end) - index(start))
            };
            (0..reach).map(|_| step()).collect()
        });
        Self { lattice, is_food, offsets }
    }

    /// The positions at which food is seen from a lit cell, a bit each. `None` if a line may wrap round the world.
    #[inline(always)]
    pub fn look(&self, world: &SharedState, pose: Pose, from: u32, sight: u8) -> Option<u32> {
        let (Cell { x, y }, Lattice { width, height, edges }, reach) =
            (pose.cell(), self.lattice, u16::from(sight) + 1);
        if edges != Edges::Walls && (x.min(y) < reach || x + reach >= width || y + reach >= height) {
            return None;
        }
        let (steps, heading) = (self.offsets[usize::from(y % 2)].get(..reach.into())?, pose.heading().index() % 6);
        let last_index = world.cells.len().checked_sub(1)?;
        // A line that leaves the grid has ended at its frame, so any cell will do.
        let index = |step: &[i32; 2 * POSITIONS], position: usize| {
            (from.wrapping_add_signed(step[heading + position]) as usize).min(last_index)
        };
        let thing = |index: usize| world.cells[index].load(Relaxed);
        // From afar inwards, each thing hides what is behind it. What is touched is not seen.
        let ([touched, beyond @ ..], mut nearest) = (steps, [PackedThing::EMPTY.0; POSITIONS]) else { return None };
        for step in beyond.iter().rev() {
            for (position, nearest) in nearest.iter_mut().enumerate() {
                let met = thing(index(step, position));
                *nearest = select(met == PackedThing::EMPTY.0, *nearest, met);
            }
        }
        let mut seen = 0;
        for (position, &nearest) in nearest.iter().enumerate() {
            let is_clear = thing(index(touched, position)) == PackedThing::EMPTY.0;
            seen |= u32::from(is_clear & self.is_food[usize::from(nearest)]) << position;
        }
        // Few lines end in food, and only those are searched for darkness.
        let Some(zones) = world.zones else { return Some(seen) };
        let mut unchecked = seen;
        while unchecked != 0 {
            let (position, mut is_open, mut is_dark) = (unchecked.trailing_zeros() as usize % POSITIONS, true, false);
            for index in steps.iter().map(|step| index(step, position)) {
                is_dark |= is_open & zones.is_dark(index);
                is_open &= thing(index) == PackedThing::EMPTY.0;
            }
            seen ^= u32::from(is_dark) << position;
            unchecked &= unchecked - 1;
        }
        Some(seen)
    }
}
