//! Which lines a chart has.

use crate::brain::BrainKind;
use crate::config::{Population, World};
use crate::picture::palette::{Colour, Palette};
use crate::picture::series::Series;
use crate::sim::Point;

/// A rate from one tick to the next is noise, so it is averaged over so many points.
const RATE_POINTS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Strength,
    Numbers,
    /// One population against another.
    Cycle,
    Heredity,
    Piles,
}

#[derive(Clone)]
pub struct Chart {
    pub topic: Topic,
    pub meals: bool,
    pub births: bool,
    /// What is across and what is up in a cycle: a species' number, or `None` for plants.
    pub pair: [Option<usize>; 2],
}

pub struct Line {
    pub series: Series,
    pub species: usize,
    pub name: String,
    pub colour: Colour,
    pub dashed: bool,
    /// Whether it is read on the right-hand axis.
    pub right: bool,
}

impl Topic {
    pub fn suits(self, world: &World) -> bool {
        match self {
            Self::Strength => true,
            Self::Numbers | Self::Cycle => {
                world.species().len() > 1 || world.species()[0].population == Population::Open
            }
            Self::Heredity => world.species().iter().any(|species| species.has_genome()),
            Self::Piles => world.species().iter().any(|species| species.brain == BrainKind::Piler),
        }
    }
}

impl Line {
    pub fn points(&self, points: &[Point]) -> Vec<[f64; 2]> {
        let line: Vec<_> = self.series.line(points, self.species).collect();
        if !matches!(self.series, Series::Meals | Series::Births) {
            return line;
        }
        let mean = |part: &[[f64; 2]]| {
            [0, 1].map(|axis| part.iter().map(|point| point[axis]).sum::<f64>() / part.len() as f64)
        };
        line.chunks(RATE_POINTS).map(mean).collect()
    }

    /// Around a mean strength, its range: `[tick, least, most]`.
    pub fn band(&self, points: &[Point]) -> Vec<[f64; 3]> {
        let range = |point: &Point| {
            let [least, most] = [Series::MinStrength, Series::MaxStrength].map(|end| end.at(point, self.species));
            Some([point.tick as f64, least?, most?])
        };
        points.iter().filter(|_| self.series == Series::MeanStrength).filter_map(range).collect()
    }
}

impl Chart {
    pub fn suited_to(world: &World) -> Self {
        let species = world.species();
        let topic = match () {
            () if species.iter().all(|species| species.brain == BrainKind::Piler) => Topic::Piles,
            () if species.iter().any(|species| species.population == Population::Open) => Topic::Numbers,
            () => Topic::Strength,
        };
        let pair = if species.len() > 1 { [Some(0), Some(1)] } else { [None, Some(0)] };
        Self { topic, meals: species.len() < 3, births: false, pair }
    }

    pub fn lines(&self, world: &World, palette: &Palette) -> Vec<Line> {
        let several = world.species().len() > 1;
        // Alone, a species' lines differ in colour. Among others they keep its colour, in shades.
        let of_each = |series, name: &str, alone: Colour, shade: f32, right| -> Vec<Line> {
            let heeding = world.species().iter().enumerate();
            let heeding = heeding.filter(|(_, species)| self.topic != Topic::Heredity || species.has_genome());
            let line = |(number, species): (usize, &crate::config::Species)| Line {
                series,
                species: number,
                name: if several { format!("{} {name}", species.name).trim().into() } else { name.into() },
                colour: if several { palette.series(number).towards(palette.ink, shade) } else { alone },
                dashed: if several {
                    right || series == Series::Diversity
                } else {
                    matches!(series, Series::Births | Series::Diversity)
                },
                right,
            };
            heeding.map(line).collect()
        };
        let shared = |series, name: &str, colour, dashed, right| {
            vec![Line { series, species: 0, name: name.into(), colour, dashed, right }]
        };
        let own = |alone| if several { "" } else { alone };
        let groups = match self.topic {
            Topic::Strength => vec![
                of_each(Series::MeanStrength, own("mean strength"), palette.series(0), 0.0, false),
                if self.meals { of_each(Series::Meals, "meals", palette.plant, 0.0, true) } else { Vec::new() },
                if self.births { of_each(Series::Births, "births", palette.matable, 0.6, true) } else { Vec::new() },
            ],
            Topic::Numbers | Topic::Cycle => vec![
                of_each(Series::Population, own("population"), palette.series(0), 0.0, false),
                shared(Series::Plants, "plants", palette.plant, true, true),
            ],
            Topic::Heredity => vec![
                of_each(Series::Agreement, "agreement", palette.series(0), 0.0, false),
                of_each(Series::Diversity, "diversity", palette.series(1), 0.0, false),
            ],
            Topic::Piles => vec![
                shared(Series::Piles, "piles", palette.series(0), false, false),
                shared(Series::LargestPile, "largest pile", palette.series(1), true, false),
            ],
        };
        groups.into_iter().flatten().collect()
    }

    /// The names of the pair, and their numbers against each other.
    pub fn cycle(&self, world: &World, points: &[Point]) -> ([String; 2], Vec<[f64; 2]>) {
        let pair = self.pair.map(|side| side.filter(|&species| species < world.species().len()));
        let number = |point: &Point| pair.map(|side| side.map_or(point.plants(), |species| point.population(species)));
        (
            pair.map(|side| side.map_or("plants".into(), |species| world.species()[species].name.to_string())),
            points.iter().map(number).collect(),
        )
    }
}
