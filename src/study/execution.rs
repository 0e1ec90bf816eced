//! A plan of any kind with its runs so far, for those who need not know the kind.

use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::{Map, Value};

use super::findings::Findings;
use super::pacer::Pacer;
use super::protocol::{Done, Plan, perform, perform_run};
use crate::config::World;
use crate::error::{Error, Result};

type Work<'a> = Pin<Box<dyn Future<Output = Result<()>> + Send + 'a>>;

/// What the runs that are done add up to.
pub trait Tabulated: Send + Sync {
    fn findings(&self) -> Findings;
    fn lines(&self) -> Vec<Map<String, Value>>;
}

/// Its tables can be read while it is being performed.
#[cfg_attr(not(target_arch = "wasm32"), allow(dead_code, reason = "only Web Workers do its runs apart"))]
pub trait Execution: Tabulated {
    fn perform<'a>(&'a self, pacer: &'a Pacer<'a>) -> Work<'a>;
    /// Does only its [`Plan::early_runs`].
    fn perform_early<'a>(&'a self, pacer: &'a Pacer<'a>) -> Work<'a>;
    fn worlds(&self) -> Vec<World>;
    /// Once it has been performed.
    fn json(&self) -> Value;

    /// How many runs it has, and what they are called.
    fn runs(&self) -> (usize, &'static str);
    /// Does one run, and gives its outcome as text, without counting it as done.
    fn run_apart(&self, number: usize) -> Result<String>;
    /// Counts a run as done, by what [`Self::run_apart`] gave here or in another copy of this plan.
    fn accept(&self, number: usize, outcome: &str) -> Result<()>;
}

pub(super) struct Executing<P: Plan> {
    plan: P,
    done: Mutex<Done<P>>,
    commands: Vec<String>,
    warnings: Vec<String>,
}

impl<P: Plan> Executing<P> {
    pub fn new(plan: P, commands: Vec<String>, warnings: Vec<String>) -> Self {
        Self { plan, done: Mutex::default(), commands, warnings }
    }

    fn done(&self) -> MutexGuard<'_, Done<P>> {
        self.done.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P: Plan> Tabulated for Executing<P> {
    fn findings(&self) -> Findings {
        let done = self.done();
        let mut findings = self.plan.findings(&done);
        // Those who read these have no command line.
        findings.warnings.splice(..0, self.warnings.iter().map(|warning| warning.replace("--", "")));
        Findings { commands: self.commands.clone(), is_complete: done.len() == self.plan.runs(), ..findings }
    }

    fn lines(&self) -> Vec<Map<String, Value>> {
        self.plan.lines(&self.done())
    }
}

impl<P: Plan> Execution for Executing<P> {
    fn perform<'a>(&'a self, pacer: &'a Pacer<'a>) -> Work<'a> {
        Box::pin(perform(&self.plan, &self.done, pacer))
    }

    fn perform_early<'a>(&'a self, pacer: &'a Pacer<'a>) -> Work<'a> {
        Box::pin(async move {
            for number in self.plan.early_runs() {
                perform_run(&self.plan, number, &self.done, pacer).await?;
            }
            Ok(())
        })
    }

    fn worlds(&self) -> Vec<World> {
        self.plan.worlds()
    }

    fn json(&self) -> Value {
        self.plan.json(&self.done())
    }

    fn runs(&self) -> (usize, &'static str) {
        (self.plan.runs(), P::UNIT)
    }

    fn run_apart(&self, number: usize) -> Result<String> {
        let outcome = Pacer::finish(self.plan.run(number, &Pacer::on_threads(&())))?;
        Ok(serde_json::to_string(&outcome).expect("an outcome is plain data"))
    }

    fn accept(&self, number: usize, outcome: &str) -> Result<()> {
        let outcome = serde_json::from_str(outcome).map_err(|error| Error::failure(error.to_string()))?;
        self.done().insert(number, outcome);
        Ok(())
    }
}
