//! Picking one of the world's keys and typing values for it, and the rows and menus that the form is made of.

use egui::{Align, ComboBox, Layout, Ui};

use crate::config::{KeyTable, Path, Setting, Value, ValueKind, World};
use crate::window::screens::world::values;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;

const VALUES: &str = "Its values, as in 20,50,100 or 0..0.01:0.002 (first..last:step).";
pub const VARY: Control = Control::new("Vary", VALUES);
pub const VARY_ANOTHER: Control = Control::new("And vary", VALUES);
pub const CHANGE: Control = Control::new("But with", "One value that differs from that world's.");
const NO_KEY: &str = "nothing";
const LABEL_WIDTH: f32 = 66.0;

#[derive(Default)]
pub struct KeyChoice {
    key: Option<Path>,
    values: String,
}

impl KeyChoice {
    /// As for `--set` or `--vary`, if a key is picked.
    pub fn text(&self) -> Option<String> {
        Some(format!("{}={}", self.key.as_ref()?, self.values.trim()))
    }

    /// In a `living` world, only the keys that can change are offered.
    pub fn show(&mut self, ui: &mut Ui, control: Control, world: &World, living: bool) {
        let is_offered = |path: &Path| {
            let is_plain = matches!(
                path.key.kind,
                ValueKind::Whole { .. }
                    | ValueKind::Real { .. }
                    | ValueKind::Flag
                    | ValueKind::Choice(_)
                    | ValueKind::Brain
            );
            is_plain && (path.key.live || !living) && path.key.table != KeyTable::Top
        };
        let shown = self.key.as_ref().map_or(NO_KEY.into(), Path::label);
        let entries = |ui: &mut Ui, key: &mut Option<Path>| {
            let mut is_picked = Control::new(NO_KEY, "Leave every value as it is.").choice(ui, key, None);
            for path in values::groups(world).into_iter().flat_map(|(_, paths)| paths).filter(is_offered) {
                is_picked |= Control::new(&path.label(), path.key.help).choice(ui, key, Some(path.clone()));
            }
            is_picked
        };
        row(ui, control, |ui| {
            if menu(ui, control, &shown, |ui| entries(ui, &mut self.key)) {
                let suggested = self.key.as_ref().map(|path| suggestions(world, path)).unwrap_or_default();
                self.values = if control.name == CHANGE.name {
                    suggested.into_iter().take(1).collect()
                } else {
                    suggested.join(",")
                };
            }
            if self.key.is_some() {
                field::line(ui, control, &mut self.values, ui.available_width() - 12.0);
            }
        });
    }
}

/// The value that a key has, and others to compare it with.
fn suggestions(world: &World, path: &Path) -> Vec<String> {
    let value = world.get(path).unwrap_or_else(path.key.default);
    let others = match value {
        Value::Flag(on) => vec![(!on).to_string()],
        Value::Whole(0) => vec!["5".into(), "-5".into()],
        Value::Whole(number) => vec![(number / 2).to_string(), (number * 2).to_string()],
        Value::Real(0.0) => vec!["0.01".into(), "-0.01".into()],
        Value::Real(number) => vec![(number / 2.0).to_string(), (number * 2.0).to_string()],
        _ => path.key.kind.choices(),
    };
    let is_allowed = |other: &String| Setting::typed(path.clone(), other).is_ok_and(|other| other.value != value);
    [value.bare()].into_iter().chain(others.into_iter().filter(is_allowed)).collect()
}

/// Controls after a label, whose width all rows share.
pub fn row<T>(ui: &mut Ui, label: Control, controls: impl FnOnce(&mut Ui) -> T) -> T {
    let row = |ui: &mut Ui| {
        let size = egui::vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            label.label(ui);
        });
        controls(ui)
    };
    ui.horizontal(row).inner
}

/// A drop-down list. `entries` says whether one was picked, and so does this.
pub fn menu(ui: &mut Ui, control: Control, shown: &str, entries: impl FnOnce(&mut Ui) -> bool) -> bool {
    let list = ComboBox::from_id_salt(control.name).selected_text(shown).width(140.0).height(380.0).truncate();
    let list = list.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        entries(ui)
    });
    let is_picked = list.inner == Some(true);
    // Only a click closes it by itself. The keyboard goes on from the list's button.
    if is_picked && !ui.input(|input| input.pointer.any_released()) {
        ui.memory_mut(|memory| memory.close_popup());
        list.response.request_focus();
    }
    control.explain(list.response);
    is_picked
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggestions_begin_with_the_present_value_and_stay_in_range() {
        let world = World::built_in("evol1").unwrap().set(["mate_cost=-20", "mutation_rate=0"]).unwrap();
        let suggested = |key| suggestions(&world, &Path::parse(key, false).unwrap()).join(",");
        assert_eq!(suggested("mate_cost"), "-20,-10,-40");
        assert_eq!(suggested("mutation_rate"), "0.0,0.01");
        assert_eq!(suggested("replace"), "weakest,random");
    }
}
