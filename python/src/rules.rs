//! Calling a rule that is written in Python.

use pyo3::intern;
use pyo3::prelude::*;

use crate::run::Run;
use crate::work::unwind_with;

/// A `hexarium._rules.Rule`.
#[derive(FromPyObject)]
pub struct Rule {
    pub name: String,
    pub every: u64,
    /// It is called with no argument.
    #[pyo3(attribute("call"))]
    function: Py<PyAny>,
}

impl Rule {
    pub fn call(&self) -> PyResult<()> {
        Python::attach(|py| self.function.call0(py).map(drop))
    }
}

/// The rule of one run of a sweep. A clone starts afresh, so that no run sees what another has left in the rule.
pub struct SweptRule {
    /// A `hexarium._swept_rules.PackedRule`.
    packed: Py<PyAny>,
    /// What Python knows as the run, and the rule that is bound to it.
    bound: Option<(Py<Run>, Rule)>,
}

impl Clone for SweptRule {
    fn clone(&self) -> Self {
        Self { packed: Python::attach(|py| self.packed.clone_ref(py)), bound: None }
    }
}

impl SweptRule {
    pub fn add_to(sweep: hexarium::Sweep, packed: Py<PyAny>) -> PyResult<hexarium::Sweep> {
        let name: String = Python::attach(|py| packed.getattr(py, "name")?.extract(py))?;
        let every: u64 = Python::attach(|py| packed.getattr(py, "every")?.extract(py))?;
        let mut rule = Self { packed, bound: None };
        Ok(sweep.rule(name, every, move |run| {
            rule.act_on(run).unwrap_or_else(|error| unwind_with(error));
            Ok(())
        }))
    }

    fn act_on(&mut self, run: &mut hexarium::Run) -> PyResult<()> {
        let (holder, rule) = match &self.bound {
            Some(bound) => bound,
            None => self.bound.insert(Python::attach(|py| -> PyResult<_> {
                let holder = Py::new(py, Run::of(run.clone(), false))?;
                let rule = self.packed.call_method1(py, intern!(py, "bound_to"), (&holder,))?.extract(py)?;
                Ok((holder, rule))
            })?),
        };
        holder.get().holding(run, || rule.call())
    }
}
