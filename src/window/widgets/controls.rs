//! Controls that cannot be made without a name and a tooltip, and numbers as people read them.

use egui::{Key, KeyboardShortcut, Modifiers, Order, Response, RichText, Ui, vec2};

use super::compact;
pub use super::tips::Tip;
use crate::window::platform::input;

/// A control's name, what it does, and its key.
#[derive(Clone, Copy)]
pub struct Control<'a> {
    pub name: &'a str,
    pub help: &'a str,
    shortcut: Option<KeyboardShortcut>,
}

impl<'a> Control<'a> {
    pub const fn new(name: &'a str, help: &'a str) -> Self {
        Self { name, help, shortcut: None }
    }

    pub const fn key(self, key: Key) -> Self {
        Self { shortcut: Some(KeyboardShortcut::new(Modifiers::NONE, key)), ..self }
    }

    /// With Ctrl, or Command on a Mac.
    pub const fn command_key(self, key: Key) -> Self {
        Self { shortcut: Some(KeyboardShortcut::new(Modifiers::COMMAND, key)), ..self }
    }

    /// Whether its key was pressed in this frame, and was not typed into a text.
    pub fn pressed(self, ctx: &egui::Context) -> bool {
        let Some(shortcut) = self.shortcut else {
            return false;
        };
        let elsewhere = input::is_typing(ctx) && shortcut.modifiers.is_none()
            || ctx.memory(|memory| memory.top_modal_layer().is_some());
        let exactly = |event: &egui::Event| {
            matches!(event, egui::Event::Key { key, pressed: true, modifiers, .. }
                if *key == shortcut.logical_key && modifiers.command == shortcut.modifiers.command && !modifiers.alt)
        };
        !elsewhere && ctx.input_mut(|input| input.events.iter().any(exactly) && input.consume_shortcut(&shortcut))
    }

    /// Gives `response` this control's tooltip, and scrolls to it when Tab reaches it.
    pub fn explain(self, response: Response) -> Response {
        if response.gained_focus() {
            response.scroll_to_me(None);
        }
        let tip = match self.shortcut {
            Some(key) => format!("{}\nKey: {}", self.help, response.ctx.format_shortcut(&key)),
            None => self.help.to_owned(),
        };
        response.tip(tip)
    }

    fn used(self, response: Response) -> bool {
        let response = self.explain(response);
        response.clicked() || response.enabled() && self.pressed(&response.ctx)
    }

    /// Shows a button, and says whether it or its key was pressed.
    pub fn button(self, ui: &mut Ui) -> bool {
        self.button_if(ui, true)
    }

    /// The same, greyed out unless `enabled`.
    pub fn button_if(self, ui: &mut Ui, enabled: bool) -> bool {
        self.used(ui.add_enabled(enabled, egui::Button::new(self.name).min_size(least_size(ui))))
    }

    /// The button that a newcomer should find first.
    pub fn main_button(self, ui: &mut Ui) -> bool {
        let text = RichText::new(self.name).color(ui.visuals().panel_fill);
        let button = egui::Button::new(text).fill(ui.visuals().hyperlink_color);
        self.used(ui.add(button.min_size(vec2(64.0, 0.0))))
    }

    /// An entry of a menu. Its key works only where [`Control::pressed`] is asked too.
    pub fn item(self, ui: &mut Ui) -> bool {
        self.item_if(ui, true)
    }

    /// The same, greyed out unless `enabled`.
    pub fn item_if(self, ui: &mut Ui, enabled: bool) -> bool {
        let key = self.shortcut.map(|key| ui.ctx().format_shortcut(&key)).unwrap_or_default();
        let clicked = self.explain(ui.add_enabled(enabled, egui::Button::new(self.name).shortcut_text(key))).clicked();
        if clicked {
            ui.close_menu();
        }
        clicked
    }

    /// A small button that shows a `sign`, and has its name in its tooltip.
    pub fn sign(self, ui: &mut Ui, sign: &str) -> bool {
        let help = format!("{}. {}", self.name, self.help);
        Control { name: sign, help: &help, shortcut: self.shortcut }.button(ui)
    }

    /// Shows a check box, and says whether it changed.
    pub fn switch(self, ui: &mut Ui, on: &mut bool) -> bool {
        self.switch_if(ui, true, on)
    }

    /// The same, greyed out unless `enabled`.
    pub fn switch_if(self, ui: &mut Ui, enabled: bool, on: &mut bool) -> bool {
        let changed = self.used(ui.add_enabled(enabled, egui::Checkbox::new(&mut { *on }, self.name)));
        *on ^= changed;
        changed
    }

    /// A button that stays lit while it is `on`. Says whether that changed.
    pub fn toggle(self, ui: &mut Ui, on: &mut bool) -> bool {
        let changed = self.used(ui.add(egui::Button::new(self.name).selected(*on).min_size(least_size(ui))));
        *on ^= changed;
        changed
    }

    /// One of several choices, of which `current` is lit. Says whether it was picked.
    pub fn choice<T: PartialEq>(self, ui: &mut Ui, current: &mut T, this: T) -> bool {
        let picked = self.used(selectable(ui, *current == this, self.name));
        if picked {
            *current = this;
        }
        picked
    }

    /// Its name alone, to stand before a field.
    pub fn label(self, ui: &mut Ui) {
        self.explain(ui.label(self.name));
    }

    /// A menu that opens from a button.
    pub fn menu(self, ui: &mut Ui, entries: impl FnOnce(&mut Ui)) {
        let parent = ui.layer_id();
        let menu = ui.menu_button(self.name, |ui| {
            // On a narrow screen a menu within a menu has no room beside it, and must lie over it.
            if parent.order == Order::Foreground {
                ui.ctx().set_sublayer(parent, ui.layer_id());
            }
            // Only a long entry on a narrow screen has to wrap.
            if compact::is_compact(ui.ctx()) && parent.order == Order::Foreground {
                // A wider one would open under the finger, whose tap would then pick an entry.
                ui.set_width(260.0);
            } else if compact::is_compact(ui.ctx()) {
                ui.set_min_width(260.0);
            } else {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            }
            entries(ui);
        });
        if menu.inner.is_none() {
            self.explain(menu.response);
        }
    }
}

/// A button for each choice. On a compact screen, where many would fill several rows, it is a list that drops down.
pub fn one_of<T: Copy + PartialEq>(ui: &mut Ui, current: &mut T, choices: &[(T, Control)]) {
    const MOST_COMPACT_BUTTONS: usize = 4;
    let buttons = |ui: &mut Ui, current: &mut T| {
        choices.iter().for_each(|&(this, control)| _ = control.choice(ui, current, this));
    };
    match choices.iter().find(|(this, _)| this == current) {
        Some((_, chosen)) if compact::is_compact(ui.ctx()) && choices.len() > MOST_COMPACT_BUTTONS => {
            let list = egui::ComboBox::from_id_salt(choices[0].1.name).selected_text(chosen.name).width(160.0);
            chosen.explain(
                list.height(0.6 * ui.ctx().screen_rect().height()).show_ui(ui, |ui| buttons(ui, current)).response,
            );
        }
        _ => buttons(ui, current),
    }
}

/// On a compact screen, even a short name must be wide enough for a finger.
fn least_size(ui: &Ui) -> egui::Vec2 {
    vec2(if compact::is_compact(ui.ctx()) { compact::FINGER } else { 0.0 }, 0.0)
}

/// A name that is lit while it is picked.
fn selectable(ui: &mut Ui, is_picked: bool, name: &str) -> Response {
    let font = egui::TextStyle::Button.resolve(ui.style());
    let width = ui.painter().layout_no_wrap(name.into(), font, egui::Color32::PLACEHOLDER).size().x;
    let usual = ui.spacing().button_padding.x;
    ui.spacing_mut().button_padding.x = usual.max(((least_size(ui).x - width) / 2.0).ceil());
    let response = ui.selectable_label(is_picked, name);
    ui.spacing_mut().button_padding.x = usual;
    response
}

/// Shows which control Tab has reached. Call it after all of them.
pub fn ring_focus(ctx: &egui::Context) {
    let focused = ctx.memory(|memory| memory.focused()).filter(|_| !input::is_typing(ctx));
    if let Some(control) = focused.and_then(|id| ctx.read_response(id)) {
        let stroke = egui::Stroke::new(2.0, ctx.style().visuals.warn_fg_color);
        ctx.layer_painter(control.layer_id).rect_stroke(control.interact_rect, 4.0, stroke, egui::StrokeKind::Middle);
    }
}

/// A small heading within a panel.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(RichText::new(title).size(15.0).strong());
}

/// A whole number with its thousands marked: `1,000,000`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}
