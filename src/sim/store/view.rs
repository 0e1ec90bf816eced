//! What can be seen of the world, during a turn or between ticks.

use super::components::Body;
use super::grid::PackedThing;
use super::neighbours::NeighbourTable;
use super::species::{LivingSpecies, Neighbour};
use crate::brain::{POSITIONS, TableRef};
use crate::config::Thing;

/// A living critter. It holds until one of its species is removed, or they are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CritterRef {
    pub species: usize,
    pub slot: usize,
}

/// A rule that only looks is written against this, so that the window can ask it what a critter would do.
pub trait View: Sized {
    fn tick(&self) -> u64;
    fn species(&self, critter: CritterRef) -> &LivingSpecies;
    fn body(&self, critter: CritterRef) -> Body;
    /// The colour of the block that it carries.
    fn load(&self, critter: CritterRef) -> Option<u8>;
    fn genome(&self, critter: CritterRef) -> Option<TableRef<'_>>;

    fn neighbour_table(&self) -> &NeighbourTable;
    fn packed_thing(&self, grid_index: u32) -> PackedThing;
    fn occupant_slot(&self, grid_index: u32) -> u32;

    #[inline(always)]
    fn surroundings(&self, critter: CritterRef) -> Surroundings {
        let (table, species, body) = (self.neighbour_table(), self.species(critter), self.body(critter));
        let (centre, offsets) = (table.grid_index(body.pose) as u32, &table.around(body.pose).offsets);
        let unseen = Adjacent { grid_index: 0, thing: PackedThing::EMPTY, neighbour: Neighbour::Nothing };
        let mut around = Surroundings { critter, body, cells: [unseen; POSITIONS], kin: 0 };
        for position in 0..POSITIONS {
            let grid_index = offsets.at(centre, position);
            let thing = self.packed_thing(grid_index);
            around.cells[position] = Adjacent { grid_index, thing, neighbour: species.neighbour(thing) };
            around.kin |= u32::from(species.neighbour(thing) == Neighbour::Kin) << position;
        }
        around
    }

    #[inline(always)]
    fn critter_ahead(&self, critter: CritterRef) -> Option<CritterRef> {
        let table = self.neighbour_table();
        self.critter_at_index(table.grid_index(table.ahead(self.body(critter).pose)) as u32)
            .filter(|&other| other != critter)
    }

    #[inline(always)]
    fn critter_at_index(&self, grid_index: u32) -> Option<CritterRef> {
        let Thing::Critter(species) = self.packed_thing(grid_index).thing() else { return None };
        Some(CritterRef { species: species.into(), slot: self.occupant_slot(grid_index) as usize })
    }
}

/// A critter before it acts, and the six cells around it by position: 0 is ahead, and the others follow clockwise.
/// Outside the world is wall.
pub struct Surroundings {
    pub critter: CritterRef,
    pub body: Body,
    cells: [Adjacent; POSITIONS],
    /// A bit for each position that holds kin, so that finding them takes no branch for each.
    kin: u32,
}

#[derive(Clone, Copy)]
struct Adjacent {
    grid_index: u32,
    thing: PackedThing,
    neighbour: Neighbour,
}

impl Surroundings {
    #[inline(always)]
    pub fn neighbour(&self, position: usize) -> Neighbour {
        self.cells[position].neighbour
    }

    #[inline(always)]
    pub fn block_colours(&self) -> [Option<u8>; POSITIONS] {
        std::array::from_fn(|position| self.cells[position].thing.colour())
    }

    #[inline(always)]
    pub fn positions_of_kin(&self) -> impl Iterator<Item = usize> + use<> {
        let mut left = self.kin;
        std::iter::from_fn(move || {
            let position = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(position)
        })
    }

    /// The critter at a position, if it is of the same species.
    #[inline(always)]
    pub fn kin(&self, world: &impl View, position: usize) -> Option<CritterRef> {
        let kin = || CritterRef { slot: world.occupant_slot(self.cells[position].grid_index) as usize, ..self.critter };
        (self.kin >> position & 1 == 1).then(kin)
    }
}
