//! The fast turn for critters that differ within their species: in sex, in size and diet, or in their forms' costs.
//!
//! A cell's byte does not tell what one of its own kind is to such a critter, so it looks each of those up.

use std::hint::select_unpredictable as select;

use super::deciders::{Decider, Situation, pay_upkeep_quickly, seen_by};
use super::tables::{BUMP, EAT_PREY, Limits, Tables};
use crate::brain::{Action, POSITIONS, Stimulus, Texture, touch_row};
use crate::sim::rules::bodies::can_eat_kin;
use crate::sim::rules::deciding::random_action;
use crate::sim::rules::mating::are_of_opposite_sex;
use crate::sim::store::{Acting, CritterRef, PackedThing, SharedHerd, View};

pub struct ByIndividual;

impl Decider for ByIndividual {
    #[inline(always)]
    fn begin_turn(&self, world: &mut Acting, herd: &SharedHerd, tables: &Tables, critter: CritterRef) {
        pay_upkeep_quickly(world, herd, tables, critter);
    }

    #[inline(always)]
    fn limits<'a>(&self, world: &Acting, tables: &'a Tables, critter: CritterRef) -> Limits<'a> {
        tables.limits_of(world.species(critter).variant_number, &world.values(critter))
    }

    #[inline(always)]
    fn decide(&self, situation: Situation<impl Fn(usize) -> PackedThing>) -> usize {
        let Situation { world, herd, tables, turn, thing_at, .. } = situation;
        let (world, critter) = (&*world, turn.critter(herd.species.number));
        let (species, values) = (world.species(critter), world.values(critter));
        let (own_kind, mut rows, mut kin) = (PackedThing::critter(critter.species, true).0, [0; POSITIONS], 0u32);
        for (position, row) in rows.iter_mut().enumerate() {
            *row = tables.genome_row(thing_at(position), position);
            kin |= u32::from(thing_at(position).0 | 1 == own_kind) << position;
        }
        // One that decides at random only needs to know what it may move into. Nobody is smaller than 1.
        let may_hunt = (values.prey_ratio > 0.0) & (values.diet > 0.0) & (values.size >= values.prey_ratio);
        kin &= if species.decide_randomly { 1 } else { u32::MAX };
        kin &= select(may_hunt | species.sexes | species.anatomy.hunters, u32::MAX, 0);

        let offsets = &world.shared.neighbours.neighbourhood(turn.neighbourhood as u8).offsets;
        let mut moving = Action::Move.index();
        while kin != 0 {
            let position = kin.trailing_zeros() as usize;
            kin &= kin - 1;
            let other =
                CritterRef { slot: world.occupant_slot(offsets.at(turn.grid_index, position)) as usize, ..critter };
            let (is_prey, is_of_same_sex) =
                (can_eat_kin(world, &values, other), !are_of_opposite_sex(world, critter, other));
            if is_prey && species.anatomy.prey {
                rows[position] = species.anatomy.row(Stimulus::Prey { position });
            } else if species.anatomy.hunters && can_eat_kin(world, &world.values(other), critter) {
                rows[position] = species.anatomy.row(Stimulus::Hunter { position });
            } else if is_prey || is_of_same_sex {
                rows[position] = touch_row(position, if is_prey { Texture::Soft } else { Texture::Fuzzy });
            }
            if position == 0 && (is_prey || is_of_same_sex) {
                moving = if is_prey { EAT_PREY } else { BUMP };
            }
        }

        let action = match world.genome(critter).filter(|_| !species.decide_randomly) {
            Some(genome) => {
                let mut sums = genome.sums(rows);
                if species.eyes {
                    sums += genome.sums(seen_by(world, tables, critter, turn.grid_index));
                }
                sums.choose(turn.tie_break)
            }
            None => random_action(species, turn.tie_break).index(),
        };
        select(action == Action::Move.index(), moving, action)
    }
}
