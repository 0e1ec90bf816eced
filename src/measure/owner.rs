//! Whom a figure can be about: the whole world, a species, a region, a family, a food.

use std::sync::Arc;

use crate::config::{MAX_FOODS, Thing, World};

/// One of those for whom a series has a value.
#[derive(Clone, Default)]
pub struct Owner {
    /// By this the series finds its value.
    pub index: usize,
    /// Its name in a legend. `None` where there is no other owner to tell it from.
    pub name: Option<Arc<str>>,
    /// What follows the series' name in the name of a column.
    pub path: Vec<Arc<str>>,
    /// What stands before and after the series' name in a sentence.
    pub words: [String; 2],
    /// The name of its panel, where a topic has too many lines for one.
    pub panel: Option<String>,
    /// `None` leaves the colour to the series.
    pub hue: Option<Hue>,
    /// Whether it only repeats another owner under a shorter name, and so is not drawn.
    pub is_alias: bool,
}

/// What the colour of a line stands for.
#[derive(Clone, Copy, PartialEq)]
pub enum Hue {
    /// A species, or a named family.
    Numbered(usize),
    Region(usize),
    Food(usize),
    Matable,
    /// Nothing that the map shows.
    Ink,
    Muted,
}

impl Owner {
    pub fn numbered(index: usize, name: &str) -> Self {
        let (words, hue) = ([String::new(), format!(" of {name}")], Some(Hue::Numbered(index)));
        Self { index, name: Some(name.into()), path: vec![name.into()], words, hue, ..Self::default() }
    }

    /// The part of it that is in one region.
    pub fn in_region(&self, region: usize, world: &World) -> Self {
        let (name, [before, after]) = (world.regions()[region].name.clone(), self.words.clone());
        Self {
            index: pair(self.index, region),
            path: self.path.iter().cloned().chain([name.clone()]).collect(),
            words: [before, format!("{after} in {name}")],
            name: Some(name),
            hue: Some(Hue::Region(region)),
            ..self.clone()
        }
    }
}

/// Two numbers as one index. The second is under 256.
pub fn pair(first: usize, second: usize) -> usize {
    first << 8 | second
}

pub fn unpair(index: usize) -> (usize, usize) {
    (index >> 8, index & 255)
}

pub fn whole_world(_: &World) -> Vec<Owner> {
    vec![Owner::default()]
}

pub fn each_species(world: &World) -> Vec<Owner> {
    match world.species().len() {
        1 => whole_world(world),
        _ => world.species_names().enumerate().map(|(index, name)| Owner::numbered(index, name)).collect(),
    }
}

pub fn species_where(world: &World, holds: impl Fn(usize) -> bool) -> Vec<Owner> {
    each_species(world).into_iter().filter(|owner| holds(owner.index)).collect()
}

pub fn species_with_genomes(world: &World) -> Vec<Owner> {
    species_where(world, |species| world.species()[species].has_genome())
}

pub fn species_with_groups(world: &World) -> Vec<Owner> {
    species_where(world, |species| world.has_breeding_groups(species))
}

pub fn species_among_regions(world: &World) -> Vec<Owner> {
    if world.regions().len() > 1 { species_with_genomes(world) } else { Vec::new() }
}

/// Those in which the value at a place in `EVOLVABLE` evolves.
pub fn species_that_evolve(world: &World, place: usize) -> Vec<Owner> {
    species_where(world, |species| world.species()[species].evolving().any(|(own, _)| own == place))
}

pub fn each_region(world: &World) -> Vec<Owner> {
    (0..world.regions().len()).map(|region| Owner::default().in_region(region, world)).collect()
}

pub fn world_with_families(world: &World) -> Vec<Owner> {
    if world.families().is_empty() { Vec::new() } else { whole_world(world) }
}

pub fn named_families(world: &World) -> Vec<Owner> {
    world.family_names().enumerate().map(|(index, name)| Owner::numbered(index, name)).collect()
}

/// The whole world, if any food is poison anywhere in it.
pub fn world_with_poison(world: &World) -> Vec<Owner> {
    let is_poison = |food, zone| world.reward(food, zone).is_some_and(|reward| reward < 0);
    let has_poison =
        (0..=world.foods().len()).any(|food| (0..=world.regions().len()).any(|zone| is_poison(food, zone)));
    if has_poison && world.has_zones() { whole_world(world) } else { Vec::new() }
}

/// Or, in a world without regions, each food. There are none where plants are the only food. The index is the region
/// times [`MAX_FOODS`], plus the food.
pub fn each_food_in_each_region(world: &World) -> Vec<Owner> {
    let places = if world.regions().is_empty() { whole_world(world) } else { each_region(world) };
    let owner = |food: usize, place: &Owner| {
        let name: Arc<str> = world.name_of(Thing::of_food(food)).into();
        Owner {
            index: place.index * MAX_FOODS + food,
            name: place.name.clone().or(Some(name.clone())),
            words: [format!("{name}'s "), place.words[1].clone()],
            // A line for each food in each region would be too many for one chart.
            panel: place.name.as_ref().map(|_| name.to_string()),
            path: place.path.iter().cloned().chain([name]).collect(),
            hue: place.hue.or(Some(Hue::Food(food))),
            is_alias: false,
        }
    };
    let foods = (0..=world.foods().len()).filter(|_| !world.foods().is_empty());
    foods.flat_map(|food| places.iter().map(move |place| owner(food, place))).collect()
}
