//! The runner's sense of time: when a tick is due, how fast they come, and when it can afford extras.

use crate::window::worker::now;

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

/// Holds a chore to a share of the time, however long it takes in a large world.
#[derive(Default)]
pub struct Ration {
    next: f64,
}

impl Ration {
    pub fn allows(&self, time: f64) -> bool {
        time >= self.next
    }

    /// After a chore that `began` then, and may take `share` of the time.
    pub fn spent(&mut self, began: f64, share: f64) {
        self.next = began + (now() - began) / share;
    }
}
