//! Shortcuts for common cases. Each gives exactly what `rules` gives, so without this folder only speed would change.
//!
//! They step aside for a species that uses any key they do not know, so a new rule needs nothing here.
//! `HEXARIUM_PLAIN=1` switches them all off.

mod census;
mod deciders;
mod draws;
mod marks;
mod matings;
mod nets;
mod pilers;
mod shortcuts;
mod sight;
mod sums;
mod tables;
mod turns;
mod walks;
mod weakest;

pub(super) use shortcuts::Shortcuts;
