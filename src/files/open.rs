//! Finding what a `WORLD` argument names: a save, a link, a world file, or a built-in world.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Link, LinkKind, Moment, Saved, is_link, is_same_file, linked_lesson};
use crate::brain::Operators;
use crate::config::{Loader, MAX_FILE_BYTES, SAVE_MAGIC, Source, Specimen, World};
use crate::course::Lesson;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::sim::Run;
use crate::study::breed::BreedingRun;
use crate::study::inputs::{Input, Inputs};
use crate::study::pacer::Pacer;
use crate::study::selection::{Group, Selector};

pub(crate) enum Opened {
    World(Box<World>),
    Saved(Saved),
}

impl Opened {
    /// A run at tick 0, or as it was saved.
    pub fn into_run(self) -> Result<Run> {
        match self {
            Self::World(world) => Run::new(*world),
            Self::Saved(saved) => saved.into_run(),
        }
    }

    /// A breeding before its first generation, or as it was saved.
    pub fn into_breeding(self) -> Result<BreedingRun> {
        match self {
            Self::World(world) => BreedingRun::new(*world),
            Self::Saved(Saved::Breeding(breeding)) => Ok(*breeding),
            Self::Saved(Saved::Run(_)) => {
                Err(Error::input("this save is of a run, not of a breeding; use `hexarium run`"))
            }
        }
    }

    /// The world, or a save's values as they are now.
    pub fn world(&self) -> &World {
        match self {
            Self::World(world) => world,
            Self::Saved(Saved::Run(run)) => run.world(),
            Self::Saved(Saved::Breeding(breeding)) => breeding.world(),
        }
    }

    pub fn into_world(self) -> World {
        self.world().clone()
    }
}

/// Whether a path has the ending of a save.
pub(crate) fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("hexsave"))
}

/// Whether a file starts as a save does, whatever its name. A pipe is not looked into, since that would use it up.
pub(crate) fn holds_save(path: &Path) -> bool {
    let mut start = [0; SAVE_MAGIC.len()];
    path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == SAVE_MAGIC
}

/// The link that an argument is, unless there is a file of that name.
pub(crate) fn link_in(path: &Path) -> Option<&str> {
    path.to_str().filter(|text| is_link(text) && !path.exists())
}

/// What messages call a file or a link.
pub(crate) fn name_in_messages(path: &Path) -> String {
    link_in(path).map_or_else(|| path.display().to_string(), |_| "the link".into())
}

/// An argument as its file or link, and what follows that, such as `@5000@west`.
pub(crate) fn split_selector(path: &Path) -> (PathBuf, String) {
    let selector = path.to_str().map(|text| Selector::split(text, |file| Path::new(file).exists()));
    selector.map_or_else(|| (path.into(), String::new()), |selector| (selector.source.into(), selector.ending()))
}

/// Reads files, and remembers which, so that no output overwrites them.
#[derive(Default)]
pub(crate) struct Disk {
    /// Those that a save may need.
    operators: Operators,
    read: RefCell<Vec<PathBuf>>,
    monitor: Option<&'static dyn Monitor>,
    /// The warnings so far, if there is no monitor to hear them.
    warnings: RefCell<Vec<String>>,
}

fn unreadable(path: &Path, error: std::io::Error) -> Error {
    Error::input(format!("cannot read {}: {error}", path.display()))
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// A file that may have been meant, since some editors add an ending that their file managers then hide.
fn namesake(path: &Path) -> Option<PathBuf> {
    [".toml", ".txt", ".toml.txt"].into_iter().map(|suffix| with_suffix(path, suffix)).find(|path| path.is_file())
}

impl Disk {
    pub fn with_operators(operators: Operators) -> Self {
        Self { operators, ..Self::default() }
    }

    /// `monitor` follows replays, and hears of what is not as the user may think, such as a built-in world that stands in
    /// for a missing file.
    pub fn with_monitor(monitor: &'static dyn Monitor) -> Self {
        Self { monitor: Some(monitor), ..Self::default() }
    }

    pub fn open(&self, path: &Path) -> Result<Opened> {
        self.open_monitored(path, self.monitor.unwrap_or(&()))
    }

    /// `SAVE@TICK` is that run then. After `@REGION` or `@TAXON`, the other critters are erased from it.
    pub fn open_monitored(&self, path: &Path, monitor: &dyn Monitor) -> Result<Opened> {
        if split_selector(path).1.is_empty() {
            return self.open_whole(path, monitor);
        }
        let (mut run, group) = self.select(path, monitor)?;
        if !group.is_everybody() {
            group.isolate(&mut run)?;
        }
        Ok(Opened::Saved(Saved::Run(Box::new(run))))
    }

    /// The run and the critters that a save or link names, with what follows its `@`.
    fn select(&self, path: &Path, monitor: &dyn Monitor) -> Result<(Run, Group)> {
        let ((file, ending), mut inputs) = (split_selector(path), Inputs::default());
        let name = name_in_messages(&file);
        let Opened::Saved(Saved::Run(run)) = self.open_whole(&file, monitor)? else {
            return Err(Error::input(format!(
                "{ending} picks a tick or some critters of a saved run, which {name} is not"
            )));
        };
        let selector = inputs.hold("save", Input::Run(Cow::Owned(*run))) + &ending;
        let selection = Pacer::finish(inputs.select(&selector, &Pacer::on_threads(monitor)));
        let selection = selection.map_err(|error| error.within(name))?;
        let Input::Run(run) = selection.input else { unreachable!("a run was selected from") };
        Ok((run.into_owned(), selection.group))
    }

    fn open_whole(&self, path: &Path, monitor: &dyn Monitor) -> Result<Opened> {
        if let Some(address) = link_in(path) {
            let moment = Moment::read(address)?;
            monitor.begin("steps of the link");
            return moment.reach(monitor).map(Opened::Saved);
        } else if is_save(path) || holds_save(path) {
            let file = File::open(path).map_err(|error| unreadable(path, error))?;
            self.read.borrow_mut().push(path.into());
            return Saved::read_with(file, &self.operators)
                .map(Opened::Saved)
                .map_err(|error| error.within(path.display()));
        }
        self.world(path).map(|world| Opened::World(Box::new(world)))
    }

    /// The lesson that a link or a file holds, if it is meant as one. A pipe is not looked into.
    pub fn lesson(&self, path: &Path) -> Result<Option<Lesson>> {
        if let Some(link) = link_in(&split_selector(path).0).map(Link::read).transpose()? {
            return (link.kind == LinkKind::Lesson).then(|| linked_lesson(&link, |_| Ok(()))).transpose();
        }
        let source = if path.is_file() && !is_save(path) && !holds_save(path) { self.source(path)? } else { None };
        source
            .filter(|source| Lesson::is_meant(&source.text))
            .map(|source| Lesson::read(&source, |_| Ok(())))
            .transpose()
    }

    /// A world file or, failing that, a built-in world.
    pub fn world(&self, path: &Path) -> Result<World> {
        if let Some(source) = self.source(path)? {
            return World::read(&source, self).map_err(|error| match Lesson::is_meant(&source.text) {
                true => Error::input(format!(
                    "{0} is a lesson, not a world; `hexarium {0}` opens it, and `hexarium lessons {0} --measure` tries it",
                    path.display()
                )),
                false => error,
            });
        }
        let world = World::built_in(&path.to_string_lossy()).map_err(|error| match namesake(path) {
            Some(found) => {
                Error::input(format!("there is no file {}; did you mean {}?", path.display(), found.display()))
            }
            None => error,
        })?;
        if path.extension().is_some() || with_suffix(path, ".toml").is_file() {
            self.warn_of_built_in("", path);
        }
        Ok(world)
    }

    pub fn warn(&self, message: impl Into<String>) {
        match self.monitor {
            Some(monitor) => monitor.warn(&message.into()),
            None => self.warnings.borrow_mut().push(message.into()),
        }
    }

    pub fn take_warnings(&self) -> Vec<String> {
        self.warnings.take()
    }

    fn warn_of_built_in(&self, place: &str, missing: &Path) {
        let hint = namesake(missing).map_or(String::new(), |found| format!("; did you mean {}?", found.display()));
        self.warn(format!(
            "{place}there is no file {}, so the built-in world of that name is used{hint}",
            missing.display()
        ));
    }

    /// The text of a file; `None` if there is no such file.
    pub fn source(&self, path: &Path) -> Result<Option<Source>> {
        if !path.exists() || path.is_dir() {
            return Ok(None);
        }
        let read = || {
            let (file, mut bytes) = (File::open(path)?, Vec::new());
            // In parts, so that a file far over the limit is not read to its end.
            while (&file).take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)? > 0 && Source::fits(&bytes) {}
            Ok(bytes)
        };
        let bytes = read().map_err(|error| unreadable(path, error))?;
        self.read.borrow_mut().push(path.into());
        Source::decode(&path.to_string_lossy(), &bytes).map(Some)
    }

    /// The text of a table that a spreadsheet has saved.
    pub fn table(&self, path: &Path) -> Result<Source> {
        let is_workbook = |ending: &str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
        if ["xlsx", "xls", "ods", "numbers"].into_iter().any(is_workbook) {
            return Err(Error::input(format!("{} is a spreadsheet's own file; save its table as CSV", path.display())));
        }
        self.source(path)?.ok_or_else(|| Error::input(format!("there is no file {}", path.display())))
    }

    /// Whether this file, under any of its names, was read: as a save, a world, a base, or a list of genomes.
    pub fn has_read(&self, path: &Path) -> bool {
        self.read.borrow().iter().any(|read| is_same_file(read, path))
    }
}

impl Loader for Disk {
    fn load(&self, name: &str, from: &str) -> Result<Option<Source>> {
        // One name for one file, so that a circle of bases is seen at once.
        let Ok(path) = Path::new(from).with_file_name("").join(name).canonicalize() else { return Ok(None) };
        let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
        self.source(path.strip_prefix(here).unwrap_or(&path))
    }

    fn load_critters(
        &self,
        name: &str,
        from: &str,
        species: Option<&str>,
        region: Option<&str>,
    ) -> Result<Option<Vec<Specimen>>> {
        let path = Path::new(from).with_file_name("").join(name);
        let (file, _) = split_selector(&path);
        if !(is_save(&file) && file.exists() || holds_save(&file)) {
            return Ok(None);
        }
        let run = self.open(&path)?.into_run().map_err(|error| error.within(name))?;
        run.family_stock(species, region).map(Some).map_err(|error| error.within(name))
    }

    fn note_built_in_base(&self, name: &str, from: &str) {
        if Path::new(name).extension().is_some() {
            self.warn_of_built_in(&format!("{from}: base: "), &Path::new(from).with_file_name(name));
        }
    }
}

impl World {
    /// Reads a world file, with its bases. Where there is no such file, a built-in world of that name.
    ///
    /// # Errors
    /// If there is neither, or something in it is wrong: the message has the file, line and key.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Disk::default().world(path.as_ref())
    }
}
