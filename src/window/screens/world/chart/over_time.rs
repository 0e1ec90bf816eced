//! A topic's lines over time, with those of other topics on a right-hand axis.

use egui::{Ui, vec2};

use super::{ChartPanel, changes, time_axis};
use crate::measure::topic::{MEALS, TOPICS, Topic};
use crate::picture::lines::{self, ChartLine, Segment};
use crate::picture::palette::Palette;
use crate::study::reference_rates::ReferenceRates;
use crate::window::runner::Frame;
use crate::window::widgets::controls::{Control, Tip};
use crate::window::widgets::paint::colour;
use crate::window::widgets::plots::{self, Pen};

const MOST_LINES_IN_LEGEND: usize = 16;

/// Returns the tick to rewind to, if the user has clicked or dragged.
pub fn show(
    ui: &mut Ui,
    frame: &Frame,
    topic: &'static Topic,
    panel: &mut ChartPanel,
    palette: &Palette,
) -> Option<u64> {
    let is_shown = |other: &Topic| other == topic || other.beside == Some(topic) && panel.right_topics.contains(&other);
    let topics = TOPICS.iter().filter(|other| is_shown(other));
    let lines = topics.flat_map(|topic| lines::of_topic(topic, &frame.world, palette)).collect();
    let lines = of_chosen_panel(ui, lines, topic, &mut panel.panel);
    let rates = if is_shown(&MEALS) { panel.rate_marks.update(ui.ctx(), &frame.world) } else { None };
    let segments: Vec<_> = lines.iter().map(|line| line.segments(frame.history.points())).collect();

    let highest = |right: bool| {
        let side = lines.iter().zip(&segments).filter(|(line, _)| is_on_the_right(line) == right);
        side.map(|(_, segments)| highest_value(segments)).reduce(f64::max)
    };
    let top = highest(false).unwrap_or(0.0).max((topic.least_top)(&frame.world)).max(1.0);
    let least_right_top = rates.map_or(0.1, |rates| rates.perfect.max(rates.random).max(0.01));
    // The right-hand axis is the left one times a round number, so that they share their grid lines.
    let ratio = highest(true).map(|highest| plots::round_up(highest.max(least_right_top) / (top * 1.05)));
    let end = time_axis::end(frame);

    legend(ui, frame, &lines, rates);
    topic.caveat(&frame.world, frame.history.points()).into_iter().for_each(|caveat| drop(ui.small(caveat)));
    let strip = changes::allocate_strip(ui, frame.history.stages());
    let axes = if topic.is_logarithmic {
        let [low, high] =
            lines::decades(segments.iter().flatten().flat_map(|segment| &segment.line).map(|&[_, power]| power));
        let margin = 0.06 * (high - low);
        plots::logarithmic(plots::axes("history", [0.0, end], [low - margin, high + margin]))
    } else {
        plots::with_right_side(plots::axes("history", [0.0, end], [0.0, top * 1.08]), ratio, rates.is_some())
    };
    let shown = axes.show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    let ratio = ratio.unwrap_or(1.0);
    if let Some(rates) = rates {
        pen.levels(ui, &rates.named().map(|(name, rate)| (name, rate / ratio)), shown_stage(frame, end), palette);
    }
    for (line, segments) in lines.iter().zip(segments) {
        draw_line(&pen, frame, line, segments, if is_on_the_right(line) { ratio } else { 1.0 });
    }
    if let Some(strip) = strip {
        changes::draw(ui, &pen, strip, frame.history.stages(), palette);
    }
    time_axis::rewind(&pen, shown.response, frame, palette, |ui, tick| figures(ui, frame, &lines, tick))
}

/// Where the lines are divided among panels, offers those, and keeps the lines of the one that is `chosen`.
fn of_chosen_panel(ui: &mut Ui, mut lines: Vec<ChartLine>, topic: &Topic, chosen: &mut usize) -> Vec<ChartLine> {
    let panels: Vec<String> = lines::panels(&lines).into_iter().flatten().map(String::from).collect();
    if !panels.is_empty() {
        *chosen %= panels.len();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.label(format!("{}: ", topic.title));
            for (number, name) in panels.iter().enumerate() {
                Control::new(name, "Show this food, with a line for each region.").choice(ui, chosen, number);
            }
        });
        lines.retain(|line| line.panel() == Some(&panels[*chosen]));
    }
    lines
}

fn is_on_the_right(line: &ChartLine) -> bool {
    line.series.topic.beside.is_some()
}

fn highest_value(segments: &[Segment]) -> f64 {
    let lines = segments.iter().flat_map(|segment| &segment.line).map(|&[_, value]| value);
    let bands = segments.iter().flat_map(|segment| &segment.band).map(|&[.., high]| high);
    lines.chain(bands).fold(0.0, f64::max)
}

/// The first and last tick of the stage on screen, for which alone the world's present values hold.
fn shown_stage(frame: &Frame, end: f64) -> [f64; 2] {
    let stages = frame.history.stages();
    let next = stages.partition_point(|stage| stage.from <= frame.tick);
    [stages[next - 1].from as f64, stages.get(next).map_or(end, |stage| stage.from as f64)]
}

/// Draws a line over its faint abandoned futures. Its values are divided by `ratio`.
fn draw_line(pen: &Pen, frame: &Frame, line: &ChartLine, segments: Vec<Segment>, ratio: f64) {
    let scaled =
        |segment: &Segment| segment.line.iter().map(|&[tick, value]| [tick, value / ratio]).collect::<Vec<_>>();
    for segment in frame.old_futures.iter().flat_map(|future| line.segments(future)) {
        pen.segment(&scaled(&segment), 1.0, colour(line.colour).gamma_multiply(0.4), false);
    }
    for segment in segments {
        pen.band(segment.band.iter().copied(), line.colour);
        pen.segment(&scaled(&segment), 1.8, colour(line.colour), line.dashed);
    }
}

/// The row that names the lines, and says how to rewind.
fn legend(ui: &mut Ui, frame: &Frame, lines: &[ChartLine], rates: Option<&ReferenceRates>) {
    ui.spacing_mut().interact_size.y = 12.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for line in lines.iter().take(MOST_LINES_IN_LEGEND) {
            let unit = if line.owner.name.is_none() { line.series.topic.unit } else { "" };
            let words = [line.name.as_str(), unit, if is_on_the_right(line) { "(right)" } else { "" }];
            let name = words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
            plots::legend_entry(ui, line.colour, line.dashed, &name);
        }
        if let Some(ReferenceRates { species, random, perfect }) = rates {
            let whose = species.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            ui.small(format!("{whose}random {random:.3}, perfect {perfect:.3}")).tip(
                "The meals of random deciders and of the perfect genome, without mating or costs. They are measured \
                 in a fresh copy of this world with its present values, and without what you have painted.",
            );
            ui.add_space(6.0);
        }
        time_axis::hint(ui, frame);
    });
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
