//! Many runs of one world, over seeds and over values of its keys.

mod charted;
mod design;
mod design_file;
mod finished_run;
mod genetics;
mod manifest;
mod subject;
mod summary;
mod warnings;
mod watch;

pub use charted::Charted;
pub use finished_run::{Fan, FinishedRun, Replicates};
pub use watch::Watched;
pub use {
    design::{Design, Shard},
    manifest::{Fork, Manifest},
    subject::{Subject, Sweep},
    summary::{CombinationSummary, SweepSummary},
};
