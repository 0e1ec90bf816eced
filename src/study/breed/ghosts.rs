//! Genetic programming of ghost teams.

use rand::RngExt;

use super::summary::{CatchRates, ChampionResult, Player};
use super::task::{BreedRng, Measure, Score, Stop, Task, score_each};
use crate::config::Breed;
use crate::games::chase::{Language, Program, Round};

pub(crate) struct Ghosts {
    breed: Breed,
    language: Language,
}

impl Ghosts {
    pub fn new(breed: &Breed) -> Self {
        Self {
            breed: breed.clone(),
            language: Language { max_nodes: breed.max_nodes as usize, pheromone: breed.pheromone },
        }
    }
}

impl Task for Ghosts {
    /// A program for each ghost.
    type Genome = Vec<Program>;

    const MEASURE: Measure = Measure {
        name: "catches a game",
        decimals: 2,
        lower_is_better: false,
        solved_at: None,
        test_name: Some("mazes"),
    };

    /// A founding team's ghosts are alike: one good program among three useless ones would hardly show.
    fn founder(&self, rng: &mut BreedRng) -> Self::Genome {
        vec![self.language.random(rng); self.breed.ghosts as usize]
    }

    fn child(&self, mother: &Self::Genome, father: &Self::Genome, rng: &mut BreedRng) -> Self::Genome {
        let ghosts = self.breed.ghosts;
        let ghost = |slot: u32| {
            let (own, other) = if rng.random() { (mother, father) } else { (father, mother) };
            let program = &own[slot as usize];
            if rng.random_bool(self.breed.crossover_rate) {
                let borrows = ghosts > 1 && rng.random_bool(self.breed.borrow_rate);
                let donor = if borrows { (slot + rng.random_range(1..ghosts)) % ghosts } else { slot };
                self.language.cross(program, &other[donor as usize], rng)
            } else if rng.random_bool(self.breed.mutation_rate) {
                self.language.mutate(program, rng)
            } else {
                program.clone()
            }
        };
        (0..ghosts).map(ghost).collect()
    }

    fn scores(&self, teams: &[Self::Genome], rng: &mut BreedRng, stop: Stop) -> Option<Vec<Score>> {
        let round = Round::random(&self.breed, rng);
        score_each(teams, stop, |team| {
            let (figure, nodes) =
                (round.mean_catches(team, self.breed.games), team.iter().map(Program::size).sum::<usize>());
            Score { figure, fitness: figure / (1.0 + self.breed.size_penalty * nodes as f64) }
        })
    }

    fn accepts(&self, team: &Self::Genome) -> bool {
        team.len() == self.breed.ghosts as usize
    }

    fn baselines(&self) -> Vec<(&'static str, Self::Genome)> {
        let team = |program| vec![program; self.breed.ghosts as usize];
        vec![("greedy", team(Program::greedy())), ("random", team(Program::indifferent()))]
    }

    fn outcome(&self, champion: &Self::Genome, held_out: &[f64]) -> ChampionResult {
        let held_out = CatchRates { champion: held_out[0], greedy: held_out[1], random: held_out[2] };
        ChampionResult::Ghosts { held_out, programs: champion.clone() }
    }

    fn player(&self, team: &Self::Genome) -> Player {
        Player::Team(team.clone())
    }
}
