//! One match on one seed.

use serde::{Deserialize, Serialize};

use super::advantage::GrowthSums;
use crate::sim::{Run, Trial};
use crate::study::pacer::Pacer;

/// The points of a charted game's shares, after the first.
const SAMPLES: u64 = 50;

pub struct ContestGame {
    run: Run,
    trial: Trial,
    species: usize,
    /// The ticks between samples, if it is charted.
    every: Option<u64>,
    /// As it stands.
    outcome: GameResult,
}

/// How a game ended. Its entrants are in the order of its match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameResult {
    pub shares: Vec<f64>,
    pub(super) growths: Vec<GrowthSums>,
    /// Whether their species did not survive, as `run` judges that.
    pub(super) starved: bool,
    /// Ticks and the shares then, if it was charted.
    pub(super) course: Vec<(u64, Vec<f64>)>,
}

impl ContestGame {
    /// Further games would not change a chart that anyone could see.
    pub(super) const MOST_CHARTED: usize = 1000;

    /// The entrants are the run's first families.
    pub(super) fn new(run: Run, species: usize, entrants: usize, ticks: u64, is_charted: bool) -> Self {
        let (trial, every) = (Trial::new(&run, ticks), is_charted.then(|| ticks.div_ceil(SAMPLES).max(1)));
        let (shares, growths) = (shares(&run).take(entrants).collect(), vec![GrowthSums::default(); entrants]);
        let outcome = GameResult { shares, growths, starved: false, course: Vec::new() };
        let mut game = Self { run, trial, species, every, outcome };
        game.sample();
        game
    }

    /// Plays to the end or, with `until_fixed`, only while more than one entrant is left, and without a chart.
    pub async fn play(mut self, until_fixed: bool, pacer: &Pacer<'_>) -> GameResult {
        if until_fixed {
            (self.every, self.outcome.course) = (None, Vec::new());
        }
        let is_decided = |shares: &[f64]| until_fixed && shares.iter().filter(|&&share| share > 0.0).count() < 2;
        while !self.trial.is_over(&self.run) && !is_decided(&self.outcome.shares) {
            self.step();
            pacer.pause().await;
        }
        let name = &*self.run.world().species()[self.species].name;
        GameResult { starved: !self.trial.summary(&self.run, 0.0).species[name].survived, ..self.outcome }
    }

    fn step(&mut self) {
        let before = self.run.census().species[self.species];
        self.trial.step(&mut self.run);
        let after = self.run.census().species[self.species];
        // In a generation, as many are born and as many die as there are.
        let turnover = (after.births - before.births + after.deaths - before.deaths) as f64 / 2.0;
        let entrants = self.outcome.shares.iter_mut().zip(&mut self.outcome.growths);
        for ((share, growth), now) in entrants.zip(shares(&self.run)) {
            if before.population > 0 && after.population > 0 {
                growth.add_tick(*share, now, turnover / f64::from(before.population));
            }
            *share = now;
        }
        self.sample();
    }

    fn sample(&mut self) {
        if self.every.is_some_and(|every| self.run.tick().is_multiple_of(every) || self.trial.is_over(&self.run)) {
            self.outcome.course.push((self.run.tick(), self.outcome.shares.clone()));
        }
    }
}

fn shares(run: &Run) -> impl Iterator<Item = f64> {
    run.families().expect("a world that names families follows them").named().map(|(_, family)| family.share)
}

impl GameResult {
    /// The one with the largest share. There is none after a tie, or if they starved.
    pub(super) fn winner(&self) -> Option<usize> {
        let largest = self.shares.iter().copied().fold(0.0, f64::max);
        let mut leaders = (0..self.shares.len()).filter(|&entrant| self.shares[entrant] == largest);
        leaders.next().filter(|_| !self.starved && leaders.next().is_none())
    }
}
