//! What can be said of a run: its figures over time, and statistics. Each has one definition.

pub mod estimate;
pub mod series;
pub mod stats;
pub mod topic;
