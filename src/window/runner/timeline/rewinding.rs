//! A run that can be wound back. Any earlier tick is reached by replaying the journal from the
//! snapshot before it, so it is exactly as it was.

use super::tracing::Tracing;
use crate::config::Entry;
use crate::error::{Error, Result};
use crate::picture::map::scene;
use crate::replay::Replay;
use crate::sim::{Event, History, Point, Run};
use crate::window::platform::clock::Measuring;
use crate::window::runner::change;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The memory that snapshots may take, in MiB.
pub const BUDGET_MIB: u64 = if cfg!(target_arch = "wasm32") { 64 } else { 256 };
/// With fewer, going back would mean replaying much of the run.
const FEWEST_SNAPSHOTS: u64 = 4;
const MOST_SNAPSHOTS: usize = 256;
const OLD_FUTURES: usize = 8;
pub const OTHER_RELEASE: &str = "This run cannot be rewound: it began in a release that runs differently.";

/// One way that a run can go from its origin.
#[derive(Clone)]
pub struct Branch {
    pub journal: Arc<[Entry]>,
    /// Its last tick.
    pub end: u64,
    /// Its charts, if they are known.
    pub history: Option<History>,
}

/// A future that a change in the past has cut off. Undoing that change brings it back.
#[derive(Clone, Serialize, Deserialize)]
pub struct Abandoned {
    /// The index of that change in the journal.
    cut_by: usize,
    /// Its own journal from that index on.
    entries: Arc<[Entry]>,
    end: u64,
    #[serde(skip)]
    history: Option<History>,
}

/// What lies ahead of the moment that is shown.
struct Future {
    end: u64,
    /// Its charts, if they are known.
    history: Option<History>,
    /// Its last moment, if that is at hand. Otherwise it has to be replayed.
    latest: Option<Box<Run>>,
}

pub struct Timeline {
    /// The moment that is shown.
    pub(super) run: Run,
    /// The journal up to the furthest tick.
    journal: Arc<[Entry]>,
    future: Option<Future>,
    /// Goes up whenever the journal changes.
    pub revision: u64,
    /// In the order in which they were cut off. A later one may have taken an earlier one's change with it.
    pub abandoned: Arc<Vec<Abandoned>>,
    /// What Redo brings back, the latest last.
    undone: Vec<Undone>,
    pub(super) snapshots: BTreeMap<u64, Run>,
    /// The ticks between snapshots. It doubles whenever they outgrow the budget.
    spacing: u64,
    budget: u64,
    /// The charts of what was to come before a change was made in the past.
    pub old_futures: Vec<Arc<[Point]>>,
    pub tracing: Tracing,
}

/// A timeline as it was before an undo.
struct Undone {
    branch: Branch,
    abandoned: Arc<Vec<Abandoned>>,
    /// The tick of the change that was undone.
    changed_at: u64,
    shown: u64,
}

impl Timeline {
    pub fn new(run: Run, budget: u64) -> Self {
        let (abandoned, undone, snapshots, old_futures, tracing) = Default::default();
        let (journal, future, revision) = (run.journal().into(), None, 0);
        Self { run, journal, future, revision, abandoned, undone, snapshots, spacing: 32, budget, old_futures, tracing }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// The furthest moment, if it is at hand and another is shown.
    pub fn latest(&self) -> Option<&Run> {
        self.future.as_ref()?.latest.as_deref()
    }

    /// The furthest moment, if it is at hand.
    pub fn furthest(&self) -> Option<&Run> {
        self.future.as_ref().map_or(Some(&self.run), |future| future.latest.as_deref())
    }

    /// The moment whose charts are shown, if it is at hand.
    pub fn furthest_mut(&mut self) -> Option<&mut Run> {
        self.future.as_mut().map_or(Some(&mut self.run), |future| future.latest.as_deref_mut())
    }

    /// The furthest tick.
    pub fn end(&self) -> u64 {
        self.future.as_ref().map_or(self.run.tick(), |future| future.end)
    }

    pub fn journal(&self) -> &Arc<[Entry]> {
        &self.journal
    }

    /// The charts, as far as they are known.
    pub fn history(&self) -> &History {
        let planned = self.future.as_ref().and_then(|future| future.history.as_ref());
        self.latest().map(Run::history).or(planned).unwrap_or(self.run.history())
    }

    fn branch(&self) -> Branch {
        let is_whole = |history: &&History| history.points().last().is_some_and(|point| point.tick == self.end());
        let history = Some(self.history()).filter(is_whole).cloned();
        Branch { journal: self.journal.clone(), end: self.end(), history }
    }

    /// Sets out on a branch that leads on from the moment that is shown.
    pub fn plan(&mut self, Branch { journal, end, history }: Branch) -> Result<()> {
        (self.journal, self.future) = (journal, Some(Future { end, history, latest: None }));
        self.catch_up()
    }

    /// Why it cannot be wound back, if it cannot.
    pub fn hindrance(&self) -> Option<String> {
        let bytes = self.run.bytes_without_descent();
        if bytes * FEWEST_SNAPSHOTS > self.budget {
            let [one, all] = [bytes, self.budget].map(|bytes| bytes >> 20);
            return Some(format!(
                "This world is too large to rewind: a snapshot takes {one} MiB, and {all} MiB must hold {FEWEST_SNAPSHOTS}."
            ));
        }
        (!self.run.is_replayable()).then(|| OTHER_RELEASE.into())
    }

    /// One tick on, giving the turns of the `watched` critters. In the past, what was done by hand happens again.
    pub fn step(&mut self, watched: &[u64]) -> Result<Vec<Event>> {
        self.run.watch(watched);
        self.run.record_descent(scene::shows_kills(self.run.world()));
        self.replay_to(self.run.tick() + 1).step()?;
        let turns = self.run.events().iter().filter(|event| matches!(event, Event::Turn { .. })).cloned().collect();
        self.run.record_descent(false);
        self.run.record_events(false);
        self.run.watch(&[]);
        if self.is_snapshot_due(&self.run) && !self.snapshots.contains_key(&self.run.tick()) {
            self.keep_snapshot(self.run.clone());
        }
        self.catch_up().map(|()| turns)
    }

    /// The same, after which the run's events tell all that happened in that tick.
    pub fn step_with_all_events(&mut self, watched: &[u64]) -> Result<Vec<Event>> {
        self.run.record_events(true);
        self.step(watched)
    }

    /// Adds the costly figures to the chart's newest point.
    pub fn measure(&mut self) {
        self.run.measure();
    }

    /// The same, if there is time for it.
    pub fn measure_in_time(&mut self, measuring: &mut Measuring, time: f64) {
        measuring.catch_up(&mut self.run, time);
    }

    /// One step of the way to `tick`, and whether it is reached.
    pub fn approach(&mut self, tick: u64) -> Result<bool> {
        let (tick, now) = (tick.min(self.end()), self.run.tick());
        if self.latest().is_some_and(|latest| latest.tick() == tick) {
            self.return_to_latest();
        } else if tick < now || self.snapshots.range(now + 1..tick.max(now) + 1).next().is_some() {
            let start = self.snapshot_before(tick)?;
            self.tracing.replay.take_if(|replay| replay.tick() >= start.tick());
            let left = std::mem::replace(&mut self.run, start);
            self.future.get_or_insert(Future { end: now, history: None, latest: Some(Box::new(left)) });
            self.catch_up()?;
        } else if now < tick {
            self.step(&[])?;
        }
        Ok(self.run.tick() == tick)
    }

    /// Changes the moment that is shown. In the past, that begins another future.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Run) -> Result<T>) -> Result<T> {
        let index = self.run.journal().len();
        let outcome = change(&mut self.run)?;
        if self.future.is_some() {
            let Branch { journal, end, history } = self.branch();
            let abandoned = Abandoned { cut_by: index, entries: journal[index..].into(), end, history };
            Arc::make_mut(&mut self.abandoned).push(abandoned);
            self.cut_off(self.run.tick());
        }
        (self.journal, self.revision) = (self.run.journal().into(), self.revision + 1);
        self.undone.clear();
        Ok(outcome)
    }

    /// Takes the journal's entries from `index` on out of it, and brings back any future that the first of
    /// them cut off. An earlier moment is shown then, from which to [approach](Self::approach) theirs.
    pub fn undo(&mut self, index: usize) -> Result<()> {
        let changed_at = self.journal()[index].tick;
        let (abandoned, shown) = (self.abandoned.clone(), self.run.tick());
        let undone = Undone { branch: self.branch(), abandoned, changed_at, shown };
        let mut earlier = Vec::clone(&self.abandoned);
        while earlier.pop_if(|future| future.cut_by > index).is_some() {}
        let before = &self.journal()[..index];
        let branch = match earlier.pop_if(|future| future.cut_by == index) {
            Some(Abandoned { entries, end, history, .. }) => {
                Branch { journal: [before, &entries].concat().into(), end, history }
            }
            None => Branch { journal: before.into(), end: changed_at, history: None },
        };
        self.change_branch(branch, changed_at)?;
        self.abandoned = earlier.into();
        self.undone.push(undone);
        Ok(())
    }

    /// Undoing a change that cut off a future brings back that future's changes, which count too.
    pub fn undo_depth(&self) -> usize {
        let cut_off = self.abandoned.iter().map(|future| change::count(&future.entries));
        if self.run.is_replayable() { change::count(self.journal()) + cut_off.sum::<usize>() } else { 0 }
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Reverses the last undo, and gives the tick that was shown before it.
    pub fn redo(&mut self) -> Result<u64> {
        let Undone { branch, abandoned, changed_at, shown } =
            self.undone.pop().ok_or_else(|| Error::input("There is no change to redo."))?;
        self.change_branch(branch, changed_at)?;
        self.abandoned = abandoned;
        Ok(shown)
    }

    /// Takes a branch that is the same as the present one until the changes of `tick`.
    /// A world that is too large for snapshots is replayed from its origin.
    fn change_branch(&mut self, branch: Branch, tick: u64) -> Result<()> {
        if !self.run.is_replayable() {
            return Err(Error::input(OTHER_RELEASE));
        }
        let start = self.snapshot_before(tick)?;
        self.cut_off(tick);
        (self.run, self.tracing.replay) = (start, None);
        self.revision += 1;
        self.plan(branch)
    }

    /// Forgets what comes after `tick`, but for its line on the chart.
    fn cut_off(&mut self, tick: u64) {
        let points = self.history().points();
        let after = points.partition_point(|point| point.tick <= tick);
        if after < points.len() {
            self.old_futures.push(points[after.saturating_sub(1)..].into());
            self.old_futures.drain(..self.old_futures.len().saturating_sub(OLD_FUTURES));
        }
        self.snapshots.retain(|&at, _| at <= tick);
        self.future = None;
    }

    /// The latest moment at hand that comes before the changes of `tick`.
    fn snapshot_before(&mut self, tick: u64) -> Result<Run> {
        match self.snapshots.range(..=tick).next_back() {
            Some((_, snapshot)) => Ok(snapshot.clone()),
            None => self.origin(),
        }
    }

    pub(super) fn origin(&mut self) -> Result<Run> {
        let mut run = Run::new(self.run.origin().clone())?;
        self.tracing.begin(&mut run);
        Ok(run)
    }

    /// Frees the snapshots. Every tick can still be reached, from the start.
    pub fn forget_snapshots(&mut self) {
        self.snapshots.clear();
    }

    /// The moment that is shown, on its way to `tick`.
    fn replay_to(&mut self, tick: u64) -> Replay<Run, &mut Run> {
        Replay::in_place(&mut self.run, self.journal.clone(), tick)
    }

    /// Makes the changes of the tick that is shown.
    fn catch_up(&mut self) -> Result<()> {
        self.replay_to(self.run.tick()).step()?;
        if self.run.tick() >= self.end() {
            self.return_to_latest();
        }
        Ok(())
    }

    fn return_to_latest(&mut self) {
        if let Some(latest) = self.future.take().and_then(|future| future.latest) {
            self.run = *latest;
        }
    }

    pub(super) fn is_snapshot_due(&self, run: &Run) -> bool {
        run.tick().is_multiple_of(self.spacing) && self.hindrance().is_none()
    }

    /// It takes the place of any other of its tick.
    pub(super) fn keep_snapshot(&mut self, mut run: Run) {
        if run.bytes() * FEWEST_SNAPSHOTS > self.budget {
            run.forget_genealogy();
        }
        self.snapshots.insert(run.tick(), run);
        while self.snapshots.len() > MOST_SNAPSHOTS || self.kept_bytes() > self.budget {
            self.spacing *= 2;
            self.snapshots.retain(|at, _| at.is_multiple_of(self.spacing));
        }
    }

    fn kept_bytes(&self) -> u64 {
        self.snapshots.values().map(Run::bytes).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Edit;
    use crate::config::Thing;
    use crate::config::World;
    use crate::hex::Cell;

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
                let _ = timeline.change(|run| run.apply(Edit::Paint { cells, brush: Thing::Wall })).unwrap();
            }
            let hash = timeline.run().state_hash();
            timeline.step(&[]).unwrap();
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
        assert_eq!(timeline.end(), 300, "a refused change forks nothing");
        let _ = timeline.change(|run| run.set(["mate_cost=-9"])).unwrap();
        let new = live(&mut timeline, 150);
        let future = &timeline.old_futures[0];
        assert_eq!((future[0].tick, future[future.len() - 1].tick), (100, 300));
        assert_ne!(new[100], old[200]);
        assert_eq!(seek(&mut timeline, 200), new[100]);
        assert_eq!(seek(&mut timeline, 99), old[99]);
    }

    #[test]
    fn a_world_too_large_for_the_budget_says_so_keeps_nothing_and_still_undoes() {
        let mut timeline = nursery(1000);
        live(&mut timeline, 100);
        assert!(timeline.hindrance().unwrap().contains("too large to rewind"));
        assert!(timeline.snapshots.is_empty());
        let before = timeline.run().state_hash();
        let _ = timeline.change(|run| run.set(["mate_cost=-9"])).unwrap();
        timeline.undo(timeline.journal().len() - 1).unwrap();
        assert_eq!(seek(&mut timeline, 100), before);
    }

    #[test]
    fn an_undo_brings_back_only_the_future_that_its_own_change_cut_off() {
        let mut timeline = nursery(64 << 20);
        let mut ends = Vec::new();
        for (tick, cost) in [(0, -6), (20, -7), (30, -8), (10, -9), (60, -10), (70, -11)] {
            ends.push((timeline.end(), seek(&mut timeline, u64::MAX)));
            seek(&mut timeline, tick);
            let _ = timeline.change(|run| run.set([format!("mate_cost={cost}")])).unwrap();
            (0..50).for_each(|_| drop(timeline.step(&[]).unwrap()));
        }
        // As after a crash.
        timeline.abandoned = serde_json::from_str(&serde_json::to_string(&timeline.abandoned).unwrap()).unwrap();
        for end in ends.into_iter().rev() {
            timeline.undo(timeline.journal().len() - 1).unwrap();
            assert_eq!((timeline.end(), seek(&mut timeline, u64::MAX)), end);
        }
    }
}
