//! How a stretch of ticks went: whether the critters survived, and the figures at its end.

use std::collections::BTreeMap;

use serde::Serialize;

use super::descent::families::FamilySummary;
use super::record::groups::{self, BreedingGroups};
use super::record::heritages::HeritageCensus;
use super::record::history::{Point, Tally};
use super::record::variation::first_to_evolve;
use super::run::Run;
use super::store::{CritterRef, Figures, Zones};
use crate::config::{EVOLVABLE, Gene, Thing};

/// How a stretch of ticks went. It is the object that `hexarium run --json` prints.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The release of Hexarium.
    pub version: String,
    /// The seed.
    pub seed: u64,
    /// The tick reached.
    pub tick: u64,
    /// [`Run::state_hash`], as 16 hexadecimal digits.
    pub state_hash: String,
    /// Whether there was anybody, and every species that had anybody survived.
    pub survived: bool,
    /// The mean strength, averaged over the last fifth of these ticks; `None` for nobody.
    pub late_mean_strength: Option<f64>,
    /// The mean strength now; `None` for nobody.
    pub mean_strength: Option<f64>,
    /// The critters alive.
    pub population: u32,
    /// Since tick 0.
    pub births: u64,
    /// Since tick 0. Being replaced is a death.
    pub deaths: u64,
    /// Since tick 0.
    pub meals: u64,
    /// The plants now.
    pub plants: u32,
    /// The blocks, carried ones too.
    pub blocks: u32,
    /// The connected groups of blocks on the ground.
    pub piles: u32,
    /// The blocks in the largest of them.
    pub largest_pile: u32,
    /// The turns taken in these ticks.
    pub critter_steps: u64,
    /// The time these ticks took. The library has no clock, and gives 0.
    pub seconds: f64,
    /// By name.
    pub species: BTreeMap<String, SpeciesSummary>,
    /// By name.
    pub regions: BTreeMap<String, RegionSummary>,
    /// How far the regions' genomes differ, as Hudson's F_ST: about 0 if they are mixed, and 1 if each has its own. It is
    /// that of the first species with genomes, even if that has died out.
    pub fst: Option<f64>,
    /// By name, where any are named.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub families: BTreeMap<String, FamilySummary>,
    /// By name, where there are any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub genes: BTreeMap<String, GeneSummary>,
}

/// A named gene, in the whole world or in one region.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GeneSummary {
    /// Each allele's share of the copies; `None` for nobody.
    pub alleles: BTreeMap<String, Option<f64>>,
    /// How many have each genotype.
    pub genotypes: BTreeMap<String, u32>,
    /// How many have each form.
    pub forms: BTreeMap<String, u32>,
    /// 1, less the heterozygotes seen over those that Hardy and Weinberg expect. `None` for a gene with one copy, and
    /// unless two alleles are left.
    pub inbreeding: Option<f64>,
    /// For each allele, the tick since which it has been the only one; `None` if it is not.
    pub fixed_at: BTreeMap<String, Option<u64>>,
    /// For each allele, the tick since which nobody has had it; `None` if somebody has.
    pub lost_at: BTreeMap<String, Option<u64>>,
}

/// One region's part of a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RegionSummary {
    /// The critters there now, of all species.
    pub population: u32,
    /// Those eaten there since tick 0, by the name of the food or the prey.
    pub meals: BTreeMap<String, u64>,
    /// The mean there of each value that evolves, in the first species in which it does, even if none of that is there.
    pub values: BTreeMap<String, f64>,
    /// The named genes of the critters there, if the world has any.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub genes: BTreeMap<String, GeneSummary>,
}

/// One species' part of a [`Summary`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SpeciesSummary {
    /// Whether any are alive, and `late_mean_strength` is at least a fifth of `strength`.
    pub survived: bool,
    /// The mean strength, averaged over the last fifth of these ticks; `None` for nobody.
    pub late_mean_strength: Option<f64>,
    /// The mean strength now; `None` for nobody.
    pub mean_strength: Option<f64>,
    /// The critters alive.
    pub population: u32,
    /// Since tick 0.
    pub births: u64,
    /// Since tick 0.
    pub deaths: u64,
    /// Since tick 0.
    pub meals: u64,
    /// The turns taken in these ticks.
    pub critter_steps: u64,
    /// How often the weights of living learners blew up and were started afresh.
    pub blow_ups: u64,
    /// The sizes of its breeding groups, the largest first: see [`Run::breeding_groups`].
    pub groups: Vec<u32>,
    /// Whether those are the sizes within a sample.
    pub groups_sampled: bool,
    /// The mean of each value that evolves.
    pub values: BTreeMap<String, f64>,
    /// The share of it that is male; `None` without sexes, and for nobody.
    pub males: Option<f64>,
    /// Hudson's F_ST among the regions. `None` unless its genomes vary, and two regions each hold two or more of it.
    pub fst: Option<f64>,
    /// By name, in a world with regions.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub regions: BTreeMap<String, LocalSummary>,
}

/// The critters of one species in one region.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LocalSummary {
    /// How many are there now.
    pub population: u32,
    /// Their mean of each value that evolves.
    pub values: BTreeMap<String, f64>,
}

/// A mean of mean strengths, which leaves out the ticks with nobody.
#[derive(Clone, Copy, Default)]
struct LateMean {
    total: f64,
    ticks: u64,
}

impl LateMean {
    fn add(&mut self, mean: Option<f64>, ticks: u64) {
        if let Some(mean) = mean {
            self.total += mean * ticks as f64;
            self.ticks += ticks;
        }
    }

    fn value(self) -> Option<f64> {
        (self.ticks > 0).then(|| self.total / self.ticks as f64)
    }
}

/// Steps a run through a set number of ticks, and judges it by the last fifth.
#[derive(Clone)]
pub struct Trial {
    start: u64,
    end: u64,
    /// By species, and last for all together.
    late: Vec<LateMean>,
    critter_steps: Vec<u64>,
}

impl Trial {
    /// So many more ticks, from the run's present one.
    pub fn new(run: &Run, ticks: u64) -> Self {
        let species = run.census().species.len();
        Self {
            start: run.tick(),
            end: run.tick().saturating_add(ticks),
            late: vec![LateMean::default(); species + 1],
            critter_steps: vec![0; species],
        }
    }

    /// Whether the run has taken them all.
    pub fn is_over(&self, run: &Run) -> bool {
        run.tick() >= self.end
    }

    /// Runs one tick.
    pub fn step(&mut self, run: &mut Run) {
        self.critter_steps
            .iter_mut()
            .zip(&run.census().species)
            .for_each(|(steps, figures)| *steps += u64::from(figures.population));
        run.step();
        if run.tick() > self.end - (self.end - self.start).div_ceil(5) {
            add_census(&mut self.late, run);
        }
    }

    /// A trial that was cut short is judged on the history's points, which may span several ticks.
    fn late(&self, run: &Run) -> Vec<LateMean> {
        let mut late = vec![LateMean::default(); self.late.len()];
        if run.tick() == self.start {
            add_census(&mut late, run);
        } else if self.is_over(run) {
            late.clone_from(&self.late);
        } else {
            let from = run.tick() - (run.tick() - self.start).div_ceil(5);
            for point in run.history().points().iter().filter(|point| point.tick > from) {
                let mut all = Tally::default();
                point.species.iter().for_each(|tally| all.add(tally));
                late.iter_mut()
                    .zip(point.species.iter().chain([&all]))
                    .for_each(|(late, tally)| late.add(tally.mean_strength(), point.ticks.min(point.tick - from)));
            }
        }
        late
    }

    fn species(&self, run: &Run, late: &[LateMean], heritages: &HeritageCensus, number: usize) -> SpeciesSummary {
        let (figures, late_mean_strength) = (run.census().species[number], late[number].value());
        let enough = run.world().species()[number].strength_to_survive();
        let (groups, groups_sampled) = BreedingGroups::sizes(&run.state, number);
        let local = |there: Vec<CritterRef>| LocalSummary {
            population: there.len() as u32,
            values: named_means(run, number, there.iter().copied()),
        };
        let regions = groups::by_region(&run.state, number).into_iter().map(local);
        SpeciesSummary {
            survived: figures.population > 0 && late_mean_strength.is_some_and(|late| late >= enough),
            late_mean_strength,
            mean_strength: figures.mean_strength(),
            population: figures.population,
            births: figures.births,
            deaths: figures.deaths,
            meals: figures.meals,
            critter_steps: self.critter_steps[number],
            blow_ups: run.blow_ups(number),
            groups,
            groups_sampled,
            values: named_means(run, number, run.state.critters(number)),
            males: heritages.males.get(number).copied().flatten(),
            fst: groups::fst(&run.state, number),
            regions: run.world().region_names().map(String::from).zip(regions).collect(),
        }
    }

    /// How the ticks so far went, which took so many seconds.
    pub fn summary(&self, run: &Run, seconds: f64) -> Summary {
        let (late, census, piles) = (self.late(run), run.census(), run.piles());
        let (names, heritages) = (run.world().species().iter().enumerate(), run.heritage_census().unwrap_or_default());
        let species: BTreeMap<_, _> = names
            .map(|(number, species)| (species.name.to_string(), self.species(run, &late, &heritages, number)))
            .collect();
        let total = census.total();
        let never_there = |species: &SpeciesSummary| species.population == 0 && species.deaths == 0;
        Summary {
            version: env!("CARGO_PKG_VERSION").into(),
            seed: run.seed(),
            tick: run.tick(),
            state_hash: format!("{:016x}", run.state_hash()),
            survived: total.population > 0 && species.values().all(|species| species.survived || never_there(species)),
            late_mean_strength: late.last().and_then(|late| late.value()),
            mean_strength: total.mean_strength(),
            population: total.population,
            births: total.births,
            deaths: total.deaths,
            meals: total.meals,
            plants: census.plants,
            blocks: census.blocks,
            piles: piles.map_or(0, |piles| piles.count),
            largest_pile: piles.map_or(0, |piles| piles.largest),
            critter_steps: self.critter_steps.iter().sum(),
            seconds,
            regions: regions(run, &heritages),
            genes: genes(run, &heritages, None),
            families: run.families.iter().flat_map(|all| all.named()).map(|(name, one)| (name.into(), one)).collect(),
            fst: run.world().species().iter().find(|one| one.has_genome()).and_then(|one| species[&*one.name].fst),
            species,
        }
    }
}

fn named_means(
    run: &Run,
    species: usize,
    critters: impl ExactSizeIterator<Item = CritterRef> + Clone,
) -> BTreeMap<String, f64> {
    let mean = |place| groups::mean_value(&run.state, place, critters.clone());
    run.state.species[species].evolving().filter_map(|(place, value)| Some((value.key.into(), mean(place)?))).collect()
}

fn genes(run: &Run, heritages: &HeritageCensus, region: Option<usize>) -> BTreeMap<String, GeneSummary> {
    let summary = |(number, gene): (usize, &Gene)| {
        let (count, place) = (heritages.gene(number, region)?, region.map_or(0, |region| 1 + region));
        let alleles = || gene.alleles.iter().map(|allele| allele.name.to_string()).zip(0..);
        let fate = |allele| run.history.allele_fates.get(number, place, allele);
        let summary = GeneSummary {
            alleles: alleles().map(|(name, allele)| (name, count.allele_share(allele))).collect(),
            genotypes: gene.genotypes().map(|genotype| (gene.spell(genotype), count.of_genotype(genotype))).collect(),
            forms: gene.forms.iter().map(|form| form.name.to_string()).zip(count.forms.iter().copied()).collect(),
            inbreeding: count.inbreeding().filter(|_| gene.copies == 2),
            fixed_at: alleles().map(|(name, allele)| (name, fate(allele).fixed_at)).collect(),
            lost_at: alleles().map(|(name, allele)| (name, fate(allele).lost_at)).collect(),
        };
        Some((gene.name.to_string(), summary))
    };
    run.world().genes().iter().enumerate().filter_map(summary).collect()
}

fn regions(run: &Run, heritages: &HeritageCensus) -> BTreeMap<String, RegionSummary> {
    let (world, Some(zones)) = (run.world(), &run.state.zones) else { return BTreeMap::new() };
    let critters: Vec<_> = (0..world.species().len()).map(|species| groups::by_region(&run.state, species)).collect();
    let is_food =
        |thing: Thing| thing.food().is_some() || world.species().iter().any(|eater| eater.eats(world.name_of(thing)));
    let summary = |region: usize| {
        let meals = |food| (world.name_of(food).into(), zones.meals[1 + region][Zones::meal_column(food)]);
        let mean = |place: usize| {
            let there = &critters[first_to_evolve(&run.state, place)?][region];
            Some((EVOLVABLE[place].key.into(), groups::mean_value(&run.state, place, there.iter().copied())?))
        };
        RegionSummary {
            population: critters.iter().map(|regions| regions[region].len() as u32).sum(),
            meals: world.things().filter(|&thing| is_food(thing)).map(meals).collect(),
            values: (0..EVOLVABLE.len()).filter_map(mean).collect(),
            genes: genes(run, heritages, Some(region)),
        }
    };
    world.region_names().enumerate().map(|(region, name)| (name.into(), summary(region))).collect()
}

fn add_census(late: &mut [LateMean], run: &Run) {
    let total = run.census().total();
    late.iter_mut()
        .zip(run.census().species.iter().chain([&total]).map(Figures::mean_strength))
        .for_each(|(late, mean)| late.add(mean, 1));
}

impl Run {
    /// Runs some more ticks, and says how they went.
    pub fn advance(&mut self, ticks: u64) -> Summary {
        let mut trial = Trial::new(self, ticks);
        while !trial.is_over(self) {
            trial.step(self);
        }
        trial.summary(self, 0.0)
    }

    /// `None` for a world without genes, sexes or diets that differ.
    pub(crate) fn heritage_census(&self) -> Option<HeritageCensus> {
        HeritageCensus::of(&self.state)
    }

    /// The present state as a point of one tick, with no meals or births.
    pub(crate) fn present_point(&self) -> Point {
        Point::of_state(self.tick(), &self.state)
    }

    /// Makes the history's points begin anew, so that none mixes the past with what is to come. Such a run cannot be saved.
    pub(crate) fn restart_points(&mut self) {
        self.history.restart_points(&self.state);
    }

    /// Measures a replay of this run that has come to an earlier tick, and notes that in the history.
    #[cfg(feature = "window")]
    pub(crate) fn take_measures_from(&mut self, replay: &Self) {
        let mut measures = replay.measures();
        if let Some(variation) = measures.variation.as_mut().map(std::sync::Arc::make_mut) {
            let is_newer = |name: &str| replay.world().region_names().all(|known| known != name);
            let newer = self.world().region_names().enumerate().filter(|(_, name)| is_newer(name));
            newer.for_each(|(region, _)| variation.add_region(region));
        }
        self.history.note_at(replay.tick(), measures);
    }
}
