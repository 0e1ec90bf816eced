//! A run's history as the charts of picture files and reports.

use super::chart::{Chart, Curve, Level};
use super::lines::{self, ChartLine, numbered_changes};
use crate::measure::topic::{MEALS, TOPICS, Topic};
use crate::picture::graphics::palette::LIGHT;
use crate::sim::Run;
use crate::study::reference_rates::ReferenceRates;

/// The size at which the charts are drawn.
pub const PANEL: [u32; 2] = [940, 250];
/// The most changes that are spelled out under the first chart. A report's table of stages has them all.
const MOST_NOTES: usize = 40;

/// A chart for each topic that has something to show in this run, and always the first.
pub fn charts(run: &Run) -> Vec<Chart> {
    let mut topics = TOPICS.iter().filter(|topic| (topic.is_pictured)(run)).flat_map(|topic| panels(run, topic));
    let first = topics.next().map(|chart| Chart { notes: change_notes(run), ..chart });
    first.into_iter().chain(topics.filter(|chart| !chart.curves.is_empty())).collect()
}

fn panels(run: &Run, topic: &Topic) -> Vec<Chart> {
    let lines = lines::of_topic(topic, run.world(), &LIGHT);
    lines::panels(&lines).into_iter().map(|panel| chart(run, topic, panel)).collect()
}

fn chart(run: &Run, topic: &Topic, panel: Option<&str>) -> Chart {
    let mut lines = lines::of_topic(topic, run.world(), &LIGHT);
    lines.retain(|line| line.panel() == panel);
    let needs_legend = lines.len() > 1 || lines.iter().any(|line| line.owner.name.is_some());
    let mut chart = Chart {
        title: panel.map_or(topic.title.into(), |panel| format!("{}: {panel}", topic.title)),
        notes: topic.caveat(run.world(), run.history().points()).into_iter().collect(),
        is_logarithmic: topic.is_logarithmic,
        x_label: "tick".into(),
        curves: lines.iter().flat_map(|line| curves(run, line, needs_legend)).collect(),
        marks: numbered_changes(run.stages()).map(|(number, stage)| (stage.from as f64, number.to_string())).collect(),
        top: (topic.least_top)(run.world()),
        x_includes: vec![0.0, run.tick() as f64],
        ..Chart::default()
    };
    if *topic == MEALS && !chart.curves.is_empty() {
        add_reference_rates(&mut chart, run);
    }
    chart
}

/// A curve for each segment of a line. Only the first goes into the legend.
fn curves(run: &Run, line: &ChartLine, needs_legend: bool) -> Vec<Curve> {
    let mut name = if needs_legend { line.name.clone() } else { String::new() };
    let curve = |segment: lines::Segment| Curve {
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
    chart.notes.push(format!(
        "Without mating or costs{place}{since}, random deciders get {:.3} and the perfect genome {:.3}.",
        rates.random, rates.perfect
    ));
}

pub fn change_notes(run: &Run) -> Vec<String> {
    let mut changes = numbered_changes(run.stages());
    let mut notes: Vec<_> = (changes.by_ref().take(MOST_NOTES))
        .map(|(number, stage)| format!("{number}. At tick {}: {}", stage.from, stage.changes.join(", ")))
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
