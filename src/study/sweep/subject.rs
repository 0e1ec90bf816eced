//! What a sweep varies, and doing one of its runs.

use rayon::prelude::*;
use serde_json::json;

use super::{Charted, Design, FinishedRun, Fork, Manifest, Watched};
use crate::config::{Path, Setting, Table, World};
use crate::error::{Error, Result};
use crate::sim::{ENGINE_REVISION, Edit, Run};
use crate::study::breed::{self, Breeding, Cluster};
use crate::study::lists::{Axis, once_each};

pub enum Subject {
    /// Each run starts from new founders.
    World(Box<World>),
    /// Each run goes on from this one.
    Fork(Box<Run>),
}

impl Subject {
    pub fn world(&self) -> &World {
        match self {
            Self::World(world) => world,
            Self::Fork(run) => run.world(),
        }
    }

    /// An axis' values as settings. The axis gets the spelling of a world file.
    fn settings(&self, axis: &mut Axis) -> Result<Vec<Setting>> {
        let path = self.world().localise(&Path::parse(&axis.key, self.world().breed.is_some())?)?;
        if path == Path::of(Table::Top, "seed") {
            return Err(Error::input("seeds are listed with --seeds"));
        } else if path.key.table == Table::Opening {
            return Err(Error::input(format!("{path} is only for the window, and changes no run")));
        } else if matches!(self, Self::Fork(_)) && !path.key.live {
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
pub struct Sweep {
    pub(super) subject: Subject,
    design: Design,
    /// By axis and value.
    pub(super) settings: Vec<Vec<Setting>>,
}

impl Sweep {
    pub fn new(subject: Subject, mut design: Design) -> Result<Self> {
        match (design.ticks, &subject.world().breed) {
            (None, None) => return Err(Error::input("--ticks N is needed, to say how long each run is")),
            (Some(_), Some(_)) => {
                return Err(Error::input(
                    "this world is bred by generations; leave --ticks out, and --set generations=N",
                ));
            }
            _ => {}
        }
        for figure in &design.figures {
            match design.ticks {
                Some(_) => Charted::check(figure, subject.world()).map_err(|error| error.within("--figure"))?,
                None => return Err(Error::input("--figure is for worlds that are run by ticks")),
            }
        }
        let mut settings = Vec::new();
        for axis in 0..design.vary.len() {
            let flag = design.flag(axis);
            settings.push(subject.settings(&mut design.vary[axis]).map_err(|error| error.within(flag))?);
            once_each(design.vary[..=axis].iter().map(|axis| &axis.key)).map_err(|error| error.within(flag))?;
            if axis >= design.linked {
                once_each(&design.vary[axis].values).map_err(|error| error.within(flag))?;
            }
        }
        let sweep = Self { subject, design, settings };
        let fault = (0..sweep.design.combinations()).into_par_iter().find_map_first(|number| sweep.check(number).err());
        fault.map_or(Ok(sweep), Err)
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

    fn check(&self, combination: usize) -> Result<()> {
        let settings = self.settings(combination);
        let checked = match &self.subject {
            Subject::World(world) if world.breed.is_some() => world.with(&settings).and_then(Breeding::new).map(drop),
            Subject::World(world) => world.with(&settings).map(drop),
            Subject::Fork(run) => run.world().changed(&settings).and_then(|world| world.check_schedule()),
        };
        let settings = || settings.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        checked.map_err(|error| error.within(format_args!("{}, with {}", self.design.flag(0), settings())))
    }

    /// Does a run of the design; `None` if it is told to stop first.
    pub fn perform(&self, number: usize, stop: impl Fn() -> bool + Sync) -> Result<Option<FinishedRun>> {
        let outcome = if self.world().breed.is_some() {
            let (combination, seed) = self.design.run(number);
            bred(self.world().with(&self.settings(combination))?.with_seed(seed), stop)?
        } else {
            let mut watched = self.start(number)?;
            while !watched.is_over() && !stop() {
                watched.run().check_room_to_grow()?;
                watched.step();
            }
            watched.is_over().then(|| watched.finish())
        };
        Ok(outcome.map(|outcome| FinishedRun { run: number, ..outcome }))
    }

    /// Does these runs on all threads, and hands each to `keep` as it ends. If told to stop, it leaves the rest undone.
    pub fn perform_each(
        &self,
        runs: Vec<usize>,
        stop: impl Fn() -> bool + Sync,
        keep: impl Fn(Result<FinishedRun>) -> Result<()> + Sync,
    ) -> Result<()> {
        // A bridge hands out one run at a time, so no thread is left with a queue of slow ones.
        let runs = runs.into_iter().take_while(|_| !stop()).par_bridge();
        runs.filter_map(|run| self.perform(run, &stop).transpose()).try_for_each(&keep)
    }

    /// A run of the design, before its first tick. The world is not one for breeding.
    pub fn start(&self, number: usize) -> Result<Watched> {
        let (combination, seed) = self.design.run(number);
        let settings = self.settings(combination);
        let run = match &self.subject {
            Subject::World(world) => Run::new(world.with(&settings)?.with_seed(seed))?,
            Subject::Fork(run) => {
                let mut run = run.try_clone()?;
                run.edit(Edit::Set(settings))?;
                run.edit(Edit::Reseed(seed))?;
                run
            }
        };
        Ok(Watched::with_figures(run, self.design.ticks.unwrap_or(0), &self.design.figures))
    }

    /// The revisions of the engines that do the runs.
    pub fn engine(&self) -> Vec<u32> {
        [ENGINE_REVISION].into_iter().chain(self.world().breed.as_ref().map(|_| breed::REVISION)).collect()
    }

    fn fork(&self) -> Option<Fork> {
        let Subject::Fork(run) = &self.subject else { return None };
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
            (ours.figures == theirs.figures, "other figures"),
        ]
        .into_iter()
        .find_map(|(same, difference)| (!same).then_some(difference))
    }
}

fn bred(world: World, stop: impl Fn() -> bool + Sync) -> Result<Option<FinishedRun>> {
    let mut breeding = Breeding::new(world)?;
    while !breeding.is_finished() {
        if !breeding.step_unless(&Cluster::alone(), &stop) {
            return Ok(None);
        }
    }
    let (summary, mut outcome) = (breeding.summary(&stop), FinishedRun::default());
    if summary.outcome.is_none() {
        return Ok(None);
    }
    for point in breeding.history() {
        let curves = [("best", point.best), ("mean", point.mean)];
        outcome.sample(point.generation, curves.map(|(which, value)| (format!("{which} {}", summary.measure), value)));
    }
    let number = |figure: f64| if figure.fract() == 0.0 { json!(figure as i64) } else { json!(figure) };
    outcome
        .figures
        .extend([("version".into(), json!(summary.version)), ("state_hash".into(), json!(summary.state_hash))]);
    outcome.figures.extend(summary.figures().into_iter().map(|(name, figure)| (name.into(), number(figure))));
    Ok(Some(outcome))
}
