//! What the charts of the present moment show, which no history holds.

use crate::config::EVOLVABLE;
use crate::sim::{HeritageCensus, Run};

/// Of a larger population, an even sample is taken.
pub const MOST_SAMPLED: usize = 3000;

#[derive(Clone, Default)]
pub struct Living {
    /// The critters of the species in which two or more values evolve.
    pub sample: Vec<Individual>,
    /// Whether that leaves some out.
    pub is_sampled: bool,
    pub heritages: HeritageCensus,
}

#[derive(Clone)]
pub struct Individual {
    pub id: u64,
    pub species: usize,
    /// By their place in [`EVOLVABLE`]. `None` for one that does not evolve.
    pub values: [Option<f64>; EVOLVABLE.len()],
}

impl Individual {
    /// By its key, if it evolves.
    pub fn value(&self, key: &str) -> Option<f64> {
        self.values[EVOLVABLE.iter().position(|value| value.key == key)?]
    }
}

impl Living {
    pub fn of(run: &Run) -> Self {
        let species = run.world().species().iter().enumerate().filter(|(_, species)| species.evolving().count() > 1);
        let population = |species: usize| run.census().species[species].population as usize;
        let is_sampled = species.clone().any(|(number, _)| population(number) > MOST_SAMPLED);
        let sample = species.flat_map(|(number, _)| {
            let step = population(number).div_ceil(MOST_SAMPLED).max(1);
            run.critters_of(number).step_by(step).map(|critter| {
                let own = run.own_values_at(critter.at);
                let value = |place: usize| Some(own.iter().find(|(key, _)| *key == EVOLVABLE[place].key)?.1);
                Individual { id: critter.id, species: critter.species, values: std::array::from_fn(value) }
            })
        });
        Self { sample: sample.collect(), is_sampled, heritages: run.heritage_census().unwrap_or_default() }
    }
}
