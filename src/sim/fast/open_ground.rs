//! The shortest ways between two cells where there are no walls, by arithmetic.

use crate::brain::POSITIONS;
use crate::hex::{Cell, Edges, Lattice};

/// From one cell to another, in half cells to the right and in rows downwards.
#[derive(Clone, Copy)]
struct Displacement {
    across: i32,
    down: i32,
}

impl Displacement {
    #[inline]
    fn between(from: Cell, to: Cell) -> Self {
        let halves = |cell: Cell| i32::from(2 * cell.x + cell.y % 2);
        Self { across: halves(to) - halves(from), down: i32::from(to.y) - i32::from(from.y) }
    }

    /// To the same cell, by so many more laps of the world. The seam of an odd height shifts the rows by half a cell.
    #[inline]
    fn lapped(self, lattice: Lattice, rightwards: i32, downwards: i32) -> Self {
        let (width, height) = (i32::from(lattice.width), i32::from(lattice.height));
        Self {
            across: self.across + 2 * width * rightwards + height % 2 * downwards,
            down: self.down + height * downwards,
        }
    }

    #[inline]
    fn steps(self) -> i32 {
        self.down.abs().max((self.across.abs() + self.down.abs()) / 2)
    }

    fn steps_by_heading(self) -> [i32; POSITIONS] {
        let (Self { across, down }, rows) = (self, self.down.abs());
        let [east, west] = [across, -across].map(|halves| (halves - rows).max(0) / 2);
        let right = ((rows + across) / 2).clamp(0, rows);
        if down > 0 { [east, right, rows - right, west, 0, 0] } else { [east, 0, 0, west, rows - right, right] }
    }
}

#[inline]
pub fn steps(lattice: Lattice, from: Cell, to: Cell) -> i32 {
    let direct = Displacement::between(from, to);
    if lattice.edges == Edges::Walls {
        return direct.steps();
    }
    let shorter_way_round = |Displacement { across, down }| {
        Displacement { across: across.abs().min(2 * i32::from(lattice.width) - across.abs()), down }.steps()
    };
    shorter_way_round(direct).min(shorter_way_round(direct.lapped(lattice, 0, -direct.down.signum())))
}

/// How many steps a walk takes along each heading on its way to a cell. Of two cells that are equally far, it first meets
/// the one for which this list is greater.
pub fn steps_by_heading(lattice: Lattice, from: Cell, to: Cell) -> [i32; POSITIONS] {
    let (direct, least) = (Displacement::between(from, to), steps(lattice, from, to));
    // In a tall and narrow world, a shortest way may wind round it many times.
    let [across, down] = if lattice.edges == Edges::Wrap { [1 + least / i32::from(lattice.width), 1] } else { [0, 0] };
    let ways = (-across..=across).flat_map(|right| (-down..=down).map(move |down| direct.lapped(lattice, right, down)));
    ways.filter(|way| way.steps() == least).map(Displacement::steps_by_heading).max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;

    #[test]
    fn cells_sort_into_the_order_of_a_walk_at_every_size() {
        let sizes = (3..10).flat_map(|width| (3..10).map(move |height| (width, height)));
        let sizes = sizes.chain([(3, 40), (4, 41), (40, 3), (31, 4)]);
        for ((width, height), edges) in sizes.flat_map(|size| [(size, Edges::Wrap), (size, Edges::Walls)]) {
            let lattice = Lattice::new(width, height, edges);
            for from in lattice.cells() {
                let mut walked = vec![(from, 0)];
                for nth in 0..lattice.area() {
                    let (cell, taken) = walked[nth];
                    let new = lattice.neighbours(cell).filter(|&next| walked.iter().all(|&(cell, _)| cell != next));
                    walked.extend(Vec::from_iter(new.map(|next| (next, taken + 1))));
                }
                let mut sorted = Vec::from_iter(lattice.cells().map(|to| (to, steps(lattice, from, to))));
                sorted.sort_by_key(|&(to, steps)| (steps, Reverse(steps_by_heading(lattice, from, to))));
                assert_eq!(sorted, walked, "{lattice:?}");
            }
        }
    }
}
