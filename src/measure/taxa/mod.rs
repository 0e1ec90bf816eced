//! The species that arise in a run, which are called taxa, and the news of what happened. All of it only observes.
//!
//! A [`TaxonFollower`] is shown a run at every tick from 0, and a [`Chronicle`] is what it knows, in words and figures.
//! `docs/model.md` defines a taxon.

mod names;
mod profile;
mod separation;

mod happenings;

mod follower;

mod news;

mod chronicle;

mod likeness;

#[cfg(test)]
mod tests;

pub use chronicle::{Chronicle, Meal, Taxon};
pub use follower::TaxonFollower;
pub(crate) use likeness::Likeness;
pub use news::NewsItem;
