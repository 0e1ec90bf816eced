//! The figures that an experiment can compare.

use super::charted::Charted;
use super::tree_figures::{TREE_FIGURES, is_tree_figure};
use crate::config::World;
use crate::study::findings::Figure;

/// Columns of `runs.csv` that every world has, with their labels.
const USUAL: [(&str, &str); 4] =
    [("survived", "survived"), ("late_mean_strength", "late strength"), ("meals", "meals"), ("births", "births")];

/// The totals that have a rate among the charted figures, which is their curve over time.
pub(super) const RATES: [(&str, &str); 2] =
    [("meals", "meals_per_critter_tick"), ("births", "births_per_critter_tick")];

impl Figure {
    /// Those that a sweep compares if it names none.
    pub fn usual() -> Vec<Self> {
        USUAL.map(|(name, label)| Self::new(name, label)).into()
    }

    /// What there is to choose from in a world: the usual, each species' survival, and all that is charted.
    pub fn offered(world: &World) -> Vec<Self> {
        let species = world.species_names().filter(|_| world.species().len() > 1);
        let survivals = species.map(|name| Self::new(&format!("species.{name}.survived"), &format!("{name} survived")));
        let charted = Charted::all(world).into_iter().filter(|charted| (charted.series.topic.suits)(world));
        Self::usual().into_iter().chain(survivals).chain(charted.map(Self::from)).collect()
    }

    /// Any column of `runs.csv`, or any charted figure.
    pub(super) fn named(name: &str, world: &World) -> Self {
        let (charted, of_tree) = (Charted::all(world), TREE_FIGURES.map(|(column, label, _)| Self::new(column, label)));
        let mut known = Self::offered(world).into_iter().chain(charted.into_iter().map(Self::from)).chain(of_tree);
        let mut figure = known.find(|figure| figure.name == name).unwrap_or_else(|| {
            let words = ["species.", "family."].iter().find_map(|table| name.strip_prefix(table)).unwrap_or(name);
            Self::new(name, &words.replace(['_', '.'], " "))
        });
        if let Some((_, rate)) = RATES.iter().find(|(total, _)| *total == name) {
            figure.curve = Charted::all(world).iter().find(|charted| charted.column() == *rate).map(Charted::curve);
        } else if is_tree_figure(name) {
            // It has no curve of its own, so it gets the one that shows when the branches arose.
            figure.curve =
                Charted::all(world).iter().find(|one| one.column().starts_with("groups")).map(Charted::curve);
        }
        figure
    }
}

impl From<Charted> for Figure {
    fn from(charted: Charted) -> Self {
        let label = format!("{} {}", charted.curve(), charted.series.topic.unit);
        Self { name: charted.column(), label: label.trim_end().into(), curve: Some(charted.curve()) }
    }
}
