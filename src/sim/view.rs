//! Looking at cells and critters.

use serde::Serialize;

use super::herd::Mind;
use super::rules::learner;
use super::{Kind, Run};
use crate::brain::{BrainKind, Felt, Genome, Weights};
use crate::config::Thing;
use crate::hex::{Cell, Drawing, Heading};

/// One critter, as it was when asked for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Critter {
    /// Never used twice in a run. The first is 1.
    pub id: u64,
    /// The place of its species among the world's, which are in order of name.
    pub species: usize,
    /// Its cell.
    pub at: Cell,
    /// Where it faces.
    pub heading: Heading,
    /// From 0 to its species' cap.
    pub strength: u32,
    /// The tick in which it was born; 0 for a founder.
    pub born: u64,
    /// The ids of its parents: two after a mating, one after a split, none for a founder.
    pub parents: [Option<u64>; 2],
    /// Whether it can mate now.
    pub matable: bool,
    /// The colour, from 0, of the block it carries.
    pub load: Option<u8>,
    /// `None` for brains that have none.
    pub genome: Option<Genome>,
}

impl Run {
    fn describe(&self, species: usize, slot: usize) -> Critter {
        let columns = self.state.herds[species].columns();
        let (body, pedigree) = (columns.bodies[slot], columns.pedigrees[slot]);
        Critter {
            id: pedigree.id,
            species,
            at: body.pose.cell(),
            heading: body.pose.heading(),
            strength: body.strength as u32,
            born: pedigree.born,
            parents: pedigree.parents.map(|id| (id > 0).then_some(id)),
            matable: self.state.rules[species].kind(&body, self.tick()).is_matable(),
            load: columns.minds.get(slot).and_then(Mind::load),
            genome: columns.genome(slot),
        }
    }

    /// Every critter, species by species.
    pub fn critters(&self) -> impl Iterator<Item = Critter> {
        (0..self.state.herds.len()).flat_map(|species| self.critters_of(species))
    }

    pub(crate) fn critters_of(&self, species: usize) -> impl Iterator<Item = Critter> {
        (0..self.state.herds[species].len()).map(move |slot| self.describe(species, slot))
    }

    /// The critters in a rectangle, in reading order, at the cost of that rectangle.
    pub(crate) fn critters_in(
        &self,
        columns: std::ops::Range<u16>,
        rows: std::ops::Range<u16>,
    ) -> impl Iterator<Item = Critter> {
        let cells = rows.flat_map(move |y| columns.clone().map(move |x| Cell { x, y }));
        cells.filter_map(|cell| self.critter_at(cell))
    }

    /// The critter on a cell.
    pub fn critter_at(&self, cell: Cell) -> Option<Critter> {
        let (species, slot) = self.state.grid.occupant(cell)?;
        Some(self.describe(species, slot))
    }

    /// The living critter with this id. It costs a search.
    pub(crate) fn critter(&self, id: u64) -> Option<Critter> {
        let (species, slot) = self.state.find(id)?;
        Some(self.describe(species, slot))
    }

    pub(crate) fn row(&self, y: u16) -> &[Kind] {
        self.state.grid.row(y)
    }

    /// Outside the world is wall.
    pub(crate) fn thing(&self, cell: Cell) -> Thing {
        if self.state.grid.lattice.contains(cell) { self.state.grid.kind(cell).thing() } else { Thing::Wall }
    }

    /// What the critter on a cell feels.
    pub(crate) fn felt(&self, cell: Cell) -> Option<Felt> {
        let (critter, grid) = (self.critter_at(cell)?, &self.state.grid);
        let kind = |position| {
            grid.lattice.neighbour(cell, critter.heading.turned(position)).map_or(Kind::WALL, |next| grid.kind(next))
        };
        Some(std::array::from_fn(|position| self.state.rules[critter.species].texture(kind(position))))
    }

    /// The weights of the learner on a cell, and its value of each action now.
    pub(crate) fn weights(&self, cell: Cell) -> Option<(Weights, [f32; 7])> {
        let (species, slot) = self.state.grid.occupant(cell)?;
        let values = Some(&self.state.rules[species].values).filter(|values| values.brain == BrainKind::Learner)?;
        let (learner, memory) = (learner(values), self.state.herds[species].columns().minds[slot].memory().clone());
        Some((learner.weights(&memory), learner.values(&self.felt(cell)?, &memory)))
    }

    /// The world as a drawn map, which a world file's `map` can hold.
    pub fn to_map(&self) -> String {
        let (lattice, species) = (self.world().lattice(), self.world().species());
        Drawing::from_fn(lattice.width, lattice.height, |cell| self.thing(cell).symbol(species)).to_string()
    }
}
