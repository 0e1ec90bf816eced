//! Who acts when.
//!
//! A coin says whether the even or the odd bands go first. Within a band the species take their turns in a random
//! order, and so do the critters of a species. The result is the same on any number of threads.

mod sequence;
mod shuffle;
mod sorting;

pub(super) use sequence::TurnOrder;
pub(super) use shuffle::Turn;
pub(super) use sorting::sort_now_and_then;
