//! A genome of a run, explained.

use serde::Serialize;

use crate::brain::Genome;
use crate::brain::habits::{Habit, habits, silent_bits};
use crate::config::Species;
use crate::sim::Run;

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
    pub fn new(genome: Genome, species: &Species, id: Option<u64>) -> Self {
        Self {
            species: species.name.to_string(),
            id,
            genome,
            agreement: genome.agreement(),
            habits: habits(&genome, food(species)),
            silent_bits: silent_bits(&genome),
        }
    }

    /// `None` for a species without genomes, or with nobody.
    pub fn of_consensus(run: &Run, species: usize) -> Option<Self> {
        Some(Self::new(run.consensus(species)?, &run.world().species()[species], None))
    }
}

/// What a species eats, as its habits name it.
pub fn food(species: &Species) -> &'static str {
    match &species.eats[..] {
        [only] if &**only == "plant" => "a plant",
        _ if species.eats("plant") => "food",
        _ => "prey",
    }
}
