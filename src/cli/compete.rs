//! `hexarium compete`.

use std::path::PathBuf;

use super::outputs::Outputs;
use super::world_args::Threads;
use super::{console, numbers, signals};
use crate::error::Result;
use crate::measure::estimate::Estimate;
use crate::report::contest_page;
use crate::study::contest::{ContestPlan, ContestProtocol, Standings};
use crate::study::inputs::Inputs;
use crate::study::protocol::Protocol;

const EXAMPLES: &str = "\
Examples:
  hexarium compete evolved.hexsave perfect
  hexarium compete evolved.hexsave@3000 evolved.hexsave@1000
  hexarium compete class/ --arena evol1 --report tournament.html
  hexarium compete valleys.hexsave@west valleys.hexsave@east --arena valleys@west

Entrants breed true, unless --set gives a mutation_rate, crossover_rate or step_rate.";

/// Who leaves more descendants? Puts entrants into one arena in equal numbers, on many seeds
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    /// Saves, SAVE@TICK, SAVE@REGION, files of genomes, random or perfect. A folder of them plays a round robin
    #[arg(value_name = "ENTRANT", required = true)]
    entrants: Vec<PathBuf>,
    /// The world in which they meet: a world, a save as it is now, or WORLD@REGION
    #[arg(long, value_name = "WORLD", default_value = ContestProtocol::ARENA)]
    arena: PathBuf,
    /// Changes a value of the arena, as in plants.count=30. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// A game is played on each, as in 1..100 or 3,7,9
    #[arg(long, value_name = "LIST", default_value_t = ContestProtocol::default().seeds)]
    seeds: String,
    /// The length of each game
    #[arg(long, value_name = "N", default_value_t = ContestProtocol::default().ticks, value_parser = numbers::at_least(1))]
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
        let (disk, mut inputs) = (console::disk(), Inputs::default());
        let mut protocol = ContestProtocol {
            arena: disk.hold(&self.arena, &mut inputs).map_err(|error| error.within("--arena"))?,
            set: self.set.clone(),
            seeds: self.seeds.clone(),
            ticks: self.ticks,
            round_robin: self.round_robin,
            species: self.species.clone(),
            ..ContestProtocol::default()
        };
        disk.enter(&self.entrants, &mut protocol, &mut inputs)?;
        let mut outputs = Outputs::new(&disk);
        let report = outputs.stream("--report", self.report.as_deref())?;

        let (contest, done) = protocol.conduct(&inputs, &console::MONITOR).map_err(Threads::explain_shortage)?;
        let standings = contest.standings(done.iter()).expect("there is a game");
        report
            .write(|out| out.write_all(contest_page(&contest, &standings, &protocol.commands(&inputs)[0]).as_bytes()));
        outputs.finish(&if self.json { console::json(&standings)? } else { describe(&contest, &standings) })
    }
}

fn describe(contest: &ContestPlan, standings: &Standings) -> String {
    let headings = ["entrant", "wins", "win rate (95% interval)", "share at the end", "advantage a generation"];
    let mut rows = vec![headings.map(String::from).to_vec()];
    for record in standings.ranking().into_iter().map(|entrant| &standings.entrants[entrant]) {
        let advantage = record.advantage.map_or("-".into(), |advantage| format!("{advantage:.3}"));
        let (name, wins) = (record.name.clone(), record.wins.to_string());
        rows.push(vec![name, wins, percent(record.win_rate), percent(record.share), advantage]);
    }
    let (title, table) = (console::title(contest.arena()), console::table(&rows, &[0]));
    format!("{title}. {}\n\n{table}\n\n{}", contest.method(), standings.verdict())
}

fn percent(Estimate { mean, low, high }: Estimate) -> String {
    let interval = low.zip(high).map(|(low, high)| format!(" ({:.0}% to {:.0}%)", low * 100.0, high * 100.0));
    format!("{:.0}%{}", mean * 100.0, interval.unwrap_or_default())
}
