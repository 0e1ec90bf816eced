//! A rectangle of cells.

use serde::{Deserialize, Serialize};

use super::Cell;

/// Both corners are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Area {
    pub first: Cell,
    pub last: Cell,
}

impl Area {
    pub const fn of_cell(cell: Cell) -> Self {
        Self { first: cell, last: cell }
    }

    pub fn contains(self, cell: Cell) -> bool {
        (self.first.x..=self.last.x).contains(&cell.x) && (self.first.y..=self.last.y).contains(&cell.y)
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.first.y..=self.last.y).flat_map(move |y| (self.first.x..=self.last.x).map(move |x| Cell { x, y }))
    }
}

/// As a world file has it: left, top, right, bottom.
impl std::fmt::Display for Area {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "[{}, {}, {}, {}]", self.first.x, self.first.y, self.last.x, self.last.y)
    }
}
