//! Experiments on worlds and runs. Nothing here touches a file. Start at [`protocol`].

pub mod ancestry;
pub mod arena;
pub mod assay;
pub mod breed;
pub mod command_line;
pub mod contest;
pub mod execution;
pub mod experiment;
pub mod explain;
pub mod findings;
pub mod fitness;
pub mod harden;
pub mod inputs;
pub mod lists;
pub mod mutants;
pub mod pacer;
mod present_world;
pub mod protocol;
pub mod reference_rates;
pub mod sample;
pub mod selection;
pub mod sweep;
mod threads;
