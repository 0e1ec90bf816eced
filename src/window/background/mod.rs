//! Experiments and long replays, which go on behind the window.
//!
//! On the desktop they run on threads. In a browser they run in Web Workers or, where none can start, between frames.

mod dispatching;
mod experiment;
mod messages;
mod progress;
mod replay;
mod replay_job;
#[cfg(any(target_arch = "wasm32", test))]
mod serving;
#[cfg(test)]
mod tests;

pub use experiment::BackgroundExperiment;
pub use replay::BackgroundReplay;
pub use replay_job::{ReplayGoal, ReplayReport};
