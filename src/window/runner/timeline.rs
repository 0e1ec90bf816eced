//! A run that can be wound back. Any earlier tick is reached by replaying the journal from the
//! snapshot before it, so it is exactly as it was.

use crate::error::Result;
use crate::sim::{Point, Run};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The memory that snapshots may take, in MiB.
pub const BUDGET_MIB: u64 = if cfg!(target_arch = "wasm32") { 64 } else { 256 };
/// With fewer, going back would mean replaying much of the run.
const FEWEST_SNAPSHOTS: u64 = 4;
const MOST_SNAPSHOTS: usize = 256;
const OLD_FUTURES: usize = 8;

pub struct Timeline {
    /// The moment that is shown.
    run: Run,
    /// The furthest moment, while an earlier one is shown.
    latest: Option<Run>,
    snapshots: BTreeMap<u64, Run>,
    /// The ticks between snapshots. It doubles whenever they outgrow the budget.
    spacing: u64,
    budget: u64,
    /// The charts of what was to come before a change was made in the past.
    pub old_futures: Vec<Arc<[Point]>>,
}

impl Timeline {
    pub fn new(run: Run, budget: u64) -> Self {
        Self { run, latest: None, snapshots: BTreeMap::new(), spacing: 32, budget, old_futures: Vec::new() }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn latest(&self) -> &Run {
        self.latest.as_ref().unwrap_or(&self.run)
    }

    /// Why it cannot be wound back, if it cannot.
    pub fn hindrance(&self) -> Option<String> {
        let bytes = self.run.bytes();
        if bytes * FEWEST_SNAPSHOTS > self.budget {
            let [one, all] = [bytes, self.budget].map(|bytes| bytes >> 20);
            return Some(format!(
                "This world is too large to rewind: a snapshot takes {one} MiB, and {all} MiB must hold {FEWEST_SNAPSHOTS}."
            ));
        }
        let other_release = "This run cannot be rewound: it began in a release that runs differently.";
        (!self.latest().is_replayable()).then(|| other_release.into())
    }

    /// One tick on. In the past, what was done by hand happens again.
    pub fn step(&mut self) -> Result<()> {
        self.run.step();
        if self.run.tick().is_multiple_of(self.spacing) && self.hindrance().is_none() {
            self.keep_snapshot();
        }
        self.catch_up()
    }

    /// Adds the costly figures to the chart's newest point.
    pub fn measure(&mut self) {
        self.run.measure();
    }

    /// One step of the way to `tick`, and whether it is reached.
    pub fn approach(&mut self, tick: u64) -> Result<bool> {
        let (tick, now) = (tick.min(self.latest().tick()), self.run.tick());
        let before = self.snapshots.range(..=tick).next_back().map(|(_, snapshot)| snapshot);
        if tick == self.latest().tick() {
            self.return_to_latest();
        } else if tick < now || before.is_some_and(|snapshot| snapshot.tick() > now) {
            let start = before.map_or_else(|| Run::new(self.run.origin().clone()), |run| Ok(run.clone()))?;
            let left = std::mem::replace(&mut self.run, start);
            self.latest.get_or_insert(left);
            self.catch_up()?;
        } else if now < tick {
            self.step()?;
        }
        Ok(self.run.tick() == tick)
    }

    /// Changes the moment that is shown. In the past, that begins another future.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Run) -> Result<T>) -> Result<T> {
        let outcome = change(&mut self.run)?;
        if let Some(abandoned) = self.latest.take() {
            let (tick, points) = (self.run.tick(), abandoned.history().points());
            let from = points.partition_point(|point| point.tick <= tick).saturating_sub(1);
            self.old_futures.push(points[from..].into());
            self.old_futures.drain(..self.old_futures.len().saturating_sub(OLD_FUTURES));
            self.snapshots.retain(|&at, _| at <= tick);
        }
        Ok(outcome)
    }

    /// Frees the snapshots. Every tick can still be reached, from the start.
    pub fn forget_snapshots(&mut self) {
        self.snapshots.clear();
    }

    fn catch_up(&mut self) -> Result<()> {
        match &self.latest {
            Some(latest) if latest.tick() > self.run.tick() => return self.run.follow(latest.journal()),
            _ => self.return_to_latest(),
        }
        Ok(())
    }

    fn return_to_latest(&mut self) {
        if let Some(latest) = self.latest.take() {
            self.run = latest;
        }
    }

    fn keep_snapshot(&mut self) {
        let tick = self.run.tick();
        while self.snapshots.len() >= MOST_SNAPSHOTS || self.kept_bytes() + self.run.bytes() > self.budget {
            self.spacing *= 2;
            self.snapshots.retain(|at, _| at.is_multiple_of(self.spacing));
        }
        if tick.is_multiple_of(self.spacing) {
            self.snapshots.entry(tick).or_insert_with(|| self.run.clone());
        }
    }

    fn kept_bytes(&self) -> u64 {
        self.snapshots.values().map(Run::bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Thing;
    use crate::config::World;
    use crate::hex::Cell;
    use crate::sim::Edit;

    fn nursery(budget: u64) -> Timeline {
        Timeline::new(Run::new(World::built_in("nursery").unwrap()).unwrap(), budget)
    }

    fn seek(timeline: &mut Timeline, tick: u64) -> u64 {
        while !timeline.approach(tick).unwrap() {}
        timeline.run().state_hash()
    }

    /// The hash of every tick, with walls painted now and then.
    fn live(timeline: &mut Timeline, ticks: u64) -> Vec<u64> {
        let tick = |_| {
            let now = timeline.run().tick();
            if now.is_multiple_of(64) {
                let cells = vec![Cell::new((now / 64 % 20) as u16, 3)];
                timeline.change(|run| run.apply(Edit::Paint { cells, brush: Thing::Wall })).unwrap();
            }
            let hash = timeline.run().state_hash();
            timeline.step().unwrap();
            hash
        };
        (0..ticks).map(tick).collect()
    }

    #[test]
    fn every_earlier_tick_is_as_it_was_within_the_budget() {
        let mut timeline = nursery(1 << 20);
        let hashes = live(&mut timeline, 2000);
        let latest = timeline.run().state_hash();
        assert!(timeline.spacing > 32 && timeline.kept_bytes() <= 1 << 20);
        for tick in [1999, 0, 1024, 64, 65, 1500, 63, 1] {
            assert_eq!(seek(&mut timeline, tick), hashes[tick as usize], "tick {tick}");
        }
        assert_eq!(seek(&mut timeline, 5000), latest);
        assert!(timeline.old_futures.is_empty());
    }

    #[test]
    fn a_change_in_the_past_forks_and_the_old_future_is_kept_for_the_chart() {
        let mut timeline = nursery(64 << 20);
        let old = live(&mut timeline, 300);
        seek(&mut timeline, 100);
        assert!(timeline.change(|run| run.set(["mate_cost=5"])).is_err());
        assert_eq!(timeline.latest().tick(), 300, "a refused change forks nothing");
        timeline.change(|run| run.set(["mate_cost=-9"])).unwrap();
        let new = live(&mut timeline, 150);
        let future = &timeline.old_futures[0];
        assert_eq!((future[0].tick, future[future.len() - 1].tick), (100, 300));
        assert_ne!(new[100], old[200]);
        assert_eq!(seek(&mut timeline, 200), new[100]);
        assert_eq!(seek(&mut timeline, 99), old[99]);
    }

    #[test]
    fn a_world_too_large_for_the_budget_says_so_and_keeps_nothing() {
        let mut timeline = nursery(1000);
        live(&mut timeline, 100);
        assert!(timeline.hindrance().unwrap().contains("too large to rewind"));
        assert!(timeline.snapshots.is_empty());
    }
}
