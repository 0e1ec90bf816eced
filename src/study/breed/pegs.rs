//! Breeding a game of peg solitaire.

use std::collections::BTreeMap;

use rand::RngExt;

use super::summary::{ChampionResult, Player};
use super::task::{BreedRng, Measure, Score, Stop, Task};
use crate::config::{Breed, Encoding};
use crate::error::Result;
use crate::games::pegs::{Board, Jump, Pegs};

pub(crate) struct Solitaire {
    breed: Breed,
    board: Board,
}

impl Solitaire {
    pub fn new(breed: &Breed) -> Result<Self> {
        Ok(Self { breed: breed.clone(), board: Board::new(breed)? })
    }

    fn genes(&self) -> usize {
        match self.breed.encoding {
            Encoding::Moves => self.board.start.count_ones() as usize,
            Encoding::Priorities => self.board.jumps.len(),
        }
    }

    fn play(&self, genes: &[u16], mut made: impl FnMut(Jump)) -> Pegs {
        self.board.play(|turn, legal| {
            let jump = match self.breed.encoding {
                Encoding::Moves => legal[usize::from(genes[turn]) % legal.len()],
                Encoding::Priorities => *legal.iter().max_by_key(|&&jump| genes[jump]).expect("a jump is legal"),
            };
            made(self.board.jumps[jump]);
            jump
        })
    }

    fn jumps(&self, genes: &[u16]) -> Vec<Jump> {
        let mut jumps = Vec::new();
        self.play(genes, |jump| jumps.push(jump));
        jumps
    }
}

impl Task for Solitaire {
    type Genome = Vec<u16>;

    const MEASURE: Measure =
        Measure { name: "pegs left", decimals: 1, lower_is_better: true, solved_at: Some(1.0), test_name: None };

    fn founder(&self, rng: &mut BreedRng) -> Self::Genome {
        (0..self.genes()).map(|_| rng.random::<u16>()).collect()
    }

    fn child(&self, mother: &Self::Genome, father: &Self::Genome, rng: &mut BreedRng) -> Self::Genome {
        let mut child = mother.clone();
        if rng.random_bool(self.breed.crossover_rate) {
            let cut = rng.random_range(0..=child.len() as u32) as usize;
            child[cut..].copy_from_slice(&father[cut..]);
        }
        for gene in &mut child {
            if rng.random_bool(self.breed.mutation_rate) {
                *gene = rng.random::<u16>();
            }
        }
        child
    }

    /// Without the penalty, one dead end with two or three pegs takes over the island.
    fn scores(&self, genomes: &[Self::Genome], _: &mut BreedRng, stop: Stop) -> Option<Vec<Score>> {
        let mut endings = BTreeMap::new();
        let mut score = |genes: &Self::Genome| {
            let ending = self.play(genes, |_| ());
            let repeats = *endings.entry(ending).and_modify(|repeats| *repeats += 1.0).or_insert(0.0);
            let left = f64::from(ending.count_ones());
            Score { figure: left, fitness: 1.0 / (left + self.breed.repeat_penalty * repeats) }
        };
        genomes.iter().map(|genes| (!stop()).then(|| score(genes))).collect()
    }

    fn accepts(&self, genes: &Self::Genome) -> bool {
        genes.len() == self.genes()
    }

    fn baselines(&self) -> Vec<(&'static str, Self::Genome)> {
        Vec::new()
    }

    fn outcome(&self, genes: &Self::Genome, _: &[f64]) -> ChampionResult {
        let places = |jump: Jump| jump.map(|hole| self.board.holes[usize::from(hole)].at);
        ChampionResult::Pegs {
            pegs_left: self.play(genes, |_| ()).count_ones(),
            moves: self.jumps(genes).into_iter().map(places).collect(),
        }
    }

    fn player(&self, genes: &Self::Genome) -> Player {
        Player::Solitaire(self.jumps(genes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_chooses_as_it_says() {
        // The jumps, in order: 0>2, 1>3, 2>0, 3>1. The second and third are legal.
        for (encoding, genes, jump) in [
            (Encoding::Moves, &[4, 0][..], [1, 2, 3]),
            (Encoding::Moves, &[7, 0], [2, 1, 0]),
            (Encoding::Priorities, &[9, 2, 1, 9], [1, 2, 3]),
            (Encoding::Priorities, &[9, 1, 2, 9], [2, 1, 0]),
        ] {
            let task = Solitaire::new(&Breed { board: ". o o .".into(), encoding, ..Breed::default() }).unwrap();
            assert_eq!((task.genes(), task.jumps(genes)), (genes.len(), vec![jump]));
        }
    }
}
