//! Figures that take a pass of their own, and so are worked out only on request.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::variation::Variation;
use crate::brain::Alleles;
use crate::hex::Heading;
use crate::sim::store::State;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Measures {
    /// By species; `None` without genomes.
    pub heredity: Vec<Option<Heredity>>,
    /// `None` without blocks.
    pub piles: Option<Piles>,
    /// Shared, since the window copies the history for every frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub variation: Option<Arc<Variation>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Heredity {
    /// The share of bits in which two critters differ, on average.
    pub diversity: f64,
    /// How often the consensus genome does what the perfect one might.
    pub agreement: f64,
}

/// The blocks on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Piles {
    /// Connected groups.
    pub count: u32,
    pub largest: u32,
    /// The share of touching pairs that are of one colour; `None` if none touch.
    pub matching: Option<f64>,
}

/// `None` for a species without genomes, or with nobody.
pub fn alleles(state: &State, species: usize) -> Option<Alleles> {
    let (columns, shape) = (state.herds[species].columns(), state.species[species].genome_shape);
    Alleles::count((0..).map_while(|slot| columns.genome(slot, shape)))
}

impl Measures {
    pub(in crate::sim) fn of(state: &State, variation: Option<Variation>) -> Self {
        let heredity =
            |alleles: Alleles| Heredity { diversity: alleles.diversity(), agreement: alleles.consensus().agreement() };
        Self {
            heredity: (0..state.herds.len()).map(|species| alleles(state, species).map(heredity)).collect(),
            piles: Piles::of(state),
            variation: variation.map(Arc::new),
        }
    }
}

impl Piles {
    pub(in crate::sim) fn of(state: &State) -> Option<Self> {
        if state.census.blocks == 0 {
            return None;
        }
        let (lattice, colour) = (state.grid.lattice, |cell| state.grid.get(cell).colour());
        let (mut seen, mut open) = (vec![false; lattice.area()], Vec::new());
        let (mut count, mut largest, mut touching, mut matching) = (0, 0, 0u64, 0u64);
        for start in lattice.cells().filter(|&cell| colour(cell).is_some()) {
            let mut size = 0;
            open.extend((!std::mem::replace(&mut seen[lattice.index(start)], true)).then_some(start));
            while let Some(cell) = open.pop() {
                size += 1;
                for next in Heading::ALL
                    .iter()
                    .filter_map(|&heading| lattice.neighbour(cell, heading))
                    .filter(|&next| colour(next).is_some())
                {
                    touching += 1;
                    matching += u64::from(colour(next) == colour(cell));
                    open.extend((!std::mem::replace(&mut seen[lattice.index(next)], true)).then_some(next));
                }
            }
            (count, largest) = (count + u32::from(size > 0), largest.max(size));
        }
        Some(Self { count, largest, matching: (touching > 0).then(|| matching as f64 / touching as f64) })
    }
}
