//! The choice of what a chart is about.

use egui::{ComboBox, Ui};

use crate::window::widgets::controls::Control;

/// A button for each name, unless there is only one. They stand at the start of a legend's row.
pub fn buttons(ui: &mut Ui, title: &str, names: &[String], chosen: &mut usize) {
    if names.len() > 1 {
        ui.spacing_mut().interact_size.y = ui.ctx().style().spacing.interact_size.y;
        ui.label(format!("{title}: "));
        for (number, name) in names.iter().enumerate() {
            Control::new(name, "Show this in the chart.").choice(ui, chosen, number);
        }
        ui.spacing_mut().interact_size.y = 12.0;
        ui.add_space(8.0);
    }
}

/// A menu for what is across, and one for what is up.
pub fn axes<T: Copy + PartialEq>(ui: &mut Ui, offered: &[(T, String)], axes: &mut [T; 2]) {
    ui.horizontal(|ui| {
        for (axis, title) in axes.iter_mut().zip(["Across", "Up"]) {
            let (chosen, name) = offered.iter().find(|(one, _)| one == axis).unwrap_or(&offered[0]);
            *axis = *chosen;
            let control = Control::new(title, "What this axis counts.");
            control.label(ui);
            let menu = ComboBox::from_id_salt(title).selected_text(name).show_ui(ui, |ui| {
                for (one, name) in offered {
                    ui.selectable_value(axis, *one, name);
                }
            });
            control.explain(menu.response);
        }
    });
}
