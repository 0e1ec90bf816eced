//! The table that `run --alleles` writes: a row for each species with genomes, a column for each bit.

use std::io::{self, Write};
use std::path::Path;

use super::{Log, Verdict, text_cell};
use crate::brain::Genome;
use crate::error::Result;
use crate::sim::Run;

/// The bits of the longest genome; 0 if no species has one.
pub(crate) fn allele_count(run: &Run) -> usize {
    let species = run.world().species().iter().filter(|species| species.has_genome());
    species.map(|species| Genome::blank(species.bits_per_trait).len()).max().unwrap_or(0)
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

impl Log {
    /// Opens the table for a resumed run, and says whether it has the rows of this tick already.
    pub fn resume_alleles(path: &Path, run: &Run) -> Result<(Self, bool)> {
        let (mut header, mut now, mut has_now) = (Some(allele_columns(run)), Vec::new(), false);
        write_allele_rows(&mut now, run).map_err(|error| super::io_error(path, error))?;
        let now = String::from_utf8_lossy(&now);
        let log = Self::resume(path, |line| {
            if let Some(header) = header.take() {
                return if header == line { Verdict::Keep } else { Verdict::Foreign };
            }
            match line.split(',').next().and_then(|tick| tick.parse::<u64>().ok()) {
                Some(tick) if tick < run.tick() => Verdict::Keep,
                Some(tick) if tick > run.tick() => Verdict::Later,
                Some(_) if now.lines().any(|row| row == line) => {
                    has_now = true;
                    Verdict::Keep
                }
                _ => Verdict::Foreign,
            }
        })?;
        Ok((log, has_now))
    }
}
