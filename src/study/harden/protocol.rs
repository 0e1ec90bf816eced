//! A hardening as it is asked for. Its plan is a ladder, and the runs that confirm it on other seeds.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::ladder::{self, confirming_runs};
use super::route::{NOTCHES, Route, Rung};
use super::search::SearchTiming;
use crate::config::{ScheduledChange, Setting, World};
use crate::error::{Error, Result};
use crate::measure::stats::Survival;
use crate::sim::Run;
use crate::study::command_line::CommandLine;
use crate::study::findings::{Figure, Findings};
use crate::study::inputs::{Input, Inputs, START};
use crate::study::lists::{Seeds, typed};
use crate::study::pacer::{Mode, Pacer};
use crate::study::protocol::{Done, Plan, Protocol, check_ticks, settings, warn_of_settings};
use crate::study::sweep::{FinishedRun, Replicates, Watched};

const ROWS: [&str; 3] = ["the ladder", "a single jump", "a direct start"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HardenProtocol {
    /// The world in which the population starts.
    pub subject: String,
    /// The world whose values it should come to live with. Without one, that is the first with `set`.
    pub to: Option<String>,
    /// Changes to that goal.
    pub set: Vec<String>,
    /// The ticks before the first change.
    pub warmup: u64,
    /// The ticks between changes.
    pub stage: u64,
    /// The ticks for which the last values have to be survived.
    pub hold: u64,
    /// Those that confirm the result, and that the search never uses.
    pub seeds: String,
    /// It picks the seeds of the search.
    pub seed: u64,
}

impl Default for HardenProtocol {
    fn default() -> Self {
        let (subject, seeds) = (START.into(), "1..40".into());
        Self { subject, to: None, set: Vec::new(), warmup: 3000, stage: 1500, hold: 3500, seeds, seed: 1 }
    }
}

pub struct Hardening {
    route: Route,
    goal: World,
    /// `None` if it was only checked.
    rungs: Option<Vec<Rung>>,
    /// The world and the ticks of each row.
    rows: [(World, u64); 3],
    seeds: Vec<u64>,
    search_seeds: Vec<u64>,
    protocol: HardenProtocol,
}

impl Protocol for HardenProtocol {
    type Plan = Hardening;

    fn names(&self) -> Vec<&str> {
        vec![&self.subject, self.to.as_ref().unwrap_or(&self.subject)]
    }

    fn commands(&self, inputs: &Inputs) -> Vec<String> {
        let command = CommandLine::new("harden", &inputs.argument(&self.subject))
            .and(&inputs.argument(self.names()[1]))
            .with_each("--set", &self.set)
            .with("--warmup", self.warmup)
            .with("--stage", self.stage)
            .with("--hold", self.hold)
            .with("--seeds", self.seeds.trim())
            .with_each("--seed", Some(self.seed).filter(|&seed| seed != Self::default().seed))
            .with("--out", format!("{}-ladder.toml", inputs.stem));
        vec![command.into()]
    }

    async fn plan(&self, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> Result<Hardening> {
        let Self { warmup, stage, hold, .. } = *self;
        for (key, ticks) in [("warmup", warmup), ("stage", stage), ("hold", hold)] {
            check_ticks(key, ticks)?;
        }
        let (seeds, ends) = (Seeds::of(&self.seeds)?, inputs.select_all(&self.names(), pacer).await?);
        let (Input::World(from), true) = (&ends[0].input, ends.iter().all(|end| end.group.is_everybody())) else {
            return Err(Error::input(
                "a ladder starts from a world, not from a save or a region; to try values on a saved population, use \
                 `hexarium sweep`",
            ));
        };
        let goal = ends[1].input.world()?.at_tick(u64::MAX)?;
        let settings = settings(&goal, &self.set)?;
        let goal = goal.with(&settings).map_err(|error| error.within("--set"))?;
        let route = Route::new(from, &goal)?;
        warn_of_settings(&settings, &[route.world(&[Rung { at: 1, notch: NOTCHES }])], true, pacer);
        let waiting = from.waiting(&goal).into_iter();
        pacer.warn(waiting.map(|key| format!("{key} is left as it is: it cannot change in a living world")));
        let replaced = format!("the ladder replaces the [[change]] entries of {}", inputs.argument(&self.subject));
        pacer.warn((!from.schedule().is_empty()).then_some(replaced));

        let (pace, search_seeds) = (SearchTiming { warmup, stage, hold }, ladder::search_seeds(self.seed, &seeds));
        let rungs = match pacer.mode {
            Mode::CheckOnly => None,
            _ => Some(ladder::search(&route, pace, &search_seeds, pacer).await?),
        };
        let rows = confirming_runs(&route, rungs.as_deref().unwrap_or_default(), pace)?;
        Ok(Hardening { route, goal, rungs, rows, seeds, search_seeds, protocol: self.clone() })
    }
}

impl Hardening {
    fn rungs(&self) -> &[Rung] {
        self.rungs.as_deref().unwrap_or_default()
    }

    /// The ladder's changes, and the length of a run that climbs it.
    pub fn schedule(&self) -> (&[ScheduledChange], u64) {
        (self.rows[0].0.schedule(), self.rows[0].1)
    }

    fn replicates(&self, row: usize, done: &Done<Self>) -> Replicates {
        Replicates(done.iter().filter(|(number, _)| *number % ROWS.len() == row).map(|(_, run)| run.clone()).collect())
    }

    fn survivals(&self, done: &Done<Self>) -> [Survival; 3] {
        [0, 1, 2].map(|row| self.replicates(row, done).survival().unwrap_or(Survival::new(0, 0)))
    }

    /// How far the ladder gets, and how it did, in words.
    pub fn verdict(&self, done: &Done<Self>) -> String {
        let ([ladder, single_jump, direct_start], (changes, ticks)) = (self.survivals(done), self.schedule());
        format!(
            "{}\nOn seeds {}, which the search never used, with 95% intervals:\n  \
             {} survives {ticks} ticks in {ladder}\n  a single jump at tick {} in {single_jump}\n  a direct start in {direct_start}",
            ladder::verdict(&self.route, self.rungs()),
            self.protocol.seeds,
            if changes.is_empty() { "the first world" } else { "the ladder" },
            self.protocol.warmup
        )
    }

    /// The world that climbs the ladder, if a step was found.
    pub fn ladder(&self, done: &Done<Self>) -> Option<World> {
        let about =
            if done.len() == self.runs() { self.verdict(done) } else { ladder::verdict(&self.route, self.rungs()) };
        ladder::titled(&self.route, self.rungs(), &self.goal, &about).ok().filter(|_| !self.rungs().is_empty())
    }
}

impl Plan for Hardening {
    type Outcome = FinishedRun;
    const UNIT: &'static str = "runs";

    fn worlds(&self) -> Vec<World> {
        vec![self.route.start.clone()]
    }

    fn runs(&self) -> usize {
        ROWS.len() * self.seeds.len()
    }

    async fn run(&self, number: usize, pacer: &Pacer<'_>) -> Result<FinishedRun> {
        let (world, ticks) = &self.rows[number % ROWS.len()];
        let watched = Watched::new(Run::new(world.with_seed(self.seeds[number / ROWS.len()]))?, *ticks, &[]);
        watched.run_to_end(pacer).await
    }

    /// The jump and the direct start need no ladder. Only after a very long one do they have to hold for longer.
    fn early_runs(&self) -> Vec<usize> {
        (0..self.runs()).filter(|number| number % ROWS.len() > 0).collect()
    }

    fn findings(&self, done: &Done<Self>) -> Findings {
        let (figures, seeds) = (vec![Figure::new("survived", "survived")], self.protocol.seeds.trim());
        Findings {
            method: format!(
                "A ladder is searched for, and then tried with seeds {seeds}, which the search never uses."
            ),
            rows: (0..ROWS.len()).map(|row| self.replicates(row, done).row(ROWS[row], &figures)).collect(),
            figures,
            seeds: self.seeds.len(),
            verdict: self.rungs.as_ref().map(|rungs| ladder::verdict(&self.route, rungs)).unwrap_or_default(),
            ladder: self.ladder(done).map(|world| world.to_toml()),
            ..Findings::default()
        }
    }

    fn lines(&self, done: &Done<Self>) -> Vec<Map<String, Value>> {
        done.iter().map(|(number, run)| run.line(ROWS[number % ROWS.len()], self.seeds[number / ROWS.len()])).collect()
    }

    fn json(&self, done: &Done<Self>) -> Value {
        let change = |change: &ScheduledChange| {
            let value = |Setting { path, value }: &Setting| (path.to_string(), typed(&value.bare()));
            json!({ "at": change.at, "set": change.settings().iter().map(value).collect::<Map<_, _>>() })
        };
        let ([ladder, single_jump, direct_start], (changes, ticks)) = (self.survivals(done), self.schedule());
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "found": ladder::reached(self.rungs()) == 1.0,
            "reached": ladder::reached(self.rungs()),
            "ticks": ticks,
            "changes": changes.iter().map(change).collect::<Value>(),
            "ladder": ladder,
            "single_jump": single_jump,
            "direct_start": direct_start,
            "seeds": self.seeds,
            "search_seeds": self.search_seeds,
        })
    }
}
