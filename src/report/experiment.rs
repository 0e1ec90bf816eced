//! The page of an experiment of any kind, and the charts that the pages of experiments share.

use minijinja::{Value, context};

use crate::config::World;
use crate::picture::charts::chart::{Chart, Curve};
use crate::picture::charts::{chart, findings};
use crate::picture::graphics::palette::LIGHT;
use crate::study::findings::{Fan, Findings, Trend};

const MOST_CHARTS: usize = 24;
const WIDTH: u32 = 510;

pub fn experiment_page(world: &World, findings: &Findings) -> String {
    let figures = 0..findings.figures.len();
    let intervals = figures.map(|figure| findings::svg(findings, figure, [WIDTH, 0]));
    let charts = findings.all_curves().into_iter().flat_map(|curve| findings::charts(findings, curve));
    let curves = charts.take(MOST_CHARTS).map(|chart| chart::svg(&[chart], [WIDTH, 290]));
    let content = context! {
        findings,
        table => findings.table(),
        trend => findings.trend.as_ref().map(trend_chart),
        intervals => intervals.map(Value::from_safe_string).collect::<Vec<_>>(),
        curves => curves.map(Value::from_safe_string).collect::<Vec<_>>(),
    };
    super::render(include_str!("templates/experiment.html"), world, content)
}

/// In the palette's colour of that number.
pub(super) fn curve(name: String, colour: usize, fan: &Fan) -> Curve {
    Curve { name, colour: LIGHT.series(colour), line: fan.line(), band: fan.band() }
}

pub(super) fn trend_chart(Trend { title, curves }: &Trend) -> Value {
    let name = |fan: &Fan| if curves.len() > 1 { fan.name.clone() } else { String::new() };
    let curves = curves.iter().enumerate().map(|(nth, fan)| curve(name(fan), nth, fan)).collect();
    let chart = Chart { title: title.clone(), x_label: "tick".into(), curves, ..Chart::default() };
    Value::from_safe_string(chart::svg(&[chart], [860, 340]))
}
