//! Experiments on worlds and runs. Nothing here touches a file.

pub mod ancestry;
pub mod arena;
pub mod assay;
pub mod breed;
pub mod contest;
pub mod experiment;
pub mod explain;
pub mod harden;
pub mod lists;
pub mod mutants;
pub mod pacer;
pub mod reference_rates;
pub mod sweep;
pub mod transplant;
