//! `hexarium genome`.

use std::path::PathBuf;

use serde_json::json;

use super::assay::TrialArgs;
use super::outputs::Outputs;
use super::world_args::{Threads, hold_as_it_is};
use super::{console, mutants, numbers, signals};
use crate::error::{Error, Result};
use crate::files::{Changes, Disk, Opened, Saved, warn_of_no_effect};
use crate::picture::graphics::export;
use crate::picture::graphics::palette::LIGHT;
use crate::picture::map::circle_view;
use crate::sim::Run;
use crate::study::assay::AssayProtocol;
use crate::study::explain::{Critters, Explanation};
use crate::study::inputs::{Input, Inputs};
use crate::study::mutants::MutantsProtocol;
use crate::study::pacer::Pacer;
use crate::study::protocol::{Plan, Protocol};
use crate::study::sample::Sample;
use crate::study::selection::Group;

const EXAMPLES: &str = "\
Examples:
  hexarium genome evolved.hexsave --svg consensus.svg
  hexarium genome evolved.hexsave --id 18000 --json
  hexarium genome evolved.hexsave --mutants
  hexarium genome evolved.hexsave --export evolved.txt

To seed a world with them, write genomes = \"evolved.txt\" under its [critters].";

/// Explains a genome: its habits, its agreement with the perfect one, and its silent bits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args(for_mutants))]
pub(super) struct Args {
    /// A saved run (.hexsave) or SAVE@TICK, to which you can add @REGION or @TAXON. A world gives its first critters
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
    /// Draws the genome as circles, as the window does
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Draws the genome as circles, as the window does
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
    /// Assays every mutant that differs in one bit: how many harm, help or do nothing
    #[arg(long, help_heading = "Mutants")]
    mutants: bool,
    #[command(flatten)]
    trials: TrialArgs,
}

/// The options of an assay need `--mutants` here, but for `--set`.
fn for_mutants(option: clap::Arg) -> clap::Arg {
    match option.get_id().as_str() {
        "arena" | "ticks" | "replicates" | "seed" | "seeds" => option.requires("mutants").help_heading("Mutants"),
        "set" => option.help("Changes a value of the world or, with --mutants, of their arena. Repeatable"),
        _ => option,
    }
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let (disk, mut inputs) = (console::disk(), Inputs::default());
        let subject = hold_as_it_is(&self.save, &disk, &mut inputs)?;
        if !self.mutants && !self.trials.set.is_empty() {
            inputs.held[0].input = self.changed(&inputs.held[0].input, &disk)?;
        }
        let (species, region) = (self.species.clone(), self.region.clone());
        let assay = AssayProtocol { species, region, ..self.trials.protocol(subject, &disk, &mut inputs)? };
        let mut outputs = Outputs::new(&disk);
        let svg = outputs.stream("--svg", self.svg.as_deref())?;
        let png = outputs.file("--png", self.png.as_deref())?;
        let exported = outputs.stream("--export", self.export.as_deref())?;

        let pacer = &Pacer::on_threads(&console::MONITOR);
        let selection =
            Pacer::finish(async { inputs.select(&assay.subject, pacer).await?.within(self.region.as_deref(), pacer) })?;
        let (run, group) = (selection.input.run()?, &selection.group);
        let (whole, mut parts, sample) = match self.id {
            Some(id) => explain_critter(&run, id).map(|(one, sample)| (one, Vec::new(), sample))?,
            None => {
                let species = group.only_species(&run, self.species.as_deref())?;
                let parts = Some(group.by_zone(&run, species)).filter(|parts| parts.len() > 1).unwrap_or_default();
                let parts = parts.iter().map(|part| explain_group(&run, species, part)).collect::<Result<Vec<_>>>()?;
                (explain_group(&run, species, group)?, parts, group.sample(&run, species)?)
            }
        };
        let protocol = MutantsProtocol { assay, id: self.id };
        let conducted = self.mutants.then(|| protocol.conduct(&inputs, &console::MONITOR)).transpose();
        let conducted = conducted.map_err(Threads::explain_shortage)?;

        // Where each region has a consensus of its own, that of all may describe nobody, so the fullest region's is drawn.
        let explanation = parts.first().unwrap_or(&whole);
        let circles = || {
            export::svg(
                &circle_view::of_genome(&explanation.genome, &explanation.vocabulary, None, &LIGHT),
                100.0,
                &LIGHT,
            )
        };
        svg.write(|out| out.write_all(circles().as_bytes()));
        png.write(|out| out.write_all(&export::png(&circles(), 1.5)));
        exported.write(|out| {
            let stride = sample.write(out)?;
            if stride > 1 {
                console::warn(format_args!("a file of genomes holds 16 MiB, so only one in {stride} is written"));
            }
            Ok(())
        });
        let drawn = explanation.region.clone().filter(|_| !parts.is_empty() && (svg.is_wanted() || png.is_wanted()));
        parts.sort_by(|a, b| a.region.cmp(&b.region));
        if self.json {
            let mut json = json!(whole);
            parts.iter().for_each(|part| json["regions"][part.region.clone().unwrap_or_default()] = json!(part));
            conducted.iter().for_each(|(assay, done)| json["mutants"] = assay.json(done));
            return outputs.finish(&json.to_string());
        }
        let explained = if parts.is_empty() { std::slice::from_ref(&whole) } else { &parts };
        let mut text: Vec<_> = explained.iter().map(|one| describe(&run, one)).collect();
        text.extend(drawn.map(|region| format!("The picture is of {region}; --region draws another.")));
        text.extend(conducted.and_then(|(assay, done)| {
            let (method, found) = (assay.findings(&done).method, assay.results(&done)?);
            Some(mutants::describe(&method, &found, &assay.parent.genome, &whole.vocabulary))
        }));
        outputs.finish(&text.join("\n\n"))
    }

    /// With the values of `--set`.
    fn changed(&self, input: &Input, disk: &Disk) -> Result<Input<'static>> {
        let mut opened = match input {
            Input::Run(run) => Opened::Saved(Saved::Run(Box::new(run.try_clone()?))),
            other => Opened::World(Box::new(other.world()?.clone())),
        };
        let settings = Changes { props: None, set: &self.trials.set, seed: None }.apply(&mut opened, disk)?;
        warn_of_no_effect(&opened, &settings, disk);
        Ok(opened.into_input())
    }
}

/// Their consensus.
fn explain_group(run: &Run, species: usize, group: &Group) -> Result<Explanation> {
    let (genome, among) =
        (group.sample(run, species)?.consensus().genome, Critters { species, region: group.region() });
    let (region, taxon) = (group.place(run.world()), group.taxon().map(Into::into));
    Ok(Explanation { region, taxon, ..Explanation::new(genome, run, among, None) })
}

fn explain_critter(run: &Run, id: u64) -> Result<(Explanation, Sample)> {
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
    let sample = Sample::of_cells(run, critter.species, [critter.at]).ok_or_else(brainless)?;
    Ok((
        Explanation::new(sample.specimens()[0].genome.clone(), run, Critters::all_of(critter.species), Some(id)),
        sample,
    ))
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
    let Explanation { species, id, region, taxon, genome, agreement, habits, silent_bits, wide, .. } = explanation;
    let place = region.as_ref().map(|region| format!(" in {region}")).unwrap_or_default();
    let place = taxon.as_ref().map(|taxon| format!(" of {taxon}")).unwrap_or_default() + &place;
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
