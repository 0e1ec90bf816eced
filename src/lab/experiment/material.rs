//! What an experiment is done on.

use super::Experiment;
use super::commands::CommandLine;
use crate::config::{BUILT_IN, World};
use crate::error::{Error, Result};
use crate::sim::Run;

#[derive(Clone)]
pub struct Material {
    /// What its files are called in the commands, before their endings.
    pub name: String,
    /// The world of fresh starts.
    pub world: World,
    /// The present moment.
    pub now: Option<Run>,
}

impl Material {
    pub fn of_world(world: World) -> Self {
        Self { name: built_in_name(&world).unwrap_or("world").into(), world, now: None }
    }

    /// Fresh starts are of the run's origin.
    pub fn of_run(run: Run) -> Self {
        let material = Self::of_world(run.origin().clone());
        Self { now: Some(run), ..material }
    }

    /// With the experiment's own world, if it names one. Where it has an `after`, the present moment is at tick 0.
    pub(super) fn for_experiment(&self, experiment: &Experiment, allow: &dyn Fn(&World) -> Result<()>) -> Result<Self> {
        let mut material = self.clone();
        if let Some(name) = &experiment.world {
            material = Self::of_world(World::built_in(name).map_err(|error| error.within("world"))?);
        }
        if material.world.breed.is_some() {
            return Err(Error::input("this world is bred by generations; try it with `hexarium sweep`"));
        }
        if experiment.after.is_some() {
            allow(&material.world)?;
            material.now = Some(Run::new(material.world.clone())?);
        }
        Ok(material)
    }

    pub(super) fn present_moment(&self) -> Result<&Run> {
        let advice = "this experiment needs a living population: run a world first, or state `after = TICKS`";
        self.now.as_ref().ok_or_else(|| Error::input(advice))
    }

    /// The `WORLD` argument for fresh starts.
    pub fn world_argument(&self) -> String {
        built_in_name(&self.world).map_or_else(|| format!("{}.toml", self.name), Into::into)
    }

    /// The `WORLD` argument for the present moment.
    pub fn save_argument(&self) -> String {
        format!("{}.hexsave", self.name)
    }

    /// The command that makes that save, if the experiment makes the moment itself.
    pub(super) fn preparation(&self, experiment: &Experiment) -> Option<String> {
        let command = CommandLine::new("run", &self.world_argument()).with("--seed", self.world.seed());
        Some(command.with("--ticks", experiment.after?).with("--save", self.save_argument()).into())
    }
}

/// The built-in world that this one is, but for its seed.
fn built_in_name(world: &World) -> Option<&'static str> {
    let printed = |any: &World| any.with_seed(0).without_opening().to_toml();
    let is_same = |name| World::built_in(name).is_ok_and(|other| printed(&other) == printed(world));
    let titled = BUILT_IN.iter().filter(|(_, text)| !world.title().is_empty() && text.contains(world.title()));
    titled.map(|&(name, _)| name).find(|name| is_same(name))
}
