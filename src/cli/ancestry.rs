//! `hexarium ancestry`.

use std::path::{Path, PathBuf};

use super::outputs::{Output, Outputs};
use super::pictures::ends_in;
use super::world_args::Threads;
use super::{console, numbers, signals};
use crate::error::{Error, Result};
use crate::files::{Disk, Opened, io_error};
use crate::picture::charts::chart;
use crate::picture::graphics::export;
use crate::picture::graphics::palette::LIGHT;
use crate::picture::{bit_tree, muller};
use crate::sim::Run;
use crate::study::ancestry::costs::Costs;
use crate::study::ancestry::tskit::{TEXT_TABLES, TskitExport};
use crate::study::ancestry::{Ancestry, AncestryOptions, Substitution};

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
    /// Writes the living's trees as Newick, or draws them (.svg or .png); - is standard output. After crossover it needs --bit
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// Writes genealogy.trees for tskit.load, and the tables that tskit.load_text reads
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
        let saved = open_past(&disk, &self.save)?;

        let mut outputs = Outputs::new(&disk);
        if let Some(path) = self.muller.as_deref().filter(|path| !is_picture(path)) {
            return Err(Error::input(format!("--muller {}: the name has to end in .svg or .png", path.display())));
        }
        let plot = outputs.file("--muller", self.muller.as_deref())?;
        let tree = outputs.stream("--tree", self.tree.as_deref())?;
        let tables = self.tskit.as_deref().map(|folder| plan_tables(folder, &mut outputs)).transpose()?;

        let (species, wants_muller, wants_tree) = (self.species.as_deref(), plot.is_wanted(), tree.is_wanted());
        let options = AncestryOptions { species, at: self.at, bit: self.bit, wants_muller, wants_tree };
        let mut ancestry =
            Ancestry::trace(&saved, options, &console::ConsoleProgress::new("ticks")).map_err(in_save)?;
        drop(saved);
        if wants_tree || tables.is_some() {
            ancestry.check_anybody_lives().map_err(|error| Error::input(format!("{error} (see --at)")))?;
        }

        if let Some((path, lines)) = self.muller.as_deref().zip(ancestry.muller.as_ref()) {
            write_picture(
                &plot,
                path,
                chart::svg(&[muller::chart(lines, &ancestry.run, ancestry.species)], muller::SIZE),
            );
        }
        let bit = self.bit.map(|bit| bit as usize);
        match self.tree.as_deref() {
            Some(path) if is_picture(path) => {
                write_picture(&tree, path, export::svg(&bit_tree::picture(&ancestry, bit), 1.0, &LIGHT));
            }
            Some(_) => {
                let newick = bit.map_or_else(|| ancestry.newick_of_genomes(), |bit| ancestry.newick(bit))?;
                tree.write(|out| out.write_all(newick.as_bytes()));
            }
            None => {}
        }
        if let Some(files) = tables {
            let export = TskitExport::of(&ancestry.run, ancestry.species);
            let contents = export.text_tables().map(String::into_bytes).into_iter().chain([export.trees_file()]);
            files.iter().zip(contents).for_each(|(file, bytes)| file.write(|out| out.write_all(&bytes)));
        }
        if !self.no_costs && ancestry.population > 0 {
            let measured =
                ancestry.measure_costs(self.replicates, self.ticks, &console::ConsoleProgress::new("trials"));
            measured.map_err(Threads::explain_shortage)?;
        }
        outputs.finish(&if self.json { console::json(&ancestry)? } else { self.describe(&ancestry) })
    }

    fn describe(&self, findings: &Ancestry) -> String {
        let Ancestry { tick, species_name: species, population, bits, run, .. } = findings;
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

/// Opens a run, and refuses a world.
pub(super) fn open_past(disk: &Disk, path: &Path) -> Result<Run> {
    let run = match disk.open(path)? {
        Opened::World(_) => {
            Err(Error::input("this is a world, which has no past; make a save with `hexarium run --save`"))
        }
        opened => opened.into_run(),
    };
    run.map_err(|error| error.within(path.display()))
}

pub(super) fn is_picture(path: &Path) -> bool {
    ends_in(path, "svg") || ends_in(path, "png")
}

pub(super) fn write_picture(output: &Output, path: &Path, svg: String) {
    output.write(|out| out.write_all(&if ends_in(path, "png") { export::png(&svg, 2.0) } else { svg.into() }));
}

fn plan_tables(folder: &Path, outputs: &mut Outputs) -> Result<Vec<Output>> {
    if folder.is_file() || folder == Path::new("-") {
        return Err(Error::input(format!("--tskit {}: this needs a folder, for several files", folder.display())));
    }
    std::fs::create_dir_all(folder).map_err(|error| io_error(folder, error).within("--tskit"))?;
    let names = TEXT_TABLES.map(|name| format!("{name}.txt")).into_iter().chain(["genealogy.trees".into()]);
    names.map(|name| outputs.file("--tskit", Some(&folder.join(name)))).collect()
}

fn describe_founders(Ancestry { shares: founders, .. }: &Ancestry) -> String {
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
