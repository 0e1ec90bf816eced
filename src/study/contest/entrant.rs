//! Who takes part in a contest.

use std::collections::BTreeSet;

use crate::config::{Stock, plain};
use crate::error::{Error, Result};
use crate::study::sample::Sample;

#[derive(Clone)]
pub struct NamedGenomes {
    pub name: String,
    pub genomes: Genomes,
}

#[derive(Clone)]
pub enum Genomes {
    /// Drawn anew for each founder.
    Random,
    Perfect,
    Sample(Box<Sample>),
}

impl NamedGenomes {
    pub(super) fn stock(&self) -> Stock {
        match &self.genomes {
            Genomes::Random => Stock::Random,
            Genomes::Perfect => Stock::Perfect,
            Genomes::Sample(sample) => Stock::Listed(sample.specimens().clone()),
        }
    }
}

/// The names and genomes of those that bring their own.
pub(super) fn samples(entrants: &[NamedGenomes]) -> impl Iterator<Item = (&str, &Sample)> + Clone {
    entrants.iter().filter_map(|entrant| match &entrant.genomes {
        Genomes::Sample(sample) => Some((&*entrant.name, &**sample)),
        _ => None,
    })
}

pub(super) fn check_shapes(entrants: &[NamedGenomes]) -> Result<()> {
    let mut pairs = samples(entrants).flat_map(|first| samples(entrants).map(move |second| (first, second)));
    match pairs.find(|((_, first), (_, second))| !first.goes_with(second)) {
        Some(((name, sample), (other_name, other))) => Err(Error::input(format!(
            "entrants need genomes of one shape, but {name} has {} and {other_name} has {}",
            sample.shape_in_words(),
            other.shape_in_words()
        ))),
        None => Ok(()),
    }
}

/// Makes each name one line, and calls the second of a name "NAME (2)".
pub(super) fn number_namesakes(entrants: &mut [NamedGenomes]) {
    let mut taken = BTreeSet::new();
    for entrant in entrants {
        let name = entrant.name.replace(char::is_control, " ");
        let mut names = std::iter::once(name.clone()).chain((2u32..).map(|nth| format!("{name} ({nth})")));
        entrant.name = names.find(|name| taken.insert(plain(name))).expect("there is a free number");
    }
}
