//! The arguments that say which world, with which values.

use std::path::{Path, PathBuf};

use super::console::warn;
use super::numbers;
use crate::config::{Setting, World};
use crate::error::{Error, Result};
use crate::files::{self, Changes, Disk, Opened};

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
        files::warn_of_no_effect(&opened, &settings, disk);
        Ok(opened)
    }

    /// As [`Self::open`], for a caller that changes more values, and so has to judge itself what has no effect.
    /// It also gives the settings of `--set`.
    pub fn open_for_varying(&self, disk: &Disk) -> Result<(Opened, Vec<Setting>)> {
        self.threads.start()?;
        let mut opened = disk.open(&self.path)?;
        let props = self.props.as_deref().map(|path| disk.open(path).map(Opened::into_world)).transpose()?;
        let settings = Changes { props, set: &self.set, seed: self.seed }.apply(&mut opened, disk)?;
        Ok((opened, settings))
    }

    /// What `WORLD` names, opened again without the changes of this command; `None` if there are none.
    pub fn unchanged(&self, disk: &Disk) -> Result<Option<Opened>> {
        (self.props.is_some() || !self.set.is_empty() || self.seed.is_some()).then(|| disk.open(&self.path)).transpose()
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
    files::no_effect_warnings(world, settings, living).iter().for_each(warn);
}

pub(super) fn report_waiting(waiting: &[String]) {
    files::waiting_warning(waiting).iter().for_each(warn);
}
