//! The figures of a run's history that can be drawn as a line.

use crate::sim::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Series {
    Population,
    MeanStrength,
    MinStrength,
    MaxStrength,
    Meals,
    Births,
    Plants,
    Diversity,
    Agreement,
    Piles,
    LargestPile,
}

impl Series {
    /// Each with the name of its column in a table.
    pub const ALL: [(Self, &str); 11] = [
        (Self::Population, "population"),
        (Self::MeanStrength, "mean_strength"),
        (Self::MinStrength, "min_strength"),
        (Self::MaxStrength, "max_strength"),
        (Self::Meals, "meals_per_critter_tick"),
        (Self::Births, "births_per_critter_tick"),
        (Self::Plants, "plants"),
        (Self::Diversity, "diversity"),
        (Self::Agreement, "agreement"),
        (Self::Piles, "piles"),
        (Self::LargestPile, "largest_pile"),
    ];

    /// `None` where there was nobody, or it was not measured.
    pub fn at(self, point: &Point, species: usize) -> Option<f64> {
        let (tally, measures) = (&point.species[species], point.measures.as_deref());
        match self {
            Self::Population => Some(point.population(species)),
            Self::MeanStrength => tally.mean_strength(),
            Self::MinStrength => Some(tally.range?.0.into()),
            Self::MaxStrength => Some(tally.range?.1.into()),
            // No tick has led to the first point.
            Self::Meals => tally.meal_rate().filter(|_| point.tick > 0),
            Self::Births => tally.birth_rate().filter(|_| point.tick > 0),
            Self::Plants => Some(point.plants()),
            Self::Diversity => Some(measures?.heredity[species]?.diversity),
            Self::Agreement => Some(measures?.heredity[species]?.agreement),
            Self::Piles => Some(measures?.piles?.count.into()),
            Self::LargestPile => Some(measures?.piles?.largest.into()),
        }
    }

    /// `[tick, value]` for each point that has a value.
    pub fn line(self, points: &[Point], species: usize) -> impl Iterator<Item = [f64; 2]> {
        points.iter().filter_map(move |point| Some([point.tick as f64, self.at(point, species)?]))
    }
}
