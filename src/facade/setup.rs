//! What an experiment starts from.

use std::path::PathBuf;

use super::monitor::{Monitor, reading};
use crate::brain::Operators;
use crate::config::{MAX_SEED, Setting, World};
use crate::error::{Error, Result};
use crate::files::{Changes, Disk, Opened, Saved, split_selector, warn_of_no_effect};
use crate::sim::Run;
use crate::study::inputs::{Inputs, moments_of};
use crate::study::pacer::Pacer;
use crate::study::sweep::Subject;

enum Source {
    Path(PathBuf),
    Text(String),
    Opened(Opened),
}

/// A command's `WORLD` with its `--props`, `--set` and `--seed`. Nothing is read or checked until it is used.
///
/// ```
/// let run = hexarium::Setup::open("nursery").set(["mate_cost=-10"]).seed(3).start(&())?;
/// assert_eq!((run.seed(), run.world().value("mate_cost")?), (3, "-10".into()));
/// # Ok::<(), hexarium::Error>(())
/// ```
#[must_use]
pub struct Setup {
    source: Source,
    props: Option<World>,
    set: Vec<String>,
    seed: Option<u64>,
    operators: Operators,
}

impl From<World> for Setup {
    fn from(world: World) -> Self {
        Self::of(Source::Opened(Opened::World(Box::new(world))))
    }
}

/// It stands for a save of that run.
impl From<Run> for Setup {
    fn from(run: Run) -> Self {
        Self::of(Source::Opened(Opened::Saved(Saved::Run(Box::new(run)))))
    }
}

impl Setup {
    fn of(source: Source) -> Self {
        Self { source, props: None, set: Vec::new(), seed: None, operators: Operators::new() }
    }

    /// A save, a link, a world file, or the name of a built-in world. `SAVE@5000` is that run at tick 5,000.
    pub fn open(path: impl Into<PathBuf>) -> Self {
        Self::of(Source::Path(path.into()))
    }

    /// The text of a world file. The files that it names are looked for in the current folder.
    pub fn text(text: impl Into<String>) -> Self {
        Self::of(Source::Text(text.into()))
    }

    /// As `--props`.
    pub fn props(self, world: World) -> Self {
        Self { props: Some(world), ..self }
    }

    /// As `--set`, each `KEY=VALUE`. They add to those given before.
    pub fn set<S: Into<String>>(mut self, settings: impl IntoIterator<Item = S>) -> Self {
        self.set.extend(settings.into_iter().map(Into::into));
        self
    }

    /// As `--seed`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// A world gets them as by [`World::with_operators`]. A save must have been made with the same kinds.
    pub fn operators(self, operators: Operators) -> Self {
        Self { operators, ..self }
    }

    /// The world, or a save's values as they are now.
    ///
    /// # Errors
    /// If it cannot be read, or a change is not allowed.
    pub fn world(self, monitor: &dyn Monitor) -> Result<World> {
        Ok(self.resolve(monitor)?.0.into_world())
    }

    /// As `--arena`: the world, or a save's present values, walls and other species, without its schedule. The path can
    /// end in `@REGION`.
    ///
    /// # Errors
    /// As [`Self::world`] and [`Run::region_as_world`].
    pub fn arena(self, monitor: &dyn Monitor) -> Result<World> {
        let mut inputs = Inputs::default();
        let name = self.hold("arena", &mut inputs, monitor)?;
        Pacer::finish(inputs.select(&name, &Pacer::on_threads(monitor)))?.arena()
    }

    /// Puts it among an experiment's inputs under `name`, and gives that with what follows the `@` of its path.
    pub(super) fn hold(mut self, name: &str, inputs: &mut Inputs, monitor: &dyn Monitor) -> Result<String> {
        let mut ending = String::new();
        if let Source::Path(path) = &mut self.source {
            (*path, ending) = split_selector(path);
        }
        Ok(inputs.hold(name, self.resolve(monitor)?.0.into_input()) + &ending)
    }

    /// The run at tick 0, or as it was saved.
    ///
    /// # Errors
    /// As [`Self::world`] and [`Run::new`].
    pub fn start(self, monitor: &dyn Monitor) -> Result<Run> {
        self.resolve_and_warn(monitor)?.into_run()
    }

    pub(super) fn resolve_and_warn(self, monitor: &dyn Monitor) -> Result<Opened> {
        let (opened, settings) = self.resolve(monitor)?;
        reading(Disk::default(), monitor, |disk| {
            warn_of_no_effect(&opened, &settings, disk);
            Ok(opened)
        })
    }

    /// What it names with all changes made, and the settings among those.
    fn resolve(self, monitor: &dyn Monitor) -> Result<(Opened, Vec<Setting>)> {
        let (mut all, settings) = reading(self.disk(), monitor, |disk| self.resolve_at(&[], disk, monitor))?;
        Ok((all.remove(0), settings))
    }

    pub(super) fn disk(&self) -> Disk {
        Disk::with_operators(self.operators.clone())
    }

    /// What a sweep of it varies, as it was at each of the ticks `from` if there are any, and the settings of `set`.
    pub(super) fn into_subject(
        self,
        from: &[u64],
        disk: &Disk,
        monitor: &dyn Monitor,
    ) -> Result<(Subject, Vec<Setting>)> {
        let (all, settings) = self.resolve_at(from, disk, monitor)?;
        let subject = match &all[0] {
            Opened::World(world) => Subject::World(world.clone()),
            Opened::Saved(Saved::Run(_)) => {
                Subject::Forks(all.into_iter().map(Opened::into_run).collect::<Result<_>>()?)
            }
            Opened::Saved(Saved::Breeding(_)) => {
                return Err(Error::input("a saved breeding cannot be forked; sweep its world instead"));
            }
        };
        Ok((subject, settings))
    }

    /// As [`Self::resolve`]. With `ticks`, the changes are made to the run as it was at each of them.
    fn resolve_at(self, ticks: &[u64], disk: &Disk, monitor: &dyn Monitor) -> Result<(Vec<Opened>, Vec<Setting>)> {
        self.seed.map_or(Ok(()), check_seed)?;
        let mut all = vec![match self.source {
            Source::Path(path) => disk.open_monitored(&path, monitor)?,
            Source::Text(text) => Opened::World(Box::new(World::parse(&text, "the world", disk)?)),
            Source::Opened(opened) => opened,
        }];
        if !ticks.is_empty() {
            let input = all.remove(0).into_input();
            let moments =
                input.saved_run().and_then(|run| Pacer::finish(moments_of(run, ticks, &Pacer::on_threads(monitor))));
            let moments = moments.map_err(|error| error.within("--from"))?;
            all.extend(moments.into_iter().map(|run| Opened::Saved(Saved::Run(Box::new(run)))));
        }
        let (changes, mut settings) = (Changes { props: self.props, set: &self.set, seed: self.seed }, Vec::new());
        // The later moments would repeat the warnings of the first.
        let unheard = Disk::default();
        for (nth, opened) in all.iter_mut().enumerate() {
            settings = changes.apply(opened, if nth == 0 { disk } else { &unheard })?;
            supply(opened, self.operators.clone())?;
        }
        Ok((all, settings))
    }
}

pub(super) fn check_seed(seed: u64) -> Result<()> {
    match seed {
        ..=MAX_SEED => Ok(()),
        _ => Err(Error::input(format!("--seed: it is {seed}, but must be a whole number from 0 to 2^53"))),
    }
}

/// A save has taken those that it needs while it was read.
fn supply(opened: &mut Opened, operators: Operators) -> Result<()> {
    let species = opened.world().species();
    let is_named = |name: &str| species.iter().any(|one| one.own_operators.iter().any(|own| &**own == name));
    let unnamed = operators.names().find(|name| !is_named(name));
    match (opened, unnamed) {
        (Opened::World(_), _) if operators.names().next().is_none() => {}
        (Opened::World(world), _) if world.breed.is_some() => {
            return Err(Error::input("a world that is bred by generations takes no own operators"));
        }
        (Opened::World(world), _) => **world = world.with_operators(operators)?,
        (Opened::Saved(_), None) => {}
        (Opened::Saved(_), Some(name)) => {
            return Err(Error::input(format!(
                "this run began with the built-in {name}, and cannot change to another; start a new one from its genomes"
            )));
        }
    }
    Ok(())
}
