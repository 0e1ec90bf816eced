//! The rules of sensing and acting for one species, asked once about every case and kept as tables.

use super::draws::Chance;
use super::matings::Matings;
use super::sight::SightLines;
use super::sums::TextureFactor;
use crate::brain::{Action, Learner, POSITIONS, Piler, Senses, Texture};
use crate::config::{Population, World};
use crate::sim::rules::acting::{Effect, effect, reinforcement};
use crate::sim::rules::mating::too_weak_to_mate;
use crate::sim::rules::sensing::{MATE, named_food, texture};
use crate::sim::store::{DEAD, LivingSpecies, Neighbour, PackedThing};

/// The number of the step that leaves a pose as it is.
const STAY: u8 = 7;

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
    /// By the byte of a cell.
    textures: [Texture; 256],
    texture_factors: [TextureFactor; 256],
    /// By the byte of a cell and its position: the row of a genome that stands for it.
    genome_rows: [[u8; 8]; 256],
    pub sight_lines: SightLines,
    pub learner: Learner,
    pub piler: Piler,
    /// The piler's `wander_rate`.
    pub straying: Chance,
    pub matings: Option<Matings>,
    /// By the byte of the cell ahead, and the critter's own matability: a row of `updates`.
    rows: [[u8; 2]; 256],
    updates: [Updates; 16],
    /// The first of the strengths, before the cap, at which a critter has paid, and neither dies nor splits.
    pub least_fast_strength: i32,
    /// How many those are.
    pub fast_strengths: u32,
    pub cap: i32,
    pub too_weak_to_mate: i32,
}

impl Tables {
    /// Where `meals_differ`, in their food or its reward, they are left to the rules.
    pub fn new(species: &LivingSpecies, world: &World, meals_differ: bool) -> Self {
        let things: [(Neighbour, bool); 256] = std::array::from_fn(|byte| {
            let (thing, neighbour) = (PackedThing(byte as u8), species.neighbour(PackedThing(byte as u8)));
            (neighbour, neighbour == Neighbour::Kin && thing.is_marked())
        });
        let textures = things.map(|(neighbour, is_mate)| if is_mate { MATE } else { texture(species, neighbour) });
        let row = |row: usize| {
            let (ahead, both_matable) = (Neighbour::ALL[row / 2 % Neighbour::ALL.len()], row % 2 == 1);
            let mut updates = [update(species, Effect::Rest, meals_differ); 16];
            for (action, laden) in
                (0..=Action::Drop.index()).map(Action::numbered).flat_map(|a| [(a, false), (a, true)])
            {
                updates[Self::column(action, laden)] =
                    update(species, effect(species, action, ahead, both_matable, laden), meals_differ);
            }
            updates
        };
        let genome_rows = |byte: usize| {
            let foods = [named_food(species, PackedThing(byte as u8).thing()); POSITIONS];
            let senses = Senses { foods, anatomy: species.anatomy, ..Senses::new([textures[byte]; POSITIONS]) };
            let mut rows = senses.rows();
            std::array::from_fn(|_| rows.next().unwrap_or(0) as u8)
        };
        let least = i32::from(species.population == Population::Open);
        Self {
            textures,
            texture_factors: textures.map(TextureFactor::from),
            genome_rows: std::array::from_fn(genome_rows),
            sight_lines: SightLines::new(species, world.lattice()),
            learner: species.learner(),
            piler: species.piler(world),
            straying: Chance::new(species.piler(world).wander_rate),
            matings: Matings::of(species),
            rows: things.map(|(neighbour, is_mate)| [false, is_mate].map(|both| 2 * neighbour as u8 + u8::from(both))),
            updates: std::array::from_fn(row),
            least_fast_strength: least,
            fast_strengths: (least..if species.split_at > 0 { species.split_at } else { -DEAD }).len() as u32,
            cap: species.cap(),
            too_weak_to_mate: too_weak_to_mate(species),
        }
    }

    /// An action's number. Taking and dropping have a second column, for a critter with a load.
    #[inline(always)]
    pub fn column(action: Action, laden: bool) -> usize {
        action.index() + 2 * usize::from(laden & matches!(action, Action::Take | Action::Drop))
    }

    #[inline(always)]
    pub fn updates(&self, ahead: PackedThing, own: PackedThing) -> &Updates {
        &self.updates[usize::from(self.rows[usize::from(ahead.0)][usize::from(own.0 & 1)] % 16)]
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

fn update(species: &LivingSpecies, effect: Effect, meals_differ: bool) -> Update {
    let reinforcement = reinforcement(&species.values_of(None), effect, || None);
    let stay =
        Update { effect, reinforcement, fast_path_change: reinforcement, step: STAY, moves: false, plant_mask: 0 };
    match effect {
        Effect::Bump | Effect::Rest => stay,
        Effect::Turn(step) => Update { step, ..stay },
        Effect::Step => Update { step: 0, moves: true, ..stay },
        Effect::EatPlant if !meals_differ => Update { step: 0, moves: true, plant_mask: u32::MAX, ..stay },
        _ => Update { fast_path_change: DEAD, ..stay },
    }
}
