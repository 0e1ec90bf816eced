//! Cells, headings, neighbours and drawn maps.
//!
//! Hexes are pointy-topped, and odd rows sit half a cell to the right. The headings:
//!
//! ```text
//!   4 5
//!  3 c 0
//!   2 1
//! ```

mod area;
mod drawing;
mod lattice;

pub(crate) use area::Area;
pub(crate) use drawing::Drawing;
pub(crate) use lattice::{Edges, Lattice};

use serde::{Deserialize, Serialize};

/// The most cells a side.
pub(crate) const MAX_SIDE: u16 = 16_384;

/// A place in the world, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[u16; 2]", into = "[u16; 2]")]
pub struct Cell {
    /// The column.
    pub x: u16,
    /// The row.
    pub y: u16,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }
}

impl From<[u16; 2]> for Cell {
    fn from([x, y]: [u16; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [u16; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// One of the six directions, clockwise from 0, which is east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Heading(u8);

impl Heading {
    pub(crate) const ALL: [Self; 6] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The heading this many sixths clockwise from east.
    pub(crate) const fn new(sixths: usize) -> Self {
        Self((sixths % 6) as u8)
    }

    /// 0 to 5: east, south-east, south-west, west, north-west, north-east.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The heading after a clockwise turn.
    pub(crate) const fn turned(self, sixths: usize) -> Self {
        Self::new(self.index() + sixths)
    }
}
