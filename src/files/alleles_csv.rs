//! The table that `run --alleles` writes: a row for each species with genomes, a column for each bit.

use std::io::{self, Write};

use super::text_cell;
use crate::sim::Run;

/// The bits of the longest genome; 0 if no species has one.
pub(crate) fn allele_count(run: &Run) -> usize {
    let species = run.world().species().iter().filter(|species| species.has_genome());
    species.map(|species| species.genome_shape().bits()).max().unwrap_or(0)
}

pub(crate) fn allele_columns(run: &Run) -> String {
    ["tick,species".into()].into_iter().chain((0..allele_count(run)).map(|bit| format!(",bit_{bit}"))).collect()
}

pub(crate) fn write_allele_rows(out: &mut dyn Write, run: &Run) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    for (number, species) in run.world().species().iter().enumerate().filter(|(_, species)| species.has_genome()) {
        let mut shares = vec![None; allele_count(run)];
        let alleles = run.alleles(number);
        for (cell, share) in shares.iter_mut().zip(alleles.iter().flat_map(|alleles| alleles.frequencies())) {
            *cell = Some(share as f32);
        }
        table.serialize((run.tick(), text_cell(&species.name), shares))?;
    }
    out.write_all(&table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
