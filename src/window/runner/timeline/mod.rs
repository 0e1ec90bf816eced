//! The run with its past and its futures.

mod retracing;
mod rewinding;
mod tracing;

pub use rewinding::{Abandoned, BUDGET_MIB, Branch, OTHER_RELEASE, Timeline};
