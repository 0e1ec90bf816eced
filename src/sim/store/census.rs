//! The figures of the world and of each species, as they are between ticks.

/// The world's figures now. They are kept up as it runs, so asking costs nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// In the order of [`World::species_names`](crate::World::species_names).
    pub species: Vec<Figures>,
    /// The plants, named foods too.
    pub plants: u32,
    /// The blocks, carried ones too.
    pub blocks: u32,
}

/// A species' figures now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Figures {
    /// The critters alive.
    pub population: u32,
    /// Their strengths, added up.
    pub total_strength: u64,
    /// The strength of the weakest; 0 for nobody.
    pub min_strength: u32,
    /// The strength of the strongest; 0 for nobody.
    pub max_strength: u32,
    /// Since tick 0.
    pub births: u64,
    /// Since tick 0. Being replaced is a death.
    pub deaths: u64,
    /// Since tick 0.
    pub meals: u64,
}

impl Figures {
    /// `None` for nobody.
    pub fn mean_strength(&self) -> Option<f64> {
        (self.population > 0).then(|| self.total_strength as f64 / f64::from(self.population))
    }

    /// The figures of two groups together.
    pub(super) fn join(self, other: Self) -> Self {
        let weakest = |group: &Self| if group.population > 0 { group.min_strength } else { u32::MAX };
        let population = self.population + other.population;
        Self {
            population,
            total_strength: self.total_strength + other.total_strength,
            min_strength: if population > 0 { weakest(&self).min(weakest(&other)) } else { 0 },
            max_strength: self.max_strength.max(other.max_strength),
            births: self.births + other.births,
            deaths: self.deaths + other.deaths,
            meals: self.meals + other.meals,
        }
    }
}

impl Census {
    /// All species together.
    pub fn total(&self) -> Figures {
        self.species.iter().copied().fold(Figures::default(), Figures::join)
    }

    /// Changes with any meal, birth or change of strength: without the first two, strength only falls.
    pub(in crate::sim) fn activity(&self) -> (u64, u64) {
        self.species.iter().fold((0, 0), |(events, strength), figures| {
            (events + figures.meals + figures.births, strength + figures.total_strength)
        })
    }
}
