//! Neighbours by table, so that a turn needs no branch for edges, odd rows or headings.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::grid::grid_index;
use super::memory::Offsets;
use crate::hex::{Cell, Heading, Lattice, MAX_SIDE};

/// A cell and a heading in one word, so that a move or a turn is one add.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Pose(pub u32);

impl Pose {
    const SIDE_MASK: u32 = MAX_SIDE as u32 - 1;

    #[inline(always)]
    pub fn new(cell: Cell, heading: Heading) -> Self {
        Self(u32::from(cell.y) << 18 | u32::from(cell.x) << 4 | heading.index() as u32)
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new((self.0 >> 4 & Self::SIDE_MASK) as u16, (self.0 >> 18) as u16)
    }

    #[inline]
    pub fn heading(self) -> Heading {
        Heading::new(self.0 as usize & 7)
    }

    /// After a clockwise turn.
    #[inline]
    pub fn turned(self, sixths: u8) -> Self {
        Self((self.0 & !7) | (((self.0 & 7) + u32::from(sixths)) % 6))
    }
}

/// What lies around a critter with a given heading, in a given kind of row and column.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Neighbourhood {
    /// From its index in the grid to that of each position.
    pub offsets: Offsets,
    /// What each action adds to its pose, if it succeeds. The last is for staying as it is.
    pub steps: [u32; 8],
}

pub struct NeighbourTable {
    width: u16,
    /// By row: the grid index of its first cell.
    row_starts: [u32; MAX_SIDE as usize],
    /// A column's, a row's and a heading's numbers add up to the number of a neighbourhood.
    columns: [u8; MAX_SIDE as usize],
    rows: [u8; MAX_SIDE as usize],
    neighbourhoods: [Neighbourhood; 256],
}

impl NeighbourTable {
    pub fn new(lattice: Lattice) -> Self {
        let Lattice { width, height, .. } = lattice;
        let mut table = Self {
            width,
            row_starts: std::array::from_fn(|y| grid_index(width, 0, y as i32) as u32),
            columns: [0; _],
            rows: [0; _],
            neighbourhoods: [Neighbourhood::default(); _],
        };
        for x in 1..width {
            table.columns[usize::from(x)] = if x == width - 1 { 12 } else { 6 };
        }
        for y in 1..height {
            table.rows[usize::from(y)] = 18 * if y == height - 1 { 3 } else { 1 + y as u8 % 2 };
        }
        for cell in [0, 1, width - 1].into_iter().flat_map(|x| [0, 1, 2, height - 1].map(|y| Cell::new(x, y))) {
            for heading in Heading::ALL {
                let number = table.neighbourhood_number(Pose::new(cell, heading));
                table.neighbourhoods[usize::from(number)] = neighbourhood(lattice, cell, heading);
            }
        }
        table
    }

    #[inline(always)]
    pub fn grid_index(&self, pose: Pose) -> usize {
        (self.row_starts[usize::from(pose.cell().y)] + u32::from(pose.cell().x)) as usize
    }

    /// The grid indices of some rows, with the frame between them.
    pub fn grid_indices(&self, rows: Range<u16>) -> Range<u32> {
        let start = |y: u16| grid_index(self.width, 0, y.into()) as u32;
        start(rows.start)..start(rows.end)
    }

    #[inline(always)]
    pub fn neighbourhood_number(&self, pose: Pose) -> u8 {
        let Cell { x, y } = pose.cell();
        self.columns[usize::from(x)] + self.rows[usize::from(y)] + (pose.0 & 7) as u8
    }

    #[inline(always)]
    pub fn neighbourhood(&self, number: u8) -> &Neighbourhood {
        &self.neighbourhoods[usize::from(number)]
    }

    #[inline(always)]
    pub fn around(&self, pose: Pose) -> &Neighbourhood {
        self.neighbourhood(self.neighbourhood_number(pose))
    }

    /// One step on. At a world's outer wall it stays where it is.
    #[inline(always)]
    pub fn ahead(&self, pose: Pose) -> Pose {
        Pose(pose.0.wrapping_add(self.around(pose).steps[0]))
    }
}

fn neighbourhood(lattice: Lattice, cell: Cell, heading: Heading) -> Neighbourhood {
    let here = grid_index(lattice.width, cell.x.into(), cell.y.into());
    let offset = |position| {
        let (heading, frame) = (heading.turned(position), lattice.beyond(cell, heading.turned(position)));
        let (x, y) = lattice.neighbour(cell, heading).map_or(frame, |next| (next.x.into(), next.y.into()));
        grid_index(lattice.width, x, y) as i32 - here as i32
    };
    let after = |action| match action {
        0 => Pose::new(lattice.neighbour(cell, heading).unwrap_or(cell), heading),
        1..6 => Pose::new(cell, heading.turned(action)),
        _ => Pose::new(cell, heading),
    };
    Neighbourhood {
        offsets: Offsets::new(std::array::from_fn(offset)),
        steps: std::array::from_fn(|action| after(action).0.wrapping_sub(Pose::new(cell, heading).0)),
    }
}
