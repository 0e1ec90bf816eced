//! What can be seen of the world, during a turn or between ticks.

use std::borrow::Cow;

use super::components::Body;
use super::grid::PackedThing;
use super::neighbours::{NeighbourTable, Pose};
use super::species::LivingSpecies;
use crate::brain::{POSITIONS, TraitTable};
use crate::config::Thing;

/// A living critter. It holds until one of its species is removed, or they are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CritterRef {
    pub species: usize,
    pub slot: usize,
}

/// A rule that only looks is written against this, so that the window can ask it what a critter would do.
pub trait View {
    fn tick(&self) -> u64;
    fn species(&self, critter: CritterRef) -> &LivingSpecies;
    fn body(&self, critter: CritterRef) -> Body;
    /// The colour of the block that it carries.
    fn load(&self, critter: CritterRef) -> Option<u8>;
    fn genome(&self, critter: CritterRef) -> Option<Cow<'_, TraitTable>>;

    fn neighbour_table(&self) -> &NeighbourTable;
    fn packed_thing(&self, grid_index: u32) -> PackedThing;
    fn occupant_slot(&self, grid_index: u32) -> u32;

    /// What each neighbouring cell holds: ahead first, then clockwise. Outside the world is wall.
    #[inline(always)]
    fn things_around(&self, pose: Pose) -> [Thing; POSITIONS] {
        std::array::from_fn(|position| self.thing_beside(pose, position))
    }

    #[inline(always)]
    fn thing_beside(&self, pose: Pose, position: usize) -> Thing {
        self.packed_thing(index_beside(self.neighbour_table(), pose, position)).thing()
    }

    #[inline(always)]
    fn critter_beside(&self, pose: Pose, position: usize) -> Option<CritterRef> {
        self.critter_at_index(index_beside(self.neighbour_table(), pose, position))
    }

    #[inline(always)]
    fn critter_at_index(&self, grid_index: u32) -> Option<CritterRef> {
        let Thing::Critter(species) = self.packed_thing(grid_index).thing() else { return None };
        Some(CritterRef { species: species.into(), slot: self.occupant_slot(grid_index) as usize })
    }
}

#[inline(always)]
fn index_beside(table: &NeighbourTable, pose: Pose, position: usize) -> u32 {
    table.around(pose).offsets.at(table.grid_index(pose) as u32, position)
}
