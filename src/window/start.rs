//! What a screen starts from: a run or a breeding, and the document behind it.

use std::path::Path;

use super::document::Document;
use super::platform::host;
use super::runner::Resumption;
use super::world_text::WorldText;
use crate::config::{Setting, World};
use crate::course::Lesson;
use crate::error::Result;
use crate::files::Saved;
use crate::sim::Run;
use crate::study::breed::BreedingRun;

/// Something to show, and the document behind it.
pub struct Start {
    pub document: Document,
    pub life: Saved,
    pub from_save: bool,
    /// For a kept run, which starts at tick 0: the way to where it was left.
    pub resumption: Option<Resumption>,
    /// The lesson that is to open beside it.
    pub lesson: Option<Box<Lesson>>,
}

impl Start {
    /// `world` is the document's, perhaps with other values.
    pub fn of_world(document: Document, world: World) -> Result<Self> {
        host::check_limits(&world)?;
        let life = match world.breed {
            Some(_) => Saved::Breeding(Box::new(BreedingRun::new(world)?)),
            None => {
                let text = WorldText::new(document.text.clone(), document.world.clone()).changed_into(&world);
                let mut run = Run::new(world)?;
                text.begin(&mut run)?;
                Saved::Run(Box::new(run))
            }
        };
        Ok(Self { document, life, from_save: false, resumption: None, lesson: None })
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
        Ok(Self { document, life, from_save: true, resumption: None, lesson: None })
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
