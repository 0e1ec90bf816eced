//! The Text tab, and the two controls that take a text: Change props and Reinitialize.

use std::path::Path;

use egui::{Align2, Context, Id, Margin, Modal, RichText, ScrollArea, TextEdit, TextStyle, Ui, pos2};

use super::Session;
use super::panels::TEXT;
use crate::config::World;
use crate::error::{Error, Result};
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::platform::host;
use crate::window::runner::{Command, Loaded};
use crate::window::shell::Shell;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;
use crate::window::world_text::{WorldText, rewrite, values_unlike};

/// What has been typed under Text and is not yet the run's text.
#[derive(Default)]
pub struct Editor {
    typed: Option<String>,
    /// What has gone to the runner. It comes back if the runner refuses it.
    sent: Option<String>,
    /// The typing that a save holds, and that which a save is being written with.
    saved: Option<String>,
    saving: Option<String>,
}

impl Editor {
    pub fn with_unsaved(typed: Option<String>) -> Self {
        Self { typed, ..Self::default() }
    }

    pub fn with_saved(typed: Option<String>) -> Self {
        Self { saved: typed.clone(), typed, ..Self::default() }
    }

    pub fn typed(&self) -> Option<&str> {
        self.typed.as_deref()
    }

    pub fn is_unsaved(&self) -> bool {
        self.typed.is_some() && self.typed != self.saved
    }

    /// Gives the typing that is to go into a file.
    pub fn before_writing(&mut self, export: Export) -> Option<String> {
        self.saving = self.typed.clone().filter(|_| export == Export::Save);
        self.saving.clone()
    }

    pub fn after_writing(&mut self) {
        self.saved = self.saving.take().or(self.saved.take());
    }

    pub fn after_failure(&mut self) {
        (self.typed, self.saving) = (self.typed.take().or(self.sent.take()), None);
    }

    /// The runner has taken what it was sent. Says whether there was anything.
    pub fn after_success(&mut self) -> bool {
        self.sent.take().is_some()
    }

    /// Writes into the typing what has changed elsewhere, so that applying it does not bring old values back.
    /// A value that has been typed over stays.
    pub fn follow(&mut self, old: &World, new: &World, location: &Path) {
        let Some(typed) = &mut self.typed else { return };
        let mut changes = values_unlike(new, old);
        if let Ok(world) = host::parse(typed, location) {
            changes.retain(|setting| world.get(&setting.path) == old.get(&setting.path));
        }
        if let Ok(rewritten) = rewrite::with_settings(typed, &changes) {
            *typed = rewritten;
        }
    }
}

impl Session {
    /// The run's text. Without a file of its own, it cannot name others.
    fn run_text(&self) -> String {
        match self.document.path {
            Some(_) => self.frame.text.text.clone(),
            None => self.frame.text.standalone(),
        }
    }

    pub(super) fn change_props(&mut self, shell: &mut Shell) {
        let loaded = match (&self.document.path, self.editor.typed.clone()) {
            (_, Some(typed)) => self.take_typed(typed),
            (Some(_), None) => self.read_file(),
            (None, None) if self.outlook.side.shows(TEXT) => {
                Ok(Box::new(Loaded { text: WorldText::clone(&self.frame.text), before: None, is_edited: false }))
            }
            (None, None) => return self.offering_copy = true,
        };
        self.send_props(loaded, shell);
    }

    pub(super) fn send_props(&mut self, loaded: Result<Box<Loaded>>, shell: &mut Shell) {
        if let Some(loaded) = shell.notices.check(loaded) {
            self.runner.send(Command::ChangeProps(loaded));
        }
    }

    pub(super) fn reinitialize(&mut self, shell: &mut Shell) {
        let typed = self.editor.typed.clone().map(|typed| self.take_typed(typed));
        if let Some(typed) = shell.notices.check(typed.transpose()) {
            self.runner.send(Command::Reinitialize(typed));
        }
    }

    pub(super) fn read_file(&mut self) -> Result<Box<Loaded>> {
        let file = self.document.with_text(self.document.current_text()?)?;
        let text = WorldText::new(file.text.clone(), file.world.clone());
        let before = std::mem::replace(&mut self.document, file);
        self.outlook.file_watch.iter_mut().for_each(|watch| watch.has_read(&self.document));
        Ok(Box::new(Loaded { is_edited: text.text != before.text, text, before: Some(before.world) }))
    }

    /// Checks what has been typed, and saves it to the world's file if there is one.
    fn take_typed(&mut self, typed: String) -> Result<Box<Loaded>> {
        let file = self.document.with_text(typed)?;
        if let Some(path) = &file.path {
            if self.document.current_text().is_ok_and(|text| text != self.document.text) {
                return Err(Error::input(format!(
                    "{} has been changed elsewhere since you began typing here. Copy what you need, then press Revert.",
                    path.display()
                )));
            }
            host::write_text(path, &file.text)?;
            self.document = file.clone();
            self.outlook.file_watch.iter_mut().for_each(|watch| watch.has_read(&file));
        }
        self.editor.sent = self.editor.typed.take();
        Ok(Box::new(Loaded { text: WorldText::new(file.text, file.world), before: None, is_edited: true }))
    }

    /// Writes the world as Text shows it.
    pub(super) fn write_world(&mut self, path: &Path) -> Result<()> {
        let mut file = match self.editor.typed.clone() {
            Some(typed) => self.document.with_text(typed)?,
            None => Document { text: self.run_text(), world: self.frame.text.world.clone(), ..self.document.clone() },
        };
        file.write_to(path)?;
        self.editor.saved = self.editor.typed.clone();
        self.outlook.file_watch.iter_mut().for_each(|watch| watch.has_read(&file));
        self.document = file;
        Ok(())
    }

    pub(super) fn text(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (has_file, has_typed) = (self.document.path.is_some(), self.editor.typed.is_some());
        ui.horizontal_wrapped(|ui| {
            let apply = if has_file { "Save and change props" } else { "Apply: Change props" };
            if Control::new(apply, "Give these values to the living critters.").button_if(ui, has_typed) {
                self.change_props(shell);
            }
            if Control::new("Revert", "Throw away what you have typed here.").button_if(ui, has_typed) {
                self.editor.typed = None;
                if self.document.current_text().is_ok_and(|text| text != self.document.text) {
                    self.change_props(shell);
                }
            }
        });
        self.file_watch_switch(ui);
        ui.add(egui::Label::new(RichText::new(self.document.location().to_string_lossy()).weak()).truncate());
        if field::is_too_long(ui, &self.frame.text.text) {
            return;
        }
        let applied = self.editor.sent.clone().unwrap_or_else(|| self.run_text());
        let mut text = self.editor.typed.clone().unwrap_or_else(|| applied.clone());
        if ScrollArea::vertical().id_salt("text").auto_shrink(false).show(ui, |ui| numbered(ui, &mut text)).inner {
            self.editor.typed = (text != applied).then_some(text);
        }
    }

    /// After Change props on a world without a file.
    pub(super) fn offer_a_file(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.offering_copy && !host::HAS_FILES {
            self.offering_copy = false;
            self.outlook.side.open(TEXT);
            shell.notices.tell("Edit the world's text under Text, then press Change props.");
        } else if self.offering_copy {
            let offer = Modal::new(Id::new("copy")).show(ctx, |ui| self.offer_copy(ui, shell));
            self.offering_copy = !(offer.inner || offer.should_close());
        }
    }

    /// Says whether the user has answered.
    fn offer_copy(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        ui.set_max_width((ui.ctx().screen_rect().width() - 40.0).min(400.0));
        ui.heading("This world has no file to edit");
        ui.label("Save a copy and work on that: change it in any editor, then press Change props to try it on these very critters.");
        ui.add_space(6.0);
        let buttons = |ui: &mut Ui| {
            let copy =
                Control::new("Save a copy…", "Save this world as a file, and use that from now on.").main_button(ui);
            let here = Control::new("Edit it here", "Edit the world's text in this window.").button(ui);
            if copy {
                shell.chooser.ask_to_write(Export::World, &self.document.name);
            } else if here {
                self.outlook.side.open(TEXT);
            }
            Control::new("Cancel", "Change nothing.").button(ui) || copy || here
        };
        ui.horizontal_wrapped(buttons).inner
    }
}

/// An editor with the number of each line beside it, since errors name lines. Says whether the text changed.
fn numbered(ui: &mut Ui, text: &mut String) -> bool {
    let font = TextStyle::Monospace.resolve(ui.style());
    let digits = (text.lines().count() + 1).to_string().len().max(2);
    let gutter = digits as f32 * ui.fonts(|fonts| fonts.glyph_width(&font, '0')) + 12.0;
    let editor =
        TextEdit::multiline(text).code_editor().margin(Margin { left: gutter as i8, ..Margin::symmetric(4, 2) });
    let shown = editor.desired_width(f32::INFINITY).min_size(ui.available_size()).show(ui);
    let rows = &shown.galley.rows;
    // A long line is wrapped into several rows.
    let first_rows = (0..rows.len()).filter(|&row| row == 0 || rows[row - 1].ends_with_newline);
    for (line, row) in first_rows.enumerate() {
        let corner = pos2(shown.galley_pos.x - 8.0, shown.galley_pos.y + rows[row].min_y());
        if ui.clip_rect().y_range().expand(rows[row].height()).contains(corner.y) {
            ui.painter().text(corner, Align2::RIGHT_TOP, line + 1, font.clone(), ui.visuals().weak_text_color());
        }
    }
    shown.response.changed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_takes_up_values_that_are_set_meanwhile_unless_it_has_its_own() {
        let Document { text, world, .. } = Document::built_in("evol1").unwrap();
        let typed = text.replace("count = 60", "count = 20");
        let mut editor = Editor::with_unsaved(Some(typed.clone()));
        editor.follow(&world, &world.set(["mate_cost=-7", "critters.count=80"]).unwrap(), "mine.toml".as_ref());
        assert_eq!(editor.typed(), Some(&*typed.replace("mate_cost = -20", "mate_cost = -7")));
    }
}
