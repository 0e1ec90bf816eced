//! Critters taken out of a run, to be tried elsewhere.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};

use crate::brain::{Alleles, TraitTable};
use crate::config::{KeyTable, MAX_FILE_BYTES, Setting, Specimen, Value, World, plain};
use crate::error::{Error, Result};
use crate::hex::Cell;
use crate::sim::{Phase, Run, stream};

/// Some critters of one kind, at least one, from which an arena's founders are drawn.
#[derive(Clone, Serialize, Deserialize)]
pub struct Sample {
    specimens: Arc<[Specimen]>,
    /// The name of the species that they were taken from. Genomes that come as text have none.
    species: Option<Arc<str>>,
}

impl Sample {
    /// The living of a species that has genomes, or those of them in a region.
    pub fn of_run(run: &Run, species: usize, region: Option<&str>) -> Result<Self> {
        let number = region.map(|name| run.world().region_named(name)).transpose()?;
        let cells = run.critters_of(species).map(|critter| critter.at);
        Self::of_cells(run, species, cells.filter(|&at| number.is_none() || run.region_at(at) == number)).ok_or_else(
            || {
                let place = region.map_or(String::new(), |name| format!(" in the region {name}"));
                Error::input(format!(
                    "no {} is alive{place} at tick {}",
                    run.world().species()[species].name,
                    run.tick()
                ))
            },
        )
    }

    /// The critters on some cells, which are of one species. `None` if none of them has a genome.
    pub fn of_cells(run: &Run, species: usize, cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let specimens: Arc<[_]> = cells.into_iter().filter_map(|at| run.specimen_at(at)).collect();
        (!specimens.is_empty()).then(|| Self { specimens, species: Some(run.world().species()[species].name.clone()) })
    }

    pub fn of_specimens(specimens: Arc<[Specimen]>) -> Result<Self> {
        let mut lengths = specimens.iter().map(|specimen| specimen.genome.shape().bits());
        let length = lengths.next().ok_or_else(|| Error::input("there is no genome"))?;
        if let Some(other) = lengths.find(|&other| other != length) {
            return Err(Error::input(format!("its genomes are of different shapes: {length} bits and {other} bits")));
        }
        if specimens.iter().any(|specimen| specimen.anatomy != specimens[0].anatomy) {
            return Err(Error::input("its genomes have rows for different senses; try each kind by itself"));
        }
        Ok(Self { specimens, species: None })
    }

    /// The same critters, known to be of a species of this name.
    pub fn of_species(self, name: &str) -> Self {
        Self { species: Some(name.into()), ..self }
    }

    pub fn of_genomes(genomes: &[TraitTable]) -> Result<Self> {
        Self::of_specimens(genomes.iter().cloned().map(Specimen::from).collect())
    }

    /// With the values that `settings` give to the species of that name, in place of those that they have evolved.
    pub fn given(&self, settings: &[Setting], species: &str) -> Self {
        let mut sample = self.clone();
        for Setting { path, value } in settings {
            let is_theirs = path.species.as_ref().is_none_or(|name| plain(name) == plain(species))
                && (path.key.table == KeyTable::Critters && path.form.is_none())
                && self.specimens[0].values.contains_key(path.key.name);
            if let (true, Ok(number)) = (is_theirs, value.bare().parse()) {
                Arc::make_mut(&mut sample.specimens)
                    .iter_mut()
                    .for_each(|one| _ = one.values.insert(path.key.name.into(), number));
            }
        }
        sample
    }

    /// A warning, if `who` cannot keep all that they are as that species of `arena`.
    pub fn losses_in(&self, arena: &World, species: usize, who: &str) -> Option<String> {
        arena.losses(species, &self.specimens).map(|lost| format!("in this arena, the critters of {who} lose {lost}"))
    }

    pub fn specimens(&self) -> &Arc<[Specimen]> {
        &self.specimens
    }

    /// The consensus genome, with the median of each value that evolves, and the commonest genotype of each gene.
    pub fn consensus(&self) -> Specimen {
        let genomes = self.specimens.iter().map(|specimen| specimen.genome.as_ref());
        let median = |key: &String| {
            let mut all: Vec<f64> = self.specimens.iter().filter_map(|one| one.values.get(key).copied()).collect();
            all.sort_by(f64::total_cmp);
            (key.clone(), all[all.len() / 2])
        };
        let values = self.specimens[0].values.keys().map(median).collect();
        let commonest = |(gene, first): (&String, &String)| {
            let mut counts = BTreeMap::<&String, usize>::new();
            self.specimens
                .iter()
                .filter_map(|one| one.genes.get(gene))
                .for_each(|one| *counts.entry(one).or_default() += 1);
            (
                gene.clone(),
                counts.into_iter().max_by_key(|&(_, count)| count).map_or(first, |(genotype, _)| genotype).clone(),
            )
        };
        let (genes, anatomy) =
            (self.specimens[0].genes.iter().map(commonest).collect(), self.specimens[0].anatomy.clone());
        Specimen { genome: Alleles::count(genomes).expect("a sample is not empty").consensus(), anatomy, values, genes }
    }

    /// Writes a file of genomes, and returns how many of them each line stands for: more than 1 if they would not fit
    /// the size that such a file can have.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<usize> {
        // Room for a line's end as Windows writes it.
        let longest = self.specimens.iter().map(|specimen| specimen.to_string().len() + 2).max().unwrap_or(1);
        let stride = self.specimens.len().div_ceil(MAX_FILE_BYTES / longest);
        self.specimens.iter().step_by(stride).try_for_each(|specimen| writeln!(out, "{specimen}"))?;
        Ok(stride)
    }

    /// `count` of them at random, or all if there are fewer.
    pub fn draw(&self, count: usize, seed: u64) -> Vec<Specimen> {
        self.specimens.sample(&mut stream(seed, 0, Phase::Painting, 0), count).cloned().collect()
    }

    /// That of the species that they were taken from, if that is known.
    pub fn species_name(&self) -> Option<&str> {
        self.species.as_deref()
    }

    fn bits(&self) -> usize {
        self.specimens[0].genome.shape().bits()
    }

    /// Genomes that say what their rows mean go with any. Bare ones are known only by their length.
    pub fn goes_with(&self, other: &Self) -> bool {
        self.bits() == other.bits() || self.bits_per_trait().or(other.bits_per_trait()).is_some()
    }

    /// `None` for bare genomes.
    pub fn bits_per_trait(&self) -> Option<u8> {
        self.specimens[0].anatomy.as_ref().map(|anatomy| anatomy.bits_per_trait)
    }

    /// Such as "420 bits (2 bits a trait, eyes)".
    pub fn shape_in_words(&self) -> String {
        let anatomy = self.specimens[0].anatomy.as_ref().map(|anatomy| format!(" ({anatomy})"));
        format!("{} bits{}", self.bits(), anatomy.unwrap_or_default())
    }

    /// The place of the species that they live as in `arena`: that of their name, or the only one, or the only one
    /// that has genomes.
    pub fn place_in(&self, arena: &World) -> Result<usize> {
        let Some(name) = self.species_name() else { return only_evolver(arena) };
        let same_name = arena.species().iter().position(|other| plain(&other.name) == plain(name));
        same_name
            .or_else(|| only_evolver(arena).ok())
            .ok_or_else(|| Error::input(format!("the arena has several species, but none named {name}")))
    }

    /// `arena` with a species that can hold them: it has their `bits_per_trait`, and lets each keep its evolved values.
    /// Its senses stay, so [`World::losses`] tells what they then lose.
    pub fn fit_arena(&self, arena: &World, species: usize) -> Result<World> {
        let (host, genome) = (&arena.species()[species], &self.specimens[0].genome);
        let bits_per_trait = match &self.specimens[0].anatomy {
            Some(own) => Some(own.bits_per_trait),
            None => {
                [host.bits_per_trait, 1, 2, 3, 4].into_iter().find(|&bits| host.anatomy().fit(genome, bits).is_some())
            }
        };
        let Some(bits_per_trait) = bits_per_trait else {
            return Err(Error::input(format!(
                "genomes of {} do not fit the arena, whose genomes have {} bits ({}); choose an --arena with the same senses",
                self.shape_in_words(),
                host.genome_shape().bits(),
                host.named_anatomy
            )));
        };
        let mut evolves = host.evolves.to_vec();
        let brought = self.specimens[0].values.keys().map(|key| Arc::<str>::from(&**key));
        // Sight is of no use without eyes, and would add their rows.
        let set_by_genes = || arena.genes_of(species).flat_map(|(_, gene)| &gene.forms).flat_map(|form| &form.values);
        let can_keep = |key: &str| (host.eyes || key != "sight") && set_by_genes().all(|value| value.key != key);
        evolves.extend(brought.filter(|key| !host.evolves.contains(key) && can_keep(key)));
        let values = [
            ("bits_per_trait", Value::Whole(bits_per_trait.into())),
            ("evolves", Value::Names(evolves.into())),
            ("inherits", Value::Names([].into())),
            ("genomes", Value::Genomes([].into())),
            ("perfect_genomes", Value::Flag(false)),
        ];
        let settings = values.map(|(key, value)| Setting { path: arena.path_of(host, key), value });
        arena.with_families_of(species, Vec::new())?.without_placed_genomes().with(&settings)
    }
}

/// The only species of a world, or the only one that has genomes.
pub fn only_evolver(arena: &World) -> Result<usize> {
    let all = arena.species();
    match (0..all.len()).filter(|&number| all.len() == 1 || all[number].has_genome()).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(Error::input("no species of the arena has genomes")),
        ref several => {
            let names: Vec<_> = several.iter().map(|&number| &*all[number].name).collect();
            Err(Error::input(format!(
                "several species of the arena have genomes; choose with --species: {}",
                names.join(", ")
            )))
        }
    }
}
