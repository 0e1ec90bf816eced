//! The ways from text to a world.

use super::built_in::{built_in_text, no_such_world};
use super::reader::read;
use crate::brain::Operators;
use crate::config::text::source::Origin;
use crate::config::world::stated::Stated;
use crate::config::{Loader, NoFiles, Path, Setting, Source, World};
use crate::error::{Error, Result};

/// Reads a world file's text. Its `base` can only be a built-in world; see [`World::open`].
impl std::str::FromStr for World {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, "the world", &NoFiles)
    }
}

impl World {
    /// One of the worlds that `hexarium worlds` lists.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self> {
        Self::parse(built_in_text(name).ok_or_else(|| no_such_world(name))?, name, &NoFiles)
    }

    /// The names that [`Self::built_in`] takes.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        crate::config::BUILT_IN.iter().map(|&(name, _)| name)
    }

    /// `name` is what messages call the text, and where the loader starts from.
    pub(crate) fn parse(text: &str, name: &str, loader: &dyn Loader) -> Result<Self> {
        Self::read(&Source::new(name, text)?, loader)
    }

    pub(crate) fn read(source: &Source, loader: &dyn Loader) -> Result<Self> {
        let world = Self::resolve(read(source, loader)?)?;
        world.check_genes_are_passed_on().map(|()| world)
    }

    /// The reverse of [`Self::to_stored`].
    pub(crate) fn from_stored(text: &str) -> Result<Self> {
        Self::from_stored_with(text, &Operators::new())
    }

    pub(crate) fn from_stored_with(text: &str, operators: &Operators) -> Result<Self> {
        let stated = read(&Source::stored(text), &NoFiles)?;
        Self::resolve_stored(Stated { operators: operators.clone(), ..stated })
    }

    /// As [`Self::setting`], but `genomes` may name a file.
    pub(crate) fn setting_from(&self, text: &str, loader: &dyn Loader) -> Result<Setting> {
        self.setting(text).or_else(|error| {
            let Some((key, file)) = Setting::split(text).map(|(key, value)| (key, value.trim())) else {
                return Err(error);
            };
            let path = Path::parse(key, self.breed.is_some())?;
            if path.key.kind != crate::config::ValueKind::Genomes
                || file.starts_with('[')
                || crate::config::keys::value::is_bits(file)
            {
                return Err(error);
            }
            Ok(Setting { path, value: super::reader::read_genomes(file, "", loader, &Origin::default())? })
        })
    }
}
