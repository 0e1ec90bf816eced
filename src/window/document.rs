//! Where a run came from: its name, and its world file as that was last read or written.
//!
//! What the run has made of that world since is its [`WorldText`](super::world_text::WorldText).

use std::path::{Path, PathBuf};

use super::platform::host;
use super::world_text::{rewrite, settings_between};
use crate::config::{World, built_in_text};
use crate::error::{Error, Result};

#[derive(Clone)]
pub struct Document {
    /// What files made from it are called, before their ending.
    pub name: String,
    /// Built-in worlds, saves and all in the browser have no file.
    pub path: Option<PathBuf>,
    pub text: String,
    /// What the text gave.
    pub world: World,
}

impl Document {
    /// One without a file, named after `path`.
    pub fn new(path: &Path, text: String, world: World) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, path: None, text, world }
    }

    pub fn built_in(name: &str) -> Result<Self> {
        let world = World::built_in(name)?;
        Ok(Self::new(name.as_ref(), built_in_text(name).unwrap_or_default().into(), world))
    }

    /// What messages call its text.
    pub fn location(&self) -> PathBuf {
        self.path.clone().unwrap_or_else(|| format!("{}.toml", self.name).into())
    }

    /// The text as it is now, in its file if it has one.
    pub fn current_text(&self) -> Result<String> {
        self.path.as_deref().map_or_else(|| Ok(self.text.clone()), host::read_text)
    }

    /// Whether its file has been saved by another program since it was read.
    pub fn has_changed_elsewhere(&self) -> bool {
        self.current_text().is_ok_and(|text| text != self.text)
    }

    /// This document with another text.
    pub fn with_text(&self, text: String) -> Result<Self> {
        let world = host::parse(&text, &self.location())?;
        host::check_limits(&world)?;
        Ok(Self { text, world, ..self.clone() })
    }

    /// This document as it is now, with the values of `world` put into its text.
    pub fn with_values_of(&self, world: &World) -> Result<Self> {
        self.with_text(rewrite::with_settings(&self.current_text()?, &settings_between(&self.world, world)?)?)
    }

    /// Writes the values of `world` into its file, and leaves what an editor has saved there meanwhile.
    pub fn save_values(&mut self, world: &World) -> Result<()> {
        let settings = settings_between(&self.world, world)?;
        host::write_text(&self.location(), &self.with_values_of(world)?.text)?;
        // The editor's changes are still to be read by Change props.
        (self.text, self.world) = (rewrite::with_settings(&self.text, &settings)?, self.world.with(&settings)?);
        Ok(())
    }

    /// Checks `text`, and saves it to its file in place of its own.
    pub fn save_text(&mut self, text: String) -> Result<()> {
        let saved = self.with_text(text)?;
        if self.has_changed_elsewhere() {
            return Err(Error::input(format!(
                "{} has been changed elsewhere since it was read. Copy what you need from Text. Then press Revert if \
                 you have typed there, or else Change props.",
                self.location().display()
            )));
        }
        host::write_text(&self.location(), &saved.text)?;
        *self = saved;
        Ok(())
    }

    /// Writes it to a file, which on the desktop is its file from then on.
    pub fn write_to(&mut self, path: &Path) -> Result<()> {
        // In another folder, the files that it names may be out of reach.
        let stands_there = host::parse(&self.text, path).is_ok_and(|world| world.to_toml() == self.world.to_toml());
        let text = if stands_there { self.text.clone() } else { self.world.to_toml() };
        host::write_text(path, &text)?;
        *self = Self { path: host::HAS_FILES.then(|| path.into()), ..Self::new(path, text, self.world.clone()) };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saving_values_keeps_what_an_editor_has_saved_meanwhile_and_its_line_ends() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.toml");
        let mut document = Document::built_in("evol1").unwrap();
        document.write_to(&path).unwrap();
        std::fs::write(&path, "# new\r\n[critters]\r\nmate_cost = -20 # dear\r\n").unwrap();
        document.save_values(&document.world.set(["mate_cost=-7"]).unwrap()).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "# new\r\n[critters]\r\nmate_cost = -7 # dear\r\n");
    }
}
