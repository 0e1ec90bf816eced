//! A run's ancestry, as `hexarium.Ancestry` holds it, and its taxa.

use pyo3::prelude::*;

use crate::run::Run;
use crate::work::{Place, perform};

#[pyclass(frozen, module = "hexarium._native")]
pub struct Ancestry(hexarium::Ancestry);

#[pymethods]
impl Ancestry {
    /// `costs` are the replicates and the ticks with which to measure those.
    #[new]
    fn new(caller: &Bound<PyAny>, run: &Run, species: Option<&str>, costs: Option<(u64, u64)>) -> PyResult<Self> {
        perform(caller, Place::Threads.unless_python(run.calls_python), |watch| {
            let mut ancestry = hexarium::Ancestry::of(&*run.read()?, species, watch)?;
            costs.map_or(Ok(()), |(replicates, ticks)| ancestry.measure_costs(replicates, ticks, watch))?;
            Ok(Self(ancestry))
        })
    }

    fn json(&self, caller: &Bound<PyAny>) -> PyResult<String> {
        perform(caller, Place::Here, |_| Ok(serde_json::to_string(&self.0).expect("findings are plain objects")))
    }

    fn newick(&self, caller: &Bound<PyAny>, bit: Option<usize>) -> PyResult<String> {
        perform(caller, Place::Here, |_| Ok(bit.map_or_else(|| self.0.newick_of_genomes(), |bit| self.0.newick(bit))?))
    }

    fn trees_file(&self, caller: &Bound<PyAny>) -> PyResult<Vec<u8>> {
        perform(caller, Place::Here, |_| Ok(self.0.trees_file()))
    }
}

/// The object of `hexarium chronicle --json`.
#[pyfunction]
pub fn chronicle(caller: &Bound<PyAny>, run: &Run) -> PyResult<String> {
    perform(caller, Place::Threads.unless_python(run.calls_python), |watch| {
        let chronicle = hexarium::Chronicle::of(&*run.read()?, watch)?;
        Ok(serde_json::to_string(&chronicle).expect("findings are plain objects"))
    })
}

#[pyfunction]
pub fn rename_taxon(caller: &Bound<PyAny>, run: &Run, old: &str, new: &str) -> PyResult<()> {
    perform(caller, Place::Threads.unless_python(run.calls_python), |watch| {
        let chronicle = hexarium::Chronicle::of(&*run.read()?, watch)?;
        Ok(chronicle.rename(&mut *run.write()?, chronicle.taxon_named(old)?.id, new)?)
    })
}
