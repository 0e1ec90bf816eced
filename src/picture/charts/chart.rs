//! Line charts with bands and marks, as SVG.

use plotters::coord::Shift;
use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::lines::{decades, power_of_ten};
use crate::picture::graphics::export::one_line;
use crate::picture::graphics::fonts::width_in_letters;
use crate::picture::graphics::palette::{Colour, LIGHT};

/// About the width of a letter of a label, in pixels. The reader's font decides the true one.
pub(super) const LETTER_WIDTH: i32 = 7;
const LINE_HEIGHT: i32 = 18;
const LEFT_MARGIN: i32 = 62;
/// It holds the labels of levels.
const RIGHT_MARGIN: i32 = 54;
/// A note is cut after this many letters. Only a change of a long text, such as `about`, reaches it.
const LONGEST_NOTE: usize = 1000;

/// One panel. Its y axis includes 0, unless it is logarithmic.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub curves: Vec<Curve>,
    /// Whether a band covers those before it, rather than being a tint.
    pub has_solid_bands: bool,
    /// Upright lines by ascending x, each with a axis_number label that stands above the plot.
    pub marks: Vec<(f64, String)>,
    /// By ascending y. The y axis includes them.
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

/// A named line, and the band around it.
#[derive(Clone, Debug)]
pub struct Curve {
    pub name: String,
    pub colour: Colour,
    /// `(x, y)`
    pub line: Vec<(f64, f64)>,
    /// `(x, low, high)`; empty for none.
    pub band: Vec<(f64, f64, f64)>,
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
pub fn svg(charts: &[Chart], [width, height]: [u32; 2]) -> String {
    let full_height = |chart: &Chart| height + (chart.legend_height(width) + chart.notes_height(width)) as u32;
    let mut svg = String::new();
    let mut draw = || -> Drawn {
        let size = (width, charts.iter().map(full_height).sum());
        let mut rest = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        rest.fill(&rgb(LIGHT.paper))?;
        for chart in charts {
            let (panel, below) = rest.split_vertically(full_height(chart));
            chart.draw(&panel)?;
            rest = below;
        }
        rest.present()
    };
    draw().expect("writing to memory succeeds");
    svg
}

impl Chart {
    /// The same chart with its values turned into powers of ten. Those of 0 are left out.
    pub fn on_logarithmic_axis(mut self) -> Self {
        let power = libm::log10;
        for Curve { line, band, .. } in &mut self.curves {
            *line = line.iter().filter(|point| point.1 > 0.0).map(|&(x, y)| (x, power(y))).collect();
            *band =
                band.iter().filter(|span| span.1 > 0.0).map(|&(x, low, high)| (x, power(low), power(high))).collect();
        }
        Self { is_logarithmic: true, ..self }
    }

    fn draw(&self, area: &Area) -> Drawn {
        let width = area.dim_in_pixel().0;
        let title = one_line(&self.title, ((width as i32 - LEFT_MARGIN) / (LETTER_WIDTH + 1)) as usize);
        area.draw_text(&title, &font(19, LIGHT.ink), (LEFT_MARGIN, 10))?;
        for (curve, name, (x, y)) in self.legend(width) {
            let swatch = [(x, y + 3), (x + 14, y + 8)];
            area.draw(&Rectangle::new(swatch, rgb(curve.colour).filled()))?;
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
        plot.configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(rgb(LIGHT.rule))
            .axis_style(rgb(LIGHT.muted))
            .label_style(font(15, LIGHT.muted))
            .x_labels(8.min((xs.end - xs.start) as usize + 1))
            .y_labels(if self.is_logarithmic { 8.min((ys.end - ys.start) as usize + 1) } else { 6 })
            .x_label_formatter(&axis_number)
            .y_label_formatter(&|&y| if self.is_logarithmic { power_of_ten(y) } else { axis_number(&y) })
            .x_desc(&self.x_label)
            .draw()?;

        for curve in self.curves.iter().filter(|curve| !curve.band.is_empty()) {
            let lows = curve.band.iter().map(|&(x, low, _)| (x, low));
            let highs = curve.band.iter().rev().map(|&(x, _, high)| (x, high));
            let outline: Vec<_> = lows.chain(highs).collect();
            plot.draw_series([Polygon::new(
                outline,
                rgb(curve.colour).mix(if self.has_solid_bands { 1.0 } else { 0.17 }),
            )])?;
        }
        for curve in self.curves.iter().filter(|curve| !curve.line.is_empty()) {
            let pen = rgb(curve.colour).stroke_width(2);
            match curve.line[..] {
                [only] => plot.draw_series([Circle::new(only, 3, pen.filled())])?,
                _ => plot.draw_series([PathElement::new(curve.line.clone(), pen)])?,
            };
        }

        let (left, top) = area.get_base_pixel();
        let pixel = |x: f64, y: f64| {
            let (x, y) = plot.backend_coord(&(x, y));
            (x - left, y - top)
        };
        self.draw_marks(area, |x| [pixel(x, ys.start), pixel(x, ys.end)])?;
        self.draw_levels(area, |level| [pixel(level.from_x, level.y), pixel(xs.end, level.y)])?;
        let first_note = area.dim_in_pixel().1 as i32 - self.notes_height(width);
        for (line, row) in self.note_lines(width).iter().zip(0..) {
            area.draw_text(line, &font(15, LIGHT.ink), (LEFT_MARGIN, first_note + row * LINE_HEIGHT))?;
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

    /// `ends` gives the left and right pixel of a level's line. A label moves up to clear the one below it.
    fn draw_levels(&self, area: &Area, ends: impl Fn(&Level) -> [(i32, i32); 2]) -> Drawn {
        let mut label_top = i32::MAX;
        for level in &self.levels {
            let [left, (x, y)] = ends(level);
            area.draw(&DashedPathElement::new([left, (x + 5, y)], 4, 3, rgb(LIGHT.muted)))?;
            label_top = (y - 5).min(label_top - 12);
            area.draw_text(&level.label, &font(15, LIGHT.ink), (x + 8, label_top))?;
        }
        Ok(())
    }

    /// Where each named curve's entry goes, flowing in rows under the title.
    fn legend(&self, width: u32) -> impl Iterator<Item = (&Curve, String, (i32, i32))> {
        let (mut x, mut y) = (LEFT_MARGIN, 16 + LINE_HEIGHT);
        self.curves.iter().filter(|curve| !curve.name.is_empty()).map(move |curve| {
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
    fn ranges(&self) -> [std::ops::Range<f64>; 2] {
        let (mut left, mut right, mut bottom, mut top) = (f64::MAX, 0f64, 0f64, self.top);
        for curve in &self.curves {
            let line = curve.line.iter().map(|&(x, y)| (x, y, y));
            for (x, low, high) in line.chain(curve.band.iter().copied()) {
                (left, right) = (left.min(x), right.max(x));
                (bottom, top) = (bottom.min(low), top.max(high));
            }
        }
        for &x in &self.x_includes {
            (left, right) = (left.min(x), right.max(x));
        }
        let top = self.levels.iter().map(|level| level.y).fold(top, f64::max);
        let left = left.min(right);
        let top = if top > bottom { top * 1.03 } else { bottom + 1.0 };
        let powers = self.curves.iter().flat_map(|curve| &curve.line).map(|&(_, y)| y);
        let edges = self.curves.iter().flat_map(|curve| &curve.band).flat_map(|&(_, low, high)| [low, high]);
        let [bottom, top] = if self.is_logarithmic { decades(powers.chain(edges)) } else { [bottom, top] };
        [left..right.max(left + 1.0), bottom..top]
    }
}

/// Lines of at most `letters`, broken after a comma where there is one, so that `key = value` stays together.
fn wrap(text: &str, letters: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for clause in text.split_inclusive(", ") {
        for piece in clause.chars().collect::<Vec<_>>().chunks(letters) {
            match lines.last_mut().filter(|line| line.len() + piece.len() <= letters) {
                Some(line) => line.extend(piece),
                None => lines.push(piece.to_vec()),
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
    fn a_long_note_is_wrapped_and_loses_nothing() {
        assert_eq!(wrap("a = 1, bb = 22, c = 3", 16), ["a = 1, bb = 22, ", "c = 3"]);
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
