//! The perfect genome: a designed forager, and the yardstick for evolved ones.

use std::sync::LazyLock;

use wide::u8x16;

use super::{ACTIONS, Action, POSITIONS, Shape, Texture, TraitTable, touch_row};

impl TraitTable {
    /// It needs the rows of touch, and two bits a trait or more. All other rows and actions are 0.
    pub(crate) fn perfect(shape: Shape) -> Self {
        let (mut genome, ahead, moving) = (Self::blank(shape), 0, Action::Move.index());
        genome.set(touch_row(ahead, Texture::Empty), moving, 1);
        genome.set(touch_row(ahead, Texture::Soft), moving, 3);
        genome.set(touch_row(ahead, Texture::Hard), moving, 3);
        for turn in 1..POSITIONS {
            genome.set(touch_row(ahead, Texture::Fuzzy), turn, 1);
            genome.set(touch_row(turn, Texture::Soft), turn, 2);
        }
        genome
    }

    /// How often, by touch alone, it does what the perfect genome might do, over all 4,096 states and all ties.
    ///
    /// # Panics
    /// If the genome lacks the rows of touch. No world's does.
    pub fn agreement(&self) -> f64 {
        static PERFECT: LazyLock<Vec<Best>> = LazyLock::new(|| {
            let mut all = Vec::new();
            TraitTable::perfect(Shape::CLASSIC).best_in_every_state(|_, best| all.push(best));
            all
        });
        // By the number of actions that tie, less 1: how many of them the perfect genome might take. No byte of a lane
        // overflows in 16 rounds.
        let (mut lanes, mut agreed, perfect) = ([u8x16::splat(0); ACTIONS], [0u32; ACTIONS], &PERFECT[..]);
        self.best_in_every_state(|round, best| {
            let count = |sets: Best| sets.into_iter().fold(u8x16::splat(0), |count, is_in| count - is_in);
            let (ties, shared) =
                (count(best), count(std::array::from_fn(|action| best[action] & perfect[round][action])));
            (1..).zip(&mut lanes).for_each(|(size, lanes)| *lanes += shared & ties.cmp_eq(u8x16::splat(size)));
            if round % 16 == 15 {
                for (agreed, lanes) in agreed.iter_mut().zip(std::mem::take(&mut lanes)) {
                    *agreed += lanes.to_array().into_iter().map(u32::from).sum::<u32>();
                }
            }
        });
        // Any number of ties divides 420, so the sum is exact.
        f64::from((1..).zip(agreed).map(|(ties, agreed)| agreed * (420 / ties)).sum::<u32>()) / (420.0 * 4096.0)
    }

    /// Shows `visit` the states in 256 rounds. The 16 of a round differ in the first two positions.
    #[inline(always)]
    fn best_in_every_state(&self, mut visit: impl FnMut(usize, Best)) {
        // For two positions: the sums of each of their 16 states, with a byte for each action.
        let pairs = |first: usize| -> [u64; 16] {
            let rows = |state: usize| [0, 1].map(|nth| touch_row(first + nth, Texture::ALL[state >> (2 * nth) & 3]));
            std::array::from_fn(|state| self.as_ref().add_rows(rows(state))[0])
        };
        let (front, middle, back) = (pairs(0), pairs(2), pairs(4));
        let by_lane: Best = std::array::from_fn(|action| front.map(|sums| sums.to_le_bytes()[action]).into());
        let in_all_lanes =
            |sums: u64| -> Best { std::array::from_fn(|action| u8x16::splat(sums.to_le_bytes()[action])) };
        let add = |a: &Best, b: &Best| -> Best { std::array::from_fn(|action| a[action] + b[action]) };
        let (middle, back) = (middle.map(|sums| add(&by_lane, &in_all_lanes(sums))), back.map(in_all_lanes));
        for round in 0..256 {
            let sums = add(&middle[round / 16], &back[round % 16]);
            let highest = sums.into_iter().fold(u8x16::splat(0), u8x16::max);
            visit(round, std::array::from_fn(|action| sums[action].cmp_eq(highest)));
        }
    }
}

/// For each of the first seven actions, and 16 states side by side: all ones where it ties for the highest sum.
type Best = [u8x16; ACTIONS];
