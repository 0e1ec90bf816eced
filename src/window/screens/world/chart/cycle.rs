//! The chart of one population against another.

use egui::{ComboBox, Ui};

use crate::picture::palette::Palette;
use crate::sim::Point;
use crate::window::runner::Frame;
use crate::window::widgets::controls::Control;
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::{self, Pen};

/// `axes` are what is across and what is up: a species' index, or `None` for plants.
pub fn show(ui: &mut Ui, frame: &Frame, axes: &mut [Option<usize>; 2], palette: &Palette) {
    let species = frame.world.species();
    ui.horizontal(|ui| {
        for (axis, title) in axes.iter_mut().zip(["Across", "Up"]) {
            axis.take_if(|index| *index >= species.len());
            let control = Control::new(title, "What this axis counts.");
            control.label(ui);
            let name = axis.map_or("plants", |index| &species[index].name);
            let menu = ComboBox::from_id_salt(title).selected_text(name).show_ui(ui, |ui| {
                ui.selectable_value(axis, None, "plants");
                for (index, species) in species.iter().enumerate() {
                    ui.selectable_value(axis, Some(index), &*species.name);
                }
            });
            control.explain(menu.response);
        }
    });
    let counts = |point: &Point| axes.map(|axis| axis.map_or(point.plants(), |species| point.population(species)));
    let line: Vec<_> = frame.history.points().iter().take_while(|point| point.tick <= frame.tick).map(counts).collect();
    let [across, up] = [0, 1].map(|axis| [0.0, 1.1 * line.iter().map(|at| at[axis]).fold(1.0, f64::max)]);
    let shown = plots::axes("cycle", across, up).show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    pen.line(line.iter().copied(), 1.2, colour(palette.accent).gamma_multiply(0.7));
    pen.dot(line.last().copied(), colour(palette.ink));
}
