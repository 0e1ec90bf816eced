//! `hexarium verify`.

use std::path::PathBuf;

use serde::Serialize;

use super::world_args::Threads;
use super::{console, hand_ins, signals, stages};
use crate::error::{Error, Result};
use crate::files::{Opened, Saved, name_in_messages};
use crate::replay::Replay;
use crate::replay::journal::{Intervention, Journaled};
use crate::sim::Run;
use crate::study::breed::BreedingRun;

/// Replays a save from its start and confirms its hash, or checks the pages that a class has handed in
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hexarium verify evolved.hexsave\n  hexarium verify handed-in/ --lesson drift --csv class.csv\n\nExits with 1 if the replay gives something else."
)]
pub(super) struct Args {
    /// A saved run or breeding (.hexsave), a link to one, a lesson's page (.html), or a folder of such pages
    save: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Prints the verdict as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pages: hand_ins::PageArgs,
}

#[derive(Serialize)]
struct Verdict {
    version: &'static str,
    verified: bool,
    /// What the replay does not bear out.
    differs: Option<&'static str>,
    #[serde(flatten)]
    time: Time,
    state_hash: String,
    replayed_hash: String,
    journal: Vec<Intervention>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Time {
    Tick(u64),
    Generation(u64),
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        if hand_ins::are_meant(&self.save) {
            return hand_ins::verify(&self.save, &self.pages, self.json);
        } else if self.pages.are_given() {
            return Err(Error::input("--lesson and --csv are for a lesson's page (.html), or a folder of such pages"));
        }
        let (verdict, account) = match console::disk().open(&self.save)? {
            Opened::World(_) => Err(Error::input("this is a world; only a save (.hexsave) can be verified")),
            Opened::Saved(Saved::Run(run)) => of_run(&run),
            Opened::Saved(Saved::Breeding(breeding)) => of_breeding(&breeding),
        }
        .map_err(|error| error.within(name_in_messages(&self.save)))?;
        console::print(if self.json { console::json(&verdict)? } else { verdict.describe(&account) })?;
        verdict.differs.map_or(Ok(()), |what| {
            Err(Error::failure(format!(
                "{}: its world and journal do not lead to its {what}",
                name_in_messages(&self.save)
            )))
        })
    }
}

/// The verdict, and what the replay was of.
fn of_run(saved: &Run) -> Result<(Verdict, String)> {
    let (verdict, replayed) = Verdict::of(saved, Time::Tick, "ticks")?;
    let origin = saved.origin();
    Ok((verdict, format!("{}, seed {}\n\n{}", console::title(origin), origin.seed(), stages::table(&replayed))))
}

fn of_breeding(saved: &BreedingRun) -> Result<(Verdict, String)> {
    let (verdict, _) = Verdict::of(saved, Time::Generation, "generations")?;
    Ok((verdict, format!("{}, seed {}", console::title(saved.world()), saved.world().seed())))
}

impl Verdict {
    /// Replays `saved`, and also gives the replay.
    fn of<T: Journaled>(saved: &T, time: fn(u64) -> Time, unit: &'static str) -> Result<(Self, T)> {
        saved.check_replayable()?;
        let replayed = Replay::of(saved)?.finish(&console::ConsoleProgress::new(unit))?;
        let differs = saved.discrepancy(&replayed);
        let verdict = Self {
            version: env!("CARGO_PKG_VERSION"),
            verified: differs.is_none(),
            differs,
            time: time(saved.time()),
            state_hash: saved.hash_text(),
            replayed_hash: replayed.hash_text(),
            journal: saved.interventions(),
        };
        Ok((verdict, replayed))
    }

    fn describe(&self, account: &str) -> String {
        let (unit, time) = match self.time {
            Time::Tick(tick) => ("tick", tick),
            Time::Generation(generation) => ("generation", generation),
        };
        let entries = self.journal.iter().map(|Intervention { at, what }| {
            format!("\n  {unit} {at}: {}", crate::picture::graphics::export::one_line(what, 200))
        });
        let journal = if self.journal.is_empty() { " empty".into() } else { entries.collect::<String>() };
        let Self { state_hash, replayed_hash, .. } = self;
        let verdict = match self.verified {
            true => format!("Verified: a replay to {unit} {time} gives the same state, with hash {state_hash}."),
            false => format!(
                "NOT verified: the save has hash {state_hash}, and a replay to {unit} {time} has {replayed_hash}."
            ),
        };
        format!("{account}\n\nJournal:{journal}\n\n{verdict}")
    }
}
