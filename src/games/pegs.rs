//! Peg solitaire: a peg jumps over a neighbour into an empty hole, and the neighbour is taken off.

use crate::config::board::{self, Hole};
use crate::config::{Breed, PegLattice};
use crate::error::{Error, Result};

/// The holes that hold a peg, a bit for each in the order of [`Board::holes`].
pub(crate) type Pegs = u128;

/// The holes jumped from, over and to.
pub(crate) type Jump = [u8; 3];

/// The pegs that are left after a jump.
pub(crate) fn after(jump: Jump, pegs: Pegs) -> Pegs {
    jump.iter().fold(pegs, |pegs, hole| pegs ^ 1 << hole)
}

/// For 64 jumps, a bit each: is there a peg in the hole jumped from, the one jumped over, the one jumped to?
/// In this form a position gives all its legal jumps in a few operations.
type JumpBits = [u64; 3];

fn jump_bits(jumps: &[Jump], pegs: Pegs) -> Vec<JumpBits> {
    let word = |jumps: &[Jump], role: usize| {
        jumps.iter().rev().fold(0, |word, jump| word << 1 | (pegs >> jump[role] & 1) as u64)
    };
    jumps.chunks(64).map(|jumps| [0, 1, 2].map(|role| word(jumps, role))).collect()
}

/// Holes, the jumps between them, and the pegs that a game starts with.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub holes: Vec<Hole>,
    pub lattice: PegLattice,
    pub jumps: Vec<Jump>,
    pub start: Pegs,
    start_bits: Vec<JumpBits>,
    /// For each jump, the [`JumpBits`] that it flips.
    flips: Vec<Vec<JumpBits>>,
}

impl Board {
    /// The board that a `[breed]` table draws.
    pub fn new(breed: &Breed) -> Result<Self> {
        Self::drawn(&breed.board, breed.lattice)
    }

    fn drawn(drawing: &str, lattice: PegLattice) -> Result<Self> {
        let holes = board::holes(drawing).map_err(Error::input)?;
        let directions: &[[i32; 2]] = match lattice {
            PegLattice::Square => &[[2, 0], [0, 1], [-2, 0], [0, -1]],
            PegLattice::Hex => &[[2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1]],
        };
        let places: Vec<_> = holes.iter().map(|hole| place(hole, lattice)).collect();
        let mut jumps = Vec::new();
        for [x, y] in &places {
            for [dx, dy] in directions {
                let hole = |n| places.iter().position(|&at| at == [x + n * dx, y + n * dy]);
                if let [Some(from), Some(over), Some(to)] = [0, 1, 2].map(hole) {
                    jumps.push([from, over, to].map(|hole| hole as u8));
                }
            }
        }
        let start = holes.iter().rev().fold(0, |pegs, hole| pegs << 1 | Pegs::from(hole.has_peg));
        let flips = jumps.iter().map(|&jump| jump_bits(&jumps, after(jump, 0))).collect();
        Ok(Self { start_bits: jump_bits(&jumps, start), flips, holes, lattice, jumps, start })
    }

    /// Plays until no jump is legal, and returns the pegs left. `choose` gets the number of the move
    /// and the legal jumps, as rising indexes of [`Self::jumps`], and returns one of those.
    pub fn play(&self, mut choose: impl FnMut(usize, &[usize]) -> usize) -> Pegs {
        let (mut pegs, mut jump_bits, mut legal) = (self.start, self.start_bits.clone(), Vec::with_capacity(32));
        for turn in 0.. {
            legal.clear();
            for (word, [from, over, to]) in jump_bits.iter().enumerate() {
                let mut bits = from & over & !to;
                while bits != 0 {
                    legal.push(word * 64 + bits.trailing_zeros() as usize);
                    bits &= bits - 1;
                }
            }
            if legal.is_empty() {
                break;
            }
            let jump = choose(turn, &legal);
            pegs = after(self.jumps[jump], pegs);
            for (word, flip) in jump_bits.as_flattened_mut().iter_mut().zip(self.flips[jump].as_flattened()) {
                *word ^= flip;
            }
        }
        pegs
    }
}

/// Where a hole is, in half columns and whole rows. On a hex lattice, odd rows sit half a hole to the right.
pub(crate) fn place(hole: &Hole, lattice: PegLattice) -> [i32; 2] {
    let [x, y] = [hole.at.x, hole.at.y].map(i32::from);
    [2 * x + if lattice == PegLattice::Hex { y % 2 } else { 0 }, y]
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    fn english() -> Board {
        Board::drawn(board::ENGLISH, PegLattice::Square).unwrap()
    }

    #[test]
    fn the_english_board_has_33_holes_and_76_jumps_of_which_4_open_the_game() {
        let board = english();
        assert_eq!((board.holes.len(), board.jumps.len(), board.start.count_ones()), (33, 76, 32));
        board.play(|turn, legal| {
            assert!(turn > 0 || legal.len() == 4);
            legal[0]
        });
    }

    #[test]
    fn the_triangle_has_15_holes_36_jumps_and_29_760_solutions() {
        fn solutions(board: &Board, pegs: Pegs) -> u32 {
            let legal = board.jumps.iter().filter(|jump| jump.map(|hole| pegs >> hole & 1) == [1, 1, 0]);
            u32::from(pegs.count_ones() == 1) + legal.map(|&jump| solutions(board, after(jump, pegs))).sum::<u32>()
        }
        let drawing = "- - . - -\n - o o - -\n- o o o -\n o o o o -\no o o o o";
        let board = Board::drawn(drawing, PegLattice::Hex).unwrap();
        assert_eq!((board.holes.len(), board.jumps.len(), solutions(&board, board.start)), (15, 36, 29_760));
    }

    #[test]
    fn random_play_leaves_the_exact_mean_of_pegs() {
        let (board, games) = (english(), 200_000);
        let mut rng = Pcg64Mcg::seed_from_u64(1);
        let left: u32 = (0..games).map(|_| board.play(|_, legal| *legal.choose(&mut rng).unwrap()).count_ones()).sum();
        let mean = f64::from(left) / f64::from(games);
        // A game's standard deviation is about 2.2, so this is three standard errors.
        assert!((mean - 7.6418).abs() < 0.015, "{mean}");
    }
}
