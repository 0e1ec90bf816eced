//! What all the window's charts have in common.

use super::controls::grouped;
use super::paint;
use crate::picture::charts::chart::{Chart, Dot, Patch};
use crate::picture::charts::lines::{power_of_ten, spread_out};
use crate::picture::graphics::palette::{Colour, Palette};
use egui::{Color32, Mesh, Painter, Stroke, TextStyle};
use egui_plot::{AxisHints, GridInput, GridMark, HPlacement, Plot, PlotPoint, PlotTransform};

const AXIS_WIDTH: f32 = 44.0;
/// The room on the right for the last number of the x axis.
const LAST_NUMBER_WIDTH: f32 = 18.0;
const LEVEL_LABEL_WIDTH: f32 = 56.0;

/// Axes that stay put, with round numbers on them. `x` and `y` are the ranges to show.
pub fn axes(id: &str, x: [f64; 2], y: [f64; 2]) -> Plot<'_> {
    let margin = blank_axis(LAST_NUMBER_WIDTH).placement(HPlacement::Right);
    Plot::new(id)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .show_x(false)
        .show_y(false)
        .set_margin_fraction(egui::vec2(0.0, 0.0))
        .default_x_bounds(x[0], x[1])
        .default_y_bounds(y[0], y[1])
        .custom_x_axes(vec![numbered(AxisHints::new_x(), 1.0, true).min_thickness(15.0)])
        .custom_y_axes(vec![left_axis(), margin])
        .x_grid_spacer(|input| round_marks(input, 70.0))
        .y_grid_spacer(|input| round_marks(input, 22.0))
        .show_grid([false, true])
        .grid_spacing(8.0..=2000.0)
        .reset()
}

/// With a `ratio`, adds an axis on the right that reads so many times the left one.
/// With `has_levels`, leaves room on the right for the labels of [`Pen::levels`].
pub fn with_right_side(plot: Plot<'_>, ratio: Option<f64>, has_levels: bool) -> Plot<'_> {
    let labels = if has_levels { LEVEL_LABEL_WIDTH } else { 0.0 };
    let right = match ratio {
        Some(ratio) => numbered(AxisHints::new_y(), ratio, false).min_thickness(AXIS_WIDTH + labels),
        None => blank_axis(labels.max(LAST_NUMBER_WIDTH)),
    };
    plot.custom_y_axes(vec![left_axis(), right.placement(HPlacement::Right)])
}

/// Numbers the left axis of a plot whose values are powers of ten.
pub fn logarithmic(plot: Plot<'_>, has_levels: bool) -> Plot<'_> {
    let numbers = left_axis().formatter(|mark, _| format!(" {} ", power_of_ten(mark.value)));
    let margin =
        blank_axis(if has_levels { LEVEL_LABEL_WIDTH } else { LAST_NUMBER_WIDTH }).placement(HPlacement::Right);
    let whole = |input| round_marks(input, 16.0).into_iter().filter(|mark| mark.value == mark.value.round()).collect();
    plot.custom_y_axes(vec![numbers.min_thickness(AXIS_WIDTH + 10.0), margin]).y_grid_spacer(whole)
}

/// Puts words in place of the numbers of each axis that has any. The first is the x axis.
pub fn with_words<'a>(mut plot: Plot<'a>, [x_words, y_words]: &'a [Vec<(f64, String)>; 2]) -> Plot<'a> {
    // A word that is wider than its step would be left out, so each step is the whole axis.
    let marks = |words: &'a [(f64, String)]| {
        move |_| words.iter().map(|&(value, _)| GridMark { value, step_size: 1.0 }).collect::<Vec<_>>()
    };
    let worded = |axis: AxisHints<'a>, words: &'a [(f64, String)]| {
        axis.formatter(|mark, _| {
            words.iter().filter(|(at, _)| *at == mark.value).map(|(_, word)| format!(" {word} ")).collect()
        })
    };
    if !x_words.is_empty() {
        let axis = numbered(AxisHints::new_x(), 1.0, true).min_thickness(15.0);
        plot = plot.custom_x_axes(vec![worded(axis, x_words)]).x_grid_spacer(marks(x_words));
    }
    if !y_words.is_empty() {
        let margin = blank_axis(LAST_NUMBER_WIDTH).placement(HPlacement::Right);
        let axis = left_axis().min_thickness(AXIS_WIDTH + 10.0);
        plot = plot.custom_y_axes(vec![worded(axis, y_words), margin]).y_grid_spacer(marks(y_words));
    }
    plot
}

fn blank_axis(width: f32) -> AxisHints<'static> {
    left_axis().formatter(|_, _| String::new()).min_thickness(width)
}

fn left_axis() -> AxisHints<'static> {
    numbered(AxisHints::new_y(), 1.0, false).min_thickness(AXIS_WIDTH)
}

/// The axes meet at 0, which only one of them need show.
fn numbered(axis: AxisHints<'static>, ratio: f64, zero: bool) -> AxisHints<'static> {
    let number = move |mark: GridMark, _: &std::ops::RangeInclusive<f64>| match (mark.value * ratio * 1e6).round() / 1e6
    {
        0.0 if !zero => String::new(),
        value if value >= 0.0 && value.fract() == 0.0 => format!(" {} ", grouped(value as u64)),
        value => format!(" {value} "),
    };
    // Even an empty title takes room, by its size.
    axis.label(egui::RichText::new("").size(1.0)).formatter(number).label_spacing(1.0..=2.0)
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub fn round_up(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1e-9).log10().floor());
    [1.0, 2.0, 5.0].map(|k| k * power).into_iter().find(|&round| round >= least).unwrap_or(10.0 * power)
}

/// A short stretch of line, to stand before its name.
pub fn key(ui: &mut egui::Ui, colour: Colour, dashed: bool) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(16.0, 12.0), egui::Sense::hover());
    let (ends, stroke) = ([rect.left_center(), rect.right_center()], Stroke::new(2.5, paint::colour(colour)));
    ui.painter().extend(egui::Shape::dashed_line(&ends, stroke, if dashed { 6.0 } else { 16.0 }, 4.0));
}

/// A row for the entries of a legend. Their texts do not wrap, so a sentence belongs above or below it.
pub fn legend(ui: &mut egui::Ui, entries: impl FnOnce(&mut egui::Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 12.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            entries(ui);
        });
    });
}

/// A [`key`] and a line's name, which stay together when their row wraps.
pub fn legend_entry(ui: &mut egui::Ui, colour: Colour, dashed: bool, name: &str) {
    let font = TextStyle::Small.resolve(ui.style());
    let size = ui.painter().layout_no_wrap(name.into(), font, Color32::PLACEHOLDER).size();
    ui.allocate_ui_with_layout(size + egui::vec2(26.0, 0.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
        key(ui, colour, dashed);
        ui.small(name);
        ui.add_space(2.0);
    });
}

/// Marks at 1, 2 or 5 times a power of ten, at least `gap` points apart.
fn round_marks(input: GridInput, gap: f64) -> Vec<GridMark> {
    let step_size = round_up(input.base_step_size / 8.0 * gap);
    let (first, last) = ((input.bounds.0 / step_size).ceil(), input.bounds.1 / step_size);
    let marks = (first as i64..=last as i64).take(100);
    marks.map(|k| GridMark { value: k as f64 * step_size, step_size }).collect()
}

/// Paints on a chart in its own units.
pub struct Pen {
    pub painter: Painter,
    pub transform: PlotTransform,
}

impl Pen {
    pub fn new(ui: &egui::Ui, transform: PlotTransform) -> Self {
        Self { painter: ui.painter_at(*transform.frame()), transform }
    }

    pub fn at(&self, x: f64, y: f64) -> egui::Pos2 {
        self.transform.position_from_point(&PlotPoint::new(x, y))
    }

    pub fn line(&self, points: impl Iterator<Item = [f64; 2]>, width: f32, colour: Color32) {
        self.painter.line(points.map(|[x, y]| self.at(x, y)).collect(), Stroke::new(width, colour));
    }

    pub fn dashes(&self, points: impl Iterator<Item = [f64; 2]>, width: f32, colour: Color32) {
        let path: Vec<_> = points.map(|[x, y]| self.at(x, y)).collect();
        self.painter.extend(egui::Shape::dashed_line(&path, Stroke::new(width, colour), 5.0, 4.0));
    }

    pub fn curve(&self, points: impl Iterator<Item = [f64; 2]>, width: f32, colour: Color32, dashed: bool) {
        if dashed { self.dashes(points, width, colour) } else { self.line(points, width, colour) }
    }

    /// A stretch of a curve between gaps. One that is too short to see is drawn as a dot.
    pub fn segment(&self, points: &[[f64; 2]], width: f32, colour: Color32, dashed: bool) {
        let (Some(&[left, y]), Some(&[right, _])) = (points.first(), points.last()) else { return };
        if self.at(right, y).x - self.at(left, y).x < 2.0 {
            self.painter.circle_filled(self.at(left, y), width + 0.5, colour);
        }
        self.curve(points.iter().copied(), width, colour, dashed);
    }

    /// Values to compare the curves with: a dotted line over the x range `span` for each, and its name outside the
    /// plot, against the right edge of `ui`.
    pub fn levels(&self, ui: &egui::Ui, levels: &[(&str, f64)], span: [f64; 2], palette: &Palette) {
        let (font, muted) = (TextStyle::Small.resolve(ui.style()), paint::colour(palette.muted));
        let (plot, left) = (self.transform.frame(), ui.max_rect().right() - LEVEL_LABEL_WIDTH + 6.0);
        let heights: Vec<f32> = levels.iter().map(|&(_, value)| self.at(0.0, value).y).collect();
        for (&(name, value), label_y) in levels.iter().zip(spread_out(&heights, font.size, plot.top())) {
            let ends = span.map(|x| self.at(x, value));
            self.painter.extend(egui::Shape::dotted_line(&ends, muted, 5.0, 0.8));
            ui.painter().hline(plot.right() - 6.0..=plot.right() + 3.0, ends[0].y, Stroke::new(2.0, muted));
            paint::text_within(
                ui.painter(),
                egui::pos2(left, label_y),
                LEVEL_LABEL_WIDTH,
                name,
                font.clone(),
                palette.ink,
            );
        }
    }

    /// A chart's patches, dots and lines.
    pub fn chart(&self, chart: &Chart) {
        let mut patches = Mesh::default();
        for Patch { x, y, colour } in &chart.patches {
            let rect = egui::Rect::from_two_pos(self.at(x[0], y[0]), self.at(x[1], y[1]));
            patches.add_colored_rect(rect, paint::colour(*colour));
        }
        self.painter.add(patches);
        for &Dot { at: (x, y), colour } in &chart.dots {
            self.painter.circle_filled(self.at(x, y), 2.6, paint::colour(colour).gamma_multiply(0.6));
        }
        for (curves, dashed) in [(&chart.curves, false), (&chart.dashed_curves, true)] {
            for (stretch, curve) in curves.iter().flat_map(|curve| curve.stretches().zip(std::iter::repeat(curve))) {
                let points: Vec<[f64; 2]> = stretch.iter().map(|&point| point.into()).collect();
                self.segment(&points, 1.5, paint::colour(curve.colour), dashed);
            }
        }
    }

    pub fn dot(&self, point: Option<[f64; 2]>, colour: Color32) {
        self.painter.extend(point.map(|[x, y]| egui::Shape::circle_filled(self.at(x, y), 3.5, colour)));
    }

    pub fn bar(&self, left: f64, width: f64, height: f64, colour: Color32) {
        let bar = egui::Rect::from_points(&[self.at(left, 0.0), self.at(left + width, height)]);
        let gap = if bar.width() > 3.0 { 1.0 } else { 0.0 };
        self.painter.rect_filled(bar.with_max_x(bar.right() - gap), 0.0, colour);
    }

    /// A translucent area between a low and a high value, for each `[x, low, high]`.
    pub fn band(&self, spans: impl Iterator<Item = [f64; 3]>, colour: Colour) {
        let (mut mesh, fill) = (Mesh::default(), paint::colour(colour).gamma_multiply(0.2));
        for (step, [x, low, high]) in (0u32..).zip(spans) {
            mesh.colored_vertex(self.at(x, low), fill);
            mesh.colored_vertex(self.at(x, high), fill);
            if let Some(before) = (2 * step).checked_sub(2) {
                mesh.add_triangle(before, before + 1, before + 2);
                mesh.add_triangle(before + 1, before + 2, before + 3);
            }
        }
        self.painter.add(mesh);
    }
}
