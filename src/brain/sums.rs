//! What a genome makes of what is sensed: the traits of each action, added up.

use bytemuck::cast;

use super::table::TableRef;
use super::{ACTIONS, scale, ties};

/// The value of each action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums {
    /// A byte for each action.
    words: [u64; 2],
    actions: usize,
}

impl TableRef<'_> {
    /// Adds up the rows of the things that are sensed.
    #[inline(always)]
    pub fn sums(self, rows: impl IntoIterator<Item = usize>) -> Sums {
        Sums { words: self.add_rows(rows), actions: self.shape.actions() }
    }
}

impl std::ops::AddAssign for Sums {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.words = [self.words[0] + other.words[0], self.words[1] + other.words[1]];
    }
}

impl Sums {
    pub fn values(&self) -> &[u8] {
        &bytemuck::bytes_of(&self.words)[..self.actions]
    }

    /// The actions that tie for the highest sum, a bit each.
    #[inline]
    pub fn best(&self) -> u16 {
        let highest = self.values().iter().copied().max().unwrap_or(0);
        self.values().iter().rev().fold(0, |set, &value| set << 1 | u16::from(value == highest))
    }

    /// The action with the highest sum. Each of those that tie is equally likely, by the 32 random bits of `luck`.
    #[inline(always)]
    pub fn choose(&self, luck: u32) -> usize {
        if self.actions == ACTIONS {
            return ties::best_action(cast([self.words[0], 0]), luck);
        }
        self.choose_among_many(luck)
    }

    fn choose_among_many(self, luck: u32) -> usize {
        let best = self.best();
        let nth = scale(luck, best.count_ones()) as usize;
        (0..self.actions).filter(|action| best >> action & 1 == 1).nth(nth).unwrap_or(0)
    }
}
