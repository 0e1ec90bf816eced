//! Picking the champion and measuring genomes, on tests that they were not bred on.

use super::summary::{ChampionResult, Player};
use super::task::{RngPurpose, Stop, Task};
use crate::study::threads;

/// The tests by which the champion is picked. It is then measured on others, since having won
/// these flatters it.
const PLAY_OFF: u32 = 32;

/// The tests of [`retest`].
pub(crate) const RETESTS: u32 = 16;

/// A genome's mean figure in tests that are the same at every call, so that generations can be compared.
pub(crate) fn retest<T: Task>(task: &T, genome: &T::Genome, seed: u64) -> f64 {
    let test = |number: usize| {
        let rng = &mut RngPurpose::Retest(number as u32).rng(seed);
        Some(task.scores(std::slice::from_ref(genome), rng, &|| false)?[0].figure)
    };
    let figures = threads::map(RETESTS as usize, test).expect("nothing stops it");
    figures.iter().sum::<f64>() / f64::from(RETESTS)
}

/// A play-off and then a measurement, which can be done a few tests at a time.
pub(crate) struct Judging<G> {
    /// The finalists; after the play-off, the champion and its baselines.
    contestants: Vec<G>,
    totals: Vec<f64>,
    /// The tests done, counting on from the play-off into the measurement.
    done: u32,
    held_out: u32,
    seed: u64,
}

impl<G: Clone + Sync> Judging<G> {
    pub fn new(finalists: Vec<G>, held_out: u32, seed: u64) -> Self {
        Self { totals: vec![0.0; finalists.len()], contestants: finalists, done: 0, held_out, seed }
    }

    /// Does up to `tests` more, and gives the result once all are done. If it is stopped, none counts.
    pub fn advance<T: Task<Genome = G>>(
        &mut self,
        task: &T,
        tests: u32,
        stop: Stop,
    ) -> Option<(ChampionResult, Player)> {
        let last = PLAY_OFF + self.held_out;
        let until = (self.done + tests).min(if self.done < PLAY_OFF { PLAY_OFF } else { last });
        let test = |number: u32| task.scores(&self.contestants, &mut RngPurpose::Judging(number).rng(self.seed), stop);
        let results = threads::map((self.done..until).len(), |place| test(self.done + place as u32))?;
        // Summed in order, so that the threads do not change the rounding.
        for (total, score) in results.iter().flat_map(|scores| scores.iter().enumerate()) {
            self.totals[total] += score.figure;
        }
        self.done = until;
        if self.done == PLAY_OFF {
            let (champion, _) = T::MEASURE.best_of(self.contestants.drain(..).zip(self.totals.drain(..)));
            self.contestants =
                std::iter::once(champion).chain(task.baselines().into_iter().map(|(_, genome)| genome)).collect();
            self.totals = vec![0.0; self.contestants.len()];
        }
        (self.done == last).then(|| {
            let figures: Vec<_> = self.totals.iter().map(|total| total / f64::from(self.held_out)).collect();
            (task.outcome(&self.contestants[0], &figures), task.player(&self.contestants[0]))
        })
    }
}
