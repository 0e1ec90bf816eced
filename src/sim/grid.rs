//! The cells: a byte for what each holds, and for a critter, which one it is.

use bytemuck::{Pod, Zeroable};

use super::raw::prefer_huge_pages;
use crate::config::Thing;
use crate::hex::{Cell, Lattice};

/// A [`Thing`] in a byte. A critter's tells its species, and in the lowest bit whether it is matable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Kind(pub u8);

impl Kind {
    pub const EMPTY: Self = Self(0);
    pub const PLANT: Self = Self(1);
    pub const WALL: Self = Self(2);
    const FIRST_BLOCK: u8 = 3;
    const FIRST_CRITTER: u8 = 16;

    pub const fn critter(species: usize, matable: bool) -> Self {
        Self(Self::FIRST_CRITTER + 2 * species as u8 + matable as u8)
    }

    pub const fn thing(self) -> Thing {
        match self {
            Self::EMPTY => Thing::Empty,
            Self::PLANT => Thing::Plant,
            Self::WALL => Thing::Wall,
            Self(byte @ Self::FIRST_CRITTER..) => Thing::Critter((byte - Self::FIRST_CRITTER) / 2),
            Self(byte) => Thing::Block(byte - Self::FIRST_BLOCK),
        }
    }

    pub const fn is_critter(self) -> bool {
        self.0 >= Self::FIRST_CRITTER
    }

    pub const fn is_matable(self) -> bool {
        self.is_critter() && self.0 & 1 == 1
    }

    pub const fn colour(self) -> Option<u8> {
        if let Thing::Block(colour) = self.thing() { Some(colour) } else { None }
    }
}

/// A critter is taken to be not matable.
impl From<Thing> for Kind {
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Empty => Self::EMPTY,
            Thing::Plant => Self::PLANT,
            Thing::Wall => Self::WALL,
            Thing::Block(colour) => Self(Self::FIRST_BLOCK + colour),
            Thing::Critter(species) => Self::critter(species.into(), false),
        }
    }
}

/// Rows within a frame of walls, so that a walled world's edge needs no test. One column of the
/// frame serves as both the right of a row and the left of the next.
#[derive(Clone)]
pub(super) struct Grid {
    pub lattice: Lattice,
    pub kinds: Vec<Kind>,
    /// The slot of the critter on each cell. Elsewhere it is stale.
    pub occupants: Vec<u32>,
}

/// Where a cell is in a grid of this width. -1 and the size reach the frame.
#[inline(always)]
pub(super) fn spot(width: u16, x: i32, y: i32) -> usize {
    ((y + 1) * (i32::from(width) + 1) + x + 1) as usize
}

impl Grid {
    pub fn new(lattice: Lattice) -> Self {
        let length = spot(lattice.width, lattice.width.into(), lattice.height.into()) + 1;
        let mut grid = Self { lattice, kinds: Vec::with_capacity(length), occupants: vec![0; length] };
        prefer_huge_pages(grid.kinds.as_ptr(), length);
        prefer_huge_pages(grid.occupants.as_ptr(), length);
        grid.kinds.resize(length, Kind::WALL);
        (0..lattice.height).for_each(|y| grid.row_mut(y).fill(Kind::EMPTY));
        grid
    }

    #[inline(always)]
    pub fn spot(&self, cell: Cell) -> usize {
        spot(self.lattice.width, cell.x.into(), cell.y.into())
    }

    /// The reverse of [`Self::spot`].
    pub fn cell(&self, spot: usize) -> Cell {
        let stride = usize::from(self.lattice.width) + 1;
        Cell::new((spot % stride - 1) as u16, (spot / stride - 1) as u16)
    }

    pub fn row(&self, y: u16) -> &[Kind] {
        &self.kinds[self.spot(Cell::new(0, y))..][..self.lattice.width.into()]
    }

    pub fn row_mut(&mut self, y: u16) -> &mut [Kind] {
        let start = self.spot(Cell::new(0, y));
        &mut self.kinds[start..][..self.lattice.width.into()]
    }

    pub fn kind(&self, cell: Cell) -> Kind {
        self.kinds[self.spot(cell)]
    }

    pub fn set(&mut self, cell: Cell, kind: Kind) {
        let spot = self.spot(cell);
        self.kinds[spot] = kind;
    }

    pub fn seat(&mut self, cell: Cell, slot: usize) {
        let spot = self.spot(cell);
        self.occupants[spot] = slot as u32;
    }

    /// The species and slot of the critter on a cell, which may be outside the world.
    pub fn occupant(&self, cell: Cell) -> Option<(usize, usize)> {
        match self.lattice.contains(cell).then(|| self.kind(cell).thing())? {
            Thing::Critter(species) => Some((species.into(), self.occupants[self.spot(cell)] as usize)),
            _ => None,
        }
    }
}
