//! The ways from a situation to an action, for the loop in `turns.rs`.

use std::sync::atomic::Ordering::Relaxed;

use super::constants::Constants;
use super::nets::VectorNet;
use super::sums::PackedSums;
use super::tables::{Tables, Updates};
use crate::brain::{ACTIONS, Brain, Learner, POSITIONS, Senses, Stimulus, TEXTURES, TableRef, scale};
use crate::sim::order::Turn;
use crate::sim::rules::deciding::random_action;
use crate::sim::rules::sight::{Seen, look};
use crate::sim::store::{Acting, ClassicGenome, PackedThing, SharedHerd, SharedState, WorldView, prefetch};

/// What a decision can draw on.
pub struct DecisionInputs<'a, 'world, ThingAt> {
    pub world: &'a mut Acting<'world>,
    pub herd: &'a SharedHerd<'a>,
    /// With [`Decider::HAS_OWN_VALUES`] these are the critter's, and otherwise its species'.
    pub constants: &'a Constants,
    /// How far it sees from where it stands. That is 0 in the dark, and without eyes.
    pub sight: u8,
    pub tables: &'a Tables,
    pub turn: &'a Turn,
    /// By position.
    pub thing_at: ThingAt,
    pub updates: &'a Updates,
}

/// A way to the column of an action. Each gets a loop of its own.
pub trait Decider {
    /// It may be true only with [`Tables::has_own_values`].
    const HAS_OWN_VALUES: bool = false;

    /// Starts fetching what one of the coming turns will touch. The first of them is about to be taken.
    #[inline(always)]
    fn prefetch(&self, _: &mut Acting, _: &SharedHerd, _coming: &[Turn]) {}

    /// A check made once here spares one in each turn.
    #[inline(always)]
    fn check(&self, _: &SharedHerd) {}

    /// Most critters have those of their species.
    #[inline(always)]
    fn updates<'a>(&self, tables: &'a Tables, _: &Constants) -> &'a [Updates; 16] {
        &tables.updates
    }

    /// Most have no diet, and get all of a plant's reward.
    #[inline(always)]
    fn plant_gain(&self, _: &Constants, reward: i32) -> i32 {
        reward
    }

    fn decide(&self, situation: DecisionInputs<impl Fn(usize) -> PackedThing>) -> usize;
}

pub struct AtRandom;

/// By one or two bits a trait.
pub struct ByGenome<const PREFETCHES: bool>;

/// By three or four bits a trait.
pub struct ByWideGenome;

/// By a genome with rows for named foods or for sight.
pub struct ByMoreSenses<const EYES: bool>;

/// By a brain with a memory. Where its type is known, its code joins the loop.
pub struct ByBrain<'a, B: ?Sized>(pub &'a B);

impl Decider for AtRandom {
    #[inline(always)]
    fn decide(&self, situation: DecisionInputs<impl Fn(usize) -> PackedThing>) -> usize {
        scale(situation.turn.tie_break, ACTIONS as u32) as usize
    }
}

impl<const PREFETCHES: bool> Decider for ByGenome<PREFETCHES> {
    #[inline(always)]
    fn prefetch(&self, world: &mut Acting, herd: &SharedHerd, coming: &[Turn]) {
        const TURNS_AHEAD: usize = 12;
        if let Some(later) = coming.get(TURNS_AHEAD).filter(|_| PREFETCHES) {
            prefetch_turn(world.shared, herd, later);
        }
    }

    #[inline(always)]
    fn check(&self, herd: &SharedHerd) {
        assert!(herd.columns.classic_genomes.len() == herd.bodies.len());
    }

    #[inline(always)]
    fn decide(
        &self,
        DecisionInputs { herd, tables, turn, thing_at, .. }: DecisionInputs<impl Fn(usize) -> PackedThing>,
    ) -> usize {
        let genome = herd.columns.classic_genomes[turn.slot as usize];
        PackedSums::new(genome, |position| tables.texture_factor(thing_at(position))).choose(turn.tie_break)
    }
}

impl Decider for ByWideGenome {
    #[inline(always)]
    fn decide(
        &self,
        DecisionInputs { herd, tables, turn, thing_at, .. }: DecisionInputs<impl Fn(usize) -> PackedThing>,
    ) -> usize {
        let words = &herd.columns.genomes[turn.slot as usize].words()[..2 * POSITIONS];
        let sums = |first: usize| {
            let words = ClassicGenome(std::array::from_fn(|position| words[first + position]));
            PackedSums::new(words, |position| tables.texture_factor(thing_at(position)))
        };
        sums(0).with_upper_bits(sums(POSITIONS)).choose(turn.tie_break)
    }
}

impl<const EYES: bool> Decider for ByMoreSenses<EYES> {
    const HAS_OWN_VALUES: bool = EYES;

    #[inline(always)]
    fn decide(&self, situation: DecisionInputs<impl Fn(usize) -> PackedThing>) -> usize {
        let DecisionInputs { herd, turn, .. } = situation;
        match herd.species.decide_randomly {
            true => random_action(herd.species, turn.tie_break).index(),
            false => choose_by_cells(herd.columns.genomes[turn.slot as usize].as_ref(), EYES, situation),
        }
    }
}

/// The choice of a genome, where the byte of each cell tells what is felt there.
#[inline(always)]
pub fn choose_by_cells(
    genome: TableRef,
    has_eyes: bool,
    situation: DecisionInputs<impl Fn(usize) -> PackedThing>,
) -> usize {
    let DecisionInputs { tables, turn, thing_at, .. } = &situation;
    if let Some(&touch) = genome.words.first_chunk().filter(|_| tables.feels_only_textures) {
        let mut sums = PackedSums::new(ClassicGenome(touch), |position| tables.texture_factor(thing_at(position)));
        if has_eyes && situation.sight > 0 {
            let first_row = situation.herd.species.anatomy.row(Stimulus::Seen { position: 0 });
            let words = genome.words[first_row / TEXTURES..].first_chunk().expect("six rows take two words");
            sums = sums.plus(*words, seen_by(&situation) << (first_row % TEXTURES));
        }
        return sums.choose(turn.tie_break);
    }
    let felt = (0..POSITIONS).map(|position| tables.genome_row(thing_at(position), position));
    choose_by_rows(genome, felt, has_eyes, &situation)
}

/// The choice of a genome, given its rows for what is felt.
#[inline(always)]
pub fn choose_by_rows(
    genome: TableRef,
    felt: impl IntoIterator<Item = usize>,
    has_eyes: bool,
    situation: &DecisionInputs<impl Fn(usize) -> PackedThing>,
) -> usize {
    let mut sums = genome.sums(felt);
    if has_eyes && situation.sight > 0 {
        let (mut seen, anatomy) = (seen_by(situation), situation.herd.species.anatomy);
        sums += genome.sums(std::iter::from_fn(move || {
            let position = (seen != 0).then(|| seen.trailing_zeros() as usize)?;
            seen &= seen - 1;
            Some(anatomy.row(Stimulus::Seen { position }))
        }));
    }
    sums.choose(situation.turn.tie_break)
}

/// The positions at which a critter sees food, a bit each.
#[inline(always)]
fn seen_by(situation: &DecisionInputs<impl Fn(usize) -> PackedThing>) -> u32 {
    let &DecisionInputs { ref world, herd, constants, sight, tables, turn, .. } = situation;
    let (critter, pose) = (turn.critter(herd.species.number), herd.bodies[turn.slot as usize].pose());
    let by_rule = || {
        let seen = look(&**world, &world.surroundings(critter));
        seen.into_iter().rfold(0, |set, seen| set << 1 | u32::from(seen == Seen::Food))
    };
    if constants.may_hunt {
        return by_rule();
    }
    tables.sight_lines.look(world.shared, pose, turn.grid_index, sight, &situation.thing_at).unwrap_or_else(by_rule)
}

/// It decides and learns in one step, and so locks a shared memory once.
impl<B: Brain + ?Sized> Decider for ByBrain<'_, B> {
    #[inline(always)]
    fn decide(&self, situation: DecisionInputs<impl Fn(usize) -> PackedThing>) -> usize {
        let DecisionInputs { world, herd, tables, turn, thing_at, updates, .. } = situation;
        let (slot, around): (_, [PackedThing; POSITIONS]) = (turn.slot as usize, std::array::from_fn(thing_at));
        // The dead have a strength below 0, and any column hands them to the rules.
        let Ok(strength) = herd.bodies[slot].strength.load(Relaxed).try_into() else { return 0 };
        let senses = Senses {
            blocks: around.map(PackedThing::colour),
            load: herd.columns.load(slot),
            strength,
            ..Senses::new(around.map(|thing| tables.texture(thing)))
        };
        world.with_memory(turn.critter(herd.species.number), |memory, luck| {
            let chosen = self.0.decide(&senses, memory, luck);
            let action =
                if herd.species.decide_randomly { random_action(herd.species, turn.tie_break) } else { chosen };
            let column = Tables::column(action, senses.load.is_some());
            self.0.learn(action, updates[column].reinforcement, memory);
            column
        })
    }
}

/// For learners that are not overruled. An action stays a number throughout, which spares a branch on it.
impl<const QUADS: usize> Decider for VectorNet<QUADS> {
    #[inline(always)]
    fn decide(&self, situation: DecisionInputs<impl Fn(usize) -> PackedThing>) -> usize {
        let DecisionInputs { world, herd, tables, turn, thing_at, updates, .. } = situation;
        if herd.bodies[turn.slot as usize].strength.load(Relaxed) < 0 {
            return 0;
        }
        let (learner, felt) = (self.learner(), std::array::from_fn(|position| tables.texture(thing_at(position))));
        world.with_memory(turn.critter(herd.species.number), |memory, luck| {
            let memory = &mut memory[..learner.memory()];
            let action = learner.decide_by(self, &felt, memory, luck);
            Learner::remember(action, updates[action % 16].reinforcement, memory);
            action
        })
    }
}

/// Starts bringing what a turn will touch into the nearest cache.
#[inline(always)]
fn prefetch_turn(world: &SharedState, herd: &SharedHerd, turn: &Turn) {
    let (slot, index, row) = (turn.slot as usize, turn.grid_index as usize, world.neighbours.grid_indices(0..1).len());
    // A genome may end in the cache line where the next one starts.
    prefetch(herd.columns.classic_genomes, slot);
    prefetch(herd.columns.classic_genomes, slot + 1);
    prefetch(herd.bodies, slot);
    for index in [index.wrapping_sub(row), index, index + row] {
        prefetch(world.cells, index);
    }
    prefetch(world.occupants, index);
    let offsets = &world.neighbours.neighbourhood(turn.neighbourhood as u8).offsets;
    prefetch(world.occupants, offsets.at(turn.grid_index, 0) as usize);
}
