//! The random order in which the critters of one species and band take their turns.

use crate::brain::{Luck, scale};
use crate::sim::store::{CritterRef, SharedHerd, SharedState, prefetch};

/// A critter's place in the order, with what is known before its turn comes: nobody moves it until then.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub struct Turn {
    pub slot: u32,
    pub grid_index: u32,
    /// Its number in the `NeighbourTable`.
    pub neighbourhood: u32,
    /// 32 random bits.
    pub tie_break: u32,
}

impl Turn {
    #[inline(always)]
    pub fn critter(&self, species: usize) -> CritterRef {
        CritterRef { species, slot: self.slot as usize }
    }
}

#[inline]
pub fn shuffle<'a>(
    world: &SharedState,
    herd: &SharedHerd,
    band: usize,
    buffer: &'a mut Vec<Turn>,
    luck: &mut Luck,
) -> &'a [Turn] {
    let is_whole_world = world.bands.count() == 1;
    let count = if is_whole_world { herd.bodies.len() } else { herd.roster.count(band) };
    if buffer.len() < count {
        buffer.resize(count, Turn::default());
    }
    let turns = &mut buffer[..count];
    if is_whole_world {
        shuffle_in::<false>(world, herd, 0..count as u32, turns, 0, luck);
    } else {
        let add = |filled, slots: &[u32]| shuffle_in::<true>(world, herd, slots.iter().copied(), turns, filled, luck);
        herd.roster.members(band).fold(0, add);
    }
    turns
}

/// Shuffles more slots in among the turns `filled` so far, and returns how many there are then.
///
/// A critter's place is looked up here because short loops overlap better in the processor than one long one.
/// In a `LARGE` world what its turn needs is fetched meanwhile.
#[inline(never)]
fn shuffle_in<const LARGE: bool>(
    world: &SharedState,
    herd: &SharedHerd,
    slots: impl Iterator<Item = u32>,
    turns: &mut [Turn],
    mut filled: usize,
    luck: &mut Luck,
) -> usize {
    let (bodies, genomes) = (herd.bodies, herd.columns.classic_genomes);
    let (cells, occupants, neighbours) = (world.cells, world.occupants, world.neighbours);
    // A copy of the generator can stay in registers.
    let mut draws = luck.copy();
    for slot in slots {
        let (pose, bits) = (bodies[slot as usize].pose(), draws.word());
        let (grid_index, neighbourhood) = (neighbours.grid_index(pose), neighbours.neighbourhood_number(pose).into());
        if LARGE {
            prefetch(genomes, slot as usize + 1);
            prefetch(genomes, slot as usize);
            prefetch(cells, grid_index);
            prefetch(occupants, grid_index);
        }
        let place = scale((bits >> 32) as u32, filled as u32 + 1) as usize;
        turns[filled] = turns[place];
        turns[place] = Turn { slot, grid_index: grid_index as u32, neighbourhood, tie_break: bits as u32 };
        filled += 1;
    }
    *luck = draws;
    filled
}
