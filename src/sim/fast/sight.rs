//! Looking along all six lines at once, a step at a time, with no branch on what is met.

use std::sync::atomic::Ordering::Relaxed;

use crate::brain::POSITIONS;
use crate::hex::{Cell, Edges, Heading, Lattice};
use crate::sim::store::{LivingSpecies, Neighbour, PackedThing, Pose, SharedState, grid_index};

/// What a cell means for a line of sight. Shifted left by a position, these are bits of two sets of positions.
const ENDS_LINE: u32 = 1;
const IS_FOOD: u32 = 1 << 8;

pub struct SightLines {
    lattice: Lattice,
    /// By the byte of a cell.
    meanings: [u32; 256],
    /// By a row's parity, then by the steps beyond touch: the offset in the grid for each heading, twice over, so that
    /// the six positions follow any heading.
    offsets: [Vec<[i32; 2 * POSITIONS]>; 2],
}

impl SightLines {
    pub fn new(species: &LivingSpecies, lattice: Lattice) -> Self {
        let meaning = |byte: usize| match species.neighbour(PackedThing(byte as u8)) {
            Neighbour::Nothing => 0,
            neighbour if neighbour.is_food() => ENDS_LINE | IS_FOOD,
            _ => ENDS_LINE,
        };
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
        Self { lattice, meanings: std::array::from_fn(meaning), offsets }
    }

    /// The positions at which food is seen from a lit cell, a bit each. `None` if a line may wrap round the world.
    #[inline(always)]
    pub fn look(&self, world: &SharedState, pose: Pose, from: u32, sight: u8) -> Option<u32> {
        let (Cell { x, y }, Lattice { width, height, edges }, reach) =
            (pose.cell(), self.lattice, u16::from(sight) + 1);
        if edges != Edges::Walls && (x.min(y) < reach || x + reach >= width || y + reach >= height) {
            return None;
        }
        let (mut open, mut seen) = (0x3f, 0);
        for (step, offsets) in self.offsets[usize::from(y % 2)].get(..reach.into())?.iter().enumerate() {
            let mut met = 0;
            for (position, &offset) in offsets[pose.heading().index() % 6..][..POSITIONS].iter().enumerate() {
                // A line that leaves the grid has ended at its frame, so any cell will do.
                let index = (from.wrapping_add_signed(offset) as usize).min(world.cells.len() - 1);
                let meaning = self.meanings[usize::from(world.cells[index].load(Relaxed))];
                let is_dark = world.zones.is_some_and(|zones| zones.is_dark(index));
                met |= std::hint::select_unpredictable(is_dark, ENDS_LINE, meaning) << position;
            }
            seen |= if step > 0 { open & (met / IS_FOOD) } else { 0 };
            open &= !met;
        }
        Some(seen)
    }
}
