//! What a turn needs of each critter's own values. It is worked out once in a life, or when the critter's variant changes.

use crate::config::CritterValues;
use crate::sim::rules::bodies::plant_gain;
use crate::sim::rules::upkeep::{MILLION, millionths_a_tick, millionths_owed};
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

/// A critter's upkeep, counted on from tick to tick.
#[derive(Clone, Copy, Default)]
struct Upkeep {
    whole: i32,
    millionths: u32,
    /// The millionths that it has yet to pay.
    owed: u32,
}

impl Upkeep {
    fn new(values: &CritterValues, age: u64) -> Self {
        let a_tick = millionths_a_tick(values);
        Self {
            whole: (a_tick / MILLION) as i32,
            millionths: (a_tick % MILLION) as u32,
            owed: millionths_owed(a_tick, age) as u32,
        }
    }

    #[inline(always)]
    fn next_fee(&mut self) -> i32 {
        let is_due = self.owed + self.millionths >= MILLION as u32;
        self.owed = self.owed + self.millionths - MILLION as u32 * u32::from(is_due);
        self.whole + i32::from(is_due)
    }
}

#[derive(Clone, Copy, Default)]
pub struct KeptCritter {
    /// 0, which is nobody's, until it has been worked out.
    id: u64,
    upkeep: Upkeep,
    pub constants: Constants,
    /// The upkeep that is due in this tick.
    pub fee: i32,
    /// How far it sees in this tick, which in the dark is 0.
    pub sight: u8,
}

/// By slot, for a species whose critters have values of their own.
#[derive(Default)]
pub struct KeptCritters(pub Vec<KeptCritter>);

impl KeptCritters {
    /// Call it once in every tick. A critter moves only in its turn, so all this holds until then.
    pub fn begin_tick(&mut self, world: &State, species: usize, least_fast_strength: i32) {
        let (pedigrees, has_variants) = (world.pedigrees(species), world.species[species].all_variants().len() > 1);
        self.0.resize(pedigrees.len(), KeptCritter::default());
        for (slot, (kept, pedigree)) in self.0.iter_mut().zip(pedigrees).enumerate() {
            let critter = CritterRef { species, slot };
            if kept.id != pedigree.id || has_variants && kept.constants.variant != world.species(critter).variant_number
            {
                let values = world.values(critter);
                kept.constants = Constants::new(world.species(critter), &values, least_fast_strength);
                (kept.id, kept.sight) = (pedigree.id, values.sight);
                kept.upkeep = Upkeep::new(&values, world.tick - pedigree.born);
            }
            kept.fee = kept.upkeep.next_fee();
        }
        if let Some(zones) = world.zones().filter(|_| world.species[species].anatomy.eyes) {
            for (kept, body) in self.0.iter_mut().zip(world.bodies(species)) {
                kept.sight = kept.constants.sight * u8::from(!zones.is_dark(world.neighbours.grid_index(body.pose)));
            }
        }
    }
}
