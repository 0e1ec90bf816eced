//! What can be said of a run: its figures over time, and statistics. Each has one definition.

#[cfg(feature = "window")]
pub mod backfill;
pub mod changes;
pub mod estimate;
pub mod living;
pub mod owner;
pub mod series;
pub mod stats;
pub mod taxa;
pub mod theory;
pub mod topic;
