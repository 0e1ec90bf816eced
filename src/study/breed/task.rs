//! What the engine needs to know of a thing that is bred.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_64;

use super::summary::{ChampionResult, Player};
use crate::study::threads;

/// A problem, and the genomes that try to solve it. Every method depends on its arguments alone.
pub(crate) trait Task: Send + Sync + 'static {
    type Genome: Clone + Send + Sync + Serialize + DeserializeOwned;

    const MEASURE: Measure;

    fn founder(&self, rng: &mut BreedRng) -> Self::Genome;

    fn child(&self, mother: &Self::Genome, father: &Self::Genome, rng: &mut BreedRng) -> Self::Genome;

    /// Sets one island's generation a test, the same for all, and scores each genome. It asks `stop`
    /// before each, and gives `None` if it says so.
    fn scores(&self, genomes: &[Self::Genome], rng: &mut BreedRng, stop: Stop) -> Option<Vec<Score>>;

    /// Whether a genome read from a save has the shape that the other methods rely on.
    fn accepts(&self, genome: &Self::Genome) -> bool;

    /// The designed genomes that a champion is compared with, each with a name of one word.
    fn baselines(&self) -> Vec<(&'static str, Self::Genome)>;

    /// `held_out` has the mean figures of the champion and then the baselines, on tests never bred on.
    fn outcome(&self, champion: &Self::Genome, held_out: &[f64]) -> ChampionResult;

    fn player(&self, genome: &Self::Genome) -> Player;
}

/// Says whether to give up work that is under way.
pub(crate) type Stop<'a> = &'a (dyn Fn() -> bool + Sync);

/// [`Task::scores`] for a test in which each genome is scored by itself, on all threads.
pub(crate) fn score_each<G: Sync>(genomes: &[G], stop: Stop, score: impl Fn(&G) -> Score + Sync) -> Option<Vec<Score>> {
    threads::map(genomes.len(), |number| (!stop()).then(|| score(&genomes[number])))
}

/// What a task's figures count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Measure {
    pub name: &'static str,
    pub decimals: usize,
    pub lower_is_better: bool,
    /// A figure that ends the breeding, because none can be better.
    pub solved_at: Option<f64>,
    /// What its tests are, in the plural. `None` if every test is the same, so that a figure involves no luck.
    pub test_name: Option<&'static str>,
}

impl Measure {
    pub fn show(&self, figure: f64) -> String {
        format!("{figure:.*}", self.decimals)
    }

    pub fn beats(&self, figure: f64, other: f64) -> bool {
        if self.lower_is_better { figure < other } else { figure > other }
    }

    /// The first of the items, of which there is at least one, with the best figure.
    pub fn best_of<T>(&self, items: impl IntoIterator<Item = (T, f64)>) -> (T, f64) {
        let best = items.into_iter().reduce(|best, next| if self.beats(next.1, best.1) { next } else { best });
        best.expect("there is an item")
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Score {
    /// What people are shown.
    pub figure: f64,
    /// What selection sees: 0 or more, and the higher the better.
    pub fitness: f64,
}

impl Score {
    /// A figure that is its own fitness.
    pub fn plain(figure: f64) -> Self {
        Self { figure, fitness: figure }
    }
}

pub(crate) type BreedRng = Pcg64Mcg;

/// What random numbers are drawn for. No two purposes share a generator, so what is held out is never bred on.
#[derive(Clone, Copy)]
pub(crate) enum RngPurpose {
    Breeding { generation: u64, island: u64 },
    Judging(u32),
    Retest(u32),
}

impl RngPurpose {
    pub fn rng(self, seed: u64) -> BreedRng {
        let words = match self {
            Self::Breeding { generation, island } => [seed, 0, generation, island],
            Self::Judging(test) => [seed, 1, test.into(), 0],
            Self::Retest(test) => [seed, 2, test.into(), 0],
        };
        BreedRng::seed_from_u64(xxh3_64(words.map(u64::to_le_bytes).as_flattened()))
    }
}
