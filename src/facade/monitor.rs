//! How long work reports to its caller.

use crate::error::Result;
use crate::files::Disk;
pub use crate::monitor::Monitor;

/// Reads files, and passes on the warnings of that, also if it fails.
pub(super) fn reading<T>(disk: Disk, monitor: &dyn Monitor, read: impl FnOnce(&Disk) -> Result<T>) -> Result<T> {
    let result = read(&disk);
    disk.take_warnings().iter().for_each(|warning| monitor.warn(warning));
    result
}
