//! The cells: a byte for what each holds, and for a critter, which one it is.

use std::sync::atomic::AtomicU8;

use bytemuck::{Pod, Zeroable};

use super::memory::{Share, prefer_huge_pages};
use crate::config::{MAX_COLOURS, Thing};
use crate::hex::{Cell, Lattice};

/// A [`Thing`] in a byte. A critter's tells its species. Its lowest bit is a mark, which means nothing to the rules:
/// the shortcuts keep matability there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PackedThing(pub u8);

impl PackedThing {
    pub const EMPTY: Self = Self(0);
    pub const PLANT: Self = Self(1);
    pub const WALL: Self = Self(2);
    const FIRST_BLOCK: u8 = 3;
    const FIRST_FOOD: u8 = Self::FIRST_BLOCK + MAX_COLOURS;
    const FIRST_CRITTER: u8 = 16;

    pub const fn critter(species: usize, marked: bool) -> Self {
        Self(Self::FIRST_CRITTER + 2 * species as u8 + marked as u8)
    }

    #[inline]
    pub const fn thing(self) -> Thing {
        match self {
            Self::EMPTY => Thing::Empty,
            Self::PLANT => Thing::Plant,
            Self::WALL => Thing::Wall,
            Self(byte @ Self::FIRST_CRITTER..) => Thing::Critter((byte - Self::FIRST_CRITTER) / 2),
            Self(byte @ Self::FIRST_FOOD..) => Thing::Food(byte - Self::FIRST_FOOD),
            Self(byte) => Thing::Block(byte - Self::FIRST_BLOCK),
        }
    }

    pub const fn is_critter(self) -> bool {
        self.0 >= Self::FIRST_CRITTER
    }

    pub const fn is_marked(self) -> bool {
        self.is_critter() && self.0 & 1 == 1
    }

    #[inline(always)]
    pub const fn colour(self) -> Option<u8> {
        let colour = self.0.wrapping_sub(Self::FIRST_BLOCK);
        if colour < MAX_COLOURS { Some(colour) } else { None }
    }
}

impl From<Thing> for PackedThing {
    #[inline]
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Empty => Self::EMPTY,
            Thing::Plant => Self::PLANT,
            Thing::Wall => Self::WALL,
            Thing::Block(colour) => Self(Self::FIRST_BLOCK + colour),
            Thing::Food(number) => Self(Self::FIRST_FOOD + number),
            Thing::Critter(species) => Self::critter(species.into(), false),
        }
    }
}

// SAFETY: it is a transparent `u8`.
#[allow(unsafe_code)]
unsafe impl Share for PackedThing {
    type Shared = AtomicU8;
}

/// Rows within a frame of walls, so that a walled world's edge needs no test. One column of the
/// frame serves as both the right of a row and the left of the next.
#[derive(Clone)]
pub struct Grid {
    pub lattice: Lattice,
    pub things: Vec<PackedThing>,
    /// The slot of the critter on each cell. Elsewhere it is stale.
    pub occupants: Vec<u32>,
}

/// Where a cell is in a grid of this width. -1 and the size reach the frame.
#[inline(always)]
pub fn grid_index(width: u16, x: i32, y: i32) -> usize {
    ((y + 1) * (i32::from(width) + 1) + x + 1) as usize
}

impl Grid {
    pub fn new(lattice: Lattice) -> Self {
        let length = grid_index(lattice.width, lattice.width.into(), lattice.height.into()) + 1;
        let mut grid = Self { lattice, things: Vec::with_capacity(length), occupants: vec![0; length] };
        prefer_huge_pages(grid.things.as_ptr(), length);
        prefer_huge_pages(grid.occupants.as_ptr(), length);
        grid.things.resize(length, PackedThing::WALL);
        (0..lattice.height).for_each(|y| grid.row_mut(y).fill(PackedThing::EMPTY));
        grid
    }

    #[inline(always)]
    pub fn index(&self, cell: Cell) -> usize {
        grid_index(self.lattice.width, cell.x.into(), cell.y.into())
    }

    /// The reverse of [`Self::index`].
    pub fn cell(&self, index: usize) -> Cell {
        let stride = usize::from(self.lattice.width) + 1;
        Cell::new((index % stride - 1) as u16, (index / stride - 1) as u16)
    }

    pub fn row(&self, y: u16) -> &[PackedThing] {
        &self.things[self.index(Cell::new(0, y))..][..self.lattice.width.into()]
    }

    pub fn row_mut(&mut self, y: u16) -> &mut [PackedThing] {
        let start = self.index(Cell::new(0, y));
        &mut self.things[start..][..self.lattice.width.into()]
    }

    pub fn get(&self, cell: Cell) -> PackedThing {
        self.things[self.index(cell)]
    }

    pub fn set(&mut self, cell: Cell, thing: PackedThing) {
        let index = self.index(cell);
        self.things[index] = thing;
    }

    pub fn set_occupant(&mut self, cell: Cell, slot: usize) {
        let index = self.index(cell);
        self.occupants[index] = slot as u32;
    }
}
