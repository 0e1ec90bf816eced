//! Evolving values: what `evolves` names is each critter's own, comes from either parent, and changes in small steps.

use crate::brain::Luck;
use crate::config::{OwnValues, StepKind};
use crate::sim::store::LivingSpecies;

/// An offspring's values, from those of its parents. After a split or without crossover, both are the same.
pub fn inherit_values(species: &LivingSpecies, parents: [&OwnValues; 2], luck: &mut Luck) -> OwnValues {
    let mut values = *parents[0];
    for own in &species.own_values {
        let value = parents[luck.below(2) as usize].0[own.place];
        let value = match own.step.filter(|_| species.evolve && luck.chance(species.step_rate)) {
            None => value,
            Some((StepKind::One, _)) => value + if luck.chance(0.5) { 1.0 } else { -1.0 },
            Some((StepKind::Factor, size)) => value * libm::exp(size * luck.normal()),
            Some((StepKind::Amount, size)) => value + size * luck.normal(),
        };
        values.0[own.place] = value.clamp(*own.range.start(), *own.range.end());
    }
    values
}
