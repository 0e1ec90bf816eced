//! The groups of [series](super::series) that share an axis. Each is a panel of a picture file, and a
//! chart or a right-hand axis in the window.

use super::series::{SERIES, Series};
use crate::brain::BrainKind;
use crate::config::{Population, World, plain};
use crate::sim::{GROUP_SAMPLE, Point, Run};

pub struct Topic {
    /// Its name on a button.
    pub name: &'static str,
    /// Its heading in a picture file.
    pub title: &'static str,
    pub help: &'static str,
    /// What its axis counts, where the names of its series do not say.
    pub unit: &'static str,
    /// The topic on whose chart the window shows it, on the right-hand axis. `None` for a chart of its own.
    pub beside: Option<&'static Topic>,
    /// Whether the window offers it.
    pub suits: fn(&World) -> bool,
    /// Whether picture files and reports have it, given that it has any value.
    pub is_pictured: fn(&Run) -> bool,
    /// Its axis reaches at least this.
    pub least_top: fn(&World) -> f64,
    pub is_logarithmic: bool,
}

/// In the order of panels and buttons.
pub static TOPICS: &[&Topic] = &[
    &STRENGTH,
    &MEALS,
    &BIRTHS,
    &POPULATIONS,
    &PLANTS,
    &HEREDITY,
    &PILES,
    &GROUPS,
    &DIET,
    &SIGHT,
    &MUTATION_RATE,
    &REGIONS,
    &FST,
    &FAMILIES,
    &FOUNDERS,
];

pub static STRENGTH: Topic = Topic {
    least_top: |world| world.species().iter().map(|species| species.strength).max().unwrap_or(0).into(),
    ..Topic::new(
        "Strength",
        "Mean strength, and its range",
        "The mean strength, in a band from the weakest to the strongest.",
    )
};

pub static MEALS: Topic = Topic {
    unit: "per critter-tick",
    beside: Some(&STRENGTH),
    ..Topic::new("Meals", "Meals per critter-tick", "Meals per critter-tick, on the right-hand axis.")
};

pub static BIRTHS: Topic = Topic {
    unit: "per critter-tick",
    beside: Some(&STRENGTH),
    is_pictured: |run| run.census().total().births > 0,
    ..Topic::new("Births", "Births per critter-tick", "Births per critter-tick, on the right-hand axis.")
};

pub static POPULATIONS: Topic = Topic {
    suits: |world| world.species().len() > 1 || has_open_population(world),
    is_pictured: |run| has_open_population(run.world()),
    ..Topic::new("Populations", "Population", "How many there are of each species, and of plants.")
};

pub static PLANTS: Topic = Topic {
    beside: Some(&POPULATIONS),
    suits: POPULATIONS.suits,
    is_pictured: |_| false,
    ..Topic::new("Plants", "Plants", "The number of plants, on the right-hand axis.")
};

pub static HEREDITY: Topic = Topic {
    suits: |world| world.species().iter().any(|species| species.has_genome()),
    least_top: |_| 1.0,
    ..Topic::new(
        "Heredity",
        "Heredity",
        "Agreement: how often the consensus genome does what the perfect one would.\n\
         Diversity: the share of bits in which two critters differ.",
    )
};

pub static PILES: Topic = Topic {
    suits: |world| world.species().iter().any(|species| species.brain == BrainKind::Piler || species.carries),
    ..Topic::new("Piles", "Piles of blocks", "The number of piles of blocks, and the size of the largest.")
};

pub static GROUPS: Topic = Topic {
    suits: |world| GROUPS.has_owners(world),
    least_top: |_| 3.0,
    ..Topic::new(
        "Groups",
        "Breeding groups",
        "The number of breeding groups: critters that are linked by pairs that could have offspring.",
    )
};

pub static DIET: Topic = Topic {
    suits: |world| DIET.has_owners(world),
    least_top: |_| 1.0,
    ..Topic::new("Diet", "Share of meals", "Each food's share of the meals in about the last 200 ticks, by region.")
};

pub static SIGHT: Topic = Topic {
    suits: |world| SIGHT.has_owners(world),
    least_top: |_| 1.0,
    ..Topic::new("Sight", "Mean sight", "How many cells critters see, on average.")
};

pub static MUTATION_RATE: Topic = Topic {
    suits: |world| MUTATION_RATE.has_owners(world),
    is_logarithmic: true,
    ..Topic::new("Mutation rate", "Mean mutation rate", "The mean of the critters' own rates, on a logarithmic axis.")
};

pub static REGIONS: Topic = Topic {
    suits: |world| REGIONS.has_owners(world),
    ..Topic::new("Regions", "Population by region", "How many critters there are in each region.")
};

pub static FST: Topic = Topic {
    suits: |world| FST.has_owners(world),
    least_top: |_| 1.0,
    ..Topic::new(
        "F_ST",
        "Differences between regions (F_ST)",
        "How far the regions' genomes differ: about 0 if they are mixed, and 1 if each region has its own.",
    )
};

pub static FOUNDERS: Topic = Topic {
    suits: |world| FOUNDERS.has_owners(world),
    ..Topic::new(
        "Founders",
        "Founders and families left",
        "How many founders and families any living bit descends from.",
    )
};

pub static FAMILIES: Topic = Topic {
    suits: |world| FAMILIES.has_owners(world),
    least_top: |_| 1.0,
    ..Topic::new("Families", "The families' shares", "The share of the living's bits that descend from each family.")
};

pub fn sample_note() -> String {
    format!("Groups are counted in a sample of {GROUP_SAMPLE} critters.")
}

fn has_open_population(world: &World) -> bool {
    world.species().iter().any(|species| species.population == Population::Open)
}

impl Topic {
    /// One that has a chart of its own in every world.
    const fn new(name: &'static str, title: &'static str, help: &'static str) -> Self {
        Self {
            name,
            title,
            help,
            unit: "",
            beside: None,
            suits: |_| true,
            is_pictured: |_| true,
            least_top: |_| 0.0,
            is_logarithmic: false,
        }
    }

    /// By its name, in any case and with or without spaces and underscores.
    pub fn named(name: &str) -> Option<&'static Self> {
        TOPICS.iter().copied().find(|topic| plain(topic.name) == plain(name))
    }

    fn has_owners(&self, world: &World) -> bool {
        self.series().any(|series| !(series.owners)(world).is_empty())
    }

    /// The one that the world names, if that suits it.
    pub fn opening_of(world: &World) -> &'static Self {
        Self::named(&world.opening().chart).filter(|topic| (topic.suits)(world)).unwrap_or(Self::main_one_of(world))
    }

    /// The topic whose chart tells most about a world.
    pub fn main_one_of(world: &World) -> &'static Self {
        if world.species().iter().all(|species| species.brain == BrainKind::Piler) {
            &PILES
        } else if has_open_population(world) {
            &POPULATIONS
        } else {
            &STRENGTH
        }
    }

    /// What must be said under its chart, where a population has been too large to count all its groups.
    pub fn caveat(&self, world: &World, points: &[Point]) -> Option<String> {
        let is_large = |species: usize| points.iter().any(|point| point.population(species) > GROUP_SAMPLE as f64);
        let mut divided = (0..world.species().len()).filter(|&species| world.has_breeding_groups(species));
        (*self == GROUPS && divided.any(is_large)).then(sample_note)
    }

    pub fn series(&self) -> impl Iterator<Item = &'static Series> {
        SERIES.iter().filter(move |series| series.topic == self)
    }
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
