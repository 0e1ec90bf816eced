//! The control for one value of a world, made from the declaration of its key.

use super::controls::Control;
use crate::config::{Key, KeyTable, Path, Setting, Value, ValueKind};
use crate::error::Result;
use egui::{Align, Id, Layout, Slider, TextEdit, Ui};

const BOX_WIDTH: f32 = 62.0;

/// Says so, instead, if a text is more than egui can lay out in a frame.
pub fn is_too_long(ui: &mut Ui, text: &str) -> bool {
    let too_long = text.len() > 200_000;
    if too_long {
        ui.label("This text is too long to edit here. Save the world as a file, and use an editor.");
    }
    too_long
}

/// Shows `value`, and gives another once the user has settled on it: a slider when it is let go,
/// and text at Enter or a click elsewhere, but not at Escape. A slider's reach is set by the `usual` value.
pub fn show(ui: &mut Ui, path: &Path, value: &Value, usual: &Value) -> Option<Result<Setting>> {
    let setting = read(path, &edit(ui, path, value, usual, None)?);
    (!setting.as_ref().is_ok_and(|setting| setting.value == *value)).then_some(setting)
}

/// As [`show`], but it gives what was entered, unchecked. An entry that was `refused` stays in its box, to be mended.
pub fn edit(ui: &mut Ui, path: &Path, value: &Value, usual: &Value, refused: Option<&str>) -> Option<String> {
    let key = path.key;
    let waits = if key.live { "" } else { "\nA change waits for Reinitialize." };
    let help = format!("{}\nAllowed: {}.\nIn a file: {path}{waits}", key.help, key.kind.allowed());
    let name = name(path);
    let control = Control::new(&name, &help);
    let id = ui.id().with(path.to_string());
    let current = || refused.map_or_else(|| value.bare(), Into::into);
    match (key.kind, value) {
        (_, Value::Flag(on)) => control.switch(ui, &mut { *on }).then(|| (!on).to_string()),
        (ValueKind::Choice(_) | ValueKind::Brain, _) => {
            labelled(ui, control, |ui| choice(ui, id, control, key.kind, value))
        }
        (ValueKind::Whole { .. } | ValueKind::Real { .. }, _) if key.name != "seed" => {
            labelled(ui, control, |ui| number(ui, id, control, key, value, usual, refused))
        }
        (ValueKind::Reward, Value::Whole(_)) => {
            labelled(ui, control, |ui| number(ui, id, control, key, value, usual, refused))
        }
        (ValueKind::Text | ValueKind::Genomes, _) if key.name != "title" => {
            let open = egui::CollapsingHeader::new(&name).id_salt(id).show(ui, |ui| {
                let current = Some(current()).filter(|current| !is_too_long(ui, current))?;
                text(ui, id, control, current, None)
            });
            control.explain(open.header_response);
            open.body_returned.flatten()
        }
        _ => labelled(ui, control, |ui| text(ui, id, control, current(), Some(f32::INFINITY))),
    }
}

/// What the field of `path` is called, under its heading.
pub fn name(path: &Path) -> String {
    let key = path.key.name.replace('_', " ");
    match (path.key.table, &path.region, &path.item) {
        (KeyTable::Plants, Some(_), _) => format!("{} {key}", path.food.as_deref().unwrap_or("plant")),
        (KeyTable::Forms, Some(region), _) => format!("{key} in {region}"),
        (KeyTable::Genes, _, Some(allele)) => format!("share of {allele}"),
        (_, _, Some(value)) => format!("step of {}", value.replace('_', " ")),
        _ => key,
    }
}

/// The value that was entered in the field of `path`.
pub fn read(path: &Path, entered: &str) -> Result<Setting> {
    match path.key.kind {
        ValueKind::Text if path.key.name != "title" => {
            Setting::typed(path.clone(), &Value::Text(entered.into()).to_string())
        }
        _ => Setting::typed(path.clone(), entered),
    }
}

fn labelled<T>(ui: &mut Ui, control: Control, field: impl FnOnce(&mut Ui) -> T) -> T {
    let row = |ui: &mut Ui| {
        let size = egui::vec2(118.0, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            control.label(ui);
        });
        field(ui)
    };
    ui.horizontal(row).inner
}

fn choice(ui: &mut Ui, id: Id, control: Control, kind: ValueKind, value: &Value) -> Option<String> {
    let current = value.bare();
    let menu = egui::ComboBox::from_id_salt(id).selected_text(&current).show_ui(ui, |ui| {
        let picked = |name: &String| ui.selectable_label(*name == current, name).clicked();
        kind.choices().into_iter().filter(picked).reduce(|first, _| first)
    });
    control.explain(menu.response);
    menu.inner.flatten()
}

fn amount(value: &Value) -> f64 {
    match *value {
        Value::Whole(number) => number as f64,
        Value::Real(number) => number,
        _ => 0.0,
    }
}

fn number(
    ui: &mut Ui,
    id: Id,
    control: Control,
    key: &Key,
    value: &Value,
    usual: &Value,
    refused: Option<&str>,
) -> Option<String> {
    let held = id.with("held");
    let mut shown = ui.data(|data| data.get_temp(held)).unwrap_or(amount(value));
    let slider = match key.kind {
        ValueKind::Whole { min, max } => {
            let least = if amount(usual) == 0.0 && max > 0 { 300.0 } else { 30.0 };
            let reach = (3.0 * amount(usual).abs()).max(amount(value).abs()).max(least);
            Slider::new(&mut shown, (-reach).max(min as f64)..=reach.min(max as f64)).integer()
        }
        ValueKind::Real { min, max } => {
            // A cost is far smaller than its limit.
            let min = min.max(-(3.0 * amount(usual).abs()).max(amount(value).abs()).max(3.0));
            let tiny = (f64::MIN_POSITIVE..0.03).contains(&amount(usual));
            Slider::new(&mut shown, min..=max).logarithmic(tiny).smallest_positive(1e-4)
        }
        ValueKind::Reward => {
            let reach = (3.0 * amount(usual).abs()).max(amount(value).abs()).max(30.0);
            Slider::new(&mut shown, -reach..=reach).integer()
        }
        _ => return None,
    };
    ui.spacing_mut().slider_width = ui.available_width() - BOX_WIDTH - 18.0;
    let slider = ui.add(slider.show_value(false).clamping(egui::SliderClamping::Edits));
    let slider = control.explain(slider);
    ui.data_mut(|data| match slider.dragged() {
        true => data.insert_temp(held, shown),
        false => data.remove::<f64>(held),
    });
    let typed = text(ui, id, control, refused.map_or_else(|| shown.to_string(), Into::into), Some(BOX_WIDTH));
    let settled = slider.drag_stopped() || slider.changed() && !slider.dragged();
    typed.or(settled.then(|| shown.to_string()))
}

/// The margin that makes one line of text as high as a button.
pub fn margin(ui: &Ui) -> egui::Margin {
    let spare = ui.spacing().interact_size.y - ui.text_style_height(&egui::TextStyle::Body);
    egui::Margin::symmetric(4, (spare / 2.0).ceil() as i8)
}

pub fn single_line<'a>(ui: &Ui, text: &'a mut String) -> TextEdit<'a> {
    TextEdit::singleline(text).margin(margin(ui))
}

/// A button that opens a box for the name of something new. `typed` is in that box while it is open, and is `example`
/// at first. Gives the name when it is confirmed; the caller closes the box once it has accepted the name.
pub fn ask_for_name(ui: &mut Ui, control: Control, example: &str, typed: &mut Option<String>) -> Option<String> {
    let id = ui.id().with(control.name);
    let Some(name) = typed else {
        if control.button(ui) {
            *typed = Some(example.into());
            ui.memory_mut(|memory| memory.request_focus(id));
            select_all(ui.ctx(), id, example);
        }
        return None;
    };
    let line = ui.add(single_line(ui, name).id(id).desired_width(f32::INFINITY));
    let is_entered = line.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let name = name.trim().to_owned();
    let row = ui.horizontal(|ui| {
        let is_confirmed = Control::new("Add", control.help).button(ui) || is_entered;
        if Control::new("Cancel", "Add nothing.").button(ui) {
            *typed = None;
        }
        is_confirmed.then_some(name)
    });
    if line.has_focus() {
        row.response.scroll_to_me(None);
    }
    row.inner
}

/// Selects the `text` of the box with this id, so that typing or pasting replaces it.
pub fn select_all(ctx: &egui::Context, id: Id, text: &str) {
    let (mut state, [first, last]) =
        (TextEdit::load_state(ctx, id).unwrap_or_default(), [0, text.chars().count()].map(egui::text::CCursor::new));
    state.cursor.set_char_range(Some(egui::text::CCursorRange::two(first, last)));
    state.store(ctx, id);
}

/// A line of text, which changes once the typing has ended.
pub fn line(ui: &mut Ui, control: Control, value: &mut String, width: f32) {
    if let Some(typed) = text(ui, ui.id().with(control.name), control, value.clone(), Some(width)) {
        *value = typed;
    }
}

/// One line of a `width`, or else several. Gives what was typed, once the typing has ended.
pub fn text(ui: &mut Ui, id: Id, control: Control, current: String, width: Option<f32>) -> Option<String> {
    let mut draft = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| current.clone());
    let edit = match width {
        Some(width) => single_line(ui, &mut draft).desired_width(width),
        None => TextEdit::multiline(&mut draft).code_editor().desired_width(f32::INFINITY),
    };
    let shown = edit.id(id.with("text")).show(ui);
    if shown.response.gained_focus() && width.is_some() {
        // Typing replaces the value, as in a spreadsheet.
        select_all(ui.ctx(), shown.response.id, &draft);
    }
    let response = control.explain(shown.response);
    let typing = response.has_focus();
    // An on-screen keyboard shrinks the panel, perhaps past the field.
    let (room, key) = (ui.clip_rect().height(), id.with("room"));
    if typing && ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(key, room), room)) != room {
        response.scroll_to_me(None);
    }
    let cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    ui.data_mut(|data| match typing {
        true => data.insert_temp(id, draft.clone()),
        false => data.remove::<String>(id),
    });
    (!typing && !cancelled && draft != current).then_some(draft)
}
