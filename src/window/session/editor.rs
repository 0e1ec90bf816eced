//! Change props, and the three ways to the world's text: its file, a watch on that, and an editor.

use std::path::Path;
use std::time::{Duration, SystemTime};

use egui::{Context, Id, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::Session;
use super::side::Tab;
use crate::error::{Error, Result};
use crate::window::app::Shell;
use crate::window::controls::Control;
use crate::window::document::Document;
use crate::window::export::Export;
use crate::window::runner::Command;
use crate::window::worker::now;
use crate::window::{field, host};

/// Seconds between looks at a watched file. It is applied once it has stood still from one to the next.
const GLANCE: f64 = 0.4;

#[derive(Default)]
pub struct Editor {
    /// What has been typed and not yet applied.
    draft: Option<String>,
}

impl Editor {
    pub fn has_draft(&self) -> bool {
        self.draft.is_some()
    }
}

#[derive(Clone, Default)]
pub struct FileWatch {
    next: f64,
    seen: Option<(SystemTime, u64)>,
    handled: Option<(SystemTime, u64)>,
}

impl FileWatch {
    /// Whether the file has been saved anew, and then left alone.
    fn has_settled(&mut self, path: &Path) -> bool {
        if now() < self.next {
            return false;
        }
        self.next = now() + GLANCE;
        let stamp = std::fs::metadata(path).and_then(|about| Ok((about.modified()?, about.len()))).ok();
        let still = std::mem::replace(&mut self.seen, stamp) == stamp;
        still && stamp.is_some() && std::mem::replace(&mut self.handled, stamp) != stamp
    }
}

/// Half a world file is often a valid one, which would put defaults in place of all that it lacks.
fn looks_cut_short(old: &str, new: &str) -> bool {
    fn keys(text: &str) -> impl Iterator<Item = &str> {
        let stating = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        stating.filter_map(|line| Some(line.split_once('=')?.0.trim()))
    }
    let last = keys(old).last();
    let times = |text| keys(text).filter(|&key| Some(key) == last).count();
    times(new) < times(old) || old.ends_with('\n') && !new.ends_with('\n') && old.trim_end() != new
}

impl Session {
    pub(super) fn change_props(&mut self, shell: &mut Shell) {
        let text = match (&self.document.path, &self.editor.draft) {
            (_, Some(_)) => return self.apply_draft(shell),
            (None, None) if self.outlook.side.tab != Tab::Text => return self.offering_copy = true,
            _ => self.document.current_text(),
        };
        self.adopt(text.and_then(|text| self.document.with_text(text)), shell);
    }

    fn adopt(&mut self, document: Result<Document>, shell: &mut Shell) {
        let checked = document.and_then(|document| host::check_limits(&document.world).map(|()| document));
        if let Some(document) = shell.notices.check(checked) {
            self.runner.send(Command::ChangeProps(Box::new(document.world.clone())));
            self.document = document;
        }
    }

    fn apply_draft(&mut self, shell: &mut Shell) {
        let Some(draft) = self.editor.draft.clone() else { return };
        let applied = self.document.with_text(draft).and_then(|document| {
            if self.document.current_text().is_ok_and(|text| text != self.document.text) {
                return Err(Error::input(format!(
                    "{} has been changed elsewhere since you began typing here. Copy what you need, then press Revert.",
                    self.document.location().display()
                )));
            }
            document.path.iter().try_for_each(|path| host::write_text(path, &document.text)).map(|()| document)
        });
        self.editor.draft.take_if(|_| applied.is_ok());
        self.adopt(applied, shell);
    }

    /// Writes the world with the values that were changed by hand.
    pub(super) fn write_world(&mut self, path: &Path) -> Result<()> {
        let typed = self.editor.draft.clone().filter(|_| self.document.path.is_none());
        let document = typed.map_or_else(|| Ok(self.document.clone()), |text| self.document.with_text(text))?;
        let mut document = document.rewritten(&self.frame.by_hand)?;
        document.write_to(path)?;
        self.editor.draft.take_if(|_| self.document.path.is_none());
        self.document = document;
        Ok(())
    }

    pub(super) fn text(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let has_file = self.document.path.is_some();
        ui.horizontal_wrapped(|ui| {
            let apply = if has_file { "Save and change props" } else { "Apply: Change props" };
            if Control::new(apply, "Give these values to the living critters.").button_if(ui, self.editor.has_draft()) {
                self.apply_draft(shell);
            }
            if Control::new("Revert", "Throw away what you have typed here.").button_if(ui, self.editor.has_draft()) {
                self.editor.draft = None;
                if self.document.current_text().is_ok_and(|text| text != self.document.text) {
                    self.change_props(shell);
                }
            }
        });
        self.file_watch_switch(ui);
        ui.add(egui::Label::new(RichText::new(self.document.location().to_string_lossy()).weak()).truncate());
        if field::is_too_long(ui, &self.document.text) {
            return;
        }
        let mut text = self.editor.draft.clone().unwrap_or_else(|| self.document.text.clone());
        let area = ScrollArea::vertical().id_salt("text").auto_shrink(false);
        let editor =
            TextEdit::multiline(&mut text).code_editor().desired_width(f32::INFINITY).min_size(ui.available_size());
        if area.show(ui, |ui| ui.add(editor)).inner.changed() {
            self.editor.draft = (text != self.document.text).then_some(text);
        }
    }

    pub(super) fn file_watch_switch(&mut self, ui: &mut Ui) {
        let help = "Do Change props whenever the world file is saved in an editor.";
        let mut on = self.outlook.file_watch.is_some();
        if self.document.path.is_some() && Control::new("Apply the file when it is saved", help).switch(ui, &mut on) {
            self.outlook.file_watch = on.then(FileWatch::default);
        }
    }

    pub(super) fn attend_to_file(&mut self, ctx: &Context, shell: &mut Shell) {
        if let (Some(watch), Some(path)) = (&mut self.outlook.file_watch, &self.document.path) {
            ctx.request_repaint_after(Duration::from_secs_f64(GLANCE + 0.05));
            match watch.has_settled(path).then(|| self.document.current_text()) {
                Some(Ok(text)) if text == self.document.text => {}
                Some(Ok(text)) if looks_cut_short(&self.document.text, &text) => shell.notices.warn(format!(
                    "{} has lost its end, so it may be half-written. If it is whole, press Change props.",
                    path.display()
                )),
                Some(text) => self.adopt(text.and_then(|text| self.document.with_text(text)), shell),
                None => {}
            }
        }
        if self.offering_copy && !host::HAS_FILES {
            (self.offering_copy, self.outlook.side.tab) = (false, Tab::Text);
            shell.theme.has_side_panel = true;
            shell.notices.tell("Edit the world's text on the left, then press Change props.");
        } else if self.offering_copy {
            let offer = Modal::new(Id::new("copy")).show(ctx, |ui| self.offer_copy(ui, shell));
            self.offering_copy = !(offer.inner || offer.should_close());
        }
    }

    /// Says whether the user has answered.
    fn offer_copy(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        ui.set_max_width(400.0);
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
                (self.outlook.side.tab, shell.theme.has_side_panel) = (Tab::Text, true);
            }
            Control::new("Cancel", "Change nothing.").button(ui) || copy || here
        };
        ui.horizontal(buttons).inner
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_cut_anywhere_is_not_taken_for_whole() {
        let old = "[plants]\ncount = 100\n\n[critters]\nmate_cost = -20\ncount = 60\n";
        let new = old.replace("-20", "-15");
        assert!(!looks_cut_short(old, &new));
        assert!(!looks_cut_short(old, &old.replace("mate_cost = -20\n", "")));
        assert!((0..new.len()).all(|end| looks_cut_short(old, &new[..end])));
    }
}
