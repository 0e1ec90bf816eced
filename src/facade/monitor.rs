//! How long work reports to its caller.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::Result;
use crate::files::Disk;
pub use crate::monitor::Monitor;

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
