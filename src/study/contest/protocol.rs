//! A contest as it is asked for, and as a plan.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::entrant::{Genomes, NamedGenomes};
use super::game::GameResult;
use super::games::{ContestPlan, Terms};
use super::standings::EntrantRecord;
use crate::config::{World, advice, plain};
use crate::error::{Error, Result};
use crate::study::command_line::CommandLine;
use crate::study::findings::{Fan, Figure, Findings, Measured, Row};
use crate::study::inputs::{Input, Inputs, NOW, Selection};
use crate::study::lists::Seeds;
use crate::study::pacer::Pacer;
use crate::study::protocol::{Done, Plan, Protocol, check_ticks, line, settings, warn_of_settings};

const FIGURES: [(&str, &str); 3] = [("win_rate", "wins"), ("share", "share at the end"), ("advantage", "advantage")];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ContestProtocol {
    /// Critters of a run, genomes, `random` or `perfect`.
    pub entrants: Vec<String>,
    /// What the standings call them, if not by their own names.
    pub names: Vec<String>,
    pub arena: String,
    /// Changes to the arena. They can bring back mutation and crossover.
    pub set: Vec<String>,
    /// A game is played on each.
    pub seeds: String,
    pub ticks: u64,
    /// Whether each pair meets by itself, rather than all at once.
    pub round_robin: bool,
    /// It chooses, if several have genomes in an entrant or in the arena.
    pub species: Option<String>,
}

impl Default for ContestProtocol {
    fn default() -> Self {
        let (entrants, names, set) = Default::default();
        let (arena, seeds) = (NOW.into(), "1..100".into());
        Self { entrants, names, arena, set, seeds, ticks: 2000, round_robin: false, species: None }
    }
}

impl ContestProtocol {
    /// The arena where there is no present moment to hold it in.
    pub const ARENA: &str = "nursery";

    /// The genomes of `random` and `perfect`, unless something else is held under that name.
    fn stock(name: &str, inputs: &Inputs) -> Result<Option<Genomes>> {
        let source = inputs.split(name).source;
        match &*plain(name) {
            _ if inputs.get(source).is_some() || plain(source) == NOW => Ok(None),
            "random" => Ok(Some(Genomes::Random)),
            "perfect" => Ok(Some(Genomes::Perfect)),
            _ => {
                let advice = advice(name, &[NOW, "now@TICK", "now@REGION", "random", "perfect"]);
                Err(Error::input(format!("there is no entrant {name:.70}; {advice}")))
            }
        }
    }

    /// What the standings call an entrant.
    pub fn name_of(&self, place: usize) -> String {
        let own = self.entrants[place].trim();
        let usual = match own.split_once('@') {
            Some((source, rest)) if plain(source) == NOW && rest.parse::<u64>().is_ok() => &format!("tick {rest}"),
            Some((source, rest)) if plain(source) == NOW => rest.trim(),
            _ if plain(own) == NOW => "the living",
            _ => own,
        };
        self.names.get(place).map_or(usual, String::as_str).into()
    }
}

/// `species` chooses if several of a run have genomes.
fn genomes(selection: &Selection, species: Option<&str>) -> Result<Genomes> {
    let sample = match &selection.input {
        Input::Genomes(sample) => sample.clone(),
        input => {
            let (run, group) = (input.run()?, &selection.group);
            group.sample(&run, group.only_species(&run, None).or_else(|_| group.only_species(&run, species))?)?
        }
    };
    Ok(Genomes::Sample(Box::new(sample)))
}

impl Protocol for ContestProtocol {
    type Plan = ContestPlan;

    fn names(&self) -> Vec<&str> {
        self.entrants.iter().chain([&self.arena]).map(String::as_str).collect()
    }

    fn commands(&self, inputs: &Inputs) -> Vec<String> {
        let entrants = self.entrants.iter().map(|name| inputs.argument(name));
        let command = entrants
            .fold(CommandLine::bare("compete"), |command, entrant| command.and(&entrant))
            .with("--arena", inputs.argument(&self.arena))
            .with("--seeds", self.seeds.trim())
            .with("--ticks", self.ticks)
            .with_each("--species", &self.species)
            .with_each("--set", &self.set);
        vec![if self.round_robin { command.and("--round-robin") } else { command }.into()]
    }

    async fn plan(&self, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> Result<ContestPlan> {
        check_ticks("ticks", self.ticks)?;
        let seeds = Seeds::of(&self.seeds)?;
        let stocks = self.entrants.iter().map(|name| Self::stock(name, inputs)).collect::<Result<Vec<_>>>()?;
        let mut names = self.names();
        let mut is_stock = stocks.iter().map(Option::is_some);
        names.retain(|_| is_stock.next() != Some(true));
        let mut selections = inputs.select_all(&names, pacer).await?;
        let arena = selections.pop().expect("it is named").arena().map_err(|error| error.within("--arena"))?;
        // Genomes that know their species choose it among the living too.
        let brought = selections.iter().find_map(|selection| match &selection.input {
            Input::Genomes(sample) => sample.species_name(),
            _ => None,
        });
        let (species, mut selections) = (self.species.as_deref().or(brought), selections.iter());
        let entrant = |(place, stock): (usize, Option<Genomes>)| {
            let name = self.name_of(place);
            let genomes = stock.map_or_else(|| genomes(selections.next().expect("it is selected"), species), Ok);
            Ok(NamedGenomes { genomes: genomes.map_err(|error| error.within(&name))?, name })
        };
        let entrants = stocks.into_iter().enumerate().map(entrant).collect::<Result<_>>()?;
        let (settings, species) = (settings(&arena, &self.set)?, self.species.clone());
        let terms = Terms { seeds, ticks: self.ticks, round_robin: self.round_robin, species, settings };
        let contest = ContestPlan::new(entrants, &arena, terms)?;
        pacer.warn(contest.losses());
        warn_of_settings(&contest.terms.settings, &contest.worlds(), false, pacer);
        Ok(contest)
    }
}

impl Plan for ContestPlan {
    type Outcome = GameResult;
    const UNIT: &'static str = "games";

    fn worlds(&self) -> Vec<World> {
        vec![self.arena().clone()]
    }

    fn runs(&self) -> usize {
        self.games()
    }

    async fn run(&self, number: usize, pacer: &Pacer<'_>) -> Result<GameResult> {
        let game = self.start(number)?;
        Ok(game.play(false, pacer).await)
    }

    fn findings(&self, done: &Done<Self>) -> Findings {
        let row = |record: &EntrantRecord| {
            let wins = Measured { count: Some((record.wins, record.games)), ..record.win_rate.into() };
            let cells = vec![Some(wins), Some(record.share.into()), record.advantage.map(Into::into)];
            let shares = Fan { name: "share".into(), points: record.course.clone(), ..Fan::default() };
            let fans = Vec::from_iter((!shares.points.is_empty()).then_some(shares));
            Row { fans, ..Row::new(&record.name, record.games as usize, cells) }
        };
        let standings = self.standings(done.iter());
        Findings {
            method: self.method(),
            figures: FIGURES.map(|(name, label)| Figure::new(name, label)).into(),
            rows: match &standings {
                Some(standings) => standings.entrants.iter().map(row).collect(),
                None => self.entrants.iter().map(|entrant| Row::new(&entrant.name, 0, Vec::new())).collect(),
            },
            seeds: self.games() * self.matches[0].len() / self.entrants.len(),
            verdict: standings.filter(|_| done.len() == self.games()).map(|all| all.verdict()).unwrap_or_default(),
            ..Findings::default()
        }
    }

    fn lines(&self, done: &Done<Self>) -> Vec<Map<String, Value>> {
        let mut lines = Vec::new();
        for (number, outcome) in done {
            let seed = self.terms.seeds[number / self.matches.len()];
            for (place, &entrant) in self.matches[number % self.matches.len()].iter().enumerate() {
                let (name, has_won) = (&self.entrants[entrant].name, outcome.winner() == Some(place));
                let share = outcome.shares[place];
                lines.push(line(json!({ "treatment": name, "seed": seed, "win_rate": has_won, "share": share })));
            }
        }
        lines
    }

    fn json(&self, done: &Done<Self>) -> Value {
        json!(self.standings(done.iter()))
    }
}
