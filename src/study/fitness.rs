//! Fitness through time: the critters of each past moment compete against their ancestor.
//!
//! Where one species with genomes hunts another, the hunters of each moment also forage among the prey of each moment.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::arena::ForagingArena;
use super::command_line::CommandLine;
use super::contest::{ContestPlan, GameResult, Genomes, NamedGenomes, Terms};
use super::findings::{Fan, Figure, Findings, Row, Trend};
use super::inputs::{Inputs, NOW, Selection, moments_of};
use super::lists::{self, Seeds};
use super::pacer::Pacer;
use super::protocol::{Done, Plan, Protocol, check_ticks, line, settings, warn_of_settings};
use super::sample::Sample;
use crate::config::{Setting, World};
use crate::error::{Error, Result};
use crate::measure::estimate::Estimate;

/// A hunt lasts a quarter as long as a game.
const HUNTS_A_GAME: u64 = 4;
/// The table of hunts has a row and a column for at most so many of the moments.
const MOST_MOMENTS_HUNTED: usize = 6;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FitnessProtocol {
    /// A run, or one region of it.
    pub subject: String,
    /// The ticks whose critters compete. Without a list, they are about ten from the whole run.
    pub at: Option<String>,
    /// The tick of those that they compete against.
    pub ancestor: u64,
    /// Only this species.
    pub species: Option<String>,
    /// Without one, they meet in the run's world as it is at its end.
    pub arena: Option<String>,
    /// Changes to the arena.
    pub set: Vec<String>,
    /// The longest that a game lasts. It ends when one side is lost.
    pub ticks: u64,
    /// A game is played on each, for each moment.
    pub seeds: String,
}

impl Default for FitnessProtocol {
    fn default() -> Self {
        let (at, species, arena, set) = Default::default();
        Self { subject: NOW.into(), at, ancestor: 0, species, arena, set, ticks: 500, seeds: "1..20".into() }
    }
}

/// The critters of one species at one tick, against their ancestor.
struct Descendants {
    species: String,
    tick: u64,
    contest: ContestPlan,
}

/// The hunters of one tick among the prey of another.
struct Hunt {
    /// The names of the hunter and the prey, and their ticks.
    species: [String; 2],
    ticks: [u64; 2],
    hunters: Sample,
    arena: ForagingArena,
}

#[derive(Serialize, Deserialize)]
pub enum TrialOutcome {
    Game(GameResult),
    /// The meals per critter-tick.
    Hunt(f64),
}

pub struct Fitness {
    descendants: Vec<Descendants>,
    hunts: Vec<Hunt>,
    seeds: Vec<u64>,
    protocol: FitnessProtocol,
}

impl Protocol for FitnessProtocol {
    type Plan = Fitness;

    fn names(&self) -> Vec<&str> {
        vec![&self.subject, self.arena.as_ref().unwrap_or(&self.subject)]
    }

    fn commands(&self, inputs: &Inputs) -> Vec<String> {
        let command = CommandLine::new("fitness", &inputs.argument(&self.subject))
            .with_each("--at", &self.at)
            .with("--ancestor", self.ancestor)
            .with_each("--species", &self.species)
            .with_each("--arena", self.arena.as_ref().map(|name| inputs.argument(name)))
            .with_each("--set", &self.set)
            .with("--ticks", self.ticks)
            .with("--seeds", self.seeds.trim());
        vec![command.into()]
    }

    async fn plan(&self, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> Result<Fitness> {
        check_ticks("ticks", self.ticks)?;
        let (seeds, ends) = (Seeds::of(&self.seeds)?, inputs.select_all(&self.names(), pacer).await?);
        let (Selection { input, group }, arena) = (&ends[0], ends[1].arena().map_err(|error| error.within("--arena"))?);
        if let Some(taxon) = group.taxon() {
            return Err(Error::input(format!("{taxon} did not live through the whole run; name the run or a region")));
        }
        let (run, settings) = (input.saved_run()?, settings(&arena, &self.set)?);
        let list = self.at.clone().unwrap_or_else(|| lists::spread_over(run.tick()));
        let ticks = lists::ticks(&list).map_err(|error| error.within("--at"))?;
        let mut moments = moments_of(run, &[&ticks[..], &[self.ancestor]].concat(), pacer).await?;
        let ancestors = moments.pop().expect("it was asked for");

        // By species, the ticks at which it was alive, and its genomes then.
        let mut pasts: Vec<(usize, Vec<(u64, Sample)>)> = Vec::new();
        let mut descendants = Vec::new();
        for species in group.species(&ancestors, self.species.as_deref())? {
            let name = run.world().species()[species].name.to_string();
            let then = |(&tick, moment)| Some((tick, group.sample(moment, species).ok()?));
            let (past, ancestor) =
                (Vec::from_iter(ticks.iter().zip(&moments).filter_map(then)), group.sample(&ancestors, species)?);
            for (tick, sample) in &past {
                let entrant = |name: &str, sample: &Sample| NamedGenomes {
                    name: name.into(),
                    genomes: Genomes::Sample(Box::new(sample.clone())),
                };
                let entrants = vec![entrant("descendants", sample), entrant("ancestors", &ancestor)];
                let (seeds, settings) = (seeds.clone(), settings.clone());
                let terms =
                    Terms { seeds, ticks: self.ticks, round_robin: false, species: Some(name.clone()), settings };
                descendants.push(Descendants {
                    species: name.clone(),
                    tick: *tick,
                    contest: ContestPlan::new(entrants, &arena, terms)?,
                });
            }
            pasts.push((species, past));
        }
        if descendants.is_empty() {
            return Err(Error::input("nobody with a genome was alive at any of those ticks"));
        }
        let hunts = hunts(run.world(), &pasts, &arena, &settings)?;
        let fitness = Fitness { descendants, hunts, seeds, protocol: self.clone() };
        pacer.warn(fitness.descendants[fitness.descendants.len() - 1].contest.losses());
        warn_of_settings(&settings, &fitness.worlds(), false, pacer);
        Ok(fitness)
    }
}

/// Those of the first species of `pasts` that eats another of them, row by row.
fn hunts(
    world: &World,
    pasts: &[(usize, Vec<(u64, Sample)>)],
    arena: &World,
    settings: &[Setting],
) -> Result<Vec<Hunt>> {
    let (species, mut hunts) = (world.species(), Vec::new());
    let mut pairs = pasts.iter().flat_map(|hunter| pasts.iter().map(move |prey| [hunter, prey]));
    let Some(pair) = pairs.find(|[hunter, prey]| hunter.0 != prey.0 && species[hunter.0].eats(&species[prey.0].name))
    else {
        return Ok(hunts);
    };
    let [hunters, prey] = pair.map(|(_, past)| {
        let stride = past.len().div_ceil(MOST_MOMENTS_HUNTED).max(1);
        past.iter().step_by(stride)
    });
    for (tick, hunters) in hunters {
        let alone = ForagingArena::for_assay(hunters, arena, settings)?;
        for (prey_tick, sample) in prey.clone() {
            let (arena, names) = (
                alone.among(sample.place_in(arena)?, &sample.given(settings, &species[pair[1].0].name))?,
                pair.map(|one| species[one.0].name.to_string()),
            );
            hunts.push(Hunt {
                species: names,
                ticks: [*tick, *prey_tick],
                hunters: hunters.given(settings, &species[pair[0].0].name),
                arena,
            });
        }
    }
    Ok(hunts)
}

impl Fitness {
    fn rows(&self) -> usize {
        self.descendants.len() + self.hunts.len()
    }

    /// A row's trials so far, by the places of their seeds.
    fn trials<'a>(&self, row: usize, done: &'a Done<Self>) -> impl Iterator<Item = (usize, &'a TrialOutcome)> {
        let rows = self.rows();
        (0..self.seeds.len()).filter_map(move |place| Some((place, done.get(&(place * rows + row))?)))
    }

    /// The games that a row has played, and its advantage.
    fn advantage<'a>(&self, row: usize, done: &'a Done<Self>) -> (usize, Option<Estimate>) {
        let game = |(place, trial): (usize, &'a TrialOutcome)| {
            if let TrialOutcome::Game(outcome) = trial { Some((place, outcome)) } else { None }
        };
        let games: Vec<_> = self.trials(row, done).filter_map(game).collect();
        let standings = self.descendants[row].contest.standings(games.iter().map(|(place, outcome)| (place, *outcome)));
        (games.len(), standings.and_then(|standings| standings.entrants[0].advantage))
    }

    fn catches(&self, hunt: usize, done: &Done<Self>) -> Option<Estimate> {
        let rate =
            |(_, trial): (usize, &TrialOutcome)| if let TrialOutcome::Hunt(rate) = trial { Some(*rate) } else { None };
        Estimate::of(&self.trials(self.descendants.len() + hunt, done).filter_map(rate).collect::<Vec<_>>())
    }

    fn hunt_ticks(&self) -> u64 {
        self.protocol.ticks.div_ceil(HUNTS_A_GAME)
    }

    fn grid(&self, done: &Done<Self>) -> Option<(String, Vec<Vec<String>>)> {
        let Hunt { species: [hunter, prey], ticks, .. } = self.hunts.first()?;
        let columns = self.hunts.iter().take_while(|hunt| hunt.ticks[0] == ticks[0]);
        let headings = columns.map(|hunt| format!("{prey} of {}", hunt.ticks[1]));
        let mut table = vec![[String::new()].into_iter().chain(headings).collect::<Vec<_>>()];
        for (number, hunt) in self.hunts.iter().enumerate() {
            if hunt.ticks[1] == ticks[1] {
                table.push(vec![format!("{hunter} of {}", hunt.ticks[0])]);
            }
            table.last_mut()?.push(self.catches(number, done).map_or("–".into(), |rate| format!("{:.4}", rate.mean)));
        }
        let caption = format!(
            "Meals per critter-tick of the {hunter} of each tick among the {prey} of each, in {} ticks without births.",
            self.hunt_ticks()
        );
        Some((caption, table))
    }
}

impl Plan for Fitness {
    type Outcome = TrialOutcome;
    const UNIT: &'static str = "games";

    fn worlds(&self) -> Vec<World> {
        vec![self.descendants[0].contest.arena().clone()]
    }

    fn runs(&self) -> usize {
        self.rows() * self.seeds.len()
    }

    async fn run(&self, number: usize, pacer: &Pacer<'_>) -> Result<TrialOutcome> {
        let (place, row) = (number / self.rows(), number % self.rows());
        if let Some(descendants) = self.descendants.get(row) {
            let game = descendants.contest.start(place)?;
            return Ok(TrialOutcome::Game(game.play(true, pacer).await));
        }
        let (Hunt { hunters, arena, .. }, seed) = (&self.hunts[row - self.descendants.len()], self.seeds[place]);
        let foraging = arena.foraging(&hunters.draw(arena.founders() as usize, seed), seed, self.hunt_ticks())?;
        Ok(TrialOutcome::Hunt(foraging.finish(pacer).await))
    }

    fn findings(&self, done: &Done<Self>) -> Findings {
        let is_alone = self.descendants.iter().all(|one| one.species == self.descendants[0].species);
        let row = |(row, Descendants { species, tick, .. }): (usize, &Descendants)| {
            let (games, advantage) = self.advantage(row, done);
            let label = if is_alone { format!("tick {tick}") } else { format!("{species} of tick {tick}") };
            Row::new(label, games, vec![advantage.map(Into::into)])
        };
        let rows: Vec<_> = self.descendants.iter().enumerate().map(row).collect();
        let labelled: Vec<_> = self.descendants.iter().zip(&rows).collect();
        let curves = labelled.chunk_by(|a, b| a.0.species == b.0.species).map(|past| {
            Fan::of_moments(past[0].0.species.clone(), past.iter().map(|(one, row)| (one.tick, row.cell(0))))
        });
        let FitnessProtocol { ancestor, ticks, seeds, .. } = &self.protocol;
        Findings {
            method: format!(
                "The critters of each tick compete with those of tick {ancestor} for up to {ticks} ticks, with seeds {}. \
                 Their advantage is their selection coefficient per generation.",
                seeds.trim()
            ),
            figures: vec![Figure::new("advantage", "advantage")],
            trend: Some(Trend { title: format!("Advantage over tick {ancestor}"), curves: curves.collect() }),
            rows,
            seeds: self.seeds.len(),
            grid: self.grid(done),
            ..Findings::default()
        }
    }

    fn lines(&self, done: &Done<Self>) -> Vec<Map<String, Value>> {
        let of_trial = |(number, trial): (&usize, &TrialOutcome)| {
            let (seed, row) = (self.seeds[number / self.rows()], number % self.rows());
            line(match trial {
                TrialOutcome::Game(outcome) => {
                    let Descendants { species, tick, .. } = &self.descendants[row];
                    json!({ "species": species, "tick": tick, "seed": seed, "share": outcome.shares[0] })
                }
                TrialOutcome::Hunt(rate) => {
                    let Hunt { species: [hunter, _], ticks: [tick, prey], .. } =
                        &self.hunts[row - self.descendants.len()];
                    json!({ "species": hunter, "tick": tick, "seed": seed, "prey_tick": prey, "meals_per_critter_tick": rate })
                }
            })
        };
        done.iter().map(of_trial).collect()
    }

    fn json(&self, done: &Done<Self>) -> Value {
        let moments = self.descendants.iter().enumerate().map(|(row, Descendants { species, tick, .. })| {
            json!({ "species": species, "tick": tick, "advantage": self.advantage(row, done).1 })
        });
        let hunts = self.hunts.iter().enumerate().map(|(number, Hunt { species, ticks, .. })| {
            let meals = self.catches(number, done);
            json!({ "hunter": species[0], "hunter_tick": ticks[0], "prey": species[1], "prey_tick": ticks[1], "meals": meals })
        });
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "ancestor": self.protocol.ancestor,
            "ticks": self.protocol.ticks,
            "seeds": self.seeds,
            "moments": moments.collect::<Value>(),
            "hunts": hunts.collect::<Value>(),
        })
    }
}
