//! The figures that an experiment can compare.

use serde::{Deserialize, Serialize};

use crate::config::World;
use crate::study::sweep::Charted;

/// Columns of `runs.csv` that every world has, with their labels.
const USUAL: [(&str, &str); 4] =
    [("survived", "survived"), ("late_mean_strength", "late strength"), ("meals", "meals"), ("births", "births")];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Its column in `runs.csv`.
    pub name: String,
    pub label: String,
    /// The name of its curve over time, if it has one.
    pub curve: Option<String>,
}

impl Figure {
    pub(super) fn new(name: &str, label: &str) -> Self {
        Self { name: name.into(), label: label.into(), curve: None }
    }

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
        let mut known = Self::offered(world).into_iter().chain(Charted::all(world).into_iter().map(Self::from));
        known.find(|figure| figure.name == name).unwrap_or_else(|| {
            let words = ["species.", "family."].iter().find_map(|table| name.strip_prefix(table)).unwrap_or(name);
            Self::new(name, &words.replace(['_', '.'], " "))
        })
    }
}

impl From<Charted> for Figure {
    fn from(charted: Charted) -> Self {
        let label = format!("{} {}", charted.curve(), charted.series.topic.unit);
        Self { name: charted.column(), label: label.trim_end().into(), curve: Some(charted.curve()) }
    }
}
