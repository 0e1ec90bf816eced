//! `[[family]]`: founders that are followed under one name.

use std::sync::Arc;

use crate::config::text::source::Origin;
use crate::config::{GivenGenotypes, NamedGenotypes, Specimen};

pub(crate) const MAX_FAMILIES: usize = 256;

/// Where a family's founders get their genomes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Stock {
    /// As any founder of the species does.
    #[default]
    OfSpecies,
    Random,
    Perfect,
    /// There is at least one.
    Listed(Arc<[Specimen]>),
}

/// One `[[family]]`, as written.
#[derive(Clone, Debug, Default)]
pub(crate) struct StatedFamily {
    pub name: Arc<str>,
    pub stock: Stock,
    /// `None` for an equal part of what the other families leave of its species' count.
    pub count: Option<u32>,
    /// `None` for the one species that has genomes.
    pub species: Option<String>,
    /// The region of this world in which its founders start.
    pub starts_in: Option<String>,
    pub genes: NamedGenotypes,
    pub(in crate::config) origin: Origin,
}

impl StatedFamily {
    pub fn new(name: &str, stock: Stock) -> Self {
        Self { name: name.into(), stock, ..Self::default() }
    }
}

/// A family of a checked world. Its listed genomes have the shape of its species'.
#[derive(Clone, Debug)]
pub(crate) struct FoundingFamily {
    pub name: Arc<str>,
    pub stock: Stock,
    pub count: u32,
    pub species: usize,
    pub starts_in: Option<usize>,
    pub genes: GivenGenotypes,
}
