//! The values that evolve, critter by critter: their distribution over time, and the cloud of the living.

use egui::{CursorIcon, Stroke, Ui};

use super::{changes, choices, time_axis};
use crate::config::evolved_value;
use crate::picture::charts::values::{self, EvolvingValue};
use crate::picture::graphics::palette::Palette;
use crate::window::runner::Frame;
use crate::window::widgets::controls::Tip;
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::{self, Pen};

/// A click may miss a dot by so many points.
const FORGIVEN: f32 = 16.0;

/// Returns the tick to rewind to, if the user has clicked or dragged.
pub fn distribution(ui: &mut Ui, frame: &Frame, chosen: &mut usize, palette: &Palette) -> Option<u64> {
    let all = EvolvingValue::all_in(&frame.world);
    let names: Vec<_> = all.iter().map(|value| value.name(&frame.world)).collect();
    let value = *all.get(*chosen).or(all.first())?;
    let chart = values::distribution(value, &frame.world, frame.history.points(), palette);
    plots::legend(ui, |ui| {
        match &names[..] {
            [only] => drop(ui.small(format!("{only}:"))),
            _ => choices::buttons(ui, "Value", &names, chosen),
        }
        chart.curves.iter().for_each(|curve| plots::legend_entry(ui, curve.colour, false, &curve.name));
    });
    let strip = changes::allocate_strip(ui, frame.history.stages());
    let axes = plots::axes("history", [0.0, time_axis::end(frame)], [-0.04, 1.04]).show_grid(false);
    let shown = plots::with_words(axes, &chart.axis_words).show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    pen.chart(&chart);
    changes::draw(ui, &pen, strip, frame.history.stages(), palette);
    time_axis::rewind(&pen, shown.response, frame, palette, |_, _| ())
}

/// Returns the id of the critter whose dot was clicked. `axes` are places in `EVOLVABLE`.
pub fn cloud(ui: &mut Ui, frame: &Frame, axes: &mut [usize; 2], palette: &Palette) -> Option<u64> {
    let offered: Vec<_> =
        values::cloud_values(&frame.world).into_iter().map(|at| (at, values::words_for(at))).collect();
    let (chart, critters) = ui
        .horizontal_wrapped(|ui| {
            choices::axes(ui, &offered, axes);
            let cloud = values::cloud(&frame.living, *axes, &frame.world, palette);
            ui.small(cloud.0.notes.first().map_or("Click a dot.", String::as_str));
            cloud
        })
        .inner;
    let shown =
        plots::with_words(plots::axes("cloud", [-0.03, 1.03], [-0.06, 1.06]), &chart.axis_words).show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    pen.chart(&chart);
    let dots = || chart.dots.iter().map(|dot| pen.at(dot.at.0, dot.at.1)).zip(&critters);
    let ring = |at, ink| pen.painter.circle_stroke(at, 5.0, Stroke::new(2.0, colour(ink)));
    for (at, _) in dots().filter(|(_, one)| frame.watches.iter().any(|watch| watch.critter.id == one.id)) {
        ring(at, palette.accent);
    }

    let pointer = shown.response.interact_pointer_pos().or(shown.response.hover_pos())?;
    let near = dots().filter(|(at, _)| at.distance(pointer) <= FORGIVEN);
    let (at, critter) = near.min_by(|a, b| a.0.distance(pointer).total_cmp(&b.0.distance(pointer)))?;
    ring(at, palette.ink);
    let own = |(place, name): &(usize, String)| Some(format!("{name} {}", evolved_value(critter.values[*place]?)));
    let tip = format!("Critter {}: {}", critter.id, offered.iter().filter_map(own).collect::<Vec<_>>().join(", "));
    shown.response.on_hover_cursor(CursorIcon::PointingHand).tip(tip).clicked().then_some(critter.id)
}
