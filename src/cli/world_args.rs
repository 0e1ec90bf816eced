//! The arguments that say which world, with which values.

use std::path::PathBuf;

use super::console::warn;
use super::numbers;
use crate::config::{Setting, World};
use crate::error::{Error, Result};
use crate::files::{Disk, Opened, Saved};
use crate::lab::breed::Breeding;
use crate::sim::{Applied, Edit, Run};

#[derive(clap::Args)]
pub(super) struct WorldArgs {
    /// A saved run (.hexsave), a world file, or a built-in world's name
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
}

impl WorldArgs {
    /// What `WORLD` names, with `--props`, `--set` and `--seed` applied. It also sets the threads.
    pub fn open(&self, disk: &Disk) -> Result<Opened> {
        self.threads.start()?;
        Ok(match disk.open(&self.path)? {
            Opened::World(world) => Opened::World(Box::new(self.adjust(&world, disk)?)),
            Opened::Saved(Saved::Run(mut run)) => {
                self.change(&mut run, disk)?;
                Opened::Saved(Saved::Run(run))
            }
            Opened::Saved(Saved::Breeding(mut breeding)) => {
                self.amend(&mut breeding, disk)?;
                Opened::Saved(Saved::Breeding(breeding))
            }
        })
    }

    /// What `WORLD` names, opened again without the changes of this command; `None` if there are none.
    pub fn unchanged(&self, disk: &Disk) -> Result<Option<Opened>> {
        (self.props.is_some() || !self.set.is_empty() || self.seed.is_some()).then(|| disk.open(&self.path)).transpose()
    }

    fn settings(&self, world: &World, disk: &Disk) -> Result<Vec<Setting>> {
        self.set.iter().map(|text| world.setting_from(text, disk).map_err(|error| error.within("--set"))).collect()
    }

    fn props(&self, disk: &Disk) -> Result<Option<World>> {
        self.props.as_deref().map(|path| disk.open(path).map(Opened::into_world)).transpose()
    }

    fn adjust(&self, world: &World, disk: &Disk) -> Result<World> {
        let mut world = world.clone();
        if let Some(file) = self.props(disk)? {
            report_waiting(&world.waiting(&file));
            world = world.with_props(&file.props_for(&world)).map_err(|error| error.within("--props"))?;
        }
        let settings = self.settings(&world, disk)?;
        let world = world.with(&settings).map_err(|error| error.within("--set"))?;
        world.undone(&settings).iter().for_each(warn);
        Ok(self.seed.map_or_else(|| world.clone(), |seed| world.with_seed(seed)))
    }

    fn amend(&self, breeding: &mut Breeding, disk: &Disk) -> Result<()> {
        if self.props.is_some() {
            return Err(Error::input("--props is for a population of critters; change a saved breeding with --set"));
        }
        let mut settings = self.settings(breeding.world(), disk)?;
        settings.extend(self.seed.map(|seed| breeding.world().setting(&format!("seed={seed}"))).transpose()?);
        breeding.change(settings).map_err(|error| error.within("--set"))
    }

    fn change(&self, run: &mut Run, disk: &Disk) -> Result<()> {
        if let Some(file) = self.props(disk)? {
            report(run.change_props(&file).map_err(|error| error.within("--props"))?);
        }
        if !self.set.is_empty() {
            report(run.apply(Edit::Set(self.settings(run.world(), disk)?)).map_err(|error| error.within("--set"))?);
        }
        self.seed.map_or(Ok(()), |seed| run.apply(Edit::Reseed(seed)).map(drop))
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
