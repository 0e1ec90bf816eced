//! The main results of a sweep, for its report and its command's output.

use super::{Design, Fan, Replicates};
use crate::measure::estimate::Estimate;
use crate::measure::stats::Survival;

/// Curves are kept for this many combinations, which is more than a page can show.
const MOST_FANS: usize = 150;

/// The shares of this many families are among the chief figures.
const MOST_FAMILIES: usize = 6;

/// A row for each combination, in the design's order.
pub struct SweepSummary {
    /// The few figures that say most, the chief one first.
    pub figures: Vec<String>,
    /// Their names, if there are several.
    pub species: Vec<String>,
    pub rows: Vec<CombinationSummary>,
}

pub struct CombinationSummary {
    /// Those that have finished.
    pub runs: usize,
    /// Of all species together.
    pub survival: Option<Survival>,
    /// One for each of the summary's species.
    pub species: Vec<Option<Survival>>,
    /// One for each of the summary's figures.
    pub means: Vec<Option<Estimate>>,
    pub fans: Vec<Fan>,
}

impl SweepSummary {
    /// Of no combination yet. `numbers` are the runs' figures that have a mean.
    pub fn new(design: &Design, numbers: &[&str], species: Vec<String>) -> Self {
        let figures = match design.ticks {
            Some(_) => &["late_mean_strength", "meals", "births", "population"],
            None => &numbers[..numbers.len().min(4)],
        };
        let shares = numbers.iter().filter(|name| name.starts_with("family.") && name.ends_with(".share"));
        let usual = shares
            .take(MOST_FAMILIES)
            .chain(figures)
            .map(|&figure| figure.to_owned())
            .filter(|figure| !design.figures.contains(figure));
        Self { figures: design.figures.iter().cloned().chain(usual).collect(), species, rows: Vec::new() }
    }

    /// Adds the next combination.
    pub fn add(&mut self, runs: &Replicates) {
        self.rows.push(CombinationSummary {
            runs: runs.0.len(),
            survival: runs.survival(),
            species: self.species.iter().map(|name| runs.survival_of(name)).collect(),
            means: self.figures.iter().map(|figure| Estimate::of(&runs.numbers(figure))).collect(),
            fans: if self.rows.len() < MOST_FANS { runs.fans() } else { Vec::new() },
        });
    }

    pub fn finished(&self) -> usize {
        self.rows.iter().map(|row| row.runs).sum()
    }
}
