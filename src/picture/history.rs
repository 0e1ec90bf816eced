//! A run's history as charts.

use super::chart::{Chart, Curve};
use super::palette::{Colour, LIGHT};
use super::series::Series;
use crate::config::Population;
use crate::sim::{Point, Run, Stage};

/// The size at which the charts are drawn.
pub const PANEL: [u32; 2] = [940, 250];

/// Strength, and whatever else has something to show in this run.
pub fn charts(run: &Run) -> Vec<Chart> {
    let species = run.world().species();
    let mut strength = chart(run, "Mean strength, and its range", &[(Series::MeanStrength, "")]);
    strength.top = species.iter().map(|species| species.strength).max().unwrap_or(0).into();
    strength.marks = run.stages().iter().filter_map(mark).collect();
    let mut others = vec![chart(run, "Meals per critter-tick", &[(Series::Meals, "")])];
    if run.census().total().births > 0 {
        others.push(chart(run, "Births per critter-tick", &[(Series::Births, "")]));
    }
    others.iter_mut().flat_map(|chart| &mut chart.curves).for_each(smooth);
    if species.iter().any(|species| species.population == Population::Open) {
        others.push(chart(run, "Population", &[(Series::Population, "")]));
    }
    let heredity = [(Series::Diversity, "diversity"), (Series::Agreement, "agreement with the perfect genome")];
    others.push(Chart { top: 1.0, ..chart(run, "Heredity", &heredity) });
    others.push(chart(run, "Piles of blocks", &[(Series::Piles, "piles"), (Series::LargestPile, "the largest")]));
    others.retain(|chart| !chart.curves.is_empty());
    for chart in &mut others {
        chart.marks = strength.marks.iter().map(|&(tick, _)| (tick, String::new())).collect();
    }
    [vec![strength], others].concat()
}

/// Rates over a few ticks are mostly noise, so neighbouring points are averaged.
fn smooth(curve: &mut Curve) {
    let mean = |points: &[(f64, f64)]| {
        let (x, y) = points.iter().fold((0.0, 0.0), |sum, point| (sum.0 + point.0, sum.1 + point.1));
        (x / points.len() as f64, y / points.len() as f64)
    };
    curve.line = curve.line.chunks(curve.line.len().div_ceil(200)).map(mean).collect();
}

fn mark(stage: &Stage) -> Option<(f64, String)> {
    let label = match &stage.changes[..] {
        [] => return None,
        [only] => only.clone(),
        [first, rest @ ..] => format!("{first} and {} more", rest.len()),
    };
    Some((stage.from as f64, label))
}

/// A curve for each series and species that has any value. Piles belong to no species.
fn chart(run: &Run, title: &str, lines: &[(Series, &str)]) -> Chart {
    let (points, mut curves) = (run.history().points(), Vec::new());
    let of_blocks = lines[0].0 == Series::Piles;
    let species = &run.world().species()[..if of_blocks { 1 } else { run.world().species().len() }];
    for (number, one) in species.iter().enumerate() {
        for (nth, &(series, name)) in lines.iter().enumerate() {
            let (name, colour) = match species.len() {
                1 => (name.to_owned(), LIGHT.series(nth)),
                _ => (format!("{} {name}", one.name).trim_end().to_owned(), shade(LIGHT.series(number), nth)),
            };
            let range = |point: &Point| {
                Some((
                    point.tick as f64,
                    Series::MinStrength.at(point, number)?,
                    Series::MaxStrength.at(point, number)?,
                ))
            };
            let band = points.iter().filter(|_| series == Series::MeanStrength).filter_map(range).collect();
            curves.push(Curve { name, colour, band, line: series.line(points, number).map(Into::into).collect() });
        }
    }
    curves.retain(|curve| !curve.line.is_empty());
    Chart {
        title: title.into(),
        x_label: "tick".into(),
        curves,
        reach: vec![0.0, run.tick() as f64],
        ..Chart::default()
    }
}

/// A species keeps its hue, and its second line is darker.
fn shade(colour: Colour, nth: usize) -> Colour {
    if nth == 0 { colour } else { colour.darker().darker() }
}
