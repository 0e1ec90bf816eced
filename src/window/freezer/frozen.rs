//! One entry of the freezer: a critter or a population, as much of it as is inherited.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use crate::brain::Anatomy;
use crate::config::{Source, Species, Specimen, World, genomes_in};
use crate::error::{Error, Result};
use crate::sim::{Critter, Run};
use crate::window::widgets::controls::grouped;

/// An even sample of this many stands for a larger population, so that a browser's storage holds dozens of entries.
pub const MOST_FROZEN: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frozen {
    pub name: String,
    /// Where it was taken from, in words.
    pub source: String,
    /// What the genomes' rows and columns stand for, and their bits a trait. A file of genomes does not tell.
    layout: Option<(Anatomy, u8)>,
    /// There is at least one.
    pub specimens: Vec<Specimen>,
}

/// At most [`MOST_FROZEN`] of `count` items, evenly spaced.
fn even_sample<T>(items: impl Iterator<Item = T>, count: usize) -> impl Iterator<Item = T> {
    let is_taken = move |place: usize| (place as u64 * MOST_FROZEN as u64) % (count as u64) < MOST_FROZEN as u64;
    items.enumerate().filter(move |&(place, _)| is_taken(place)).map(|(_, item)| item)
}

impl Frozen {
    /// A living critter of `run`, whose world is called `world_name`.
    pub fn of_critter(run: &Run, world_name: &str, id: u64) -> Result<Self> {
        let critter = run.critter(id).ok_or_else(|| Error::input(format!("Critter {id} is no longer alive.")))?;
        Self::of_run(run, world_name, critter.species, format!("critter {id}"), std::iter::once(critter))
    }

    /// The living of a species.
    pub fn of_population(run: &Run, world_name: &str, species: usize) -> Result<Self> {
        let whose = if run.world().species().len() > 1 { &run.world().species()[species].name } else { world_name };
        let sample = even_sample(run.critters_of(species), run.census().species[species].population as usize);
        Self::of_run(run, world_name, species, format!("{whose} at {}", grouped(run.tick())), sample)
    }

    fn of_run(
        run: &Run,
        world_name: &str,
        species: usize,
        name: String,
        critters: impl Iterator<Item = Critter>,
    ) -> Result<Self> {
        let specimen = |critter: Critter| run.specimen_at(critter.at);
        let (species, specimens) = (&run.world().species()[species], critters.filter_map(specimen).collect::<Vec<_>>());
        if specimens.is_empty() {
            return Err(Error::input(format!("No {} with a genome is alive.", species.name)));
        }
        let source = format!("{world_name}, seed {}, tick {}", run.seed(), grouped(run.tick()));
        Ok(Self { name, source, layout: Some((species.anatomy(), species.bits_per_trait)), specimens })
    }

    /// A file of genomes, as a world's `genomes` can name it.
    pub fn of_file(file: &Source) -> Result<Self> {
        let (genomes, path) = (genomes_in(file)?, std::path::Path::new(&*file.name));
        let first = genomes.first().ok_or_else(|| Error::input(format!("{} holds no genome.", file.name)))?;
        if let Some(other) = genomes.iter().find(|one| one.genome.shape() != first.genome.shape()) {
            let [one, other] = [first, other].map(|one| one.genome.shape().bits());
            return Err(Error::input(format!("{} holds genomes of both {one} and {other} bits.", file.name)));
        }
        Ok(Self {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            source: path.file_name().unwrap_or_default().to_string_lossy().into(),
            layout: None,
            specimens: even_sample(genomes.iter(), genomes.len()).cloned().collect(),
        })
    }

    pub fn to_stored(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        serde_json::from_str(text).ok().filter(|frozen: &Self| !frozen.specimens.is_empty())
    }

    #[cfg(test)]
    pub fn genomes(&self) -> Vec<crate::brain::TraitTable> {
        self.specimens.iter().map(|specimen| specimen.genome.clone()).collect()
    }

    /// How many it holds, and where they are from.
    pub fn describe(&self) -> String {
        let count = self.specimens.len();
        format!("{count} {} from {}", if count == 1 { "critter" } else { "critters" }, self.source)
    }

    /// The place of the first species of `world` that these critters can be.
    pub fn species_in(&self, world: &World) -> Result<usize> {
        let mut fault = Error::input("Nobody in this world has a genome.");
        for (number, species) in world.species().iter().enumerate().filter(|(_, species)| species.has_genome()) {
            match self.suits(species) {
                Ok(()) => return Ok(number),
                Err(why) => fault = Error::input(format!("It does not suit this world: its genome {why}.")),
            }
        }
        Err(fault)
    }

    /// Genomes of one length can stand for different senses, so their length alone does not decide it.
    fn suits(&self, species: &Species) -> Result<(), String> {
        species.adopt(&self.specimens[0])?;
        match self.layout.filter(|_| self.specimens[0].anatomy.is_none()) {
            Some((_, bits)) if bits != species.bits_per_trait => Err(format!("has bits_per_trait = {bits}")),
            Some((anatomy, _)) if !anatomy.is_classic() && anatomy != species.anatomy() => {
                Err("is for other foods, eyes or carrying".into())
            }
            _ => Ok(()),
        }
    }

    /// As a file of genomes.
    pub fn write_genomes(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "# {}", format!("{}: {}", self.name, self.describe()).replace(['\n', '\r'], " "))?;
        self.specimens.iter().try_for_each(|specimen| writeln!(out, "{specimen}"))
    }
}
