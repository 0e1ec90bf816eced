//! Breeding critter genomes that carry blocks, for how closely they pack them.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::colony::Colonies;
use super::summary::{ChampionResult, Pairs, Player};
use super::task::{BreedRng, Measure, Score, Stop, Task, score_each};
use crate::brain::TraitTable;
use crate::config::{Breed, MAX_SEED, World};
use crate::error::Result;
use crate::hex::Heading;
use crate::sim::Run;

pub(crate) struct Builders {
    colonies: Colonies,
    /// The arena with pilers in place of the colony.
    pilers: World,
}

/// Who builds in an arena. Only genomes are bred; the piler is their yardstick.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Builder {
    Bred(TraitTable),
    Piler,
}

impl Builders {
    pub fn new(world: &World, breed: &Breed) -> Result<Self> {
        let colonies = Colonies::new(world, breed)?;
        Ok(Self { pilers: colonies.arena.with_pilers()?, colonies })
    }

    fn genome(&self, builder: &Builder) -> TraitTable {
        match builder {
            Builder::Bred(genome) => self.colonies.fitted(genome),
            Builder::Piler => unreachable!("the piler is never in a population"),
        }
    }

    fn score(&self, builder: &Builder, seed: u64) -> Score {
        let run = match builder {
            Builder::Bred(_) => self.colonies.arena.start(&[self.genome(builder)], seed),
            Builder::Piler => Run::new(self.pilers.with_seed(seed)),
        };
        let mut run = run.expect("such an arena was built before");
        (0..self.colonies.breed.steps).for_each(|_| run.step());
        Score::plain(touching_pairs(&run) as f64)
    }
}

/// The pairs of blocks that lie on neighbouring cells. A carried block touches none.
pub(crate) fn touching_pairs(run: &Run) -> usize {
    let (lattice, is_block) = (run.world().lattice(), |cell| run.thing(cell).block_colour().is_some());
    let blocks = lattice.cells().filter(|&cell| is_block(cell));
    let beside_blocks = blocks.flat_map(|cell| Heading::ALL.map(|heading| lattice.neighbour(cell, heading))).flatten();
    beside_blocks.filter(|&cell| is_block(cell)).count() / 2
}

impl Task for Builders {
    type Genome = Builder;

    const MEASURE: Measure = Measure {
        name: "touching pairs of blocks",
        decimals: 1,
        lower_is_better: false,
        solved_at: None,
        test_name: Some("arenas"),
    };

    fn founder(&self, rng: &mut BreedRng) -> Builder {
        Builder::Bred(self.colonies.founder(rng))
    }

    fn child(&self, mother: &Builder, father: &Builder, rng: &mut BreedRng) -> Builder {
        Builder::Bred(self.colonies.child(&self.genome(mother), &self.genome(father), rng))
    }

    fn scores(&self, builders: &[Builder], rng: &mut BreedRng, stop: Stop) -> Option<Vec<Score>> {
        let seed = rng.random_range(0..=MAX_SEED);
        score_each(builders, stop, |builder| self.score(builder, seed))
    }

    fn accepts(&self, builder: &Builder) -> bool {
        matches!(builder, Builder::Bred(genome) if self.colonies.accepts(genome))
    }

    fn baselines(&self) -> Vec<(&'static str, Builder)> {
        vec![("piler", Builder::Piler), ("random", Builder::Bred(self.colonies.random_decider()))]
    }

    fn outcome(&self, champion: &Builder, held_out: &[f64]) -> ChampionResult {
        let held_out = Pairs { champion: held_out[0], piler: held_out[1], random: held_out[2] };
        ChampionResult::Builders { held_out, genome: self.genome(champion) }
    }

    fn player(&self, builder: &Builder) -> Player {
        Player::Colony(self.genome(builder))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pair_of_neighbouring_blocks_counts_once() {
        // A triangle, a lone block beside a wall, and a pair across the edge of the torus.
        let map = "B B . . .\n B . . . .\n. . . B #\n . . . . .\nB . . . B\n . . . . .";
        let world: World = format!("[world]\nmap = '''\n{map}'''").parse().unwrap();
        assert_eq!(touching_pairs(&Run::new(world).unwrap()), 4);
    }
}
