//! Experiments in the window: one under way, its findings, and the files that can be made of them.

mod files;
mod measurement;
mod results;

pub use measurement::Measurement;
pub use results::show_findings;
