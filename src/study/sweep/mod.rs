//! Many runs of one world, over seeds and over values of its keys.

mod charted;
mod design;
mod design_file;
mod figures;
mod finished_run;
mod genetics;
mod manifest;
mod outcome;
mod own_rule;
mod protocol;
mod subject;
mod summary;
mod tree_figures;
mod warnings;
mod watch;

pub use self::design::{Design, Shard};
pub use self::finished_run::{FinishedRun, Replicates};
pub use self::manifest::Manifest;
pub use self::outcome::OUTCOME;
#[cfg(not(target_arch = "wasm32"))]
pub use self::own_rule::OwnRule;
pub use self::protocol::SweepProtocol;
pub use self::subject::{Subject, SweepPlan};
pub use self::summary::{CombinationSummary, SweepSummary};
pub use self::watch::Watched;
