//! What has been eaten: lately in each region, and how much of it was poison.

use serde::{Deserialize, Serialize};

use crate::config::MAX_FOODS;
use crate::sim::store::State;

/// A diet is that of so many periods of so many ticks, the last of which may have only just begun.
const DIET_PERIODS: usize = 10;
const DIET_PERIOD: u64 = 20;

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

    /// By region, or once for a world that has none: each food's share of the recent meals.
    pub(in crate::sim) fn diets(&self, state: &State, foods: usize) -> Vec<Vec<f64>> {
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

/// The meals since tick 0 of all foods that are poison now, each where it is. `None` if no food is.
pub fn meals_of_poison(state: &State) -> Option<u64> {
    let zones = state.zones.as_ref()?;
    let foods = zones.meals.iter().zip(&zones.rewards).flat_map(|(meals, rewards)| meals.iter().zip(rewards));
    foods.filter(|(_, reward)| reward.is_some_and(|reward| reward < 0)).map(|(&meals, _)| meals).reduce(|a, b| a + b)
}
