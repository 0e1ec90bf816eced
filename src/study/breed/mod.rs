//! Breeding by generations: score a population, breed the next from its fittest, and so on.
//!
//! One engine (`island_model`, `island`, `selection`) serves every `task`. An island's random numbers derive
//! from the seed, the generation and its number, so it does not matter which thread or rank runs it.

mod builders;
mod cluster;
mod colony;
mod foragers;
mod ghosts;
mod island;
mod island_model;
mod journal;
mod judging;
#[cfg(feature = "mpi")]
mod mpi_job;
mod pegs;
#[cfg(test)]
mod properties;
mod selection;
mod summary;
mod task;
#[cfg(test)]
mod tests;

#[cfg(feature = "window")]
pub(crate) use builders::touching_pairs;
pub(crate) use cluster::Cluster;
pub(crate) use island::partner;
pub(crate) use island_model::Leader;
pub(crate) use journal::{BreedingRecipe, REVISION};
#[cfg(feature = "window")]
pub(crate) use journal::{EditedTeam, PlayerOrigin};
pub(crate) use judging::RETESTS;
pub(crate) use summary::{BreedSummary, ChampionResult, Player, team_text};
pub(crate) use task::Measure;

use self::island_model::{Engine, IslandModel};
use self::journal::BreedingJournal;
use self::task::Stop;
use crate::config::{Breed, TaskName, World};
use crate::error::{Error, Result};

/// The best and mean figure of one generation.
pub(crate) type GenerationScores = island::Standing<()>;

/// A breeding world under way.
pub(crate) struct BreedingRun {
    world: World,
    engine: Box<dyn Engine>,
    /// The generation at which it is finished.
    goal: u64,
    journal: BreedingJournal,
}

impl BreedingRun {
    pub fn new(world: World) -> Result<Self> {
        let Some(breed) = &world.breed else {
            return Err(Error::input(
                "this world has no [breed] table; use `hexarium run`, or try ghosts, pegs, foragers or builders",
            ));
        };
        let seed = world.seed();
        let engine: Box<dyn Engine> = match breed.task {
            TaskName::Ghosts => Box::new(IslandModel::new(ghosts::Ghosts::new(breed), breed, seed)),
            TaskName::Pegs => Box::new(IslandModel::new(pegs::Solitaire::new(breed)?, breed, seed)),
            TaskName::Foragers => Box::new(IslandModel::new(foragers::Foragers::new(&world, breed)?, breed, seed)),
            TaskName::Builders => Box::new(IslandModel::new(builders::Builders::new(&world, breed)?, breed, seed)),
        };
        Ok(Self { goal: breed.generations, engine, journal: BreedingJournal::new(&world), world })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn breed(&self) -> &Breed {
        self.world.breed.as_ref().expect("`new` checked that it has one")
    }

    /// The generations that have been scored.
    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    pub fn goal(&self) -> u64 {
        self.goal
    }

    /// Moves the goal to that many generations from now, or to the most there can be.
    pub fn aim_at_more(&mut self, generations: u64) {
        self.goal = self.generation().saturating_add(generations).min(Breed::MAX_GENERATIONS);
    }

    pub fn is_solved(&self) -> bool {
        self.measure().solved_at.is_some_and(|figure| self.engine.record() == Some(figure))
    }

    pub fn is_finished(&self) -> bool {
        self.generation() >= self.goal || self.is_solved()
    }

    /// One generation. Of several ranks, each then holds only its own islands' populations.
    pub fn step(&mut self, cluster: &Cluster) {
        self.step_unless(cluster, &|| false);
    }

    /// As [`Self::step`], and says whether it was done. If `stop` says so on any rank, the generation is given up.
    pub fn step_unless(&mut self, cluster: &Cluster, stop: Stop) -> bool {
        self.journal.note_engine(&self.world);
        self.engine.step(cluster, stop)
    }

    /// The leader of the best generation so far, in the form of [`ChampionResult::champion`]. It needs no measuring.
    pub fn record_holder(&self) -> Option<String> {
        self.engine.record_holder()
    }

    /// Gives every rank all populations, as the hash, the summary and a save need.
    pub fn gather(&mut self, cluster: &Cluster) {
        self.engine.gather(cluster);
    }

    /// Does the coming generation on an island for each thread. Nothing shows until all have done it.
    pub fn step_in_part(&mut self) {
        self.journal.note_engine(&self.world);
        self.engine.step_in_part();
    }

    /// Does a little of picking and measuring the champion, and gives it when that is done.
    pub fn judge_in_part(&mut self) -> Option<(ChampionResult, Player)> {
        self.engine.judge_in_part()
    }

    pub fn measure(&self) -> Measure {
        self.engine.measure()
    }

    /// The last generation on each island.
    pub fn islands(&self) -> Vec<GenerationScores> {
        self.engine.islands()
    }

    /// All islands together: at most a few hundred generations, evenly spaced, and the last.
    pub fn history(&self) -> Vec<GenerationScores> {
        self.engine.history()
    }

    /// All islands together in the last generation.
    pub fn latest(&self) -> Option<GenerationScores> {
        self.engine.latest()
    }

    /// The genomes scored since the start.
    pub fn evaluations(&self) -> u64 {
        self.generation() * u64::from(self.breed().islands * self.breed().population)
    }

    /// The best genome of an island or of a generation, and that generation.
    pub fn leader(&self, of: Leader) -> Option<(u64, Player)> {
        self.engine.leader(of)
    }

    /// The figure of a generation's best in [`RETESTS`] tests that are the same for every generation. The
    /// figures of [`Self::history`] also hold the luck of that generation's tests. `None` if it is not kept.
    pub fn retest(&self, generation: u64) -> Option<f64> {
        self.engine.retest(generation)
    }

    /// The names of the task's designed genomes, and their figures in the tests of [`Self::retest`].
    pub fn retest_baselines(&self) -> Vec<(&'static str, f64)> {
        self.engine.retest_baselines()
    }

    pub fn state_hash(&self) -> String {
        format!("{:016x}", xxhash_rust::xxh3::xxh3_64(self.engine.state().as_bytes()))
    }

    /// This picks and measures the champion, which takes about as long as a few generations.
    /// If `stop` says so first, there is no champion in it.
    pub fn summary(&self, stop: Stop) -> BreedSummary {
        let last = self.latest();
        BreedSummary {
            version: env!("CARGO_PKG_VERSION"),
            seed: self.world.seed(),
            generation: self.generation(),
            state_hash: self.state_hash(),
            evaluations: self.evaluations(),
            measure: self.measure().name,
            best: last.as_ref().map(|last| last.best),
            mean: last.map(|last| last.mean),
            seconds: 0.0,
            outcome: self.engine.outcome(stop),
        }
    }

    /// Gives every rank the breeding that one of them has.
    pub fn broadcast(mine: Option<Self>, cluster: &Cluster) -> Result<Self> {
        let texts = cluster.all_gather(mine.iter().map(Self::encode).collect());
        cluster.agree(mine.map_or_else(|| Self::decode(&texts.concat()), Ok))
    }
}
