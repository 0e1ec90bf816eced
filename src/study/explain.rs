//! A genome of a run, explained.

use serde::Serialize;

use crate::brain::habits::{Habit, StatesMet, habits, silent_bits};
use crate::brain::{TraitTable, Vocabulary};
use crate::sim::Run;

/// What a species meets is watched for at most this many ticks, and in a large world for about this many critter-steps.
const TICKS_WATCHED: u64 = 500;
pub const STEPS_WATCHED: u64 = 200_000;

/// The critters of a species: all of them, or those in one region.
#[derive(Clone, Copy, PartialEq)]
pub struct Critters {
    pub species: usize,
    pub region: Option<usize>,
}

#[derive(Serialize)]
pub struct Explanation {
    pub species: String,
    /// `None` for a consensus.
    pub id: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub region: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taxon: Option<String>,
    pub genome: TraitTable,
    /// By touch alone.
    pub agreement: f64,
    pub habits: Vec<Habit>,
    pub silent_bits: Vec<usize>,
    /// Only for a genome with more than the classic rows.
    #[serde(flatten)]
    pub wide: Option<Wide>,
    #[serde(skip)]
    pub vocabulary: Vocabulary,
}

#[derive(Serialize)]
pub struct Wide {
    /// How many different states its habits and silent bits go by.
    pub states_met: usize,
    /// When each row counts, in words.
    pub rows: Vec<String>,
    pub actions: usize,
}

impl Explanation {
    /// Its habits go by what `among` meet.
    pub fn new(genome: TraitTable, run: &Run, among: Critters, id: Option<u64>) -> Self {
        let (vocabulary, met) = (run.world().vocabulary(among.species), among.states_met(run, STEPS_WATCHED));
        let anatomy = vocabulary.anatomy;
        let rows = || anatomy.stimuli().into_iter().map(|stimulus| vocabulary.condition(stimulus)).collect();
        Self {
            species: run.world().species()[among.species].name.to_string(),
            id,
            region: among.region.map(|region| run.world().regions()[region].name.to_string()),
            taxon: None,
            agreement: genome.agreement(),
            habits: habits(&genome, &vocabulary, &met),
            silent_bits: silent_bits(&genome, &vocabulary, &met),
            wide: (!anatomy.is_classic()).then(|| Wide {
                states_met: met.count(),
                rows: rows(),
                actions: anatomy.actions(),
            }),
            genome,
            vocabulary,
        }
    }

    /// `None` for a species without genomes, or with nobody.
    pub fn of_consensus(run: &Run, critters: Critters) -> Option<Self> {
        Some(Self::new(critters.consensus(run)?, run, critters, None))
    }
}

impl Critters {
    pub fn all_of(species: usize) -> Self {
        Self { species, region: None }
    }

    pub fn cells(self, run: &Run) -> impl Iterator<Item = crate::hex::Cell> {
        let cells = run.critters_of(self.species).map(|critter| critter.at);
        cells.filter(move |&cell| self.region.is_none() || run.region_at(cell) == self.region)
    }

    /// `None` without genomes, or for nobody.
    pub fn consensus(self, run: &Run) -> Option<TraitTable> {
        match self.region {
            None => run.consensus(self.species),
            Some(_) => run.consensus_at(self.cells(run)),
        }
    }

    /// What they sense, and how often, now and as a copy of the run goes on for about so many critter-steps.
    pub fn states_met(self, run: &Run, steps: u64) -> StatesMet {
        let mut met = StatesMet::default();
        let mut watch =
            |run: &Run| self.cells(run).filter_map(|cell| run.senses_at(cell)).for_each(|senses| met.add(senses, 1));
        watch(run);
        let ticks = TICKS_WATCHED.min(steps / u64::from(run.census().total().population.max(1)));
        // A vast world shows enough at one tick, and is not copied.
        if ticks > 0 {
            let mut copy = run.clone();
            for _ in 0..ticks {
                copy.step();
                watch(&copy);
            }
        }
        met
    }
}
