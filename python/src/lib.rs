//! The native half of the Python package. `hexarium/*.py` turns arguments into text and results into tables.

mod ancestry;
mod arrays;
mod edits;
mod experiments;
mod luck;
mod operators;
mod records;
mod rules;
mod run;
mod setup;
mod work;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use hexarium::World;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::ancestry::{Ancestry, chronicle, rename_taxon};
    #[pymodule_export]
    use crate::edits::{add, add_column, column_names, paint, record, recorded, remove, set_column, update};
    #[pymodule_export]
    use crate::experiments::{breed, compete, experiment, sweep};
    #[pymodule_export]
    use crate::run::Run;
    use crate::work::Failure;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the `hexarium` command, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| hexarium::main_with(arguments))
    }

    /// The name, title, description and text of each built-in world.
    #[pyfunction]
    fn worlds() -> Result<Vec<[String; 4]>, Failure> {
        let describe = |name: &str| {
            let world = World::built_in(name)?;
            Ok([name.into(), world.title().into(), world.about().into(), world.to_toml()])
        };
        World::built_in_names().map(describe).collect()
    }
}
