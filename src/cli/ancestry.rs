//! `hexarium ancestry`.

use std::path::{Path, PathBuf};

use super::outputs::{Output, Outputs};
use super::pictures::ends_in;
use super::world_args::Threads;
use super::{console, numbers, signals};
use crate::config::plain;
use crate::error::{Error, Result};
use crate::files::{Opened, io_error};
use crate::study::ancestry::costs::Costs;
use crate::study::ancestry::formats::{TSKIT_TABLES, write_newick};
use crate::study::ancestry::muller::MullerRecorder;
use crate::study::ancestry::{self, Ancestry, Substitution};

use crate::picture::palette::LIGHT;
use crate::picture::{bit_tree, chart, export, muller};
use crate::sim::Run;

/// The summary lists at most this many founders, and as many substitutions.
const MOST_ROWS: usize = 12;

const EXAMPLES: &str = "\
Examples:
  hexarium ancestry evolved.hexsave --muller founders.svg
  hexarium ancestry evolved.hexsave --bit 14 --muller bit.png --tree tree.svg --no-costs
  hexarium ancestry evolved.hexsave --bit 14 --tree tree.nwk --tskit tables --json";

/// Replays a save, and tells which founders and which mutations the living descend from
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A saved run (.hexsave)
    save: PathBuf,
    /// The species [default: the first with living genomes]
    #[arg(long, value_name = "NAME")]
    species: Option<String>,
    /// Traces those who lived at this tick [default: the save's]
    #[arg(long, value_name = "TICK", value_parser = numbers::at_least(0))]
    at: Option<u64>,
    /// The bit that --tree and --muller follow, from 0
    #[arg(long, value_name = "K", value_parser = numbers::at_least(0))]
    bit: Option<u64>,
    /// Draws the founders' shares over time; or, for --bit or without crossover, the mutant lines (.svg or .png)
    #[arg(long, value_name = "FILE")]
    muller: Option<PathBuf>,
    /// Writes the living's tree at --bit as Newick, or draws it (.svg or .png); - is standard output
    #[arg(long, value_name = "FILE", requires = "bit")]
    tree: Option<PathBuf>,
    /// Writes the four tables that tskit.load_text reads
    #[arg(long, value_name = "FOLDER")]
    tskit: Option<PathBuf>,
    /// The trials in which the cost of undoing each mutation is measured
    #[arg(long, value_name = "N", default_value_t = Costs::REPLICATES, value_parser = numbers::whole(2, 100_000))]
    replicates: u64,
    /// The length of each
    #[arg(long, value_name = "N", default_value_t = Costs::TICKS, value_parser = numbers::at_least(1))]
    ticks: u64,
    /// Measures no costs, which can take longer than the replay
    #[arg(long, conflicts_with_all = ["replicates", "ticks"])]
    no_costs: bool,
    #[command(flatten)]
    threads: Threads,
    /// Prints all findings as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let (disk, in_save) = (console::disk(), |error: Error| error.within(self.save.display()));
        let saved = match disk.open(&self.save)? {
            Opened::World(_) => {
                Err(Error::input("this is a world, which has no past; make a save with `hexarium run --save`"))
            }
            opened => opened.into_run(),
        };
        let saved = saved.map_err(in_save)?;
        let (species, until) = (self.species(&saved).map_err(in_save)?, self.until(&saved)?);
        let bit = self.bit(&saved, species)?;

        let mut outputs = Outputs::new(&disk);
        if let Some(path) = self.muller.as_deref().filter(|path| !is_picture(path)) {
            return Err(Error::input(format!("--muller {}: the name has to end in .svg or .png", path.display())));
        }
        let plot = outputs.file("--muller", self.muller.as_deref())?;
        let tree = outputs.stream("--tree", self.tree.as_deref())?;
        let tables = self.tskit.as_deref().map(|folder| plan_tables(folder, &mut outputs)).transpose()?;

        let mut recorder = plot.is_wanted().then(|| MullerRecorder::new(species, bit, until));
        let bar = console::progress(until, "ticks");
        let observe = |run: &Run| {
            recorder.iter_mut().for_each(|recorder| recorder.observe(run));
            if run.tick().is_multiple_of(16) {
                bar.set_position(run.tick());
            }
            Ok(())
        };
        let run = ancestry::replay(&saved, until, observe).map_err(in_save)?;
        drop((bar, saved));
        let (genealogy, is_anybody_alive) =
            (ancestry::genealogy_of(&run, species)?, run.census().species[species].population > 0);

        if let Some((path, recorder)) = self.muller.as_deref().zip(recorder) {
            write_picture(&plot, path, chart::svg(&[muller::chart(&recorder.finish(), &run, species)], muller::SIZE));
        }
        match self.tree.as_deref().zip(bit) {
            Some((path, bit)) if is_picture(path) => {
                write_picture(&tree, path, export::svg(&bit_tree::picture(&run, species, genealogy, bit), 1.0, &LIGHT));
            }
            Some((_, bit)) => tree.write(|out| write_newick(out, &genealogy.tree(bit), run.tick())),
            None => {}
        }
        if let Some((files, tables)) = tables.and_then(|files| Some((files, run.tree_sequence(species)?))) {
            files.iter().zip(TSKIT_TABLES).for_each(|(file, (_, write))| file.write(|out| write(out, &tables)));
        }

        let mut findings = Ancestry::of(&run, species)?;
        if !self.no_costs && is_anybody_alive {
            let costs = Costs::new(&run, species, self.replicates, self.ticks)?;
            let bar = console::progress(costs.trials(findings.standing().count()), "trials");
            findings.add_costs(&costs, || bar.inc(1), || false).map_err(Threads::explain_shortage)?;
        }
        outputs.finish(&if self.json { console::json(&findings)? } else { self.describe(&run, &findings) })
    }

    /// A species that has died out can be named, since `--muller` and `--at` still tell of it.
    fn species(&self, saved: &Run) -> Result<usize> {
        let all = saved.world().species();
        let is_wanted = |name: &str| self.species.as_deref().is_none_or(|wanted| plain(wanted) == plain(name));
        let candidates: Vec<usize> = (0..all.len()).filter(|&number| all[number].has_genome()).collect();
        let wanted = candidates.iter().copied().filter(|&number| is_wanted(&all[number].name));
        let names = candidates.iter().map(|&number| &*all[number].name).collect::<Vec<_>>().join(", ");
        match (wanted.min_by_key(|&number| saved.census().species[number].population == 0), &self.species) {
            (Some(first), None) if candidates.len() > 1 => {
                console::warn(format_args!("this traces {}; --species chooses among {names}", all[first].name));
                Ok(first)
            }
            (Some(only), _) => Ok(only),
            (None, Some(name)) if !names.is_empty() => {
                Err(Error::input(format!("no species named {name:?} has genomes; these have: {names}")))
            }
            (None, _) => Err(Error::input("ancestry is traced through genomes, and no critter of this world has one")),
        }
    }

    fn until(&self, saved: &Run) -> Result<u64> {
        match self.at {
            Some(at) if at > saved.tick() => {
                Err(Error::input(format!("--at is {at}, but the save ends at tick {}", saved.tick())))
            }
            at => Ok(at.unwrap_or(saved.tick())),
        }
    }

    fn bit(&self, saved: &Run, species: usize) -> Result<Option<usize>> {
        let length = saved.world().species()[species].genome_shape().bits();
        match self.bit {
            Some(bit) if bit >= length as u64 => {
                Err(Error::input(format!("--bit is {bit}, but these genomes have the bits 0 to {}", length - 1)))
            }
            bit => Ok(bit.map(|bit| bit as usize)),
        }
    }

    fn describe(&self, run: &Run, findings: &Ancestry) -> String {
        let Ancestry { tick, species, population, bits, .. } = findings;
        let heading = format!(
            "{}, seed {}, at tick {tick}: {species}, {population} alive, {bits} bits each",
            console::title(run.world()),
            run.origin().seed()
        );
        if *population == 0 {
            return format!("{heading}\n\nNobody is left to have ancestors. --at traces those of an earlier tick.");
        }
        [
            heading,
            describe_founders(findings),
            describe_common_ancestors(findings, self.bit),
            self.describe_substitutions(findings),
        ]
        .join("\n\n")
    }

    fn describe_substitutions(&self, findings: &Ancestry) -> String {
        let mut standing: Vec<&Substitution> = findings.standing().collect();
        if standing.is_empty() {
            return "No mutation has yet been inherited by all the living.".into();
        }
        let cost = |one: &Substitution| one.cost.map_or(0.0, |cost| cost.mean);
        standing.reverse();
        standing.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
        let row = |Substitution { mutation, trait_in_words, change, cost, .. }: &Substitution| {
            let mutant = format!("{}{}", mutation.critter, if mutation.by_hand { ", by hand" } else { "" });
            let fixed = mutation.fixed_at.map_or_else(String::new, |tick| tick.to_string());
            let cells = [
                mutation.bit.to_string(),
                trait_in_words.to_string(),
                format!("{change:+}"),
                mutation.arose_at.to_string(),
                mutant,
                fixed,
            ];
            cells.into_iter().chain(cost.map(|cost| format!("{cost:.4}"))).collect()
        };
        let header = ["bit", "trait", "change", "arose at", "in critter", "fixed at"]
            .into_iter()
            .chain((!self.no_costs).then_some("cost of undoing it"));
        let rows: Vec<Vec<String>> = [header.map(String::from).collect()]
            .into_iter()
            .chain(standing.iter().take(MOST_ROWS).map(|one| row(one)))
            .collect();
        let count = |is_clear: fn(f64, f64) -> bool| {
            standing
                .iter()
                .filter_map(|one| one.cost?.low.zip(one.cost?.high))
                .filter(|&(low, high)| is_clear(low, high))
                .count()
        };
        let (order, method) = match self.no_costs {
            true => ("latest", String::new()),
            false => (
                "dearest to undo",
                format!(
                    "\n\nA cost is in meals per critter-tick, with its 95% interval over {} trials of {} ticks. Undoing harms for {} of the {}, \
                 and helps for {}; chance alone would put about {:.0} on each side.",
                    self.replicates,
                    self.ticks,
                    count(|low, _| low > 0.0),
                    standing.len(),
                    count(|_, high| high < 0.0),
                    count(|low, high| low < high) as f64 * 0.025
                ),
            ),
        };
        format!(
            "Mutations that all the living have inherited: {}, of which {} have not been flipped again. The {order} first \
             (--json has all):\n\n{}{method}",
            findings.substitutions.len(),
            standing.len(),
            console::table(&rows, &[1])
        )
    }
}

fn is_picture(path: &Path) -> bool {
    ends_in(path, "svg") || ends_in(path, "png")
}

fn write_picture(output: &Output, path: &Path, svg: String) {
    output.write(|out| out.write_all(&if ends_in(path, "png") { export::png(&svg, 2.0) } else { svg.into() }));
}

fn plan_tables(folder: &Path, outputs: &mut Outputs) -> Result<Vec<Output>> {
    if folder.is_file() || folder == Path::new("-") {
        return Err(Error::input(format!("--tskit {}: this needs a folder, for four files", folder.display())));
    }
    std::fs::create_dir_all(folder).map_err(|error| io_error(folder, error).within("--tskit"))?;
    TSKIT_TABLES.iter().map(|(name, _)| outputs.file("--tskit", Some(&folder.join(format!("{name}.txt"))))).collect()
}

fn describe_founders(Ancestry { founders, .. }: &Ancestry) -> String {
    let any_named = founders.iter().any(|founder| founder.family.is_some());
    let header = ["founder", "share"].into_iter().chain(any_named.then_some("family")).map(String::from).collect();
    let rows = founders.iter().take(MOST_ROWS).map(|founder| {
        let family = any_named.then(|| founder.family.clone().unwrap_or_default());
        [founder.id.to_string(), format!("{:.1}%", 100.0 * founder.share)].into_iter().chain(family).collect()
    });
    let table = console::table(&[header].into_iter().chain(rows).collect::<Vec<_>>(), &[2]);
    match founders.len() {
        1 => format!("They descend from one founder:\n\n{table}"),
        count @ ..=MOST_ROWS => format!("They descend from {count} founders:\n\n{table}"),
        count => format!("They descend from {count} founders. Those with the largest shares:\n\n{table}"),
    }
}

fn describe_common_ancestors(findings: &Ancestry, bit: Option<u64>) -> String {
    let mut ages: Vec<u64> = findings.common_ancestors.iter().flatten().map(|ancestor| ancestor.ticks_ago).collect();
    ages.sort_unstable();
    let all = match ages[..] {
        [] => "At no bit do they all have a common ancestor yet.".into(),
        _ => format!(
            "At {} of the {} bits they all have a common ancestor, born from {} to {} ticks ago ({} at the median).",
            ages.len(),
            findings.bits,
            ages[0],
            ages[ages.len() - 1],
            ages[ages.len() / 2]
        ),
    };
    match bit.map(|bit| (bit, findings.common_ancestors[bit as usize])) {
        Some((bit, Some(one))) => {
            format!("{all} That of bit {bit} is critter {}, born at tick {}.", one.critter, one.born)
        }
        Some((bit, None)) if !ages.is_empty() => format!("{all} Bit {bit} has none yet."),
        _ => all,
    }
}
