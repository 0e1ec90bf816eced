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

/// A comma and the longest `f32`.
const CELL_ROOM: usize = 16;
const CELLS_KEPT: usize = 256;

/// Writes the rows. Many bits have the same share, in one row and the next, so it keeps the text of recent ones.
pub(crate) struct AlleleRows {
    /// By the count's remainder.
    kept: Box<[Cell; CELLS_KEPT]>,
}

/// The text of a count's share of a population, after a comma.
#[derive(Clone, Copy, Default)]
struct Cell {
    count: u32,
    population: u32,
    text: [u8; CELL_ROOM],
    length: usize,
}

impl Cell {
    #[cold]
    fn new(count: u32, alleles: &Alleles) -> Self {
        let (mut text, mut buffer) = ([b','; CELL_ROOM], ryu::Buffer::new());
        let share = buffer.format(alleles.share(count) as f32);
        text[1..=share.len()].copy_from_slice(share.as_bytes());
        Self { count, population: alleles.population(), text, length: 1 + share.len() }
    }
}

impl AlleleRows {
    pub fn new() -> Self {
        Self { kept: Box::new([Cell::default(); CELLS_KEPT]) }
    }

    pub fn write(&mut self, out: &mut dyn Write, run: &Run) -> io::Result<()> {
        for (number, species) in run.world().species().iter().enumerate().filter(|(_, species)| species.has_genome()) {
            let mut row = format!("{},{}", run.tick(), quoted(&text_cell(&species.name))).into_bytes();
            let (alleles, columns) = (run.alleles(number), allele_count(run));
            row.reserve(CELL_ROOM * (columns + 1));
            let filled = alleles.map_or(0, |alleles| self.add_shares(&mut row, &alleles));
            row.extend(std::iter::repeat_n(b',', columns - filled).chain([b'\n']));
            out.write_all(&row)?;
        }
        Ok(())
    }

    /// Adds a cell for each bit, and returns their number.
    fn add_shares(&mut self, row: &mut Vec<u8>, alleles: &Alleles) -> usize {
        let mut end = row.len();
        row.resize(end + CELL_ROOM * alleles.counts().len(), 0);
        for count in alleles.counts() {
            let cell = &mut self.kept[count as usize % CELLS_KEPT];
            if (cell.count, cell.population) != (count, alleles.population()) {
                *cell = Cell::new(count, alleles);
            }
            row[end..end + CELL_ROOM].copy_from_slice(&cell.text);
            end += cell.length;
        }
        row.truncate(end);
        alleles.counts().len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kept_cells_are_right_while_populations_change() {
        let world = "world = { width = 40, height = 40 }
            critters = { count = 300, population = 'open', split_at = 120, max_strength = 200 }";
        let (mut run, mut rows) = (Run::new(world.parse().unwrap()).unwrap(), AlleleRows::new());
        let mut populations = std::collections::BTreeSet::new();
        for _ in 0..80 {
            run.step();
            let (alleles, mut row) = (run.alleles(0).unwrap(), Vec::new());
            rows.write(&mut row, &run).unwrap();
            let row = String::from_utf8(row).unwrap();
            let written = row.trim_end().split(',').skip(2).map(|cell| cell.parse::<f32>().unwrap());
            assert!(written.eq(alleles.frequencies().map(|share| share as f32)), "{row}");
            populations.insert(alleles.population());
        }
        assert!(populations.len() > 10, "{populations:?}");
    }
}
