//! Many runs of one world, over seeds and over values of its keys. A browser only watches replicates.

#[cfg(not(target_arch = "wasm32"))]
mod design;
#[cfg(not(target_arch = "wasm32"))]
mod manifest;
mod outcome;
#[cfg(not(target_arch = "wasm32"))]
mod subject;
#[cfg(not(target_arch = "wasm32"))]
mod summary;
#[cfg(not(target_arch = "wasm32"))]
mod warnings;
mod watch;

pub use outcome::{Fan, Outcome, Replicates};
pub use watch::Watched;
#[cfg(not(target_arch = "wasm32"))]
pub use {
    design::{Design, Shard},
    manifest::{Fork, Manifest},
    subject::{Subject, Sweep},
    summary::{CombinationSummary, SweepSummary},
};
