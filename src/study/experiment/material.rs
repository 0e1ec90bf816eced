//! What an experiment is done on.

use super::Experiment;
use super::commands::CommandLine;
use crate::config::{BUILT_IN, World, plain};
use crate::error::{Error, Result};
use crate::sim::Run;
use crate::study::assay::species_with_genomes;
use crate::study::transplant::GenePool;

/// The present moment, as an entrant or an arena.
pub const NOW: &str = "now";

#[derive(Clone)]
pub struct Material {
    /// What its files are called in the commands, before their endings.
    pub name: String,
    /// The world of fresh starts.
    pub world: World,
    /// The present moment.
    pub now: Option<Run>,
    /// Those that take part in a contest beside the entrants that it names, with their names.
    pub frozen: Vec<(String, GenePool)>,
}

impl Material {
    pub fn of_world(world: World) -> Self {
        Self { name: built_in_name(&world).unwrap_or("world").into(), world, now: None, frozen: Vec::new() }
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

    /// The living of the species with that name, or of the only one with genomes; perhaps only those of a region.
    pub(super) fn gene_pool(&self, species: Option<&str>, region: Option<&str>) -> Result<GenePool> {
        let run = self.present_moment()?;
        match species_with_genomes(run, species)?[..] {
            [only] => GenePool::of_run(run, only, region),
            _ => Err(Error::input("several species have genomes; say which with `species`")),
        }
    }

    /// A built-in world or [`NOW`], either perhaps with `@REGION`, and what the command calls it. Without a present
    /// moment, that is the world of fresh starts.
    pub(super) fn arena(&self, name: &str) -> Result<(World, String)> {
        let (whole, region) = split_region(name);
        let of_world = |world: World, argument: String| match region {
            Some(region) => Ok((Run::new(world)?.region_as_world(region)?, format!("{argument}@{region}"))),
            None => Ok((world, argument)),
        };
        let found = match (&self.now, region) {
            _ if plain(whole) != NOW => World::built_in(whole).and_then(|world| of_world(world, whole.into())),
            (None, _) => of_world(self.world.clone(), self.world_argument()),
            (Some(run), None) => Ok((run.world().unscheduled(), self.save_argument())),
            (Some(run), Some(one)) => run.region_as_world(one).map(|world| (world, self.save_argument_in(region))),
        };
        found.map_err(|error| error.within("arena"))
    }

    /// What the file of one of [`Self::frozen`] is called in the command, before its ending.
    pub fn frozen_stem(&self, place: usize) -> String {
        let words =
            self.frozen[place].0.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        words.fold((place + 1).to_string(), |stem, word| format!("{stem}-{word}"))
    }

    pub(super) fn save_argument_in(&self, region: Option<&str>) -> String {
        region.map_or_else(|| self.save_argument(), |region| format!("{}@{region}", self.save_argument()))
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

/// `NAME@REGION` as those two.
pub(super) fn split_region(name: &str) -> (&str, Option<&str>) {
    name.split_once('@').map_or((name.trim(), None), |(name, region)| (name.trim(), Some(region.trim())))
}

/// The built-in world that this one is, but for its seed.
fn built_in_name(world: &World) -> Option<&'static str> {
    let printed = |any: &World| any.with_seed(0).without_opening().to_toml();
    let is_same = |name| World::built_in(name).is_ok_and(|other| printed(&other) == printed(world));
    let titled = BUILT_IN.iter().filter(|(_, text)| !world.title().is_empty() && text.contains(world.title()));
    titled.map(|&(name, _)| name).find(|name| is_same(name))
}
