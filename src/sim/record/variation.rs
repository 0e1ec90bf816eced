//! The measures of a world with regions, named foods, breeding groups or values that evolve.

use serde::{Deserialize, Serialize};

use super::groups::{self, BreedingGroups};
use crate::config::{EVOLVABLE, MAX_FOODS};
use crate::sim::store::{CritterRef, State};

/// A smaller breeding group is often one mutant and its young, who soon die out.
pub(crate) const LARGE_GROUP: usize = 5;
/// A diet is that of so many periods of so many ticks, the last of which may have only just begun.
const DIET_PERIODS: usize = 10;
const DIET_PERIOD: u64 = 20;

/// The mean of each value, by its place in [`EVOLVABLE`]. `None` if it does not evolve, or for nobody.
type Means = [Option<f64>; EVOLVABLE.len()];

/// How the critters differ from each other, and from place to place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Variation {
    pub species: Vec<SpeciesVariation>,
    /// By region.
    pub regions: Vec<RegionVariation>,
    /// By region, or once for a world that has none: each food's share of the recent meals of plants and named foods.
    /// It is empty where there were none.
    pub diets: Vec<Vec<f64>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SpeciesVariation {
    pub groups: u32,
    /// Those with at least [`LARGE_GROUP`] members.
    pub large_groups: u32,
    pub fst: Option<f64>,
    pub means: Means,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RegionVariation {
    /// Of all species.
    pub population: u32,
    /// Each is that of the first species there in which the value evolves.
    pub means: Means,
}

impl Variation {
    /// `None` for a world that has nothing of the kind.
    pub(in crate::sim) fn of(state: &State, earlier_meals: &EarlierMeals, foods: usize) -> Option<Self> {
        let varies = state.species.iter().any(|one| one.mate_within < 1.0 || one.evolving().next().is_some());
        if state.zones.is_none() && !varies {
            return None;
        }
        let by_region: Vec<_> = (0..state.species.len()).map(|species| groups::by_region(state, species)).collect();
        let region = |region: usize| {
            let critters = || by_region.iter().map(|regions| &regions[region]);
            let all: Vec<_> =
                critters().enumerate().map(|(species, there)| means(state, species, there.iter().copied())).collect();
            RegionVariation {
                population: critters().map(|there| there.len() as u32).sum(),
                means: std::array::from_fn(|place| all.iter().find_map(|means| means[place])),
            }
        };
        Some(Self {
            species: (0..state.species.len()).map(|species| SpeciesVariation::of(state, species)).collect(),
            regions: (0..by_region.first().map_or(0, Vec::len)).map(region).collect(),
            diets: earlier_meals.diets(state, foods),
        })
    }

    pub(super) fn add_region(&mut self, region: usize) {
        if self.regions.is_empty() {
            self.diets.clear();
        } else if region <= self.diets.len() && !self.diets.is_empty() {
            self.diets.insert(region, Vec::new());
        }
        self.regions.insert(region.min(self.regions.len()), RegionVariation { population: 0, means: Means::default() });
    }
}

impl SpeciesVariation {
    fn of(state: &State, species: usize) -> Self {
        let (groups, _) = BreedingGroups::sizes(state, species);
        Self {
            groups: groups.len() as u32,
            large_groups: groups.iter().filter(|&&size| size as usize >= LARGE_GROUP).count() as u32,
            fst: groups::fst(state, species),
            means: means(state, species, state.critters(species)),
        }
    }
}

fn means(state: &State, species: usize, critters: impl ExactSizeIterator<Item = CritterRef> + Clone) -> Means {
    let (mut means, found) = (Means::default(), groups::mean_values(state, species, critters).unwrap_or_default());
    state.species[species].evolving().zip(found).for_each(|((place, _), mean)| means[place] = Some(mean));
    means
}

/// Each zone's meals since tick 0 of each food, as they stood at the ends of the last periods, the oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct EarlierMeals(Vec<Vec<[u64; MAX_FOODS]>>);

impl EarlierMeals {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add_region(&mut self, region: usize) {
        self.0.iter_mut().for_each(|zones| zones.insert(zones.len().min(1 + region), [0; MAX_FOODS]));
    }

    /// To be called after each tick.
    pub(in crate::sim) fn follow(&mut self, state: &State) {
        if let Some(zones) = state.zones.as_ref().filter(|_| state.tick.is_multiple_of(DIET_PERIOD)) {
            let now = zones.meals.iter().map(|meals| std::array::from_fn(|food| meals[food])).collect();
            self.0.push(now);
            self.0.drain(..self.0.len().saturating_sub(DIET_PERIODS));
        }
    }

    fn diets(&self, state: &State, foods: usize) -> Vec<Vec<f64>> {
        let Some(zones) = state.zones.as_ref().filter(|_| foods > 1) else { return Vec::new() };
        let diet = |(zone, meals): (usize, &Vec<u64>)| {
            let oldest = self.0.first().filter(|_| self.0.len() == DIET_PERIODS);
            let before = oldest.and_then(|zones| zones.get(zone)).copied().unwrap_or_default();
            let recent = || (0..foods).map(|food| meals[food].saturating_sub(before[food]) as f64);
            let total: f64 = recent().sum();
            recent().filter(|_| total > 0.0).map(|meals| meals / total).collect()
        };
        zones.meals.iter().enumerate().skip(usize::from(zones.meals.len() > 1)).map(diet).collect()
    }
}
