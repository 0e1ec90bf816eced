//! What an experiment has found, as pictures: each row's interval, and the rows' curves over time.

use plotters::prelude::*;

use super::chart::{Chart, Curve, Drawn, LETTER_WIDTH, axis_number, font, rgb};
use crate::picture::graphics::export::one_line;
use crate::picture::graphics::palette::LIGHT;
use crate::study::experiment::{Findings, Row};

/// As many as the palette has hues.
pub const ROWS_A_CHART: usize = 6;
const ROW_HEIGHT: u32 = 44;
const TITLE_HEIGHT: u32 = 38;
const AXIS_HEIGHT: u32 = 30;
const MARGIN: i32 = 24;

/// One figure: for each row its label and value, over a dot and its interval. Many rows make it higher than `height`.
pub fn svg(findings: &Findings, figure: usize, [width, height]: [u32; 2]) -> String {
    let rows = findings.rows.len().max(1);
    let size = (width, height.max(TITLE_HEIGHT + ROW_HEIGHT * rows as u32 + AXIS_HEIGHT));
    let letters = ((width as i32 - 2 * MARGIN) / LETTER_WIDTH).max(1) as usize;
    let mut svg = String::new();
    let mut draw = || -> Drawn {
        let area = SVGBackend::with_string(&mut svg, size).into_drawing_area();
        area.fill(&rgb(LIGHT.paper))?;
        let title = findings.figures.get(figure).map_or("", |figure| &figure.label);
        area.draw_text(
            &one_line(&format!("{title}, with 95% intervals"), letters),
            &font(19, LIGHT.ink),
            (MARGIN, 10),
        )?;
        let [low, high] = findings.span(figure);
        let mut plot = ChartBuilder::on(&area)
            .margin_top(TITLE_HEIGHT)
            .margin_left(MARGIN)
            .margin_right(MARGIN)
            .x_label_area_size(AXIS_HEIGHT)
            .build_cartesian_2d(low..high, -(rows as f64)..0.0)?;
        plot.configure_mesh()
            .disable_y_mesh()
            .max_light_lines(0)
            .bold_line_style(rgb(LIGHT.rule))
            .axis_style(rgb(LIGHT.muted))
            .label_style(font(15, LIGHT.muted))
            .x_labels(6)
            .x_label_formatter(&axis_number)
            .draw()?;
        for (number, row) in findings.rows.iter().enumerate() {
            let (y, colour) = (-0.7 - number as f64, rgb(LIGHT.series(number % ROWS_A_CHART)));
            let (left, middle) = plot.backend_coord(&(low, y));
            let mut value = row.text(figure);
            // The interval is drawn too, so where room is short its figures give way to the label.
            if row.label.chars().count() + value.len() > letters {
                value.truncate(value.find(" (").unwrap_or(value.len()));
            }
            let label = one_line(&row.label, letters.saturating_sub(value.len()).max(12));
            area.draw_text(&format!("{label}: {value}"), &font(15, LIGHT.ink), (left + 3, middle - 22))?;
            let Some(cell) = row.cell(figure) else { continue };
            plot.draw_series([PathElement::new(cell.ends().map(|x| (x, y)), colour.stroke_width(3))])?;
            plot.draw_series([Circle::new((cell.mean, y), 5, colour.filled())])?;
        }
        area.present()
    };
    draw().expect("writing to memory succeeds");
    svg
}

/// A curve's median and middle 80% in each row, on as many charts as the rows need.
pub fn charts(findings: &Findings, curve: &str) -> Vec<Chart> {
    let fans = findings.rows.iter().filter_map(|row| row.fan(curve));
    let top = fans.flat_map(|fan| &fan.points).map(|(_, spread)| spread.high).fold(0.0, f64::max);
    let chart = |rows: &[Row]| {
        let curves = rows.iter().enumerate().filter_map(|(number, row)| {
            let fan = row.fan(curve)?;
            Some(Curve { name: row.label.clone(), colour: LIGHT.series(number), line: fan.line(), band: fan.band() })
        });
        Chart { title: curve.into(), x_label: "tick".into(), curves: curves.collect(), top, ..Chart::default() }
    };
    findings.rows.chunks(ROWS_A_CHART).map(chart).collect()
}
