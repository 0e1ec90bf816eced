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
    for (number, species) in run.world().species().iter().enumerate().filter(|(_, species)| species.has_genome()) {
        let mut row = format!("{},{}", run.tick(), quoted(&text_cell(&species.name))).into_bytes();
        let (alleles, columns) = (run.alleles(number), allele_count(run));
        row.reserve(CELL_ROOM * (columns + 1));
        let filled = alleles.map_or(0, |alleles| add_shares(&mut row, &alleles));
        row.extend(std::iter::repeat_n(b',', columns - filled).chain([b'\n']));
        out.write_all(&row)?;
    }
    Ok(())
}

/// A comma and the longest `f32`.
const CELL_ROOM: usize = 16;

/// Adds a cell for each bit, and returns their number. Many bits have the same count, whose text is then used again.
fn add_shares(row: &mut Vec<u8>, alleles: &Alleles) -> usize {
    let mut known = [(u32::MAX, [b','; CELL_ROOM], 0u8); 64];
    let cells = alleles.counts().inspect(|&count| {
        let (known_count, cell, length) = &mut known[count as usize % 64];
        if *known_count != count {
            let mut buffer = ryu::Buffer::new();
            let text = buffer.format(alleles.share(count) as f32);
            cell[1..=text.len()].copy_from_slice(text.as_bytes());
            (*known_count, *length) = (count, 1 + text.len() as u8);
        }
        row.extend_from_slice(cell);
        row.truncate(row.len() - CELL_ROOM + usize::from(*length));
    });
    cells.count()
}
