//! The ways from a mating to other cells: how long they are, and which of two equally long ones a walk takes first.
//!
//! It takes first the one that has the lower heading where they part.

use std::cmp::Reverse;

use super::distances::{Distances, SpanCell};
use super::open_ground;
use crate::hex::{Cell, Heading, Lattice};
use crate::sim::store::Grid;

/// A walk is quicker where walls cut the rows into spans of fewer cells than this.
const LEAST_CELLS_PER_SPAN: usize = 24;

/// It holds until a wall changes.
pub struct Ways {
    pub lattice: Lattice,
    round_walls: Distances,
    from: Cell,
    /// Whether a wall may be within reach. If not, the ways are those of open ground.
    is_near_wall: bool,
    /// Round walls, only so many steps are measured.
    limit: i32,
}

impl Ways {
    /// `None` if a walk is quicker.
    pub fn new(grid: &Grid) -> Option<Self> {
        let (lattice, round_walls) = (grid.lattice, Distances::new(grid));
        let suits = round_walls.span_count() <= usize::from(lattice.height) + lattice.area() / LEAST_CELLS_PER_SPAN;
        suits.then_some(Self { lattice, round_walls, from: Cell::new(0, 0), is_near_wall: false, limit: 0 })
    }

    pub fn start_from(&mut self, from: Cell, reach: i32, is_near_wall: bool) {
        // Going a little farther tells of whole squares that they are out of reach.
        (self.from, self.is_near_wall, self.limit) = (from, is_near_wall, reach + reach / 4);
        if is_near_wall {
            self.round_walls.measure([(place(&self.round_walls, from), 0)], self.limit);
        }
    }

    /// To a cell that is no wall. What is out of reach may be given as nearer than it is, but still out of reach.
    #[inline(always)]
    pub fn steps_to(&self, cell: Cell) -> i32 {
        match self.is_near_wall {
            false => open_ground::steps(self.lattice, self.from, cell),
            true => self.round_walls.to(place(&self.round_walls, cell)).min(self.limit + 1),
        }
    }

    /// The least and the most steps to the cells within some radius of a centre.
    #[inline(always)]
    pub fn steps_around(&self, centre: Cell, radius: i32, has_wall: bool) -> (i32, i32) {
        let direct = open_ground::steps(self.lattice, self.from, centre);
        let steps = match self.is_near_wall {
            false => direct,
            true if has_wall => return (direct - radius, i32::MAX),
            true => self.steps_to(centre).max(direct),
        };
        (steps - radius, steps + radius)
    }

    /// Among cells that are all so many `steps` away, the one that a walk meets after `rank` others. After this, only
    /// [`Self::start_from`] makes the steps known again.
    pub fn nth_met(&mut self, mut cells: Vec<Cell>, steps: i32, mut rank: usize) -> Cell {
        let (lattice, from, distances) = (self.lattice, self.from, &mut self.round_walls);
        if let [only] = cells[..] {
            return only;
        }
        if !self.is_near_wall {
            cells.sort_by_cached_key(|&cell| Reverse(open_ground::steps_by_heading(lattice, from, cell)));
            return cells[rank];
        }
        // As in quickselect, one of them divides the others.
        loop {
            let pivot = cells.swap_remove(cells.len() / 2);
            if !cells.is_empty() {
                let turnings = earlier_turnings(distances, lattice, from, pivot, steps);
                distances.measure(turnings, steps);
            }
            let (earlier, later): (Vec<_>, _) =
                cells.iter().partition(|&&cell| distances.to(place(distances, cell)) == steps);
            (cells, rank) = match rank.checked_sub(earlier.len()) {
                None => (earlier, rank),
                Some(0) => return pivot,
                Some(past) => (later, past - 1),
            };
        }
    }
}

#[inline]
fn place(distances: &Distances, cell: Cell) -> SpanCell {
    distances.place(cell).expect("no way begins or ends in a wall")
}

/// The places beside the walk's way to a cell that a lower heading leads to, each with the steps to it. A cell that is as
/// far away is met earlier if it is no farther by way of one of these.
fn earlier_turnings(
    distances: &mut Distances,
    lattice: Lattice,
    mut from: Cell,
    to: Cell,
    steps: i32,
) -> Vec<(SpanCell, i32)> {
    distances.measure([(place(distances, to), 0)], steps);
    let mut turnings = Vec::new();
    for taken in 1..=steps {
        for next in Heading::ALL.into_iter().filter_map(move |heading| lattice.neighbour(from, heading)) {
            let Some(place) = distances.place(next) else { continue };
            if distances.to(place) == steps - taken {
                from = next;
                break;
            }
            turnings.push((place, taken));
        }
    }
    turnings
}
