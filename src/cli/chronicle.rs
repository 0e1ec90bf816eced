//! `hexarium chronicle`.

use std::path::PathBuf;

use super::ancestry::{is_picture, open_past, write_picture};
use super::outputs::Outputs;
use super::world_args::Threads;
use super::{console, numbers, signals};
use crate::error::{Error, Result};
use crate::files::taxa;
use crate::measure::taxa::{Chronicle, Taxon, TaxonFollower};
use crate::picture::graphics::export::{self, one_line};
use crate::picture::graphics::palette::LIGHT;
use crate::picture::taxa::tree::TreeOfLife;
use crate::report::chronicle_page;
use crate::sim::Run;

/// The summary lists at most this many living taxa, and as many items of news.
const MOST_ROWS: usize = 20;

const EXAMPLES: &str = "\
Examples:
  hexarium chronicle evolved.hexsave --report history.html
  hexarium chronicle evolved.hexsave --tree life.svg
  hexarium chronicle evolved.hexsave --tree life.nwk --csv taxa.csv --json
  hexarium chronicle evolved.hexsave --rename Velora=Nibblers --save evolved.hexsave";

/// Replays a save, and tells which species arose and died out, and what else happened
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// A saved run (.hexsave)
    save: PathBuf,
    /// Draws the tree of life (.svg or .png), or writes it as Newick; - is standard output
    #[arg(long, value_name = "FILE")]
    tree: Option<PathBuf>,
    /// The width at which the tree is drawn. A .png has twice as many pixels
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "tree", value_parser = numbers::whole(300, 4000))]
    width: u64,
    /// Writes a row for each taxon, in the ALife Data Standard; - is standard output
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Writes a page with the tree, the news, the food web and a field guide
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Gives a taxon, by its name or the start of it, another name
    #[arg(long, value_name = "OLD=NEW")]
    rename: Vec<String>,
    /// Saves the run with those names (.hexsave)
    #[arg(long = "save", value_name = "FILE", requires = "rename")]
    renamed: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Prints all taxa and all news as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let disk = console::disk();
        let mut run = open_past(&disk, &self.save)?;
        let mut outputs = Outputs::new(&disk);
        let tree = outputs.stream("--tree", self.tree.as_deref())?;
        let table = outputs.stream("--csv", self.csv.as_deref())?;
        let page = outputs.stream("--report", self.report.as_deref())?;
        let save = outputs.save(self.renamed.as_deref(), &self.save)?;

        let replay = TaxonFollower::replaying(&run, run.tick(), &console::ConsoleProgress::new("ticks"));
        let (follower, _) = replay.map_err(|error| error.within(self.save.display()))?;
        let mut chronicle = follower.chronicle(&run, run.journal());
        for pair in &self.rename {
            rename(&chronicle, &mut run, pair).map_err(|error| error.within(format_args!("--rename {pair}")))?;
            chronicle = follower.chronicle(&run, run.journal());
        }
        save.write(|out| run.write_save(out));
        match self.tree.as_deref().filter(|path| is_picture(path)) {
            Some(path) => {
                let image = TreeOfLife::of(&chronicle, run.world(), self.width as f32, &LIGHT).image;
                write_picture(&tree, path, export::svg(&image, 1.0, &LIGHT));
            }
            None => tree.write(|out| out.write_all(taxa::newick(&chronicle).as_bytes())),
        }
        table.write(|out| taxa::write_table(out, &chronicle));
        page.write(|out| out.write_all(chronicle_page(&chronicle, &run).as_bytes()));
        outputs.finish(&if self.json { console::json(&chronicle)? } else { describe(&chronicle, &run) })
    }
}

fn rename(chronicle: &Chronicle, run: &mut Run, pair: &str) -> Result<()> {
    let (old, new) = pair.split_once('=').ok_or_else(|| Error::input("write the old name, =, and the new one"))?;
    chronicle.rename(run, chronicle.taxon_named(old)?.id, new)
}

fn describe(chronicle: &Chronicle, run: &Run) -> String {
    let mut living: Vec<&Taxon> = chronicle.living().collect();
    living.sort_by_key(|taxon| std::cmp::Reverse(taxon.population));
    let (title, seed, all) = (console::title(run.world()), run.origin().seed(), chronicle.taxa.len());
    let counts = format!("Species that have lived: {all}. Alive now: {}.", living.len());
    let mut parts = vec![format!("{title}, seed {seed}, at tick {}\n{counts}", chronicle.tick)];

    let row = |Taxon { name, population, arose_at, description, .. }: &Taxon| {
        vec![one_line(name, 40), population.to_string(), arose_at.to_string(), one_line(description, usize::MAX)]
    };
    let header = ["name", "alive", "since tick", "what it is"].map(String::from).to_vec();
    let rows: Vec<_> = [header].into_iter().chain(living.iter().take(MOST_ROWS).map(|taxon| row(taxon))).collect();
    parts.extend((!living.is_empty()).then(|| console::table(&rows, &[0, 3])));

    let headlines = chronicle.headlines(0..=chronicle.tick, MOST_ROWS);
    let items = headlines.iter().map(|item| vec![item.tick.to_string(), one_line(&item.text, usize::MAX)]);
    parts
        .push(console::table(&[vec!["tick".into(), "news".into()]].into_iter().chain(items).collect::<Vec<_>>(), &[1]));
    if headlines.len() < chronicle.news.len() || living.len() > MOST_ROWS {
        parts.push("These are the ones that matter most. --json and --report have all.".into());
    }
    parts.join("\n\n")
}
