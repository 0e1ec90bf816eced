//! What Python does to a run's critters and cells, many at a time. Each call is one edit in the journal.

use std::collections::BTreeMap;

use hexarium::{Attributes, Cell, Paint, Shape, TraitTable};
use pyo3::prelude::*;

use crate::run::Run;
use crate::work::Failure;

/// A `hexarium._batches.Attributes`.
#[derive(FromPyObject)]
pub struct Given {
    strength: Vec<u32>,
    genome: Vec<String>,
    genes: BTreeMap<String, Vec<String>>,
    values: BTreeMap<String, Vec<f64>>,
}

impl Given {
    fn into_attributes(self, run: &hexarium::Run) -> Result<Attributes, hexarium::Error> {
        let species = 0..run.world().species_names().count();
        let shapes: Vec<_> =
            species.filter_map(|number| run.world().genome_shape(number)).chain([Shape::CLASSIC]).collect();
        let parse = |bits: &String| {
            TraitTable::parse(bits, *shapes.iter().find(|shape| shape.bits() == bits.len()).unwrap_or(&shapes[0]))
        };
        let genome = self.genome.iter().map(parse).collect::<Result<_, _>>()?;
        Ok(Attributes { strength: self.strength, genome, genes: self.genes, values: self.values })
    }
}

fn cell((x, y): (u16, u16)) -> Cell {
    Cell { x, y }
}

#[pyfunction]
pub fn remove(run: &Run, ids: Vec<u64>) -> Result<(), Failure> {
    run.edit(|run| run.remove(&ids))
}

/// The first of the newcomers' ids, which follow each other.
#[pyfunction]
pub fn add(run: &Run, species: usize, at: Vec<(u16, u16)>, given: Given) -> Result<u64, Failure> {
    let cells: Vec<Cell> = at.into_iter().map(cell).collect();
    run.edit(|run| Ok(run.add(species, &cells, given.into_attributes(run)?)?.start))
}

#[pyfunction]
pub fn update(run: &Run, ids: Vec<u64>, given: Given) -> Result<(), Failure> {
    run.edit(|run| run.update(&ids, given.into_attributes(run)?))
}

#[derive(FromPyObject)]
pub enum Cells {
    Each(Vec<(u16, u16)>),
    Area(u16, u16, u16, u16),
}

#[pyfunction]
pub fn paint(run: &Run, name: &str, is_region: bool, colour: Option<u8>, cells: Cells) -> Result<(), Failure> {
    let paint = if is_region { Paint::Region(name) } else { colour.map_or(Paint::Thing(name), Paint::Block) };
    run.edit(|run| match cells {
        Cells::Each(cells) => run.paint_cells(paint, cells.into_iter().map(cell).collect()),
        Cells::Area(left, top, right, bottom) => run.paint_area(paint, cell((left, top)), cell((right, bottom))),
    })
}

#[pyfunction]
pub fn add_column(run: &Run, name: &str, default: f64, is_inherited: bool) -> Result<(), Failure> {
    run.edit(|run| run.add_column(name, default, is_inherited))
}

#[pyfunction]
pub fn column_names(run: &Run) -> PyResult<Vec<String>> {
    Ok(run.read()?.columns().map(|(name, _)| name.into()).collect())
}

#[pyfunction]
pub fn set_column(run: &Run, name: &str, ids: Vec<u64>, numbers: Vec<f64>) -> Result<(), Failure> {
    run.edit(|run| run.set_column(name, &ids, &numbers))
}

#[pyfunction]
pub fn record(run: &Run, name: &str, figure: f64) -> Result<(), Failure> {
    run.edit(|run| run.record(name, figure))
}

/// For each name, the ticks at which it was recorded and its values.
#[pyfunction]
pub fn recorded(run: &Run) -> PyResult<BTreeMap<String, Vec<(u64, f64)>>> {
    Ok(run.read()?.recorded().map(|(name, points)| (name.into(), points.into())).collect())
}
