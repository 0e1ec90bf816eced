//! One moment, run on over many seeds.

use std::time::Duration;

use crate::config::MAX_SEED;
use crate::lab::sweep::{FinishedRun, Watched};
use crate::sim::{Edit, Run};
use crate::window::worker::{IDLE, Job, now};

pub const SEEDS: usize = 100;
/// Seconds of work between looks at whether it has been cancelled.
const STINT: f64 = 0.004;

/// Each start meets the same seeds, in turn.
pub struct Batch {
    starts: Vec<Run>,
    ticks: u64,
    finished: usize,
    current: Option<Watched>,
    /// With the number of the start of each.
    unreported: Vec<(usize, FinishedRun)>,
}

impl Batch {
    pub fn new(starts: Vec<Run>, ticks: u64) -> Self {
        Self { starts, ticks, finished: 0, current: None, unreported: Vec::new() }
    }

    fn is_done(&self) -> bool {
        self.finished == self.starts.len() * SEEDS
    }

    fn tick(&mut self) {
        let (round, start) = (self.finished / self.starts.len(), self.finished % self.starts.len());
        let fresh = || {
            let mut run = self.starts[start].clone();
            let _ = run
                .apply(Edit::Reseed((run.seed() + 1 + round as u64) % (MAX_SEED + 1)))
                .expect("a seed within its limit");
            Watched::new(run, self.ticks)
        };
        self.current.get_or_insert_with(fresh).step();
        if let Some(over) = self.current.take_if(|current| current.is_over()) {
            self.unreported.push((start, over.finish()));
            self.finished += 1;
        }
    }
}

impl Job for Batch {
    type Command = ();
    type Report = Vec<(usize, FinishedRun)>;

    fn obey(&mut self, (): ()) {}

    fn work(&mut self) -> Duration {
        let until = now() + STINT;
        while !self.is_done() && now() < until {
            self.tick();
        }
        if self.is_done() { IDLE } else { Duration::ZERO }
    }

    fn report(&mut self) -> Option<Self::Report> {
        Some(std::mem::take(&mut self.unreported)).filter(|outcomes| !outcomes.is_empty())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::World;

    #[test]
    fn each_run_is_its_start_with_another_seed() {
        let mut plain = Run::new(World::built_in("evol1").unwrap()).unwrap();
        plain.advance(10);
        let mut changed = plain.clone();
        let _ = changed.set(["decide_randomly=true"]).unwrap();
        let mut batch = Batch::new(vec![plain, changed.clone()], 50);
        while batch.work() != IDLE {}
        let outcomes = batch.report().unwrap();
        assert_eq!(outcomes.len(), 200);
        changed.edit(Edit::Reseed(changed.seed() + 7)).unwrap();
        let (start, seventh) = &outcomes[13];
        assert_eq!((*start, seventh.figures["state_hash"].as_str()), (1, Some(&*changed.advance(50).state_hash)));
    }
}
