//! How long work reports to its caller.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::Result;
use crate::files::Disk;

/// Hears how long work is going, and can stop it. Any thread may call it. `&()` is one that does nothing.
pub trait Monitor: Sync {
    /// So many of the runs, trials, ticks or generations are done.
    fn progress(&self, _done: u64, _total: u64) {}

    /// It is asked about once a tick. On `true` the work ends with an error that [is stopped](crate::Error::is_stopped).
    fn should_stop(&self) -> bool {
        false
    }

    /// What a command would print as a warning, such as a setting that has no effect.
    fn warn(&self, _message: &str) {}
}

impl Monitor for () {}

/// Counts pieces of work that end on any thread.
pub(super) struct Counter<'a> {
    monitor: &'a dyn Monitor,
    done: AtomicU64,
    total: u64,
}

impl<'a> Counter<'a> {
    pub fn new(monitor: &'a dyn Monitor, total: usize) -> Self {
        monitor.progress(0, total as u64);
        Self { monitor, done: AtomicU64::new(0), total: total as u64 }
    }

    pub fn add_one(&self) {
        self.monitor.progress(self.done.fetch_add(1, Relaxed) + 1, self.total);
    }

    pub fn is_complete(&self) -> bool {
        self.done.load(Relaxed) == self.total
    }
}

/// Reads files, and passes on the warnings of that, also if it fails.
pub(super) fn reading<T>(disk: Disk, monitor: &dyn Monitor, read: impl FnOnce(&Disk) -> Result<T>) -> Result<T> {
    let result = read(&disk);
    disk.take_warnings().iter().for_each(|warning| monitor.warn(warning));
    result
}
