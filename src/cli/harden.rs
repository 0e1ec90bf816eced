//! `hexarium harden`.

use std::path::{Path, PathBuf};

use serde_json::{Map, Value, json};

use super::check::world_file;
use super::outputs::Outputs;
use super::world_args::{Threads, open_as_it_is, report_waiting, warn_of_no_effect};
use super::{console, numbers, signals};
use crate::config::{Change, Setting, World};
use crate::error::{Error, Result};
use crate::files::{Disk, Opened};
use crate::study::harden::{self, Confirmation, NOTCHES, Pace, Rung, Way};
use crate::study::lists::Seeds;
use crate::study::pacer::Pacer;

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
    #[arg(long, value_name = "N", default_value_t = Pace::USUAL.warmup, value_parser = numbers::whole(1, 1 << 40))]
    warmup: u64,
    /// The ticks between changes. The search lengthens them if it has to
    #[arg(long, value_name = "N", default_value_t = Pace::USUAL.stage, value_parser = numbers::whole(1, 1 << 40))]
    stage: u64,
    /// The ticks for which the last values have to be survived
    #[arg(long, value_name = "N", default_value_t = Pace::USUAL.hold, value_parser = numbers::whole(1, 1 << 40))]
    hold: u64,
    /// The seeds that confirm the result, and that the search never uses
    #[arg(long, value_name = "LIST", default_value = "1..40")]
    seeds: String,
    /// Picks the seeds of the search
    #[arg(long, value_name = "S", default_value_t = 1, value_parser = numbers::seed())]
    seed: u64,
    #[command(flatten)]
    threads: Threads,
    /// Prints the result as one JSON object
    #[arg(long)]
    json: bool,
}

/// What was found, and how it did.
struct Ladder {
    world: World,
    /// The share of the way that it covers.
    reached: f64,
    ticks: u64,
    confirmation: Confirmation,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let Seeds(seeds) = self.seeds.parse().map_err(|error: Error| error.within("--seeds"))?;
        let disk = console::disk();
        let (way, goal) = self.way(&disk)?;
        let mut outputs = Outputs::new(&disk);
        let out = outputs.file("--out", Some(&self.out))?;

        let pace = Pace { warmup: self.warmup, stage: self.stage, hold: self.hold };
        let searched = harden::search_seeds(self.seed, &seeds);
        let bar = console::progress(NOTCHES, "parts of the way");
        let rungs = Pacer::finish(async |pacer| {
            harden::search(&way, pace, &searched, |notch| bar.set_position(notch), pacer).await
        })?;
        drop(bar);
        let ladder = confirm(&way, &rungs, pace, &seeds).map_err(Threads::explain_shortage)?;
        let verdict = self.verdict(&harden::verdict(&way, &rungs), &ladder);
        if !rungs.is_empty() {
            let world = harden::titled(&way, &rungs, &goal, &verdict)?;
            out.write(|out| out.write_all(world_file(&world).as_bytes()));
        }
        let written = (!rungs.is_empty()).then_some(&*self.out);
        outputs.finish(&match self.json {
            true => ladder.to_json(written, &searched, &seeds).to_string(),
            false => ladder.describe(&verdict, written),
        })
    }

    /// The way, and the world at its end.
    fn way(&self, disk: &Disk) -> Result<(Way, World)> {
        let Opened::World(from) = open_as_it_is(&self.from, disk)? else {
            return Err(Error::input(
                "a ladder starts from a world, not from a save; to try values on a saved population, use `hexarium sweep`",
            ));
        };
        let to = disk.open(&self.to)?.into_world().at_tick(u64::MAX)?;
        let settings = self.set.iter().map(|text| to.setting(text)).collect::<Result<Vec<_>>>();
        let settings = settings.map_err(|error| error.within("--set"))?;
        let to = to.with(&settings).map_err(|error| error.within("--set"))?;
        let way = Way::new(&from, &to)?;
        to.repeated(&settings).iter().for_each(console::warn);
        warn_of_no_effect(&way.world(&[Rung { at: 1, notch: NOTCHES }]), &settings, true);
        report_waiting(&from.waiting(&to));
        if !from.schedule().is_empty() {
            console::warn(format_args!("the ladder replaces the [[change]] entries of {}", self.from.display()));
        }
        Ok((way, to))
    }

    fn verdict(&self, outcome: &str, Ladder { world, ticks, confirmation, .. }: &Ladder) -> String {
        let Confirmation { ladder, single_jump, direct_start } = confirmation;
        let steps = world.schedule().len();
        format!(
            "{outcome}\nOn seeds {}, which the search never used, with 95% intervals:\n  \
             {} survives {ticks} ticks in {ladder}\n  a single jump at tick {} in {single_jump}\n  a direct start in {direct_start}",
            self.seeds,
            if steps == 0 { "the first world" } else { "the ladder" },
            self.warmup
        )
    }
}

fn confirm(way: &Way, rungs: &[Rung], pace: Pace, seeds: &[u64]) -> Result<Ladder> {
    let bar = console::progress(3 * seeds.len() as u64, "confirming runs");
    Ok(Ladder {
        world: way.world(rungs),
        reached: harden::reached(rungs),
        ticks: pace.ticks(rungs),
        confirmation: Confirmation::of(way, rungs, pace, seeds, || bar.inc(1))?,
    })
}

impl Ladder {
    fn to_json(&self, written: Option<&Path>, searched: &[u64], seeds: &[u64]) -> Value {
        let change = |change: &Change| {
            let typed = |Setting { path, value }: &Setting| (path.to_string(), console::typed(&value.bare()));
            json!({ "at": change.at, "set": change.settings().iter().map(typed).collect::<Map<_, _>>() })
        };
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "out": written.map(Path::to_string_lossy),
            "found": self.reached == 1.0,
            "reached": self.reached,
            "ticks": self.ticks,
            "changes": self.world.schedule().iter().map(change).collect::<Value>(),
            "ladder": self.confirmation.ladder,
            "single_jump": self.confirmation.single_jump,
            "direct_start": self.confirmation.direct_start,
            "seeds": seeds,
            "search_seeds": searched,
        })
    }

    fn describe(&self, verdict: &str, written: Option<&Path>) -> String {
        let Some(path) = written else { return format!("{verdict}\n\nNothing was written.") };
        let row = |change: &Change| {
            let set =
                change.settings().iter().map(|Setting { path, value }| format!("{} = {}", path.label(), value.bare()));
            vec![change.at.to_string(), set.collect::<Vec<_>>().join(", ")]
        };
        let header = vec!["tick".into(), "what changes".into()];
        let rows: Vec<_> = [header].into_iter().chain(self.world.schedule().iter().map(row)).collect();
        let path = console::quoted(&path.to_string_lossy());
        format!("{}\n\n{verdict}\n\nTry it: hexarium run {path} --ticks {}", console::table(&rows, &[1]), self.ticks)
    }
}
