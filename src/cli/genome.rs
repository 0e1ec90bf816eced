//! `hexarium genome`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::mutants::{MutantArgs, WithMutants};
use super::outputs::Outputs;
use super::world_args::{Threads, open_as_it_is};
use super::{console, numbers};
use crate::brain::TraitTable;
use crate::config::{MAX_FILE_BYTES, plain};
use crate::error::{Error, Result};
use crate::picture::palette::LIGHT;
use crate::picture::{circle_view, export};
use crate::sim::Run;
use crate::study::assay::species_with_genomes;
use crate::study::explain::{Critters, Explanation};
use crate::study::transplant::GenePool;

const EXAMPLES: &str = "\
Examples:
  hexarium genome evolved.hexsave --svg consensus.svg
  hexarium genome evolved.hexsave --id 18000 --json
  hexarium genome evolved.hexsave --mutants
  hexarium genome evolved.hexsave --export evolved.txt

To seed a world with them, write genomes = \"evolved.txt\" under its [critters].";

/// Explains a genome: its habits, its agreement with the perfect one, and its silent bits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A saved run (.hexsave), or a world for its founders
    save: PathBuf,
    /// The critter [default: the population's consensus]
    #[arg(long, value_name = "N", value_parser = numbers::at_least(0))]
    id: Option<u64>,
    /// The species, if several have genomes
    #[arg(long, value_name = "NAME", conflicts_with = "id")]
    species: Option<String>,
    /// Only the critters in this region
    #[arg(long, value_name = "NAME", conflicts_with = "id")]
    region: Option<String>,
    /// Draws the circle view
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draws the circle view
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Writes the population's genomes, or that of --id, one a line; - is standard output
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Prints the explanation as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    mutants: MutantArgs,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        let disk = console::disk();
        let run = open_as_it_is(&self.save, &disk)?.into_run()?;
        let mut outputs = Outputs::new(&disk);
        let svg = outputs.stream("--svg", self.svg.as_deref())?;
        let png = outputs.file("--png", self.png.as_deref())?;
        let exported = outputs.stream("--export", self.export.as_deref())?;

        let (explanation, critters) = match self.id {
            Some(id) => (explain_critter(&run, id)?, None),
            None => {
                let critters = Critters { species: self.species(&run)?, region: self.region(&run)? };
                let nobody = || Error::input(format!("none of that species is in that region at tick {}", run.tick()));
                (Explanation::of_consensus(&run, critters).ok_or_else(nobody)?, Some(critters))
            }
        };
        let mutants = self.mutants.assay(&run, self.region.as_deref(), || self.pool(&run), &disk)?;
        let circles = || {
            export::svg(
                &circle_view::of_genome(&explanation.genome, &explanation.vocabulary, None, &LIGHT),
                100.0,
                &LIGHT,
            )
        };
        svg.write(|out| out.write_all(circles().as_bytes()));
        png.write(|out| out.write_all(&export::png(&circles(), 1.5)));
        let genomes_of = |critters: Critters| critters.cells(&run).filter_map(|cell| run.genome_at(cell)).collect();
        exported.write(|out| write_genomes(out, &critters.map_or(vec![explanation.genome.clone()], genomes_of)));
        if self.json {
            return outputs.finish(&console::json(&WithMutants { explanation: &explanation, mutants })?);
        }
        let mutants = mutants.map(|mutants| format!("\n\n{}", self.mutants.describe(&mutants, &explanation)));
        outputs.finish(&(describe(&run, &explanation) + &mutants.unwrap_or_default()))
    }

    /// Those whose consensus is explained.
    fn pool(&self, run: &Run) -> Result<GenePool> {
        let alone =
            self.id.and_then(|id| run.critter(id)).and_then(|one| GenePool::of_cells(run, one.species, [one.at]));
        alone.map_or_else(|| GenePool::of_run(run, self.species(run)?, self.region.as_deref()), Ok)
    }

    fn region(&self, run: &Run) -> Result<Option<usize>> {
        let Some(name) = &self.region else { return Ok(None) };
        let names: Vec<_> = run.world().region_names().collect();
        match names.iter().position(|known| plain(known) == plain(name)) {
            None if names.is_empty() => Err(Error::input("--region: this world has no regions")),
            None => Err(Error::input(format!("no region is named {name:?}; there are: {}", names.join(", ")))),
            found => Ok(found),
        }
    }

    fn species(&self, run: &Run) -> Result<usize> {
        match species_with_genomes(run, self.species.as_deref())?[..] {
            [only] => Ok(only),
            ref several => {
                let names: Vec<_> = several.iter().map(|&species| &*run.world().species()[species].name).collect();
                Err(Error::input(format!("several species have genomes; choose with --species: {}", names.join(", "))))
            }
        }
    }
}

fn explain_critter(run: &Run, id: u64) -> Result<Explanation> {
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
    Ok(Explanation::new(
        run.genome_at(critter.at).ok_or_else(brainless)?,
        run,
        Critters::all_of(critter.species),
        Some(id),
    ))
}

/// As many as a world file can read back, evenly spaced. There is at least one.
fn write_genomes(out: &mut dyn Write, genomes: &[TraitTable]) -> io::Result<()> {
    // Room for a line's end as Windows writes it.
    let stride = genomes.len().div_ceil(MAX_FILE_BYTES / (genomes[0].shape().bits() + 2));
    if stride > 1 {
        console::warn(format_args!("a file of genomes holds 16 MiB, so only one in {stride} is written"));
    }
    genomes.iter().step_by(stride).try_for_each(|genome| writeln!(out, "{genome}"))
}

/// Which bits of a wide genome belong to each sense.
fn senses_in_words(Explanation { genome, vocabulary, .. }: &Explanation) -> String {
    let (stimuli, row_bits, mut next) =
        (vocabulary.anatomy.stimuli(), genome.shape().bits() / genome.shape().rows(), 0);
    let senses = stimuli.chunk_by(|&a, &b| vocabulary.sense(a) == vocabulary.sense(b)).map(|rows| {
        let first = next;
        next += rows.len() * row_bits;
        format!("{} {first}-{}", vocabulary.sense(rows[0]), next - 1)
    });
    format!("Its bits, by sense: {}.\n", senses.collect::<Vec<_>>().join(", "))
}

fn describe(run: &Run, explanation: &Explanation) -> String {
    let Explanation { species, id, region, genome, agreement, habits, silent_bits, wide, .. } = explanation;
    let place = region.as_ref().map(|region| format!(" in {region}")).unwrap_or_default();
    let whose = id.map_or_else(|| format!("the consensus{place}"), |id| format!("id {id}"));
    let (of_touch, where_silent, senses) = match wide {
        Some(wide) => {
            (" of touch", format!(" in the {} states that were met", wide.states_met), senses_in_words(explanation))
        }
        None => Default::default(),
    };
    let habits: String = habits.iter().map(|habit| format!("{habit}\n")).collect();
    let stretches = silent_bits.chunk_by(|bit, next| bit + 1 == *next).map(|stretch| match stretch {
        [first, .., last] => format!(" {first}-{last}"),
        _ => format!(" {}", stretch[0]),
    });
    format!(
        "{} at tick {}: {species}, {whose}\n\n{habits}\
         These are shares of what its species meets in this world.\n\n\
         Over all 4,096 states{of_touch}, each counted once, it agrees with the perfect genome in {:.1}% of its choices.\n\
         {} of its {} bits are silent (flipping one changes no choice{where_silent}){}{}\n\n{senses}{genome}",
        console::title(run.world()),
        run.tick(),
        agreement * 100.0,
        silent_bits.len(),
        genome.shape().bits(),
        if silent_bits.is_empty() { "." } else { ":" },
        stretches.collect::<String>()
    )
}
