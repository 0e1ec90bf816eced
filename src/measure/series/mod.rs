//! Every figure that is charted over time, defined once for the window, picture files, reports, tables and sweeps.
//!
//! A new figure is one entry in `catalogue.rs`. If it needs an axis of its own, it also gets a
//! [`Topic`](super::topic::Topic).

mod catalogue;
mod definition;
#[cfg(test)]
mod tests;

pub use catalogue::{SERIES, extra_figures};
pub use definition::{Series, Stroke, present};

pub use super::owner::Owner;
