//! Charts of the values that evolve, critter by critter: their distribution over time, and the cloud of the living.

use super::chart::{Chart, Curve, Dot, Patch};
use crate::config::{EVOLVABLE, World, evolved_value};
use crate::measure::living::{Individual, Living, MOST_SAMPLED};
use crate::picture::graphics::palette::Palette;
use crate::picture::map::appearance;
use crate::sim::{Point, Scale, SpeciesVariation};

/// A distribution is drawn at no more moments than this.
const MOST_COLUMNS: usize = 200;
/// In so many strengths of colour.
const TONES: f32 = 8.0;

/// A value that evolves in a species.
#[derive(Clone, Copy, PartialEq)]
pub struct EvolvingValue {
    pub species: usize,
    /// In [`EVOLVABLE`].
    pub place: usize,
}

impl EvolvingValue {
    pub fn all_in(world: &World) -> Vec<Self> {
        let species = world.species().iter().enumerate();
        species.flat_map(|(species, one)| one.evolving().map(move |(place, _)| Self { species, place })).collect()
    }

    /// Such as "size", or "size of fish".
    pub fn name(self, world: &World) -> String {
        let whose = (world.species().len() > 1).then(|| format!(" of {}", world.species()[self.species].name));
        words_for(self.place) + &whose.unwrap_or_default()
    }
}

pub fn words_for(place: usize) -> String {
    EVOLVABLE[place].key.replace('_', " ")
}

fn axis_words(scale: Scale) -> Vec<(f64, String)> {
    scale.round_values().into_iter().map(|value| (scale.position(value), evolved_value(value))).collect()
}

/// A heat map of a value over time, with the line of its mean.
pub fn distribution(value: EvolvingValue, world: &World, points: &[Point], palette: &Palette) -> Chart {
    fn measured(point: &Point, species: usize) -> Option<&SpeciesVariation> {
        point.measures.as_ref()?.variation.as_ref()?.species.get(species)
    }
    let scale = Scale::of(world.species(), value.place);
    let counts_at = |point| measured(point, value.species)?.distributions.get(value.place)?.as_deref();
    // A column spans some points, and shows the last of them that was measured.
    let (stretch, mut from) = (points.len().div_ceil(MOST_COLUMNS).max(1), 0.0);
    let (mut columns, mut line, widest) =
        (Vec::new(), Vec::new(), points.last().map_or(0, |last| last.tick) as f64 / 50.0);
    for points in points.chunks(stretch) {
        let Some((point, counts)) = points.iter().rev().find_map(|point| Some((point, counts_at(point)?))) else {
            continue;
        };
        let (tick, mean) =
            (point.tick as f64, measured(point, value.species).and_then(|one| *one.means.get(value.place)?));
        let start = f64::max(from, tick - widest.max(stretch as f64));
        line.extend((start > from).then_some((start, f64::NAN)));
        line.push((tick, mean.map_or(f64::NAN, |mean| scale.position(mean))));
        columns.push(([start, tick], counts));
        from = tick;
    }
    // Against the largest class of its moment. A small kind beside a large one would not show on an even scale.
    let tone = |count: u32, counts: &[u32]| {
        let share = count as f32 / counts.iter().copied().max().unwrap_or(1) as f32;
        (libm::powf(share, 0.45) * TONES).ceil() / TONES
    };
    let colour = |tone: f32| match tone * 2.0 {
        along if along <= 1.0 => palette.paper.towards(palette.accent, 0.75 * along),
        along => {
            palette.paper.towards(palette.accent, 0.75).towards(palette.accent.towards(palette.ink, 0.7), along - 1.0)
        }
    };
    let mut patches: Vec<Patch> = Vec::new();
    for class in 0..columns.iter().map(|(_, counts)| counts.len()).max().unwrap_or(0) {
        for &(x, counts) in columns.iter().filter(|(_, counts)| counts.get(class) > Some(&0)) {
            let (y, colour) =
                ([class, class + 1].map(|edge| edge as f64 / counts.len() as f64), colour(tone(counts[class], counts)));
            match patches.last_mut().filter(|last| (last.x[1], last.y, last.colour) == (x[0], y, colour)) {
                Some(last) => last.x[1] = x[1],
                None => patches.push(Patch { x, y, colour }),
            }
        }
    }
    let mean = Curve { line, ..Curve::key("mean", palette.kill) };
    Chart {
        title: format!("Distribution of {}", value.name(world)),
        x_label: "tick".into(),
        axis_words: [Vec::new(), axis_words(scale)],
        patches,
        curves: vec![Curve::key("few", colour(1.0 / TONES)), Curve::key("most", colour(1.0)), mean],
        ..Chart::default()
    }
}

/// The places in [`EVOLVABLE`] of the values that a cloud can show.
pub fn cloud_values(world: &World) -> Vec<usize> {
    let species = || world.species().iter().filter(|species| species.evolving().count() > 1);
    (0..EVOLVABLE.len()).filter(|&place| species().any(|one| one.evolving().any(|(own, _)| own == place))).collect()
}

/// What a cloud first has across and up: the size against the diet, where both evolve.
pub fn first_axes(world: &World) -> [usize; 2] {
    let mut places = cloud_values(world);
    places.sort_by_key(|&place| !["size", "diet"].contains(&EVOLVABLE[place].key));
    [0, 1].map(|axis| places.get(axis).copied().unwrap_or(0))
}

/// A dot for each of the living, and whose each dot is. `axes` are places in [`EVOLVABLE`].
pub fn cloud<'a>(
    living: &'a Living,
    axes: [usize; 2],
    world: &World,
    palette: &Palette,
) -> (Chart, Vec<&'a Individual>) {
    let scales = axes.map(|place| Scale::of(world.species(), place));
    let dot = |one: &'a Individual| {
        // Clones would hide each other, so each is moved a little, and always the same way.
        let shift = |step: f64| ((one.id as f64 * step).fract() - 0.5) * 0.03;
        let along = |axis: usize, step| Some(scales[axis].position(one.values[axes[axis]]?) + shift(step));
        let colour = appearance::colour_by_diet(palette.series(one.species), one.value("diet").unwrap_or(0.0), palette);
        Some((Dot { at: (along(0, 0.754_877_666)?, along(1, 0.569_840_291)?), colour }, one))
    };
    let (dots, owners) = living.sample.iter().filter_map(dot).unzip();
    let [x_label, y_label] = axes.map(words_for);
    let note = format!("Of a species of more than {MOST_SAMPLED}, only a sample is shown.");
    let chart = Chart {
        title: format!("The living: {y_label} against {x_label}"),
        axis_words: scales.map(axis_words),
        notes: living.is_sampled.then_some(note).into_iter().collect(),
        dots,
        x_label,
        y_label,
        ..Chart::default()
    };
    (chart, owners)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::graphics::palette::LIGHT;
    use crate::sim::Run;

    #[test]
    fn a_distribution_and_a_cloud_show_where_the_critters_are() {
        let world = "[critters]\nsight = 1\nevolves = ['sight', 'mutation_rate']\nstep_rate = 0";
        let mut run = Run::new(world.parse().unwrap()).unwrap();
        for sight in ["sight=1", "sight=7"] {
            let _ = run.set([sight]).unwrap();
            for _ in 0..10 {
                run.step();
                run.measure();
            }
        }
        let sight = EvolvingValue::all_in(run.world())[0];
        let patches = distribution(sight, run.world(), run.history().points(), &LIGHT).patches;
        let places: Vec<_> = patches.iter().map(|patch| (patch.x, (patch.y[0] * 9.0).round())).collect();
        assert_eq!(places, [([0.0, 10.0], 1.0), ([10.0, 20.0], 7.0)]);

        let living = Living::of(&run);
        let (chart, critters) = cloud(&living, first_axes(run.world()), run.world(), &LIGHT);
        assert!(critters.iter().map(|one| one.id).eq(run.critters().map(|critter| critter.id)));
        assert!(chart.dots.iter().all(|dot| (dot.at.0 * 9.0).floor() == 7.0));
    }
}
