//! The world file behind a run: what Change props reads, and what Reinitialize starts from.

use std::path::{Path, PathBuf};

use super::{host, rewrite};
use crate::config::{Setting, World, built_in_text};
use crate::error::Result;
use crate::files::Saved;
use crate::lab::breed::Breeding;
use crate::sim::Run;

#[derive(Clone)]
pub struct Document {
    /// What files made from it are called, before their ending.
    pub name: String,
    /// Built-in worlds, saves and all in the browser have no file.
    pub path: Option<PathBuf>,
    pub text: String,
    /// As last loaded.
    pub world: World,
    /// Values for Reinitialize that the text does not hold.
    pub edits: Vec<Setting>,
}

/// Something to show, and the document behind it.
pub struct Start {
    pub document: Document,
    pub life: Saved,
    pub from_save: bool,
}

impl Start {
    /// `world` is the document's, perhaps with other values.
    pub fn of_world(mut document: Document, world: World) -> Result<Self> {
        host::check_limits(&world)?;
        let values = world.paths().filter_map(|path| Some(Setting { value: world.get(&path)?, path }));
        document.edits = values.filter(|setting| !is_seed(setting) && document.lacks(setting)).collect();
        let life = match world.breed {
            Some(_) => Saved::Breeding(Box::new(Breeding::new(world)?)),
            None => Saved::Run(Box::new(Run::new(world)?)),
        };
        Ok(Self { document, life, from_save: false })
    }

    pub fn of_document(document: Document) -> Result<Self> {
        let world = document.world.clone();
        Self::of_world(document, world)
    }

    pub fn of_save(path: &Path, life: Saved) -> Result<Self> {
        let world = match &life {
            Saved::Run(run) => run.world(),
            Saved::Breeding(breeding) => breeding.world(),
        };
        host::check_limits(world)?;
        Ok(Self { document: Document::new(path, world.to_toml(), world.clone()), life, from_save: true })
    }
}

pub fn is_seed(setting: &Setting) -> bool {
    setting.path.key.name == "seed"
}

/// Adds `later` to `settings`, in place of any earlier value of the same key.
pub fn merge(settings: &mut Vec<Setting>, later: &[Setting]) {
    settings.retain(|earlier| later.iter().all(|setting| setting.path != earlier.path));
    settings.extend_from_slice(later);
}

impl Document {
    /// One without a file, named after `path`.
    pub fn new(path: &Path, text: String, world: World) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        Self { name, path: None, text, world, edits: Vec::new() }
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

    /// This document with another text, whose live values take the place of those set by hand.
    pub fn with_text(&self, text: String) -> Result<Self> {
        let world = host::parse(&text, &self.location())?;
        let waiting = self.edits.iter().filter(|edit| !edit.path.key.live && world.get(&edit.path).is_some());
        Ok(Self { text, edits: waiting.cloned().collect(), world, ..self.clone() })
    }

    fn lacks(&self, setting: &Setting) -> bool {
        self.world.get(&setting.path).is_some_and(|stated| stated != setting.value)
    }

    /// Its edits and the run's values that were set `by_hand`, as far as the text says otherwise.
    pub fn unwritten(&self, by_hand: &[Setting]) -> Vec<Setting> {
        let mut settings = self.edits.clone();
        merge(&mut settings, by_hand);
        settings.retain(|setting| self.lacks(setting));
        settings
    }

    /// Notes a value that waits for Reinitialize, if a world can start with it.
    pub fn postpone(&mut self, setting: Setting, by_hand: &[Setting]) -> Result<()> {
        let (mut all, setting) = (self.unwritten(by_hand), [setting]);
        merge(&mut all, &setting);
        host::check_limits(&self.world.with(&all)?)?;
        merge(&mut self.edits, &setting);
        Ok(())
    }

    /// This document with all that is [unwritten](Self::unwritten) put into its text.
    pub fn rewritten(&self, by_hand: &[Setting]) -> Result<Self> {
        let current = self.with_text(self.current_text()?)?;
        let rewritten = current.with_text(rewrite::with_settings(&current.text, &self.unwritten(by_hand))?)?;
        Ok(Self { edits: Vec::new(), ..rewritten })
    }

    /// Writes it to a file, which on the desktop is its file from then on.
    pub fn write_to(&mut self, path: &Path) -> Result<()> {
        // In another folder, the files that it names may be out of reach.
        let stands_there = host::parse(&self.text, path).is_ok_and(|world| world.to_toml() == self.world.to_toml());
        let text = if stands_there { self.text.clone() } else { self.world.to_toml() };
        host::write_text(path, &text)?;
        let named = Self::new(path, text, self.world.clone());
        *self = Self { path: host::HAS_FILES.then(|| path.into()), edits: self.edits.clone(), ..named };
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn setting(text: &str) -> Setting {
        Setting::parse(text).unwrap()
    }

    #[test]
    fn values_from_the_command_line_last_through_reinitialize() {
        let document = Document::built_in("evol1").unwrap();
        let world = document.world.set(["mate_cost=-7", "seed=9"]).unwrap();
        assert_eq!(Start::of_world(document, world).unwrap().document.edits, [setting("mate_cost=-7")]);
    }

    #[test]
    fn a_value_that_no_world_can_start_with_is_refused() {
        let mut document = Document::built_in("evol1").unwrap();
        assert!(document.postpone(setting("width=4"), &[]).is_err());
        document.postpone(setting("width=4"), &[setting("plants.count=5")]).unwrap();
        assert_eq!(document.edits, [setting("width=4")]);
    }

    #[test]
    fn saving_values_keeps_what_an_editor_has_saved_meanwhile_and_its_line_ends() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.toml");
        let mut document = Document::built_in("evol1").unwrap();
        document.write_to(&path).unwrap();
        std::fs::write(&path, "# new\r\n[critters]\r\nmate_cost = -20 # dear\r\n").unwrap();
        document.rewritten(&[setting("mate_cost=-7")]).unwrap().write_to(&path).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "# new\r\n[critters]\r\nmate_cost = -7 # dear\r\n");
    }
}
