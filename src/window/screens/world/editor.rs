//! The Text tab, and the two controls that take a text: Change props and Reinitialize.

use std::path::Path;

use egui::{Align2, Context, Id, Margin, Modal, RichText, TextEdit, TextStyle, Ui, pos2};

use super::file_watch::FileWatch;
use super::placement::TEXT;
use super::view::{Request, View};
use crate::config::World;
use crate::error::Result;
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::platform::host;
use crate::window::runner::Loaded;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;
use crate::window::widgets::layout::scrolled;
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
    /// Whether to offer a file, for a world that has none.
    pub offers_copy: bool,
    /// What Revert has thrown away, and what Undo has put aside to bring that back. The latest is last.
    reverted: Vec<Typing>,
    undone: Vec<Typing>,
}

/// What was typed at some time.
struct Typing {
    typed: Option<String>,
    /// How many changes of the run could be undone then. Any later ones are undone first.
    run_depth: usize,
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

    /// Checks what has been typed, if anything has, and saves it to the world's file if there is one.
    pub fn take_typed(&mut self, document: &mut Document) -> Result<Option<Box<Loaded>>> {
        let Some(typed) = self.typed.clone() else { return Ok(None) };
        let file = match document.path {
            Some(_) => document.save_text(typed).map(|()| document.clone())?,
            None => document.with_text(typed)?,
        };
        self.sent = self.typed.take();
        Ok(Some(Box::new(Loaded { text: WorldText::new(file.text, file.world), before: None, is_edited: true })))
    }

    pub fn revert(&mut self, run_depth: usize) {
        self.reverted.push(Typing { typed: self.typed.take(), run_depth });
        self.undone.clear();
    }

    pub fn undo_depth(&self) -> usize {
        self.reverted.len()
    }

    /// Undoes Revert if that came after the run's last change, and says whether it did.
    pub fn undo(&mut self, run_depth: usize) -> bool {
        let Some(old) = self.reverted.pop_if(|old| old.run_depth >= run_depth) else { return false };
        self.undone.push(Typing { typed: std::mem::replace(&mut self.typed, old.typed), run_depth });
        true
    }

    pub fn can_redo(&self, run_depth: usize) -> bool {
        self.undone.last().is_some_and(|last| last.run_depth == run_depth)
    }

    pub fn redo(&mut self, run_depth: usize) -> bool {
        let Some(new) = self.undone.pop_if(|last| last.run_depth == run_depth) else { return false };
        self.reverted.push(Typing { typed: std::mem::replace(&mut self.typed, new.typed), run_depth });
        true
    }

    /// Writes the world as Text shows it, to a file that is the document's from then on.
    pub fn write_world(&mut self, document: &mut Document, applied: &WorldText, path: &Path) -> Result<()> {
        let mut file = match self.typed.clone() {
            Some(typed) => document.with_text(typed)?,
            None => Document { text: shown_text(document, applied), world: applied.world.clone(), ..document.clone() },
        };
        file.write_to(path)?;
        (self.saved, *document) = (self.typed.clone(), file);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View, file_watch: &mut FileWatch) {
        let (has_file, has_typed) = (view.document.path.is_some(), self.typed.is_some());
        ui.horizontal_wrapped(|ui| {
            let apply = if has_file { "Save and change props" } else { "Apply: Change props" };
            if Control::new(apply, "Give these values to the living critters.").button_if(ui, has_typed) {
                view.send(Request::ChangeProps);
            }
            if Control::new("Revert", "Throw away what you have typed here. It can be undone.").button_if(ui, has_typed)
            {
                view.send(Request::Revert);
            }
        });
        file_watch.switch(ui, view.document);
        ui.add(egui::Label::new(RichText::new(view.document.location().to_string_lossy()).weak()).truncate());
        if field::is_too_long(ui, &view.frame.text.text) {
            return;
        }
        let applied = self.sent.clone().unwrap_or_else(|| shown_text(view.document, &view.frame.text));
        let mut text = self.typed.clone().unwrap_or_else(|| applied.clone());
        if scrolled(ui, "text", |ui| numbered(ui, &mut text)) {
            self.typed = (text != applied).then_some(text);
        }
    }

    /// After Change props on a world without a file.
    pub fn offer_a_file(&mut self, ctx: &Context, view: &mut View) {
        if self.offers_copy && !host::HAS_FILES {
            self.offers_copy = false;
            view.send(Request::OpenTab(TEXT));
            view.shell.notices.tell("Edit the world's text under Text, then press Change props.");
        } else if self.offers_copy {
            let offer = Modal::new(Id::new("copy")).show(ctx, |ui| offer_copy(ui, view));
            self.offers_copy = !(offer.inner || offer.should_close());
        }
    }
}

/// The run's text. Without a file of its own, it cannot name others.
fn shown_text(document: &Document, text: &WorldText) -> String {
    if document.path.is_some() { text.text.clone() } else { text.standalone() }
}

/// Says whether the user has answered.
fn offer_copy(ui: &mut Ui, view: &mut View) -> bool {
    ui.set_max_width((ui.ctx().screen_rect().width() - 40.0).min(400.0));
    ui.heading("This world has no file to edit");
    ui.label("Save a copy and work on that: change it in any editor, then press Change props to try it on these very critters.");
    ui.add_space(6.0);
    let buttons = |ui: &mut Ui| {
        let copy = Control::new("Save a copy…", "Save this world as a file, and use that from now on.").main_button(ui);
        let here = Control::new("Edit it here", "Edit the world's text in this window.").button(ui);
        if copy {
            view.shell.chooser.ask_to_write(Export::World, &view.document.name);
        } else if here {
            view.send(Request::OpenTab(TEXT));
        }
        Control::new("Cancel", "Change nothing.").button(ui) || copy || here
    };
    ui.horizontal_wrapped(buttons).inner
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
