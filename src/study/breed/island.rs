//! One population, how it makes its next generation, and with which other it trades its best.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::selection::Parents;
use super::task::{BreedRng, Score, Stop, Task};
use crate::config::Breed;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Island<G> {
    /// The generation that is scored next. While it is empty, founders are drawn for that.
    pub population: Vec<G>,
    /// The best figure since the founders.
    record: Option<f64>,
    /// Generations since the record was last broken.
    stalled: u64,
}

/// How one generation did, on an island or on all.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Standing<G> {
    pub generation: u64,
    pub best: f64,
    pub mean: f64,
    /// The one with the `best` figure.
    pub leader: G,
}

impl<G> Standing<G> {
    pub fn map<H>(&self, change: impl Fn(&G) -> H) -> Standing<H> {
        Standing { generation: self.generation, best: self.best, mean: self.mean, leader: change(&self.leader) }
    }
}

impl<G: Clone> Island<G> {
    pub fn empty() -> Self {
        Self { population: Vec::new(), record: None, stalled: 0 }
    }

    /// Scores the population, and returns the island that its children make; `None` if it is stopped.
    pub fn next<T: Task<Genome = G>>(
        &self,
        task: &T,
        breed: &Breed,
        generation: u64,
        rng: &mut BreedRng,
        stop: Stop,
    ) -> Option<(Self, Standing<G>)> {
        let founders: Vec<_> = (self.population.len()..breed.population as usize).map(|_| task.founder(rng)).collect();
        let population = if founders.is_empty() { &self.population } else { &founders };
        let scores = task.scores(population, rng, stop)?;
        let figures = scores.iter().map(|score| score.figure);
        let mean = figures.clone().sum::<f64>() / scores.len() as f64;
        let (leader, best) = T::MEASURE.best_of(population.iter().zip(figures));

        let (record, stalled) = match self.record {
            Some(record) if !T::MEASURE.beats(best, record) => (record, self.stalled.saturating_add(1)),
            _ => (best, 0),
        };
        let next = if (1..=stalled).contains(&u64::from(breed.restart_after)) {
            Self::empty()
        } else {
            Self { population: children(task, breed, population, &scores, rng), record: Some(record), stalled }
        };
        Some((next, Standing { generation, best, mean, leader: leader.clone() }))
    }

    /// Gives another island's best the place of one child. An island that starts afresh takes none.
    pub fn accept_migrant(&mut self, migrant: &G) {
        if let Some(child) = self.population.last_mut() {
            child.clone_from(migrant);
        }
    }
}

fn children<T: Task>(
    task: &T,
    breed: &Breed,
    population: &[T::Genome],
    scores: &[Score],
    rng: &mut BreedRng,
) -> Vec<T::Genome> {
    let mut ranking: Vec<_> = (0..scores.len()).collect();
    ranking.sort_by(|&a, &b| scores[b].fitness.total_cmp(&scores[a].fitness));
    let parents = Parents::new(scores, breed);
    let child = |(rank, member): (usize, usize)| {
        if rank < breed.elite as usize {
            return population[member].clone();
        }
        let mother = &population[parents.draw(rng)];
        if rng.random_bool(breed.copy_rate) {
            mother.clone()
        } else {
            task.child(mother, &population[parents.draw(rng)], rng)
        }
    };
    ranking.into_iter().enumerate().map(child).collect()
}

/// The island with which `island` trades after `generation`. The pairs rotate as in a round-robin
/// tournament, so all have met after `islands - 1` generations. An odd number takes one generation
/// more, as each sits out once.
pub(crate) fn partner(island: usize, islands: usize, generation: u64) -> Option<usize> {
    // The largest odd number of islands go round; a last one pairs with whichever is left over.
    let circle = (islands - 1) | 1;
    let left_over = (generation % circle as u64) as usize;
    if island == circle {
        Some(left_over)
    } else if island == left_over {
        (circle < islands).then_some(circle)
    } else {
        Some((2 * left_over + circle - island) % circle)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn partners_are_mutual_and_all_meet_once_in_a_round() {
        for islands in 1..20 {
            for island in 0..islands {
                let mut met = Vec::new();
                for generation in 1..(islands + islands % 2) as u64 {
                    if let Some(other) = partner(island, islands, generation) {
                        assert_eq!(partner(other, islands, generation), Some(island));
                        met.push(other);
                    }
                }
                met.sort_unstable();
                assert_eq!(met, (0..islands).filter(|&other| other != island).collect::<Vec<_>>());
            }
        }
    }
}
