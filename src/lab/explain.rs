//! A genome of a run, explained.

use serde::Serialize;

use crate::brain::Genome;
use crate::brain::habits::{Habit, habits, silent_bits};
use crate::config::Species;
use crate::error::{Error, Result};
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

    pub fn of_critter(run: &Run, id: u64) -> Result<Self> {
        let Some(critter) = run.critter(id) else {
            let some: Vec<_> = run.critters().take(3).map(|critter| critter.id.to_string()).collect();
            let advice = match some.is_empty() {
                true => "nobody is".into(),
                false => {
                    format!("among the living are {}, and `run --ticks 0 --dump -` lists them all", some.join(", "))
                }
            };
            return Err(Error::input(format!("critter {id} is not alive at tick {}; {advice}", run.tick())));
        };
        let species = &run.world().species()[critter.species];
        let brainless = || Error::input(format!("critter {id} has no genome: its brain is \"{:?}\"", species.brain));
        Ok(Self::new(critter.genome.ok_or_else(brainless)?, species, Some(id)))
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

/// The species that have living genomes, or of those the one that is named. There is at least one.
pub fn species_with_genomes(run: &Run, name: Option<&str>) -> Result<Vec<usize>> {
    let species = run.world().species();
    let mut found: Vec<_> = (0..species.len())
        .filter(|&number| species[number].has_genome() && run.census().species[number].population > 0)
        .collect();
    let names = found.iter().map(|&number| &*species[number].name).collect::<Vec<_>>().join(", ");
    found.retain(|&number| {
        name.is_none_or(|name| crate::config::plain(name) == crate::config::plain(&species[number].name))
    });
    match name {
        _ if names.is_empty() => {
            Err(Error::input(format!("no critter that is alive at tick {} has a genome", run.tick())))
        }
        Some(name) if found.is_empty() => {
            Err(Error::input(format!("no species named {name:?} has living genomes; these have: {names}")))
        }
        _ => Ok(found),
    }
}
