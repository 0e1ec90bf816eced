//! Named genes: their alleles, the genotypes that those make, and the forms that genotypes have.

use std::sync::Arc;

use serde::Serialize;

use crate::config::{Value, excerpt};

pub(crate) const MAX_GENES: usize = 32;
pub(crate) const MAX_ALLELES: usize = 16;

/// The sex of a critter, in a species that has `sexes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Sex {
    /// Her value of `sons` decides the sex of her offspring.
    Female,
    /// He can mate only with a female.
    Male,
}

impl Sex {
    /// As files have it.
    pub fn name(self) -> &'static str {
        ["female", "male"][self as usize]
    }
}

/// A critter's two copies of a gene, each the number of an allele. If the gene has one copy, both are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Genotype(pub u8);

impl Genotype {
    /// The first copy is that from the first parent.
    #[inline]
    pub fn new([first, second]: [usize; 2]) -> Self {
        Self((first * MAX_ALLELES + second) as u8)
    }

    #[inline]
    pub fn copies(self) -> [usize; 2] {
        [usize::from(self.0) / MAX_ALLELES, usize::from(self.0) % MAX_ALLELES]
    }

    /// With its copies in the order of their alleles, so that `d/D` equals `D/d`.
    #[inline]
    pub fn sorted(self) -> Self {
        let [first, second] = self.copies();
        Self::new([first.min(second), first.max(second)])
    }
}

/// A critter's copies of all its genes. [`World::genotypes`](crate::World::genotypes) puts them into words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Genotypes(pub(crate) [Genotype; MAX_GENES]);

/// Genotypes that a founder is given, each with the place of its gene among the world's.
pub(crate) type GivenGenotypes = Vec<(usize, Genotype)>;

#[derive(Clone, Debug)]
pub(crate) struct Gene {
    pub name: Arc<str>,
    /// The place of the species that has it.
    pub species: usize,
    pub copies: u8,
    pub mutation_rate: f64,
    pub linked: bool,
    /// In the order of their names' bytes.
    pub alleles: Vec<Allele>,
    /// In order of name.
    pub forms: Vec<Form>,
}

#[derive(Clone, Debug)]
pub(crate) struct Allele {
    pub name: Arc<str>,
    /// Among the founders' copies.
    pub share: f64,
}

/// Some genotypes, and the values in which critters that have them differ from their species.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    pub name: Arc<str>,
    /// Each is [`Genotype::sorted`].
    pub genotypes: Vec<Genotype>,
    /// Those that hold everywhere come first.
    pub values: Vec<FormValue>,
}

#[derive(Clone, Debug)]
pub(crate) struct FormValue {
    pub key: &'static str,
    pub value: Value,
    /// The only region in which it holds.
    pub region: Option<usize>,
}

impl Form {
    /// The values that hold in a region, or outside all. Of two for one key, the later counts.
    pub fn values_in(&self, region: Option<usize>) -> impl DoubleEndedIterator<Item = &FormValue> {
        self.values.iter().filter(move |value| value.region.is_none() || value.region == region)
    }

    /// Its viability for a birth there, if it states one.
    pub fn viability(&self, region: Option<usize>) -> Option<f64> {
        match self.values_in(region).rfind(|value| value.key == "viability")?.value {
            Value::Real(viability) => Some(viability),
            _ => None,
        }
    }
}

impl Gene {
    /// The place among [`Self::forms`] of a genotype's form.
    #[inline]
    pub fn form_of(&self, genotype: Genotype) -> Option<usize> {
        self.forms.iter().position(|form| form.genotypes.contains(&genotype.sorted()))
    }

    /// Every genotype that its alleles can make, each [`Genotype::sorted`], in order.
    pub fn genotypes(&self) -> impl Iterator<Item = Genotype> + use<> {
        let (count, is_single) = (self.alleles.len(), self.copies == 1);
        let partners = move |first: usize| first..if is_single { first + 1 } else { count };
        (0..count).flat_map(move |first| partners(first).map(move |second| Genotype::new([first, second])))
    }

    /// Such as `D/d`, or `D` for a gene with one copy.
    pub fn spell(&self, genotype: Genotype) -> String {
        genotype.sorted().copies().map(|allele| &*self.alleles[allele].name)[..self.copies.into()].join("/")
    }

    /// The reverse of [`Self::spell`]. An error is a whole sentence.
    pub fn parse(&self, text: &str) -> Result<Genotype, String> {
        let (names, gene): (Vec<&str>, _) = (self.alleles.iter().map(|allele| &*allele.name).collect(), &self.name);
        let allele = |name: &str| {
            names.iter().position(|&known| known == name.trim()).ok_or_else(|| {
                let (name, names) = (excerpt(name.trim()), names.join(", "));
                format!("the gene {gene} has no allele {name:?} (capitals count); it has {names}")
            })
        };
        match (&text.split('/').collect::<Vec<_>>()[..], self.copies) {
            (&[only], 1) => Ok(Genotype::new([allele(only)?; 2])),
            (&[first, second], 2) => Ok(Genotype::new([allele(first)?, allele(second)?])),
            _ => Err(format!(
                "{:?} is no genotype of {gene}, which has copies = {}; write one as in \"{}\"",
                excerpt(text),
                self.copies,
                self.spell(Genotype::new([0, names.len() - 1]))
            )),
        }
    }

    /// The allele at some point, from 0 to 1, along the founders' shares.
    pub fn allele_at(&self, point: f64) -> usize {
        let mut left = point * self.alleles.iter().map(|allele| allele.share).sum::<f64>();
        let reached = self.alleles.iter().position(|allele| {
            left -= allele.share;
            left < 0.0
        });
        reached.or_else(|| self.alleles.iter().rposition(|allele| allele.share > 0.0)).unwrap_or(0)
    }
}
