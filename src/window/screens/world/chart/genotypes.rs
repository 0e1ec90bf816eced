//! The genotypes of the living, beside those that Hardy and Weinberg expect.

use egui::Ui;

use super::choices;
use crate::picture::charts::genes::{self, GeneInPlace};
use crate::picture::graphics::palette::Palette;
use crate::window::runner::Frame;
use crate::window::widgets::plots::{self, Pen};

pub fn show(ui: &mut Ui, frame: &Frame, chosen: &mut usize, palette: &Palette) {
    let all = GeneInPlace::all_in(&frame.world);
    let names: Vec<_> = all.iter().map(|gene| gene.name(&frame.world)).collect();
    let Some(&subject) = all.get(*chosen).or(all.first()) else { return };
    let chart = genes::genotypes(subject, &frame.living.heritages, &frame.world, palette);
    plots::legend(ui, |ui| {
        choices::buttons(ui, "Gene", &names, chosen);
        chart.curves.iter().for_each(|curve| plots::legend_entry(ui, curve.colour, false, &curve.name));
    });
    chart.notes.iter().for_each(|note| drop(ui.small(note)));
    let axes = plots::axes("genotypes", [0.0, 1.0], [0.0, chart.ranges()[1].end * 1.05]);
    let shown = plots::with_words(axes, &chart.axis_words).show(ui, |_| ());
    Pen::new(ui, shown.transform).chart(&chart);
}
