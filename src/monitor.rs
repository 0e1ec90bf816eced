//! How long work reports to its caller.

/// Hears how long work is going, and can stop it. Any thread may call it. `&()` is one that does nothing.
pub trait Monitor: Sync {
    /// A new part of the work begins, whose progress is counted in this unit, such as `games`.
    fn begin(&self, _unit: &'static str) {}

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
