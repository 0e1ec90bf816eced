//! The page of a sweep.

use minijinja::{Value, context};

use super::experiment::{curve, trend_chart};
use super::heat_map::{caption, heat_maps};
use super::{figure, percent, short};
use crate::config::World;
use crate::measure::series::SERIES;
use crate::measure::stats::Survival;
use crate::picture::charts::chart::{self, Chart};
use crate::study::findings::Fan;
use crate::study::sweep::{CombinationSummary, Design, Manifest, SweepSummary};

/// The tables hold everything; a page that did would not open.
const MOST_ROWS: usize = 500;
const MOST_CHARTS: usize = 24;
const MOST_SPECIES_MAPS: usize = 6;
/// As many as the palette has hues.
const CURVES_A_CHART: usize = 6;

pub fn sweep_page(world: &World, manifest: &Manifest, summary: &SweepSummary) -> String {
    let (design, rows) = (&manifest.design, &summary.rows);
    let figures: Vec<_> = summary.figures.iter().map(|name| name.replace(['_', '.'], " ")).collect();
    let judged = design.ticks.is_some();

    let mut maps = Vec::new();
    if judged {
        let rate = |survival: Survival| (survival.rate, percent(survival.rate));
        maps.push(heat_maps(design, rows, ("survival", 1.0), |row| row.survival.map(rate)));
        for (number, name) in summary.species.iter().enumerate().take(MOST_SPECIES_MAPS) {
            let caption = format!("survival of {name}");
            maps.push(heat_maps(design, rows, (&caption, 1.0), |row| row.species[number].map(rate)));
        }
    }
    if let Some(chief) = figures.first() {
        let mean =
            |row: &CombinationSummary| row.means[0].map(|estimate| (estimate.mean, figure(Some(estimate.mean), None)));
        maps.push(heat_maps(design, rows, (chief, 0.0), mean));
    }

    let table = rows.iter().take(MOST_ROWS).enumerate().map(|(combination, row)| {
        let values: Vec<_> = design.values(combination).map(|(_, value)| value).collect();
        context! { values, runs => row.runs, survival => row.survival, outcome => row.outcome, species => row.species, means => row.means }
    });
    let charts = charts(design, rows);
    let size = if charts.len() == 1 { [1000, 380] } else { [510, 290] };
    let svg = |chart| Value::from_safe_string(chart::svg(std::slice::from_ref(chart), size));
    let chances: Vec<_> = rows.iter().map(|row| row.outcome.map(Into::into)).collect();
    let trend =
        design.trend(&chances, |combination| curve_name(design.values(combination).take(design.keys()).collect()));
    let findings = context! {
        manifest, figures, judged,
        trend => trend.as_ref().map(trend_chart),
        equal_arms => summary.equal_arms(design),
        species => summary.species,
        heat_maps => maps.into_iter().flatten().collect::<Vec<_>>(),
        rows => table.collect::<Vec<_>>(),
        combinations => rows.len(),
        runs => design.runs(),
        finished => summary.finished(),
        charts => charts.iter().take(MOST_CHARTS).map(svg).collect::<Vec<_>>(),
        more_charts => charts.len() > MOST_CHARTS || rows.iter().any(|row| row.runs > 0 && row.fans.is_empty()),
    };
    super::render(include_str!("templates/sweep.html"), world, findings)
}

/// A legend has room for two keys. With more, a curve is named by its values, in the order of the table.
fn curve_name(values: Vec<(&str, &str)>) -> String {
    let named =
        |&(key, value): &(&str, &str)| if values.len() > 2 { value.into() } else { format!("{} {value}", short(key)) };
    values.iter().map(named).collect::<Vec<_>>().join(", ")
}

/// For each kind of curve, and each combination of the other keys, the last key's values together. Where all keys
/// are columns of `--design`, its rows are together.
fn charts(design: &Design, rows: &[CombinationSummary]) -> Vec<Chart> {
    let others = if design.vary.len() == design.linked { 0 } else { design.vary.len() - 1 };
    let together = design.vary.last().map_or(1, |axis| axis.values.len());
    let mut names = Vec::new();
    for fan in rows.iter().flat_map(|row| &row.fans) {
        if !names.contains(&&fan.name) {
            names.push(&fan.name);
        }
    }
    let mut charts = Vec::new();
    for name in names {
        let fans = rows.iter().map(|row| row.fans.iter().find(|fan| fan.name == *name));
        let fans: Vec<_> = fans.enumerate().filter_map(|(combination, fan)| Some((combination, fan?))).collect();
        let highs = fans.iter().flat_map(|(_, fan)| &fan.points).map(|(_, spread)| spread.high);
        let top = highs.fold(0.0, f64::max);
        let place = |combination| (combination / together, combination % together / CURVES_A_CHART);
        for group in fans.chunk_by(|a, b| place(a.0) == place(b.0)) {
            let curve = |&(combination, fan): &(usize, &Fan)| {
                let name = curve_name(design.values(combination).skip(others).collect());
                curve(name, combination % together % CURVES_A_CHART, fan)
            };
            let chart = Chart {
                title: caption(name, design.values(group[0].0).take(others)),
                x_label: if design.ticks.is_some() { "tick" } else { "generation" }.into(),
                curves: group.iter().map(curve).collect(),
                top,
                ..Chart::default()
            };
            let is_logarithmic =
                SERIES.iter().any(|series| series.topic.is_logarithmic && name.starts_with(series.name));
            charts.push(if is_logarithmic { chart.on_logarithmic_axis() } else { chart });
        }
    }
    charts
}
