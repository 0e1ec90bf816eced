//! One entry of the freezer: a critter or a population, as much of it as is inherited.

use std::io::{self, Write};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::brain::{Anatomy, NamedAnatomy};
use crate::config::{Source, Species, Specimen, World, genomes_in, plain};
use crate::error::{Error, Result};
use crate::sim::{Critter, Run};
use crate::study::sample::Sample;
use crate::window::widgets::controls::grouped;

/// An even sample of this many stands for a larger population, so that a browser's storage holds dozens of entries.
pub const MOST_FROZEN: usize = 300;
/// How the comment begins that names the species in an exported file.
const SPECIES_NOTE: &str = "# species = ";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frozen {
    pub name: String,
    /// Where it was taken from, in words.
    pub source: String,
    /// The name of the species that they were, if that is known.
    #[serde(default)]
    pub species: Option<String>,
    /// The anatomy and the bits a trait, where the first release has stored them without the names of the foods.
    #[serde(default, skip_serializing_if = "Option::is_none")]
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
        Ok(Self { name, source, species: Some(species.name.to_string()), layout: None, specimens })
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
            species: file.text.lines().find_map(|line| Some(line.strip_prefix(SPECIES_NOTE)?.trim().into())),
            layout: None,
            specimens: even_sample(genomes.iter(), genomes.len()).cloned().collect(),
        })
    }

    pub fn to_stored(&self) -> String {
        serde_json::to_string(self).expect("it is plain data")
    }

    pub fn from_stored(text: &str) -> Option<Self> {
        let mut frozen = serde_json::from_str::<Self>(text).ok().filter(|frozen| !frozen.specimens.is_empty())?;
        if let Some((anatomy, bits_per_trait)) = frozen.layout {
            // The first release named a population `shark at 500` in a world of several species.
            let whose = frozen.name.rsplit_once(" at ").map(|(whose, _)| whose.to_owned());
            frozen.species = frozen.species.or(whose.filter(|whose| !frozen.source.starts_with(&format!("{whose}, "))));
            if anatomy.other_foods == 0 {
                let named = Arc::new(NamedAnatomy { anatomy, foods: Vec::new(), bits_per_trait });
                frozen.specimens.iter_mut().for_each(|specimen| specimen.anatomy = Some(named.clone()));
                frozen.layout = None;
            }
        }
        // Bits alone do not tell a genome's rows from its columns.
        for Specimen { genome, anatomy, .. } in &mut frozen.specimens {
            anatomy.as_ref().and_then(|own| genome.reshaped(own.shape())).into_iter().for_each(|own| *genome = own);
        }
        Some(frozen)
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

    /// The places of the species of `world` that these critters can be: the one of their own name, or else all that suit.
    pub fn hosts_in(&self, world: &World) -> Result<Vec<usize>> {
        let is_own = |species: &Species| self.species.as_ref().is_some_and(|own| plain(own) == plain(&species.name));
        let mut species: Vec<_> = world.species().iter().enumerate().filter(|(_, one)| one.has_genome()).collect();
        if species.iter().any(|(_, one)| is_own(one)) {
            species.retain(|(_, one)| is_own(one));
        }
        let hosts: Vec<_> =
            species.iter().filter(|(_, one)| self.suits(one).is_ok()).map(|&(place, _)| place).collect();
        match species.first().map(|(_, one)| self.suits(one)) {
            None => Err(Error::input("Nobody in this world has a genome.")),
            Some(Err(why)) if hosts.is_empty() => {
                Err(Error::input(format!("It does not suit this world: its genome {why}.")))
            }
            Some(_) => Ok(hosts),
        }
    }

    /// As an entrant of a contest.
    pub fn sample(&self) -> Result<Sample> {
        let sample = Sample::of_specimens(self.specimens.as_slice().into())?;
        Ok(self.species.iter().fold(sample, |sample, name| sample.of_species(name)))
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
        self.species.iter().try_for_each(|species| writeln!(out, "{SPECIES_NOTE}{species}"))?;
        self.specimens.iter().try_for_each(|specimen| writeln!(out, "{specimen}"))
    }
}
