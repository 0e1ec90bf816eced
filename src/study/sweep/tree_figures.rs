//! The figures that tell how well likeness gives the true tree of a run's taxa.

use serde_json::{Map, Value};

use crate::measure::taxa::{Likeness, TaxonFollower};
use crate::sim::Run;

/// Their columns and labels. A sweep records them only when asked, since it must follow the taxa for them.
pub(super) const TREE_FIGURES: [(&str, &str, Likeness); 2] =
    [("tree.by_looks", "right by looks", Likeness::Looks), ("tree.by_genomes", "right by genomes", Likeness::Genomes)];

pub(super) fn is_tree_figure(column: &str) -> bool {
    TREE_FIGURES.iter().any(|&(known, ..)| known == column)
}

/// Those of `wanted`, for a run that `follower` has seen from tick 0.
pub(super) fn of(follower: &TaxonFollower, run: &Run, wanted: &[String]) -> Map<String, Value> {
    let chronicle = follower.chronicle(run, &[]);
    let figures = TREE_FIGURES.into_iter().filter(|(column, ..)| wanted.iter().any(|name| name == column));
    figures.map(|(column, _, by)| (column.into(), chronicle.kinship_told_by(by, run.world()).into())).collect()
}
