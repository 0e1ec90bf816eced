//! What a genome makes of what is sensed: the traits of each action, added up.

use super::table::{MAX_ACTIONS, TraitTable};
use super::{ACTIONS, scale, ties};

/// The value of each action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sums {
    values: [u16; MAX_ACTIONS],
    actions: usize,
}

impl TraitTable {
    /// Adds up the rows of the things that are sensed.
    #[inline]
    pub(crate) fn sums(&self, rows: impl IntoIterator<Item = usize>) -> Sums {
        let mut values = [0; MAX_ACTIONS];
        for row in rows {
            for (sum, value) in values.iter_mut().zip(self.row(row)) {
                *sum += u16::from(value);
            }
        }
        Sums { values, actions: self.shape().actions() }
    }
}

impl Sums {
    pub fn values(&self) -> &[u16] {
        &self.values[..self.actions]
    }

    /// The actions that tie for the highest sum, a bit each.
    #[inline]
    pub fn best(&self) -> u16 {
        let highest = self.values.into_iter().max().unwrap_or(0);
        self.values().iter().rev().fold(0, |set, &value| set << 1 | u16::from(value == highest))
    }

    /// The action with the highest sum. Each of those that tie is equally likely, by the 32 random bits of `luck`.
    #[inline]
    pub fn choose(&self, luck: u32) -> usize {
        if self.actions == ACTIONS {
            let ranks = ties::ranking(luck).to_le_bytes();
            let standing = |action: usize| (u32::from(self.values[action]) << 8) + u32::from(ranks[action]);
            return ties::ranked_action((0..ACTIONS).map(standing).max().unwrap_or(0) as u8);
        }
        let best = self.best();
        let nth = scale(luck, best.count_ones()) as usize;
        (0..self.actions).filter(|action| best >> action & 1 == 1).nth(nth).unwrap_or(0)
    }
}
