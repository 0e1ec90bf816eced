//! The living world. No I/O and no clock; only this module names hecs.
//!
//! A [`Run`] is an origin, a journal of edits, and the `State` they lead to. `State::step` is the
//! tick: `acting`, then `renewal` and `turnover`, then `census` and `growth`.

mod acting;
mod bands;
mod census;
mod codec;
mod compass;
mod draft;
mod edit;
mod encounter;
mod event;
mod founding;
mod grid;
mod growth;
mod handwork;
mod herd;
mod history;
mod luck;
mod measures;
mod raw;
mod renewal;
mod rules;
mod run;
mod state;
mod summary;
#[cfg(test)]
mod tests;
mod turn;
mod turnover;
mod view;

pub(crate) use census::{Census, Figures};
pub(crate) use draft::Draft;
pub use edit::Applied;
pub(crate) use edit::{Edit, Entry, Switch};
pub(crate) use event::{Cause, Event, Who};
pub(crate) use grid::Kind;
pub(crate) use history::{History, Point, Stage, Tally};
pub(crate) use luck::{Phase, stream};
pub(crate) use measures::Measures;
pub use run::Run;
#[cfg(all(target_arch = "wasm32", feature = "window"))]
pub(crate) use state::founding_bytes;
pub(crate) use summary::Trial;
pub use summary::{SpeciesSummary, Summary};
pub use view::Critter;

/// Raise this when a world and seed come to give another run. Saves note it, for `verify`.
pub(crate) const ENGINE_REVISION: u32 = 1;
