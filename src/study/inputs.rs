//! The worlds, runs and genomes that an experiment names.
//!
//! An experiment is plain data, and so refers to them by name. The command line holds files here under their paths, and
//! the window holds its present moment under [`NOW`]. Any other name is a built-in world's.

use std::borrow::Cow;

use super::pacer::{Mode, Pacer};
use super::sample::Sample;
use super::selection::{Group, Selector};
use crate::config::{BUILT_IN, World, plain};
use crate::error::{Error, Result};
use crate::replay::Replay;
use crate::sim::Run;

/// The present moment of the window or of a lesson.
pub const NOW: &str = "now";
/// Their world, for fresh starts.
pub const START: &str = "start";

/// Each moment that is taken from one run's past is a copy of its world.
const MOST_MOMENTS: usize = 1000;

#[derive(Clone)]
#[allow(clippy::large_enum_variant)]
pub enum Input<'a> {
    World(World),
    Run(Cow<'a, Run>),
    Genomes(Sample),
}

#[derive(Clone)]
pub struct Held<'a> {
    pub name: String,
    /// What a command calls it: the name of its file.
    pub argument: String,
    pub input: Input<'a>,
}

#[derive(Clone, Default)]
pub struct Inputs<'a> {
    /// What the files that commands write are called, before their endings.
    pub stem: String,
    pub held: Vec<Held<'a>>,
}

/// What a name stands for, with its `@TICK` reached and its `@REGION` found.
pub struct Selection<'a> {
    pub input: Input<'a>,
    pub group: Group,
}

impl<'a> Inputs<'a> {
    /// With `world` as [`START`].
    pub fn of_world(world: World) -> Self {
        Self::called(built_in_name(&world).unwrap_or("world"), world)
    }

    /// With `run` as [`NOW`], and its origin as [`START`].
    pub fn of_run(run: Run) -> Self {
        Self::of_world(run.origin().clone()).with_present(run)
    }

    /// As [`Self::of_world`], with a name for its files.
    pub fn called(stem: &str, world: World) -> Self {
        let argument = built_in_name(&world).map_or_else(|| format!("{stem}.toml"), Into::into);
        Self { stem: stem.into(), held: vec![Held { name: START.into(), argument, input: Input::World(world) }] }
    }

    /// With `run` as [`NOW`].
    pub fn with_present(mut self, run: Run) -> Self {
        let argument = format!("{}.hexsave", self.stem);
        self.held.insert(0, Held { name: NOW.into(), argument, input: Input::Run(Cow::Owned(run)) });
        self
    }

    /// Holds something under the name that a command would call it by, and gives that name.
    pub fn hold(&mut self, name: impl Into<String>, input: Input<'a>) -> String {
        let name = name.into();
        self.held.push(Held { name: name.clone(), argument: name.clone(), input });
        name
    }

    pub fn get(&self, source: &str) -> Option<&Held<'a>> {
        let is_present = |held: &&Held| held.name == NOW && plain(source) == NOW;
        self.held.iter().find(|held| held.name == source).or_else(|| self.held.iter().find(is_present))
    }

    pub fn split<'t>(&self, name: &'t str) -> Selector<'t> {
        Selector::split(name, |source| self.get(source).is_some())
    }

    /// What a command calls the selection of this name.
    pub fn argument(&self, name: &str) -> String {
        let selector = self.split(name);
        format!("{}{}", self.get(selector.source).map_or(selector.source, |held| &held.argument), selector.ending())
    }

    fn source(&self, name: &str) -> Result<Input<'_>> {
        match self.get(name).map(|held| &held.input) {
            Some(Input::Run(run)) => Ok(Input::Run(Cow::Borrowed(run))),
            Some(other) => Ok(other.clone()),
            None if plain(name) == NOW => Err(Error::input(
                "this experiment needs a living population: run a world first, or state `after = TICKS`",
            )),
            None => World::built_in(name.trim()).map(Input::World),
        }
    }

    pub async fn select(&self, name: &str, pacer: &Pacer<'_>) -> Result<Selection<'_>> {
        Ok(self.select_all(&[name], pacer).await?.remove(0))
    }

    /// In the order of the names. All ticks of one run are reached by one replay.
    pub async fn select_all(&self, names: &[&str], pacer: &Pacer<'_>) -> Result<Vec<Selection<'_>>> {
        let (mut inputs, mut parts) = (Vec::new(), Vec::new());
        for name in names {
            let selector = self.split(name);
            let input = self.source(selector.source)?;
            let (tick, group) = match &input {
                Input::Genomes(_) if selector.ending().is_empty() => (None, None),
                other => selector.tick_and_group(other.world()?)?,
            };
            inputs.push(input);
            parts.push((selector.source, tick, group));
        }
        let mut waiting: Vec<usize> = (0..names.len()).filter(|&one| parts[one].1.is_some()).collect();
        while let Some(&first) = waiting.first() {
            let same_run: Vec<usize> = waiting.extract_if(.., |one| parts[*one].0 == parts[first].0).collect();
            let ticks: Vec<u64> = same_run.iter().filter_map(|&one| parts[one].1).collect();
            let moments = moments_of(inputs[first].saved_run()?, &ticks, pacer).await?;
            same_run.into_iter().zip(moments).for_each(|(one, run)| inputs[one] = Input::Run(Cow::Owned(run)));
        }
        let mut selections = Vec::new();
        for (input, (source, _, group)) in inputs.into_iter().zip(parts) {
            let named = |name| Group::named(name, &*input.run()?, &*self.source(source)?.run()?, pacer.monitor);
            selections.push(Selection { group: group.map(named).transpose()?.unwrap_or_default(), input });
        }
        Ok(selections)
    }
}

impl Input<'_> {
    /// The world, or a run's values as they are now.
    pub fn world(&self) -> Result<&World> {
        match self {
            Self::World(world) => Ok(world),
            Self::Run(run) => Ok(run.world()),
            Self::Genomes(_) => Err(Error::input("a file of genomes has no world, no past and no regions")),
        }
    }

    /// The run, or a world's founders.
    pub fn run(&self) -> Result<Cow<'_, Run>> {
        match self {
            Self::Run(run) => Ok(Cow::Borrowed(run)),
            other => Run::new(other.world()?.clone()).map(Cow::Owned),
        }
    }

    /// The run, where a world will not do.
    pub fn saved_run(&self) -> Result<&Run> {
        match self {
            Self::Run(run) => Ok(run),
            _ => Err(Error::input("a world has no past to take a tick from; run it with --save, and name the save")),
        }
    }
}

impl Selection<'_> {
    /// Only the region or the taxon of that name, if there is a name.
    pub fn within(mut self, name: Option<&str>, pacer: &Pacer) -> Result<Self> {
        if let Some(name) = name {
            let run = self.input.run()?;
            self.group = Group::named(name, &run, &run, pacer.monitor)?;
        }
        Ok(self)
    }

    /// A world as it is stated, a run as it is now, or one region of either as a world of its own.
    pub fn arena(&self) -> Result<World> {
        match &self.input {
            Input::World(world) if self.group.zone.is_none() => Ok(world.clone()),
            input => input.run()?.arena(&self.group),
        }
    }
}

/// A run as it was at each of some ticks, by one replay. If the pacer only checks, the present stands for them all.
pub async fn moments_of(run: &Run, ticks: &[u64], pacer: &Pacer<'_>) -> Result<Vec<Run>> {
    if let Some(tick) = ticks.iter().find(|&&tick| tick > run.tick() && pacer.mode != Mode::CheckOnly) {
        return Err(Error::input(format!("tick {tick} is past the end of this run, which is at tick {}", run.tick())));
    } else if ticks.len() > MOST_MOMENTS {
        return Err(Error::input(format!("these are {} ticks, and the limit is {MOST_MOMENTS}", ticks.len())));
    }
    let mut moments: Vec<Option<Run>> = vec![None; ticks.len()];
    let mut past: Vec<usize> = (0..ticks.len()).filter(|&one| ticks[one] < run.tick()).collect();
    past.sort_by_key(|&one| ticks[one]);
    if let Some(&last) = past.last().filter(|_| pacer.mode != Mode::CheckOnly) {
        let mut replay = Replay::faithful_to(run)?;
        pacer.monitor.begin("ticks replayed");
        for one in past {
            while replay.current.tick() < ticks[one] {
                replay.step()?;
                pacer.monitor.progress(replay.current.tick(), ticks[last]);
                pacer.pause().await;
            }
            replay.current.follow(run.journal())?;
            moments[one] = Some(replay.current.try_clone()?);
        }
    }
    moments.into_iter().map(|moment| moment.map_or_else(|| run.try_clone(), Ok)).collect()
}

/// The built-in world that this one is, but for its seed.
fn built_in_name(world: &World) -> Option<&'static str> {
    let printed = |any: &World| any.with_seed(0).without_opening().to_toml();
    let is_same = |name| World::built_in(name).is_ok_and(|other| printed(&other) == printed(world));
    let titled = BUILT_IN.iter().filter(|(_, text)| !world.title().is_empty() && text.contains(world.title()));
    titled.map(|&(name, _)| name).find(|name| is_same(name))
}
