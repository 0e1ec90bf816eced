//! Choosing parents by their fitness.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;

use super::task::{BreedRng, Score};
use crate::config::{Breed, ParentSelection};

/// Draws parents from one scored generation.
pub(crate) enum Parents<'a> {
    Tournament { scores: &'a [Score], size: u32 },
    Proportional(WeightedIndex<f64>),
}

impl<'a> Parents<'a> {
    pub fn new(scores: &'a [Score], breed: &Breed) -> Self {
        match breed.selection {
            ParentSelection::Tournament => Self::Tournament { scores, size: breed.tournament_size },
            // Where nobody has any fitness, all have the same chance.
            ParentSelection::Proportional => WeightedIndex::new(scores.iter().map(|score| score.fitness))
                .map_or(Self::Tournament { scores, size: 1 }, Self::Proportional),
        }
    }

    pub fn draw(&self, rng: &mut BreedRng) -> usize {
        match self {
            Self::Proportional(wheel) => rng.sample(wheel),
            Self::Tournament { scores, size } => (0..*size)
                .map(|_| rng.random_range(0..scores.len() as u32) as usize)
                .max_by(|&a, &b| scores[a].fitness.total_cmp(&scores[b].fitness))
                .expect("a tournament has an entrant"),
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn each_selection_gives_the_chances_it_should() {
        for (selection, fitness, chances) in [
            (ParentSelection::Proportional, [1.0, 0.0, 3.0], [0.25, 0.0, 0.75]),
            (ParentSelection::Proportional, [0.0; 3], [1.0 / 3.0; 3]),
            (ParentSelection::Tournament, [1.0, 0.0, 3.0], [3.0 / 9.0, 1.0 / 9.0, 5.0 / 9.0]),
        ] {
            let scores = fitness.map(Score::plain);
            let parents = Parents::new(&scores, &Breed { selection, tournament_size: 2, ..Breed::default() });
            let (mut rng, mut shares) = (BreedRng::seed_from_u64(1), [0.0_f64; 3]);
            for _ in 0..20_000 {
                shares[parents.draw(&mut rng)] += 1.0 / 20_000.0;
            }
            assert!(shares.iter().zip(chances).all(|(share, chance)| (share - chance).abs() < 0.015), "{shares:?}");
        }
    }
}
