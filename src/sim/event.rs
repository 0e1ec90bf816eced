//! What happened to whom, for those who ask.

use crate::hex::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Who {
    pub species: usize,
    pub id: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    /// By an offspring.
    Replaced,
    Eaten,
    Starved,
    /// By hand.
    Erased,
}

/// `tick` is the tick during which it happened, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// A parent of 0 is none.
    Birth {
        tick: u64,
        who: Who,
        at: Cell,
        parents: [u64; 2],
    },
    Death {
        tick: u64,
        who: Who,
        at: Cell,
        cause: Cause,
    },
    /// Without prey, the meal was a plant.
    Meal {
        tick: u64,
        who: Who,
        at: Cell,
        prey: Option<Who>,
    },
}
