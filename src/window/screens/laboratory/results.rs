//! An experiment's findings: one figure at a time, as intervals to compare, and as curves over time.

use egui::{RichText, Sense, Stroke, Ui, lerp, pos2, vec2};

use crate::picture::charts::findings::ROWS_A_CHART;
use crate::picture::graphics::palette::Palette;
use crate::study::findings::{Fan, Findings, Row};
use crate::window::widgets::controls::{self, Control, Tip};
use crate::window::widgets::paint;
use crate::window::widgets::plots::{self, Pen};

const CHART_HEIGHT: f32 = 170.0;
const INTERVALS: &str = "In brackets is the 95% interval. An advantage is a selection coefficient per generation. \
                         A run survives if its mean strength over the last fifth is at least a fifth of `strength`.";

/// `figure` is the number of the one that is shown, which the user may change.
pub fn show_findings(ui: &mut Ui, findings: &Findings, figure: &mut usize, palette: &Palette) {
    ui.weak(&findings.method);
    for warning in &findings.warnings {
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if findings.figures.len() > 1 {
            ui.label("Choose a figure: ");
        }
        for (number, one) in findings.figures.iter().enumerate() {
            Control::new(&one.label, &format!("Compare the rows by {}.", one.name)).choice(ui, figure, number);
        }
    });
    if let Some(trend) = &findings.trend {
        ui.label(RichText::new(&trend.title).strong()).tip("The band is the 95% interval.");
        let name = |fan: &Fan| if trend.curves.len() > 1 { fan.name.clone() } else { String::new() };
        plot(ui, "trend", &trend.curves, trend.curves.iter().map(|fan| (name(fan), Some(fan))), palette);
    }
    if let Some((caption, rows)) = &findings.grid {
        ui.label(caption);
        egui::ScrollArea::horizontal().id_salt("grid").show(ui, |ui| {
            egui::Grid::new("grid").striped(true).show(ui, |ui| {
                for row in rows {
                    row.iter().for_each(|cell| _ = ui.label(cell));
                    ui.end_row();
                }
            });
        });
    }
    let span = findings.span(*figure);
    for (number, row) in findings.rows.iter().enumerate() {
        interval(ui, row, number, *figure, span, palette);
    }
    if !findings.verdict.is_empty() {
        ui.label(RichText::new(&findings.verdict).strong());
    }
    if findings.trend.is_none() {
        over_time(ui, findings, *figure, palette);
    }
}

/// A row's label and value, over a line that spans all rows' intervals.
fn interval(ui: &mut Ui, row: &Row, number: usize, figure: usize, [low, high]: [f64; 2], palette: &Palette) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.label(RichText::new(format!("{}: {}", row.label, row.text(figure))).strong()).tip(INTERVALS);
        let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
        let (track, painter) = (track.shrink2(vec2(5.0, 0.0)), ui.painter());
        painter.hline(track.x_range(), track.center().y, Stroke::new(1.0, paint::colour(palette.rule)));
        let Some(cell) = row.cell(figure) else { return };
        let at = |value: f64| pos2(lerp(track.x_range(), ((value - low) / (high - low)) as f32), track.center().y);
        let colour = paint::colour(palette.series(number % ROWS_A_CHART));
        painter.line_segment(cell.ends().map(at), Stroke::new(3.0, colour));
        painter.circle_filled(at(cell.mean), 4.5, colour);
    });
}

/// Which curve is charted, and for which group of rows.
#[derive(Clone, Copy, Default)]
struct Charted {
    curve: usize,
    group: usize,
}

fn over_time(ui: &mut Ui, findings: &Findings, figure: usize, palette: &Palette) {
    let (curves, groups) = (findings.curves(figure), findings.rows.chunks(ROWS_A_CHART).collect::<Vec<_>>());
    if curves.is_empty() {
        return;
    }
    let id = ui.id().with("charted");
    let mut shown: Charted = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    (shown.curve, shown.group) = (shown.curve.min(curves.len() - 1), shown.group.min(groups.len() - 1));
    ui.horizontal_wrapped(|ui| {
        ui.label("Over time:");
        let choices: Vec<_> =
            curves.iter().map(|name| Control::new(name, "Chart this over time.")).enumerate().collect();
        controls::one_of(ui, &mut shown.curve, &choices);
        for (number, rows) in groups.iter().enumerate().filter(|_| groups.len() > 1) {
            let first = number * ROWS_A_CHART;
            let name = format!("rows {} to {}", first + 1, first + rows.len());
            Control::new(&name, "Chart these rows.").choice(ui, &mut shown.group, number);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, shown));

    let curve = curves[shown.curve];
    let shown = groups[shown.group].iter().map(|row| (row.label.clone(), row.fan(curve)));
    plot(ui, "fans", findings.rows.iter().filter_map(|row| row.fan(curve)), shown, palette);
    ui.small(
        "A thick line is the median of the runs. A band holds the middle 80% of them, and a thin line is one run.",
    );
}

/// Named curves with their legend, on axes that would hold `all`. A curve that has its runs' own lines shows those.
fn plot<'a>(
    ui: &mut Ui,
    id: &str,
    all: impl IntoIterator<Item = &'a Fan>,
    shown: impl Iterator<Item = (String, Option<&'a Fan>)>,
    palette: &Palette,
) {
    let all: Vec<_> = all.into_iter().collect();
    let points = || all.iter().flat_map(|fan| &fan.points);
    let first = points().map(|&(tick, _)| tick).min().unwrap_or(0) as f64;
    let last = points().map(|&(tick, _)| tick as f64).fold(first + 1.0, f64::max);
    let of_runs = all.iter().flat_map(|fan| &fan.runs).flatten().map(|&[_, value]| value);
    let top = points().map(|(_, spread)| spread.high).chain(of_runs).fold(0.0, f64::max);
    let bottom = points().map(|(_, spread)| spread.low).fold(0.0, f64::min);
    let axes = plots::axes(id, [first, last], [1.1 * bottom, if top > 0.0 { 1.1 * top } else { 1.0 }]);
    // It takes no drags, so that a finger on it scrolls the panel.
    let transform = axes.height(CHART_HEIGHT).sense(Sense::hover()).show(ui, |_| ()).transform;
    let pen = Pen::new(ui, transform);
    ui.horizontal_wrapped(|ui| {
        for (number, (name, fan)) in shown.enumerate() {
            let (colour, is_dashed) = (palette.series(number), number % 2 == 1);
            let runs = fan.map_or(&[][..], |fan| &fan.runs);
            runs.iter().for_each(|run| pen.line(run.iter().copied(), 1.0, paint::colour(colour).gamma_multiply(0.3)));
            for segment in fan.into_iter().flat_map(Fan::segments) {
                if runs.is_empty() {
                    pen.band(segment.iter().map(|&(tick, spread)| [tick as f64, spread.low, spread.high]), colour);
                }
                let medians = segment.iter().map(|&(tick, spread)| [tick as f64, spread.median]);
                pen.curve(medians, 2.5, paint::colour(colour), is_dashed);
            }
            if !name.is_empty() {
                plots::legend_entry(ui, colour, is_dashed, &name);
            }
        }
    });
}
