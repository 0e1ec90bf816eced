//! Measures the past of a run that was not measured as it went, by replaying it.

use crate::error::Result;
use crate::replay::Replay;
use crate::sim::Run;

/// About so many of a history's points are measured, which is enough for unbroken lines.
const POINTS_MEASURED: usize = 256;

pub(crate) struct Backfill {
    replay: Replay,
    /// The ticks that are still to be measured, the latest first.
    ticks: Vec<u64>,
}

impl Backfill {
    /// `None` if the run's charts have no gaps, or if it cannot be replayed.
    pub fn of(run: &Run) -> Option<Self> {
        let points = run.history().points();
        let stretches = points.chunks(points.len().div_ceil(POINTS_MEASURED)).rev();
        let unmeasured = stretches.filter(|points| points.iter().all(|point| point.measures.is_none()));
        let ticks: Vec<u64> = unmeasured.map(|points| points[0].tick).filter(|&tick| tick < run.tick()).collect();
        if ticks.is_empty() || !run.is_replayable() {
            return None;
        }
        Some(Self { replay: Replay::of(run).ok()?, ticks })
    }

    /// Replays one tick, notes in `run` what was measured, and says whether all is done. `run` must have the same past
    /// as the one that this was made for.
    pub fn step(&mut self, run: &mut Run) -> Result<bool> {
        let replayed = &self.replay.current;
        if self.ticks.pop_if(|tick| *tick == replayed.tick()).is_some() {
            run.take_measures_from(replayed);
        }
        Ok(self.ticks.is_empty() || self.replay.step()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::World;

    #[test]
    fn a_replay_gives_the_lines_that_measuring_on_the_way_would_have() {
        let world = World::built_in("mutators").unwrap();
        let [mut measured, mut unmeasured] = [(); 2].map(|()| Run::new(world.clone()).unwrap());
        for tick in 0..100 {
            measured.measure();
            for run in [&mut measured, &mut unmeasured] {
                if tick == 40 {
                    let _ = run.set(["plants.count=9"]).unwrap();
                }
                run.step();
            }
        }
        let mut backfill = Backfill::of(&unmeasured).unwrap();
        while !backfill.step(&mut unmeasured).unwrap() {}
        assert!(unmeasured.history().points() == measured.history().points());
        assert!(Backfill::of(&unmeasured).is_none());
    }
}
