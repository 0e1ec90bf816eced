//! Which cell lies next to which.

use super::{Cell, Heading};

/// What lies beyond the last row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edges {
    Wrap,
    Walls,
}

/// A world's size and edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    pub width: u16,
    pub height: u16,
    pub edges: Edges,
}

impl Lattice {
    pub const fn new(width: u16, height: u16, edges: Edges) -> Self {
        Self { width, height, edges }
    }

    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// A cell's number in reading order.
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The next cell along a heading; `None` is the wall outside.
    pub fn neighbour(self, cell: Cell, heading: Heading) -> Option<Cell> {
        let (x, y) = self.beyond(cell, heading);
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        let inside = (0..width).contains(&x) && (0..height).contains(&y);
        (inside || self.edges == Edges::Wrap)
            .then(|| Cell::new(x.rem_euclid(width) as u16, y.rem_euclid(height) as u16))
    }

    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Heading::ALL.into_iter().filter_map(move |heading| self.neighbour(cell, heading))
    }

    /// The next cell along a heading, before the edges have their say.
    pub fn beyond(self, cell: Cell, heading: Heading) -> (i32, i32) {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        // The shift between two rows follows the parity of the upper one, which keeps steps
        // reversible across the seam of an odd height.
        let below = y % 2;
        let above = (y - 1).rem_euclid(i32::from(self.height)) % 2;
        match heading.index() {
            0 => (x + 1, y),
            1 => (x + below, y + 1),
            2 => (x + below - 1, y + 1),
            3 => (x - 1, y),
            4 => (x - above, y - 1),
            _ => (x + 1 - above, y - 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headings_run_clockwise_from_the_east() {
        let lattice = Lattice::new(5, 5, Edges::Wrap);
        let around = |x, y| -> Vec<[u16; 2]> { lattice.neighbours(Cell::new(x, y)).map(Into::into).collect() };
        assert_eq!(around(2, 2), [[3, 2], [2, 3], [1, 3], [1, 2], [1, 1], [2, 1]]);
        assert_eq!(around(2, 1), [[3, 1], [3, 2], [2, 2], [1, 1], [2, 0], [3, 0]]);
        assert_eq!(around(0, 0), [[1, 0], [0, 1], [4, 1], [4, 0], [0, 4], [1, 4]]);
    }

    #[test]
    fn a_corner_between_walls_has_two_neighbours() {
        assert_eq!(Lattice::new(5, 5, Edges::Walls).neighbours(Cell::new(0, 0)).count(), 2);
    }

    #[test]
    fn neighbours_are_mutual_and_distinct_at_every_size() {
        let sizes = (3..14).flat_map(|width| (3..14).map(move |height| (width, height)));
        for ((width, height), edges) in sizes.flat_map(|size| [(size, Edges::Wrap), (size, Edges::Walls)]) {
            let lattice = Lattice::new(width, height, edges);
            for cell in lattice.cells() {
                for heading in Heading::ALL {
                    if let Some(next) = lattice.neighbour(cell, heading) {
                        assert_eq!(lattice.neighbour(next, heading.turned(3)), Some(cell));
                        assert_eq!(lattice.neighbours(cell).filter(|&other| other == next).count(), 1);
                    }
                }
            }
        }
    }
}
