//! A world's foods and regions: which cells a region has, what grows where, and what it is worth there.

use crate::brain::Vocabulary;
use crate::config::keys::critters::{Food, Plants, Region};
use crate::config::{KeyTable, Path, Thing, Value, World, excerpt};
use crate::error::Result;
use crate::hex::{Cell, Drawing};

/// Where one food grows towards one count: in a region, or in all cells whose region has no count for it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Growth {
    pub food: usize,
    /// Zone 0 is all that lies in no region, and the regions follow.
    pub zones: Vec<usize>,
    pub count: u32,
    pub regrow: f64,
}

impl World {
    /// In order of name.
    pub(crate) fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The named foods, in order of name.
    pub(crate) fn foods(&self) -> &[Food] {
        &self.foods
    }

    /// In order of name.
    pub fn region_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.regions.iter().map(|region| &*region.name)
    }

    /// What a world file calls a thing, such as `wall` or the name of a food or species.
    ///
    /// # Panics
    /// If this world has no such food or species.
    pub fn name_of(&self, thing: Thing) -> &str {
        match thing {
            Thing::Empty => "empty",
            Thing::Plant => "plant",
            Thing::Wall => "wall",
            Thing::Block(_) => "block",
            Thing::Food(number) => &self.foods[usize::from(number)].name,
            Thing::Critter(number) => &self.species[usize::from(number)].name,
        }
    }

    pub(crate) fn vocabulary(&self, species: usize) -> Vocabulary {
        let species = &self.species[species];
        let named = |&food: &u8| (1 + usize::from(food), self.foods[usize::from(food)].name.clone());
        let food = match (species.eats("plant"), species.eats.len() - species.named_foods.len()) {
            (true, 1) => "a plant",
            (true, _) => "food",
            (false, _) => "prey",
        };
        Vocabulary { anatomy: species.anatomy(), food, named_foods: species.named_foods.iter().map(named).collect() }
    }

    /// Every thing that this world can hold.
    pub fn things(&self) -> impl Iterator<Item = Thing> + use<> {
        Thing::all(self.blocks.colours, self.foods.len(), self.species.len())
    }

    pub(crate) fn has_zones(&self) -> bool {
        !(self.regions.is_empty() && self.foods.is_empty())
    }

    pub(in crate::config) fn food(&self, food: usize) -> &Plants {
        food.checked_sub(1).map_or(&self.plants, |named| &self.foods[named].values)
    }

    /// The path of a food's key, in a region or for the whole world.
    pub(crate) fn food_path(&self, food: usize, region: Option<&Region>, key: &str) -> Path {
        let (food, region) =
            (food.checked_sub(1).map(|named| &self.foods[named].name), region.map(|region| &region.name));
        Path { food: food.cloned(), region: region.cloned(), ..Path::of(KeyTable::Plants, key) }
    }

    /// What a region states of a food.
    fn local(&self, food: usize, region: &Region, key: &str) -> Option<&Value> {
        self.stated.values.get(&self.food_path(food, Some(region), key)).map(|(value, _)| value)
    }

    /// A food's values in a region, which are the whole world's where it states none.
    fn food_in(&self, food: usize, region: &Region) -> Plants {
        let mut values = self.food(food).clone();
        for key in Plants::KEYS {
            self.local(food, region, key.name).into_iter().for_each(|value| values.set(key.name, value));
        }
        values
    }

    /// What a food gives in a zone, in place of the eater's `eat_reward`.
    pub(crate) fn reward(&self, food: usize, zone: usize) -> Option<i32> {
        zone.checked_sub(1).map_or(self.food(food).reward, |region| self.food_in(food, &self.regions[region]).reward)
    }

    /// The regions' counts count towards a food's own, and the rest of it grows elsewhere.
    pub(crate) fn growths(&self) -> Vec<Growth> {
        let mut growths = Vec::new();
        for food in 0..=self.foods.len() {
            let Plants { count, regrow, .. } = *self.food(food);
            let mut elsewhere = Growth { food, zones: vec![0], count, regrow };
            for (zone, region) in (1..).zip(&self.regions) {
                if self.local(food, region, "count").is_none() {
                    elsewhere.zones.push(zone);
                    continue;
                }
                let Plants { count, regrow, .. } = self.food_in(food, region);
                elsewhere.count = elsewhere.count.saturating_sub(count);
                growths.push(Growth { food, zones: vec![zone], count, regrow });
            }
            growths.push(elsewhere);
        }
        growths
    }

    /// The cells of a region at the start. Some may come twice.
    pub(crate) fn cells_of(&self, region: &Region) -> Vec<Cell> {
        let drawn = Drawing::parse(&region.map).ok();
        let drawn = drawn.iter().flat_map(Drawing::cells).filter(|&(_, symbol)| symbol != '.').map(|(cell, _)| cell);
        region.area.into_iter().flat_map(|area| area.cells()).chain(drawn).collect()
    }

    pub(crate) fn region_path(&self, region: &Region, key: &str) -> Path {
        Path { region: Some(region.name.clone()), ..Path::of(KeyTable::Regions, key) }
    }

    /// Checks that regions lie within the world, and apart.
    pub(in crate::config) fn check_region_cells(&self) -> Result<()> {
        let (lattice, mut owners) = (self.lattice(), Vec::new());
        for (zone, region) in (1u8..).zip(&self.regions) {
            let fault = |key: &str, why: String| {
                let path = self.region_path(region, key);
                self.stated.origin(&path).unwrap_or_default().error(format!("{path} {why}"))
            };
            if let Some(area) = region.area.filter(|area| !lattice.contains(area.last)) {
                return Err(fault("area", format!("is {area}, {}", super::layout::outside(lattice))));
            }
            let drawing = Drawing::parse(&region.map).map_err(|(_, why)| fault("map", why))?;
            let (drawn, due) = ((drawing.width(), drawing.height()), (lattice.width, lattice.height));
            if drawn != (0, 0) && drawn != due {
                return Err(fault(
                    "map",
                    format!("is {} by {}, but the world is {} by {}", drawn.0, drawn.1, due.0, due.1),
                ));
            }
            owners.resize(lattice.area(), 0);
            for cell in self.cells_of(region) {
                let other = std::mem::replace(&mut owners[lattice.index(cell)], zone);
                if other != 0 && other != zone {
                    let key = if region.area.is_some_and(|area| area.contains(cell)) { "area" } else { "map" };
                    let other = excerpt(&self.regions[usize::from(other) - 1].name);
                    return Err(fault(
                        key,
                        format!("has {cell}, as does the region {other}; a cell lies in one region at most"),
                    ));
                }
            }
        }
        Ok(())
    }

    pub(in crate::config) fn check_local_growth(&self) -> Result<()> {
        for (region, food) in
            self.regions.iter().flat_map(|region| (0..=self.foods.len()).map(move |food| (region, food)))
        {
            if self.local(food, region, "regrow").is_some() && self.local(food, region, "count").is_none() {
                let [regrow, count] = ["regrow", "count"].map(|key| self.food_path(food, Some(region), key));
                let origin = self.stated.origin(&regrow).unwrap_or_default();
                return Err(origin.error(format!("{regrow} needs {count}, the number that it grows towards")));
            }
        }
        Ok(())
    }
}
