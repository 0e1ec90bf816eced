//! What a world file puts down by hand: its map and its `[[place]]` list.

use std::collections::BTreeSet;

use super::source::Origin;
use super::stated::Placed;
use super::{MAX_COLOURS, Species, advice, excerpt, plain};
use crate::brain::Genome;
use crate::error::Result;
use crate::hex::{Cell, Drawing, Heading, Lattice};

/// What a cell can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Thing {
    /// Nothing.
    Empty,
    /// Food, which grows back.
    Plant,
    /// It never moves.
    Wall,
    /// A block, with its colour, from 0.
    Block(u8),
    /// A critter, with the number of its species.
    Critter(u8),
}

const BLOCK_SYMBOLS: [char; MAX_COLOURS as usize] = ['B', '2', '3', '4', '5', '6'];

impl Thing {
    /// Its character in a map.
    pub(crate) fn symbol(self, species: &[Species]) -> char {
        match self {
            Self::Empty => '.',
            Self::Plant => '*',
            Self::Wall => '#',
            Self::Block(colour) => BLOCK_SYMBOLS[usize::from(colour)],
            Self::Critter(number) => species[usize::from(number)].symbol,
        }
    }

    #[inline(always)]
    pub(crate) const fn block_colour(self) -> Option<u8> {
        if let Self::Block(colour) = self { Some(colour) } else { None }
    }

    /// Every thing that a world can hold.
    pub(crate) fn all(colours: u8, species: &[Species]) -> impl Iterator<Item = Self> + use<> {
        let critters = (0..species.len() as u8).map(Self::Critter);
        [Self::Empty, Self::Plant, Self::Wall].into_iter().chain((0..colours).map(Self::Block)).chain(critters)
    }
}

/// A thing put down by hand. What is not given is as for any founder.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub thing: Thing,
    pub at: Cell,
    pub heading: Option<Heading>,
    pub strength: Option<i32>,
    pub genome: Option<Genome>,
}

impl Place {
    pub fn plain(thing: Thing, at: Cell) -> Self {
        Self { thing, at, heading: None, strength: None, genome: None }
    }
}

/// A number for each thing.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    pub plants: u32,
    pub walls: u32,
    pub blocks: u32,
    pub critters: Vec<u32>,
}

impl Counts {
    fn add(&mut self, thing: Thing) {
        match thing {
            Thing::Empty => {}
            Thing::Plant => self.plants += 1,
            Thing::Wall => self.walls += 1,
            Thing::Block(_) => self.blocks += 1,
            Thing::Critter(species) => self.critters[usize::from(species)] += 1,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    /// The map, in reading order.
    map: Vec<Thing>,
    places: Vec<Place>,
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

    fn count(&mut self, thing: Thing) {
        self.by_hand.add(thing);
        if let Thing::Block(colour) = thing {
            self.colours = self.colours.max(colour + 1);
        }
    }

    /// `origin` tells where a row is drawn.
    pub fn draw(&mut self, drawing: &Drawing, species: &[Species], origin: impl Fn(u16) -> Origin) -> Result<()> {
        let legend: Vec<(char, Thing)> =
            Thing::all(MAX_COLOURS, species).map(|thing| (thing.symbol(species), thing)).collect();
        for (cell, symbol) in drawing.cells() {
            let Some(&(_, thing)) = legend.iter().find(|&&(known, _)| known == symbol) else {
                let critters: String =
                    species.iter().map(|species| format!(", {} {}", species.symbol, species.name)).collect();
                return Err(origin(cell.y).error(format!(
                    "world.map has {symbol:?} at {cell}; allowed: . empty, # wall, * plant, B block (2 to 6 in other colours){critters}"
                )));
            };
            self.count(thing);
            self.map.push(thing);
        }
        (self.size, self.drawn) = ((drawing.width(), drawing.height()), Some(self.by_hand.clone()));
        Ok(())
    }

    pub fn place(&mut self, places: &[Placed], lattice: Lattice, species: &[Species]) -> Result<()> {
        let mut taken = BTreeSet::new();
        for placed in places {
            let Placed { at, heading, strength, genome, .. } = *placed;
            let thing = thing(placed, species).map_err(|why| placed.origin.error(why))?;
            if !lattice.contains(at) {
                let last = Cell::new(lattice.width - 1, lattice.height - 1);
                return Err(placed
                    .origin
                    .error(format!("at is {at}, outside the world, whose cells run from [0, 0] to {last}")));
            } else if self.map.get(lattice.index(at)).is_some_and(|&drawn| drawn != Thing::Empty) || !taken.insert(at) {
                return Err(placed
                    .origin
                    .error(format!("at is {at}, which already holds something; two things cannot be on one cell")));
            }
            self.count(thing);
            self.places.push(Place { thing, at, heading, strength, genome });
        }
        Ok(())
    }

    /// The map's things in reading order, then the list's.
    pub fn things(&self, lattice: Lattice) -> impl Iterator<Item = Place> {
        let drawn = lattice.cells().zip(&self.map).filter(|&(_, &thing)| thing != Thing::Empty);
        drawn.map(|(at, &thing)| Place::plain(thing, at)).chain(self.places.iter().copied())
    }
}

fn thing(placed: &Placed, species: &[Species]) -> Result<Thing, String> {
    let what = plain(&placed.what);
    let thing = match (what.as_str(), species.iter().position(|species| plain(&species.name) == what)) {
        ("plant", _) => Thing::Plant,
        ("wall", _) => Thing::Wall,
        ("block", _) => Thing::Block(placed.colour.unwrap_or(1) - 1),
        (_, Some(number)) => Thing::Critter(number as u8),
        _ => {
            let known: Vec<&str> =
                species.iter().map(|species| &*species.name).chain(["plant", "block", "wall"]).collect();
            return Err(format!(
                "what is {:?}, which is not in this world; {}",
                excerpt(&placed.what),
                advice(&what, &known)
            ));
        }
    };
    if placed.colour.is_some() && !matches!(thing, Thing::Block(_)) {
        return Err(format!("only a block has a colour, but this is a {}", placed.what));
    }
    let Thing::Critter(number) = thing else {
        let plain = placed.heading.is_none() && placed.strength.is_none() && placed.genome.is_none();
        return if plain {
            Ok(thing)
        } else {
            Err(format!("only a critter has a heading, strength or genome, but this is a {what}"))
        };
    };
    let species = &species[usize::from(number)];
    match (placed.strength, placed.genome) {
        (Some(strength), _) if strength > species.cap() => {
            Err(format!("strength is {strength}, but a {} can have at most {}", species.name, species.cap()))
        }
        (_, Some(genome)) => {
            species.admits(genome.table().shape()).map(|()| thing).map_err(|why| format!("genome {why}"))
        }
        _ => Ok(thing),
    }
}
