//! Figures that take a pass of their own, and so are worked out only on request.

use serde::{Deserialize, Serialize};

use super::Run;
use crate::brain::{Alleles, BrainKind, Genome, Learner};
use crate::hex::Heading;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Measures {
    /// By species; `None` without genomes.
    pub heredity: Vec<Option<Heredity>>,
    /// `None` without blocks.
    pub piles: Option<Piles>,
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

impl Run {
    /// `None` for a species without genomes, or with nobody.
    pub(crate) fn alleles(&self, species: usize) -> Option<Alleles> {
        let columns = self.state.herds[species].columns();
        Alleles::count((0..).map_while(|slot| columns.genome(slot)))
    }

    /// How many of a species can mate now.
    pub(crate) fn matable(&self, species: usize) -> u32 {
        let (bodies, rules) = (self.state.herds[species].columns().bodies, &self.state.rules[species]);
        bodies.iter().filter(|body| rules.kind(body, self.tick()).is_matable()).count() as u32
    }

    pub(crate) fn consensus(&self, species: usize) -> Option<Genome> {
        Some(self.alleles(species)?.consensus())
    }

    pub(crate) fn measures(&self) -> Measures {
        let heredity =
            |alleles: Alleles| Heredity { diversity: alleles.diversity(), agreement: alleles.consensus().agreement() };
        Measures {
            heredity: (0..self.state.herds.len()).map(|species| self.alleles(species).map(heredity)).collect(),
            piles: self.piles(),
        }
    }

    /// Notes the measures in the history's current point, unless it has them.
    pub(crate) fn measure(&mut self) {
        if self.history.points().last().is_some_and(|point| point.measures.is_none()) {
            self.history.note(self.measures());
        }
    }

    pub(crate) fn piles(&self) -> Option<Piles> {
        if self.census().blocks == 0 {
            return None;
        }
        let grid = &self.state.grid;
        let (lattice, colour) = (grid.lattice, |cell| grid.kind(cell).colour());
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
        Some(Piles { count, largest, matching: (touching > 0).then(|| matching as f64 / touching as f64) })
    }

    /// How often the weights of a species' living learners blew up and were started afresh.
    pub(crate) fn blow_ups(&self, species: usize) -> u64 {
        if self.world().species()[species].brain != BrainKind::Learner {
            return 0;
        }
        self.state.herds[species].columns().minds.iter().map(|mind| u64::from(Learner::blow_ups(&mind.memory()))).sum()
    }

    /// For each species whose weights blew up, what to tell the user.
    pub(crate) fn blow_up_warnings(&self) -> Vec<String> {
        let warning = |(number, species): (usize, &crate::config::Species)| {
            let (times, path) = (self.blow_ups(number), self.world().path_of(species, "learning_rate"));
            (times > 0).then(|| {
                format!(
                    "learners' weights blew up {times} times and were started afresh; lower {path}, which is {}",
                    species.learning_rate
                )
            })
        };
        self.world().species().iter().enumerate().filter_map(warning).collect()
    }
}
