//! A topic's lines over time, with those of other topics on a right-hand axis.

use egui::Ui;

use super::rate_marks::RateMarks;
use super::{changes, choices, time_axis};
use crate::measure::changes::stage_at;
use crate::measure::topic::{ALLELES, MEALS, TOPICS, Topic};
use crate::picture::charts::chart::{Chart, Curve};
use crate::picture::charts::genes;
use crate::picture::charts::lines::{self, ChartLine, Polyline};
use crate::picture::graphics::palette::Palette;
use crate::study::reference_rates::ReferenceRates;
use crate::window::runner::Frame;
use crate::window::widgets::controls::Tip;
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::{self, Pen};

const MOST_LINES_IN_LEGEND: usize = 16;

/// What the user has chosen to see among the lines.
#[derive(Clone, Default)]
pub struct LinesChart {
    /// The topics that are switched on for the right-hand axis of their chart.
    pub right_topics: Vec<&'static Topic>,
    /// The topic that was last shown, and which of its panels.
    panel: Option<(&'static Topic, usize)>,
    rate_marks: RateMarks,
}

impl LinesChart {
    pub fn with(right_topics: Vec<&'static Topic>) -> Self {
        Self { right_topics, ..Self::default() }
    }

    /// Returns the tick to rewind to, if the user has clicked or dragged.
    pub fn show(&mut self, ui: &mut Ui, frame: &Frame, topic: &'static Topic, palette: &Palette) -> Option<u64> {
        let is_shown =
            |other: &Topic| other == topic || other.beside == Some(topic) && self.right_topics.contains(&other);
        let topics = TOPICS.iter().filter(|other| is_shown(other));
        let lines = topics.flat_map(|topic| lines::of_topic(topic, &frame.world, palette)).collect();
        let rates = if is_shown(&MEALS) { self.rate_marks.update(ui.ctx(), &frame.world) } else { None };
        // Where there are regions, alleles are first shown by region.
        let first_panel = usize::from(*topic == ALLELES && !frame.world.regions().is_empty());
        self.panel.take_if(|(shown, _)| *shown != topic);
        let (_, panel) = self.panel.get_or_insert((topic, first_panel));
        let (panels, lines) = of_panel(lines, *panel);
        let theory = genes::theory(&lines, &frame.world, stage_at(&frame.history, frame.tick), palette);
        let segments: Vec<_> = lines.iter().map(|line| line.segments(frame.history.points())).collect();

        let side = |right: bool| lines.iter().zip(&segments).filter(move |(line, _)| is_on_the_right(line) == right);
        let values = |right: bool| side(right).flat_map(|(_, segments)| values_of(segments));
        let least_top = Some(lines::least_top(topic, &lines, &frame.world)).filter(|&top| top > 0.0).unwrap_or(1.0);
        let top = values(false).fold(least_top, f64::max);
        let levels = rates.iter().flat_map(|rates| rates.named()).collect::<Vec<_>>();
        let right_values = || values(true).chain(levels.iter().map(|&(_, rate)| rate));
        let right_top = right_values().fold(if rates.is_some() { 0.01 } else { 0.1 }, f64::max);
        // The right-hand axis is the left one times a round number, so that they share their grid lines.
        let ratio = side(true).next().map(|_| plots::round_up(right_top / (top * 1.05)));
        let bottom = values(false).chain(right_values().map(|value| value / ratio.unwrap_or(1.0))).fold(0.0, f64::min);
        let (end, line_ends) = (time_axis::end(frame), named_ends(&lines, &segments));

        plots::legend(ui, |ui| {
            choices::buttons(ui, topic.name, &panels, panel);
            legend(ui, &lines, theory.first(), rates);
            time_axis::hint(ui, frame);
        });
        topic.caveat(&frame.world, frame.history.points()).into_iter().for_each(|caveat| drop(ui.small(caveat)));
        let strip = changes::allocate_strip(ui, frame.history.stages());
        let has_labels = !levels.is_empty() || !line_ends.is_empty();
        let axes = if topic.is_logarithmic {
            let [low, high] = lines::decades(values(false));
            let margin = 0.06 * (high - low);
            plots::logarithmic(plots::axes("history", [0.0, end], [low - margin, high + margin]), has_labels)
        } else {
            plots::with_right_side(plots::axes("history", [0.0, end], [bottom * 1.08, top * 1.08]), ratio, has_labels)
        };
        let shown = axes.show(ui, |_| ());
        let (pen, ratio) = (Pen::new(ui, shown.transform), ratio.unwrap_or(1.0));
        let levels: Vec<_> = levels.iter().map(|&(name, rate)| (name, rate / ratio)).collect();
        pen.levels(ui, &levels, shown_stage(frame, end), palette);
        pen.levels(ui, &line_ends, [end; 2], palette);
        for (line, segments) in lines.iter().zip(segments) {
            draw_line(&pen, frame, line, segments, if is_on_the_right(line) { ratio } else { 1.0 });
        }
        pen.chart(&Chart { dashed_curves: theory, ..Chart::default() });
        changes::draw(ui, &pen, strip, frame.history.stages(), palette);
        time_axis::rewind(&pen, shown.response, frame, palette, |ui, tick| figures(ui, frame, &lines, tick))
    }
}

/// The names of the panels that some lines are divided among, and the lines of the one that is `chosen`.
fn of_panel(mut lines: Vec<ChartLine>, chosen: usize) -> (Vec<String>, Vec<ChartLine>) {
    let name = |panel: Option<&str>| panel.unwrap_or("whole world").to_owned();
    let names: Vec<String> = lines::panels(&lines).into_iter().map(name).collect();
    lines.retain(|line| name(line.panel()) == names[chosen % names.len()]);
    (names, lines)
}

fn is_on_the_right(line: &ChartLine) -> bool {
    line.series.topic.beside.is_some()
}

fn values_of(segments: &[Polyline]) -> impl Iterator<Item = f64> {
    let lines = segments.iter().flat_map(|segment| &segment.line).map(|&[_, value]| value);
    lines.chain(segments.iter().flat_map(|segment| &segment.band).map(|&[.., high]| high))
}

/// The name and last value of each line that is named at its end.
fn named_ends<'a>(lines: &'a [ChartLine], segments: &[Vec<Polyline>]) -> Vec<(&'a str, f64)> {
    let named = lines.iter().zip(segments).filter(|(line, _)| line.is_named_at_its_end());
    named.filter_map(|(line, segments)| Some((&*line.name, segments.last()?.line.last()?[1]))).collect()
}

/// The first and last tick of the stage on screen, for which alone the world's present values hold.
fn shown_stage(frame: &Frame, end: f64) -> [f64; 2] {
    let stages = frame.history.stages();
    let next = stages.partition_point(|stage| stage.from <= frame.tick);
    [stages[next - 1].from as f64, stages.get(next).map_or(end, |stage| stage.from as f64)]
}

/// Draws a line over its faint abandoned futures. Its values are divided by `ratio`.
fn draw_line(pen: &Pen, frame: &Frame, line: &ChartLine, segments: Vec<Polyline>, ratio: f64) {
    let scaled =
        |segment: &Polyline| segment.line.iter().map(|&[tick, value]| [tick, value / ratio]).collect::<Vec<_>>();
    for segment in frame.old_futures.iter().flat_map(|future| line.segments(future)) {
        pen.segment(&scaled(&segment), 1.0, colour(line.colour).gamma_multiply(0.4), false);
    }
    for segment in segments {
        pen.band(segment.band.iter().copied(), line.colour);
        pen.segment(&scaled(&segment), 1.8, colour(line.colour), line.dashed);
    }
}

/// Names the lines.
fn legend(ui: &mut Ui, lines: &[ChartLine], theory: Option<&Curve>, rates: Option<&ReferenceRates>) {
    for line in lines.iter().take(MOST_LINES_IN_LEGEND) {
        let unit = if line.owner.name.is_none() { line.series.topic.unit } else { "" };
        let words = [line.name.as_str(), unit, if is_on_the_right(line) { "(right)" } else { "" }];
        let name = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        plots::legend_entry(ui, line.colour, line.dashed, &name);
    }
    theory.into_iter().for_each(|curve| plots::legend_entry(ui, curve.colour, true, &curve.name));
    if let Some(ReferenceRates { species, random, perfect }) = rates {
        let whose = species.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
        ui.small(format!("{whose}random {random:.3}, perfect {perfect:.3}")).tip(
            "The meals of random deciders and of the perfect genome, without mating or costs. They are measured \
                 in a fresh copy of this world with its present values, and without what you have painted.",
        );
        ui.add_space(6.0);
    }
}

fn figures(ui: &mut Ui, frame: &Frame, lines: &[ChartLine], tick: u64) {
    let points = frame.history.points();
    let Some(point) = points.get(points.partition_point(|point| point.tick < tick)) else { return };
    for line in lines {
        let value = match line.series.at(point, line.owner.index) {
            Some(value) if value.fract() == 0.0 => format!("{value}"),
            Some(value) if line.series.topic.is_logarithmic => format!("{value:.2e}"),
            Some(value) if value < 2.0 => format!("{value:.3}"),
            Some(value) => format!("{value:.1}"),
            None if line.series.is_measured_at(point) => "none".into(),
            None => "not measured".into(),
        };
        ui.label(format!("{}: {value}", line.name));
    }
}
