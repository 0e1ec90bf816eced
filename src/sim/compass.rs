//! Neighbours by table, so that a turn needs no branch for edges, odd rows or headings.

use std::ops::Range;

use super::grid::spot;
use super::raw::Reach;
use crate::hex::{Cell, Heading, Lattice, MAX_SIDE};

/// A cell and a heading in one word, so that a move or a turn is one add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(super) struct Pose(pub u32);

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

    pub fn heading(self) -> Heading {
        Heading::new(self.0 as usize & 7)
    }
}

/// What lies around a critter with a given heading, in a given kind of row and column.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Ring {
    /// From its spot in the grid to that of each position.
    pub reach: Reach,
    /// What each action adds to its pose, if it succeeds. The last is for staying as it is.
    pub steps: [u32; 8],
}

pub(super) struct Compass {
    width: u16,
    /// By row: the spot of its first cell.
    row_starts: [u32; MAX_SIDE as usize],
    /// A column's, a row's and a heading's numbers add up to the number of a ring.
    columns: [u8; MAX_SIDE as usize],
    rows: [u8; MAX_SIDE as usize],
    rings: [Ring; 256],
}

impl Compass {
    pub fn new(lattice: Lattice) -> Self {
        let Lattice { width, height, .. } = lattice;
        let mut compass = Self {
            width,
            row_starts: std::array::from_fn(|y| spot(width, 0, y as i32) as u32),
            columns: [0; _],
            rows: [0; _],
            rings: [Ring::default(); _],
        };
        for x in 1..width {
            compass.columns[usize::from(x)] = if x == width - 1 { 12 } else { 6 };
        }
        for y in 1..height {
            compass.rows[usize::from(y)] = 18 * if y == height - 1 { 3 } else { 1 + y as u8 % 2 };
        }
        for cell in [0, 1, width - 1].into_iter().flat_map(|x| [0, 1, 2, height - 1].map(|y| Cell::new(x, y))) {
            for heading in Heading::ALL {
                let number = compass.ring_number(Pose::new(cell, heading));
                compass.rings[usize::from(number)] = ring(lattice, cell, heading);
            }
        }
        compass
    }

    #[inline(always)]
    pub fn spot(&self, pose: Pose) -> usize {
        (self.row_starts[usize::from(pose.cell().y)] + u32::from(pose.cell().x)) as usize
    }

    /// The spots of some rows, with the frame between them.
    pub fn spots(&self, rows: Range<u16>) -> Range<u32> {
        let start = |y: u16| spot(self.width, 0, y.into()) as u32;
        start(rows.start)..start(rows.end)
    }

    #[inline(always)]
    pub fn ring_number(&self, pose: Pose) -> u8 {
        let Cell { x, y } = pose.cell();
        self.columns[usize::from(x)] + self.rows[usize::from(y)] + (pose.0 & 7) as u8
    }

    #[inline(always)]
    pub fn ring(&self, number: u8) -> &Ring {
        &self.rings[usize::from(number)]
    }
}

fn ring(lattice: Lattice, cell: Cell, heading: Heading) -> Ring {
    let here = spot(lattice.width, cell.x.into(), cell.y.into());
    let offset = |position| {
        let (heading, frame) = (heading.turned(position), lattice.beyond(cell, heading.turned(position)));
        let (x, y) = lattice.neighbour(cell, heading).map_or(frame, |next| (next.x.into(), next.y.into()));
        spot(lattice.width, x, y) as i32 - here as i32
    };
    let after = |action| match action {
        0 => Pose::new(lattice.neighbour(cell, heading).unwrap_or(cell), heading),
        1..6 => Pose::new(cell, heading.turned(action)),
        _ => Pose::new(cell, heading),
    };
    Ring {
        reach: Reach::new(std::array::from_fn(offset)),
        steps: std::array::from_fn(|action| after(action).0.wrapping_sub(Pose::new(cell, heading).0)),
    }
}
