//! Looking along all six lines at once, a step at a time, with no branch on what is met.

use std::hint::select_unpredictable as select;
use std::sync::atomic::Ordering::Relaxed;

use crate::brain::POSITIONS;
use crate::hex::{Cell, Edges, Heading, Lattice};
use crate::sim::store::{LivingSpecies, PackedThing, Pose, SharedState, State, grid_index};

const EMPTY: u32 = PackedThing::EMPTY.0 as u32;

pub struct SightLines {
    lattice: Lattice,
    /// Whether a line can lead from the light into the dark. It holds until a wall or a region changes.
    may_meet_darkness: bool,
    /// By the byte of a cell.
    is_food: [bool; 256],
    /// By a row's parity, then by the steps beyond touch: the offset in the grid for each heading, twice over, so that
    /// the six positions follow any heading.
    offsets: [Vec<[i32; 2 * POSITIONS]>; 2],
}

impl SightLines {
    pub fn new(species: &LivingSpecies, world: &State) -> Self {
        let lattice = world.grid.lattice;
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
        Self { lattice, may_meet_darkness: species.anatomy.eyes && light_borders_darkness(world), is_food, offsets }
    }

    /// The positions at which food is seen from a lit cell, a bit each. `None` if a line may wrap round the world.
    #[inline(always)]
    pub fn look(
        &self,
        world: &SharedState,
        pose: Pose,
        from: u32,
        sight: u8,
        touched: impl Fn(usize) -> PackedThing,
    ) -> Option<u32> {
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
        let thing = |index: usize| u32::from(world.cells[index].load(Relaxed));
        // From afar inwards, each thing hides what is behind it. What is touched is not seen.
        let ([_, beyond @ ..], mut nearest) = (steps, [EMPTY; POSITIONS]) else { return None };
        for step in beyond.iter().rev() {
            for (position, nearest) in nearest.iter_mut().enumerate() {
                let met = thing(index(step, position));
                *nearest = select(met == EMPTY, *nearest, met);
            }
        }
        let mut seen = 0;
        for (position, &nearest) in nearest.iter().enumerate() {
            let is_clear = touched(position) == PackedThing::EMPTY;
            seen |= u32::from(is_clear & self.is_food[nearest as usize]) << position;
        }
        // Few lines end in food, and only those are searched for darkness.
        let Some(zones) = world.zones.filter(|_| self.may_meet_darkness) else { return Some(seen) };
        let mut unchecked = seen;
        while unchecked != 0 {
            let (position, mut is_open, mut is_dark) = (unchecked.trailing_zeros() as usize % POSITIONS, true, false);
            for index in steps.iter().map(|step| index(step, position)) {
                is_dark |= is_open & zones.is_dark(index);
                is_open &= thing(index) == EMPTY;
            }
            seen ^= u32::from(is_dark) << position;
            unchecked &= unchecked - 1;
        }
        Some(seen)
    }
}

/// Whether any lit cell lies next to a dark one, leaving out walls.
fn light_borders_darkness(State { grid, zones, .. }: &State) -> bool {
    let Some(zones) = zones else { return false };
    let is_open =
        |cell: Cell, is_dark: bool| zones.is_dark(grid.index(cell)) == is_dark && grid.get(cell) != PackedThing::WALL;
    let mut dark_cells = grid.lattice.cells().filter(|&cell| is_open(cell, true));
    dark_cells.any(|cell| grid.lattice.neighbours(cell).any(|next| is_open(next, false)))
}
