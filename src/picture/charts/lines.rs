//! The lines of a topic's chart, with their names and colours, for the window and picture files alike.

use crate::config::World;
use crate::measure::owner::Hue;
use crate::measure::series::{Owner, Series, Stroke};
use crate::measure::topic::{ALLELES, Topic};
use crate::picture::graphics::palette::{Colour, Palette};
use crate::picture::map::appearance::colour_by_diet;
use crate::picture::map::gene_style::GeneStyle;
use crate::sim::Point;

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
    let is_only_series = drawn.iter().all(|series| series.name == drawn[0].name) && topic.beside.is_none();
    let mut lines = Vec::new();
    for series in drawn {
        for owner in (series.owners)(world).into_iter().filter(|owner| !owner.is_implied) {
            let mut dashed = series.stroke == Stroke::Dashed;
            let (name, colour) = match (&owner.name, owner.hue) {
                // Among several species each keeps its colour, and its lines differ in shade and dashes.
                (Some(name), Some(Hue::Numbered(number))) => {
                    let colour = palette.series(number).towards(palette.ink, if dashed { 0.5 } else { 0.0 });
                    dashed |= topic.beside.is_some();
                    (if is_only_series { name.to_string() } else { format!("{name} {}", series.name) }, colour)
                }
                (Some(name), hue) => (name.to_string(), colour_of(hue.unwrap_or(series.hue), world, palette)),
                (None, _) => (series.name.into(), colour_of(series.hue, world, palette)),
            };
            lines.push(ChartLine { series, owner, name, colour, dashed });
        }
    }
    lines
}

pub fn colour_of(hue: Hue, world: &World, palette: &Palette) -> Colour {
    match hue {
        // The map shows a lone species in the colours of its groups, one of which is the species' own.
        Hue::Numbered(0) if world.species().len() == 1 && world.has_breeding_groups(0) => palette.ink,
        Hue::Numbered(number) => palette.series(number),
        Hue::Region(region) => palette.region(region),
        Hue::Food(food) => palette.food(food),
        Hue::Allele(gene, allele) => GeneStyle::of(world, gene, palette).alleles[allele],
        Hue::Form(gene, form) => GeneStyle::of(world, gene, palette).forms[form].colour,
        Hue::Eater(species, way) => colour_by_diet(palette.series(species), [0.0, 0.35, 1.0][way], palette),
        Hue::Matable => palette.matable,
        Hue::Ink => palette.ink,
        Hue::Muted => palette.muted,
    }
}

/// What the axis of some lines of a topic reaches at least.
pub fn least_top(topic: &Topic, lines: &[ChartLine], world: &World) -> f64 {
    // One allele by region may well be rare in all.
    let is_one_allele = *topic == ALLELES && lines.iter().all(ChartLine::is_named_at_its_end);
    if is_one_allele { 0.2 } else { (topic.least_top)(world) }
}

/// A stretch of a line without a gap.
pub struct Polyline {
    /// `[tick, value]`
    pub line: Vec<[f64; 2]>,
    /// `[tick, low, high]`; empty if the topic has no band.
    pub band: Vec<[f64; 3]>,
}

/// The panels that some lines are divided among. Most topics have one, with no name.
pub fn panels(lines: &[ChartLine]) -> Vec<Option<&str>> {
    let mut panels = Vec::new();
    for panel in lines.iter().map(ChartLine::panel) {
        panels.extend((!panels.contains(&panel)).then_some(panel));
    }
    if panels.is_empty() { vec![None] } else { panels }
}

impl ChartLine {
    pub fn panel(&self) -> Option<&str> {
        self.owner.panel.as_deref()
    }

    /// The colours of regions are much alike, so their lines are named where they end.
    pub fn is_named_at_its_end(&self) -> bool {
        matches!(self.owner.hue, Some(Hue::Region(_)))
    }

    /// On a logarithmic axis their values are powers of ten, and those of 0 are left out.
    pub fn segments(&self, points: &[Point]) -> Vec<Polyline> {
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
            Polyline { line, band: edges.map(|([tick, low], [_, high])| [tick, low, high]).collect() }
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
        whole @ 0..=5 => format!("1{}", "0".repeat(whole as usize)),
        whole => format!("1e{whole}"),
    }
}

/// Where labels go that belong at these places down a page: as near as can be, `gap` apart, and none above `top`.
pub fn spread_out(places: &[f32], gap: f32, top: f32) -> Vec<f32> {
    let (mut spread, mut order) = (places.to_vec(), (0..places.len()).collect::<Vec<_>>());
    order.sort_by(|&a, &b| places[b].total_cmp(&places[a]));
    let mut below = f32::MAX;
    for (nth, &label) in order.iter().enumerate() {
        below = places[label].min(below - gap).max(top + gap * (order.len() - 1 - nth) as f32);
        spread[label] = below;
    }
    spread
}
