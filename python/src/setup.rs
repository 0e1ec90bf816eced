//! What Python names as a world: a path, a world file's text, or a run.

use std::path::PathBuf;

use hexarium::{Monitor, Setup, World};
use pyo3::prelude::*;

use crate::operators::Functions;
use crate::run::Run;
use crate::work::Failure;

#[derive(FromPyObject)]
pub enum Source {
    Run(Py<Run>),
    /// A `hexarium._arguments.Text`.
    Text {
        text: String,
    },
    Path(PathBuf),
}

impl Source {
    pub fn calls_python(&self) -> bool {
        self.run().is_some_and(|run| run.calls_python)
    }

    pub fn run(&self) -> Option<&Run> {
        if let Self::Run(run) = self { Some(run.get()) } else { None }
    }

    pub fn into_setup(self) -> Result<Setup, Failure> {
        Ok(match self {
            Self::Run(run) => run.get().read()?.try_clone()?.into(),
            Self::Text { text } => Setup::text(text),
            Self::Path(path) => Setup::open(path),
        })
    }

    pub fn into_arena(self, monitor: &dyn Monitor) -> Result<World, Failure> {
        Ok(self.into_setup()?.arena(monitor)?)
    }

    pub fn into_world(self, monitor: &dyn Monitor) -> Result<World, Failure> {
        match self {
            Self::Run(run) => Ok(run.get().read()?.world().clone()),
            other => Ok(other.into_setup()?.world(monitor)?),
        }
    }
}

/// A `hexarium._arguments.Setup`.
#[derive(FromPyObject)]
pub struct Arguments {
    source: Source,
    props: Option<Source>,
    set: Vec<String>,
    seed: Option<u64>,
    #[pyo3(attribute("functions"), from_py_with = operators)]
    operators: (hexarium::Operators, bool),
}

/// Also whether there are any.
pub fn operators(functions: &Bound<PyAny>) -> PyResult<(hexarium::Operators, bool)> {
    let own: Functions = functions.extract()?;
    let any = own.any();
    Ok((own.into_operators(functions.py())?, any))
}

impl Arguments {
    pub fn calls_python(&self) -> bool {
        self.operators.1 || self.source.calls_python()
    }

    pub fn into_setup(self, monitor: &dyn Monitor) -> Result<Setup, Failure> {
        let mut setup = self.source.into_setup()?.set(self.set).operators(self.operators.0);
        if let Some(props) = self.props {
            setup = setup.props(props.into_world(monitor)?);
        }
        Ok(self.seed.into_iter().fold(setup, Setup::seed))
    }
}
