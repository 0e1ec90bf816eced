//! Finding what a `WORLD` argument names: a save, a world file, or a built-in world.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::Saved;
use crate::config::{Loader, MAX_FILE_BYTES, Source, World};
use crate::error::{Error, Result};
use crate::sim::Run;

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

    /// The world, or a save's values as they are now.
    pub fn into_world(self) -> World {
        match self {
            Self::World(world) => *world,
            Self::Saved(Saved::Run(run)) => run.world().clone(),
            Self::Saved(Saved::Breeding(breeding)) => breeding.world().clone(),
        }
    }
}

pub(crate) fn is_save(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("hexsave"))
}

/// Reads files, and remembers which, so that no output overwrites them.
#[derive(Default)]
pub(crate) struct Disk {
    read: RefCell<Vec<PathBuf>>,
}

fn unreadable(path: &Path, error: std::io::Error) -> Error {
    Error::input(format!("cannot read {}: {error}", path.display()))
}

impl Disk {
    pub fn open(&self, path: &Path) -> Result<Opened> {
        if is_save(path) {
            let file = File::open(path).map_err(|error| unreadable(path, error))?;
            return Saved::read(file).map(Opened::Saved).map_err(|error| error.within(path.display()));
        }
        self.world(path).map(|world| Opened::World(Box::new(world)))
    }

    /// A world file or, failing that, a built-in world.
    pub fn world(&self, path: &Path) -> Result<World> {
        match self.source(path)? {
            Some(source) => World::read(&source, self),
            None => World::built_in(&path.to_string_lossy()),
        }
    }

    /// The text of a file; `None` if there is no such file.
    pub fn source(&self, path: &Path) -> Result<Option<Source>> {
        if !path.exists() || path.is_dir() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        // One byte over the limit is enough to refuse it.
        File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| unreadable(path, error))?;
        self.read.borrow_mut().extend(path.canonicalize());
        Source::decode(&path.to_string_lossy(), &bytes).map(Some)
    }

    /// Whether a world was made from this file: as itself, a base, or a list of genomes.
    pub fn has_read(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|path| self.read.borrow().contains(&path))
    }
}

impl Loader for Disk {
    fn load(&self, name: &str, from: &str) -> Result<Option<Source>> {
        // One name for one file, so that a circle of bases is seen at once.
        let Ok(path) = Path::new(from).with_file_name("").join(name).canonicalize() else { return Ok(None) };
        let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
        self.source(path.strip_prefix(here).unwrap_or(&path))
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
