//! The arguments that say which world, with which values.

use std::path::{Path, PathBuf};

use super::console::warn;
use super::numbers;
use crate::config::{Setting, World};
use crate::error::{Error, Result};
use crate::files::{Disk, Opened, Saved};
use crate::lab::breed::Breeding;
use crate::sim::{Applied, Edit, Run};

#[derive(clap::Args)]
pub(super) struct WorldArgs {
    /// A saved run (.hexsave) or a link to one, a world file, or a built-in world's name
    #[arg(id = "world", value_name = "WORLD")]
    pub path: PathBuf,
    /// Decides all luck. A saved run goes on from the same state with other luck
    #[arg(long, value_name = "S", value_parser = numbers::seed())]
    pub seed: Option<u64>,
    /// Changes a value, as in critters.mate_cost=-5, or just mateCost=-5. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Change props: gives the population this world's values, before any --set
    #[arg(long, value_name = "WORLD")]
    pub props: Option<PathBuf>,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(clap::Args)]
pub(super) struct Threads {
    /// The threads to use. The result is the same on any number [default: all cores]
    #[arg(long, value_name = "N", value_parser = numbers::whole(1, 1024))]
    threads: Option<u64>,
}

impl Threads {
    pub fn start(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads as usize);
        pool.build_global().map_err(|error| Error::failure(format!("cannot start {threads} threads: {error}")))
    }

    /// For work in which each thread holds a run, and which can fail only for want of memory.
    pub fn explain_shortage(error: Error) -> Error {
        match rayon::current_num_threads() {
            threads if threads > 1 && !error.is_wrong_input() => Error::failure(format!(
                "{error}. Each of the {threads} threads holds one such world, so fewer --threads need less"
            )),
            _ => error,
        }
    }
}

impl WorldArgs {
    /// What `WORLD` names, with `--props`, `--set` and `--seed` applied. It also sets the threads, and warns of what
    /// can have no effect.
    pub fn open(&self, disk: &Disk) -> Result<Opened> {
        let (opened, settings) = self.open_for_varying(disk)?;
        warn_of_no_effect(opened.world(), &settings, matches!(opened, Opened::Saved(_)));
        if let Opened::World(world) = &opened {
            world.founding_warnings().iter().for_each(warn);
        }
        Ok(opened)
    }

    /// As [`Self::open`], for a caller that changes more values, and so has to judge itself what has no effect.
    /// It also gives the settings of `--set`.
    pub fn open_for_varying(&self, disk: &Disk) -> Result<(Opened, Vec<Setting>)> {
        self.threads.start()?;
        let mut opened = disk.open(&self.path)?;
        let settings = self.set.iter().map(|text| opened.world().setting_from(text, disk));
        let settings = settings.collect::<Result<Vec<_>>>().map_err(|error| error.within("--set"))?;
        let props = self.props.as_deref().map(|path| disk.open(path).map(Opened::into_world)).transpose()?;
        match &mut opened {
            Opened::World(world) => **world = self.change_world(world, props, &settings)?,
            Opened::Saved(Saved::Run(run)) => self.change_run(run, props, &settings)?,
            Opened::Saved(Saved::Breeding(breeding)) => self.change_breeding(breeding, settings.clone())?,
        }
        opened.world().repeated(&settings).iter().for_each(warn);
        if self.seed.is_some() && settings.iter().any(|setting| setting.path.key.name == "seed") {
            warn("--set seed has no effect: --seed overrules it");
        }
        Ok((opened, settings))
    }

    /// What `WORLD` names, opened again without the changes of this command; `None` if there are none.
    pub fn unchanged(&self, disk: &Disk) -> Result<Option<Opened>> {
        (self.props.is_some() || !self.set.is_empty() || self.seed.is_some()).then(|| disk.open(&self.path)).transpose()
    }

    fn change_world(&self, world: &World, props: Option<World>, settings: &[Setting]) -> Result<World> {
        let mut world = world.clone();
        if let Some(file) = props {
            report_waiting(&world.waiting(&file));
            world = world.with_props(&file.props_for(&world)).map_err(|error| error.within("--props"))?;
        }
        let world = world.with(settings).map_err(|error| error.within("--set"))?;
        world.undone(settings).iter().for_each(warn);
        Ok(self.seed.map_or_else(|| world.clone(), |seed| world.with_seed(seed)))
    }

    fn change_run(&self, run: &mut Run, props: Option<World>, settings: &[Setting]) -> Result<()> {
        if let Some(file) = props {
            report(run.change_props(&file).map_err(|error| error.within("--props"))?);
        }
        if !settings.is_empty() {
            report(run.apply(Edit::Set(settings.into())).map_err(|error| error.within("--set"))?);
        }
        self.seed.map_or(Ok(()), |seed| run.apply(Edit::Reseed(seed)).map(drop))
    }

    fn change_breeding(&self, breeding: &mut Breeding, mut settings: Vec<Setting>) -> Result<()> {
        if self.props.is_some() {
            return Err(Error::input("--props is for a population of critters; change a saved breeding with --set"));
        }
        settings.extend(self.seed.map(|seed| breeding.world().setting(&format!("seed={seed}"))).transpose()?);
        breeding.change(settings).map_err(|error| error.within("--set"))
    }
}

/// Opens a world or a save as it is, for a command that takes no `--set`, and warns of what it states in vain.
pub(super) fn open_as_it_is(path: &Path, disk: &Disk) -> Result<Opened> {
    let opened = disk.open(path)?;
    if let Opened::World(world) = &opened {
        world.founding_warnings().iter().for_each(warn);
    }
    Ok(opened)
}

/// `world` has the settings of `--set` already. It is `living` if it has its founders.
pub(super) fn warn_of_no_effect(world: &World, settings: &[Setting], living: bool) {
    for Setting { path, .. } in settings {
        if let Some(why) = world.why_no_effect(path, living) {
            warn(format_args!("--set {path} has no effect: {why}"));
        }
    }
}

fn report(applied: Applied) {
    report_waiting(&applied.waiting);
    applied.warnings.iter().for_each(warn);
}

pub(super) fn report_waiting(waiting: &[String]) {
    if !waiting.is_empty() {
        warn(format_args!(
            "left as it is, since it cannot change in a living world and waits for a new population: {}",
            waiting.join(", ")
        ));
    }
}
