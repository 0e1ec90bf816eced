//! How the breeding is going: best and mean by generation, and island by island.

use egui::{Color32, Sense, Stroke, Ui, vec2};

use super::breeder::{Pick, Status};
use crate::lab::breed::{Leader, Measure, Point, partner};
use crate::picture::palette::Palette;
use crate::window::controls::{Control, Tip, grouped};
use crate::window::paint::colour;
use crate::window::plots::{self, Pen};

/// More islands than this would only make the list slow.
const ISLANDS_SHOWN: usize = 64;

fn inks(palette: &Palette) -> [Color32; 2] {
    [0, 1].map(|series| colour(palette.series(series)))
}

fn highest(points: &[Point]) -> f64 {
    points.iter().map(|point| point.best.max(point.mean)).reduce(f64::max).filter(|&most| most > 0.0).unwrap_or(1.0)
}

/// Returns the generation that was clicked.
pub(crate) fn chart(ui: &mut Ui, status: &Status, measure: Measure, pick: Pick, palette: &Palette) -> Option<Leader> {
    let ([best, mean], history) = (inks(palette), &status.history);
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        ui.strong(measure.name);
        ui.colored_label(best, "— best");
        ui.colored_label(mean, "- - mean");
        ui.add(egui::Label::new(egui::RichText::new("by generation; click one to watch its best").weak()).truncate());
    });
    let top = highest(history) * 1.1;
    let plot = plots::axes("generations", [0.0, status.generation.max(10) as f64 * 1.02], [0.0, top]).show(ui, |_| ());
    let pen = Pen::new(ui, plot.transform);
    let upright =
        |generation: u64, ink| pen.line([0.0, top].into_iter().map(|y| [generation as f64, y]), 1.0, colour(ink));
    if let Pick::Leader(Leader::Generation(generation)) = pick {
        upright(generation, palette.accent);
    }
    pen.dashes(history.iter().map(|point| [point.generation as f64, point.mean]), 1.5, mean);
    pen.line(history.iter().map(|point| [point.generation as f64, point.best]), 2.0, best);
    let last = history.last()?;
    pen.painter.circle_filled(pen.at(last.generation as f64, last.best), 3.0, best);

    let pointed = plot.transform.value_from_position(plot.response.hover_pos()?).x.round() as u64;
    let point = history.iter().min_by_key(|point| point.generation.abs_diff(pointed))?;
    upright(point.generation, palette.muted);
    let tip = format!(
        "Generation {}: best {}, mean {}",
        grouped(point.generation),
        measure.show(point.best),
        measure.show(point.mean)
    );
    plot.response.tip(tip).clicked().then_some(Leader::Generation(point.generation))
}

/// A row for each island: a bar to its best, with a notch at its mean. Returns the one that was clicked.
pub(crate) fn islands(
    ui: &mut Ui,
    status: &Status,
    measure: Measure,
    mut pick: Pick,
    palette: &Palette,
) -> Option<Leader> {
    let ([best, mean], top, count) = (inks(palette), highest(&status.islands), status.islands.len());
    let mut clicked = None;
    for (number, island) in status.islands.iter().enumerate().take(ISLANDS_SHOWN) {
        ui.horizontal(|ui| {
            let name = format!("Island {}", number + 1);
            let trade = partner(number, count, status.generation)
                .map(|other| format!(" It has just traded with island {}.", other + 1));
            let help = format!(
                "Best {}, mean {}.{} Click to watch its best.",
                measure.show(island.best),
                measure.show(island.mean),
                trade.unwrap_or_default()
            );
            let (control, leader) = (Control::new(&name, &help), Leader::Island(number));
            let named = control.choice(ui, &mut pick, Pick::Leader(leader));
            let (bar, response) = ui.allocate_exact_size(vec2(ui.available_width() - 44.0, 10.0), Sense::click());
            let x = |figure: f64| bar.left() + bar.width() * (figure / top) as f32;
            ui.painter().rect_filled(bar, 2.0, colour(palette.rule));
            ui.painter().rect_filled(bar.with_max_x(x(island.best)), 2.0, best);
            ui.painter().vline(x(island.mean), bar.expand(3.0).y_range(), Stroke::new(2.5, mean));
            ui.label(measure.show(island.best));
            if control.explain(response).clicked() || named {
                clicked = Some(leader);
            }
        });
    }
    if count > ISLANDS_SHOWN {
        ui.weak(format!("and {} more", count - ISLANDS_SHOWN));
    }
    clicked
}
