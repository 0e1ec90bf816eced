//! Where a run came from: its name, and its world file as that was last read or written.
//!
//! What the run has made of that world since is its [`WorldText`].

use std::path::{Path, PathBuf};

use super::platform::host;
use super::runner::Resumption;
use super::screens::breeding::EditedTeam;
use super::world_text::{WorldText, rewrite, settings_between};
use crate::config::{Setting, World, built_in_text};
use crate::course::Lesson;
use crate::error::Result;
use crate::files::Saved;
use crate::sim::Run;
use crate::study::breed::Breeding;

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

/// Something to show, and the document behind it.
pub struct Start {
    pub document: Document,
    pub life: Saved,
    pub from_save: bool,
    /// For a kept run, which starts at tick 0: the way to where it was left.
    pub resumption: Option<Resumption>,
    /// For a kept breeding: the programs that the user had edited.
    pub edits: Vec<EditedTeam>,
    /// The lesson that is to open beside it.
    pub lesson: Option<Box<Lesson>>,
}

impl Start {
    /// `world` is the document's, perhaps with other values.
    pub fn of_world(document: Document, world: World) -> Result<Self> {
        host::check_limits(&world)?;
        let life = match world.breed {
            Some(_) => Saved::Breeding(Box::new(Breeding::new(world)?)),
            None => {
                let text = WorldText::new(document.text.clone(), document.world.clone()).changed_into(&world);
                let mut run = Run::new(world)?;
                text.begin(&mut run)?;
                Saved::Run(Box::new(run))
            }
        };
        Ok(Self { document, life, from_save: false, resumption: None, edits: Vec::new(), lesson: None })
    }

    pub fn of_document(document: Document) -> Result<Self> {
        let world = document.world.clone();
        Self::of_world(document, world)
    }

    pub fn of_save(path: &Path, life: Saved) -> Result<Self> {
        let (living, document) = match &life {
            Saved::Run(run) => {
                let text = WorldText::of_run(run);
                (run.world(), Document::new(path, text.standalone(), text.world))
            }
            Saved::Breeding(breeding) => {
                (breeding.world(), Document::new(path, breeding.world().to_toml(), breeding.world().clone()))
            }
        };
        host::check_limits(living)?;
        Ok(Self { document, life, from_save: true, resumption: None, edits: Vec::new(), lesson: None })
    }

    /// A new population in a lesson's world, paused, with these `settings`.
    pub fn in_lesson(lesson: &Lesson, settings: &[Setting]) -> Result<Self> {
        let document = Document::new(lesson.file_stem().as_ref(), lesson.world_text.clone(), lesson.world.clone());
        // A world's own `about` would give the answer away.
        let about = lesson.world.setting(&format!("about={}", toml::Value::from(&*lesson.about)))?;
        let world = lesson.world.with(&[&[about], settings].concat())?;
        Ok(Self { from_save: true, ..Self::of_world(document, world)? })
    }

    pub fn of_lesson(lesson: Lesson) -> Result<Self> {
        let start = Self::in_lesson(&lesson, &[])?;
        Ok(Self { lesson: Some(Box::new(lesson)), ..start })
    }

    /// Of the moment that a link has led to.
    pub fn of_link(life: Saved) -> Result<Self> {
        Self::of_save("linked".as_ref(), life)
    }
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
