//! The storage on the desktop: a file for each key.

use std::collections::BTreeMap;
use std::fs::{self, DirEntry, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use crate::error::{Error, Result};
use crate::files::io_error;

/// Names a folder to use in place of the user's data folder.
const DATA: &str = "HEXARIUM_DATA";
const ENDING: &str = ".kept";

/// When a file or the folder was last changed, and its length.
pub type Stamp = Option<(SystemTime, u64)>;

fn stamp_of(metadata: io::Result<fs::Metadata>) -> Stamp {
    metadata.and_then(|metadata| Ok((metadata.modified()?, metadata.len()))).ok()
}

pub fn random_number() -> u32 {
    RandomState::new().hash_one(()) as u32
}

pub struct Backend {
    pub folder: Option<PathBuf>,
}

impl Backend {
    pub const MOST_BYTES: usize = 64 << 20;

    pub fn of_user() -> Self {
        let usual = || Some(directories::ProjectDirs::from("", "", "Hexarium")?.data_local_dir().into());
        let named = std::env::var_os(DATA).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        Self { folder: named.or_else(usual).filter(|_| !cfg!(test)) }
    }

    fn file(&self, key: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{key}{ENDING}")))
    }

    pub fn stamp(&self) -> Stamp {
        stamp_of(fs::metadata(self.folder.as_ref()?))
    }

    pub fn stamps(&self) -> BTreeMap<String, Stamp> {
        let stamped =
            |file: DirEntry| Some((file.file_name().to_str()?.strip_suffix(ENDING)?.into(), stamp_of(file.metadata())));
        self.folder.iter().flat_map(fs::read_dir).flatten().flatten().filter_map(stamped).collect()
    }

    pub fn get(&self, key: &str) -> Option<String> {
        fs::read_to_string(self.file(key)?).ok()
    }

    /// It is not flushed to the disk, which would hold up the frame.
    pub fn set(&self, key: &str, text: &str) -> Result<()> {
        let (Some(folder), Some(file)) = (&self.folder, self.file(key)) else {
            return Err(Error::failure(format!("there is no data folder; name one in {DATA}")));
        };
        let replace = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            let mut fresh = tempfile::NamedTempFile::new_in(folder)?;
            fresh.write_all(text.as_bytes())?;
            fresh.persist(&file).map(drop).map_err(|refused| refused.error)
        };
        replace().map_err(|error| io_error(folder, error))
    }

    /// Other windows wait meanwhile, where the file system has locks.
    pub fn update(&self, key: &str, change: impl FnOnce(Option<String>) -> String) -> Result<()> {
        let lock_file = self.folder.as_ref().and_then(|folder| File::create(folder.join("update.lock")).ok());
        let _locked = lock_file.filter(|file| file.lock().is_ok());
        self.set(key, &change(self.get(key)))
    }

    pub fn remove(&self, key: &str) {
        self.file(key).and_then(|file| fs::remove_file(file).ok());
    }

    pub fn caveat(&self) -> Option<&'static str> {
        None
    }
}
