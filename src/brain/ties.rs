//! Breaking a tie among actions, evenly and without a branch.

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

/// One of [`RANKINGS`], picked by 32 random bits.
#[inline(always)]
pub(crate) fn ranking(luck: u32) -> u64 {
    RANKINGS[scale(luck, RANKINGS.len() as u32) as usize]
}

/// The action that a byte of a ranking belongs to.
#[inline(always)]
pub(crate) fn ranked_action(byte: u8) -> usize {
    usize::from(byte & 7)
}

/// One member of a set of actions, picked by 32 random bits.
#[inline(always)]
pub(super) fn pick(actions: u8, luck: u32) -> usize {
    let members = &MEMBERS[usize::from(actions & 0x7f)];
    members[scale(luck, members[7].into()) as usize & 7].into()
}
