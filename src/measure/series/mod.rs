//! Every figure that is charted over time, defined once for the window, picture files, reports, tables and sweeps.
//!
//! A new figure is one entry in [`SERIES`]. If it needs an axis of its own, it also gets a [`Topic`].

mod variation;

use std::sync::Arc;

use super::topic::{self, Topic};
use crate::config::{Population, World};
use crate::sim::{Point, Run, Shares};

/// The most points of the history that are averaged into one point of a rate.
const MOST_POINTS_AVERAGED: usize = 8;

/// A figure that has a value at each point of a run's history, for each of its owners.
#[derive(Clone, Copy)]
pub struct Series {
    /// The name of its column in a table.
    pub column: &'static str,
    /// What follows the owner's name in that, if anything.
    column_ending: Option<&'static str>,
    /// Its name in a legend.
    pub name: &'static str,
    pub topic: &'static Topic,
    pub stroke: Stroke,
    pub hue: Hue,
    sampling: Sampling,
    /// Those for whom it has a value in a world.
    pub owners: fn(&World) -> Vec<Owner>,
    /// Its value at a point, for the owner with that index.
    value: fn(&Point, usize) -> Option<f64>,
    /// Whether a sweep records it, for the owner with that index.
    pub is_swept: fn(&World, usize) -> bool,
    /// A table has a column for each of its owners, and so none in a world that does not use it.
    pub is_extra: bool,
}

/// Whom a figure is about: a species, a region, a family, or the whole world.
#[derive(Clone)]
pub struct Owner {
    pub index: usize,
    /// `None` where there is no other owner to tell it from.
    pub name: Option<Arc<str>>,
    /// The region that `name` names, if it is not a species.
    pub region: Option<usize>,
    /// The number and name of the food that the figure is of.
    pub food: Option<(usize, Arc<str>)>,
}

impl Owner {
    pub fn new(index: usize, name: Option<Arc<str>>) -> Self {
        Self { index, name, region: None, food: None }
    }
}

/// How a series is drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Solid,
    Dashed,
    /// The lower edge of a band around its topic's first line.
    BandLow,
    /// The upper edge of that band.
    BandHigh,
}

/// The colour of a series, where it does not take that of its owner.
#[derive(Clone, Copy, PartialEq)]
pub enum Hue {
    /// The palette's next colour.
    Next,
    Plant,
    Matable,
    Ink,
}

/// How a series' values come about.
#[derive(Clone, Copy, PartialEq)]
enum Sampling {
    /// From the census of every tick.
    EveryTick,
    /// Events per critter-tick. Over a few ticks they are mostly noise, so neighbouring points are averaged.
    Rate,
    /// Only at the points where [`Run::measure`] was called.
    OnRequest,
}

/// In the order of a table's columns, so a new one goes last.
pub static SERIES: &[Series] = &[
    Series {
        is_swept: |world, species| world.species()[species].population == Population::Open,
        ..Series::new("population", "population", &topic::POPULATIONS, |point, species| Some(point.population(species)))
    },
    Series {
        is_swept: |_, _| true,
        ..Series::new("mean_strength", "mean strength", &topic::STRENGTH, |point, species| {
            point.species[species].mean_strength()
        })
    },
    Series {
        stroke: Stroke::BandLow,
        ..Series::new("min_strength", "least strength", &topic::STRENGTH, |point, species| {
            Some(point.species[species].range?.0.into())
        })
    },
    Series {
        stroke: Stroke::BandHigh,
        ..Series::new("max_strength", "greatest strength", &topic::STRENGTH, |point, species| {
            Some(point.species[species].range?.1.into())
        })
    },
    Series {
        sampling: Sampling::Rate,
        hue: Hue::Plant,
        ..Series::new("meals_per_critter_tick", "meals", &topic::MEALS, |point, species| {
            point.species[species].meal_rate()
        })
    },
    Series {
        sampling: Sampling::Rate,
        hue: Hue::Matable,
        stroke: Stroke::Dashed,
        ..Series::new("births_per_critter_tick", "births", &topic::BIRTHS, |point, species| {
            point.species[species].birth_rate()
        })
    },
    Series {
        owners: whole_world,
        hue: Hue::Plant,
        stroke: Stroke::Dashed,
        ..Series::new("plants", "plants", &topic::PLANTS, |point, _| Some(point.plants()))
    },
    Series {
        owners: species_with_genomes,
        sampling: Sampling::OnRequest,
        stroke: Stroke::Dashed,
        ..Series::new("diversity", "diversity", &topic::HEREDITY, |point, species| {
            Some(point.measures.as_ref()?.heredity[species]?.diversity)
        })
    },
    Series {
        owners: species_with_genomes,
        sampling: Sampling::OnRequest,
        ..Series::new("agreement", "agreement with the perfect genome", &topic::HEREDITY, |point, species| {
            Some(point.measures.as_ref()?.heredity[species]?.agreement)
        })
    },
    Series {
        owners: whole_world,
        sampling: Sampling::OnRequest,
        ..Series::new("piles", "piles", &topic::PILES, |point, _| Some(point.measures.as_ref()?.piles?.count.into()))
    },
    Series {
        owners: whole_world,
        sampling: Sampling::OnRequest,
        stroke: Stroke::Dashed,
        ..Series::new("largest_pile", "largest pile", &topic::PILES, |point, _| {
            Some(point.measures.as_ref()?.piles?.largest.into())
        })
    },
    variation::GROUPS,
    variation::LARGE_GROUPS,
    variation::FST,
    variation::POPULATION_BY_REGION,
    variation::DIET,
    variation::SIGHTS[0],
    variation::SIGHTS[1],
    variation::MUTATION_RATES[0],
    variation::MUTATION_RATES[1],
    Series {
        column_ending: Some("share"),
        owners: named_families,
        is_swept: |_, _| true,
        is_extra: true,
        ..Series::new("family", "share", &topic::FAMILIES, |point, family| {
            point.shares.as_ref()?.named.get(family).copied()
        })
    },
    Series {
        owners: world_with_families,
        is_extra: true,
        ..Series::new("founders_left", "founders with descendants", &topic::FOUNDERS, |point, _| {
            Some(point.shares.as_ref()?.founders_left.into())
        })
    },
    Series {
        owners: world_with_families,
        is_extra: true,
        hue: Hue::Matable,
        stroke: Stroke::Dashed,
        ..Series::new("families_left", "families left", &topic::FOUNDERS, |point, _| {
            Some(point.shares.as_ref()?.named.iter().filter(|&&share| share > 0.0).count() as f64)
        })
    },
];

/// The series that are columns of their own, after a table's usual ones, with each of their owners in a world.
pub fn extra_figures(world: &World) -> Vec<(&'static Series, Owner)> {
    let extras = SERIES.iter().filter(|series| series.is_extra);
    extras.flat_map(|series| (series.owners)(world).into_iter().map(move |owner| (series, owner))).collect()
}

/// The present state of a run as a point, from which [`Series::at`] reads any figure but a rate.
pub fn present(run: &Run, is_measured: bool) -> Point {
    let mut point = Point::of_census(run.tick(), run.census());
    point.measures = is_measured.then(|| Box::new(run.measures()));
    point.shares = run.families().filter(|all| all.named().len() > 0).map(|all| Box::new(Shares::of(all)));
    point
}

fn whole_world(_: &World) -> Vec<Owner> {
    vec![Owner::new(0, None)]
}

fn each_species(world: &World) -> Vec<Owner> {
    let several = world.species().len() > 1;
    let species = world.species().iter().enumerate();
    species.map(|(index, species)| Owner::new(index, several.then(|| species.name.clone()))).collect()
}

fn world_with_families(world: &World) -> Vec<Owner> {
    if world.families().is_empty() { Vec::new() } else { whole_world(world) }
}

fn named_families(world: &World) -> Vec<Owner> {
    world.families().iter().enumerate().map(|(index, family)| Owner::new(index, Some(family.name.clone()))).collect()
}

fn species_with_genomes(world: &World) -> Vec<Owner> {
    each_species(world).into_iter().filter(|owner| world.species()[owner.index].has_genome()).collect()
}

impl Series {
    /// A solid line for each species, known at every tick, which sweeps do not record.
    const fn new(
        column: &'static str,
        name: &'static str,
        topic: &'static Topic,
        value: fn(&Point, usize) -> Option<f64>,
    ) -> Self {
        let (stroke, hue, sampling) = (Stroke::Solid, Hue::Next, Sampling::EveryTick);
        Self {
            column,
            column_ending: None,
            name,
            topic,
            stroke,
            hue,
            sampling,
            owners: each_species,
            value,
            is_swept: |_, _| false,
            is_extra: false,
        }
    }

    /// The name of one owner's figure, such as `mean_strength`, `population.fish` or `diet.west.berry`.
    pub fn column_of(&self, owner: &Owner) -> String {
        let parts = [
            Some(self.column),
            owner.name.as_deref(),
            owner.food.as_ref().map(|(_, name)| &**name),
            self.column_ending,
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(".")
    }

    /// The same for people, such as "population of fish" or "berry's share of meals in west".
    pub fn label(&self, owner: &Owner) -> String {
        let food = owner.food.as_ref().map(|(_, food)| format!("{food}'s ")).unwrap_or_default();
        let link = if owner.region.is_some() { "in" } else { "of" };
        let whose = owner.name.as_ref().map(|name| format!(" {link} {name}")).unwrap_or_default();
        format!("{food}{}{whose}", self.name)
    }

    /// Whether it takes a pass over the world.
    pub fn needs_measures(&self) -> bool {
        self.sampling == Sampling::OnRequest
    }

    /// `None` where nobody was alive, or it was not measured. Tick 0 has no rates, since no tick led to it.
    pub fn at(&self, point: &Point, owner: usize) -> Option<f64> {
        (self.value)(point, owner).filter(|_| self.sampling != Sampling::Rate || point.tick > 0)
    }

    /// Its value in the present state of a run. A rate is that of the history's latest point.
    pub fn now(&self, run: &Run, owner: usize) -> Option<f64> {
        if self.sampling == Sampling::Rate {
            return self.at(run.history().points().last()?, owner);
        }
        self.at(&present(run, self.needs_measures()), owner)
    }

    pub fn is_rate(&self) -> bool {
        self.sampling == Sampling::Rate
    }

    pub fn is_measured_at(&self, point: &Point) -> bool {
        self.sampling != Sampling::OnRequest || point.measures.is_some()
    }

    /// Its line as `[tick, value]`, in segments that are not to be joined.
    ///
    /// A segment ends where nobody is alive. Two measurements are joined only if they are at most
    /// a hundredth of the points apart, which is a few pixels of a chart.
    pub fn segments(&self, points: &[Point], owner: usize) -> Vec<Vec<[f64; 2]>> {
        let widest_step = points.len().div_ceil(100);
        let measured: Vec<_> = (points.iter().enumerate())
            .filter(|(_, point)| self.is_measured_at(point))
            .map(|(index, point)| (index, self.at(point, owner).map(|value| [point.tick as f64, value])))
            .collect();
        let averaged = match self.sampling {
            Sampling::Rate => points.len().div_ceil(25).min(MOST_POINTS_AVERAGED),
            _ => 1,
        };
        measured
            .chunk_by(|(from, before), (to, after)| before.is_some() && after.is_some() && to - from <= widest_step)
            .map(|segment| segment.iter().filter_map(|&(_, place)| place).collect::<Vec<_>>())
            .filter(|segment| !segment.is_empty())
            .map(|segment| segment.chunks(averaged).map(mean).collect())
            .collect()
    }
}

fn mean(places: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|axis| places.iter().map(|place| place[axis]).sum::<f64>() / places.len() as f64)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Thing;
    use crate::hex::Cell;
    use crate::sim::Edit;

    fn series(column: &str) -> &'static Series {
        SERIES.iter().find(|series| series.column == column).unwrap()
    }

    /// The first and last tick of each segment.
    fn spans(column: &str, run: &Run) -> Vec<[f64; 2]> {
        let segments = series(column).segments(run.history().points(), 0);
        segments.iter().map(|segment| [segment[0][0], segment[segment.len() - 1][0]]).collect()
    }

    #[test]
    fn no_line_crosses_ticks_with_nobody_alive() {
        let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
        run.advance(5);
        let cells = run.world().lattice().cells().collect();
        let _ = run.apply(Edit::Paint { cells, brush: Thing::Empty }).unwrap();
        run.advance(10);
        let cells = (0..20).map(|x| Cell::new(x, 3)).collect();
        let _ = run.apply(Edit::Paint { cells, brush: Thing::Critter(0) }).unwrap();
        run.advance(5);
        assert_eq!(spans("mean_strength", &run), [[0.0, 5.0], [16.0, 20.0]]);
        assert_eq!(spans("meals_per_critter_tick", &run), [[1.0, 5.0], [16.0, 20.0]]);
        assert_eq!(spans("population", &run), [[0.0, 20.0]], "a population of 0 is a figure like any other");
    }

    #[test]
    fn only_measurements_that_are_close_together_are_joined() {
        let mut run = Run::new(World::built_in("pilers").unwrap()).unwrap();
        for tick in 0..=1000 {
            if tick % 4 == 0 && tick <= 100 || tick == 600 {
                run.measure();
            }
            run.step();
        }
        assert_eq!(spans("piles", &run), [[0.0, 100.0], [600.0, 600.0]]);
    }

    #[test]
    fn the_present_value_of_every_series_is_that_of_a_point_of_one_tick() {
        let mut run = Run::new(World::built_in("commons").unwrap()).unwrap();
        run.advance(3);
        run.measure();
        let point = run.history().points().last().unwrap();
        for series in SERIES {
            for Owner { index, .. } in (series.owners)(run.world()) {
                assert_eq!(series.now(&run, index), Some(series.at(point, index).unwrap()), "{}", series.column);
            }
        }
    }
}
