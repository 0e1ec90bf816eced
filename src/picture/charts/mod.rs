//! Charts of runs and of experiments.

pub mod chart;
pub mod findings;
pub mod genes;
pub mod history;
pub mod lines;
pub mod values;
