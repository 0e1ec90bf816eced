//! A critter as it leaves one run and enters another.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::evolvable::EVOLVABLE;
use crate::brain::{NamedAnatomy, Shape, TraitTable};
use crate::error::{Error, Result};

/// Genotypes as users write them, such as `D/d`, by the names of their genes.
pub(crate) type NamedGenotypes = BTreeMap<String, String>;

/// All that a critter passes on, by name, so that it means the same in another world.
///
/// As text it is one line: the genome's bits, and then notes such as `# sight = 3`. Any other comment is passed over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Specimen {
    pub genome: TraitTable,
    /// What the genome's rows stand for. Bare bits do not tell, and are read in the anatomy of the world that they enter.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub anatomy: Option<Arc<NamedAnatomy>>,
    /// The values that it has for itself, by their keys.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub values: BTreeMap<String, f64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub genes: NamedGenotypes,
}

impl From<TraitTable> for Specimen {
    fn from(genome: TraitTable) -> Self {
        Self { genome, anatomy: None, values: BTreeMap::new(), genes: BTreeMap::new() }
    }
}

/// The original's genome needs no note.
impl fmt::Display for Specimen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.genome.fmt(f)?;
        if let Some(anatomy) = self.anatomy.as_ref().filter(|anatomy| anatomy.shape() != Shape::CLASSIC) {
            write!(f, " # anatomy = {anatomy}")?;
        }
        self.values.iter().try_for_each(|(key, value)| write!(f, " # {key} = {value}"))?;
        self.genes.iter().try_for_each(|(gene, genotype)| write!(f, " # genes.{gene} = {genotype}"))
    }
}

impl FromStr for Specimen {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let mut parts = line.split('#');
        let mut specimen = Self::from(parts.next().unwrap_or_default().parse::<TraitTable>()?);
        for (key, value) in parts.filter_map(|note| note.split_once('=')).map(|(key, value)| (key.trim(), value.trim()))
        {
            if key == "anatomy" {
                specimen.anatomy = Some(Arc::new(value.parse().map_err(Error::input)?));
            } else if let Some(gene) = key.strip_prefix("genes.") {
                specimen.genes.insert(gene.into(), value.into());
            } else if EVOLVABLE.iter().any(|evolvable| evolvable.key == key) {
                let number = value.parse().ok().filter(|number: &f64| number.is_finite());
                let wrong =
                    || Error::input(format!("a genome's {key} is {value:.40?}, but must be a number such as 0.5"));
                specimen.values.insert(key.into(), number.ok_or_else(wrong)?);
            }
        }
        Ok(specimen)
    }
}
