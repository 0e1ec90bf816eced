//! What the commands do, for other programs: opening, running, sweeping, assaying, breeding, competing and tracing.
//!
//! Nothing here prints. Progress and warnings go to a [`Monitor`], and messages name options as the commands do.

mod assay;
mod breeding;
mod contest;
mod experiment;
mod monitor;
mod run;
mod setup;
mod sweep;
mod table;

pub use crate::study::ancestry::Ancestry;
pub use assay::Assay;
pub use breeding::{Breeding, Champion};
pub use contest::{Contest, Entrant};
pub use experiment::{Experiment, Results};
pub use monitor::Monitor;
pub use setup::Setup;
pub use sweep::{Sweep, SweepTables};
pub use table::Table;
