//! What is measured of a taxon at one moment: its bodies, its range and its meals.

use crate::config::Thing;
use crate::hex::Cell;
use crate::sim::Run;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FoodSource {
    /// A plant or a named food.
    Plant(Thing),
    /// By its place among the taxa.
    Taxon(usize),
}

/// How many of each food were eaten. Older meals count for less.
#[derive(Clone, Debug, Default)]
pub struct Meals(pub Vec<(FoodSource, f64)>);

impl Meals {
    #[inline]
    pub fn add(&mut self, food: FoodSource, count: f64) {
        match self.0.iter_mut().find(|(known, _)| *known == food) {
            Some((_, total)) => *total = (*total + count).max(0.0),
            None => self.0.push((food, count.max(0.0))),
        }
    }

    pub fn subtract(&mut self, part: &Self) {
        part.0.iter().for_each(|&(food, count)| self.add(food, -count));
    }

    /// Halves their weight in about seven calls, and forgets a food of which next to nothing is left.
    pub fn fade(&mut self) {
        self.0.iter_mut().for_each(|(_, count)| *count *= 0.9);
        self.0.retain(|&(_, count)| count > 0.1);
    }

    /// Each food's share, the largest first.
    pub fn shares(&self) -> Vec<(FoodSource, f64)> {
        let total: f64 = self.0.iter().map(|(_, count)| count).sum();
        let eaten = self.0.iter().filter(|(_, count)| *count > 0.0);
        let mut shares: Vec<_> = eaten.map(|&(food, count)| (food, count / total)).collect();
        shares.sort_by(|a, b| b.1.total_cmp(&a.1));
        shares
    }

    /// The share that were critters. `None` without any meal.
    fn prey_share(&self) -> Option<f64> {
        let shares = self.shares();
        let prey = shares.iter().filter(|(food, _)| matches!(food, FoodSource::Taxon(_)));
        (!shares.is_empty()).then(|| prey.map(|(_, share)| share).sum())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Profile {
    pub population: u32,
    /// The mean of each value that evolves.
    pub values: Vec<(&'static str, f64)>,
    /// How many are in each region.
    pub regions: Vec<u32>,
    /// The half of the world that holds nine in ten of them, if any does.
    pub half: Option<&'static str>,
    pub meals: Meals,
}

impl Profile {
    /// Of the critters on some cells, who are of one species.
    pub fn of(run: &Run, cells: impl Iterator<Item = Cell>, meals: Meals) -> Self {
        let (world, mut in_halves) = (run.world(), [0; 4]);
        let mut profile = Self { regions: vec![0; world.regions().len()], meals, ..Self::default() };
        for cell in cells {
            profile.population += 1;
            for (place, (key, value)) in run.own_values_at(cell).into_iter().enumerate() {
                match profile.values.get_mut(place) {
                    Some((_, total)) => *total += value,
                    None => profile.values.push((key, value)),
                }
            }
            run.region_at(cell).into_iter().for_each(|region| profile.regions[region] += 1);
            in_halves[usize::from(cell.x >= world.width() / 2)] += 1;
            in_halves[2 + usize::from(cell.y >= world.height() / 2)] += 1;
        }
        profile.values.iter_mut().for_each(|(_, total)| *total /= f64::from(profile.population));
        // A hunter runs over many plants, which give it next to nothing.
        let use_of_plants = 1.0 - profile.value("diet").unwrap_or(0.0);
        let plants = profile.meals.0.iter_mut().filter(|(food, _)| matches!(food, FoodSource::Plant(_)));
        plants.for_each(|(_, count)| *count *= use_of_plants);
        let mut halves = ["west", "east", "north", "south"].into_iter().zip(in_halves);
        profile.half =
            halves.find(|&(_, count)| count >= 10 && 10 * count >= 9 * profile.population).map(|(name, _)| name);
        profile
    }

    pub fn value(&self, key: &str) -> Option<f64> {
        self.values.iter().find(|(name, _)| *name == key).map(|&(_, value)| value)
    }

    /// Whether it lives on meat. An evolved diet tells, or else its meals do, if it has had any.
    pub fn hunts(&self) -> Option<bool> {
        self.value("diet").or_else(|| self.meals.prey_share()).map(|share| share > 0.5)
    }
}
