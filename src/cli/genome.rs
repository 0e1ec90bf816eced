//! `hexarium genome`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::outputs::Outputs;
use super::world_args::{Threads, open_as_it_is};
use super::{console, numbers};
use crate::brain::Genome;
use crate::config::MAX_FILE_BYTES;
use crate::error::{Error, Result};
use crate::lab::assay::species_with_genomes;
use crate::lab::explain::Explanation;
use crate::picture::palette::LIGHT;
use crate::picture::{circle_view, export};
use crate::sim::Run;

const EXAMPLES: &str = "\
Examples:
  hexarium genome evolved.hexsave --svg consensus.svg
  hexarium genome evolved.hexsave --id 18000 --json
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

        let (explanation, species) = match self.id {
            Some(id) => (explain_critter(&run, id)?, None),
            None => {
                let species = self.species(&run)?;
                (Explanation::of_consensus(&run, species).expect("it has living genomes"), Some(species))
            }
        };
        let circles = || export::svg(&circle_view::of_genome(&explanation.genome, None, &LIGHT), 100.0, &LIGHT);
        svg.write(|out| out.write_all(circles().as_bytes()));
        png.write(|out| out.write_all(&export::png(&circles(), 1.5)));
        let genomes_of = |species| run.critters_of(species).filter_map(|critter| critter.genome).collect();
        exported.write(|out| write_genomes(out, &species.map_or(vec![explanation.genome], genomes_of)));
        outputs.finish(&if self.json { console::json(&explanation)? } else { describe(&run, &explanation) })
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
    Ok(Explanation::new(critter.genome.ok_or_else(brainless)?, run, critter.species, Some(id)))
}

/// The species that have living genomes, or of those the one that is named. There is at least one.
/// As many as a world file can read back, evenly spaced. There is at least one.
fn write_genomes(out: &mut dyn Write, genomes: &[Genome]) -> io::Result<()> {
    // Room for a line's end as Windows writes it.
    let stride = genomes.len().div_ceil(MAX_FILE_BYTES / (genomes[0].len() + 2));
    if stride > 1 {
        console::warn(format_args!("a file of genomes holds 16 MiB, so only one in {stride} is written"));
    }
    genomes.iter().step_by(stride).try_for_each(|genome| writeln!(out, "{genome}"))
}

fn describe(run: &Run, Explanation { species, id, genome, agreement, habits, silent_bits }: &Explanation) -> String {
    let whose = id.map_or_else(|| "the consensus".into(), |id| format!("id {id}"));
    let habits: String = habits.iter().map(|habit| format!("{habit}\n")).collect();
    let stretches = silent_bits.chunk_by(|bit, next| bit + 1 == *next).map(|stretch| match stretch {
        [first, .., last] => format!(" {first}-{last}"),
        _ => format!(" {}", stretch[0]),
    });
    format!(
        "{} at tick {}: {species}, {whose}\n\n{habits}\
         These are shares of what its species meets in this world.\n\n\
         Over all 4,096 states, each counted once, it agrees with the perfect genome in {:.1}% of its choices.\n\
         {} of its {} bits are silent (flipping one changes no choice){}{}\n\n{genome}",
        console::title(run.world()),
        run.tick(),
        agreement * 100.0,
        silent_bits.len(),
        genome.len(),
        if silent_bits.is_empty() { "." } else { ":" },
        stretches.collect::<String>()
    )
}
