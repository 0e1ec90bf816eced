//! Who leaves more descendants? Entrants found one population in equal numbers, and breed true.
//!
//! A *match* is a set of entrants that meet: all at once, or in a round robin each pair. A *game* is one match on one
//! seed. Games are numbered, and can be played in any order and a tick at a time.

mod advantage;
mod entrant;
mod game;
mod games;
mod protocol;
mod standings;

pub use self::entrant::{Genomes, NamedGenomes};
pub use self::game::GameResult;
pub use self::games::{ContestPlan, Terms};
pub use self::protocol::ContestProtocol;
pub use self::standings::{EntrantRecord, Standings};
