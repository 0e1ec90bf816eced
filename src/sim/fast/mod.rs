//! Shortcuts for common cases. Each gives exactly what `rules` gives, so without this folder only speed would change.
//!
//! `assumptions.rs` says when they step aside, and does not compile until it answers for every key.
//! `HEXARIUM_PLAIN=1` switches them all off.

mod assumptions;
mod census;
mod constants;
mod deciders;
mod distances;
mod draws;
mod far;
mod individuals;
mod marks;
mod matings;
mod nets;
mod open_ground;
mod pilers;
mod quadtree;
mod shortcuts;
mod sight;
mod sums;
mod tables;
mod turns;
mod walks;
mod ways;
mod weakest;

pub(super) use shortcuts::Shortcuts;
