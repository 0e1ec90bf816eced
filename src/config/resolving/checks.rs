//! Checks of one key against another, and of a world against its limits.

use crate::brain::{MAX_OTHER_FOODS, Operators};
use crate::config::keys::critters::MAX_REGIONS;
use crate::config::keys::critters::{Extent, MAX_CRITTERS, MAX_SPECIES};
use crate::config::world::genes::MAX_GENES;
use crate::config::world::stated::{Stated, UNNAMED};
use crate::config::{Population, Species, World, advice, excerpt, plain};
use crate::error::Result;

impl World {
    /// Checks the values against each other.
    pub(in crate::config) fn check(&self) -> Result<()> {
        for species in &self.species {
            species.check().map_err(|(keys, why)| self.fault(species, keys, why))?;
        }
        self.check_forms()?;
        for gene in (0..self.species.len()).filter_map(|species| Some(self.genes_of(species).next()?.1)) {
            for variant in self.variant_values(gene.species) {
                variant.check().map_err(|(keys, why)| {
                    self.stated.genes[&gene.name].error(format!("in a form of {}, {} {why}", variant.name, keys[0]))
                })?;
            }
        }
        self.check_local_growth()?;
        self.check_breeding()?;
        self.check_room()
    }

    fn check_room(&self) -> Result<()> {
        let by_hand = &self.layout.by_hand;
        let critters: u64 = (0..self.species.len()).map(|number| u64::from(self.founders(number))).sum();
        let growths = self.growths();
        let grown = |food: usize| {
            growths.iter().filter(|growth| growth.food == food).map(|growth| u64::from(growth.count)).sum::<u64>()
        };
        let plants: u64 = (0..=self.foods.len()).map(|food| grown(food).max(by_hand.foods[food].into())).sum();
        let blocks = self.blocks.count.max(by_hand.blocks);
        let things = critters + plants + u64::from(blocks) + u64::from(by_hand.walls);
        let (Extent { width, height, .. }, cells) = (&self.extent, self.lattice().area() as u64);
        let fault = if critters > MAX_CRITTERS as u64 {
            format!("the counts add up to {critters} critters, over the limit of {MAX_CRITTERS}")
        } else if things > cells {
            format!(
                "{things} things do not fit in the {cells} cells of a {width}x{height} world ({critters} critters, {plants} plants, {blocks} blocks, {} walls); \
                 lower a count, or raise world.width or world.height",
                by_hand.walls
            )
        } else {
            return Ok(());
        };
        let culprit =
            self.stated.values.iter().rfind(|(path, _)| matches!(path.key.name, "count" | "width" | "height"));
        Err(culprit.map(|(_, (_, origin))| origin.clone()).unwrap_or_default().error(fault))
    }
}

impl Stated {
    /// Checks what a file and its bases name together.
    pub(in crate::config) fn check_names(&self) -> Result<()> {
        let limits = [
            (&self.species, MAX_SPECIES, "species"),
            (&self.foods, MAX_OTHER_FOODS.into(), "foods"),
            (&self.regions, MAX_REGIONS, "regions"),
            (&self.genes, MAX_GENES, "genes"),
        ];
        for (names, most, what) in limits {
            if let Some((_, origin)) = names.iter().nth(most) {
                return Err(origin.error(format!("this is over the limit of {most} {what}")));
            }
        }
        let is_species =
            |name: &str| self.species_named(name).is_some() || self.species.is_empty() && plain(name) == UNNAMED;
        if let Some((name, origin)) = self.foods.iter().find(|(name, _)| is_species(name)) {
            return Err(origin.error(format!("a food and a species are both named {name}; rename one")));
        }
        let mut named = self.values.iter().filter(|(path, _)| path.food.is_some() || path.form.is_some());
        named.try_for_each(|(path, (_, origin))| self.localise(path).map(drop).map_err(|error| origin.error(error)))
    }
}

impl Species {
    /// An error is the keys at fault, and what is wrong with the first.
    fn check(&self) -> Result<(), (&'static [&'static str], String)> {
        let Self { strength, max_strength, split_at, .. } = *self;
        if self.perfect_genomes && self.has_genome() && self.bits_per_trait < 2 {
            Err((&["perfect_genomes"], "needs a bits_per_trait of 2 or more, but that is 1".into()))
        } else if max_strength != 0 && max_strength < strength {
            Err((
                &["max_strength"],
                format!("is {max_strength}, but must be 0 or at least strength, which is {strength}"),
            ))
        } else if split_at != 0 && self.population == Population::Fixed {
            Err((
                &["split_at"],
                format!("is {split_at}, but a fixed population does not split; add population = \"open\""),
            ))
        } else if split_at == 1 || split_at > self.cap() {
            Err((
                &["split_at"],
                format!(
                    "is {split_at}, but must be 0, or from 2 to the most a critter can have, which is {} (see max_strength)",
                    self.cap()
                ),
            ))
        } else if let Some(name) = self.own_operators.iter().find(|name| !Operators::NAMES.contains(&&***name)) {
            Err((&["own_operators"], format!("names {:?}; {}", excerpt(name), advice(name, &Operators::NAMES))))
        } else if self.prey_ratio != 0.0 && self.prey_ratio < 1.0 {
            Err((&["prey_ratio"], format!("is {}, but must be 0 (never) or at least 1", self.prey_ratio)))
        } else if self.needs_eyes() && !self.eyes {
            let why =
                "needs genomes with rows for what is seen, which these do not have; start the world with eyes = true";
            Err((&["sight", "evolves"], why.into()))
        } else if self.has_genome() && self.sight > self.max_sight {
            Err((&["sight"], format!("is {}, but must be at most max_sight, which is {}", self.sight, self.max_sight)))
        } else {
            Ok(())
        }
    }
}
