//! A sweep's provenance.

use serde::{Deserialize, Serialize};

use super::Design;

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
    pub const FORMAT: u32 = 2;

    /// Format 2 adds linked axes. A sweep without them stays readable by the first release.
    pub(super) fn format_for(design: &Design) -> u32 {
        if design.linked > 0 { 2 } else { 1 }
    }
}

/// The state from which every run goes on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    pub tick: u64,
    pub state_hash: String,
}
