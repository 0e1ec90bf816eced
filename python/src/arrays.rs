//! A run's critters and cells as NumPy arrays.

use hexarium::{Cell, Critter, Run, Thing};
use numpy::{Element, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// A column's name, and its value for a critter; -1 for none.
type Column = (&'static str, fn(&Run, &Critter) -> i64);

const COLUMNS: [Column; 12] = [
    ("id", |_, critter| critter.id as i64),
    ("x", |_, critter| critter.at.x.into()),
    ("y", |_, critter| critter.at.y.into()),
    ("heading", |_, critter| critter.heading.index() as i64),
    ("strength", |_, critter| critter.strength.into()),
    ("born", |_, critter| critter.born as i64),
    ("first_parent", |_, critter| critter.parents[0].map_or(-1, |id| id as i64)),
    ("second_parent", |_, critter| critter.parents[1].map_or(-1, |id| id as i64)),
    ("matable", |_, critter| critter.matable.into()),
    ("load", |_, critter| critter.load.map_or(-1, i64::from)),
    ("sex", |_, critter| critter.sex.map_or(-1, |sex| sex as i64)),
    ("region", |run, critter| run.region_at(critter.at).map_or(-1, |region| region as i64)),
];

/// An array whose rows `fill` is given without the GIL. NumPy allocates it, so that want of memory is a `MemoryError`.
fn filled<T: Element + Send>(
    py: Python,
    [rows, columns]: [usize; 2],
    fill: impl FnOnce(std::slice::ChunksMut<T>) + Send,
) -> PyResult<Bound<PyAny>> {
    let array = py.import("numpy")?.call_method1("zeros", ((rows, columns), numpy::dtype::<T>(py)))?;
    let mut cells = array.cast::<PyArray2<T>>()?.readwrite();
    let cells = cells.as_slice_mut()?;
    py.detach(|| fill(cells.chunks_mut(columns.max(1))));
    Ok(array)
}

fn population(run: &Run, species: usize) -> usize {
    run.census().species[species].population as usize
}

/// The [`COLUMNS`] of one species, and under `values` a column for each value that evolves. Under `genes`,
/// each gene has a list of genotypes. Under `own` are the columns that a program keeps.
pub fn critters<'py>(py: Python<'py>, run: &Run, species: usize) -> PyResult<Bound<'py, PyDict>> {
    let critters = || run.critters().filter(|critter| critter.species == species);
    let numbers = filled(py, [population(run, species), COLUMNS.len()], |rows| {
        rows.zip(critters()).for_each(|(row, critter)| row.copy_from_slice(&COLUMNS.map(|(_, of)| of(run, &critter))));
    })?;
    let evolving = critters().next().map(|first| run.own_values_at(first.at)).unwrap_or_default();
    let values = filled(py, [population(run, species), evolving.len()], |rows| {
        for (row, critter) in rows.zip(critters()) {
            row.iter_mut().zip(run.own_values_at(critter.at)).for_each(|(cell, (_, value))| *cell = value);
        }
    })?;
    let by_name = |names: Vec<&str>, array: Bound<'py, PyAny>| -> PyResult<_> {
        let columns = PyDict::new(py);
        names
            .into_iter()
            .zip(array.getattr("T")?.try_iter()?)
            .try_for_each(|(name, of)| columns.set_item(name, of?))?;
        Ok(columns)
    };
    let columns = by_name(COLUMNS.map(|(name, _)| name).into(), numbers)?;
    columns.set_item("values", by_name(evolving.iter().map(|&(name, _)| name).collect(), values)?)?;
    let mut genes = std::collections::BTreeMap::<String, Vec<String>>::new();
    for genotypes in critters().map(|critter| run.genes_at(critter.at)).take_while(|genotypes| !genotypes.is_empty()) {
        genotypes.into_iter().for_each(|(gene, genotype)| genes.entry(gene).or_default().push(genotype));
    }
    columns.set_item("genes", genes)?;
    let own: Vec<_> = run.columns().collect();
    let numbers = filled(py, [population(run, species), own.len()], |rows| {
        for (row, critter) in rows.zip(critters()) {
            row.iter_mut().zip(&own).for_each(|(cell, (_, number_of))| *cell = number_of(critter.id));
        }
    })?;
    columns.set_item("own", by_name(own.iter().map(|&(name, _)| name).collect(), numbers)?)?;
    Ok(columns)
}

/// Of some species, whose genomes have one length.
pub fn genomes<'py>(py: Python<'py>, run: &Run, species: &[usize]) -> PyResult<Bound<'py, PyAny>> {
    let bits = species.first().and_then(|&first| run.world().genome_shape(first)).map_or(0, |shape| shape.bits());
    let count = species.iter().map(|&species| population(run, species)).sum();
    filled(py, [count, bits], |rows| {
        rows.zip(species.iter().flat_map(|&species| run.genomes(species))).for_each(|(row, genome)| genome.unpack(row));
    })
}

/// For each critter of some species, the ids on its six sides.
pub fn neighbours<'py>(py: Python<'py>, run: &Run, species: &[usize]) -> PyResult<Bound<'py, PyAny>> {
    filled(py, [species.iter().map(|&species| population(run, species)).sum(), 6], |rows| {
        let around = run.critters().zip(run.neighbours()).filter(|(critter, _)| species.contains(&critter.species));
        rows.zip(around).for_each(|(row, (_, ids))| row.copy_from_slice(&ids.map(|id| id as i64)));
    })
}

/// For each cell, the place among the world's things of what it holds.
pub fn grid<'py>(py: Python<'py>, run: &Run) -> PyResult<Bound<'py, PyAny>> {
    let things: Vec<Thing> = run.world().things().collect();
    filled(py, [run.world().height().into(), run.world().width().into()], |rows| {
        for (y, row) in (0..).zip(rows) {
            for (x, cell) in (0..).zip(row) {
                let thing = run.thing(Cell { x, y });
                *cell = things.iter().position(|&known| known == thing).expect("a world lists its things") as u8;
            }
        }
    })
}
