//! Many runs of one world, over seeds and over values of its keys. A browser only watches replicates.

#[cfg(not(target_arch = "wasm32"))]
mod design;
mod finished_run;
#[cfg(not(target_arch = "wasm32"))]
mod manifest;
#[cfg(not(target_arch = "wasm32"))]
mod subject;
#[cfg(not(target_arch = "wasm32"))]
mod summary;
#[cfg(not(target_arch = "wasm32"))]
mod warnings;
mod watch;

pub use finished_run::{Fan, FinishedRun, Replicates};
pub use watch::Watched;
#[cfg(not(target_arch = "wasm32"))]
pub use {
    design::{Design, Shard},
    manifest::{Fork, Manifest},
    subject::{Subject, Sweep},
    summary::{CombinationSummary, SweepSummary},
};
