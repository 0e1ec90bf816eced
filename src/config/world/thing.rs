//! What a cell can hold.

use crate::brain::MAX_OTHER_FOODS;
use crate::config::{MAX_COLOURS, Species};

/// What a cell can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Thing {
    /// Nothing.
    Empty,
    /// Food, which grows back.
    Plant,
    /// It never moves.
    Wall,
    /// A block, with its colour, from 0.
    Block(u8),
    /// A critter, with the number of its species.
    Critter(u8),
    /// Another kind of plant, with its place among the world's named foods.
    Food(u8),
}

const BLOCK_SYMBOLS: [char; MAX_COLOURS as usize] = ['B', '2', '3', '4', '5', '6'];

pub(in crate::config) const FOOD_SYMBOLS: [char; MAX_OTHER_FOODS as usize] = ['+', '%', '&', '@', '=', '~', '^'];

impl Thing {
    /// Its character in a map.
    pub(crate) fn symbol(self, species: &[Species]) -> char {
        match self {
            Self::Empty => '.',
            Self::Plant => '*',
            Self::Wall => '#',
            Self::Block(colour) => BLOCK_SYMBOLS[usize::from(colour)],
            Self::Food(number) => FOOD_SYMBOLS[usize::from(number)],
            Self::Critter(number) => species[usize::from(number)].symbol,
        }
    }

    #[inline(always)]
    pub(crate) const fn block_colour(self) -> Option<u8> {
        if let Self::Block(colour) = self { Some(colour) } else { None }
    }

    /// Its number as a food: 0 for a plant, and the named foods follow.
    #[inline(always)]
    pub(crate) const fn food(self) -> Option<usize> {
        match self {
            Self::Plant => Some(0),
            Self::Food(number) => Some(1 + number as usize),
            _ => None,
        }
    }

    /// The reverse of [`Self::food`].
    pub(crate) const fn of_food(food: usize) -> Self {
        if food == 0 { Self::Plant } else { Self::Food(food as u8 - 1) }
    }

    /// Every thing of a world with this many colours, named foods and species.
    pub(crate) fn all(colours: u8, foods: usize, species: usize) -> impl Iterator<Item = Self> + use<> {
        let named = (0..foods as u8).map(Self::Food).chain((0..species as u8).map(Self::Critter));
        [Self::Empty, Self::Plant, Self::Wall].into_iter().chain((0..colours).map(Self::Block)).chain(named)
    }
}
