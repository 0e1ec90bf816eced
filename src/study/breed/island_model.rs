//! The engine: all the islands of one task, a generation at a time.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::cluster::Cluster;
use super::island::{Island, Standing, partner};
use super::judging::{Judging, retest};
use super::summary::{ChampionResult, Player};
use super::task::{Measure, RngPurpose, Stop, Task};
use crate::config::Breed;
use crate::study::threads;

/// The history keeps between half this many generations and this many, evenly spaced.
const HISTORY: u64 = 256;
/// Leading one generation takes luck, so this many earlier leaders may also become the champion.
const PAST_FINALISTS: usize = 16;

/// An [`IslandModel`] of any task. The methods are described on [`super::BreedingRun`].
pub(crate) trait Engine: Send {
    fn step(&mut self, cluster: &Cluster, stop: Stop) -> bool;
    fn step_in_part(&mut self);
    fn gather(&mut self, cluster: &Cluster);
    fn measure(&self) -> Measure;
    fn generation(&self) -> u64;
    fn record(&self) -> Option<f64>;
    fn islands(&self) -> Vec<Standing<()>>;
    fn history(&self) -> Vec<Standing<()>>;
    fn latest(&self) -> Option<Standing<()>>;
    fn leader(&self, of: Leader) -> Option<(u64, Player)>;
    fn retest(&self, generation: u64) -> Option<f64>;
    fn retest_baselines(&self) -> Vec<(&'static str, f64)>;
    fn outcome(&self, stop: Stop) -> Option<ChampionResult>;
    fn record_holder(&self) -> Option<String>;
    fn judge_in_part(&mut self) -> Option<(ChampionResult, Player)>;
    fn state(&self) -> String;
    fn restore(&mut self, state: &str) -> Result<(), String>;
}

/// Which best genome is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leader {
    /// That island's, in the last generation.
    Island(usize),
    /// That of the nearest generation that the history has kept.
    Generation(u64),
}

pub(crate) struct IslandModel<T: Task> {
    task: T,
    breed: Breed,
    seed: u64,
    state: IslandsState<T::Genome>,
    /// The islands that have done the coming generation. They join the state when all have.
    pending: Vec<IslandAndStanding<T::Genome>>,
    judging: Option<Judging<T::Genome>>,
}

type IslandAndStanding<G> = (Island<G>, Standing<G>);

#[derive(Serialize, Deserialize)]
struct IslandsState<G> {
    islands: Vec<Island<G>>,
    /// Each island's last generation.
    standings: Vec<Standing<G>>,
    /// All islands together. It ends with the last generation.
    history: Vec<Standing<G>>,
    /// The generation with the best figure so far.
    record: Option<Standing<G>>,
}

impl<T: Task> IslandModel<T> {
    pub fn new(task: T, breed: &Breed, seed: u64) -> Self {
        let islands = vec![Island::empty(); breed.islands as usize];
        let state = IslandsState { islands, standings: Vec::new(), history: Vec::new(), record: None };
        Self { task, breed: breed.clone(), seed, state, pending: Vec::new(), judging: None }
    }

    fn advance(&self, islands: Range<usize>, stop: Stop) -> Option<Vec<IslandAndStanding<T::Genome>>> {
        let generation = self.generation() + 1;
        let next = |island: usize| {
            let mut rng = RngPurpose::Breeding { generation, island: island as u64 }.rng(self.seed);
            self.state.islands[island].next(&self.task, &self.breed, generation, &mut rng, stop)
        };
        threads::map(islands.len(), |place| next(islands.start + place))
    }

    /// Ends a generation that this process's islands have done.
    fn finish_generation(&mut self, advanced: Vec<IslandAndStanding<T::Genome>>, cluster: &Cluster) {
        let (generation, count) = (self.generation() + 1, self.state.islands.len());
        let (islands, standings): (Vec<_>, Vec<_>) = advanced.into_iter().unzip();
        let standings = cluster.all_gather(standings);
        for (number, mut island) in cluster.share_of(count).zip(islands) {
            if let Some(partner) = partner(number, count, generation) {
                island.accept_migrant(&standings[partner].leader);
            }
            self.state.islands[number] = island;
        }

        let (first, best) = T::MEASURE.best_of(standings.iter().map(|standing| (standing, standing.best)));
        let mean = standings.iter().map(|standing| standing.mean).sum::<f64>() / count as f64;
        let overall = Standing { mean, ..first.clone() };
        if self.record().is_none_or(|record| T::MEASURE.beats(best, record)) {
            self.state.record = Some(overall.clone());
        }
        let spacing = generation.div_ceil(HISTORY).next_power_of_two();
        self.state.history.retain(|kept| kept.generation % spacing == 1 % spacing);
        self.state.history.push(overall);
        self.state.standings = standings;
        self.judging = None;
    }

    fn start_judging(&self) -> Option<Judging<T::Genome>> {
        let IslandsState { standings, history, record, .. } = &self.state;
        let past = history.iter().rev().skip(1).take(PAST_FINALISTS);
        let finalists = [record.as_ref()?].into_iter().chain(standings).chain(past);
        Some(Judging::new(finalists.map(|standing| standing.leader.clone()).collect(), self.breed.held_out, self.seed))
    }

    /// Whether a state read from a save is one that the engine can go on from.
    fn is_consistent(&self, state: &IslandsState<T::Genome>) -> bool {
        let IslandsState { islands, standings, history, record } = state;
        let generation = history.last().map_or(0, |last| last.generation);
        let all_standings = standings.iter().chain(history).chain(record);
        let members = islands.iter().flat_map(|island| &island.population);
        islands.len() == self.breed.islands as usize
            && islands.iter().all(|island| [0, self.breed.population as usize].contains(&island.population.len()))
            && generation <= Breed::MAX_GENERATIONS
            && standings.len() == if generation == 0 { 0 } else { islands.len() }
            && record.is_some() == (generation > 0)
            && all_standings.map(|standing| &standing.leader).chain(members).all(|genome| self.task.accepts(genome))
    }
}

impl<T: Task> Engine for IslandModel<T> {
    fn step(&mut self, cluster: &Cluster, stop: Stop) -> bool {
        self.pending.clear();
        let advanced = self.advance(cluster.share_of(self.state.islands.len()), stop);
        let is_done_everywhere = !cluster.all_gather(vec![advanced.is_some()]).contains(&false);
        advanced.filter(|_| is_done_everywhere).map(|advanced| self.finish_generation(advanced, cluster)).is_some()
    }

    fn step_in_part(&mut self) {
        let (done, count) = (self.pending.len(), self.state.islands.len());
        self.pending
            .extend(self.advance(done..count.min(done + rayon::current_num_threads()), &|| false).unwrap_or_default());
        if self.pending.len() == count {
            let advanced = std::mem::take(&mut self.pending);
            self.finish_generation(advanced, &Cluster::alone());
        }
    }

    fn gather(&mut self, cluster: &Cluster) {
        let islands = &mut self.state.islands;
        *islands = cluster.all_gather(islands.drain(cluster.share_of(islands.len())).collect());
    }

    fn measure(&self) -> Measure {
        T::MEASURE
    }

    fn generation(&self) -> u64 {
        self.state.history.last().map_or(0, |last| last.generation)
    }

    fn record(&self) -> Option<f64> {
        self.state.record.as_ref().map(|record| record.best)
    }

    fn islands(&self) -> Vec<Standing<()>> {
        self.state.standings.iter().map(|standing| standing.map(|_| ())).collect()
    }

    fn history(&self) -> Vec<Standing<()>> {
        self.state.history.iter().map(|standing| standing.map(|_| ())).collect()
    }

    fn latest(&self) -> Option<Standing<()>> {
        self.state.history.last().map(|standing| standing.map(|_| ()))
    }

    fn leader(&self, of: Leader) -> Option<(u64, Player)> {
        let standing = match of {
            Leader::Island(island) => self.state.standings.get(island),
            Leader::Generation(wanted) => self.state.history.iter().min_by_key(|kept| kept.generation.abs_diff(wanted)),
        };
        standing.map(|standing| (standing.generation, self.task.player(&standing.leader)))
    }

    fn retest(&self, generation: u64) -> Option<f64> {
        let standing = self.state.history.iter().find(|kept| kept.generation == generation)?;
        Some(retest(&self.task, &standing.leader, self.seed))
    }

    fn retest_baselines(&self) -> Vec<(&'static str, f64)> {
        self.task.baselines().iter().map(|(name, genome)| (*name, retest(&self.task, genome, self.seed))).collect()
    }

    fn record_holder(&self) -> Option<String> {
        let unmeasured = vec![0.0; 1 + self.task.baselines().len()];
        Some(self.task.outcome(&self.state.record.as_ref()?.leader, &unmeasured).champion())
    }

    fn outcome(&self, stop: Stop) -> Option<ChampionResult> {
        let mut judging = self.start_judging()?;
        std::iter::repeat_with(|| judging.advance(&self.task, 128, stop))
            .take_while(|result| result.is_some() || !stop())
            .find_map(|result| Some(result?.0))
    }

    fn judge_in_part(&mut self) -> Option<(ChampionResult, Player)> {
        self.judging = self.judging.take().or_else(|| self.start_judging());
        self.judging.as_mut()?.advance(&self.task, rayon::current_num_threads() as u32, &|| false)
    }

    fn state(&self) -> String {
        serde_json::to_string(&self.state).expect("a state is plain data")
    }

    fn restore(&mut self, state: &str) -> Result<(), String> {
        let state = serde_json::from_str(state).map_err(|error| error.to_string())?;
        if !self.is_consistent(&state) {
            return Err("its islands do not fit its world".into());
        }
        self.state = state;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::pegs::Solitaire;
    use super::*;

    fn island_model(breed: &Breed) -> IslandModel<Solitaire> {
        IslandModel::new(Solitaire::new(breed).unwrap(), breed, 1)
    }

    #[test]
    fn every_island_gets_its_partners_best() {
        let mut all = island_model(&Breed { islands: 6, ..Breed::default() });
        for generation in 1..=6 {
            all.step(&Cluster::alone(), &|| false);
            for (number, island) in all.state.islands.iter().enumerate() {
                assert_eq!(island.population.len(), 25);
                assert!(
                    island.population.contains(&all.state.standings[partner(number, 6, generation).unwrap()].leader)
                );
            }
        }
    }

    #[test]
    fn the_history_stays_short_and_keeps_the_first_and_last_generation() {
        let mut all = island_model(&Breed { islands: 1, population: 2, ..Breed::default() });
        for generation in 1..=2000 {
            all.step(&Cluster::alone(), &|| false);
            let kept: Vec<_> = all.history().iter().map(|point| point.generation).collect();
            assert_eq!((kept[0], kept[kept.len() - 1]), (1, generation));
            assert!((generation.min(HISTORY / 2)..=HISTORY + 1).contains(&(kept.len() as u64)));
        }
    }
}
