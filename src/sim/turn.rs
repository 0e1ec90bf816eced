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
use super::raw::prefetch;
use super::rules::{Effect, FUMBLE};
use crate::brain::{ACTIONS, Action, Brain, Luck, POSITIONS, Senses, scale};

/// From this many critters on, a herd is so far out of the cache that fetching ahead pays.
const VAST_FROM: usize = 100_000;
const TURNS_AHEAD: usize = 12;

/// A critter's place in the order, with what is known before its turn comes.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(super) struct Turn {
    pub slot: u32,
    pub spot: u32,
    pub ring: u32,
    /// For breaking a tie.
    pub luck: u32,
}

impl Arena<'_> {
    pub(super) fn take_turns(&self, troop: &Troop, turns: &[Turn], deeds: &mut Deeds, rng: &mut Pcg64Mcg) {
        let vast = troop.bodies.len() >= VAST_FROM;
        match &troop.rules.brain {
            Some(brain) => self.turns(&**brain, troop, turns, deeds, rng),
            None if troop.low.is_empty() || troop.rules.values.decide_randomly => {
                self.turns(&AtRandom, troop, turns, deeds, rng)
            }
            None => match (troop.high.is_empty(), vast) {
                (true, false) => self.turns(&ByGenome::<false, false>, troop, turns, deeds, rng),
                (true, true) => self.turns(&ByGenome::<false, true>, troop, turns, deeds, rng),
                (false, _) => self.turns(&ByGenome::<true, false>, troop, turns, deeds, rng),
            },
        }
    }

    #[inline(never)]
    fn turns(
        &self,
        decider: &(impl Decider + ?Sized),
        troop: &Troop,
        turns: &[Turn],
        deeds: &mut Deeds,
        rng: &mut Pcg64Mcg,
    ) {
        let (cells, bodies, rules, compass) = (self.cells, troop.bodies, troop.rules, self.compass);
        let occupants = &self.occupants[..cells.len()];
        let unmatable = Kind::critter(rules.number, false).0;
        let (least, calm) = (rules.calm.start, rules.calm.end.abs_diff(rules.calm.start));
        let rested_by = self.tick as i64 - rules.values.mating_refractory as i64;
        // Meals on these spots need only be counted.
        let (first, plain) = if self.recording { (0, 1) } else { (deeds.spots.start, deeds.spots.len() as u32) };
        let mut meals = 0u32;
        decider.admit(troop);
        for (nth, turn) in turns.iter().enumerate() {
            if let Some(later) = turns.get(nth + TURNS_AHEAD).filter(|_| decider.fetches_ahead()) {
                self.fetch(troop, later);
            }
            let body = &bodies[turn.slot as usize];
            let (spot, ring) = (turn.spot, compass.ring(turn.ring as u8));
            let ((here, around), (seat, seats)) = (ring.reach.around(cells, spot), ring.reach.around(occupants, spot));
            let (ahead, seat_ahead, spot_ahead) = (around(0), seats(0), spot.wrapping_add_signed(ring.reach.ahead()));
            let met = ahead.load(Relaxed);
            let kind_at = |position| Kind(if position == 0 { met } else { around(position).load(Relaxed) });
            let effects =
                &rules.effects[rules.meetings[usize::from(met)][usize::from(here.load(Relaxed) & 1)] as usize];
            let effect = &effects[decider.decide(Moment { troop, turn, kind_at, effects, rng }) % 16];

            let sum = body.strength.load(Relaxed) + effect.routine;
            if sum.wrapping_sub(least) as u32 >= calm {
                std::hint::cold_path();
                self.encounter(troop, turn.slot as usize, effect, deeds, rng);
                continue;
            }
            let Effect { step, moves, grazes, .. } = *effect;
            let strength = sum.min(rules.cap);
            body.strength.store(strength, Relaxed);
            body.pose.store(body.pose.load(Relaxed).wrapping_add(ring.steps[usize::from(step % 8)]), Relaxed);
            let kind =
                unmatable + u8::from((strength > rules.mating_floor) & (body.mated.load(Relaxed) as i64 <= rested_by));
            // Both cells are always written: with addresses known early, the next turns need not wait.
            here.store(select(moves, Kind::EMPTY.0, kind), Relaxed);
            ahead.store(select(moves, kind, met), Relaxed);
            // Nobody reads the occupant of a cell without a critter, so it can be written in case of a move.
            select(Kind(met).is_critter(), seat, seat_ahead).store(turn.slot, Relaxed);
            if spot_ahead.wrapping_sub(first) & grazes >= plain {
                std::hint::cold_path();
                self.note_grazing(troop, turn.slot as usize, deeds);
            } else {
                meals = meals.wrapping_sub(grazes);
            }
        }
        deeds.count_grazing(rules.number, meals, 0);
    }

    /// Starts bringing what a turn will touch into the nearest cache.
    #[inline(always)]
    fn fetch(&self, troop: &Troop, turn: &Turn) {
        let (slot, spot, row) = (turn.slot as usize, turn.spot as usize, self.compass.spots(0..1).len());
        // A genome may end in the cache line where the next one starts.
        prefetch(troop.low, slot);
        prefetch(troop.low, slot + 1);
        prefetch(troop.bodies, slot);
        for spot in [spot.wrapping_sub(row), spot, spot + row] {
            prefetch(self.cells, spot);
        }
        prefetch(self.occupants, spot);
        prefetch(
            self.occupants,
            turn.spot.wrapping_add_signed(self.compass.ring(turn.ring as u8).reach.ahead()) as usize,
        );
    }
}

/// What a decision can draw on.
struct Moment<'a, KindAt> {
    troop: &'a Troop<'a>,
    turn: &'a Turn,
    /// By position.
    kind_at: KindAt,
    /// By action.
    effects: &'a [Effect; 16],
    rng: &'a mut Pcg64Mcg,
}

/// A way to the number of an action. Each gets a loop of its own.
trait Decider {
    /// A check made once here spares one in each turn.
    #[inline(always)]
    fn admit(&self, _: &Troop) {}

    #[inline(always)]
    fn fetches_ahead(&self) -> bool {
        false
    }

    fn decide(&self, moment: Moment<impl Fn(usize) -> Kind>) -> usize;
}

struct AtRandom;

/// `WIDE` genomes have three or four bits a trait.
struct ByGenome<const WIDE: bool, const VAST: bool>;

impl Decider for AtRandom {
    #[inline(always)]
    fn decide(&self, moment: Moment<impl Fn(usize) -> Kind>) -> usize {
        scale(moment.turn.luck, ACTIONS as u32) as usize
    }
}

impl<const WIDE: bool, const VAST: bool> Decider for ByGenome<WIDE, VAST> {
    #[inline(always)]
    fn fetches_ahead(&self) -> bool {
        VAST
    }

    #[inline(always)]
    fn admit(&self, troop: &Troop) {
        assert!(troop.low.len() == troop.bodies.len());
    }

    #[inline(always)]
    fn decide(&self, Moment { troop, turn, kind_at, .. }: Moment<impl Fn(usize) -> Kind>) -> usize {
        let (slot, felt) = (turn.slot as usize, |position| troop.rules.lever(kind_at(position)));
        let sums = troop.low[slot].sums(felt);
        if WIDE { sums.with_high(troop.high[slot].0.sums(felt)) } else { sums }.choose(turn.luck)
    }
}

impl Decider for dyn Brain {
    fn decide(&self, Moment { troop, turn, kind_at, effects, rng }: Moment<impl Fn(usize) -> Kind>) -> usize {
        let around: [Kind; POSITIONS] = std::array::from_fn(kind_at);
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
        let mut action = Brain::decide(self, &senses, &mut memory, &mut luck);
        *rng = luck.0;
        if troop.rules.values.decide_randomly {
            action = Action::numbered(scale(turn.luck, ACTIONS as u32) as usize);
        }
        let number = match (action, senses.load) {
            (Action::Take, Some(_)) | (Action::Drop, None) => FUMBLE,
            _ => action.index(),
        };
        self.learn(action, effects[number].reinforcement, &mut memory);
        number
    }
}
