//! A genome of a run, explained.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::brain::habits::{Habit, habits_as_met, silent_bits};
use crate::brain::{Felt, Genome};
use crate::config::Species;
use crate::sim::Run;

/// What a species meets is watched for at most this many ticks, and in a large world for about this many critter-steps.
const TICKS_WATCHED: u64 = 500;
const STEPS_WATCHED: u64 = 200_000;

#[derive(Serialize)]
pub struct Explanation {
    pub species: String,
    /// `None` for a consensus.
    pub id: Option<u64>,
    pub genome: Genome,
    pub agreement: f64,
    pub habits: Vec<Habit>,
    pub silent_bits: Vec<usize>,
}

impl Explanation {
    pub fn new(genome: Genome, run: &Run, number: usize, id: Option<u64>) -> Self {
        let species = &run.world().species()[number];
        Self {
            species: species.name.to_string(),
            id,
            genome,
            agreement: genome.agreement(),
            habits: habits_as_met(&genome, food(species), &states_met(run, number)),
            silent_bits: silent_bits(&genome),
        }
    }

    /// `None` for a species without genomes, or with nobody.
    pub fn of_consensus(run: &Run, species: usize) -> Option<Self> {
        Some(Self::new(Genome::try_from(&run.consensus(species)?).ok()?, run, species, None))
    }
}

/// What the critters of a species feel, and how often, now and as a copy of the run goes on.
fn states_met(run: &Run, species: usize) -> Vec<(Felt, u64)> {
    let mut met = BTreeMap::new();
    let mut watch = |run: &Run| {
        for felt in run.critters_of(species).filter_map(|critter| run.felt(critter.at)) {
            met.entry(felt.map(|texture| texture as u8)).or_insert((felt, 0)).1 += 1;
        }
    };
    watch(run);
    let ticks = TICKS_WATCHED.min(STEPS_WATCHED / u64::from(run.census().total().population.max(1)));
    // A vast world shows enough at one tick, and is not copied.
    if ticks > 0 {
        let mut copy = run.clone();
        for _ in 0..ticks {
            copy.step();
            watch(&copy);
        }
    }
    met.into_values().collect()
}

/// What a species eats, as its habits name it.
pub fn food(species: &Species) -> &'static str {
    match &species.eats[..] {
        [only] if &**only == "plant" => "a plant",
        _ if species.eats("plant") => "food",
        _ => "prey",
    }
}
