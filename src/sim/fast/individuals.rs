//! The fast turn for critters that differ within their species: in sex, in size and diet, or in their forms' costs.
//!
//! A cell's byte does not tell what one of its own kind is to such a critter, so it looks each of those up.

use std::hint::select_unpredictable as select;

use super::constants::Constants;
use super::deciders::{Decider, DecisionInputs, choose_by_cells, choose_by_rows};
use super::sums::{PackedSums, TextureFactor};
use super::tables::{BUMP, EAT_PREY, Tables, Updates};
use crate::brain::{Action, POSITIONS, Stimulus, Texture, touch_row};
use crate::sim::rules::bodies::{can_eat_kin, plant_gain};
use crate::sim::rules::deciding::random_action;
use crate::sim::rules::mating::are_of_opposite_sex;
use crate::sim::store::{CritterRef, PackedThing, WorldView};

pub struct ByIndividual;

impl Decider for ByIndividual {
    const HAS_OWN_VALUES: bool = true;

    #[inline(always)]
    fn updates<'a>(&self, tables: &'a Tables, constants: &Constants) -> &'a [Updates; 16] {
        &tables.variants_updates[constants.variant]
    }

    #[inline(always)]
    fn plant_gain(&self, constants: &Constants, reward: i32) -> i32 {
        plant_gain(constants.diet, reward)
    }

    #[inline(always)]
    fn decide(&self, situation: DecisionInputs<impl Fn(usize) -> PackedThing>) -> usize {
        let DecisionInputs { herd, constants, tables, turn, .. } = situation;
        let (species, critter) = (&herd.species.all_variants()[constants.variant], turn.critter(herd.species.number));
        let tells_kin_apart = constants.may_hunt | species.sexes | species.anatomy.hunters;
        if !tells_kin_apart {
            return match herd.columns.genome(critter.slot, species.genome_shape) {
                Some(genome) if !species.decide_randomly => choose_by_cells(genome, species.eyes, situation),
                _ => random_action(species, turn.tie_break).index(),
            };
        }
        let (world, thing_at) = (&*situation.world, &situation.thing_at);
        let (own_kind, mut rows, mut kin) = (PackedThing::critter(critter.species, true).0, [0; POSITIONS], 0u32);
        for (position, row) in rows.iter_mut().enumerate() {
            *row = tables.genome_row(thing_at(position), position);
            kin |= u32::from(thing_at(position).0 | 1 == own_kind) << position;
        }
        // One that decides at random only needs to know what it may move into.
        kin &= if species.decide_randomly { 1 } else { u32::MAX };

        let offsets = &world.shared.neighbours.neighbourhood(turn.neighbourhood as u8).offsets;
        let mut moving = Action::Move.index();
        while kin != 0 {
            let position = kin.trailing_zeros() as usize;
            kin &= kin - 1;
            let other =
                CritterRef { slot: world.occupant_slot(offsets.at(turn.grid_index, position)) as usize, ..critter };
            let (is_prey, is_of_same_sex) = (
                constants.may_hunt && can_eat_kin(world, &world.values(critter), other),
                !are_of_opposite_sex(world, critter, other),
            );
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

        let action = match herd.columns.classic_genomes.get(critter.slot) {
            _ if species.decide_randomly => random_action(species, turn.tie_break).index(),
            Some(&genome) => {
                PackedSums::new(genome, |position| TextureFactor::of_row(rows[position])).choose(turn.tie_break)
            }
            None => choose_by_rows(herd.columns.genomes[critter.slot].as_ref(), rows, species.eyes, &situation),
        };
        select(action == Action::Move.index(), moving, action)
    }
}
