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
        /// The world's name, for people.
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
        /// Whether the world wraps round as a torus, or is walled in.
        fixed edges: Edges = Edges::Wrap, EDGES;
        /// Draws walls as water. It changes no rule.
        live sea: bool = false, ValueKind::Flag, extra;
        /// The shade of the ground, from 0 (white) to 1 (black).
        live ground: f64 = 0.0, RATE, extra;
        /// A drawn world, which sets the size: a character a cell, with spaces between.
        fixed map: Arc<str> = "".into(), ValueKind::Text;
    }
}

table! {
    Plants in Plants {
        /// The plants at the start, and the number that regrowth aims for.
        live count: u32 = 100, THINGS;
        /// The chance, each tick, that a missing plant grows on a random empty cell.
        live regrow: f64 = 1.0, RATE;
        /// The strength that it gives, in place of the eater's `eat_reward`. Below 0 it is poison.
        live reward: Option<i32> = None, ValueKind::Reward, extra;
    }
}

table! {
    Region in Regions, with name: Arc<str> {
        /// A rectangle of its cells.
        fixed area: Option<Area> = None, ValueKind::Area;
        /// More of its cells, drawn at the size of the world: every character but `.` is one.
        fixed map: Arc<str> = "".into(), ValueKind::Text, extra;
        /// Nobody sees here, nor into here.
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
        /// The critters at the start.
        fixed count: u32 = 60, ValueKind::whole(0, MAX_CRITTERS);
        /// Its character in a map. A named species defaults to its first letter.
        fixed symbol: char = 'c', ValueKind::Symbol;
        /// Whether genomes mate and mutate. If not, the brain defaults to "learner". Other brains never evolve.
        live evolve: bool = true, ValueKind::Flag;
        /// What chooses the actions.
        fixed brain: BrainKind = BrainKind::Genome, ValueKind::Brain;
        /// Overrules the brain with one of the seven actions at random. All else goes on as before.
        live decide_randomly: bool = false, ValueKind::Flag;
        /// Gives the next founders the designed forager's genome rather than random bits.
        live perfect_genomes: bool = false, ValueKind::Flag;
        /// The strength of founders and of the offspring of a mating, and the most a critter can have.
        live strength: i32 = 100, ValueKind::whole(1, MAX_STRENGTH);
        /// Lifts the most a critter can have above `strength`. 0 leaves it there.
        live max_strength: i32 = 0, STRENGTH;
        /// The strength gained by moving onto food.
        live eat_reward: i32 = 40, STRENGTH;
        /// For moving to an empty cell, or taking or dropping a block.
        live move_cost: i32 = -1, COST;
        /// For turning.
        live turn_cost: i32 = -1, COST;
        /// For resting.
        live rest_cost: i32 = -1, COST;
        /// For moving against what is neither food nor mate.
        live bump_cost: i32 = -3, COST;
        /// For mating, paid by both. Only a critter with more strength than this takes is matable.
        live mate_cost: i32 = -20, COST;
        /// The ticks after birth or mating before a critter can mate.
        live mating_refractory: u64 = 40, ValueKind::whole(1, 1 << 53);
        /// The chance that two parents' genomes are crossed rather than copied.
        live crossover_rate: f64 = 1.0, RATE;
        /// What crossed genomes swap: their tails, the stretch between two cuts, or each bit or row by a coin.
        live crossover: Crossover = Crossover::OnePoint, CROSSOVER;
        /// The chance that each bit of an offspring flips.
        live mutation_rate: f64 = 0.005, RATE;
        /// Whom offspring replace. "random" is the control without that selection.
        live replace: Replace = Replace::Weakest, REPLACE;
        /// The bits of each of the genome's 168 traits.
        fixed bits_per_trait: u8 = 2, ValueKind::whole(1, 4);
        /// The founders' genomes, dealt out in turn. A file has one a line, and `#` starts a comment.
        fixed genomes: Arc<[Specimen]> = Arc::from([]), ValueKind::Genomes;
        /// Which of "decide", "crossover" and "mutate" are left to a program that is built on Hexarium.
        fixed own_operators: Arc<[Arc<str>]> = Arc::from([]), ValueKind::Names, extra;
        /// Its food: "plant", and names of foods and of other species.
        fixed eats: Arc<[Arc<str>]> = Arc::from(["plant".into()]), ValueKind::Names;
        /// A fixed population keeps its size. In an open one, a critter dies at strength 0 or at a cost it cannot pay.
        fixed population: Population = Population::Fixed, POPULATION;
        /// In an open population, the strength at which a critter halves it with a child on a free neighbouring cell. 0 is never.
        live split_at: i32 = 0, STRENGTH;
        /// How far a learner's weights move at each step.
        live learning_rate: f64 = 0.1, RATE;
        /// How much the next tick's prospects count for a learner, against this tick's reinforcement.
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
        /// Offspring replace the weakest within this many steps of the mating, walking round walls. 0 is anywhere.
        live dispersal: u16 = 0, ValueKind::whole(0, 1000), extra;
        /// A pair that differs in a larger share of bits pays for mating, and has no offspring. 1 is any pair.
        live mate_within: f64 = 1.0, RATE, extra;
        /// How many cells it sees beyond the one it touches, in each direction.
        live sight: u8 = 0, SIGHT, extra;
        /// The most that `sight` can become.
        fixed max_sight: u8 = 8, SIGHT, extra;
        /// Paid each tick for each cell of sight. Fractions add up.
        live sight_cost: f64 = 0.0, UPKEEP, extra;
        /// Whether genomes have rows for what is seen. They do wherever `sight` is set, scheduled or evolves.
        fixed eyes: bool = false, ValueKind::Flag, extra;
        /// The values that each critter has for itself, and passes on with small changes.
        fixed evolves: Arc<[Arc<str>]> = Arc::from([]), ValueKind::Names, extra;
        /// The values that each has for itself, and passes on unchanged. They are those that founders bring along, unless it is stated.
        fixed inherits: Arc<[Arc<str>]> = Arc::from([]), ValueKind::Names, extra;
        /// The chance that each value that evolves takes a step in an offspring.
        live step_rate: f64 = 0.05, RATE, extra;
        /// In a step, sight changes by 1, mutation_rate and size are multiplied by e^N(0, step_size), and others gain N(0, step_size).
        live step_size: f64 = 0.3, STEP, extra;
        /// Whether genomes feel blocks and their load, and can take and drop.
        fixed carries: bool = false, ValueKind::Flag, extra;
        /// The chance that a genome's choice is replaced by a random action.
        live slip_rate: f64 = 0.0, RATE, extra;
        /// Whether each critter is female or male, and a mating needs one of each.
        fixed sexes: bool = false, ValueKind::Flag, extra;
        /// The chance that an offspring is male, by its mother's value.
        live sons: f64 = 0.5, RATE, extra;
        /// The chance that an offspring lives. One that does not replaces nobody.
        live viability: f64 = 1.0, RATE, extra;
        /// The chance, each tick, of dying by accident.
        live death_rate: f64 = 0.0, RATE, extra;
        /// The shade of its body, from 0 (white) to 1 (black).
        live shade: f64 = 0.0, RATE, extra;
        /// The chance that it escapes a hunter where its shade is that of the ground. It falls as the shades differ.
        live camouflage: f64 = 0.0, RATE, extra;
        /// The size of its body. It multiplies max_strength and split_at.
        live size: f64 = 1.0, ValueKind::Real { min: 1.0, max: MAX_SIZE }, extra;
        /// Paid each tick for each unit of size. Fractions add up.
        live size_cost: f64 = 0.0, UPKEEP, extra;
        /// 0 lives on plants, and 1 on meat. A plant gives its reward times 1 - diet.
        live diet: f64 = 0.0, RATE, extra;
        /// With a diet over 0, it can eat one of its own species that it outsizes so many times. 0 is never.
        live prey_ratio: f64 = 0.0, ValueKind::Real { min: 0.0, max: MAX_SIZE }, extra;
        /// Such prey gives its strength times this, times the eater's diet.
        live meat: f64 = 0.9, RATE, extra;
        /// Whether genomes have rows for such prey. They do wherever `prey_ratio` is set or scheduled.
        fixed feels_prey: bool = false, ValueKind::Flag, extra;
        /// Whether genomes have rows for what could eat them.
        fixed feels_hunters: bool = false, ValueKind::Flag, extra;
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
            | "inherits" | "feels_prey" | "feels_hunters" | "carries" | "slip_rate" => self.has_genome(),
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
