//! Line charts with bands and marks, as SVG.

use plotters::coord::Shift;
use plotters::prelude::*;

use super::export::one_line;
use super::palette::{Colour, LIGHT};

/// About the width of a letter of a label, in pixels. The reader's font decides the true one.
const LETTER: i32 = 7;
const LINE: i32 = 18;
const LEFT: i32 = 62;
const RIGHT: i32 = 28;

/// One panel. Its y axis includes 0.
#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub title: String,
    pub x_label: String,
    pub curves: Vec<Curve>,
    /// Labelled upright lines, by ascending x.
    pub marks: Vec<(f64, String)>,
    /// The y axis reaches at least this.
    pub top: f64,
    /// The x axis includes these, so that charts can share one.
    pub reach: Vec<f64>,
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

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Charts one above another, each `[width, height]` pixels and as much more as its legend needs.
pub fn svg(charts: &[Chart], [width, height]: [u32; 2]) -> String {
    let tall = |chart: &Chart| height + chart.legend_height(width) as u32;
    let mut svg = String::new();
    let mut draw = || -> Drawn {
        let size = (width, charts.iter().map(tall).sum());
        let mut rest = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        rest.fill(&rgb(LIGHT.paper))?;
        for chart in charts {
            let (panel, below) = rest.split_vertically(tall(chart));
            chart.draw(&panel)?;
            rest = below;
        }
        rest.present()
    };
    draw().expect("writing to memory succeeds");
    svg
}

impl Chart {
    fn draw(&self, area: &Area) -> Drawn {
        let width = area.dim_in_pixel().0;
        let title = one_line(&self.title, ((width as i32 - LEFT) / (LETTER + 1)) as usize);
        area.draw_text(&title, &font(19, LIGHT.ink), (LEFT, 10))?;
        for (curve, name, (x, y)) in self.legend(width) {
            let swatch = [(x, y + 3), (x + 14, y + 8)];
            area.draw(&Rectangle::new(swatch, rgb(curve.colour).filled()))?;
            area.draw_text(&name, &font(15, LIGHT.ink), (x + 19, y))?;
        }

        let [xs, ys] = self.ranges();
        let mut plot = ChartBuilder::on(area)
            .margin_top(38 + self.legend_height(width))
            .margin_right(RIGHT)
            .margin_bottom(6)
            .x_label_area_size(38)
            .y_label_area_size(LEFT)
            .build_cartesian_2d(xs.clone(), ys.clone())?;
        plot.configure_mesh()
            .disable_x_mesh()
            .max_light_lines(0)
            .bold_line_style(rgb(LIGHT.rule))
            .axis_style(rgb(LIGHT.muted))
            .label_style(font(15, LIGHT.muted))
            .x_labels(8.min((xs.end - xs.start) as usize + 1))
            .y_labels(6)
            .x_label_formatter(&short)
            .y_label_formatter(&short)
            .x_desc(&self.x_label)
            .draw()?;

        for curve in self.curves.iter().filter(|curve| !curve.band.is_empty()) {
            let lows = curve.band.iter().map(|&(x, low, _)| (x, low));
            let highs = curve.band.iter().rev().map(|&(x, _, high)| (x, high));
            let outline: Vec<_> = lows.chain(highs).collect();
            plot.draw_series([Polygon::new(outline, rgb(curve.colour).mix(0.17))])?;
        }
        for curve in &self.curves {
            let pen = rgb(curve.colour).stroke_width(2);
            match curve.line[..] {
                [only] => plot.draw_series([Circle::new(only, 3, pen.filled())])?,
                _ => plot.draw_series([PathElement::new(curve.line.clone(), pen)])?,
            };
        }

        let (left, top) = area.get_base_pixel();
        let mut clear_from = 0;
        for (x, label) in &self.marks {
            let ends = [ys.start, ys.end].map(|y| plot.backend_coord(&(*x, y)));
            let [foot, head] = ends.map(|(x, y)| (x - left, y - top));
            area.draw(&PathElement::new([foot, head], rgb(LIGHT.muted).mix(0.6)))?;
            // Where changes crowd, the lines stay and the later labels give way.
            if foot.0 >= clear_from && !label.is_empty() {
                let label = one_line(label, ((foot.1 - head.1) / (LETTER - 1)) as usize);
                let upright = font(14, LIGHT.ink).transform(FontTransform::Rotate270);
                area.draw_text(&label, &upright, (foot.0 + 3, foot.1 - 4))?;
                clear_from = foot.0 + 14;
            }
        }
        Ok(())
    }

    /// Where each named curve's entry goes, flowing in rows under the title.
    fn legend(&self, width: u32) -> impl Iterator<Item = (&Curve, String, (i32, i32))> {
        let (mut x, mut y) = (LEFT, 16 + LINE);
        self.curves.iter().filter(|curve| !curve.name.is_empty()).map(move |curve| {
            let name = one_line(&curve.name, 44);
            let length = 34 + LETTER * name.chars().count() as i32;
            if x > LEFT && x + length > width as i32 {
                (x, y) = (LEFT, y + LINE);
            }
            x += length;
            (curve, name, (x - length, y))
        })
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
        for &x in &self.reach {
            (left, right) = (left.min(x), right.max(x));
        }
        let left = left.min(right);
        let top = if top > bottom { top * 1.03 } else { bottom + 1.0 };
        [left..right.max(left + 1.0), bottom..top]
    }
}

/// An axis' number, without the noise of binary fractions.
fn short(number: &f64) -> String {
    ((number * 1e9).round() / 1e9 + 0.0).to_string()
}

fn rgb(Colour([red, green, blue]): Colour) -> RGBColor {
    RGBColor(red, green, blue)
}

fn font(size: u32, colour: Colour) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&rgb(colour))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::export::pixels;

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
            marks: vec![(0.0, hostile.into())],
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
    fn empty_and_flat_charts_are_drawn_and_text_stays_text() {
        for line in [&[][..], &[(0.0, 0.0)], &[(0.0, 0.0), (1e15, 0.0)]] {
            let svg = svg(&[chart_of(line)], [400, 200]);
            assert_eq!(svg.matches("&lt;script&gt; &amp;").count(), 3);
            assert_eq!(pixels(&svg, 2.0).width(), 800);
        }
    }
}
