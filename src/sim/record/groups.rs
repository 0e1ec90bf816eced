//! How a species is divided: into breeding groups, and among regions.

use crate::brain::{Alleles, TableRef};
use crate::sim::rules::mating::can_have_offspring;
use crate::sim::store::{CritterRef, State, WorldView};

/// Finding groups compares pairs, so a larger population is sampled.
pub const GROUP_SAMPLE: usize = 1000;

/// Critters that are linked, directly or through others, by pairs that could have offspring.
pub struct BreedingGroups {
    /// The largest first. Of a sampled population, only those in the sample.
    pub members: Vec<Vec<CritterRef>>,
    pub is_sampled: bool,
}

impl BreedingGroups {
    /// There are none in a species without genomes.
    pub fn of(state: &State, species: usize) -> Self {
        let (values, population) = (&state.species[species], state.population(species));
        if !values.has_genome() || population == 0 || values.mate_within >= 1.0 {
            let all = (values.has_genome() && population > 0).then(|| state.critters(species).collect());
            return Self { members: all.into_iter().collect(), is_sampled: false };
        }
        let size = population.min(GROUP_SAMPLE);
        let sample =
            (0..size).map(|nth| CritterRef { species, slot: (nth as u64 * population as u64 / size as u64) as usize });
        let mut left: Vec<(CritterRef, TableRef)> =
            sample.filter_map(|critter| Some((critter, state.genome(critter)?))).collect();
        let mut members = Vec::new();
        while let Some(first) = left.pop() {
            let (mut group, mut searched) = (vec![first], 0);
            while let Some(&(_, genome)) = group.get(searched) {
                group.extend(left.extract_if(.., |&mut (_, other)| can_have_offspring(values, genome, other)));
                searched += 1;
            }
            members.push(group.into_iter().map(|(critter, _)| critter).collect::<Vec<_>>());
        }
        members.sort_by_key(|group| std::cmp::Reverse(group.len()));
        Self { members, is_sampled: size < population }
    }

    /// The sizes of [`Self::of`], and whether they are a sample's. A species that is one group is not listed for it.
    pub fn sizes(state: &State, species: usize) -> (Vec<u32>, bool) {
        let (values, population) = (&state.species[species], state.population(species));
        if values.has_genome() && population > 0 && values.mate_within >= 1.0 {
            return (vec![population as u32], false);
        }
        let groups = Self::of(state, species);
        (groups.members.iter().map(|group| group.len() as u32).collect(), groups.is_sampled)
    }
}

/// The critters of a species in each region.
pub fn by_region(state: &State, species: usize) -> Vec<Vec<CritterRef>> {
    let mut regions = vec![Vec::new(); state.zones.as_ref().map_or(0, |zones| zones.meals.len() - 1)];
    if !regions.is_empty() {
        for critter in state.critters(species) {
            state
                .region_at(state.body(critter).pose.cell())
                .into_iter()
                .for_each(|region| regions[region].push(critter));
        }
    }
    regions
}

/// Hudson's F_ST among the regions that hold two or more of a species: 1, less the share of bits in which two critters
/// of one region differ, over that share for two of different regions. `None` with under two such regions, or if all
/// their genomes are alike.
pub fn fst(state: &State, species: usize) -> Option<f64> {
    let peopled = by_region(state, species).into_iter().filter(|critters| critters.len() >= 2);
    let alleles: Vec<Alleles> = peopled
        .filter_map(|critters| Alleles::count(critters.into_iter().filter_map(|critter| state.genome(critter))))
        .collect();
    let pairs: Vec<f64> = (0..alleles.len())
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .map(|(a, b)| alleles[a].distance(&alleles[b]))
        .collect();
    let within = alleles.iter().map(Alleles::diversity).sum::<f64>() / alleles.len() as f64;
    let between = pairs.iter().sum::<f64>() / pairs.len() as f64;
    (between > 0.0).then(|| 1.0 - within / between)
}

/// What each critter has for the value at a place in `EVOLVABLE`, which evolves in their species.
pub fn values(state: &State, place: usize, critters: impl Iterator<Item = CritterRef>) -> impl Iterator<Item = f64> {
    critters.filter_map(move |critter| Some(state.own_values(critter)?.0[place]))
}

/// The mean of those [`values`]. `None` for nobody.
pub fn mean_value(state: &State, place: usize, critters: impl ExactSizeIterator<Item = CritterRef>) -> Option<f64> {
    let count = critters.len();
    (count > 0).then(|| values(state, place, critters).sum::<f64>() / count as f64)
}
