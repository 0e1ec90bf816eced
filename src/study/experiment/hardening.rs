//! An experiment that searches for a ladder, and tries it on other seeds.

use super::commands::CommandLine;
use super::sweeping::to_the_end;
use super::{Experiment, Figure, Findings, Logbook, Material, Row, settings};
use crate::config::World;
use crate::error::Result;
use crate::sim::Run;
use crate::study::harden::{self, Confirmation, NOTCHES, Pace, Way};
use crate::study::pacer::Pacer;
use crate::study::sweep::Watched;

const SEEDS: &str = "1..40";
const ROWS: [&str; 3] = ["the ladder", "a single jump", "a direct start"];

pub struct Hardening {
    way: Way,
    goal: World,
    pace: Pace,
    seeds: Vec<u64>,
    pub outline: Findings,
}

impl Hardening {
    pub fn new(experiment: &Experiment, material: &Material, allow: &dyn Fn(&World) -> Result<()>) -> Result<Self> {
        allow(&material.world)?;
        let goal = experiment.to.as_deref().map_or_else(|| Ok(material.world.clone()), World::built_in);
        let goal = goal.map_err(|error| error.within("to"))?.at_tick(u64::MAX)?;
        let goal = goal.with(&settings(&goal, &experiment.set)?)?;
        let pace = Pace {
            warmup: experiment.warmup.unwrap_or(Pace::USUAL.warmup),
            stage: experiment.stage.unwrap_or(Pace::USUAL.stage),
            hold: experiment.hold.unwrap_or(Pace::USUAL.hold),
        };
        let (list, seeds) = experiment.seeds_or(SEEDS, ROWS.len())?;
        let command = CommandLine::new("harden", &material.world_argument())
            .and(&experiment.to.clone().unwrap_or_else(|| material.world_argument()))
            .with_each("--set", &experiment.set)
            .with("--warmup", pace.warmup)
            .with("--stage", pace.stage)
            .with("--hold", pace.hold)
            .with("--seeds", list)
            .with("--out", format!("{}-ladder.toml", material.name));
        let waiting = material.world.waiting(&goal).into_iter();
        let outline = Findings {
            method: format!("A ladder is searched for, and then tried with seeds {list}, which the search never uses."),
            figures: Figure::usual().into_iter().take(1).collect(),
            rows: ROWS.map(Row::new).into(),
            seeds: seeds.len(),
            warnings: waiting
                .map(|key| format!("{key} is left as it is: it cannot change in a living world"))
                .collect(),
            commands: vec![command.into()],
            ..Findings::default()
        };
        Ok(Self { way: Way::new(&material.world, &goal)?, goal, pace, seeds, outline })
    }

    pub async fn perform(&self, pacer: &Pacer, logbook: &Logbook) -> Result<()> {
        let progress = |notch| logbook.note_preparation("Searching for a ladder", notch as f32 / NOTCHES as f32);
        progress(0);
        let rungs =
            harden::search(&self.way, self.pace, &harden::search_seeds(1, &self.seeds), progress, pacer).await?;
        let verdict = harden::verdict(&self.way, &rungs);
        let ladder = harden::titled(&self.way, &rungs, &self.goal, &verdict)?;
        logbook.amend(|findings| {
            (findings.verdict, findings.ladder) = (verdict, (!rungs.is_empty()).then(|| ladder.to_toml()));
        });
        let trials = &Confirmation::trials(&self.way, &rungs, self.pace)?;
        let confirm = |number: usize| async move {
            let (place, row) = (number / ROWS.len(), number % ROWS.len());
            let (world, ticks) = &trials[row];
            let watched = Watched::new(Run::new(world.with_seed(self.seeds[place]))?, *ticks);
            logbook.enter(row, &self.seeds, place, to_the_end(watched, pacer).await);
            Ok(())
        };
        pacer.each(ROWS.len() * self.seeds.len(), confirm).await.into_iter().collect()
    }
}
