//! An anatomy with the names of its foods, by which a genome goes from one world to another.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Anatomy, MAX_OTHER_FOODS, Shape, TraitTable};

/// All that it takes to say what each bit of a genome means. As text it is like `2 bits a trait, food berry, eyes`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct NamedAnatomy {
    pub anatomy: Anatomy,
    /// In the order of their rows.
    pub foods: Vec<String>,
    pub bits_per_trait: u8,
}

impl NamedAnatomy {
    pub fn shape(&self) -> Shape {
        self.anatomy.shape(self.bits_per_trait)
    }

    /// What it has rows for, besides touch.
    fn senses(&self) -> impl Iterator<Item = String> {
        let Anatomy { other_foods: _, eyes, carries, prey, hunters } = self.anatomy;
        let organs = [(eyes, "eyes"), (carries, "carrying"), (prey, "prey"), (hunters, "hunters")];
        let organs = organs.into_iter().filter(|&(is_there, _)| is_there).map(|(_, name)| name.to_owned());
        self.foods.iter().map(|name| format!("food {name}")).chain(organs)
    }

    /// What `from` has rows for, and this has not.
    pub fn lacks(&self, from: &Self) -> Vec<String> {
        from.senses().filter(|sense| !self.senses().any(|own| own.to_lowercase() == sense.to_lowercase())).collect()
    }

    /// A genome of the anatomy `from` in this one, with each row where it means the same. An error says why it cannot be.
    pub fn convert(&self, genome: &TraitTable, from: &Self) -> Result<TraitTable, String> {
        let length = genome.shape().bits();
        let genome = genome
            .reshaped(from.shape())
            .ok_or_else(|| format!("has {length} bits, but its anatomy ({from}) has {}", from.shape().bits()))?;
        if from.bits_per_trait != self.bits_per_trait {
            return Err(format!(
                "has {} bits a trait, but bits_per_trait is {} here; set it to {0}",
                from.bits_per_trait, self.bits_per_trait
            ));
        }
        let same_food =
            |nth: usize| from.foods.iter().position(|name| name.to_lowercase() == self.foods[nth].to_lowercase());
        Ok(if self == from { genome } else { self.anatomy.convert(&genome, from.anatomy, same_food) })
    }
}

impl fmt::Display for NamedAnatomy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} bits a trait", self.bits_per_trait)?;
        self.senses().try_for_each(|sense| write!(f, ", {sense}"))
    }
}

impl FromStr for NamedAnatomy {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut named = Self { bits_per_trait: 2, ..Self::default() };
        for part in text.split(',') {
            match part.split_whitespace().collect::<Vec<_>>()[..] {
                [bits, "bits", "a", "trait"] if let Ok(bits @ 1..=4) = bits.parse() => named.bits_per_trait = bits,
                ["food", name] if named.anatomy.other_foods < MAX_OTHER_FOODS => {
                    named.foods.push(name.into());
                    named.anatomy.other_foods += 1;
                }
                ["eyes"] => named.anatomy.eyes = true,
                ["carrying"] => named.anatomy.carries = true,
                ["prey"] => named.anatomy.prey = true,
                ["hunters"] => named.anatomy.hunters = true,
                _ => {
                    let allowed = "N bits a trait, food NAME, eyes, carrying, prey, hunters";
                    return Err(format!("an anatomy cannot have {:.40?}; allowed: {allowed}", part.trim()));
                }
            }
        }
        Ok(named)
    }
}

impl TryFrom<String> for NamedAnatomy {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<NamedAnatomy> for String {
    fn from(anatomy: NamedAnatomy) -> Self {
        anatomy.to_string()
    }
}
