//! In the browser, uploads and downloads.

use std::io::Cursor;

use egui::Context;

use super::choice::Choice;
use crate::config::{NoFiles, SAVE_MAGIC, Source, World};
use crate::course::Lesson;
use crate::error::Result;
use crate::files::Saved;
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::platform::host::{self, Upload, check_limits};
use crate::window::start::Start;

/// The browser has dialogs of its own, and decides where a download goes.
#[derive(Default)]
pub struct Chooser {
    download: Option<Choice>,
    /// Whether the next file that is chosen is for the freezer.
    wants_genomes: bool,
}

impl Chooser {
    pub fn ask_to_open(&mut self) {
        self.wants_genomes = false;
        host::ask_for_upload();
    }

    pub fn ask_for_genomes(&mut self) {
        self.wants_genomes = true;
        host::ask_for_upload();
    }

    pub fn ask_to_write(&mut self, export: Export, name: &str) {
        self.download = Some(Choice::Write(export, Ok(export.file_name(name).into())));
    }

    pub fn was_declined(&self) -> bool {
        false
    }

    pub fn show(&mut self, _: &Context) -> Option<Choice> {
        self.download.take().or_else(|| {
            let Upload { name, bytes, was_dropped } = host::take_upload()?;
            // A dialog that is cancelled does not say so, and a world may be dropped on the page after that.
            if std::mem::take(&mut self.wants_genomes) && !was_dropped {
                return Some(Choice::Genomes(bytes.and_then(|bytes| Source::decode(&name, &bytes))));
            }
            Some(Choice::Open(Box::new(move || uploaded(&name, bytes?))))
        })
    }
}

fn uploaded(name: &str, bytes: Vec<u8>) -> Result<Start> {
    if bytes.starts_with(&SAVE_MAGIC) || name.to_lowercase().ends_with(".hexsave") {
        return Start::of_save(name.as_ref(), Saved::read(Cursor::new(bytes)).map_err(|error| error.within(name))?);
    }
    let source = Source::decode(name, &bytes)?;
    if Lesson::is_meant(&source.text) {
        return Start::of_lesson(Lesson::read(&source, check_limits)?);
    }
    let world = World::read(&source, &NoFiles)?;
    Start::of_document(Document::new(name.as_ref(), source.text, world))
}
