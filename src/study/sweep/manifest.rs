//! A sweep's provenance.

use serde::{Deserialize, Serialize};

use super::design::Design;

/// What a sweep is, so that it can be cited, repeated and gone on with. Sweep folders store this.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    /// Of the folder's layout.
    pub format: u32,
    /// The release that began it.
    pub version: String,
    /// The revisions of the engines, which change whenever a run would.
    pub engine: Vec<u32>,
    pub command: String,
    /// Resolved, as a world file.
    pub world: String,
    pub fork: Option<Fork>,
    #[serde(flatten)]
    pub design: Design,
}

impl Manifest {
    /// The newest that this release reads.
    pub const FORMAT: u32 = 3;

    /// Format 2 adds linked axes, and 3 an outcome, a rule and forks from several ticks.
    /// A sweep has the lowest that holds it.
    pub(super) fn format_for(design: &Design) -> u32 {
        if design.outcome.is_some() || design.rule.is_some() {
            3
        } else if design.linked > 0 {
            2
        } else {
            1
        }
    }
}

/// The state from which every run goes on. With `--from`, it is the last of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    pub tick: u64,
    pub state_hash: String,
}
