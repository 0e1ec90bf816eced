//! Breaking a tie among actions, evenly and without a branch.

use bytemuck::cast;
use wide::{i16x8, u8x16, u32x4};

use super::{ACTIONS, scale};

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

/// The fewest rankings of the actions among which each member of any set comes first equally often.
/// Each has a byte for each action: eight times its rank, plus its number.
///
/// They are filled from the top. Those with the same actions left take each of them in turn, and
/// 420 is the least number for which that always comes out even.
static RANKINGS: [u64; 420] = {
    let (mut rankings, mut turns, mut number) = ([0; 420], [0; 128], 0);
    while number < rankings.len() {
        let mut left: usize = 0x7f;
        while left > 0 {
            let rank = left.count_ones() as usize;
            let action = MEMBERS[left][turns[left] % rank] as u64;
            rankings[number] |= (8 * rank as u64 + action) << (8 * action);
            turns[left] += 1;
            left &= !(1 << action);
        }
        number += 1;
    }
    rankings
};

/// The action with the greatest of the sums in the first seven bytes, and of those the first in one of [`RANKINGS`],
/// which 32 random bits pick. The eighth byte must be 0.
#[inline(always)]
pub(crate) fn best_action(sums: u8x16, luck: u32) -> usize {
    let ranking = RANKINGS[scale(luck, RANKINGS.len() as u32) as usize];
    // Each sum stands over its rank. Halving three times finds the greatest without leaving the vector.
    let keys: i16x8 = cast(u8x16::unpack_low(cast::<_, u8x16>([ranking, 0]), sums));
    let [a, b, c, d]: [u32; 4] = cast(keys);
    let keys = keys.max(cast([c, d, a, b]));
    let [a, b, c, d]: [u32; 4] = cast(keys);
    let keys = keys.max(cast([b, a, d, c]));
    cast::<_, [u32; 4]>(keys.max(cast(cast::<_, u32x4>(keys) >> 16)))[0] as usize & 7
}

/// One member of a set of actions, picked by 32 random bits.
#[inline(always)]
pub(super) fn pick(actions: u8, luck: u32) -> usize {
    let members = &MEMBERS[usize::from(actions & 0x7f)];
    members[scale(luck, members[7].into()) as usize & 7].into()
}
