//! Making a run or a breeding again from its origin and its journal.

pub mod journal;
pub mod verify;
