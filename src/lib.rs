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
//! let applied = run.set(["mate_cost=-20", "mating_refractory=40"])?;
//! assert!(applied.waiting.is_empty());
//! let hard = run.advance(3_000);
//! println!("{} meals by tick {}", hard.meals, hard.tick);
//! # Ok::<(), hexarium::Error>(())
//! ```
//!
//! A world, a seed and a list of changes give one [`Run::state_hash`], on any number of threads and in every
//! release. To add a kind of life, implement [`Brain`]. To decide, cross or mutate in your own way, see [`Operators`].
//!
//! A [`Setup`] opens what a command would. From there [`Sweep`], [`Assay`], [`Contest`], [`Ancestry`] and
//! [`Breeding`] give the commands' results, and an [`Experiment`] those of `harden`, `fitness` and `genome --mutants`.
// The browser has no commands and a headless build no window. Only the whole build can tell what is dead.
#![cfg_attr(any(target_arch = "wasm32", not(feature = "window")), allow(dead_code, unused_imports))]

mod brain;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod config;
mod course;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod facade;
mod files;
#[cfg(fuzzing)]
pub mod fuzz_targets;
#[cfg(all(test, not(fuzzing)))]
mod fuzz_targets;
mod games;
mod hex;
mod measure;
mod monitor;
mod picture;
mod replay;
mod report;
mod sim;
mod study;
#[cfg(feature = "window")]
mod window;

pub use brain::{Action, Brain, Luck, Senses, Shape, Texture, TraitTable, register_brain};
pub use brain::{Cross, Decide, Mutate, Operators, register_operators};
#[cfg(not(target_arch = "wasm32"))]
pub use cli::{main, main_with};
pub use config::{Applied, Attributes, Genotypes, Sex, Thing, World};
pub use error::Error;
#[cfg(not(target_arch = "wasm32"))]
pub use facade::{
    Ancestry, Assay, Breeding, Champion, Contest, Entrant, Experiment, Monitor, Results, Setup, Sweep, SweepTables,
    Table,
};
pub use hex::{Cell, Heading};
pub use measure::estimate::Estimate;
pub use measure::taxa::{Chronicle, Meal, NewsItem, Taxon};
pub use sim::{Cause, Event, Inheritance, Who};
pub use sim::{
    Census, Critter, Figures, History, LocalSummary, Point, RegionSummary, Run, SpeciesSummary, Stage, Summary, Tally,
};
pub use sim::{Families, Family, FamilySummary, Founder, GeneSummary};
pub use sim::{Paint, Trial};
#[cfg(not(target_arch = "wasm32"))]
pub use study::{assay::AssayFindings as Findings, contest::EntrantRecord, contest::Standings};
#[cfg(all(feature = "window", target_arch = "wasm32"))]
pub use window::main;
