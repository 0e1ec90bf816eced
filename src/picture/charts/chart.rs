//! What a chart holds, and its picture as SVG.

use std::iter::repeat;

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::lines::{decades, power_of_ten, spread_out};
use crate::picture::graphics::export::one_line;
use crate::picture::graphics::fonts::width_in_letters;
use crate::picture::graphics::palette::{Colour, LIGHT};

/// About the width of a letter of a label, in pixels. The reader's font decides the true one.
pub(super) const LETTER_WIDTH: i32 = 7;
const LINE_HEIGHT: i32 = 18;
const LEFT_MARGIN: i32 = 62;
/// It holds the labels of levels.
const RIGHT_MARGIN: i32 = 72;
/// A note is cut after this many letters. Only a change of a long text, such as `about`, reaches it.
const LONGEST_NOTE: usize = 1000;

/// One panel. Its y axis includes 0, unless it is logarithmic.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub y_label: String,
    /// An axis with any of these runs from 0 to 1, and has these words in place of numbers. The first is the x axis.
    pub axis_words: [Vec<(f64, String)>; 2],
    /// They lie under all else.
    pub patches: Vec<Patch>,
    pub dots: Vec<Dot>,
    /// One without points is only an entry of the legend.
    pub curves: Vec<Curve>,
    pub dashed_curves: Vec<Curve>,
    /// Whether a band covers those before it, rather than being a tint.
    pub has_solid_bands: bool,
    /// Upright lines by ascending x, each with a short label that stands above the plot.
    pub marks: Vec<(f64, String)>,
    /// The y axis includes them.
    pub levels: Vec<Level>,
    /// Lines of text under the plot.
    pub notes: Vec<String>,
    /// The y axis reaches at least this.
    pub top: f64,
    /// Whether the curves' y values are powers of ten.
    pub is_logarithmic: bool,
    /// The x axis includes these, so that charts can share one.
    pub x_includes: Vec<f64>,
}

/// A filled rectangle.
#[derive(Clone, Debug)]
pub struct Patch {
    pub x: [f64; 2],
    pub y: [f64; 2],
    pub colour: Colour,
}

#[derive(Clone, Debug)]
pub struct Dot {
    pub at: (f64, f64),
    pub colour: Colour,
}

/// A named line, and the band around it. Each has a gap at a point whose value is NaN.
#[derive(Clone, Debug)]
pub struct Curve {
    pub name: String,
    pub colour: Colour,
    /// `(x, y)`
    pub line: Vec<(f64, f64)>,
    /// `(x, low, high)`; empty for none.
    pub band: Vec<(f64, f64, f64)>,
}

impl Curve {
    /// An entry of the legend.
    pub fn key(name: &str, colour: Colour) -> Self {
        Self { name: name.into(), colour, line: Vec::new(), band: Vec::new() }
    }

    /// The stretches of its line between gaps.
    pub fn stretches(&self) -> impl Iterator<Item = &[(f64, f64)]> {
        self.line.split(|point| point.1.is_nan()).filter(|stretch| !stretch.is_empty())
    }
}

/// A value to compare the curves with: a dashed line from `from_x` to the right edge, and a label beyond that.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub label: String,
    pub y: f64,
    pub from_x: f64,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(super) type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Charts one above another, each `[width, height]` pixels and as much more as its legend and notes need.
pub fn svg(charts: &[Chart], size: [u32; 2]) -> String {
    svg_in_columns(charts, size, 1)
}

/// The same in rows of some charts each.
pub fn svg_in_columns(charts: &[Chart], [width, height]: [u32; 2], columns: usize) -> String {
    let full_height = |chart: &Chart| height + (chart.legend_height(width) + chart.notes_height(width)) as u32;
    let row_height = |row: &[Chart]| row.iter().map(full_height).max().unwrap_or(0);
    let mut svg = String::new();
    let mut draw = || -> Drawn {
        let size = (width * columns as u32, charts.chunks(columns).map(row_height).sum());
        let mut rest = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        rest.fill(&rgb(LIGHT.paper))?;
        for row in charts.chunks(columns) {
            let (panels, below) = rest.split_vertically(row_height(row));
            row.iter().zip(panels.split_evenly((1, columns))).try_for_each(|(chart, panel)| chart.draw(&panel))?;
            rest = below;
        }
        rest.present()
    };
    draw().expect("writing to memory succeeds");
    svg
}

impl Chart {
    pub fn has_data(&self) -> bool {
        !(self.curves.is_empty() && self.dashed_curves.is_empty() && self.dots.is_empty() && self.patches.is_empty())
    }

    /// The same chart with its values turned into powers of ten. Those of 0 are left out.
    pub fn on_logarithmic_axis(mut self) -> Self {
        let power = libm::log10;
        for Curve { line, band, .. } in &mut self.curves {
            *line =
                line.iter().filter(|point| point.1 > 0.0 || point.1.is_nan()).map(|&(x, y)| (x, power(y))).collect();
            *band = band
                .iter()
                .filter(|span| span.1 > 0.0 || span.1.is_nan())
                .map(|&(x, low, high)| (x, power(low), power(high)))
                .collect();
        }
        Self { is_logarithmic: true, ..self }
    }

    fn draw(&self, area: &Area) -> Drawn {
        let width = area.dim_in_pixel().0;
        let title = one_line(&self.title, ((width as i32 - LEFT_MARGIN) / (LETTER_WIDTH + 1)) as usize);
        area.draw_text(&title, &font(19, LIGHT.ink), (LEFT_MARGIN, 10))?;
        for (curve, name, (x, y)) in self.legend(width) {
            let is_dashed = self.dashed_curves.iter().any(|dashed| std::ptr::eq(dashed, curve));
            for &[left, right] in if is_dashed { &[[0, 5], [9, 14]][..] } else { &[[0, 14]] } {
                area.draw(&Rectangle::new([(x + left, y + 3), (x + right, y + 8)], rgb(curve.colour).filled()))?;
            }
            area.draw_text(&name, &font(15, LIGHT.ink), (x + 19, y))?;
        }

        let [xs, ys] = self.ranges();
        let mut plot = ChartBuilder::on(area)
            .margin_top(38 + self.legend_height(width) + if self.marks.is_empty() { 0 } else { 10 })
            .margin_right(RIGHT_MARGIN)
            .margin_bottom(6 + self.notes_height(width))
            .x_label_area_size(38)
            .y_label_area_size(LEFT_MARGIN)
            .build_cartesian_2d(xs.clone(), ys.clone())?;
        let has_numbers = self.axis_words.each_ref().map(|words| usize::from(words.is_empty()));
        plot.configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(rgb(LIGHT.rule))
            .axis_style(rgb(LIGHT.muted))
            .label_style(font(15, LIGHT.muted))
            .x_labels(8.min((xs.end - xs.start) as usize + 1) * has_numbers[0])
            .y_labels(if self.is_logarithmic { 8.min((ys.end - ys.start) as usize + 1) } else { 6 } * has_numbers[1])
            .x_label_formatter(&axis_number)
            .y_label_formatter(&|&y| if self.is_logarithmic { power_of_ten(y) } else { axis_number(&y) })
            .x_desc(&self.x_label)
            .y_desc(&self.y_label)
            .draw()?;

        let patch =
            |Patch { x, y, colour }: &Patch| Rectangle::new([(x[0], y[0]), (x[1], y[1])], rgb(*colour).filled());
        plot.draw_series(self.patches.iter().map(patch))?;
        plot.draw_series(self.dots.iter().map(|dot| Circle::new(dot.at, 3, rgb(dot.colour).mix(0.55).filled())))?;
        let bands = self.curves.iter().flat_map(|curve| curve.band.split(|span| span.1.is_nan()).zip(repeat(curve)));
        for (band, curve) in bands.filter(|(band, _)| !band.is_empty()) {
            let lows = band.iter().map(|&(x, low, _)| (x, low));
            let highs = band.iter().rev().map(|&(x, _, high)| (x, high));
            let outline: Vec<_> = lows.chain(highs).collect();
            plot.draw_series([Polygon::new(
                outline,
                rgb(curve.colour).mix(if self.has_solid_bands { 1.0 } else { 0.17 }),
            )])?;
        }
        for (curve, is_dashed) in
            self.curves.iter().zip(repeat(false)).chain(self.dashed_curves.iter().zip(repeat(true)))
        {
            let pen = rgb(curve.colour).stroke_width(2);
            for stretch in curve.stretches() {
                match *stretch {
                    [only] => plot.draw_series([Circle::new(only, 3, pen.filled())])?,
                    _ if is_dashed => plot.draw_series([DashedPathElement::new(stretch.to_vec(), 6, 4, pen)])?,
                    _ => plot.draw_series([PathElement::new(stretch, pen)])?,
                };
            }
        }

        let (left, top) = area.get_base_pixel();
        let pixel = |x: f64, y: f64| {
            let (x, y) = plot.backend_coord(&(x, y));
            (x - left, y - top)
        };
        self.draw_axis_words(area, |x| pixel(x, ys.start), |y| pixel(xs.start, y))?;
        self.draw_marks(area, |x| [pixel(x, ys.start), pixel(x, ys.end)])?;
        self.draw_levels(area, |level| [pixel(level.from_x, level.y), pixel(xs.end, level.y)])?;
        let first_note = area.dim_in_pixel().1 as i32 - self.notes_height(width);
        for (line, row) in self.note_lines(width).iter().zip(0..) {
            area.draw_text(line, &font(15, LIGHT.ink), (LEFT_MARGIN, first_note + row * LINE_HEIGHT))?;
        }
        Ok(())
    }

    /// `on_x` and `on_y` give the pixel of a place on each axis.
    fn draw_axis_words(
        &self,
        area: &Area,
        on_x: impl Fn(f64) -> (i32, i32),
        on_y: impl Fn(f64) -> (i32, i32),
    ) -> Drawn {
        let style = |across, down| font(15, LIGHT.muted).pos(Pos::new(across, down));
        for ((x, y), words) in self.axis_words[0].iter().map(|(at, words)| (on_x(*at), one_line(words, 32))) {
            area.draw_text(&words, &style(HPos::Center, VPos::Top), (x, y + 8))?;
        }
        for ((x, y), words) in self.axis_words[1].iter().map(|(at, words)| (on_y(*at), words)) {
            area.draw_text(words, &style(HPos::Right, VPos::Center), (x - 8, y))?;
        }
        Ok(())
    }

    /// `ends` gives the bottom and top pixel of the line at an x. A label that would touch the one before is left out.
    fn draw_marks(&self, area: &Area, ends: impl Fn(f64) -> [(i32, i32); 2]) -> Drawn {
        let mut free_from = 0;
        for (x, label) in &self.marks {
            let [bottom, top] = ends(*x);
            area.draw(&PathElement::new([bottom, top], rgb(LIGHT.muted).mix(0.6)))?;
            let half_width = LETTER_WIDTH * label.chars().count() as i32 / 2;
            if top.0 - half_width >= free_from {
                area.draw_text(label, &font(15, LIGHT.ink), (top.0 - half_width, top.1 - 14))?;
                free_from = top.0 + half_width + 4;
            }
        }
        Ok(())
    }

    /// `ends` gives the left and right pixel of a level's line. The labels make way for each other.
    fn draw_levels(&self, area: &Area, ends: impl Fn(&Level) -> [(i32, i32); 2]) -> Drawn {
        let tops: Vec<f32> = self.levels.iter().map(|level| (ends(level)[1].1 - 5) as f32).collect();
        for (level, top) in self.levels.iter().zip(spread_out(&tops, 12.0, 40.0)) {
            let [left, (x, y)] = ends(level);
            area.draw(&DashedPathElement::new([left, (x + 5, y)], 4, 3, rgb(LIGHT.muted)))?;
            area.draw_text(&one_line(&level.label, 10), &font(15, LIGHT.ink), (x + 8, top as i32))?;
        }
        Ok(())
    }

    /// Where each named curve's entry goes, flowing in rows under the title.
    fn legend(&self, width: u32) -> impl Iterator<Item = (&Curve, String, (i32, i32))> {
        let (mut x, mut y) = (LEFT_MARGIN, 16 + LINE_HEIGHT);
        self.curves.iter().chain(&self.dashed_curves).filter(|curve| !curve.name.is_empty()).map(move |curve| {
            let name = one_line(&curve.name, 44);
            let length = 34 + LETTER_WIDTH * width_in_letters(&name) as i32;
            if x > LEFT_MARGIN && x + length > width as i32 {
                (x, y) = (LEFT_MARGIN, y + LINE_HEIGHT);
            }
            x += length;
            (curve, name, (x - length, y))
        })
    }

    /// The notes, wrapped to the width of the plot.
    fn note_lines(&self, width: u32) -> Vec<String> {
        let letters = ((width as i32 - LEFT_MARGIN) / LETTER_WIDTH).max(1) as usize;
        self.notes.iter().flat_map(|note| wrap(&one_line(note, LONGEST_NOTE), letters)).collect()
    }

    fn notes_height(&self, width: u32) -> i32 {
        LINE_HEIGHT * self.note_lines(width).len() as i32
    }

    fn legend_height(&self, width: u32) -> i32 {
        self.legend(width).last().map_or(0, |(.., (_, y))| y - 16)
    }

    /// The x and y axes, never empty.
    pub fn ranges(&self) -> [std::ops::Range<f64>; 2] {
        let curves = || self.curves.iter().chain(&self.dashed_curves);
        let edges = curves().flat_map(|curve| &curve.band).flat_map(|&(x, low, high)| [(x, low), (x, high)]);
        let corners = self.patches.iter().flat_map(|Patch { x, y, .. }| [(x[0], y[0]), (x[1], y[1])]);
        let points = curves().flat_map(|curve| curve.line.iter().copied()).chain(edges).chain(corners);
        let (mut xs, ys): (Vec<f64>, Vec<f64>) = points.filter(|point| !point.1.is_nan()).unzip();
        xs.extend(&self.x_includes);
        let right = xs.iter().copied().fold(0.0, f64::max);
        let left = xs.into_iter().fold(right, f64::min);
        let all_ys = || ys.iter().copied().chain(self.levels.iter().map(|level| level.y));
        let (bottom, top) = (all_ys().fold(0.0, f64::min), all_ys().fold(self.top, f64::max));
        let top = if top > bottom { top * 1.03 } else { bottom + 1.0 };
        let [bottom, top] = if self.is_logarithmic { decades(ys.iter().copied()) } else { [bottom, top] };
        let mut ranges = [left..right.max(left + 1.0), bottom..top];
        for (range, _) in ranges.iter_mut().zip(&self.axis_words).filter(|(_, words)| !words.is_empty()) {
            *range = -0.025..1.025;
        }
        ranges
    }
}

/// Lines of at most `letters`. A clause that fits in a line is not broken, so that `key = value` stays together.
fn wrap(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for clause in text.split_inclusive(", ") {
        let unbroken = clause.split_inclusive(if clause.chars().count() <= letters { ", " } else { " " });
        for part in unbroken.map(|part| part.chars().collect::<Vec<_>>()) {
            for piece in part.chunks(letters) {
                match lines.last_mut().filter(|line| line.len() + piece.len() <= letters) {
                    Some(line) => line.extend(piece),
                    None => lines.push(piece.to_vec()),
                }
            }
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}

/// An axis' number, without the noise of binary fractions.
pub(super) fn axis_number(number: &f64) -> String {
    ((number * 1e9).round() / 1e9 + 0.0).to_string()
}

pub(super) fn rgb(Colour([red, green, blue]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

pub(super) fn font(size: u32, colour: Colour) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&rgb(colour))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::graphics::export::pixels;

    fn chart_of(line: &[(f64, f64)]) -> Chart {
        let hostile = "<script>\u{1b}&";
        Chart {
            title: hostile.into(),
            curves: vec![Curve {
                name: hostile.into(),
                colour: Colour([255, 0, 0]),
                line: line.to_vec(),
                band: Vec::new(),
            }],
            notes: vec![hostile.into()],
            ..Chart::default()
        }
    }

    #[test]
    fn a_rising_line_rises() {
        let picture = pixels(&svg(&[chart_of(&[(0.0, 0.0), (10.0, 5.0)])], [400, 200]), 1.0);
        let is_red = |x, y| picture.pixel(x, y).is_some_and(|p| p.red() > 240 && p.green() < 60);
        let depth = |x| (55..218).find(|&y| is_red(x, y)).unwrap();
        assert!(depth(120) > depth(220) && depth(220) > depth(320));
    }

    #[test]
    fn a_line_is_not_drawn_across_a_gap() {
        let line = [(0.0, 1.0), (1.0, 1.0), (2.0, f64::NAN), (9.0, 1.0), (10.0, 1.0)];
        let picture = pixels(&svg(&[chart_of(&line)], [400, 200]), 1.0);
        let has_red = |x| (50..180).any(|y| picture.pixel(x, y).is_some_and(|p| p.red() > 240 && p.green() < 60));
        assert_eq!([75, 200, 315].map(has_red), [true, false, true]);
    }

    #[test]
    fn a_long_note_is_wrapped_and_loses_nothing() {
        assert_eq!(wrap("a = 1, bb = 22, c = 3", 16), ["a = 1, bb = 22, ", "c = 3"]);
        assert_eq!(wrap("so, the sea rose", 11), ["so, the ", "sea rose"]);
        assert_eq!(wrap("abcdefg", 3), ["abc", "def", "g"]);
    }

    #[test]
    fn empty_and_flat_charts_are_drawn_and_text_stays_text() {
        for line in [&[][..], &[(0.0, 0.0)], &[(0.0, 0.0), (1e15, 0.0)]] {
            let svg = svg(&[chart_of(line)], [400, 200]);
            assert_eq!(svg.matches("&lt;script&gt; &amp;").count(), 3);
            assert_eq!(pixels(&svg, 2.0).width(), 800);
        }
    }
}
