//! A species' values, made ready for use in a tick.

use std::ops::{Deref, RangeInclusive};
use std::sync::Arc;

use super::grid::PackedThing;
use super::herd::is_classic;
use super::heritage::Heritage;
use crate::brain::{Anatomy, Brain, BrainKind, Learner, Operators, Piler, Shape, Texture};
use crate::config::{Evolvable, Gene, Species, StepKind, Thing, Variants, World};
use crate::error::Result;

/// What the thing on a cell is to a species.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Neighbour {
    Nothing,
    /// A plant or a named food that it eats.
    Plant,
    Prey,
    /// A critter of its own species.
    Kin,
    Block,
    Wall,
    /// Any other critter, or a plant that it does not eat.
    Other,
}

impl Neighbour {
    #[inline(always)]
    pub fn is_food(self) -> bool {
        matches!(self, Self::Plant | Self::Prey)
    }

    pub const ALL: [Self; 7] =
        [Self::Nothing, Self::Plant, Self::Prey, Self::Kin, Self::Block, Self::Wall, Self::Other];
}

/// It derefs to the species' keys, so a rule reads `species.rest_cost`.
pub(crate) struct LivingSpecies {
    values: Species,
    /// Its place among the world's species.
    pub number: usize,
    /// Its place among [`Self::all_variants`] of its species.
    pub variant_number: usize,
    /// By the byte of a cell.
    neighbours: [Neighbour; 256],
    /// How blocks and walls feel.
    pub block_texture: Texture,
    pub anatomy: Anatomy,
    pub genome_shape: Shape,
    /// `None` for genomes, and for those that decide at random.
    pub brain_with_memory: Option<Arc<dyn Brain>>,
    pub operators: Operators,
    /// The values that each critter has for itself.
    pub own_values: Vec<OwnValue>,
    /// Its genes, each with its place among the world's.
    pub genes: Arc<[(usize, Gene)]>,
    /// By zone: the shade of the ground.
    pub grounds: Arc<[f64]>,
    /// Whether any of its critters can have a `death_rate`.
    pub has_accidents: bool,
    /// Its values for each combination of forms, if those differ in more than viability.
    variants: Option<(Variants, Vec<LivingSpecies>)>,
}

/// How one value that critters have for themselves is passed on.
pub struct OwnValue {
    /// Among `EVOLVABLE`.
    pub place: usize,
    /// With its size. It is `None` for a value that is inherited unchanged.
    pub step: Option<(StepKind, f64)>,
    pub range: RangeInclusive<f64>,
}

impl LivingSpecies {
    pub fn all(world: &World) -> Result<Arc<[Self]>> {
        let regions = std::iter::once(None).chain((0..world.regions().len()).map(Some));
        let grounds: Arc<[f64]> = regions.map(|region| world.ground(region)).collect();
        let with_variants = |number: usize| {
            let genes: Arc<[_]> = world.genes_of(number).map(|(place, gene)| (place, gene.clone())).collect();
            let new = |values: &Species| Self::new(world, number, values, genes.clone(), grounds.clone());
            let (mut species, numbering) = (new(&world.species()[number])?, world.variants(number));
            if numbering.count() > 1 {
                let numbered = |(variant_number, values)| Ok(Self { variant_number, ..new(values)? });
                let values = world.variant_values(number);
                species.variants = Some((numbering, values.iter().enumerate().map(numbered).collect::<Result<_>>()?));
            }
            let has_own_rate = species.evolving().any(|(_, value)| value.key == "death_rate");
            species.has_accidents = has_own_rate || species.all_variants().iter().any(|one| one.death_rate > 0.0);
            Ok(species)
        };
        (0..world.species().len()).map(with_variants).collect()
    }

    fn new(
        world: &World,
        number: usize,
        species: &Species,
        genes: Arc<[(usize, Gene)]>,
        grounds: Arc<[f64]>,
    ) -> Result<Self> {
        let own_values = species.evolving().map(|(place, value)| {
            let (evolves, size) = (species.evolves.iter().any(|key| &**key == value.key), species.step_sizes[place]);
            let step = evolves.then_some((value.step, size.unwrap_or(species.step_size)));
            OwnValue { place, step, range: species.range_of(value) }
        });
        let eats_plants = species.eats("plant");
        let is_prey =
            |other: u8| world.species().get(usize::from(other)).is_some_and(|other| species.eats(&other.name));
        let neighbour = |byte: usize| match PackedThing(byte as u8).thing() {
            Thing::Empty => Neighbour::Nothing,
            Thing::Plant if eats_plants => Neighbour::Plant,
            Thing::Food(food) if species.named_foods.contains(&food) => Neighbour::Plant,
            Thing::Critter(other) if usize::from(other) == number => Neighbour::Kin,
            Thing::Critter(other) if is_prey(other) => Neighbour::Prey,
            Thing::Block(_) => Neighbour::Block,
            Thing::Wall => Neighbour::Wall,
            Thing::Plant | Thing::Food(_) | Thing::Critter(_) => Neighbour::Other,
        };
        Ok(Self {
            values: species.clone(),
            number,
            variant_number: 0,
            neighbours: std::array::from_fn(neighbour),
            block_texture: world.blocks.texture,
            anatomy: species.anatomy(),
            genome_shape: species.genome_shape(),
            brain_with_memory: brain_with_memory(species, world),
            operators: world.operators().select(&species.own_operators)?,
            own_values: own_values.collect(),
            genes,
            grounds,
            has_accidents: false,
            variants: None,
        })
    }

    #[inline(always)]
    pub fn neighbour(&self, thing: PackedThing) -> Neighbour {
        self.neighbours[usize::from(thing.0)]
    }

    /// What a critter of a species is to it.
    #[inline(always)]
    pub fn relation_to(&self, species: usize) -> Neighbour {
        self.neighbour(PackedThing::critter(species, false))
    }

    /// The values of a critter with this heritage in a zone.
    #[inline]
    pub fn variant(&self, heritage: Option<&Heritage>, zone: usize) -> &Self {
        heritage.map_or(self, |heritage| self.variant_if_any(|| (heritage, zone)))
    }

    /// As [`Self::variant`], but it asks for the heritage and the zone only if they matter.
    #[inline(always)]
    pub(super) fn variant_if_any<'a>(&self, heritage_and_zone: impl FnOnce() -> (&'a Heritage, usize)) -> &Self {
        let Some((numbering, variants)) = &self.variants else { return self };
        let (heritage, zone) = heritage_and_zone();
        &variants[numbering.number(&heritage.genes, zone)]
    }

    /// Every set of values that one of its critters can have, but for those that it has for itself.
    pub fn all_variants(&self) -> &[Self] {
        self.variants.as_ref().map_or(std::slice::from_ref(self), |(_, variants)| variants)
    }

    pub fn has_heritage(&self) -> bool {
        self.sexes || !self.genes.is_empty() || !self.own_values.is_empty()
    }

    /// No critter of it can have more strength than this.
    pub fn greatest_strength(&self) -> i32 {
        let largest = self.own_values.iter().find(|own| own.place == const { Evolvable::place_of("size") });
        let cap = |one: &Self| (f64::from(one.cap()) * largest.map_or(one.size, |own| *own.range.end())).ceil() as i32;
        self.all_variants().iter().map(cap).max().unwrap_or(0)
    }

    pub fn can_carry(&self) -> bool {
        self.brain_with_memory.is_some() || self.anatomy.carries
    }

    /// Roughly the memory that each critter takes.
    pub fn bytes_each(&self) -> u64 {
        // A body, a pedigree, and what hecs and the roster keep for each.
        const CRITTER: usize = 88;
        let brain = match &self.brain_with_memory {
            Some(brain) => 48 + 4 * brain.memory(),
            None if !self.has_genome() => 0,
            None if is_classic(self.genome_shape) => 48,
            None => 112 + 8 * self.genome_shape.words().saturating_sub(12),
        };
        (CRITTER + brain + usize::from(self.has_heritage()) * size_of::<Heritage>()) as u64
    }
}

impl Deref for LivingSpecies {
    type Target = Species;

    #[inline(always)]
    fn deref(&self) -> &Species {
        &self.values
    }
}

impl Species {
    pub(crate) fn piler(&self, world: &World) -> Piler {
        let Self { tired_ticks, wander_rate, hungry_below, .. } = *self;
        Piler { tired_ticks, wander_rate, hungry_below, sorts: world.blocks.colours > 1 }
    }

    pub(crate) fn learner(&self) -> Learner {
        let reinforcements = [self.eat_reward, self.move_cost, self.turn_cost, self.rest_cost, self.bump_cost];
        Learner {
            rate: self.learning_rate as f32,
            discount: self.discount as f32,
            exploration: self.exploration,
            hidden_units: self.hidden_units.into(),
            unit: reinforcements.iter().fold(1, |largest, reinforcement| reinforcement.abs().max(largest)) as f32,
        }
    }
}

fn brain_with_memory(species: &Species, world: &World) -> Option<Arc<dyn Brain>> {
    match &species.brain {
        BrainKind::Genome | BrainKind::Random => None,
        BrainKind::Learner => Some(Arc::new(species.learner())),
        BrainKind::Piler => Some(Arc::new(species.piler(world))),
        BrainKind::Registered(_, brain) => Some(brain.clone()),
    }
}
