//! The fields in which a student writes.

use egui::{Id, RichText, TextEdit, Ui};

use crate::course::MOST_LETTERS;
use crate::window::widgets::field;

/// A field of several lines under what it asks.
pub fn paragraph(ui: &mut Ui, id: Id, asked: &str, hint: &str, text: &mut String) {
    ui.label(RichText::new(asked).strong());
    show(ui, TextEdit::multiline(text).id(id).hint_text(hint).desired_rows(4).char_limit(MOST_LETTERS));
    if text.chars().count() >= MOST_LETTERS {
        ui.colored_label(
            ui.visuals().warn_fg_color,
            format!("This field is full: it holds {MOST_LETTERS} characters."),
        );
    }
}

pub fn line(ui: &mut Ui, id: Id, asked: &str, hint: &str, text: &mut String) {
    ui.label(RichText::new(asked).strong());
    show(ui, field::single_line(ui, text).id(id).hint_text(hint).char_limit(100));
}

fn show(ui: &mut Ui, edit: TextEdit) {
    let field = ui.add(edit.desired_width(f32::INFINITY));
    // An on-screen keyboard makes the panel lower just after the field has taken the focus.
    let (key, height) = (field.id.with("height"), ui.clip_rect().height());
    let has_shrunk = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, height), height)) > height;
    if field.gained_focus() || field.has_focus() && has_shrunk {
        field.scroll_to_me(None);
    }
}

/// What she has written and can no longer change.
pub fn quoted(ui: &mut Ui, text: &str) {
    if !text.trim().is_empty() {
        egui::Frame::group(ui.style()).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(text.trim());
        });
    }
}
