//! The table that `run --alleles` writes: a row for each species with genomes, a column for each bit.

use std::io::{self, Write};

use super::run_csv::{quoted, text_cell};
use crate::brain::Alleles;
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
    let (columns, mut digits) = (allele_count(run), ryu::Buffer::new());
    for (number, species) in run.world().species().iter().enumerate().filter(|(_, species)| species.has_genome()) {
        let mut row = format!("{},{}", run.tick(), quoted(&text_cell(&species.name)));
        let alleles = run.alleles(number);
        let mut shares = alleles.iter().flat_map(Alleles::frequencies);
        for _ in 0..columns {
            row.push(',');
            row += shares.next().map_or("", |share| digits.format(share as f32));
        }
        writeln!(out, "{row}")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_hold_the_shares_while_populations_change() {
        let world = "world = { width = 40, height = 40 }
            critters = { count = 300, population = 'open', split_at = 120, max_strength = 200 }";
        let mut run = Run::new(world.parse().unwrap()).unwrap();
        let mut populations = std::collections::BTreeSet::new();
        for _ in 0..80 {
            run.step();
            let (alleles, mut row) = (run.alleles(0).unwrap(), Vec::new());
            write_allele_rows(&mut row, &run).unwrap();
            let row = String::from_utf8(row).unwrap();
            let written = row.trim_end().split(',').skip(2).map(|cell| cell.parse::<f32>().unwrap());
            assert!(written.eq(alleles.frequencies().map(|share| share as f32)), "{row}");
            populations.insert(alleles.population());
        }
        assert!(populations.len() > 10, "{populations:?}");
    }
}
