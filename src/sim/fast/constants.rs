//! What a turn needs of each critter's own values. It is worked out once in a life, or when the critter's variant changes.

use crate::config::CritterValues;
use crate::sim::rules::bodies::plant_gain;
use crate::sim::rules::upkeep::{fee, millionths_a_tick};
use crate::sim::store::{CritterRef, DEAD, LivingSpecies, State, WorldView};

#[derive(Clone, Copy, Default)]
pub struct Constants {
    pub variant: usize,
    pub cap: i32,
    /// How many strengths, from the least that the fast turn takes, are too few to split at.
    pub fast_strengths: u32,
    pub eat_reward: i32,
    /// What a plant gives it where the world states no reward.
    pub plant_gain: i32,
    pub diet: f64,
    pub sight: u8,
    /// Whether any of its kin could be small enough for it to eat.
    pub may_hunt: bool,
}

impl Constants {
    pub fn new(variant: &LivingSpecies, values: &CritterValues, least_fast_strength: i32) -> Self {
        let split_at = Some(values.strength_to_split()).filter(|&strength| strength > 0);
        Self {
            variant: variant.variant_number,
            cap: values.cap(),
            fast_strengths: (split_at.unwrap_or(-DEAD) - least_fast_strength) as u32,
            eat_reward: values.eat_reward,
            plant_gain: plant_gain(values.diet, values.eat_reward),
            diet: values.diet,
            sight: values.sight,
            // Nobody is smaller than 1.
            may_hunt: values.prey_ratio > 0.0 && values.diet > 0.0 && values.size >= values.prey_ratio,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct KeptCritter {
    /// `None` until it has been worked out.
    id: Option<u64>,
    millionths_a_tick: u64,
    pub constants: Constants,
    /// The upkeep that is due in this tick.
    pub fee: i32,
}

/// By slot, for a species whose critters have values of their own.
#[derive(Default)]
pub struct KeptCritters(pub Vec<KeptCritter>);

impl Clone for KeptCritters {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl KeptCritters {
    /// A critter changes its variant only by moving into another region, so all this holds until its turn.
    pub fn begin_tick(&mut self, world: &State, species: usize, least_fast_strength: i32) {
        let (pedigrees, has_variants) = (world.pedigrees(species), world.species[species].all_variants().len() > 1);
        self.0.resize(pedigrees.len(), KeptCritter::default());
        for (slot, (kept, pedigree)) in self.0.iter_mut().zip(pedigrees).enumerate() {
            let critter = CritterRef { species, slot };
            if kept.id != Some(pedigree.id)
                || has_variants && kept.constants.variant != world.species(critter).variant_number
            {
                let values = world.values(critter);
                kept.constants = Constants::new(world.species(critter), &values, least_fast_strength);
                (kept.id, kept.millionths_a_tick) = (Some(pedigree.id), millionths_a_tick(&values));
            }
            kept.fee = fee(kept.millionths_a_tick, world.tick - pedigree.born);
        }
    }
}
