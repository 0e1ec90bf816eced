//! The living, counted by their genes, their sexes and their diets.

use serde::{Deserialize, Serialize};

use super::genes::GeneCount;
use crate::config::{Gene, Sex, Species, World};
use crate::sim::store::{State, WorldView};

/// Those that eat in each way: a grazer has a diet under 0.2, and a hunter one over 0.5.
pub(crate) const EATERS: [&str; 3] = ["grazers", "omnivores", "hunters"];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct HeritageCensus {
    /// By gene: among all its species, and then in each region.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    genes: Vec<Vec<GeneCount>>,
    /// By species: the share that is male. `None` without sexes, and for nobody.
    pub males: Vec<Option<f64>>,
    /// By species: how many there are of each of the [`EATERS`]. `None` if all have one diet.
    pub eaters: Vec<Option<[u32; 3]>>,
}

impl HeritageCensus {
    /// `None` for a world without genes, sexes or diets that differ.
    pub(in crate::sim) fn of(state: &State) -> Option<Self> {
        let has_diets = |species: usize| {
            let one = &state.species[species];
            one.varies_in("diet", one.genes.iter().map(|(_, gene)| gene))
        };
        let species = || state.species.iter().enumerate();
        species().find(|(number, one)| one.sexes || !one.genes.is_empty() || has_diets(*number))?;
        let males = |species: usize| {
            let heritages = state.herds[species].columns().heritages;
            let males = heritages.iter().filter(|heritage| heritage.sex == Some(Sex::Male)).count();
            (!heritages.is_empty()).then(|| males as f64 / heritages.len() as f64)
        };
        let eaters = |species: usize| {
            let (mut counts, diets) = ([0; 3], state.critters(species).map(|critter| state.values(critter).diet));
            diets.for_each(|diet| counts[usize::from(diet >= 0.2) + usize::from(diet > 0.5)] += 1);
            counts
        };
        Some(Self {
            genes: GeneCount::all(state),
            males: species().map(|(number, one)| one.sexes.then(|| males(number))?).collect(),
            eaters: species().map(|(number, _)| has_diets(number).then(|| eaters(number))).collect(),
        })
    }

    /// In a region, or in the whole world.
    pub fn gene(&self, gene: usize, region: Option<usize>) -> Option<&GeneCount> {
        self.genes.get(gene)?.get(region.map_or(0, |region| 1 + region))
    }

    pub(super) fn add_region(&mut self, region: usize) {
        self.genes.iter_mut().for_each(|places| places.insert(places.len().min(1 + region), GeneCount::default()));
    }
}

impl Species {
    /// Whether its critters can differ in a key: as a value of their own, or by a form of one of its `genes`.
    pub(crate) fn varies_in<'a>(&self, key: &str, genes: impl Iterator<Item = &'a Gene>) -> bool {
        let mut of_forms = genes.flat_map(|gene| &gene.forms).flat_map(|form| &form.values);
        self.evolving().any(|(_, value)| value.key == key) || of_forms.any(|value| value.key == key)
    }
}

impl World {
    /// The same for one of its species.
    pub(crate) fn varies_in(&self, species: usize, key: &str) -> bool {
        self.species()[species].varies_in(key, self.genes_of(species).map(|(_, gene)| gene))
    }
}
