//! The rules of sensing and acting for one species, asked once about every case and kept as tables.

use std::sync::Arc;

use super::assumptions::Suits;
use super::constants::Constants;
use super::draws::Chance;
use super::matings::Matings;
use super::sight::SightLines;
use super::sums::TextureFactor;
use crate::brain::{ACTIONS, Action, Learner, POSITIONS, Piler, Senses, Shape, Texture, touch_row};
use crate::config::{Population, Thing, World};
use crate::sim::rules::acting::{Effect, effect, reinforcement};
use crate::sim::rules::mating::too_weak_to_mate;
use crate::sim::rules::sensing::{MATE, named_food, texture};
use crate::sim::store::{DEAD, LivingSpecies, Neighbour, PackedThing, State};

/// The number of the step that leaves a pose as it is.
const STAY: u8 = 7;

/// Columns for moving into one of its own kind, where a cell's byte does not tell what comes of that.
pub const BUMP: usize = 14;
pub const EAT_PREY: usize = 15;

/// An effect, as what the fast turn adds and selects.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Update {
    pub effect: Effect,
    pub reinforcement: i32,
    /// The reinforcement; or, if the effect is left to the rules, one that nobody can pay.
    pub fast_path_change: i32,
    /// Which of its neighbourhood's steps the pose takes.
    pub step: u8,
    pub moves: bool,
    /// All ones for eating a plant, and otherwise 0.
    pub plant_mask: u32,
}

/// By [`Tables::column`].
pub type Updates = [Update; 16];

pub struct Tables {
    /// Whether its critters differ in what a turn depends on.
    pub is_individual: bool,
    /// Whether a turn needs each critter's own values, and critters may have upkeep to pay.
    pub has_own_values: bool,
    /// See [`Suits`].
    pub meals_differ: bool,
    /// Whether its genomes begin as classic ones do, and what is in a cell never calls for a later row.
    pub feels_only_textures: bool,
    /// By the byte of a cell.
    textures: [Texture; 256],
    texture_factors: [TextureFactor; 256],
    /// By the byte of a cell and its position: the row of a genome that stands for it.
    genome_rows: [[u8; 8]; 256],
    /// By zone, and by the byte of a plant or a named food: what it gives, if the world says.
    rewards: Vec<[Option<i32>; 16]>,
    pub sight_lines: SightLines,
    pub learner: Learner,
    pub piler: Piler,
    /// The piler's `wander_rate`.
    pub straying: Chance,
    pub matings: Option<Arc<Matings>>,
    /// By the byte of the cell ahead, and the critter's own matability: a row of `updates`.
    rows: [[u8; 2]; 256],
    pub updates: [Updates; 16],
    /// The same for each variant, if `is_individual`.
    pub variants_updates: Vec<[Updates; 16]>,
    /// The first of the strengths, before the cap, at which a critter has paid, and neither dies nor splits.
    pub least_fast_strength: i32,
    /// Those of a critter without values of its own.
    pub constants: Constants,
    pub too_weak_to_mate: i32,
}

impl Tables {
    /// `before` are its tables before its values changed.
    pub fn new(
        species: &LivingSpecies,
        world: &World,
        state: &State,
        Suits { is_individual, meals_differ }: Suits,
        before: Option<&Self>,
    ) -> Self {
        let things: [(Neighbour, bool); 256] = std::array::from_fn(|byte| {
            let (thing, neighbour) = (PackedThing(byte as u8), species.neighbour(PackedThing(byte as u8)));
            (neighbour, neighbour == Neighbour::Kin && thing.is_marked())
        });
        let textures = things.map(|(neighbour, is_mate)| if is_mate { MATE } else { texture(species, neighbour) });
        let updates = |species: &LivingSpecies| std::array::from_fn(|row| updates(species, row, meals_differ));
        let genome_rows = |byte: usize| {
            let foods = [named_food(species, PackedThing(byte as u8).thing()); POSITIONS];
            let is_hunter = matches!(PackedThing(byte as u8).thing(), Thing::Critter(other)
                if world.species().get(usize::from(other)).is_some_and(|other| other.eats(&species.name)));
            let senses = Senses {
                foods,
                hunters: [is_hunter; POSITIONS],
                anatomy: species.anatomy,
                ..Senses::new([textures[byte]; POSITIONS])
            };
            let mut rows = senses.rows();
            std::array::from_fn(|_| rows.next().unwrap_or(0) as u8)
        };
        let rewards = |zone| {
            let food = |byte: usize| PackedThing(byte as u8).thing().food().filter(|&food| food <= world.foods().len());
            std::array::from_fn(|byte| world.reward(food(byte)?, zone))
        };
        let (genome_rows, shape): ([[u8; 8]; 256], _) = (std::array::from_fn(genome_rows), species.genome_shape);
        let is_touch = |rows: &[u8; 8]| usize::from(rows[0]) < Shape::CLASSIC.rows();
        let least = i32::from(species.population == Population::Open);
        Self {
            textures,
            texture_factors: textures.map(|texture| TextureFactor::of_row(touch_row(0, texture))),
            feels_only_textures: shape.actions() == ACTIONS
                && shape.bits_per_trait() <= 2
                && genome_rows.iter().all(is_touch),
            genome_rows,
            meals_differ,
            rewards: (0..=world.regions().len()).map(rewards).collect(),
            sight_lines: SightLines::new(species, state),
            learner: species.learner(),
            piler: species.piler(world),
            straying: Chance::new(species.piler(world).wander_rate),
            matings: Matings::of(species, before.and_then(|tables| tables.matings.as_ref())),
            rows: things.map(|(neighbour, is_mate)| [false, is_mate].map(|both| 2 * neighbour as u8 + u8::from(both))),
            updates: updates(species),
            variants_updates: species.all_variants().iter().filter(|_| is_individual).map(updates).collect(),
            is_individual,
            has_own_values: is_individual || species.anatomy.eyes,
            least_fast_strength: least,
            constants: Constants::new(species, &species.values_of(None), least),
            too_weak_to_mate: too_weak_to_mate(species),
        }
    }

    /// An action's number. Taking and dropping have a second column, for a critter with a load.
    #[inline(always)]
    pub fn column(action: Action, laden: bool) -> usize {
        action.index() + 2 * usize::from(laden & matches!(action, Action::Take | Action::Drop))
    }

    #[inline(always)]
    pub fn row(&self, ahead: PackedThing, own: PackedThing) -> usize {
        usize::from(self.rows[usize::from(ahead.0)][usize::from(own.0 & 1)] % 16)
    }

    /// It means nothing unless the thing is a plant or a named food.
    #[inline(always)]
    pub fn reward(&self, zone: usize, thing: PackedThing) -> Option<i32> {
        self.rewards[zone][usize::from(thing.0 % 16)]
    }

    #[inline(always)]
    pub fn texture_factor(&self, thing: PackedThing) -> TextureFactor {
        self.texture_factors[usize::from(thing.0)]
    }

    #[inline(always)]
    pub fn genome_row(&self, thing: PackedThing, position: usize) -> usize {
        self.genome_rows[usize::from(thing.0)][position].into()
    }

    #[inline(always)]
    pub fn texture(&self, thing: PackedThing) -> Texture {
        self.textures[usize::from(thing.0)]
    }
}

fn updates(species: &LivingSpecies, row: usize, meals_differ: bool) -> Updates {
    let (ahead, both_matable) = (Neighbour::ALL[row / 2 % Neighbour::ALL.len()], row % 2 == 1);
    let mut updates = [update(species, Effect::Rest, meals_differ); 16];
    for (action, laden) in (0..=Action::Drop.index()).map(Action::numbered).flat_map(|a| [(a, false), (a, true)]) {
        updates[Tables::column(action, laden)] =
            update(species, effect(species, action, ahead, both_matable, laden), meals_differ);
    }
    [updates[BUMP], updates[EAT_PREY]] =
        [Effect::Bump, Effect::EatPrey].map(|effect| update(species, effect, meals_differ));
    updates
}

fn update(species: &LivingSpecies, effect: Effect, meals_differ: bool) -> Update {
    let reinforcement = reinforcement(&species.values_of(None), effect, || None);
    let stay =
        Update { effect, reinforcement, fast_path_change: reinforcement, step: STAY, moves: false, plant_mask: 0 };
    match effect {
        Effect::Bump | Effect::Rest => stay,
        Effect::Turn(step) => Update { step, ..stay },
        Effect::Step => Update { step: 0, moves: true, ..stay },
        Effect::EatPlant => {
            let fast_path_change = if meals_differ { DEAD } else { reinforcement };
            Update { step: 0, moves: true, plant_mask: u32::MAX, fast_path_change, ..stay }
        }
        _ => Update { fast_path_change: DEAD, ..stay },
    }
}
