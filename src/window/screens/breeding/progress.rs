//! How the breeding is going: best and mean by generation, and island by island.

use egui::{RichText, Sense, Stroke, TextStyle, Ui, vec2};

use super::breeder::{BreedingStatus, Pick};
use crate::picture::graphics::palette::{Colour, Palette};
use crate::study::breed::{GenerationScores, Leader, Measure, RETESTS, partner};
use crate::window::widgets::controls::{Control, Tip, grouped};
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::{self, Pen};

/// More islands than this would only make the list slow.
const ISLANDS_SHOWN: usize = 64;

fn highest(points: &[GenerationScores]) -> f64 {
    points.iter().map(|point| point.best.max(point.mean)).reduce(f64::max).filter(|&most| most > 0.0).unwrap_or(1.0)
}

/// Returns the generation that was clicked.
///
/// Where tests differ by luck, the main line is each generation's best in the same retests, beside the designed
/// genomes. The figures in the generation's own tests are then drawn faintly.
pub(crate) fn chart(
    ui: &mut Ui,
    status: &BreedingStatus,
    measure: Measure,
    pick: Pick,
    palette: &Palette,
) -> Option<Leader> {
    let BreedingStatus { history, retests, .. } = status;
    let fade = if measure.test_name.is_some() { 0.45 } else { 1.0 };
    let [best, mean] = [0, 1].map(|series| palette.paper.towards(palette.series(series), fade));
    let retested = palette.series(0);
    ui.add_space(4.0);
    legend(ui, measure, [retested, best, mean]);

    let mut baselines = status.baselines.clone();
    baselines.sort_by(|a, b| a.1.total_cmp(&b.1));
    let others = retests.values().chain(baselines.iter().map(|(_, figure)| figure));
    let top = 1.1 * others.fold(highest(history), |top, &figure| top.max(figure));
    let span = [0.0, status.generation.max(10) as f64 * 1.02];
    let axes = plots::with_right_side(plots::axes("generations", span, [0.0, top]), None, measure.test_name.is_some());
    let plot = axes.show(ui, |_| ());
    let pen = Pen::new(ui, plot.transform);
    let upright =
        |generation: u64, ink| pen.line([0.0, top].into_iter().map(|y| [generation as f64, y]), 1.0, colour(ink));
    if let Pick::Leader(Leader::Generation(generation)) = pick {
        upright(generation, palette.accent);
    }
    pen.levels(ui, &baselines, span, palette);
    let line = |figure: &dyn Fn(&GenerationScores) -> Option<f64>| -> Vec<_> {
        history.iter().filter_map(|scores| Some([scores.generation as f64, figure(scores)?])).collect()
    };
    pen.segment(&line(&|scores| Some(scores.mean)), 1.5, colour(mean), true);
    pen.segment(&line(&|scores| Some(scores.best)), 1.5, colour(best), false);
    pen.segment(&line(&|scores| retests.get(&scores.generation).copied()), 2.5, colour(retested), false);

    let pointed = plot.transform.value_from_position(plot.response.hover_pos()?).x.round() as u64;
    let scores = history.iter().min_by_key(|scores| scores.generation.abs_diff(pointed))?;
    upright(scores.generation, palette.muted);
    let [best, mean] = [scores.best, scores.mean].map(|figure| measure.show(figure));
    let mut tip = format!("Generation {}: best {best}, mean {mean}", grouped(scores.generation));
    if let Some((&figure, tests)) = retests.get(&scores.generation).zip(measure.test_name) {
        tip += &format!("\nIts best in the same {RETESTS} {tests}: {}", measure.show(figure));
    }
    plot.response.tip(tip).clicked().then_some(Leader::Generation(scores.generation))
}

fn legend(ui: &mut Ui, measure: Measure, [retested, best, mean]: [Colour; 3]) {
    let mut lines = vec![(best, false, "best".into()), (mean, true, "mean".into())];
    if let Some(tests) = measure.test_name {
        lines[0].2 = format!("in its own {tests}");
        lines.insert(0, (retested, false, format!("best, in the same {RETESTS} {tests}")));
    }
    ui.spacing_mut().interact_size.y = 18.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.strong(measure.name);
        for (colour, dashed, name) in lines {
            plots::legend_entry(ui, colour, dashed, &name);
        }
        ui.label(RichText::new("Click a generation to watch its best.").small().weak());
    });
}

/// A row for each island: a bar to its best, with a notch at its mean. Returns the one that was clicked.
pub(crate) fn islands(
    ui: &mut Ui,
    status: &BreedingStatus,
    measure: Measure,
    mut pick: Pick,
    palette: &Palette,
) -> Option<Leader> {
    let [best, mean] = [0, 1].map(|series| colour(palette.series(series)));
    let (top, count) = (highest(&status.islands), status.islands.len());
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
            let figure = ui.painter().layout_no_wrap(measure.show(top), TextStyle::Body.resolve(ui.style()), best);
            let width = ui.available_width() - figure.size().x - ui.spacing().item_spacing.x - 1.0;
            let (bar, response) =
                ui.allocate_exact_size(vec2(width.max(0.0), ui.spacing().interact_size.y), Sense::click());
            let bar = bar.shrink2(vec2(0.0, bar.height() / 2.0 - 5.0));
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
