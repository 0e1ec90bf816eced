//! Where the living came from: a run is replayed with its genealogy kept, and then asked.

pub mod costs;
mod kastore;
pub mod muller;
pub mod newick;
#[cfg(test)]
mod tests;
mod tracing;
pub mod tskit;
pub mod words;

pub use tracing::{Ancestry, AncestryOptions, Substitution};
