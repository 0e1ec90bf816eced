//! What a world file puts down by hand: its map and its `[[place]]` list.

use crate::brain::TraitTable;
use crate::config::{GivenGenotypes, MAX_FOODS, Sex, Species, Thing};
use crate::hex::{Cell, Heading, Lattice};

/// A thing put down by hand. What is not given is as for any founder.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub thing: Thing,
    pub at: Cell,
    pub heading: Option<Heading>,
    pub strength: Option<i32>,
    pub genome: Option<TraitTable>,
    pub genes: GivenGenotypes,
    pub sex: Option<Sex>,
}

impl Place {
    pub fn plain(thing: Thing, at: Cell) -> Self {
        Self { thing, at, heading: None, strength: None, genome: None, genes: Vec::new(), sex: None }
    }

    /// Whether it is a critter with a genome or genes of its own, which therefore joins no family.
    pub fn has_own_heredity(&self) -> bool {
        self.genome.is_some() || !self.genes.is_empty()
    }
}

/// A number for each thing.
#[derive(Clone, Debug, Default)]
pub(in crate::config) struct Counts {
    /// By food.
    pub foods: [u32; MAX_FOODS],
    pub walls: u32,
    pub blocks: u32,
    pub critters: Vec<u32>,
}

impl Counts {
    fn add(&mut self, thing: Thing) {
        match thing {
            Thing::Empty => {}
            Thing::Plant => self.foods[0] += 1,
            Thing::Food(number) => self.foods[1 + usize::from(number)] += 1,
            Thing::Wall => self.walls += 1,
            Thing::Block(_) => self.blocks += 1,
            Thing::Critter(species) => self.critters[usize::from(species)] += 1,
        }
    }
}

#[derive(Debug, Default)]
pub(in crate::config) struct Layout {
    /// The map, and the areas that hold no critters, in reading order.
    pub map: Vec<Thing>,
    pub places: Vec<Place>,
    /// The map's width and height.
    pub size: (u16, u16),
    /// What the map holds, if there is one.
    pub drawn: Option<Counts>,
    /// What the map and the places hold together.
    pub by_hand: Counts,
    /// One more than the highest colour put down.
    pub colours: u8,
}

impl Layout {
    pub fn new(species: &[Species]) -> Self {
        Self {
            by_hand: Counts { critters: vec![0; species.len()], ..Counts::default() },
            colours: 1,
            ..Self::default()
        }
    }

    pub fn count(&mut self, thing: Thing) {
        self.by_hand.add(thing);
        if let Thing::Block(colour) = thing {
            self.colours = self.colours.max(colour + 1);
        }
    }

    /// The map's things in reading order, then the list's.
    pub fn things(&self, lattice: Lattice) -> impl Iterator<Item = Place> {
        let drawn = lattice.cells().zip(&self.map).filter(|&(_, &thing)| thing != Thing::Empty);
        drawn.map(|(at, &thing)| Place::plain(thing, at)).chain(self.places.iter().cloned())
    }
}

/// The end of a message about cells that a world does not have.
pub(in crate::config) fn outside(lattice: Lattice) -> String {
    format!("outside the world, whose cells run from [0, 0] to {}", Cell::new(lattice.width - 1, lattice.height - 1))
}
