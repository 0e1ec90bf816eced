//! A piler's turn with one branch: whether it may have work. Nearly always it can only wander.

use std::hint::select_unpredictable as select;
use std::sync::atomic::Ordering::Relaxed;

use super::deciders::{ByBrain, Decider, DecisionInputs};
use super::draws::Chance;
use super::tables::Tables;
use crate::brain::{Action, Brain, Luck, POSITIONS, Piler, Senses, Texture};
use crate::sim::store::PackedThing;

pub struct ByPiler;

impl Decider for ByPiler {
    #[inline(always)]
    fn decide(&self, situation: DecisionInputs<impl Fn(usize) -> PackedThing>) -> usize {
        let DecisionInputs { herd, tables, turn, ref thing_at, .. } = situation;
        let (piler, slot) = (&tables.piler, turn.slot as usize);
        // The dead count as hungry.
        if i64::from(herd.bodies[slot].strength.load(Relaxed)) < piler.hungry_below.into() {
            std::hint::cold_path();
            return ByBrain(piler).decide(situation);
        }
        let (ahead, [right, left]) = (thing_at(0), [thing_at(Piler::SIDES[0]), thing_at(Piler::SIDES[1])]);
        let (load, is_block) = (herd.columns.load(slot), |thing: PackedThing| thing.colour().is_some());
        let could_drop = (ahead == PackedThing::EMPTY) & (is_block(right) | is_block(left));
        let could_work = select(load.is_some(), could_drop, is_block(ahead));
        situation.world.with_memory(
            turn.critter(herd.species.number),
            #[inline(always)]
            |memory, luck| {
                if could_work & !Piler::recover(memory) {
                    let mut senses = Senses { load, ..Senses::new([Texture::Empty; POSITIONS]) };
                    for (position, thing) in [(0, ahead), (Piler::SIDES[0], right), (Piler::SIDES[1], left)] {
                        (senses.textures[position], senses.blocks[position]) = (tables.texture(thing), thing.colour());
                    }
                    if let Some(action) = piler.work(&senses) {
                        piler.learn(action, 0, memory);
                        return Tables::column(action, load.is_some());
                    }
                }
                wander(tables.straying, tables.texture(ahead), luck)
            },
        )
    }
}

/// It makes the draws of each way that the turn may go, and keeps those of the way that it does.
#[inline(always)]
fn wander(straying: Chance, ahead: Texture, luck: &mut Luck) -> usize {
    let turn_if_blocked = 1 + luck.copy().below(5) as usize;
    let strays = straying.draw(luck);
    let mut after_straying = luck.copy();
    let turn_if_straying = 1 + after_straying.below(5) as usize;
    let is_blocked = Piler::is_blocked_by(ahead);
    *luck = select(strays & !is_blocked, after_straying, luck.copy());
    select(is_blocked, turn_if_blocked, select(strays, turn_if_straying, Action::Move.index()))
}
