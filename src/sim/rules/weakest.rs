//! The weakest of some critters. Among those that tie, luck decides.

use smallvec::SmallVec;

use crate::brain::Luck;
use crate::sim::store::{Body, Slots};

/// The slots of those that may be replaced, each list in the order in which they were met.
#[derive(Default)]
pub struct Candidates {
    /// These are.
    pub certain: Slots,
    /// Among these, luck decides.
    pub tied: Slots,
}

impl Candidates {
    /// The `count` weakest among some slots, and any that tie with the strongest of those. `count` is not 0.
    #[inline]
    pub fn weakest(bodies: &[Body], slots: impl Iterator<Item = u32> + Clone, count: usize) -> Self {
        let strength = |slot: u32| bodies[slot as usize].strength;
        let cutoff = *slots.clone().map(strength).collect::<SmallVec<[i32; 32]>>().select_nth_unstable(count - 1).1;
        let mut candidates = Self::default();
        for slot in slots.filter(|&slot| strength(slot) <= cutoff) {
            if strength(slot) < cutoff { candidates.certain.push(slot) } else { candidates.tied.push(slot) }
        }
        candidates
    }

    /// Each of them is as likely as any other.
    pub fn any_of(slots: impl Iterator<Item = u32>) -> Self {
        Self { tied: slots.collect(), ..Self::default() }
    }

    /// The `count` that are replaced.
    #[inline]
    pub fn draw(mut self, count: usize, luck: &mut Luck) -> Slots {
        let missing = count - self.certain.len();
        luck.draw_to_front(&mut self.tied, missing);
        self.tied[..missing].iter().for_each(|&slot| self.certain.push(slot));
        self.certain
    }
}
