//! What an experiment tells the window, and the window the experiment.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::error::Error;
use crate::monitor::Monitor;
use crate::study::execution::Tabulated;

/// The least seconds between two summaries of the runs so far.
const LEAST_SECONDS_BETWEEN_SUMMARIES: f64 = 0.25;
/// The most of the time that summing up the runs may take.
const SUMMING_SHARE: f64 = 0.1;

/// The seconds until the runs are next summed up, if that last took so many.
pub fn seconds_until_summary(last_took: f64) -> f64 {
    LEAST_SECONDS_BETWEEN_SUMMARIES.max(last_took / SUMMING_SHARE)
}

/// So many of so many of some unit are done.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Count {
    pub done: u64,
    pub total: u64,
    pub unit: String,
}

#[derive(Default)]
pub struct Status {
    pub count: Count,
    /// They are there once all that comes before the runs is done.
    pub tables: Option<Arc<dyn Tabulated>>,
    pub failure: Option<Error>,
}

#[derive(Default)]
pub struct Progress {
    status: Mutex<Status>,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

impl Monitor for Progress {
    fn begin(&self, unit: &'static str) {
        self.status().count = Count { done: 0, total: 0, unit: unit.into() };
    }

    fn progress(&self, done: u64, total: u64) {
        let count = &mut self.status().count;
        (count.done, count.total) = (done, total);
    }

    fn should_stop(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}
