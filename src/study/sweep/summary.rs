//! The main results of a sweep, for its report and its command's output.

use std::collections::BTreeMap;

use super::design::Design;
use super::finished_run::Replicates;
use super::outcome::OUTCOME;
use crate::measure::estimate::Estimate;
use crate::measure::stats::Survival;
use crate::study::findings::Fan;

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
    /// The runs in which the design's outcome happened.
    pub outcome: Option<Survival>,
    /// Of the states in which its runs ended, once all have.
    digest: Option<u64>,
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
        let shares = numbers.iter().filter(|name| is_of_family_or_allele(name));
        let usual = shares
            .take(MOST_FAMILIES)
            .chain(figures)
            .map(|&figure| figure.to_owned())
            .filter(|figure| !design.figures.contains(figure));
        Self { figures: design.figures.iter().cloned().chain(usual).collect(), species, rows: Vec::new() }
    }

    /// Adds the next combination.
    pub fn add(&mut self, runs: &Replicates, design: &Design) {
        self.rows.push(CombinationSummary {
            runs: runs.0.len(),
            survival: runs.survival(),
            outcome: runs.survival_in(OUTCOME),
            digest: runs.digest(design.seeds.0.len()),
            species: self.species.iter().map(|name| runs.survival_of(name)).collect(),
            means: self.figures.iter().map(|figure| runs.mean(figure)).collect(),
            fans: if self.rows.len() < MOST_FANS { runs.fans() } else { Vec::new() },
        });
    }

    pub fn finished(&self) -> usize {
        self.rows.iter().map(|row| row.runs).sum()
    }

    /// A warning, if combinations could not be told apart.
    pub fn equal_arms(&self, design: &Design) -> Option<String> {
        let name = |combination| {
            design.values(combination).map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>().join(", ")
        };
        equal_arms(&self.rows.iter().map(|row| row.digest).collect::<Vec<_>>(), name)
    }
}

/// Whether a column is the share of a family or of an allele.
pub(super) fn is_of_family_or_allele(column: &str) -> bool {
    (column.starts_with("family.") || column.starts_with("gene.")) && super::finished_run::is_share(column)
}

/// A warning, if two rows ended in the same states on every seed. `digests` has that of each row that is finished.
pub(super) fn equal_arms(digests: &[Option<u64>], name: impl Fn(usize) -> String) -> Option<String> {
    let mut first_with = BTreeMap::new();
    let repeats = digests.iter().enumerate().filter_map(|(row, digest)| {
        Some((*first_with.entry((*digest)?).or_insert(row), row)).filter(|&(first, row)| first != row)
    });
    let repeats: Vec<_> = repeats.collect();
    let &(first, second) = repeats.first()?;
    let rows = match repeats.len() {
        all if all + 1 == digests.len() => "all rows".into(),
        1 => format!("`{}` and `{}`", name(first), name(second)),
        more => format!("`{}` and `{}` (like {} more)", name(first), name(second), more - 1),
    };
    Some(format!("{rows} gave the same runs on every seed, so what sets them apart changed nothing in these ticks"))
}
