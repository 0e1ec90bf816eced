//! What the window writes into a journal about the world's text. The engine only carries it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// The world file that the next population starts from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Draft {
    pub text: String,
    /// The same world without the files that the text names, if it names any.
    pub standalone: Option<String>,
    /// Whether the next population is to have the text's seed, rather than the next one.
    pub seed_chosen: bool,
    /// The keys that have been set by hand since the text was loaded.
    pub by_hand: BTreeSet<String>,
    /// What was typed in the editor and not yet applied, when the run was saved.
    pub typed: Option<String>,
    /// Whether the run began with it. Nothing up to here can be undone.
    pub first: bool,
    /// How many of the entries just before it belong to the same change.
    pub follows: usize,
}
