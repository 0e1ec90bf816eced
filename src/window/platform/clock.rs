//! Time for a run: when a tick is due, how fast they come, and when it can afford extras.

use super::worker::now;
use crate::sim::Run;

/// Spaces ticks evenly, and measures their rate.
#[derive(Default)]
pub struct Pace {
    /// Ticks a second: 0 is paused, and infinity as fast as it goes.
    wanted: f64,
    due: f64,
    counting_since: f64,
    counted: u32,
    pub measured: f64,
}

impl Pace {
    pub fn new(wanted: f64) -> Self {
        Self { wanted, due: now(), counting_since: now(), counted: 0, measured: 0.0 }
    }

    pub fn is_paused(&self) -> bool {
        self.wanted == 0.0
    }

    /// Whether the next tick is already due.
    pub fn is_flat_out(&self, time: f64) -> bool {
        !self.is_paused() && time >= self.due
    }

    /// Takes a tick if one is due at `time`, or else says how many seconds remain.
    pub fn take(&mut self, time: f64) -> Result<(), f64> {
        let interval = 1.0 / self.wanted;
        if time < self.due {
            // The clock may have been set back.
            self.due = self.due.min(time + interval);
            return Err(self.due - time);
        }
        // A hitch is made up for, but a world too slow for the speed runs up no debt.
        self.due = self.due.max(time - 0.25) + interval;
        if time - self.counting_since >= 0.5 {
            self.measured = f64::from(self.counted) / (time - self.counting_since);
            (self.counting_since, self.counted) = (time, 0);
        }
        self.counted += 1;
        Ok(())
    }
}

/// Holds a recurring task to a share of the time, however long it takes in a large world.
#[derive(Default)]
pub struct TimeBudget {
    next: f64,
}

impl TimeBudget {
    pub fn allows(&self, time: f64) -> bool {
        time >= self.next
    }

    /// After a recurring task that `began` then, and may take `share` of the time.
    pub fn spent(&mut self, began: f64, share: f64) {
        self.next = began + (now() - began) / share;
    }
}

fn is_small(run: &Run) -> bool {
    run.census().total().population <= 500 && run.world().lattice().area() <= 5_000
}

/// The time, for a loop over ticks. A small world reads it only now and then, since in a browser that takes as long as
/// the turns of several critters.
pub struct TickClock {
    time: f64,
    ticks_until_read: u32,
}

impl TickClock {
    pub fn start() -> Self {
        Self { time: now(), ticks_until_read: 0 }
    }

    pub fn time(&self) -> f64 {
        self.time
    }

    /// `run` is `None` for anything else that takes steps.
    pub fn after_tick(&mut self, run: Option<&Run>) {
        if self.ticks_until_read == 0 {
            (self.time, self.ticks_until_read) = (now(), if run.is_some_and(is_small) { 8 } else { 1 });
        }
        self.ticks_until_read -= 1;
    }
}

/// Adds the costly figures to the chart's newest point, in a twentieth of the time.
#[derive(Default)]
pub struct Measuring(TimeBudget);

impl Measuring {
    pub fn catch_up(&mut self, run: &mut Run, time: f64) {
        let unmeasured = run.history().points().last().is_some_and(|point| point.measures.is_none());
        // A small world is measured at every point, and its charts have no gaps however busy the machine is.
        if unmeasured && is_small(run) {
            run.measure();
        } else if unmeasured && self.0.allows(time) {
            run.measure();
            self.0.spent(time, 0.05);
        }
    }
}
