//! What can be seen of the world, during a turn or between ticks.

use smallvec::SmallVec;

use super::components::Body;
use super::grid::PackedThing;
use super::heritage::Heritage;
use super::neighbours::{NeighbourTable, Pose};
use super::species::{LivingSpecies, Neighbour};
use super::zones::Zones;
use crate::brain::{POSITIONS, TableRef};
use crate::config::{CritterValues, OwnValues, Sex, Thing};

/// A living critter. It holds until one of its species is removed, or they are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CritterRef {
    pub species: usize,
    pub slot: usize,
}

/// Some critters of one species.
pub type Slots = SmallVec<[u32; 32]>;

/// A rule that only looks is written against this, so that the window can ask it what a critter would do.
pub trait WorldView: Sized {
    fn tick(&self) -> u64;
    /// With the values that its forms give it, where it stands.
    fn species(&self, critter: CritterRef) -> &LivingSpecies;
    fn body(&self, critter: CritterRef) -> Body;
    /// The colour of the block that it carries.
    fn load(&self, critter: CritterRef) -> Option<u8>;
    fn genome(&self, critter: CritterRef) -> Option<TableRef<'_>>;

    /// `None` in a species without genes, sexes or values of its own.
    fn heritage(&self, critter: CritterRef) -> Option<&Heritage>;
    fn id(&self, critter: CritterRef) -> u64;

    fn zones(&self) -> Option<&Zones>;
    /// What plants give in a world without zones.
    fn plant_reward(&self) -> Option<i32>;
    fn neighbour_table(&self) -> &NeighbourTable;
    fn packed_thing(&self, grid_index: u32) -> PackedThing;
    fn occupant_slot(&self, grid_index: u32) -> u32;

    #[inline(always)]
    fn own_values(&self, critter: CritterRef) -> Option<&OwnValues> {
        Some(&self.heritage(critter)?.values)
    }

    #[inline(always)]
    fn sex(&self, critter: CritterRef) -> Option<Sex> {
        self.heritage(critter)?.sex
    }

    /// 0 outside all regions, and otherwise one more than the number of the region.
    #[inline(always)]
    fn zone(&self, pose: Pose) -> usize {
        self.zones().map_or(0, |zones| zones.at(self.neighbour_table().grid_index(pose)))
    }

    /// The keys as they hold for one critter.
    #[inline(always)]
    fn values(&self, critter: CritterRef) -> CritterValues<'_> {
        self.species(critter).values_of(self.own_values(critter))
    }

    #[inline(always)]
    fn is_dark(&self, pose: Pose) -> bool {
        self.zones().is_some_and(|zones| zones.is_dark(self.neighbour_table().grid_index(pose)))
    }

    /// What the plant or named food ahead gives there, if the world says.
    #[inline(always)]
    fn plant_reward_ahead(&self, critter: CritterRef) -> Option<i32> {
        let Some(zones) = self.zones() else { return self.plant_reward() };
        let table = self.neighbour_table();
        let ahead = table.grid_index(table.ahead(self.body(critter).pose));
        zones.reward(ahead, self.packed_thing(ahead as u32).thing().food()?)
    }

    /// The cells in a straight line from a critter, starting at one of its positions. It has no end.
    #[inline(always)]
    fn line_from(&self, critter: CritterRef, position: usize) -> impl Iterator<Item = CellInLine> {
        let (table, species, zones) = (self.neighbour_table(), self.species(critter), self.zones());
        let mut pose = self.body(critter).pose.turned(position as u8);
        std::iter::repeat_with(move || {
            let index = table.around(pose).offsets.at(table.grid_index(pose) as u32, 0);
            pose = table.ahead(pose);
            CellInLine {
                grid_index: index,
                neighbour: species.neighbour(self.packed_thing(index)),
                is_dark: zones.is_some_and(|zones| zones.is_dark(index as usize)),
            }
        })
    }

    #[inline(always)]
    fn surroundings(&self, critter: CritterRef) -> Surroundings {
        let (table, species, body) = (self.neighbour_table(), self.species(critter), self.body(critter));
        let (centre, offsets) = (table.grid_index(body.pose) as u32, &table.around(body.pose).offsets);
        let mut cells =
            [Adjacent { grid_index: 0, thing: PackedThing::EMPTY, neighbour: Neighbour::Nothing }; POSITIONS];
        for (position, cell) in cells.iter_mut().enumerate() {
            let grid_index = offsets.at(centre, position);
            let thing = self.packed_thing(grid_index);
            *cell = Adjacent { grid_index, thing, neighbour: species.neighbour(thing) };
        }
        Surroundings { critter, body, cells }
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

pub struct CellInLine {
    pub grid_index: u32,
    pub neighbour: Neighbour,
    pub is_dark: bool,
}

/// A critter before it acts, and the six cells around it by position: 0 is ahead, and the others follow clockwise.
/// Outside the world is wall.
pub struct Surroundings {
    pub critter: CritterRef,
    pub body: Body,
    cells: [Adjacent; POSITIONS],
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
    pub fn thing(&self, position: usize) -> Thing {
        self.cells[position].thing.thing()
    }

    #[inline(always)]
    pub fn block_colours(&self) -> [Option<u8>; POSITIONS] {
        std::array::from_fn(|position| self.cells[position].thing.colour())
    }

    /// What `judge` makes of each neighbour. It is asked once about each kind, which spares a branch on each.
    #[inline(always)]
    pub fn map<T: Copy>(&self, judge: impl Fn(Neighbour) -> T) -> [T; POSITIONS] {
        let mut by_kind = [judge(Neighbour::Nothing); Neighbour::ALL.len()];
        for neighbour in Neighbour::ALL {
            by_kind[neighbour as usize] = judge(neighbour);
        }
        let mut judged = [by_kind[0]; POSITIONS];
        for (judged, cell) in judged.iter_mut().zip(&self.cells) {
            *judged = by_kind[cell.neighbour as usize];
        }
        judged
    }

    /// They are found as a set of bits, with no branch on each position.
    #[inline(always)]
    pub fn positions_of_kin(&self) -> impl Iterator<Item = usize> + use<> {
        let mut left =
            self.cells.iter().rfold(0u32, |set, cell| set << 1 | u32::from(cell.neighbour == Neighbour::Kin));
        std::iter::from_fn(move || {
            let position = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(position)
        })
    }

    /// The critter at a position, if it is of the same species.
    #[inline(always)]
    pub fn kin(&self, world: &impl WorldView, position: usize) -> Option<CritterRef> {
        let Adjacent { grid_index, neighbour: Neighbour::Kin, .. } = self.cells[position] else { return None };
        Some(CritterRef { slot: world.occupant_slot(grid_index) as usize, ..self.critter })
    }

    /// The critter at a position, of any species.
    #[inline(always)]
    pub fn critter(&self, world: &impl WorldView, position: usize) -> Option<CritterRef> {
        world.critter_at_index(self.cells[position].grid_index)
    }
}
