//! One critter's turn: sense, decide, act. Nearly all of a run's time goes here.
//!
//! What critters do is as good as random, so a branch on it would be mispredicted every other
//! turn. The common outcomes are therefore looked up and selected; the rest go to `encounter`.

use std::hint::select_unpredictable as select;
use std::sync::atomic::Ordering::Relaxed;

use rand_pcg::Pcg64Mcg;

use super::Kind;
use super::acting::{Arena, Troop};
use super::encounter::Deeds;
use super::rules::{Effect, FUMBLE};
use crate::brain::{ACTIONS, Action, Brain, Luck, POSITIONS, Senses, scale};

/// A critter's place in the order, with what is known before its turn comes.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Turn {
    pub slot: u32,
    /// Its spot in the grid.
    pub here: u32,
    pub ring: u32,
    /// For breaking a tie.
    pub luck: u32,
}

type Around = [Kind; POSITIONS];

impl Arena<'_> {
    /// Returns how many ate a plant; their slots are the first of `grazers`.
    pub(super) fn take_turns(
        &self,
        troop: &Troop,
        turns: &[Turn],
        grazers: &mut [u32],
        deeds: &mut Deeds,
        rng: &mut Pcg64Mcg,
    ) -> usize {
        let (low, high, table) = (troop.low, troop.high, &troop.rules.shifts);
        let shifts = |around: Around| around.map(|kind| table[usize::from(kind.0)]);
        match &troop.rules.brain {
            Some(brain) => self.turns(troop, turns, grazers, deeds, rng, |turn, around, effects, rng| {
                think(&**brain, troop, turn, around, effects, rng)
            }),
            None if low.is_empty() || troop.rules.values.decide_randomly => {
                self.turns(troop, turns, grazers, deeds, rng, |turn, _, _, _| scale(turn.luck, ACTIONS as u32) as usize)
            }
            None if high.is_empty() => self.turns(troop, turns, grazers, deeds, rng, |turn, around, _, _| {
                low[turn.slot as usize].sums(shifts(around)).choose(turn.luck)
            }),
            None => self.turns(troop, turns, grazers, deeds, rng, |turn, around, _, _| {
                let (slot, shifts) = (turn.slot as usize, shifts(around));
                low[slot].sums(shifts).with_high(high[slot].0.sums(shifts)).choose(turn.luck)
            }),
        }
    }

    #[inline(never)]
    fn turns(
        &self,
        troop: &Troop,
        turns: &[Turn],
        grazers: &mut [u32],
        deeds: &mut Deeds,
        rng: &mut Pcg64Mcg,
        decide: impl Fn(&Turn, Around, &[Effect; 16], &mut Pcg64Mcg) -> usize,
    ) -> usize {
        let (cells, bodies, rules, compass) = (self.cells, troop.bodies, troop.rules, self.compass);
        let occupants = &self.occupants[..cells.len()];
        let (cap, mating_floor, unmatable) = (rules.cap, rules.mating_floor, Kind::critter(rules.number, false).0);
        let (least, calm) = (rules.calm.start, rules.calm.end.abs_diff(rules.calm.start));
        let rested_by = self.tick as i64 - rules.values.mating_refractory as i64;
        let mut meals = 0;
        for turn in turns {
            let (body, ring, here) = (&bodies[turn.slot as usize], compass.ring(turn.ring), turn.here as usize);
            let spots = ring.offsets.map(|offset| turn.here.wrapping_add_signed(offset) as usize);
            let around = spots.map(|spot| Kind(cells[spot].load(Relaxed)));
            let meeting = rules.meetings[usize::from(cells[here].load(Relaxed) & 1)][usize::from(around[0].0)];
            let effects = &rules.effects[meeting as usize];
            let action = decide(turn, around, effects, rng) % 16;
            let effect = &effects[action];

            let before = body.strength.load(Relaxed);
            let sum = before + effect.reinforcement;
            if effect.eventful | (sum.wrapping_sub(least) as u32 >= calm) {
                std::hint::cold_path();
                self.encounter(troop, turn, action, meeting, deeds, rng);
                continue;
            }
            let paid = sum >= 0;
            let strength = select(paid, sum.min(cap), before);
            let step = select(paid & effect.steps, ring.steps[action % 8], 0);
            let moves = paid & effect.moves;
            let kind = unmatable + u8::from((strength > mating_floor) & (body.mated.load(Relaxed) as i64 <= rested_by));
            body.strength.store(strength, Relaxed);
            body.pose.store(body.pose.load(Relaxed).wrapping_add(step), Relaxed);
            // Both cells are always written: with addresses known early, the next turns need not wait.
            cells[here].store(select(moves, Kind::EMPTY.0, kind), Relaxed);
            cells[spots[0]].store(select(moves, kind, around[0].0), Relaxed);
            occupants[select(moves, spots[0], here)].store(turn.slot, Relaxed);
            grazers[meals] = turn.slot;
            meals += usize::from(effect.grazes);
        }
        meals
    }
}

/// The turn of a brain with a mind.
fn think(
    brain: &dyn Brain,
    troop: &Troop,
    turn: &Turn,
    around: Around,
    effects: &[Effect; 16],
    rng: &mut Pcg64Mcg,
) -> usize {
    let Ok(strength) = troop.bodies[turn.slot as usize].strength.load(Relaxed).try_into() else {
        // It has been eaten.
        return Action::Rest.index();
    };
    let mind = &troop.minds[turn.slot as usize];
    let senses = Senses {
        textures: around.map(|kind| troop.rules.texture(kind)),
        blocks: around.map(Kind::colour),
        load: mind.load(),
        strength,
    };
    let (mut memory, mut luck) = (mind.memory(), Luck(rng.clone()));
    let mut action = brain.decide(&senses, &mut memory, &mut luck);
    *rng = luck.0;
    if troop.rules.values.decide_randomly {
        action = Action::numbered(scale(turn.luck, ACTIONS as u32) as usize);
    }
    let number = match (action, senses.load) {
        (Action::Take, Some(_)) | (Action::Drop, None) => FUMBLE,
        _ => action.index(),
    };
    brain.learn(action, effects[number].reinforcement, &mut memory);
    number
}
