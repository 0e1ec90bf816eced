//! The chart of one population against another.

use egui::Ui;

use super::choices;
use crate::picture::graphics::palette::Palette;
use crate::sim::Point;
use crate::window::runner::Frame;
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::{self, Pen};

/// `axes` are what is across and what is up: a species' index, or `None` for plants.
pub fn show(ui: &mut Ui, frame: &Frame, axes: &mut [Option<usize>; 2], palette: &Palette) {
    let species = frame.world.species_names().enumerate().map(|(index, name)| (Some(index), name.into()));
    choices::axes(ui, &[(None, "plants".into())].into_iter().chain(species).collect::<Vec<_>>(), axes);
    let counts = |point: &Point| axes.map(|axis| axis.map_or(point.plants(), |species| point.population(species)));
    let line: Vec<_> = frame.history.points().iter().take_while(|point| point.tick <= frame.tick).map(counts).collect();
    let [across, up] = [0, 1].map(|axis| [0.0, 1.1 * line.iter().map(|at| at[axis]).fold(1.0, f64::max)]);
    let shown = plots::axes("cycle", across, up).show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    pen.line(line.iter().copied(), 1.2, colour(palette.accent).gamma_multiply(0.7));
    pen.dot(line.last().copied(), colour(palette.ink));
}
