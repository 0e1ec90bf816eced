//! The world file of a moment of a run: what Text shows, what Values and the switches write into, what
//! Save the world as writes, and what Reinitialize starts from.
//!
//! It is worked out from the run's journal and kept nowhere else, so it rewinds with the run and is in
//! its save. A [`Draft`](crate::config::Draft) entry gives a whole text, and the entries after it are written into that.

mod differences;
mod genes;
mod of_run;
mod painting;
mod regions;
pub mod rewrite;
mod text;

pub use differences::{settings_between, values_added, values_unlike};
pub use genes::GeneChange;
pub use text::{WorldText, founders_in_words, has_switch, is_seed};
