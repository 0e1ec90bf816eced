//! The groups of [series](super::series) that share an axis. Each is a panel of a picture file, and a
//! chart or a right-hand axis in the window.

use std::sync::LazyLock;

use super::owner;
use crate::brain::BrainKind;
use crate::config::{EVOLVABLE, Population, StepKind, World, plain};
use crate::sim::{GROUP_SAMPLE, Point, Run};

pub struct Topic {
    /// Its name on a button.
    pub name: &'static str,
    /// Its name in a world file, if that is another.
    key: Option<&'static str>,
    /// Its heading in a picture file.
    pub title: &'static str,
    pub help: &'static str,
    /// What its axis counts, where the names of its series do not say.
    pub unit: &'static str,
    /// The topic on whose chart the window shows it, on the right-hand axis. `None` for a chart of its own.
    pub beside: Option<&'static Topic>,
    /// Whether the window offers it.
    pub suits: &'static (dyn Fn(&World) -> bool + Sync),
    /// Whether picture files and reports have it, given that it has any value.
    pub is_pictured: fn(&Run) -> bool,
    /// Its axis reaches at least this.
    pub least_top: fn(&World) -> f64,
    pub is_logarithmic: bool,
    pub kind: ChartKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ChartKind {
    /// Its series over time.
    Lines,
    /// How the critters are spread over a value that evolves, over time.
    Distribution,
    /// The living, by two values that evolve.
    Cloud,
    /// How many of the living have each genotype.
    Genotypes,
}

/// In the order of panels and buttons.
pub static TOPICS: LazyLock<Vec<&Topic>> = LazyLock::new(|| {
    let first = [&STRENGTH, &MEALS, &BIRTHS, &POPULATIONS, &PLANTS, &HEREDITY, &PILES, &GROUPS, &DIET];
    let inherited = [&ALLELES, &GENOTYPES, &FORMS, &INBREEDING, &MALES, &EATERS];
    let last = [&DISTRIBUTION, &CLOUD, &REGIONS, &FST, &FAMILIES, &FOUNDERS];
    first.into_iter().chain(inherited).chain(VALUES.iter()).chain(last).collect()
});

/// The mean of each value in [`EVOLVABLE`]. Their texts are made once, and last as long as the program.
static VALUES: LazyLock<Vec<Topic>> = LazyLock::new(|| {
    let topic = |place: usize| {
        let (key, is_logarithmic) = (EVOLVABLE[place].key, EVOLVABLE[place].step == StepKind::Factor);
        let words = key.replace('_', " ");
        let name = words[..1].to_uppercase() + &words[1..];
        let name = if name == DIET.name { format!("Mean {words}") } else { name };
        let axis = if is_logarithmic { ", on a logarithmic axis" } else { "" };
        let help = format!("The mean of the critters' own {words}{axis}.");
        Topic {
            key: Some(key),
            suits: Box::leak(Box::new(move |world: &World| !owner::species_that_evolve(world, place).is_empty())),
            least_top: |_| 1.0,
            is_logarithmic,
            ..Topic::new(name.leak(), format!("Mean {words}").leak(), help.leak())
        }
    };
    (0..EVOLVABLE.len()).map(topic).collect()
});

/// That of the value at a place in [`EVOLVABLE`].
pub fn of_value(place: usize) -> &'static Topic {
    &VALUES[place]
}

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
    suits: &has_populations,
    is_pictured: |run| has_open_population(run.world()),
    ..Topic::new("Populations", "Population", "How many there are of each species, and of plants.")
};

pub static PLANTS: Topic = Topic {
    beside: Some(&POPULATIONS),
    suits: &has_populations,
    is_pictured: |_| false,
    ..Topic::new("Plants", "Plants", "The number of plants, on the right-hand axis.")
};

pub static HEREDITY: Topic = Topic {
    suits: &|world| world.species().iter().any(|species| species.has_genome()),
    least_top: |_| 1.0,
    ..Topic::new(
        "Heredity",
        "Heredity",
        "Agreement: how often the consensus genome does what the perfect one would.\n\
         Diversity: the share of bits in which two critters differ.",
    )
};

pub static PILES: Topic = Topic {
    suits: &|world| world.species().iter().any(|species| species.brain == BrainKind::Piler || species.carries),
    ..Topic::new("Piles", "Piles of blocks", "The number of piles of blocks, and the size of the largest.")
};

pub static GROUPS: Topic = Topic {
    suits: &|world| !owner::species_with_groups(world).is_empty(),
    least_top: |_| 3.0,
    ..Topic::new(
        "Groups",
        "Breeding groups",
        "The number of breeding groups: critters that are linked by pairs that could have offspring.",
    )
};

pub static DIET: Topic = Topic {
    suits: &|world| !owner::each_food_in_each_region(world).is_empty(),
    least_top: |_| 1.0,
    ..Topic::new("Diet", "Share of meals", "Each food's share of the meals in about the last 200 ticks, by region.")
};

pub static ALLELES: Topic = Topic {
    suits: &|world| !world.genes().is_empty(),
    least_top: |_| 1.0,
    ..Topic::new("Alleles", "Shares of alleles", "Each allele's share of all the copies of its gene.")
};

pub static GENOTYPES: Topic = Topic {
    suits: &|world| !owner::genes_of_two_copies(world).is_empty(),
    kind: ChartKind::Genotypes,
    ..Topic::new(
        "Genotypes",
        "Genotypes",
        "How many have each genotype, and how many would if the copies were paired at random (Hardy-Weinberg).",
    )
};

pub static FORMS: Topic = Topic {
    suits: &|world| world.genes().iter().any(|gene| !gene.forms.is_empty()),
    least_top: |_| 1.0,
    ..Topic::new("Forms", "Shares of forms", "The share of the critters that have each form.")
};

pub static INBREEDING: Topic = Topic {
    suits: &|world| !owner::genes_of_two_copies(world).is_empty(),
    least_top: |_| 0.5,
    ..Topic::new(
        "Inbreeding",
        "Inbreeding",
        "The share of the expected heterozygotes that is missing. It is about 0 where mates are chosen at random.",
    )
};

pub static MALES: Topic = Topic {
    suits: &|world| !owner::species_with_sexes(world).is_empty(),
    least_top: |_| 1.0,
    ..Topic::new("Males", "Share of males", "The share of the critters that are male.")
};

pub static EATERS: Topic = Topic {
    suits: &|world| !owner::each_way_of_eating(world).is_empty(),
    ..Topic::new(
        "Eaters",
        "Population by diet",
        "How many are grazers (with a diet under 0.2), omnivores, and hunters (with a diet over 0.5).",
    )
};

pub static DISTRIBUTION: Topic = Topic {
    suits: &|world| world.species().iter().any(|species| species.evolving().next().is_some()),
    kind: ChartKind::Distribution,
    ..Topic::new(
        "Distribution",
        "Distribution",
        "How many critters have each value, over time. Where a kind splits in two, the band forks.",
    )
};

pub static CLOUD: Topic = Topic {
    suits: &|world| world.species().iter().any(|species| species.evolving().count() > 1),
    kind: ChartKind::Cloud,
    ..Topic::new("Cloud", "The living", "A dot for each critter, by two of its values. Each cluster is a kind of life.")
};

pub static REGIONS: Topic = Topic {
    suits: &|world| !owner::each_region(world).is_empty(),
    ..Topic::new("Regions", "Population by region", "How many critters there are in each region.")
};

pub static FST: Topic = Topic {
    suits: &|world| !owner::species_among_regions(world).is_empty(),
    least_top: |_| 1.0,
    ..Topic::new(
        "F_ST",
        "Differences between regions (F_ST)",
        "How far the regions' genomes differ: about 0 if they are mixed, and 1 if each region has its own.",
    )
};

pub static FOUNDERS: Topic = Topic {
    suits: &|world| !owner::world_with_families(world).is_empty(),
    ..Topic::new(
        "Founders",
        "Founders and families left",
        "How many founders and families any living bit descends from.",
    )
};

pub static FAMILIES: Topic = Topic {
    suits: &|world| !owner::named_families(world).is_empty(),
    least_top: |_| 1.0,
    ..Topic::new("Families", "The families' shares", "The share of the living's bits that descend from each family.")
};

pub fn sample_note() -> String {
    format!("Groups are counted in a sample of {GROUP_SAMPLE} critters.")
}

fn has_populations(world: &World) -> bool {
    world.species().len() > 1 || has_open_population(world)
}

fn has_open_population(world: &World) -> bool {
    world.species().iter().any(|species| species.population == Population::Open)
}

impl Topic {
    /// One that has a chart of its own in every world.
    const fn new(name: &'static str, title: &'static str, help: &'static str) -> Self {
        Self {
            name,
            key: None,
            title,
            help,
            unit: "",
            beside: None,
            suits: &|_| true,
            is_pictured: |_| true,
            least_top: |_| 0.0,
            is_logarithmic: false,
            kind: ChartKind::Lines,
        }
    }

    /// By its name in a world file, in any case and with or without spaces and underscores.
    fn all_named(name: &str) -> impl Iterator<Item = &'static Self> {
        TOPICS.iter().copied().filter(move |topic| plain(topic.key.unwrap_or(topic.name)) == plain(name))
    }

    #[cfg(test)]
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all_named(name).next()
    }

    /// In a world of genes or sexes where nothing grows, strength, meals and the genome's bits tell nothing.
    pub fn matters_in(&self, world: &World) -> bool {
        let has_genetics = !world.genes().is_empty() || world.species().iter().any(|species| species.sexes);
        let has_food = world.growths().iter().any(|growth| growth.count > 0);
        !has_genetics || has_food || ![&STRENGTH, &MEALS, &BIRTHS, &HEREDITY, &FST].contains(&self)
    }

    /// The one that the world names, if that suits it.
    pub fn opening_of(world: &World) -> &'static Self {
        Self::all_named(&world.opening().chart).find(|topic| (topic.suits)(world)).unwrap_or(Self::main_one_of(world))
    }

    /// Whether the window shows it on the chart that a world opens with.
    pub fn is_on_opening_chart(&self, world: &World) -> bool {
        let opening = Self::all_named(&world.opening().chart).find(|topic| *topic == self);
        let opening = opening.unwrap_or(Self::opening_of(world));
        self.beside.unwrap_or(self) == opening.beside.unwrap_or(opening)
    }

    /// The topic whose chart tells most about a world.
    pub fn main_one_of(world: &World) -> &'static Self {
        if world.species().iter().all(|species| species.brain == BrainKind::Piler) {
            &PILES
        } else if !world.genes().is_empty() {
            &ALLELES
        } else if !STRENGTH.matters_in(world) {
            &MALES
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
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::KeyTable;

    #[test]
    fn every_chart_that_a_world_can_open_with_exists() {
        for name in KeyTable::Opening.key("chart").unwrap().kind.choices() {
            assert!(["usual", "cycle"].contains(&&*name) || Topic::named(&name).is_some(), "{name}");
        }
    }
}
