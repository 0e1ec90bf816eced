//! Evolving values: what `evolves` names is each critter's own, comes from either parent, and changes in small steps.

use crate::brain::Luck;
use crate::config::{OwnValues, Step};
use crate::sim::store::LivingSpecies;

/// An offspring's values, from those of its parents. After a split or without crossover, both are the same.
pub fn inherit_values(species: &LivingSpecies, parents: [&OwnValues; 2], luck: &mut Luck) -> OwnValues {
    let mut own = *parents[0];
    for (place, evolving) in species.evolving() {
        let mut value = parents[luck.below(2) as usize].0[place];
        if species.evolve && luck.chance(species.step_rate) {
            value = match evolving.step {
                Step::One => value + if luck.chance(0.5) { 1.0 } else { -1.0 },
                Step::Factor => value * libm::exp(species.step_size * luck.normal()),
            };
        }
        let range = species.range_of(evolving);
        own.0[place] = value.clamp(*range.start(), *range.end());
    }
    own
}
