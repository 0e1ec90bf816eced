//! Looking at a run's cells and critters.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;

use super::record::groups::{BreedingGroups, by_region};
use super::record::measures::{self, Measures, Piles};
use super::record::variation::Variation;
use super::rules::acting::{Effect, can_pay, foresee, reinforcement, reward_ahead};
use super::rules::deciding::weigh;
use super::rules::mating::is_matable;
use super::rules::sensing::sense;
use super::run::Run;
use super::store::{CritterRef, Heritage, PackedThing, WorldView};
use crate::brain::{Action, Alleles, BrainKind, Felt, Learner, Senses, TraitTable, Weights};
use crate::config::{CritterValues, Evolvable, Sex, Species, Specimen, Thing};
use crate::hex::{Cell, Drawing, Heading};

/// One critter, as it was when asked for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Critter {
    /// Never used twice in a run. The first is 1.
    pub id: u64,
    /// The place of its species among the world's, which are in order of name.
    pub species: usize,
    /// Its cell.
    pub at: Cell,
    /// Where it faces.
    pub heading: Heading,
    /// From 0 to its species' cap.
    pub strength: u32,
    /// The tick in which it was born; 0 for a founder.
    pub born: u64,
    /// The ids of its parents: two after a mating, one after a split, none for a founder.
    pub parents: [Option<u64>; 2],
    /// Whether it can mate now.
    pub matable: bool,
    /// The colour, from 0, of the block it carries.
    pub load: Option<u8>,
    /// `None` for brains that have none.
    pub genome: Option<TraitTable>,
    /// `None` in a species without `sexes`.
    pub sex: Option<Sex>,
}

/// What a critter would do if its turn came now. Others may act first, and change what it feels.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Intention {
    pub senses: Senses,
    /// Equally likely; a learner may explore instead. There are none for a brain that cannot be asked without changing it.
    pub prospects: Vec<Prospect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Prospect {
    pub action: Action,
    pub effect: Effect,
    /// Otherwise the action would fail.
    pub can_pay: bool,
}

impl Run {
    fn describe(&self, critter: CritterRef) -> Critter {
        let (body, pedigree) = (self.state.body(critter), self.state.pedigree(critter));
        Critter {
            id: pedigree.id,
            species: critter.species,
            at: body.pose.cell(),
            heading: body.pose.heading(),
            strength: body.strength as u32,
            born: pedigree.born,
            parents: pedigree.parents(),
            matable: self.is_matable(critter),
            sex: self.state.sex(critter),
            load: self.state.load(critter),
            genome: self.state.genome(critter).map(|genome| genome.to_table()),
        }
    }

    fn is_matable(&self, critter: CritterRef) -> bool {
        is_matable(self.state.species(critter), &self.state.body(critter), self.tick())
    }

    /// Every critter, species by species.
    pub fn critters(&self) -> impl Iterator<Item = Critter> {
        (0..self.state.herds.len()).flat_map(|species| self.critters_of(species))
    }

    pub(crate) fn critters_of(&self, species: usize) -> impl Iterator<Item = Critter> {
        self.state.critters(species).map(|critter| self.describe(critter))
    }

    /// The critters in a rectangle, in reading order, at the cost of that rectangle.
    pub(crate) fn critters_in(&self, columns: Range<u16>, rows: Range<u16>) -> impl Iterator<Item = Critter> {
        let cells = rows.flat_map(move |y| columns.clone().map(move |x| Cell { x, y }));
        cells.filter_map(|cell| self.critter_at(cell))
    }

    /// The critter on a cell.
    pub fn critter_at(&self, cell: Cell) -> Option<Critter> {
        Some(self.describe(self.state.critter_at(cell)?))
    }

    /// The living critter with this id. It costs a search.
    pub fn critter(&self, id: u64) -> Option<Critter> {
        Some(self.describe(self.state.find(id)?))
    }

    /// The genome of the critter on a cell.
    pub fn genome_at(&self, cell: Cell) -> Option<TraitTable> {
        Some(self.state.genome(self.state.critter_at(cell)?)?.to_table())
    }

    /// The genomes of a species, in the order of [`Self::critters`]. There are none if it has another brain.
    pub fn genomes(&self, species: usize) -> impl Iterator<Item = TraitTable> {
        let critters = (species < self.state.herds.len()).then(|| self.state.critters(species));
        critters.into_iter().flatten().map_while(|critter| Some(self.state.genome(critter)?.to_table()))
    }

    pub(crate) fn row(&self, y: u16) -> &[PackedThing] {
        self.state.grid.row(y)
    }

    /// What a cell holds. Outside the world is wall.
    pub fn thing(&self, cell: Cell) -> Thing {
        self.state.thing(cell)
    }

    /// The place among [`World::region_names`](crate::World::region_names) of the region that a cell lies in.
    pub fn region_at(&self, cell: Cell) -> Option<usize> {
        self.world().lattice().contains(cell).then(|| self.state.region_at(cell))?
    }

    /// How many there are of a food: 0 is plants, and the named foods follow.
    pub(crate) fn food_count(&self, food: usize) -> u32 {
        self.state.zones.as_ref().map_or(self.census().plants, |zones| zones.total(food))
    }

    /// The critters in each region, of all species.
    pub(crate) fn region_populations(&self) -> Vec<u32> {
        let mut counts = vec![0; self.world().regions().len()];
        for species in 0..self.state.herds.len() {
            counts
                .iter_mut()
                .zip(by_region(&self.state, species))
                .for_each(|(count, there)| *count += there.len() as u32);
        }
        counts
    }

    /// The name of each value that `evolves`, and what the critter on a cell has for it.
    pub fn own_values_at(&self, cell: Cell) -> Vec<(&'static str, f64)> {
        let Some(critter) = self.state.critter_at(cell) else { return Vec::new() };
        let value =
            |(place, evolving): (usize, &Evolvable)| Some((evolving.key, self.state.own_values(critter)?.0[place]));
        self.state.species(critter).evolving().filter_map(value).collect()
    }

    /// The genes of the critter on a cell, by name, each with a genotype such as `D/d`.
    pub fn genes_at(&self, cell: Cell) -> BTreeMap<String, String> {
        let named =
            |critter: CritterRef| Some(self.world().genotypes(critter.species, &self.state.heritage(critter)?.genes));
        self.state.critter_at(cell).and_then(named).unwrap_or_default()
    }

    /// `None` in a species without genes, sexes or values of its own.
    pub(crate) fn heritage_at(&self, cell: Cell) -> Option<&Heritage> {
        self.state.heritage(self.state.critter_at(cell)?)
    }

    /// The keys as they hold for the critter on a cell: with its own values, and those of its forms there.
    pub(crate) fn values_at(&self, cell: Cell) -> Option<CritterValues<'_>> {
        Some(self.state.values(self.state.critter_at(cell)?))
    }

    /// All that the critter on a cell passes on. `None` if it has no genome.
    pub(crate) fn specimen_at(&self, cell: Cell) -> Option<Specimen> {
        let critter = self.state.critter_at(cell)?;
        Some(Specimen {
            genome: self.state.genome(critter)?.to_table(),
            anatomy: Some(self.state.species(critter).named_anatomy.clone()),
            values: self.own_values_at(cell).into_iter().map(|(key, value)| (key.into(), value)).collect(),
            genes: self.genes_at(cell),
        })
    }

    /// The cells of the members of each breeding group of a species, the largest first: critters that are linked by
    /// pairs that could have offspring. With `mate_within`, an even sample of 1,000 stands for a larger population.
    pub fn breeding_groups(&self, species: usize) -> Vec<Vec<Cell>> {
        let cells =
            |group: Vec<CritterRef>| group.into_iter().map(|critter| self.state.body(critter).pose.cell()).collect();
        let groups = (species < self.state.herds.len()).then(|| BreedingGroups::of(&self.state, species).members);
        groups.into_iter().flatten().map(cells).collect()
    }

    /// Whether a cell holds a critter that can mate now.
    pub(crate) fn is_matable_at(&self, cell: Cell) -> bool {
        self.state.critter_at(cell).is_some_and(|critter| self.is_matable(critter))
    }

    /// What the critter on a cell senses.
    pub fn senses_at(&self, cell: Cell) -> Option<Senses> {
        Some(sense(&self.state, &self.state.surroundings(self.state.critter_at(cell)?)))
    }

    pub(crate) fn felt(&self, cell: Cell) -> Option<Felt> {
        Some(self.senses_at(cell)?.textures)
    }

    pub(crate) fn intention(&self, cell: Cell) -> Option<Intention> {
        let (world, critter) = (&self.state, self.state.critter_at(cell)?);
        let (species, around) = (world.species(critter), world.surroundings(critter));
        let senses = sense(world, &around);
        let best: u16 = match (world.genome(critter), self.weights(cell)) {
            _ if species.decide_randomly || species.brain == BrainKind::Random => (1 << species.anatomy.actions()) - 1,
            (Some(genome), _) if species.operators.decide.is_none() => weigh(genome, &senses).best(),
            (_, Some((_, values))) => Learner::best(&values).into(),
            _ => 0,
        };
        let prospect = |action| {
            let effect = foresee(world, &around, action);
            let reinforcement = reinforcement(&world.values(critter), effect, || reward_ahead(world, critter));
            Prospect { action, effect, can_pay: can_pay(senses.strength as i32, effect, reinforcement) }
        };
        let actions = (0..u16::BITS as usize).filter(|number| best >> number & 1 == 1).map(Action::numbered);
        Some(Intention { senses, prospects: actions.map(prospect).collect() })
    }

    /// The weights of the learner on a cell, and its value of each action now.
    pub(crate) fn weights(&self, cell: Cell) -> Option<(Weights, [f32; 7])> {
        let critter = self.state.critter_at(cell)?;
        let learner =
            Some(self.state.species(critter)).filter(|species| species.brain == BrainKind::Learner)?.learner();
        let memory = self.state.herds[critter.species].columns().memories[critter.slot].lock().clone();
        Some((learner.weights(&memory), learner.values(&self.felt(cell)?, &memory)))
    }

    /// The world as a drawn map, which a world file's `map` can hold.
    pub fn to_map(&self) -> String {
        let (lattice, species) = (self.world().lattice(), self.world().species());
        Drawing::from_fn(lattice.width, lattice.height, |cell| self.thing(cell).symbol(species)).to_string()
    }

    /// `None` for a species without genomes, or with nobody.
    pub(crate) fn alleles(&self, species: usize) -> Option<Alleles> {
        measures::alleles(&self.state, species)
    }

    pub(crate) fn consensus(&self, species: usize) -> Option<TraitTable> {
        Some(self.alleles(species)?.consensus())
    }

    /// That of the critters on some cells, who are of one species.
    pub(crate) fn consensus_at(&self, cells: impl Iterator<Item = Cell>) -> Option<TraitTable> {
        Some(Alleles::count(cells.filter_map(|cell| self.state.genome(self.state.critter_at(cell)?)))?.consensus())
    }

    /// How many of a species can mate now.
    pub(crate) fn matable(&self, species: usize) -> u32 {
        self.state.critters(species).filter(|&critter| self.is_matable(critter)).count() as u32
    }

    pub(crate) fn measures(&self) -> Measures {
        let foods = 1 + self.world().foods().len();
        Measures::of(&self.state, Variation::of(&self.state, &self.history.earlier_meals, foods))
    }

    /// Notes the figures that take time to find, such as diversity and piles, in the history's current point, unless it
    /// has them.
    pub fn measure(&mut self) {
        if self.history.points().last().is_some_and(|point| point.measures.is_none()) {
            self.history.note(self.measures());
        }
    }

    pub(crate) fn piles(&self) -> Option<Piles> {
        Piles::of(&self.state)
    }

    /// How often the weights of a species' living learners blew up and were started afresh.
    pub(crate) fn blow_ups(&self, species: usize) -> u64 {
        if self.world().species()[species].brain != BrainKind::Learner {
            return 0;
        }
        let memories = self.state.herds[species].columns().memories;
        memories.iter().map(|memory| u64::from(Learner::blow_ups(&memory.lock()))).sum()
    }

    /// For each species whose weights blew up, what to tell the user.
    pub(crate) fn blow_up_warnings(&self) -> Vec<String> {
        let warning = |(number, species): (usize, &Species)| {
            let (times, path) = (self.blow_ups(number), self.world().path_of(species, "learning_rate"));
            (times > 0).then(|| {
                format!(
                    "learners' weights blew up {times} times and were started afresh; lower {path}, which is {}",
                    species.learning_rate
                )
            })
        };
        self.world().species().iter().enumerate().filter_map(warning).collect()
    }
}
