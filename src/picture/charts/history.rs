//! A run's history as the charts of picture files and reports.

use super::chart::{Chart, Curve, Level, svg_in_columns};
use super::genes::{self, GeneInPlace};
use super::lines::{self, ChartLine};
use super::values::{self, EvolvingValue};
use crate::measure::changes::{folded, numbered_changes, stage_at};
use crate::measure::living::Living;
use crate::measure::owner::world_with_poison;
use crate::measure::topic::{ChartKind, MEALS, STRENGTH, TOPICS, Topic};
use crate::picture::graphics::palette::LIGHT;
use crate::sim::Run;
use crate::study::reference_rates::ReferenceRates;

/// The size at which the charts are drawn.
pub const PANEL: [u32; 2] = [940, 250];
/// The most changes that are spelled out under the first chart. A report's table of stages has them all.
const MOST_NOTES: usize = 40;

/// A picture file with more charts than this has two columns.
const MOST_IN_ONE_COLUMN: usize = 6;

/// All the [`charts`] of a run as one picture, for a file of its own.
pub fn svg(run: &Run) -> String {
    let charts = charts(run);
    svg_in_columns(&charts, PANEL, if charts.len() > MOST_IN_ONE_COLUMN { 2 } else { 1 })
}

/// The charts of each topic that has something to show in this run, or else the empty chart of its strength.
pub fn charts(run: &Run) -> Vec<Chart> {
    charts_of(run, |_| true)
}

/// As [`charts`], of some topics only.
pub fn charts_of(run: &Run, is_wanted: impl Fn(&Topic) -> bool) -> Vec<Chart> {
    let all = TOPICS
        .iter()
        .filter(|topic| is_wanted(topic) && topic.matters_in(run.world()) && (topic.is_pictured)(run))
        .flat_map(|topic| panels(run, topic))
        .chain(run.recorded().map(|(name, points)| over_time(recorded(name, points), run)));
    let mut charts: Vec<_> = all.filter(Chart::has_data).collect();
    if charts.is_empty() {
        charts.push(chart(run, &STRENGTH, None));
    }
    charts[0].notes.extend(change_notes(run));
    charts
}

fn panels(run: &Run, topic: &Topic) -> Vec<Chart> {
    let (world, points) = (run.world(), run.history().points());
    match topic.kind {
        ChartKind::Lines => {
            let lines = lines::of_topic(topic, world, &LIGHT);
            lines::panels(&lines).into_iter().map(|panel| chart(run, topic, panel)).collect()
        }
        ChartKind::Distribution => {
            let chart = |value| over_time(values::distribution(value, world, points, &LIGHT), run);
            EvolvingValue::all_in(world).into_iter().map(chart).filter(|chart| !chart.patches.is_empty()).collect()
        }
        ChartKind::Genotypes => {
            let living = run.heritage_census().unwrap_or_default();
            GeneInPlace::all_in(world).into_iter().map(|gene| genes::genotypes(gene, &living, world, &LIGHT)).collect()
        }
        ChartKind::Cloud => vec![values::cloud(&Living::of(run), values::first_axes(world), world, &LIGHT).0],
    }
}

/// A figure of a program's own.
fn recorded(name: &str, points: &[(u64, f64)]) -> Chart {
    let mean = |some: &[(u64, f64)]| {
        (some[some.len() - 1].0 as f64, some.iter().map(|(_, figure)| figure).sum::<f64>() / some.len() as f64)
    };
    let line = points.chunks(points.len().div_ceil(PANEL[0] as usize).max(1)).map(mean).collect();
    let curve = Curve { name: String::new(), colour: LIGHT.series(0), line, band: Vec::new() };
    Chart { title: name.into(), curves: vec![curve], ..Chart::default() }
}

/// The same chart from tick 0 to now, with a mark at each change.
fn over_time(chart: Chart, run: &Run) -> Chart {
    Chart {
        x_label: "tick".into(),
        marks: numbered_changes(run.stages()).map(|(number, stage)| (stage.from as f64, number.to_string())).collect(),
        x_includes: vec![0.0, run.tick() as f64],
        ..chart
    }
}

fn chart(run: &Run, topic: &Topic, panel: Option<&str>) -> Chart {
    let mut lines = lines::of_topic(topic, run.world(), &LIGHT);
    lines.retain(|line| line.panel() == panel);
    let needs_legend = lines.len() > 1 || lines.iter().any(|line| line.owner.name.is_some());
    let mut chart = Chart {
        title: panel.map_or(topic.title.into(), |panel| format!("{}: {panel}", topic.title)),
        notes: topic.caveat(run.world(), run.history().points()).into_iter().collect(),
        is_logarithmic: topic.is_logarithmic,
        top: lines::least_top(topic, &lines, run.world()),
        ..Chart::default()
    };
    for line in &lines {
        let curves = curves(run, line, needs_legend);
        let end = curves.last().and_then(|curve| curve.line.last()).filter(|_| line.is_named_at_its_end());
        chart.levels.extend(end.map(|&(from_x, y)| Level {
            label: line.name.clone(),
            y,
            from_x: from_x.max(run.tick() as f64),
        }));
        if line.dashed && lines.len() > 1 { &mut chart.dashed_curves } else { &mut chart.curves }.extend(curves);
    }
    let last_stage = stage_at(run.history(), run.tick());
    chart.dashed_curves.extend(genes::theory(&lines, run.world(), last_stage, &LIGHT));
    if *topic == MEALS && chart.has_data() {
        add_reference_rates(&mut chart, run);
    }
    over_time(chart, run)
}

/// A curve for each segment of a line. Only the first goes into the legend.
fn curves(run: &Run, line: &ChartLine, needs_legend: bool) -> Vec<Curve> {
    let mut name = if needs_legend { line.name.clone() } else { String::new() };
    let curve = |segment: lines::Polyline| Curve {
        name: std::mem::take(&mut name),
        colour: line.colour,
        line: segment.line.into_iter().map(Into::into).collect(),
        band: segment.band.into_iter().map(Into::into).collect(),
    };
    line.segments(run.history().points()).into_iter().map(curve).collect()
}

/// They are measured with the world's present values, so they are drawn over the last stage alone.
fn add_reference_rates(chart: &mut Chart, run: &Run) {
    let Some(rates) = ReferenceRates::of(run.world()) else { return };
    let from = run.stages().last().map_or(0, |stage| stage.from);
    chart.levels = rates.named().map(|(name, y)| Level { label: name.into(), y, from_x: from as f64 }).into();
    let place = rates.species.map(|name| format!(" in place of {name}")).unwrap_or_default();
    let since = if from > 0 { format!(", from tick {from}") } else { String::new() };
    let poison = if world_with_poison(run.world()).is_empty() { "" } else { ", in meals less poison" };
    chart.notes.push(format!(
        "Without mating or costs{place}{since}, random deciders get {:.3} and the perfect genome {:.3}{poison}.",
        rates.random, rates.perfect
    ));
}

pub fn change_notes(run: &Run) -> Vec<String> {
    let mut changes = (1..).zip(folded(run.stages(), run.tick()).into_iter().filter(|stage| stage.has_changes()));
    let mut notes: Vec<_> = (changes.by_ref().take(MOST_NOTES))
        .map(|(number, stage)| format!("{number}. {}: {}", stage.beginnings(), stage.what_changed()))
        .collect();
    match changes.count() {
        0 => {}
        more => notes.push(format!("And {more} more changes, which a report lists.")),
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::World;
    use crate::picture::charts::chart;

    fn run_of(name: &str, settings: &[&str], ticks: u64) -> Run {
        let mut run = Run::new(World::built_in(name).unwrap().set(settings).unwrap()).unwrap();
        run.advance(ticks);
        run
    }

    #[test]
    fn every_change_of_the_ladder_is_spelled_out_in_full() {
        let run = run_of("ladder", &[], 14_000);
        let svg = chart::svg(&charts(&run), PANEL);
        let changes: Vec<_> = run.stages().iter().flat_map(|stage| &stage.changes).collect();
        assert_eq!(changes.len(), 32);
        assert!(changes.iter().all(|change| svg.contains(*change)) && !svg.contains('…'));
    }

    #[test]
    fn runs_that_eat_very_differently_share_the_marks_of_their_meals_axis() {
        let [poor, rich] = ["decide_randomly=true", "perfect_genomes=true"]
            .map(|control| chart(&run_of("nursery", &[control], 100), &MEALS, None).levels);
        assert_eq!(poor, rich);
        assert!(poor[1].y > 5.0 * poor[0].y, "{poor:?}");
    }
}
