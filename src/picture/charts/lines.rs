//! The lines of a topic's chart, with their names and colours, for the window and picture files alike.

use crate::config::World;
use crate::measure::series::{Hue, Owner, Series, Stroke};
use crate::measure::topic::Topic;
use crate::picture::graphics::palette::{Colour, Palette};
use crate::sim::{Point, Stage};

/// One series of one owner.
pub struct ChartLine {
    pub series: &'static Series,
    pub owner: Owner,
    pub name: String,
    pub colour: Colour,
    pub dashed: bool,
}

/// A line for each series of `topic` and each of its owners.
pub fn of_topic(topic: &Topic, world: &World, palette: &Palette) -> Vec<ChartLine> {
    let drawn: Vec<_> =
        topic.series().filter(|series| matches!(series.stroke, Stroke::Solid | Stroke::Dashed)).collect();
    let is_only_series = drawn.len() == 1 && topic.beside.is_none();
    let mut lines = Vec::new();
    for (place, &series) in drawn.iter().enumerate() {
        for owner in (series.owners)(world) {
            let dashed = series.stroke == Stroke::Dashed;
            let (name, colour, dashed) = match &owner.name {
                Some(name) if owner.region.is_some() => {
                    (name.to_string(), palette.region(owner.region.unwrap_or(0)), dashed)
                }
                None => (series.name.into(), own_colour(series, place, palette), dashed),
                // Among several owners each keeps its colour, and its lines differ in shade and dashes.
                Some(name) => (
                    if is_only_series { name.to_string() } else { format!("{name} {}", series.name) },
                    palette.series(owner.index).towards(palette.ink, if dashed { 0.5 } else { 0.0 }),
                    dashed || topic.beside.is_some(),
                ),
            };
            let (name, colour) = match (&owner.food, owner.region) {
                (Some((food, name)), None) => (name.to_string(), palette.food(*food)),
                _ => (name, colour),
            };
            lines.push(ChartLine { series, owner, name, colour, dashed });
        }
    }
    lines
}

fn own_colour(series: &Series, place: usize, palette: &Palette) -> Colour {
    match series.hue {
        Hue::Next => palette.series(place),
        Hue::Plant => palette.plant,
        Hue::Matable => palette.matable,
        Hue::Ink => palette.ink,
    }
}

/// A stretch of a line without a gap.
pub struct Segment {
    /// `[tick, value]`
    pub line: Vec<[f64; 2]>,
    /// `[tick, low, high]`; empty if the topic has no band.
    pub band: Vec<[f64; 3]>,
}

/// The panels that some lines are divided among. There is one, with no name, unless they are [by food](ChartLine::panel).
pub fn panels(lines: &[ChartLine]) -> Vec<Option<&str>> {
    let mut panels: Vec<_> = lines.iter().map(ChartLine::panel).collect();
    panels.dedup();
    if panels.is_empty() { vec![None] } else { panels }
}

impl ChartLine {
    /// A line for each food in each region would be too many for one chart, so each food has a panel.
    pub fn panel(&self) -> Option<&str> {
        self.owner.region.and(self.owner.food.as_ref()).map(|(_, name)| &**name)
    }

    /// On a logarithmic axis their values are powers of ten, and those of 0 are left out.
    pub fn segments(&self, points: &[Point]) -> Vec<Segment> {
        let [mut lows, mut highs] = [Stroke::BandLow, Stroke::BandHigh].map(|stroke| {
            let edge = self.series.topic.series().find(|series| series.stroke == stroke);
            edge.map(|edge| edge.segments(points, self.owner.index)).unwrap_or_default().into_iter()
        });
        let segment = |mut line: Vec<[f64; 2]>| {
            if self.series.topic.is_logarithmic {
                line.retain(|&[_, value]| value > 0.0);
                line.iter_mut().for_each(|[_, value]| *value = libm::log10(*value));
            }
            let edges = lows.next().unwrap_or_default().into_iter().zip(highs.next().unwrap_or_default());
            Segment { line, band: edges.map(|([tick, low], [_, high])| [tick, low, high]).collect() }
        };
        self.series.segments(points, self.owner.index).into_iter().map(segment).collect()
    }
}

/// The whole powers of ten between which a logarithmic axis runs, for values that are powers already.
pub fn decades(powers: impl Iterator<Item = f64>) -> [f64; 2] {
    let [low, high] = powers.fold([f64::MAX, f64::MIN], |[low, high], power| [low.min(power), high.max(power)]);
    if low > high { [-3.0, 0.0] } else { [low.floor().min(high.ceil() - 1.0), high.ceil()] }
}

/// The number at a mark of a logarithmic axis. Marks between whole powers have none.
pub fn power_of_ten(power: f64) -> String {
    match power.round() as i32 {
        whole if (f64::from(whole) - power).abs() > 1e-6 => String::new(),
        whole @ -5..0 => format!("0.{}1", "0".repeat((-whole - 1) as usize)),
        0 => "1".into(),
        whole => format!("1e{whole}"),
    }
}

/// The stages that began with a change, each with the number that charts mark it by, from 1.
pub fn numbered_changes(stages: &[Stage]) -> impl Iterator<Item = (usize, &Stage)> {
    (1..).zip(stages.iter().filter(|stage| !stage.changes.is_empty()))
}
