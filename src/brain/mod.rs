//! From what is felt to an action. A brain never sees the world.

mod genome;
pub(crate) mod habits;
mod heredity;
mod learner;
mod piler;
mod plane;
mod registry;
mod ties;

pub use genome::Genome;
pub(crate) use heredity::{Alleles, Crossover, Mutation};
pub(crate) use learner::{Learner, Weights};
pub(crate) use piler::Piler;
pub(crate) use plane::{Lever, Plane, Sums};
pub(crate) use registry::BrainKind;
pub use registry::register_brain;

use rand::{Rng, RngExt};
use rand_pcg::Pcg64Mcg;

/// The neighbours a critter touches: 0 is ahead, then clockwise.
pub(crate) const POSITIONS: usize = 6;
pub(crate) const TEXTURES: usize = 4;
/// The actions a genome or a learner chooses among: move, five turns, rest.
pub(crate) const ACTIONS: usize = 7;

/// How a neighbouring cell feels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    /// Nothing there.
    Empty,
    /// Food.
    Soft,
    /// Neither food nor mate.
    Fuzzy,
    /// A critter of the same species that can mate now; blocks and walls too, if the world says so.
    Hard,
}

impl Texture {
    pub(crate) const ALL: [Self; TEXTURES] = [Self::Empty, Self::Soft, Self::Fuzzy, Self::Hard];

    pub(crate) fn name(self) -> &'static str {
        ["empty", "soft", "fuzzy", "hard"][self as usize]
    }
}

/// The six textures around a critter: ahead first, then clockwise.
pub(crate) type Felt = [Texture; POSITIONS];

/// Each of the 4,096 things a critter can feel.
pub(crate) fn every_state() -> impl Iterator<Item = Felt> {
    (0..1 << (2 * POSITIONS)).map(state_numbered)
}

fn state_numbered(number: usize) -> Felt {
    std::array::from_fn(|position| Texture::ALL[number >> (2 * position) & 3])
}

/// What a critter does with its turn. Eating and mating follow from moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Moves ahead.
    Move,
    /// Turns clockwise by this many sixths. A whole turn is a rest.
    Turn(u8),
    /// Does nothing.
    Rest,
    /// Lifts the block ahead, for `move_cost`. With no block there, or a load, it is a bump.
    Take,
    /// Puts its load on the empty cell ahead, for `move_cost`. Otherwise it is a bump.
    Drop,
}

impl Action {
    /// The number that genomes use: 0 moves, 1 to 5 turn, 6 rests. Take and drop follow.
    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Move => 0,
            Self::Turn(sixths) if sixths % 6 > 0 => (sixths % 6) as usize,
            Self::Turn(_) | Self::Rest => 6,
            Self::Take => 7,
            Self::Drop => 8,
        }
    }

    pub(crate) const fn numbered(index: usize) -> Self {
        match index {
            0 => Self::Move,
            1..=5 => Self::Turn(index as u8),
            7 => Self::Take,
            8 => Self::Drop,
            _ => Self::Rest,
        }
    }
}

/// All that a critter knows when its turn comes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Senses {
    /// The six neighbours: ahead first, then clockwise.
    pub textures: [Texture; 6],
    /// For each neighbour that is a block, its colour, from 0.
    pub blocks: [Option<u8>; 6],
    /// The colour of the block it carries.
    pub load: Option<u8>,
    /// Its own strength.
    pub strength: u32,
}

/// The only source of chance that keeps a run repeatable.
pub struct Luck(pub(crate) Pcg64Mcg);

impl Luck {
    /// Uniform in `0..count`; 0 if `count` is 0.
    pub fn below(&mut self, count: u32) -> u32 {
        scale(self.0.next_u32(), count)
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.0.random::<f64>() < probability
    }
}

/// Maps 32 random bits to `0..count`. Without a rejection loop there is no branch, and no
/// outcome's probability is off by more than 2^-32.
#[inline(always)]
pub(crate) fn scale(bits: u32, count: u32) -> u32 {
    ((u64::from(bits) * u64::from(count)) >> 32) as u32
}

/// A way of deciding, shared by all critters of a species. See [`register_brain`].
///
/// What a critter remembers is a row of numbers that the engine keeps, saves and hashes. A brain
/// that uses nothing but its arguments gives the same run on any number of threads.
pub trait Brain: Send + Sync {
    /// How many numbers each critter remembers. They start at 0.
    fn memory(&self) -> usize {
        0
    }

    /// Prepares a newborn's memory.
    fn wake(&self, _memory: &mut [f32], _luck: &mut Luck) {}

    /// Chooses an action. With `decide_randomly` the choice is overruled.
    fn decide(&self, senses: &Senses, memory: &mut [f32], luck: &mut Luck) -> Action;

    /// Hears of the action attempted and its nominal reinforcement, even if it could not be paid.
    fn learn(&self, _action: Action, _reinforcement: i32, _memory: &mut [f32]) {}
}
