//! The columns of a sweep that tell how far a population has evolved.

use serde_json::{Map, Value, json};

use crate::sim::{Run, Tally};

/// Counts the meals of the last fifth of some ticks, by which a run is judged.
pub(super) struct Genetics {
    /// The first tick of that fifth.
    late_from: u64,
    /// By species: its meals before that tick, and the turns that it has taken since.
    late: Vec<(u64, u64)>,
}

impl Genetics {
    pub fn new(run: &Run, ticks: u64) -> Self {
        let late_from = run.tick().saturating_add(ticks - ticks.div_ceil(5));
        Self { late_from, late: vec![(0, 0); run.census().species.len()] }
    }

    pub fn before_tick(&mut self, run: &Run) {
        if run.tick() >= self.late_from {
            for ((meals_before, turns), figures) in self.late.iter_mut().zip(&run.census().species) {
                *meals_before = if run.tick() == self.late_from { figures.meals } else { *meals_before };
                *turns += u64::from(figures.population);
            }
        }
    }

    /// Those of all species together and, where there are several, of each under `species`.
    pub fn figures(&self, run: &Run) -> Map<String, Value> {
        let all: Vec<usize> = (0..self.late.len()).collect();
        let mut figures = self.figures_of(run, &all);
        if all.len() > 1 {
            let each = run.world().species_names().zip(all);
            let each = each.map(|(name, species)| (name.into(), self.figures_of(run, &[species]).into()));
            figures.insert("species".into(), Value::Object(each.collect()));
        }
        figures
    }

    fn figures_of(&self, run: &Run, species: &[usize]) -> Map<String, Value> {
        let (mut since_start, mut meals, mut turns) = (Tally::default(), 0, 0);
        for &one in species {
            run.stages().iter().for_each(|stage| since_start.add(&stage.species[one]));
            meals += run.census().species[one].meals - self.late[one].0;
            turns += self.late[one].1;
        }
        let mean_population = since_start.critter_ticks as f64 / run.tick() as f64;
        let alleles =
            species.iter().find(|&&one| run.world().species()[one].has_genome()).and_then(|&one| run.alleles(one));
        [
            ("diversity", alleles.map(|alleles| alleles.diversity())),
            ("generations", (since_start.critter_ticks > 0).then(|| since_start.births as f64 / mean_population)),
            ("late_meal_rate", (turns > 0).then(|| meals as f64 / turns as f64)),
        ]
        .map(|(name, figure)| (name.into(), json!(figure)))
        .into_iter()
        .collect()
    }
}
