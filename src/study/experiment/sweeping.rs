//! An experiment that is a sweep, or one for each of its arms.

use serde_json::Value;

use super::commands::CommandLine;
use super::{Arm, Experiment, Figure, Findings, Logbook, Material, Row, Start, settings};
use crate::config::{Path, World, advice};
use crate::error::{Error, Result};
use crate::sim::{Edit, Run};
use crate::study::lists::{Axis, length};
use crate::study::pacer::Pacer;
use crate::study::sweep::{Charted, Design, FinishedRun, Subject, Sweep, Watched};

const TICKS: u64 = 1000;
const SEEDS: &str = "1..30";

pub struct Sweeping {
    /// One for each arm. They have the same seeds and the same number of combinations.
    sweeps: Vec<Sweep>,
    pub outline: Findings,
}

impl Sweeping {
    pub fn new(experiment: &Experiment, material: &Material, allow: &dyn Fn(&World) -> Result<()>) -> Result<Self> {
        let arms = if experiment.arms.is_empty() { &[Arm::default()][..] } else { &experiment.arms };
        let rows = (experiment.vary.iter())
            .try_fold(arms.len(), |rows, axis| Ok(rows.saturating_mul(length(Axis::split(axis)?.1)?)))
            .map_err(|error: Error| error.within("vary"))?;
        let (list, seeds) = experiment.seeds_or(SEEDS, rows)?;
        let ticks = experiment.ticks.unwrap_or(TICKS);
        let is_fork = experiment.from == Start::Now || experiment.after.is_some();
        let start = match is_fork {
            true => format!("tick {}", experiment.after.unwrap_or(material.present_moment()?.tick())),
            false => "a fresh start".into(),
        };
        let outline = Findings {
            method: format!("Each run lasts {ticks} ticks from {start}, with seeds {list}."),
            seeds: seeds.len(),
            commands: material.preparation(experiment).into_iter().collect(),
            ..Findings::default()
        };
        let mut sweeping = Self { sweeps: Vec::new(), outline };
        for arm in arms {
            let design = Design::parse(Some(ticks), list, &experiment.vary)?;
            sweeping.add_arm(experiment, arm, material, is_fork, design)?;
        }
        sweeping.sweeps.iter().flat_map(Sweep::worlds).try_for_each(|world| allow(&world))?;
        sweeping.outline.figures = sweeping.figures(&experiment.figures)?;
        Ok(sweeping)
    }

    fn add_arm(
        &mut self,
        experiment: &Experiment,
        arm: &Arm,
        material: &Material,
        is_fork: bool,
        mut design: Design,
    ) -> Result<()> {
        let own_world = arm.world.as_deref().map(World::built_in).transpose()?;
        let set: Vec<_> = experiment.set.iter().chain(&arm.set).collect();
        let changes = settings(&material.world, set.iter().copied())?;
        let (subject, command) = if is_fork {
            let mut run = material.present_moment()?.clone();
            let mut waiting = own_world.map(|world| run.change_props(&world)).transpose()?.unwrap_or_default().waiting;
            if !changes.is_empty() {
                waiting.extend(run.apply(Edit::Set(changes.clone()))?.waiting);
            }
            self.warn(waiting.iter().map(|key| format!("{key} is left as it is: it cannot change in a living world")));
            let command = CommandLine::new("sweep", &material.save_argument()).with_each("--props", &arm.world);
            (Subject::Fork(Box::new(run)), command)
        } else {
            let world = own_world.as_ref().unwrap_or(&material.world).with(&changes)?;
            let argument = arm.world.clone().unwrap_or_else(|| material.world_argument());
            (Subject::World(Box::new(world)), CommandLine::new("sweep", &argument))
        };
        let charted = Charted::all(subject.world()).into_iter().map(|charted| charted.column());
        design.figures = charted.filter(|column| experiment.figures.contains(column)).collect();
        let folder =
            if experiment.arms.len() > 1 { format!("sweep-{}", self.sweeps.len() + 1) } else { "sweep".into() };
        let command = command
            .with_each("--set", &set)
            .with_each("--ticks", design.ticks)
            .with("--seeds", experiment.seeds.as_deref().unwrap_or(SEEDS).trim())
            .with_each("--vary", &experiment.vary)
            .with_each("--figure", &design.figures)
            .with("--out", folder);
        self.outline.commands.push(command.into());

        let sweep = Sweep::new(subject, design)?;
        sweep.check_settings(&changes)?;
        self.warn(sweep.warnings(&changes));
        for combination in 0..sweep.design().combinations() {
            let values = || sweep.design().values(combination);
            let words = values().map(|(key, value)| {
                format!("{} = {value}", Path::parse(key, false).map_or(key.into(), |path| path.label()))
            });
            let words: Vec<_> = [arm.name.clone()].into_iter().filter(|name| !name.is_empty()).chain(words).collect();
            self.outline.rows.push(Row {
                set: set
                    .iter()
                    .copied()
                    .cloned()
                    .chain(values().map(|(key, value)| format!("{key}={value}")))
                    .collect(),
                ..Row::new(if words.is_empty() { "As it is".into() } else { words.join(", ") })
            });
        }
        self.sweeps.push(sweep);
        Ok(())
    }

    fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        let known = &mut self.outline.warnings;
        warnings.into_iter().for_each(|warning| known.extend((!known.contains(&warning)).then_some(warning)));
    }

    /// Each of the `names` must be a figure of some arm.
    fn figures(&self, names: &[String]) -> Result<Vec<Figure>> {
        if names.is_empty() {
            return Ok(Figure::usual());
        }
        let find = |name: &String| {
            let mut known = Vec::new();
            for world in self.sweeps.iter().map(Sweep::world) {
                known.extend(Figure::offered(world).into_iter().map(|figure| figure.name));
                if !known.contains(name) {
                    known.extend(columns(world)?);
                }
                if known.contains(name) {
                    return Ok(Figure::named(name, world));
                }
            }
            known.sort();
            known.dedup();
            let advice = advice(name, &known.iter().map(String::as_str).collect::<Vec<_>>());
            Err(Error::input(format!("figures: this world has no figure {name}; {advice}")))
        };
        names.iter().map(find).collect()
    }

    /// Every row has a seed's run before any has the next seed's, so the rows can be compared from the start.
    pub async fn perform(&self, pacer: &Pacer, logbook: &Logbook) -> Result<()> {
        let (rows, design) = (self.outline.rows.len(), self.sweeps[0].design());
        let run = |number: usize| async move {
            let (place, row) = (number / rows, number % rows);
            let (arm, combination) = (row / design.combinations(), row % design.combinations());
            let watched = self.sweeps[arm].start(design.runs_of(combination).start + place)?;
            logbook.enter(row, &design.seeds.0, place, to_the_end(watched, pacer).await);
            Ok(())
        };
        pacer.each(rows * self.outline.seeds, run).await.into_iter().collect()
    }
}

/// Every figure that a sweep of this world can have a mean or a share of.
fn columns(world: &World) -> Result<Vec<String>> {
    let figures = Watched::new(Run::new(world.clone())?, 0).finish().figures.into_iter();
    let measurable = figures.filter(|(_, value)| matches!(value, Value::Null | Value::Bool(_) | Value::Number(_)));
    Ok(measurable.map(|(name, _)| name).chain(Charted::all(world).iter().map(Charted::column)).collect())
}

pub async fn to_the_end(mut watched: Watched, pacer: &Pacer) -> FinishedRun {
    while !watched.is_over() {
        watched.step();
        pacer.pause().await;
    }
    watched.finish()
}
