//! Traits packed so that choosing an action takes six adds and no branch.

use bytemuck::{Pod, Zeroable, cast};
use wide::{u8x16, u64x2};

use super::{ACTIONS, POSITIONS, scale};

/// A 1 in the byte of each action.
pub(super) const EACH_ACTION: u64 = 0x0001_0101_0101_0101;

/// Two bits of every trait: a word for each position, in it a byte for each action, and in that
/// two bits for each texture. Traits of three or four bits take a second plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Plane(pub [u64; POSITIONS]);

impl Plane {
    /// `shifts` are the textures felt, doubled.
    #[inline(always)]
    pub fn sums(&self, shifts: [u8; POSITIONS]) -> Sums {
        let traits = |position: usize| self.0[position].wrapping_shr(shifts[position].into()) & (3 * EACH_ACTION);
        Sums(traits(0) + traits(1) + traits(2) + traits(3) + traits(4) + traits(5))
    }
}

/// The value of each action, a byte each. The greatest possible is 6 x 15.
#[derive(Clone, Copy)]
pub(crate) struct Sums(u64);

/// For each set of actions: its members in order, and last how many they are.
static MEMBERS: [[u8; 8]; 128] = {
    let mut table = [[0; 8]; 128];
    let mut entry = 0;
    while entry < 128 * ACTIONS {
        let (set, action) = (entry / ACTIONS, entry % ACTIONS);
        if set >> action & 1 == 1 {
            table[set][table[set][7] as usize] = action as u8;
            table[set][7] += 1;
        }
        entry += 1;
    }
    table
};

impl Sums {
    /// Adds the sums of the plane that holds the third and fourth bits.
    #[inline(always)]
    pub fn with_high(self, high: Self) -> Self {
        Self(self.0 + 4 * high.0)
    }

    pub fn values(self) -> [u8; ACTIONS] {
        std::array::from_fn(|action| (self.0 >> (8 * action)) as u8)
    }

    /// The actions with the highest sum, a bit each.
    #[inline(always)]
    pub fn best(self) -> u8 {
        let sums: u8x16 = cast([self.0, 0]);
        let fold = |bytes: u8x16, bits: u32| bytes.max(cast(cast::<_, u64x2>(bytes) >> bits));
        let greatest = fold(fold(fold(sums, 32), 16), 8).as_array_ref()[0];
        cast::<_, wide::i8x16>(sums.cmp_eq(u8x16::splat(greatest))).move_mask() as u8 & 0x7f
    }

    /// One of the best actions, picked by 32 random bits.
    #[inline(always)]
    pub fn choose(self, luck: u32) -> usize {
        pick(self.best(), luck)
    }
}

/// One member of a set of actions, picked by 32 random bits.
#[inline(always)]
pub(super) fn pick(actions: u8, luck: u32) -> usize {
    let members = &MEMBERS[usize::from(actions & 0x7f)];
    members[scale(luck, members[7].into()) as usize & 7].into()
}
