//! `hexarium compete`.

use std::path::PathBuf;

use super::outputs::Outputs;
use super::world_args::Threads;
use super::{console, numbers, signals};
use crate::config::Setting;
use crate::error::{Error, Result};
use crate::files::no_effect_warnings;
use crate::measure::estimate::Estimate;
use crate::report::contest_page;
use crate::study::contest::{Contest, Standings, Terms};
use crate::study::lists::Seeds;

const EXAMPLES: &str = "\
Examples:
  hexarium compete evolved.hexsave perfect
  hexarium compete class/ --arena evol1 --report tournament.html
  hexarium compete valleys.hexsave@west valleys.hexsave@east --arena valleys@west

Entrants breed true, unless --set gives a mutation_rate, crossover_rate or step_rate.";

/// Who leaves more descendants? Puts entrants into one arena in equal numbers, on many seeds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Saves, SAVE@REGION, files of genomes, random or perfect. A folder of them plays a round robin
    #[arg(value_name = "ENTRANT", required = true)]
    entrants: Vec<PathBuf>,
    /// The world in which they meet: a world, a save's present values, or WORLD@REGION
    #[arg(long, value_name = "WORLD", default_value = "nursery")]
    arena: PathBuf,
    /// Changes a value of the arena, as in plants.count=30. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// A game is played on each, as in 1..100 or 3,7,9
    #[arg(long, value_name = "LIST", default_value = Terms::SEEDS)]
    seeds: String,
    /// The length of each game
    #[arg(long, value_name = "N", default_value_t = Terms::TICKS, value_parser = numbers::at_least(1))]
    ticks: u64,
    /// Each pair meets by itself, rather than all at once
    #[arg(long)]
    round_robin: bool,
    /// The species, if several have genomes in a save or in the arena
    #[arg(long, value_name = "NAME")]
    species: Option<String>,
    /// Writes a web page of the results
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Prints the standings as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn execute(&self) -> Result<()> {
        self.threads.start()?;
        signals::exit_on_ctrl_c();
        let Seeds(seeds) = self.seeds.parse().map_err(|error: Error| error.within("--seeds"))?;
        let settings = self.set.iter().map(|text| Setting::parse(text)).collect::<Result<Vec<_>>>();
        let terms = Terms {
            seeds,
            ticks: self.ticks,
            round_robin: self.round_robin || self.entrants.iter().any(|path| path.is_dir()),
            species: self.species.clone(),
            settings: settings.map_err(|error| error.within("--set"))?,
        };
        let disk = console::disk();
        let arena = disk.arena(&self.arena).map_err(|error| error.within("--arena"))?;
        let contest = Contest::new(disk.entrants(&self.entrants, self.species.as_deref())?, &arena, terms)?;
        let settings = &contest.terms().settings;
        no_effect_warnings(contest.arena(), settings, false)
            .iter()
            .chain(&arena.repeated(settings))
            .for_each(console::warn);
        let mut outputs = Outputs::new(&disk);
        let report = outputs.stream("--report", self.report.as_deref())?;

        let bar = console::progress(contest.games() as u64, "games");
        let standings = contest.conduct(|| bar.inc(1), || false).map_err(Threads::explain_shortage)?;
        drop(bar);
        report.write(|out| out.write_all(contest_page(&contest, &standings, &self.command()).as_bytes()));
        outputs.finish(&if self.json { console::json(&standings)? } else { describe(&contest, &standings) })
    }

    /// With all that decides the result.
    fn command(&self) -> String {
        let options = [
            ("--arena", self.arena.display().to_string()),
            ("--seeds", self.seeds.clone()),
            ("--ticks", self.ticks.to_string()),
        ]
        .into_iter()
        .chain(self.species.iter().map(|name| ("--species", name.clone())))
        .chain(self.set.iter().map(|setting| ("--set", setting.clone())));
        let words = (self.entrants.iter().map(|path| console::quoted(&path.to_string_lossy())))
            .chain(options.map(|(flag, value)| format!("{flag} {}", console::quoted(&value))))
            .chain(self.round_robin.then(|| "--round-robin".into()));
        format!("hexarium compete {}", words.collect::<Vec<_>>().join(" "))
    }
}

fn describe(contest: &Contest, standings: &Standings) -> String {
    let mut rows = vec![["entrant", "wins", "win rate (95% interval)", "share at the end"].map(String::from).to_vec()];
    for record in standings.ranking().into_iter().map(|entrant| &standings.entrants[entrant]) {
        rows.push(vec![record.name.clone(), record.wins.to_string(), percent(record.win_rate), percent(record.share)]);
    }
    let (title, table) = (console::title(contest.arena()), console::table(&rows, &[0]));
    format!("{title}. {}\n\n{table}\n\n{}", contest.method(), standings.verdict())
}

fn percent(Estimate { mean, low, high }: Estimate) -> String {
    let interval = low.zip(high).map(|(low, high)| format!(" ({:.0}% to {:.0}%)", low * 100.0, high * 100.0));
    format!("{:.0}%{}", mean * 100.0, interval.unwrap_or_default())
}
