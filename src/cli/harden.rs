//! `hexarium harden`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::check::world_file;
use super::outputs::Outputs;
use super::world_args::{Threads, hold_as_it_is};
use super::{console, numbers, signals};
use crate::config::{ScheduledChange, Setting};
use crate::error::Result;
use crate::study::harden::{HardenProtocol, Hardening};
use crate::study::inputs::Inputs;
use crate::study::protocol::{Plan, Protocol};

const EXAMPLES: &str = "\
Examples:
  hexarium harden nursery desert --out found.toml
  hexarium harden mine.toml desert --set plants.count=10 --stage 3000 --out harder.toml";

/// Searches for a schedule of changes that takes a population from one world's values to another's
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// The world in which the population starts
    from: PathBuf,
    /// The world whose values it should come to live with
    to: PathBuf,
    /// The world file to write, with its [[change]] entries
    #[arg(long, value_name = "WORLD")]
    out: PathBuf,
    /// Changes a value of TO. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// The ticks before the first change
    #[arg(long, value_name = "N", default_value_t = HardenProtocol::default().warmup, value_parser = numbers::whole(1, 1 << 40))]
    warmup: u64,
    /// The ticks between changes. The search lengthens them if it has to
    #[arg(long, value_name = "N", default_value_t = HardenProtocol::default().stage, value_parser = numbers::whole(1, 1 << 40))]
    stage: u64,
    /// The ticks for which the last values have to be survived
    #[arg(long, value_name = "N", default_value_t = HardenProtocol::default().hold, value_parser = numbers::whole(1, 1 << 40))]
    hold: u64,
    /// The seeds that confirm the result, and that the search never uses
    #[arg(long, value_name = "LIST", default_value_t = HardenProtocol::default().seeds)]
    seeds: String,
    /// Picks the seeds of the search
    #[arg(long, value_name = "S", default_value_t = HardenProtocol::default().seed, value_parser = numbers::seed())]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Prints the result as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let (disk, mut inputs, &Self { warmup, stage, hold, seed, .. }) = (console::disk(), Inputs::default(), self);
        let (subject, to) = (hold_as_it_is(&self.from, &disk, &mut inputs)?, Some(disk.hold(&self.to, &mut inputs)?));
        let (set, seeds) = (self.set.clone(), self.seeds.clone());
        let protocol = HardenProtocol { subject, to, set, warmup, stage, hold, seeds, seed };
        let mut outputs = Outputs::new(&disk);
        let out = outputs.file("--out", Some(&self.out))?;

        let (hardening, done) = protocol.conduct(&inputs, &console::MONITOR).map_err(Threads::explain_shortage)?;
        let ladder = hardening.ladder(&done);
        ladder.iter().for_each(|world| out.write(|out| out.write_all(world_file(world).as_bytes())));
        let (written, mut json) = (ladder.map(|_| &*self.out), hardening.json(&done));
        json["out"] = json!(written.map(Path::to_string_lossy));
        outputs.finish(&if self.json {
            json.to_string()
        } else {
            describe(&hardening, &hardening.verdict(&done), written)
        })
    }
}

fn describe(hardening: &Hardening, verdict: &str, written: Option<&Path>) -> String {
    let Some(path) = written else { return format!("{verdict}\n\nNothing was written.") };
    let row = |change: &ScheduledChange| {
        let set =
            change.settings().iter().map(|Setting { path, value }| format!("{} = {}", path.label(), value.bare()));
        vec![change.at.to_string(), set.collect::<Vec<_>>().join(", ")]
    };
    let (header, (changes, ticks)) = (vec!["tick".into(), "what changes".into()], hardening.schedule());
    let rows: Vec<_> = [header].into_iter().chain(changes.iter().map(row)).collect();
    let path = console::quoted(&path.to_string_lossy());
    format!("{}\n\n{verdict}\n\nTry it: hexarium run {path} --ticks {ticks}", console::table(&rows, &[1]))
}
