//! What a world's map and its `[[place]]` entries put down, and the values that they imply.

use std::collections::BTreeMap;

use crate::config::text::source::Origin;
use crate::config::world::layout::{Layout, outside};
use crate::config::world::stated::Placed;
use crate::config::{KeyTable, MAX_COLOURS, Path, Place, Thing, Value, World, advice, excerpt, plain};
use crate::error::Result;
use crate::hex::Drawing;

/// Each critter that an area puts down is kept in a list.
const MAX_PLACES: usize = 1 << 20;

impl World {
    pub(in crate::config) fn lay_out(&mut self) -> Result<Layout> {
        let mut layout = Layout::new(&self.species);
        let map = self.extent.map.clone();
        if !map.trim().is_empty() {
            let origin = self.stated.origin(&Path::of(KeyTable::World, "map")).unwrap_or_default();
            let drawing =
                Drawing::parse(&map).map_err(|(line, why)| origin.below(line).error(format!("world.map {why}")))?;
            self.take_size(&drawing, &origin)?;
            layout.draw(&drawing, self, |y| origin.below(Drawing::line_of_row(&map, y)))?;
        }
        layout.place(self.stated.places.as_deref().unwrap_or_default(), self)?;
        self.check_region_cells()?;
        Ok(layout)
    }

    /// Fills in the size, the counts and the colours that the map implies.
    pub(in crate::config) fn take_from_layout(&mut self) -> Result<()> {
        let layout = self.layout.clone();
        if let Some(drawn) = &layout.drawn {
            (self.extent.width, self.extent.height) = layout.size;
            let unstated = |table| !self.stated.has(&Path::of(table, "count"));
            self.plants.count = if unstated(KeyTable::Plants) { drawn.foods[0] } else { self.plants.count };
            let foods = (1..=self.foods.len()).filter(|&food| !self.stated.has(&self.food_path(food, None, "count")));
            for food in foods.collect::<Vec<_>>() {
                self.foods[food - 1].values.count = drawn.foods[food];
            }
            self.blocks.count = if unstated(KeyTable::Blocks) { drawn.blocks } else { self.blocks.count };
            for (number, &count) in drawn.critters.iter().enumerate() {
                if self.stating(&self.species[number], "count").is_none() {
                    self.species[number].count = count;
                }
            }
        }
        if let Some(origin) =
            self.stated.origin(&Path::of(KeyTable::Blocks, "colours")).filter(|_| self.blocks.colours < layout.colours)
        {
            return Err(origin.error(format!(
                "blocks.colours is {}, but a block of colour {} is put down",
                self.blocks.colours, layout.colours
            )));
        }
        self.blocks.colours = self.blocks.colours.max(layout.colours);
        Ok(())
    }

    fn take_size(&mut self, drawing: &Drawing, origin: &Origin) -> Result<()> {
        let (width, height) = (drawing.width(), drawing.height());
        if width.min(height) < 3 {
            return Err(origin.error(format!("world.map is {width} by {height}, but must be at least 3 by 3")));
        }
        for (key, drawn) in [("width", width), ("height", height)] {
            let path = Path::of(KeyTable::World, key);
            if let Some((value, origin)) =
                self.stated.values.get(&path).filter(|(value, _)| *value != Value::Whole(drawn.into()))
            {
                return Err(origin.error(format!("{path} is {value}, but the map sets it to {drawn}; leave it out")));
            }
        }
        (self.extent.width, self.extent.height) = (width, height);
        Ok(())
    }
}

impl Layout {
    /// `origin` tells where a row is drawn.
    fn draw(&mut self, drawing: &Drawing, world: &World, origin: impl Fn(u16) -> Origin) -> Result<()> {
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
    fn place(&mut self, places: &[Placed], world: &World) -> Result<()> {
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
}

/// What a world file means by `what`, and by `colour`, which counts from 1.
pub(in crate::config) fn thing_named(what: &str, colour: Option<u8>, world: &World) -> Result<Thing, String> {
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
    let Placed { heading, strength, sex, .. } = *placed;
    let Thing::Critter(number) = thing else {
        return match heading.is_none()
            && strength.is_none()
            && placed.genome.is_none()
            && placed.genes.is_empty()
            && sex.is_none()
        {
            true => Ok(Place::plain(thing, placed.area.first)),
            false => Err(format!(
                "only a critter has a heading, strength or genome, genes or a sex, but this is a {}",
                plain(&placed.what)
            )),
        };
    };
    let species = &world.species()[usize::from(number)];
    let cap = species.values_of(None).cap();
    if sex.is_some() && !species.sexes {
        return Err(format!("a {} has no sex; add sexes = true", species.name));
    } else if let Some(strength) = strength.filter(|&strength| strength > cap) {
        return Err(format!("strength is {strength}, but a {} can have at most {cap}", species.name));
    }
    let genome =
        placed.genome.as_ref().map(|genome| species.fit(genome)).transpose().map_err(|why| format!("genome {why}"))?;
    let genes = world.given_genotypes(number.into(), &placed.genes)?;
    Ok(Place { thing, at: placed.area.first, heading, strength, genome, genes, sex })
}
