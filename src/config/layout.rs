//! What a world file puts down by hand: its map and its `[[place]]` list.

use std::collections::BTreeMap;

use super::source::Origin;
use super::stated::Placed;
use super::{MAX_COLOURS, Species, World, advice, excerpt, plain};
use crate::brain::{MAX_OTHER_FOODS, TraitTable};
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
    /// Another kind of plant, with its place among the world's named foods.
    Food(u8),
}

const BLOCK_SYMBOLS: [char; MAX_COLOURS as usize] = ['B', '2', '3', '4', '5', '6'];

pub(super) const FOOD_SYMBOLS: [char; MAX_OTHER_FOODS as usize] = ['+', '%', '&', '@', '=', '~', '^'];
/// Each critter that an area puts down is kept in a list.
const MAX_PLACES: usize = 1 << 20;

impl Thing {
    /// Its character in a map.
    pub(crate) fn symbol(self, species: &[Species]) -> char {
        match self {
            Self::Empty => '.',
            Self::Plant => '*',
            Self::Wall => '#',
            Self::Block(colour) => BLOCK_SYMBOLS[usize::from(colour)],
            Self::Food(number) => FOOD_SYMBOLS[usize::from(number)],
            Self::Critter(number) => species[usize::from(number)].symbol,
        }
    }

    #[inline(always)]
    pub(crate) const fn block_colour(self) -> Option<u8> {
        if let Self::Block(colour) = self { Some(colour) } else { None }
    }

    /// Its number as a food: 0 for a plant, and the named foods follow.
    #[inline(always)]
    pub(crate) const fn food(self) -> Option<usize> {
        match self {
            Self::Plant => Some(0),
            Self::Food(number) => Some(1 + number as usize),
            _ => None,
        }
    }

    /// The reverse of [`Self::food`].
    pub(crate) const fn of_food(food: usize) -> Self {
        if food == 0 { Self::Plant } else { Self::Food(food as u8 - 1) }
    }

    /// Every thing of a world with this many colours, named foods and species.
    pub(crate) fn all(colours: u8, foods: usize, species: usize) -> impl Iterator<Item = Self> + use<> {
        let named = (0..foods as u8).map(Self::Food).chain((0..species as u8).map(Self::Critter));
        [Self::Empty, Self::Plant, Self::Wall].into_iter().chain((0..colours).map(Self::Block)).chain(named)
    }
}

/// A thing put down by hand. What is not given is as for any founder.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub thing: Thing,
    pub at: Cell,
    pub heading: Option<Heading>,
    pub strength: Option<i32>,
    pub genome: Option<TraitTable>,
}

impl Place {
    pub fn plain(thing: Thing, at: Cell) -> Self {
        Self { thing, at, heading: None, strength: None, genome: None }
    }
}

/// A number for each thing.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    /// By food.
    pub foods: [u32; super::MAX_FOODS],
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
pub(super) struct Layout {
    /// The map, and the areas that hold no critters, in reading order.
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
    pub fn draw(&mut self, drawing: &Drawing, world: &World, origin: impl Fn(u16) -> Origin) -> Result<()> {
        let (species, foods) = (world.species(), world.foods());
        let legend: Vec<(char, Thing)> =
            Thing::all(MAX_COLOURS, foods.len(), species.len()).map(|thing| (thing.symbol(species), thing)).collect();
        for (cell, symbol) in drawing.cells() {
            let Some(&(_, thing)) = legend.iter().find(|&&(known, _)| known == symbol) else {
                let named = legend.iter().filter(|(_, thing)| matches!(thing, Thing::Critter(_) | Thing::Food(_)));
                let critters: String =
                    named.map(|&(symbol, thing)| format!(", {symbol} {}", world.name_of(thing))).collect();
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

    /// Areas of one thing may overlap, as walls that cross do.
    pub fn place(&mut self, places: &[Placed], world: &World) -> Result<()> {
        let (lattice, mut listed) = (world.lattice(), BTreeMap::new());
        for placed in places {
            let place = checked(placed, world).map_err(|why| placed.origin.error(why))?;
            let is_one_cell = placed.area.first == placed.area.last;
            let named = if is_one_cell { format!("at is {}", place.at) } else { format!("area is {}", placed.area) };
            if !lattice.contains(placed.area.last) {
                return Err(placed.origin.error(format!("{named}, {}", outside(lattice))));
            }
            let is_terrain_area = !is_one_cell && !matches!(place.thing, Thing::Critter(_));
            for at in placed.area.cells() {
                let drawn = self.map.get(lattice.index(at)).filter(|&&drawn| drawn != Thing::Empty);
                match drawn.or(listed.get(&at)) {
                    Some(&there) if is_terrain_area && there == place.thing => continue,
                    Some(_) => {
                        let which = if is_one_cell { "which".into() } else { format!("of which {at}") };
                        return Err(placed.origin.error(format!(
                            "{named}, {which} already holds something; two things cannot be on one cell"
                        )));
                    }
                    None if is_terrain_area => {
                        self.map.resize(lattice.area(), Thing::Empty);
                        self.map[lattice.index(at)] = place.thing;
                    }
                    None if self.places.len() == MAX_PLACES => {
                        return Err(placed
                            .origin
                            .error(format!("this is over the limit of {MAX_PLACES} things put down one by one")));
                    }
                    None => {
                        listed.insert(at, place.thing);
                        self.places.push(Place { at, ..place.clone() });
                    }
                }
                self.count(place.thing);
            }
        }
        Ok(())
    }

    /// The map's things in reading order, then the list's.
    pub fn things(&self, lattice: Lattice) -> impl Iterator<Item = Place> {
        let drawn = lattice.cells().zip(&self.map).filter(|&(_, &thing)| thing != Thing::Empty);
        drawn.map(|(at, &thing)| Place::plain(thing, at)).chain(self.places.iter().cloned())
    }
}

/// The end of a message about cells that a world does not have.
pub(super) fn outside(lattice: Lattice) -> String {
    format!("outside the world, whose cells run from [0, 0] to {}", Cell::new(lattice.width - 1, lattice.height - 1))
}

/// What a world file means by `what`, and by `colour`, which counts from 1.
pub(super) fn thing_named(what: &str, colour: Option<u8>, world: &World) -> Result<Thing, String> {
    let things = || Thing::all(1, world.foods().len(), world.species().len()).filter(|&thing| thing != Thing::Empty);
    match (things().find(|&thing| plain(world.name_of(thing)) == plain(what)), colour) {
        (Some(Thing::Block(_)), _) => Ok(Thing::Block(colour.unwrap_or(1).saturating_sub(1))),
        (Some(thing), None) => Ok(thing),
        (Some(_), Some(_)) => Err(format!("only a block has a colour, but this is a {what}")),
        (None, _) => {
            let named = things().filter(|thing| matches!(thing, Thing::Critter(_) | Thing::Food(_)));
            let known: Vec<&str> = named.map(|thing| world.name_of(thing)).chain(["plant", "block", "wall"]).collect();
            Err(format!("what is {:?}, which is not in this world; {}", excerpt(what), advice(what, &known)))
        }
    }
}

/// What a `[[place]]` puts on its first cell.
fn checked(placed: &Placed, world: &World) -> Result<Place, String> {
    let thing = thing_named(&placed.what, placed.colour, world)?;
    let Placed { heading, strength, .. } = *placed;
    let Thing::Critter(number) = thing else {
        return match heading.is_none() && strength.is_none() && placed.genome.is_none() {
            true => Ok(Place::plain(thing, placed.area.first)),
            false => {
                Err(format!("only a critter has a heading, strength or genome, but this is a {}", plain(&placed.what)))
            }
        };
    };
    let species = &world.species()[usize::from(number)];
    if let Some(strength) = strength.filter(|&strength| strength > species.cap()) {
        return Err(format!("strength is {strength}, but a {} can have at most {}", species.name, species.cap()));
    }
    let genome =
        placed.genome.as_ref().map(|genome| species.fit(genome)).transpose().map_err(|why| format!("genome {why}"))?;
    Ok(Place { thing, at: placed.area.first, heading, strength, genome })
}
