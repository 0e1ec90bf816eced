//! The taxa of the run that is shown. While they are wanted, a replay finds those of the past. Once it has caught up, new
//! ticks are followed in the timeline's own run.

use std::sync::Arc;

use super::timeline::{BUDGET_MIB, Timeline};
use crate::config::Entry;
use crate::error::Result;
use crate::measure::taxa::{Chronicle, TaxonFollower};
use crate::picture::graphics::palette::Palette;
use crate::picture::map::scene::Scene;
use crate::picture::map::shapes::Look;
use crate::replay::Replay;
use crate::replay::journal::Journaled;
use crate::sim::{Event, Run};

/// With more than one, a replay gains on a run that goes on.
const TICKS_A_CALL: u64 = 4;
const MOST_SNAPSHOTS: u64 = 32;
/// The ticks between snapshots at first. It doubles whenever they are too many.
const FIRST_SPACING: u64 = 128;

/// What the window wants to see of taxa.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TaxaOptions {
    pub are_wanted: bool,
    /// The id of the taxon whose critters are to stand out.
    pub lit: Option<u32>,
}

/// A moment of the run, and the follower that has seen it and all before it.
#[derive(Clone)]
struct Followed {
    run: Run,
    follower: TaxonFollower,
}

impl Followed {
    fn origin(timeline: &Timeline) -> Result<Self> {
        timeline.run().check_replayable()?;
        let (mut run, mut follower) = (timeline.run().at_origin()?, TaxonFollower::default());
        run.record_events(true);
        run.follow(timeline.journal())?;
        follower.observe(&run);
        Ok(Self { run, follower })
    }

    fn copy_of(run: &Run, follower: &TaxonFollower) -> Self {
        let mut run = run.clone();
        run.forget_descent();
        run.record_events(true);
        Self { run, follower: follower.clone() }
    }

    fn tick_and_follower(&self) -> (u64, &TaxonFollower) {
        (self.run.tick(), &self.follower)
    }

    fn advanced_to(self, tick: u64, timeline: &Timeline) -> Result<Self> {
        let (seen, Self { run, mut follower }) = (self.run.tick(), self);
        let run = Replay::new(run, timeline.journal().clone(), tick).finish_observed(&(), |run| {
            if run.tick() > seen {
                follower.observe(run);
            }
            Ok(())
        })?;
        Ok(Self { run, follower })
    }

    /// Whether the timeline still passes through it, whatever has been changed or undone.
    fn is_on(&self, timeline: &Timeline) -> bool {
        let is_due = |entry: &&Entry| entry.tick <= self.run.tick();
        self.run.tick() <= timeline.end() && timeline.journal().iter().take_while(is_due).eq(self.run.journal())
    }
}

#[derive(Default)]
pub struct TaxaTracker {
    /// On its way to the furthest tick. The chronicle is of that, so that going back does not shorten the tree.
    furthest: Option<Followed>,
    /// In place of `furthest`: a follower that has seen the timeline's own run up to this tick.
    live: Option<(u64, TaxonFollower)>,
    /// On its way to the moment that is shown, while that is an earlier one.
    shown: Option<Followed>,
    /// In order of tick.
    snapshots: Vec<Followed>,
    doublings: u32,
    /// That of the timeline when they were last checked against it.
    revision: u64,
    chronicle: Option<Arc<Chronicle>>,
    /// Why taxa cannot be followed.
    obstacle: Option<String>,
}

impl TaxaTracker {
    /// Takes a [step](Timeline::step) of the timeline. If that is the next tick to be followed, it needs no replay.
    pub fn step(&mut self, timeline: &mut Timeline, options: TaxaOptions, watched: &[u64]) -> Result<Vec<Event>> {
        let now = timeline.run().tick();
        let is_at_the_end = options.are_wanted && self.revision == timeline.revision && now == timeline.end();
        if !is_at_the_end || self.furthest_follower().is_none_or(|(tick, _)| tick != now) {
            return timeline.step(watched);
        }
        let turns = timeline.step_with_all_events(watched)?;
        let (replayed, live) = (self.furthest.take().map(|it| it.follower), self.live.take().map(|it| it.1));
        let mut follower = replayed.or(live).expect("one of them is at this tick");
        follower.observe(timeline.run());
        self.keep_snapshot_if_due(timeline.run(), &follower);
        (self.live, self.chronicle) = (Some((now + 1, follower)), None);
        Ok(turns)
    }

    /// Does a little of any replay that is needed, and says whether it did.
    pub fn replay_a_little(&mut self, timeline: &Timeline, options: TaxaOptions) -> bool {
        if !options.are_wanted || self.obstacle.is_some() {
            return false;
        }
        self.go_on(timeline).unwrap_or_else(|why| {
            self.obstacle = Some(format!("The species of this run cannot be traced: {why}."));
            true
        })
    }

    fn go_on(&mut self, timeline: &Timeline) -> Result<bool> {
        if std::mem::replace(&mut self.revision, timeline.revision) != timeline.revision {
            self.snapshots.retain(|snapshot| snapshot.is_on(timeline));
            self.furthest.take_if(|furthest| !furthest.is_on(timeline));
            (self.live, self.shown, self.chronicle) = (None, None, None);
        }
        let (end, now) = (timeline.end(), timeline.run().tick());
        self.live.take_if(|(tick, _)| *tick != end || timeline.furthest().is_none());
        if self.furthest_follower().is_none_or(|(tick, _)| tick < end) {
            let start = self.furthest.take();
            let furthest = self.towards(end, start, timeline)?;
            self.keep_snapshot_if_due(&furthest.run, &furthest.follower);
            (self.furthest, self.chronicle) = (Some(furthest), None);
        } else if self.follower_at(now).is_none() {
            let start = self.shown.take();
            self.shown = Some(self.towards(now, start, timeline)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// A few ticks on from `start`, or from a snapshot that is nearer to `goal`.
    fn towards(&self, goal: u64, start: Option<Followed>, timeline: &Timeline) -> Result<Followed> {
        let snapshot = self.snapshots.iter().rfind(|snapshot| snapshot.run.tick() <= goal);
        let useful = snapshot.map_or(0, |snapshot| snapshot.run.tick())..=goal;
        let start = start.filter(|start| useful.contains(&start.run.tick())).or_else(|| snapshot.cloned());
        let start = start.map_or_else(|| Followed::origin(timeline), Ok)?;
        let tick = goal.min(start.run.tick() + TICKS_A_CALL);
        start.advanced_to(tick, timeline)
    }

    fn keep_snapshot_if_due(&mut self, run: &Run, follower: &TaxonFollower) {
        let last = self.snapshots.last().map_or(0, |snapshot| snapshot.run.tick());
        if run.tick() >= last + (FIRST_SPACING << self.doublings) {
            let room = ((BUDGET_MIB << 20) / 4 / run.bytes_without_descent().max(1)).min(MOST_SNAPSHOTS) as usize;
            self.snapshots.extend((room > 0).then(|| Followed::copy_of(run, follower)));
            if self.snapshots.len() > room {
                self.snapshots = self.snapshots.drain(..).skip(1).step_by(2).collect();
                self.doublings += 1;
            }
        }
    }

    /// The follower that has come furthest, and its tick.
    fn furthest_follower(&self) -> Option<(u64, &TaxonFollower)> {
        let live = self.live.as_ref().map(|(tick, follower)| (*tick, follower));
        live.or(self.furthest.as_ref().map(Followed::tick_and_follower))
    }

    fn follower_at(&self, tick: u64) -> Option<&TaxonFollower> {
        let known = [self.furthest_follower(), self.shown.as_ref().map(Followed::tick_and_follower)];
        known.into_iter().flatten().find(|(reached, _)| *reached == tick).map(|(_, follower)| follower)
    }

    /// As far as it has come.
    fn chronicle(&mut self, timeline: &Timeline) -> Option<Arc<Chronicle>> {
        if self.chronicle.is_none() {
            let run = self.furthest.as_ref().map(|furthest| &furthest.run).or(timeline.furthest())?;
            self.chronicle = Some(Arc::new(self.furthest_follower()?.1.chronicle(run, timeline.journal())));
        }
        self.chronicle.clone()
    }

    /// Gives each critter of a scene the colour of its taxon, where that is known, and returns the chronicle as far as
    /// it has come, or why there is none. `None` if taxa are not wanted.
    pub fn show(
        &mut self,
        timeline: &Timeline,
        options: TaxaOptions,
        scene: &mut Scene,
        palette: &Palette,
    ) -> Option<Result<Arc<Chronicle>, String>> {
        options.are_wanted.then_some(())?;
        // The timeline may have changed since the last call.
        self.replay_a_little(timeline, options);
        if let Some(obstacle) = &self.obstacle {
            return Some(Err(obstacle.clone()));
        }
        if let (Some(follower), Scene::Cells(things)) = (self.follower_at(timeline.run().tick()), scene) {
            for thing in things {
                let (Look::Critter(look), Some(id)) = (&mut thing.look, thing.id) else { continue };
                let Some((taxon, colour)) = follower.taxon_of(id) else { continue };
                let fading = if options.lit.is_some_and(|lit| lit != taxon) { 0.85 } else { 0.0 };
                (look.colour, look.ring) = (palette.group(colour).towards(palette.ground, fading), None);
            }
        }
        self.chronicle(timeline).map(Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::World;

    const WANTED: TaxaOptions = TaxaOptions { are_wanted: true, lit: None };

    /// The chronicle of the furthest tick, once the moment that is shown is known too.
    fn caught_up(tracker: &mut TaxaTracker, timeline: &Timeline) -> Chronicle {
        while tracker.replay_a_little(timeline, WANTED) {}
        let (follower, shown) = (tracker.follower_at(timeline.run().tick()).unwrap(), timeline.run());
        assert_eq!(follower.chronicle(shown, shown.journal()), Chronicle::of(shown, &()).unwrap());
        Chronicle::clone(&tracker.chronicle(timeline).unwrap())
    }

    fn parting_islands() -> Timeline {
        let world = World::built_in("islands").unwrap().set(["mutation_rate=0.01", "mate_within=0.2"]).unwrap();
        Timeline::new(Run::new(world).unwrap(), 64 << 20)
    }

    #[test]
    fn once_it_has_caught_up_it_follows_new_ticks_without_a_replay() {
        let (mut timeline, mut tracker) = (parting_islands(), TaxaTracker::default());
        let go_on = |tracker: &mut TaxaTracker, timeline: &mut Timeline, ticks| {
            caught_up(tracker, timeline);
            for _ in 0..ticks {
                tracker.step(timeline, WANTED, &[]).unwrap();
                assert!(!tracker.replay_a_little(timeline, WANTED));
            }
            caught_up(tracker, timeline)
        };
        go_on(&mut tracker, &mut timeline, 300);
        // A change by hand, and ticks that pass while the tree is closed, are made up for.
        let _ = timeline.change(|run| run.set(["mate_cost=-9"])).unwrap();
        tracker.step(&mut timeline, WANTED, &[]).unwrap();
        go_on(&mut tracker, &mut timeline, 300);
        (0..100).for_each(|_| drop(tracker.step(&mut timeline, TaxaOptions::default(), &[]).unwrap()));
        let whole = go_on(&mut tracker, &mut timeline, 900);
        assert!(whole.taxa.len() > 1 && whole == Chronicle::of(timeline.run(), &()).unwrap());

        while !timeline.approach(1500).unwrap() {}
        tracker.chronicle = None;
        assert_eq!(caught_up(&mut tracker, &timeline), whole);
        (0..150).for_each(|_| drop(tracker.step(&mut timeline, WANTED, &[]).unwrap()));
        assert!(!tracker.replay_a_little(&timeline, WANTED));
        assert_eq!(caught_up(&mut tracker, &timeline).tick, 1650);
    }

    #[test]
    fn it_gives_the_commands_chronicle_through_rewinding_and_a_change_in_the_past() {
        let (mut timeline, mut tracker) = (parting_islands(), TaxaTracker::default());
        for tick in 0..1300 {
            timeline.step(&[]).unwrap();
            if tick % 7 == 0 {
                tracker.replay_a_little(&timeline, WANTED);
            }
        }
        let whole = Chronicle::of(timeline.run(), &()).unwrap();
        assert!(whole.taxa.len() > 1 && caught_up(&mut tracker, &timeline) == whole);
        while !timeline.approach(650).unwrap() {}
        assert_eq!(caught_up(&mut tracker, &timeline), whole);
        let _ = timeline.change(|run| run.set(["mate_within=1"])).unwrap();
        (0..100).for_each(|_| drop(timeline.step(&[]).unwrap()));
        assert_eq!(caught_up(&mut tracker, &timeline), Chronicle::of(timeline.run(), &()).unwrap());
    }
}
