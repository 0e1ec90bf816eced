//! The arguments that say which world, with which values.

use std::path::{Path, PathBuf};

use super::console::warn;
use super::numbers;
use crate::config::World;
use crate::error::{Error, Result};
use crate::facade::Setup;
use crate::files::{self, Changes, Disk, Opened};
use crate::study::inputs::{Input, Inputs};

#[derive(clap::Args)]
pub(super) struct WorldArgs {
    /// A saved run (.hexsave), SAVE@TICK, a link to a run, a world file, or a built-in world's name
    #[arg(id = "world", value_name = "WORLD")]
    pub path: PathBuf,
    /// Chooses the random numbers. A saved run goes on from the same state with different ones
    #[arg(long, value_name = "S", value_parser = numbers::seed())]
    pub seed: Option<u64>,
    /// Changes a value, as in critters.mate_cost=-5, or just mateCost=-5. Repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Gives the living critters the values of this other world, before any --set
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

    /// For work in which each thread holds a run: says how to need less memory.
    pub fn explain_shortage(error: Error) -> Error {
        match rayon::current_num_threads() {
            threads if threads > 1 && error.is_out_of_memory() => Error::failure(format!(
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
        self.threads.start()?;
        let mut opened = disk.open(&self.path)?;
        let settings =
            Changes { props: self.props(disk)?, set: &self.set, seed: self.seed }.apply(&mut opened, disk)?;
        files::warn_of_no_effect(&opened, &settings, disk);
        Ok(opened)
    }

    fn props(&self, disk: &Disk) -> Result<Option<World>> {
        self.props.as_deref().map(|path| disk.open(path).map(Opened::into_world)).transpose()
    }

    /// The same for the library to open. It also sets the threads.
    pub fn setup(&self, disk: &Disk) -> Result<Setup> {
        self.threads.start()?;
        let setup = self.props(disk)?.into_iter().fold(Setup::open(&self.path).set(&self.set), Setup::props);
        Ok(self.seed.into_iter().fold(setup, Setup::seed))
    }

    /// What `WORLD` names, opened again without the changes of this command; `None` if there are none.
    pub fn unchanged(&self, disk: &Disk) -> Result<Option<Opened>> {
        (self.props.is_some() || !self.set.is_empty() || self.seed.is_some()).then(|| disk.open(&self.path)).transpose()
    }
}

/// Reads the subject of an experiment, and warns of what a world states in vain. It gives its name among `inputs`.
pub(super) fn hold_as_it_is(path: &Path, disk: &Disk, inputs: &mut Inputs) -> Result<String> {
    let name = disk.hold(path, inputs)?;
    if let Some(Input::World(world)) = inputs.held.last().map(|held| &held.input) {
        world.founding_warnings().iter().for_each(warn);
    }
    Ok(name)
}
