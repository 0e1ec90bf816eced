//! Every key of the critter world: its help, whether it can change live, its default and its range.

use std::sync::Arc;

use crate::brain::{Anatomy, BrainKind, Crossover, MAX_OTHER_FOODS, NamedAnatomy, Shape, Texture};
use crate::config::{EVOLVABLE, Specimen, ValueKind};
use crate::hex::{Area, Edges, MAX_SIDE};

pub(crate) const MAX_SEED: u64 = 1 << 53;
pub(crate) const MAX_COLOURS: u8 = 6;
pub(crate) const MAX_SPECIES: usize = 64;
pub(in crate::config) const MAX_STRENGTH: i64 = 1_000_000;
pub(in crate::config) const MAX_CRITTERS: i64 = 50_000_000;
pub(in crate::config) const MAX_REGIONS: usize = 32;
/// Plants are food 0, and the named foods follow.
pub(crate) const MAX_FOODS: usize = 1 + MAX_OTHER_FOODS as usize;

const SIDE: ValueKind = ValueKind::whole(3, MAX_SIDE as i64);
const THINGS: ValueKind = ValueKind::whole(0, MAX_SIDE as i64 * MAX_SIDE as i64);
const STRENGTH: ValueKind = ValueKind::whole(0, MAX_STRENGTH);
const COST: ValueKind = ValueKind::whole(-MAX_STRENGTH, 0);
const MAX_SIZE: f64 = 64.0;
const UPKEEP: ValueKind = ValueKind::Real { min: -1000.0, max: 0.0 };
pub(super) const STEP: ValueKind = ValueKind::Real { min: 0.0, max: 10.0 };
const SIGHT: ValueKind = ValueKind::whole(0, 32);
pub(in crate::config) const TICK: ValueKind = ValueKind::whole(0, 1 << 53);
pub(in crate::config) const RATE: ValueKind = ValueKind::Real { min: 0.0, max: 1.0 };

/// Whether a species keeps its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Population {
    Fixed,
    Open,
}

/// Whom the offspring of a mating replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replace {
    Weakest,
    Random,
}

choice!(EDGES = Edges { Wrap: "wrap", Walls: "walls" });
choice!(TEXTURE = Texture { Fuzzy: "fuzzy", Hard: "hard" });
choice!(POPULATION = Population { Fixed: "fixed", Open: "open" });
choice!(CROSSOVER = Crossover { OnePoint: "one-point", TwoPoint: "two-point", Uniform: "uniform", Rows: "rows" });
choice!(REPLACE = Replace { Weakest: "weakest", Random: "random" });

table! {
    Top in Top {
        /// The name under which the world is shown.
        live title: Arc<str> = "".into(), ValueKind::Text;
        /// What the world is, what to notice and what to try.
        live about: Arc<str> = "".into(), ValueKind::Text;
        /// Decides all luck: the same world and seed give the same run.
        fixed seed: u64 = 1, ValueKind::whole(0, MAX_SEED as i64);
    }
}

table! {
    Extent in World {
        /// Cells across.
        fixed width: u16 = 20, SIDE;
        /// Cells down.
        fixed height: u16 = 20, SIDE;
        /// Whether leaving by one edge leads back in at the opposite one, or the world is walled in.
        fixed edges: Edges = Edges::Wrap, EDGES;
        /// Draws walls as water. It changes no rule.
        live sea: bool = false, ValueKind::Flag, extra;
        /// The shade of the ground, from 0 (white) to 1 (black).
        live ground: f64 = 0.0, RATE, extra;
        /// A drawing of the world, with one character for each cell. It also sets the world's size.
        fixed map: Arc<str> = "".into(), ValueKind::Text;
    }
}

table! {
    Plants in Plants {
        /// The plants at the start, and the number that regrowth aims for.
        live count: u32 = 100, THINGS;
        /// The chance, each tick, that a missing plant grows on a random empty cell.
        live regrow: f64 = 1.0, RATE;
        /// The strength that eating this food gives, in place of the eater's `eat_reward`. Below 0, the food is poison.
        live reward: Option<i32> = None, ValueKind::Reward, extra;
    }
}

table! {
    Region in Regions, with name: Arc<str> {
        /// A rectangle of cells that belong to the region.
        fixed area: Option<Area> = None, ValueKind::Area;
        /// A drawing of the whole world, in which every character other than `.` marks a further cell of the region.
        fixed map: Arc<str> = "".into(), ValueKind::Text, extra;
        /// Whether the region is dark. Critters in it see nothing, and nobody can see into it.
        live dark: bool = false, ValueKind::Flag;
        /// The shade of its ground. Unless it is stated, it is that of the world.
        live ground: f64 = 0.0, RATE, extra;
    }
}

table! {
    Blocks in Blocks {
        /// The number of blocks.
        fixed count: u32 = 0, THINGS;
        /// How blocks and walls feel: fuzzy like a critter that cannot mate, or hard like one that can.
        live texture: Texture = Texture::Fuzzy, TEXTURE;
        /// How many colours the blocks come in, in equal shares. With more than one, pilers sort them.
        fixed colours: u8 = 1, ValueKind::whole(1, MAX_COLOURS as i64);
    }
}

table! {
    /// `named_foods` are the numbers of those that it `eats`, in order. `step_sizes` go by place in [`EVOLVABLE`].
    Species in Critters, with name: Arc<str>, with named_foods: Arc<[u8]>, with named_anatomy: Arc<NamedAnatomy>,
    with step_sizes: [Option<f64>; EVOLVABLE.len()] {
        /// The number of critters at the start.
        fixed count: u32 = 60, ValueKind::whole(0, MAX_CRITTERS);
        /// The character that stands for this species in a map. A named species has its first letter by default.
        fixed symbol: char = 'c', ValueKind::Symbol;
        /// Whether critters with genomes mate and mutate. If this is off and no brain is named, the critters are
        /// learners. Only genomes can evolve.
        live evolve: bool = true, ValueKind::Flag;
        /// What chooses a critter's actions: an inherited genome, a net that learns, chance, or fixed rules for piling
        /// blocks.
        fixed brain: BrainKind = BrainKind::Genome, ValueKind::Brain;
        /// Makes critters ignore their brains, and pick one of the seven actions at random. They still eat, mate and
        /// inherit.
        live decide_randomly: bool = false, ValueKind::Flag;
        /// Gives the next founders the designed forager's genome rather than random bits.
        live perfect_genomes: bool = false, ValueKind::Flag;
        /// The strength of founders and of the offspring of a mating, and the most a critter can have.
        live strength: i32 = 100, ValueKind::whole(1, MAX_STRENGTH);
        /// The most strength that a critter can store, if that is to be more than `strength`. At 0, the limit is
        /// `strength`.
        live max_strength: i32 = 0, STRENGTH;
        /// The strength gained by moving onto food.
        live eat_reward: i32 = 40, STRENGTH;
        /// The change in strength for moving to an empty cell, or for taking or dropping a block.
        live move_cost: i32 = -1, COST;
        /// The change in strength for turning.
        live turn_cost: i32 = -1, COST;
        /// The change in strength for resting.
        live rest_cost: i32 = -1, COST;
        /// The change in strength for bumping into something that is neither food nor a mate.
        live bump_cost: i32 = -3, COST;
        /// The change in each partner's strength for mating. A critter can mate only if it has more strength than that
        /// costs.
        live mate_cost: i32 = -20, COST;
        /// The ticks after birth or mating before a critter can mate.
        live mating_refractory: u64 = 40, ValueKind::whole(1, 1 << 53);
        /// The chance that two parents' genomes are crossed rather than copied.
        live crossover_rate: f64 = 1.0, RATE;
        /// What crossed genomes swap: their tails, the stretch between two cuts, or each bit or row by a coin.
        live crossover: Crossover = Crossover::OnePoint, CROSSOVER;
        /// The chance that each bit of an offspring flips.
        live mutation_rate: f64 = 0.005, RATE;
        /// Which critters die to make room for offspring. With "random", being weak is no disadvantage in this, so it
        /// serves as a control.
        live replace: Replace = Replace::Weakest, REPLACE;
        /// How many bits store each of the genome's numbers, called traits. The basic genome has 168 traits.
        fixed bits_per_trait: u8 = 2, ValueKind::whole(1, 4);
        /// The genomes of the first critters, who take them in turn. A file has one on each line, and `#` starts a
        /// comment.
        fixed genomes: Arc<[Specimen]> = Arc::from([]), ValueKind::Genomes;
        /// Which of "decide", "crossover" and "mutate" are left to a program that is built on Hexarium.
        fixed own_operators: Arc<[Arc<str>]> = Arc::from([]), ValueKind::Names, extra;
        /// What this species eats. The list can hold "plant", and the names of foods and of other species.
        fixed eats: Arc<[Arc<str>]> = Arc::from(["plant".into()]), ValueKind::Names;
        /// A fixed population keeps its size. In an open one, a critter dies at strength 0 or at a cost it cannot pay.
        fixed population: Population = Population::Fixed, POPULATION;
        /// In an open population, a critter with this much strength splits, and gives half of it to a child on a
        /// neighbouring cell. At 0, nobody splits.
        live split_at: i32 = 0, STRENGTH;
        /// How far a learner's weights move at each step.
        live learning_rate: f64 = 0.1, RATE;
        /// How much a learner cares about strength that it will gain later, compared with strength that it gains now.
        live discount: f64 = 0.5, RATE;
        /// The chance that a learner tries a random action.
        live exploration: f64 = 0.05, RATE;
        /// The size of a learner's hidden layer. 0 makes the net linear.
        fixed hidden_units: u16 = 0, ValueKind::whole(0, 256);
        /// The ticks for which a piler only wanders after taking or dropping a block.
        live tired_ticks: u32 = 5, ValueKind::whole(0, 1_000_000);
        /// The chance that a wandering piler turns to another heading.
        live wander_rate: f64 = 0.2, RATE;
        /// Below this strength a piler drops its block and seeks food.
        live hungry_below: u32 = 0, STRENGTH;
        /// Keeps offspring near their parents: they replace only critters within this many steps, walking round walls.
        /// At 0, they can appear anywhere.
        live dispersal: u16 = 0, ValueKind::whole(0, 1000), extra;
        /// The largest share of bits in which two genomes can differ and still have offspring. A pair that differs more
        /// pays for mating, but has none. At 1, any pair can breed.
        live mate_within: f64 = 1.0, RATE, extra;
        /// How far a critter sees in each direction, in cells beyond the neighbouring one.
        live sight: u8 = 0, SIGHT, extra;
        /// The most that `sight` can become.
        fixed max_sight: u8 = 8, SIGHT, extra;
        /// The change in strength in each tick, for each cell of sight. Fractions add up over the ticks.
        live sight_cost: f64 = 0.0, UPKEEP, extra;
        /// Whether genomes can react to what is seen. This is switched on for you if `sight` is set, is scheduled or
        /// evolves.
        fixed eyes: bool = false, ValueKind::Flag, extra;
        /// The values that each critter has for itself, and passes on with small changes.
        fixed evolves: Arc<[Arc<str>]> = Arc::from([]), ValueKind::Names, extra;
        /// The values that each critter has for itself, and passes on unchanged. By default, these are the values that
        /// the first critters bring from another world.
        fixed inherits: Arc<[Arc<str>]> = Arc::from([]), ValueKind::Names, extra;
        /// The chance that a value which evolves changes a little at a birth. Such a change is called a step.
        live step_rate: f64 = 0.05, RATE, extra;
        /// How large a step is. A normal random number z with this standard deviation is added to the value, except
        /// that mutation_rate and size are multiplied by e^z, and sight changes by 1.
        live step_size: f64 = 0.3, STEP, extra;
        /// Whether genomes feel blocks and their load, and can take and drop.
        fixed carries: bool = false, ValueKind::Flag, extra;
        /// The chance that a genome's choice is replaced by a random action.
        live slip_rate: f64 = 0.0, RATE, extra;
        /// Whether each critter is female or male, and a mating needs one of each.
        fixed sexes: bool = false, ValueKind::Flag, extra;
        /// The chance that an offspring is male, by its mother's value.
        live sons: f64 = 0.5, RATE, extra;
        /// The chance that an offspring lives. If it does not live, no other critter dies to make room for it.
        live viability: f64 = 1.0, RATE, extra;
        /// The chance, each tick, of dying by accident.
        live death_rate: f64 = 0.0, RATE, extra;
        /// The shade of a critter's body, from 0 (white) to 1 (black).
        live shade: f64 = 0.0, RATE, extra;
        /// The chance that a critter escapes a hunter if its shade matches the ground. The chance falls as the two
        /// shades differ.
        live camouflage: f64 = 0.0, RATE, extra;
        /// The size of a critter's body. It multiplies the strength that the critter can store, and the strength at
        /// which it splits.
        live size: f64 = 1.0, ValueKind::Real { min: 1.0, max: MAX_SIZE }, extra;
        /// The change in strength in each tick, for each unit of size. Fractions add up over the ticks.
        live size_cost: f64 = 0.0, UPKEEP, extra;
        /// At 0 a critter lives on plants, and at 1 on meat. A plant gives its reward times (1 - diet).
        live diet: f64 = 0.0, RATE, extra;
        /// A critter with a diet over 0 can eat a member of its own species, if it is at least this many times as
        /// large. A ratio of 0 switches that off.
        live prey_ratio: f64 = 0.0, ValueKind::Real { min: 0.0, max: MAX_SIZE }, extra;
        /// A critter that eats a member of its own species gains the prey's strength, multiplied by this and by its own
        /// diet.
        live meat: f64 = 0.9, RATE, extra;
        /// Whether genomes can tell prey of their own species from other food. This is switched on for you if
        /// `prey_ratio` is set or scheduled.
        fixed feels_prey: bool = false, ValueKind::Flag, extra;
        /// Whether genomes have rows for what could eat them.
        fixed feels_hunters: bool = false, ValueKind::Flag, extra;
        /// Whether those rows also count for a hunter that is within `sight`.
        live sees_hunters: bool = false, ValueKind::Flag, extra;
    }
}

/// Keys that give genomes more rows, each with the key that says whether they have those rows.
pub(in crate::config) const KEYS_WITH_ROWS: [(&str, &str); 2] = [("sight", "eyes"), ("prey_ratio", "feels_prey")];

impl Species {
    /// The most strength a critter of size 1 can have.
    pub fn cap(&self) -> i32 {
        self.strength.max(self.max_strength)
    }

    /// The least late mean strength of a species that survives.
    pub fn strength_to_survive(&self) -> f64 {
        f64::from(self.strength) / 5.0
    }

    pub fn genome_shape(&self) -> Shape {
        self.anatomy().shape(self.bits_per_trait)
    }

    pub fn anatomy(&self) -> Anatomy {
        Anatomy {
            other_foods: self.named_foods.len() as u8,
            eyes: self.eyes,
            carries: self.carries && self.has_genome(),
            prey: self.feels_prey && self.has_genome(),
            hunters: self.feels_hunters && self.has_genome(),
        }
    }

    pub fn has_genome(&self) -> bool {
        self.brain == BrainKind::Genome
    }

    /// Whether its critters can have offspring, by mating or by splitting.
    pub fn can_breed(&self) -> bool {
        self.has_genome() || self.split_at > 0
    }

    pub fn eats(&self, food: &str) -> bool {
        self.eats.iter().any(|name| &**name == food)
    }

    /// Whether a key has any bearing on a species with this brain and population.
    pub fn heeds(&self, key: &str) -> bool {
        match key {
            "perfect_genomes" | "mate_cost" | "mating_refractory" | "crossover_rate" | "crossover"
            | "mutation_rate" | "replace" | "bits_per_trait" | "genomes" | "own_operators" => self.has_genome(),
            "learning_rate" | "discount" | "exploration" | "hidden_units" => self.brain == BrainKind::Learner,
            "tired_ticks" | "wander_rate" | "hungry_below" => self.brain == BrainKind::Piler,
            "dispersal" => self.population == Population::Fixed || self.has_genome(),
            "mate_within" | "sight" | "max_sight" | "sight_cost" | "eyes" | "evolves" | "step_rate" | "step_size"
            | "inherits" | "feels_prey" | "feels_hunters" | "sees_hunters" | "carries" | "slip_rate" => {
                self.has_genome()
            }
            "split_at" => self.population == Population::Open,
            _ => true,
        }
    }
}

/// A `[foods.NAME]` table.
#[derive(Clone, Debug)]
pub(crate) struct Food {
    pub name: Arc<str>,
    pub values: Plants,
}
