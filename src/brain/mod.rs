//! From what is felt to an action. A brain never sees the world.

mod alleles;
mod anatomy;
pub(crate) mod habits;
mod heredity;
mod learner;
mod luck;
mod named_anatomy;
mod operators;
mod perfect;
mod piler;
mod registry;
mod sums;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod ties;
mod vocabulary;

pub(crate) use alleles::Alleles;
pub(crate) use anatomy::{Anatomy, MAX_OTHER_FOODS, Stimulus};
pub(crate) use heredity::{BitFlipper, Crossover, Stretches, Swapped};
pub(crate) use learner::{Learner, Net, Weights};
pub use luck::Luck;
pub(crate) use luck::scale;
pub(crate) use named_anatomy::NamedAnatomy;
pub use operators::{Cross, Decide, Mutate, Operators, register_operators};
pub(crate) use piler::Piler;
pub(crate) use registry::BrainKind;
pub use registry::register_brain;
pub(crate) use sums::Sums;
pub(crate) use table::TableRef;
pub use table::{Shape, TraitTable};
pub(crate) use vocabulary::{ACTION_WORDS, Vocabulary};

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

/// The row of a genome that stands for feeling a texture at a position.
pub(crate) const fn touch_row(position: usize, texture: Texture) -> usize {
    position * TEXTURES + texture as usize
}

#[inline]
pub(crate) fn touch_rows(felt: &Felt) -> [usize; POSITIONS] {
    std::array::from_fn(|position| touch_row(position, felt[position]))
}

/// Each of the 4,096 things a critter can feel.
pub(crate) fn every_state() -> impl Iterator<Item = Felt> {
    (0..1 << (2 * POSITIONS)).map(state_numbered)
}

#[inline(always)]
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
    #[inline]
    pub const fn index(self) -> usize {
        match self {
            Self::Move => 0,
            Self::Turn(sixths) if sixths % 6 > 0 => (sixths % 6) as usize,
            Self::Turn(_) | Self::Rest => 6,
            Self::Take => 7,
            Self::Drop => 8,
        }
    }

    /// The reverse of [`Self::index`]. Any other number rests.
    #[inline]
    pub const fn numbered(index: usize) -> Self {
        use Action::{Drop, Move, Rest, Take, Turn};
        const ALL: [Action; 9] = [Move, Turn(1), Turn(2), Turn(3), Turn(4), Turn(5), Rest, Take, Drop];
        if index < ALL.len() { ALL[index] } else { Rest }
    }
}

/// All that a critter knows when its turn comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// For each neighbour that is a named food, its place among those that this species eats. Such a food feels soft.
    pub foods: [Option<u8>; 6],
    /// For each direction, whether it sees food beyond the cell that it touches.
    pub seen: [bool; 6],
    /// For each neighbour, whether it is of its own species and small enough to eat. Such prey feels soft.
    pub prey: [bool; 6],
    /// For each neighbour, whether it could eat this critter. Only a species that `feels_hunters` is told.
    pub hunters: [bool; 6],
    /// For each direction, whether it sees a hunter beyond the cell that it touches. That takes `sees_hunters`.
    pub hunters_seen: [bool; 6],
    pub(crate) anatomy: Anatomy,
}

impl Senses {
    /// For testing a brain or an operator by itself: these textures, no blocks, no load, and a strength of 100.
    /// The fields can be set afterwards.
    #[inline(always)]
    pub fn new(textures: [Texture; 6]) -> Self {
        Self {
            textures,
            blocks: [None; 6],
            load: None,
            strength: 100,
            foods: [None; 6],
            seen: [false; 6],
            prey: [false; 6],
            hunters: [false; 6],
            hunters_seen: [false; 6],
            anatomy: Anatomy::default(),
        }
    }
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
