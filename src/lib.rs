//! Watch and study evolution in a hex world of plants, critters and blocks.
//!
//! A [`World`] is a checked world file, and a [`Run`] is that world alive:
//!
//! ```
//! use hexarium::{Run, World};
//!
//! let mut run = Run::new(World::built_in("nursery")?)?;
//! let easy = run.advance(3_000);
//! assert!(easy.survived);
//!
//! // The same population, now with dearer mating.
//! run.set(["mate_cost=-20", "mating_refractory=40"])?;
//! let hard = run.advance(3_000);
//! println!("{} meals by tick {}", hard.meals, hard.tick);
//! # Ok::<(), hexarium::Error>(())
//! ```
//!
//! Within one release, a world, a seed and a list of changes give one [`Run::state_hash`], on any
//! number of threads. To add a kind of life, implement [`Brain`].
// The browser has no commands and a headless build no window. Only the whole build can tell what is dead.
#![cfg_attr(any(target_arch = "wasm32", not(feature = "window")), allow(dead_code, unused_imports))]

mod brain;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod config;
mod error;
mod files;
#[cfg(fuzzing)]
pub mod fuzz_targets;
#[cfg(all(test, not(fuzzing)))]
mod fuzz_targets;
mod games;
mod hex;
mod lab;
mod picture;
mod report;
mod sim;
#[cfg(feature = "window")]
mod window;

pub use brain::{Action, Brain, Genome, Luck, Senses, Texture, register_brain};
#[cfg(not(target_arch = "wasm32"))]
pub use cli::main;
pub use config::World;
pub use error::Error;
pub use hex::{Cell, Heading};
pub use sim::{Applied, Critter, Run, SpeciesSummary, Summary};
#[cfg(all(feature = "window", target_arch = "wasm32"))]
pub use window::main;
