//! Experiments in the window: one under way, its findings, and the files that can be made of them.

mod measurement;
mod results;
mod takeaway;

pub use measurement::Measurement;
pub use results::show_findings;
pub use takeaway::Takeaway;
