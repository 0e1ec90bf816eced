//! The one loop that replays.

use std::borrow::BorrowMut;

use super::journal::Journaled;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::sim::Run;

/// A run or a breeding that follows a journal up to some tick or generation. `C` owns it or borrows it.
pub(crate) struct Replay<T: Journaled = Run, C = T> {
    /// As far as it has come. Between steps, the changes of its own tick are still to be made.
    pub current: C,
    journal: T::Journal,
    end: u64,
    /// The hash that it must have at the end, and how the error begins if it has another.
    expected: Option<(String, &'static str)>,
}

impl<T: Journaled> Replay<T> {
    /// From `start`, which is an origin or a snapshot. The journal must begin with that of `start`.
    pub fn new(start: T, journal: T::Journal, end: u64) -> Self {
        Self::in_place(start, journal, end)
    }

    /// From the origin of `saved` to its present, by this release's rules.
    pub fn of(saved: &T) -> Result<Self> {
        Ok(Self::new(saved.at_origin()?, saved.copy_of_journal(), saved.time()))
    }

    /// As [`Self::of`], but it fails unless it gives `saved` or, if it is to end earlier, can be trusted to.
    pub fn faithful_to(saved: &T) -> Result<Self> {
        saved.check_replayable()?;
        Ok(Self::of(saved)?.expecting(saved.hash_text(), "a replay does not lead to this save"))
    }

    /// Replays to the end. `monitor` hears of each tick or generation, and can stop it.
    pub fn finish(self, monitor: &dyn Monitor) -> Result<T> {
        self.finish_observed(monitor, |_| Ok(()))
    }

    /// The same, showing `observe` the start and each later tick, with that tick's changes made.
    pub fn finish_observed(
        mut self,
        monitor: &dyn Monitor,
        mut observe: impl FnMut(&mut T) -> Result<()>,
    ) -> Result<T> {
        while !self.step_observed(&mut observe)? {
            monitor.progress(self.current.time(), self.end);
            if monitor.should_stop() {
                return Err(Error::stopped());
            }
        }
        Ok(self.current)
    }
}

impl<T: Journaled, C: BorrowMut<T>> Replay<T, C> {
    /// As [`Replay::new`], and also for a `start` that is only lent, and so stays where it is.
    pub fn in_place(start: C, journal: T::Journal, end: u64) -> Self {
        Self { current: start, journal, end, expected: None }
    }

    /// Makes it fail, with an error that begins with `fault`, unless it ends with this hash.
    pub fn expecting(self, hash: String, fault: &'static str) -> Self {
        Self { expected: Some((hash, fault)), ..self }
    }

    /// Makes it end at `time`, if that is earlier. No hash is then expected.
    pub fn until(self, time: u64) -> Self {
        if time < self.end { Self { end: time, expected: None, ..self } } else { self }
    }

    /// Makes the changes that are due. Then it either says that the end is reached, or runs one tick or generation.
    pub fn step(&mut self) -> Result<bool> {
        self.step_observed(|_| Ok(()))
    }

    fn step_observed(&mut self, observe: impl FnOnce(&mut T) -> Result<()>) -> Result<bool> {
        let current = self.current.borrow_mut();
        let (now, unit) = (current.time(), T::TIME_UNIT);
        let followed = current.follow_journal(&self.journal);
        followed.map_err(|error| error.within(format_args!("its journal cannot be followed at {unit} {now}")))?;
        observe(current)?;
        if now < self.end {
            current.step_once();
            return Ok(false);
        }
        match self.expected.as_ref().map(|expected| (expected, current.hash_text())) {
            Some(((stated, fault), found)) if found != *stated => Err(Error::input(format!(
                "{fault}: it states the hash {stated:.16}, but its replay to {unit} {now} gives {found}"
            ))),
            _ => Ok(true),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;
    use crate::brain::{Shape, TraitTable};
    use crate::config::{Edit, Switch, Thing, World};
    use crate::hex::Cell;

    /// A run that is edited at ticks 10 and 20, and its hash at tick 10.
    fn edited() -> (Run, u64) {
        let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
        run.advance(10);
        let critter = run.critters().find(|critter| critter.at.y > 0).unwrap();
        for edit in [
            Edit::Paint { cells: vec![Cell::new(0, 0), Cell::new(1, 0)], brush: Thing::Empty },
            Edit::Drag { from: critter.at, to: Cell::new(0, 0) },
            Edit::Genome { id: critter.id, genome: TraitTable::perfect(Shape::CLASSIC) },
        ] {
            run.edit(edit).unwrap();
        }
        let hash = run.state_hash();
        run.advance(10);
        run.edit(Edit::Switch(Switch::DecideRandomly, true)).unwrap();
        (run, hash)
    }

    #[test]
    fn what_is_done_by_hand_is_replayed_and_listed() {
        let (run, _) = edited();
        assert_eq!(run.discrepancy(&Replay::faithful_to(&run).unwrap().finish(&()).unwrap()), None);
        let listed: Vec<_> = run.interventions().iter().map(|one| (one.at, one.what.ends_with("by hand"))).collect();
        assert_eq!(listed, [(10, true), (10, true), (10, true), (20, false)]);
    }

    #[test]
    fn it_stops_at_a_tick_and_an_observer_sees_every_tick_with_its_changes() {
        let ((run, hash), mut seen) = (edited(), Vec::new());
        let observe = |run: &mut Run| {
            seen.push((run.tick(), run.journal().len()));
            Ok(())
        };
        let earlier = Replay::faithful_to(&run).unwrap().until(10).finish_observed(&(), observe).unwrap();
        assert_eq!(earlier.state_hash(), hash);
        assert_eq!(seen, (0..10).map(|tick| (tick, 0)).chain([(10, 3)]).collect::<Vec<_>>());
    }

    #[test]
    fn a_monitor_hears_of_each_tick_and_can_stop_it() {
        struct StopsAtFive(AtomicU64);
        impl Monitor for StopsAtFive {
            fn progress(&self, done: u64, total: u64) {
                assert_eq!((self.0.swap(done, Relaxed) + 1, total), (done, 20));
            }
            fn should_stop(&self) -> bool {
                self.0.load(Relaxed) == 5
            }
        }
        let monitor = StopsAtFive(0.into());
        assert!(Replay::of(&edited().0).unwrap().finish(&monitor).unwrap_err().is_stopped());
        assert_eq!(monitor.0.into_inner(), 5);
    }
}
