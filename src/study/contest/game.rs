//! One match on one seed.

use crate::sim::{Run, Trial};

/// The points of a charted game's shares, after the first.
const SAMPLES: u64 = 50;

/// It advances a tick at a time, so that whoever drives it can stop.
pub struct Game {
    number: usize,
    run: Run,
    trial: Trial,
    species: usize,
    /// They are the run's first families.
    entrants: usize,
    /// The ticks between samples, if it is charted.
    every: Option<u64>,
    course: Vec<(u64, Vec<f64>)>,
}

/// How a game ended. Its entrants are in the order of its match.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) number: usize,
    pub(super) shares: Vec<f64>,
    /// Whether their species did not survive, as `run` judges that.
    pub(super) starved: bool,
    /// Ticks and the shares then, if it was charted.
    pub(super) course: Vec<(u64, Vec<f64>)>,
}

impl Game {
    /// Further games would not change a chart that anyone could see.
    pub(super) const MOST_CHARTED: usize = 1000;

    pub(super) fn new(number: usize, run: Run, species: usize, entrants: usize, ticks: u64, is_charted: bool) -> Self {
        let (trial, every) = (Trial::new(&run, ticks), is_charted.then(|| ticks.div_ceil(SAMPLES).max(1)));
        let mut game = Self { number, run, trial, species, entrants, every, course: Vec::new() };
        game.sample();
        game
    }

    pub fn is_over(&self) -> bool {
        self.trial.is_over(&self.run)
    }

    pub fn step(&mut self) {
        self.trial.step(&mut self.run);
        self.sample();
    }

    fn sample(&mut self) {
        if self.every.is_some_and(|every| self.run.tick().is_multiple_of(every) || self.is_over()) {
            self.course.push((self.run.tick(), self.shares()));
        }
    }

    fn shares(&self) -> Vec<f64> {
        let families = self.run.families().expect("a world that names families follows them");
        families.named().take(self.entrants).map(|(_, family)| family.share).collect()
    }

    pub fn finish(self) -> Outcome {
        let name = &*self.run.world().species()[self.species].name;
        let starved = !self.trial.summary(&self.run, 0.0).species[name].survived;
        Outcome { number: self.number, shares: self.shares(), starved, course: self.course }
    }
}

impl Outcome {
    /// The one with the largest share. There is none after a tie, or if they starved.
    pub(super) fn winner(&self) -> Option<usize> {
        let largest = self.shares.iter().copied().fold(0.0, f64::max);
        let mut leaders = (0..self.shares.len()).filter(|&entrant| self.shares[entrant] == largest);
        leaders.next().filter(|_| !self.starved && leaders.next().is_none())
    }
}
