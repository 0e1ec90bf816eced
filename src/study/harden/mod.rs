//! Taking a population from one world's values to another's, by a schedule of changes that is searched for.

mod ladder;
mod protocol;
mod route;
mod search;

pub use self::protocol::{HardenProtocol, Hardening};
