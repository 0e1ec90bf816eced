//! The page of an experiment that was done in the window.

use minijinja::{Value, context};

use crate::config::World;
use crate::picture::{chart, findings};
use crate::study::experiment::Findings;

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
        intervals => intervals.map(Value::from_safe_string).collect::<Vec<_>>(),
        curves => curves.map(Value::from_safe_string).collect::<Vec<_>>(),
    };
    super::render(include_str!("templates/experiment.html"), world, content)
}
