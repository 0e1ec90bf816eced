//! Making a run or a breeding again from its origin and its journal.
//!
//! ```text
//! let earlier = Replay::of(&run)?.until(500).finish(monitor)?;   // the run as it was at tick 500
//! let text = serde_json::to_string(&Recipe::of(&run)?)?;         // what a link or a kept run stores
//! let again = serde_json::from_str::<Recipe>(&text)?.replay()?.finish(monitor)?;
//! ```

pub mod journal;
mod recipe;
mod replaying;

pub(crate) use recipe::Recipe;
pub(crate) use replaying::Replay;
