//! Bands of rows, fixed by the world's size and its greatest possible sight, in which a large world acts and grows.
//!
//! A turn reaches one row beyond its band, and bands have four rows or more, so two bands with one
//! between them never touch. There is one band, or an even number, so that this holds round a torus.
//! Eyes reach further, and bands are taller by as much.

use std::ops::Range;

use crate::config::World;

/// A band of this size, with its critters, stays in a core's second-level cache.
const CELLS_A_BAND: usize = 16_384;
const LEAST_ROWS: usize = 4;

#[derive(Clone)]
pub struct Bands {
    /// The first row of each band, and last the height.
    starts: Vec<u16>,
    /// By row.
    band_of: Vec<u16>,
}

impl Bands {
    pub fn new(world: &World) -> Self {
        Self::of_rows(world, CELLS_A_BAND.div_ceil(world.width().into()))
    }

    pub fn of_rows(world: &World, least_rows: usize) -> Self {
        let sight =
            world.species().iter().filter(|species| species.eyes).map(|species| usize::from(species.max_sight)).max();
        let height = usize::from(world.height());
        let count = ((height / least_rows.max(LEAST_ROWS + sight.unwrap_or(0))) & !1).max(1);
        Self {
            starts: (0..=count).map(|band| (band * height).div_ceil(count) as u16).collect(),
            band_of: (0..height).map(|y| (y * count / height) as u16).collect(),
        }
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn rows(&self, band: usize) -> Range<u16> {
        self.starts[band]..self.starts[band + 1]
    }

    #[inline(always)]
    pub fn of_row(&self, y: u16) -> usize {
        self.band_of[usize::from(y)].into()
    }
}

/// Which slots of a herd are in which band at the start of a tick.
///
/// Each thread lists a stretch of slots. Read in turn, the lists give slots in order, however many
/// there are. With one band there are no lists: all are in it.
#[derive(Clone, Default)]
pub struct Roster {
    /// By stretch and band.
    pub stretches: Vec<Vec<Vec<u32>>>,
}

impl Roster {
    pub fn members(&self, band: usize) -> impl Iterator<Item = &[u32]> {
        self.stretches.iter().map(move |bands| &bands[band][..])
    }

    pub fn count(&self, band: usize) -> usize {
        self.members(band).map(<[u32]>::len).sum()
    }
}
