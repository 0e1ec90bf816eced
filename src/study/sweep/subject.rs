//! What a sweep varies, and doing one of its runs.

use rayon::prelude::*;
use serde_json::{Value, json};

use super::charted::Charted;
use super::design::Design;
use super::finished_run::FinishedRun;
use super::manifest::{Fork, Manifest};
use super::outcome::{OUTCOME, Outcome};
use super::own_rule::OwnRule;
use super::tree_figures::{TREE_FIGURES, is_tree_figure};
use super::watch::Watched;
use crate::config::{Edit, KeyTable, Path, Setting, World, advice};
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::sim::{ENGINE_REVISION, Run};
use crate::study::breed::{self, BreedingRun, Cluster};
use crate::study::lists::{Axis, once_each};
use crate::study::pacer::Pacer;

pub enum Subject {
    /// Each run starts from new founders.
    World(Box<World>),
    /// Each run goes on from one of these: there is one for each of the design's ticks to fork from, or else just one.
    Forks(Vec<Run>),
}

impl Subject {
    pub fn world(&self) -> &World {
        match self {
            Self::World(world) => world,
            Self::Forks(runs) => runs[0].world(),
        }
    }

    /// Every figure that its runs can have a mean or a share of.
    pub(super) fn columns(&self) -> Result<Vec<String>> {
        let run = match self {
            Self::World(world) => Run::new((**world).clone())?,
            Self::Forks(runs) => runs[0].try_clone()?,
        };
        let figures = Watched::new(run, 0, &[]).finish().figures.into_iter();
        let measurable = figures.filter(|(_, value)| matches!(value, Value::Null | Value::Bool(_) | Value::Number(_)));
        let charted = Charted::all(self.world());
        let on_request = charted.iter().map(Charted::column).chain(TREE_FIGURES.map(|(column, ..)| column.into()));
        Ok(measurable.map(|(name, _)| name).chain(on_request).collect())
    }

    /// Refuses a figure that its runs cannot be asked to record.
    fn check_figure(&self, column: &str) -> Result<()> {
        match (is_tree_figure(column), self) {
            (true, Self::World(_)) => Ok(()),
            (true, Self::Forks(_)) => Err(Error::input(format!("{column} needs fresh starts; sweep a world"))),
            (false, _) => Charted::check(column, self.world()),
        }
    }

    /// Reads the design's outcome, and has its figure recorded.
    fn outcome(&self, text: &str, design: &mut Design) -> Result<Outcome> {
        let outcome = Outcome::parse(text)?;
        let (figure, columns) = (&outcome.figure, self.columns()?);
        if !columns.contains(figure) {
            let advice = advice(figure, &columns.iter().map(String::as_str).collect::<Vec<_>>());
            return Err(Error::input(format!("this world has no figure {figure:.70}; {advice}")));
        }
        let is_on_request = is_tree_figure(figure) || Charted::check(figure, self.world()).is_ok();
        if is_on_request && !design.figures.contains(figure) {
            self.check_figure(figure)?;
            design.figures.push(figure.clone());
        }
        Ok(outcome)
    }

    /// An axis' values as settings. The axis gets the spelling of a world file.
    fn settings(&self, axis: &mut Axis) -> Result<Vec<Setting>> {
        let path = self.world().localise(&Path::parse(&axis.key, self.world().breed.is_some())?)?;
        if path == Path::of(KeyTable::Top, "seed") {
            return Err(Error::input("seeds are listed with --seeds"));
        } else if path.key.table == KeyTable::Opening {
            return Err(Error::input(format!("{path} is only for the window, and changes no run")));
        } else if matches!(self, Self::Forks(_)) && !path.key.live {
            return Err(Error::input(format!(
                "{path} cannot change in a saved run's living world; sweep its world file instead"
            )));
        }
        let settings = axis.values.iter().map(|value| Setting::typed(path.clone(), value));
        let settings = settings.collect::<Result<Vec<_>>>()?;
        *axis = Axis { key: path.to_string(), values: settings.iter().map(|setting| setting.value.bare()).collect() };
        Ok(settings)
    }
}

/// A subject and a design, every combination of which can be run.
pub struct SweepPlan {
    pub(super) subject: Subject,
    design: Design,
    /// By axis and value.
    pub(super) settings: Vec<Vec<Setting>>,
    outcome: Option<Outcome>,
    rule: Option<OwnRule>,
}

impl SweepPlan {
    pub fn new(subject: Subject, mut design: Design) -> Result<Self> {
        match (design.ticks, &subject.world().breed) {
            (None, None) => return Err(Error::input("--ticks is needed, to say how long each run is")),
            (Some(_), Some(_)) => {
                return Err(Error::input(
                    "this world is bred by generations; leave --ticks out, and --set generations=N",
                ));
            }
            _ => {}
        }
        for figure in &design.figures {
            match design.ticks {
                Some(_) => subject.check_figure(figure).map_err(|error| error.within("--figure"))?,
                None => return Err(Error::input("--figure is for worlds that are run by ticks")),
            }
        }
        let outcome = design.outcome.clone().map(|text| subject.outcome(&text, &mut design)).transpose();
        let (outcome, mut settings) = (outcome.map_err(|error| error.within("--outcome"))?, Vec::new());
        for axis in 0..design.keys() {
            let flag = design.flag(axis);
            settings.push(subject.settings(&mut design.vary[axis]).map_err(|error| error.within(flag))?);
            once_each(design.vary[..=axis].iter().map(|axis| &axis.key)).map_err(|error| error.within(flag))?;
            if axis >= design.linked {
                once_each(&design.vary[axis].values).map_err(|error| error.within(flag))?;
            }
        }
        let sweep = Self { subject, design, settings, outcome, rule: None };
        let fault = (0..sweep.design.combinations()).into_par_iter().find_map_first(|number| sweep.check(number).err());
        fault.map_or(Ok(sweep), Err)
    }

    #[cfg_attr(target_arch = "wasm32", allow(dead_code))]
    pub fn with_rule(mut self, rule: OwnRule) -> Result<Self> {
        if self.design.ticks.is_none() {
            return Err(Error::input("a rule acts between ticks, but this world is bred by generations"));
        }
        self.design.rule = Some(rule.name.clone());
        Ok(Self { rule: Some(rule), ..self })
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    pub fn world(&self) -> &World {
        self.subject.world()
    }

    pub(super) fn settings(&self, combination: usize) -> Vec<Setting> {
        self.design.places(combination).zip(&self.settings).map(|(place, values)| values[place].clone()).collect()
    }

    /// The one of the subject's `runs` from which a combination's go on.
    pub(super) fn start_of<'a>(&self, runs: &'a [Run], combination: usize) -> &'a Run {
        &runs[combination % runs.len()]
    }

    fn check(&self, combination: usize) -> Result<()> {
        let settings = self.settings(combination);
        let checked = match &self.subject {
            Subject::World(world) if world.breed.is_some() => {
                world.with(&settings).and_then(BreedingRun::new).map(drop)
            }
            Subject::World(world) => world.with(&settings).map(drop),
            Subject::Forks(runs) => {
                self.start_of(runs, combination).world().changed(&settings).and_then(|world| world.check_schedule())
            }
        };
        let settings = || settings.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        checked.map_err(|error| error.within(format_args!("{}, with {}", self.design.flag(0), settings())))
    }

    /// Does a run of the design.
    pub async fn perform(&self, number: usize, pacer: &Pacer<'_>) -> Result<FinishedRun> {
        let (combination, seed) = self.design.run(number);
        let settings = self.settings(combination);
        let run = match &self.subject {
            Subject::World(world) if world.breed.is_some() => {
                let finished = bred(world.with(&settings)?.with_seed(seed), pacer.monitor)?;
                return Ok(FinishedRun { run: number, ..finished });
            }
            Subject::World(world) => Run::new(world.with(&settings)?.with_seed(seed))?,
            Subject::Forks(runs) => {
                let mut run = self.start_of(runs, combination).try_clone()?;
                run.edit(Edit::Set(settings))?;
                run.edit(Edit::Reseed(seed))?;
                run
            }
        };
        let watched = Watched::new(run, self.design.ticks.unwrap_or(0), &self.design.figures);
        let mut rule = self.rule.as_ref().map(OwnRule::for_one_run);
        let before_tick = |run: &mut Run| rule.as_mut().map_or(Ok(()), |rule| rule(run));
        let mut finished = FinishedRun { run: number, ..watched.run_with(before_tick, pacer).await? };
        if let Some(outcome) = &self.outcome {
            finished.figures.insert(OUTCOME.into(), outcome.has_happened(&finished.figures).into());
        }
        Ok(finished)
    }

    /// Does these runs on the current thread pool, and hands each to `keep` as it ends.
    pub fn perform_each(
        &self,
        runs: &[usize],
        monitor: &dyn Monitor,
        keep: impl Fn(FinishedRun) -> Result<()> + Sync,
    ) -> Result<()> {
        let keep = &keep;
        let pacer = &Pacer::on_threads(monitor);
        Pacer::finish(async {
            let run = |place: usize| async move { keep(self.perform(runs[place], pacer).await?) };
            pacer.count_through(runs.len(), "runs", run).await
        })
    }

    /// The revisions of the engines that do the runs.
    pub fn engine(&self) -> Vec<u32> {
        [ENGINE_REVISION].into_iter().chain(self.world().breed.as_ref().map(|_| breed::REVISION)).collect()
    }

    fn fork(&self) -> Option<Fork> {
        let Subject::Forks(runs) = &self.subject else { return None };
        let run = runs.last()?;
        Some(Fork { tick: run.tick(), state_hash: format!("{:016x}", run.state_hash()) })
    }

    pub fn manifest(&self, command: String) -> Manifest {
        Manifest {
            format: Manifest::format_for(&self.design),
            version: env!("CARGO_PKG_VERSION").into(),
            engine: self.engine(),
            command,
            world: self.world().to_toml(),
            fork: self.fork(),
            design: self.design.clone(),
        }
    }

    /// In what, if anything, a stored sweep differs from this one.
    pub fn difference(&self, stored: &Manifest) -> Option<&'static str> {
        // Read and printed anew, the world of an earlier release gets the keys that have come since.
        let reprinted =
            |text: &str| World::from_stored(text).map(|world| world.with_seed(0).without_opening().to_toml()).ok();
        let (ours, theirs, world) = (&self.design, &stored.design, self.world().to_toml());
        let same_world =
            world == stored.world || reprinted(&world).is_some_and(|ours| Some(ours) == reprinted(&stored.world));
        [
            (same_world, "another world"),
            (self.fork() == stored.fork, "another population"),
            (ours.ticks == theirs.ticks, "other ticks"),
            (ours.seeds == theirs.seeds, "other seeds"),
            ((&ours.vary, ours.linked) == (&theirs.vary, theirs.linked), "other values"),
            (ours.outcome == theirs.outcome, "another outcome"),
            (ours.figures == theirs.figures, "other figures"),
            (ours.rule == theirs.rule, "another rule"),
        ]
        .into_iter()
        .find_map(|(same, difference)| (!same).then_some(difference))
    }
}

fn bred(world: World, monitor: &dyn Monitor) -> Result<FinishedRun> {
    let (mut breeding, stop) = (BreedingRun::new(world)?, || monitor.should_stop());
    while !breeding.is_finished() {
        if !breeding.step_unless(&Cluster::alone(), &stop) {
            return Err(Error::stopped());
        }
    }
    let (summary, mut outcome) = (breeding.summary(&stop), FinishedRun::default());
    if summary.outcome.is_none() {
        return Err(Error::stopped());
    }
    for point in breeding.history() {
        let curves = [("best", point.best), ("mean", point.mean)];
        outcome.sample(
            point.generation,
            curves.map(|(which, value)| (format!("{which} {}", summary.measure), Some(value))),
        );
    }
    let number = |figure: f64| if figure.fract() == 0.0 { json!(figure as i64) } else { json!(figure) };
    outcome
        .figures
        .extend([("version".into(), json!(summary.version)), ("state_hash".into(), json!(summary.state_hash))]);
    outcome.figures.extend(summary.figures().into_iter().map(|(name, figure)| (name.into(), number(figure))));
    Ok(outcome)
}
