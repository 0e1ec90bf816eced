//! The measures of a world with regions, named foods, breeding groups or values that evolve.

use serde::{Deserialize, Serialize};

use super::groups::{self, BreedingGroups};
use super::meals::EarlierMeals;
use super::scale::Scale;
use crate::config::EVOLVABLE;
use crate::sim::store::{CritterRef, State};

/// A smaller breeding group is often one mutant and its young, who soon die out.
pub(crate) const LARGE_GROUP: usize = 5;

/// The mean of each value, by its place in [`EVOLVABLE`]. `None` if it does not evolve, or for nobody. It ends with the
/// last value that evolves.
type Means = Vec<Option<f64>>;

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
    /// The same in each region, where the world has several species.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub regional_means: Vec<Means>,
    /// Laid out as `means` is: how many critters are in each class of the value's [`Scale`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub distributions: Vec<Option<Vec<u32>>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RegionVariation {
    /// Of all species.
    pub population: u32,
    /// Each is that of the world's first species in which the value evolves, even if none of it is there.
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
            let mean = |place: usize| {
                let species = first_to_evolve(state, place)?;
                groups::mean_value(state, place, by_region[species][region].iter().copied())
            };
            let mut means: Means = (0..EVOLVABLE.len()).map(mean).collect();
            while means.pop_if(|mean| mean.is_none()).is_some() {}
            RegionVariation { population: by_region.iter().map(|regions| regions[region].len() as u32).sum(), means }
        };
        let species = |(species, regions): (usize, &Vec<_>)| SpeciesVariation::of(state, species, regions);
        Some(Self {
            species: by_region.iter().enumerate().map(species).collect(),
            regions: (0..by_region.first().map_or(0, Vec::len)).map(region).collect(),
            diets: earlier_meals.diets(state, foods),
        })
    }

    /// Makes room for a region that did not exist when this was measured.
    pub(in crate::sim) fn add_region(&mut self, region: usize) {
        if self.regions.is_empty() {
            self.diets.clear();
        } else if region <= self.diets.len() && !self.diets.is_empty() {
            self.diets.insert(region, Vec::new());
        }
        self.regions.insert(region.min(self.regions.len()), RegionVariation { population: 0, means: Means::new() });
        for means in self.species.iter_mut().map(|one| &mut one.regional_means).filter(|means| region < means.len()) {
            means.insert(region, Means::new());
        }
    }
}

/// The species that a region's mean of a value is about.
pub(in crate::sim) fn first_to_evolve(state: &State, place: usize) -> Option<usize> {
    state.species.iter().position(|species| species.evolving().any(|(own, _)| own == place))
}

impl SpeciesVariation {
    fn of(state: &State, species: usize, by_region: &[Vec<CritterRef>]) -> Self {
        let (groups, _) = BreedingGroups::sizes(state, species);
        let means_there =
            |there: &Vec<_>| by_place(state, species, |place| groups::mean_value(state, place, there.iter().copied()));
        let distribution = |place: usize| {
            let scale = Scale::of(state.species.iter().map(|one| &**one), place);
            Some(scale.distribution(groups::values(state, place, state.critters(species))))
        };
        Self {
            groups: groups.len() as u32,
            large_groups: groups.iter().filter(|&&size| size as usize >= LARGE_GROUP).count() as u32,
            fst: groups::fst(state, species),
            means: by_place(state, species, |place| groups::mean_value(state, place, state.critters(species))),
            regional_means: by_region.iter().filter(|_| state.species.len() > 1).map(means_there).collect(),
            distributions: by_place(state, species, distribution),
        }
    }
}

/// A figure for each value that evolves in a species, at its place in [`EVOLVABLE`].
fn by_place<T>(state: &State, species: usize, figure: impl Fn(usize) -> Option<T>) -> Vec<Option<T>> {
    let mut figures = Vec::new();
    for (place, _) in state.species[species].evolving() {
        figures.resize_with(place, || None);
        figures.push(figure(place));
    }
    figures
}
