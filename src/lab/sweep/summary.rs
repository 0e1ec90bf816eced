//! The main results of a sweep, for its report and its command's output.

use super::{Design, Fan, Replicates};
use crate::lab::estimate::Estimate;
use crate::lab::stats::Survival;

/// Curves are kept for this many combinations, which is more than a page can show.
const MOST_FANS: usize = 150;

/// A row for each combination, in the design's order.
pub struct Summary {
    /// The few figures that say most, the chief one first.
    pub figures: Vec<String>,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// Those that have finished.
    pub runs: usize,
    pub survival: Option<Survival>,
    /// One for each of the summary's figures.
    pub means: Vec<Option<Estimate>>,
    pub fans: Vec<Fan>,
}

impl Summary {
    /// Of no combination yet. `numbers` are the runs' figures that have a mean.
    pub fn new(design: &Design, numbers: &[&str]) -> Self {
        let figures = match design.ticks {
            Some(_) => &["late_mean_strength", "meals", "births", "population"],
            None => &numbers[..numbers.len().min(4)],
        };
        Self { figures: figures.iter().map(|&figure| figure.into()).collect(), rows: Vec::new() }
    }

    /// Adds the next combination.
    pub fn add(&mut self, runs: &Replicates) {
        self.rows.push(Row {
            runs: runs.0.len(),
            survival: runs.survival(),
            means: self.figures.iter().map(|figure| Estimate::of(&runs.numbers(figure))).collect(),
            fans: if self.rows.len() < MOST_FANS { runs.fans() } else { Vec::new() },
        });
    }

    pub fn finished(&self) -> usize {
        self.rows.iter().map(|row| row.runs).sum()
    }
}
