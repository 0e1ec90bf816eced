//! What every kind of experiment has in common.
//!
//! A [`Protocol`] is plain data: the keys of one kind of experiment, with their defaults. Flags, Python's arguments, a
//! lesson's `[[measurement]]` and the window's form all fill one in. With its [`Inputs`] it gives a [`Plan`]: numbered
//! runs that can be done in any order, and the way to sum up those that are done.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::findings::Findings;
use super::inputs::Inputs;
use super::pacer::Pacer;
use crate::config::{Setting, World};
use crate::error::{Error, Result};
use crate::monitor::Monitor;

/// The outcomes of a plan's runs so far, by their numbers.
pub type Done<P> = BTreeMap<usize, <P as Plan>::Outcome>;

pub trait Protocol: Default + Serialize + DeserializeOwned {
    type Plan: Plan;

    /// The names of its inputs.
    fn names(&self) -> Vec<&str>;

    /// Run in this order, they give the same figures.
    fn commands(&self, inputs: &Inputs) -> Vec<String>;

    /// Checks it, and does what has to come before the runs, such as a replay.
    fn plan(&self, inputs: &Inputs<'_>, pacer: &Pacer<'_>) -> impl Future<Output = Result<Self::Plan>> + Send;

    /// Does all of it, on the current thread pool.
    fn conduct(&self, inputs: &Inputs, monitor: &dyn Monitor) -> Result<(Self::Plan, Done<Self::Plan>)> {
        let pacer = &Pacer::on_threads(monitor);
        Pacer::finish(async {
            let (plan, done) = (self.plan(inputs, pacer).await?, Mutex::default());
            perform(&plan, &done, pacer).await?;
            Ok((plan, done.into_inner().unwrap_or_else(PoisonError::into_inner)))
        })
    }
}

pub trait Plan: Send + Sync + Sized + 'static {
    /// What one run gives. In a browser it passes from one worker to another as JSON.
    type Outcome: Send + Serialize + DeserializeOwned;
    /// What its runs are called.
    const UNIT: &'static str;

    /// Those that it runs, so that a browser can refuse one that is too large.
    fn worlds(&self) -> Vec<World>;

    fn runs(&self) -> usize;

    /// One run, which depends on no other. They are numbered so that the first few are a fair sample.
    fn run(&self, number: usize, pacer: &Pacer<'_>) -> impl Future<Output = Result<Self::Outcome>> + Send;

    /// Those that can be shown while a slow plan is being made, since one that was only checked can do them too.
    fn early_runs(&self) -> Vec<usize> {
        Vec::new()
    }

    /// The table for people, of any runs or none.
    fn findings(&self, done: &Done<Self>) -> Findings;

    /// A line for each run, for a spreadsheet.
    fn lines(&self, done: &Done<Self>) -> Vec<Map<String, Value>>;

    /// What its command prints with `--json`, once all runs are done.
    fn json(&self, done: &Done<Self>) -> Value;
}

/// Does all runs of a plan. Others may read `done` meanwhile.
pub async fn perform<P: Plan>(plan: &P, done: &Mutex<Done<P>>, pacer: &Pacer<'_>) -> Result<()> {
    pacer.count_through(plan.runs(), P::UNIT, |number| perform_run(plan, number, done, pacer)).await
}

pub async fn perform_run<P: Plan>(plan: &P, number: usize, done: &Mutex<Done<P>>, pacer: &Pacer<'_>) -> Result<()> {
    let outcome = plan.run(number, pacer).await?;
    done.lock().unwrap_or_else(PoisonError::into_inner).insert(number, outcome);
    Ok(())
}

/// One of [`Plan::lines`], from a JSON object.
pub fn line(object: Value) -> Map<String, Value> {
    if let Value::Object(line) = object { line } else { Map::new() }
}

/// Reads the texts of a `set`.
pub fn settings(world: &World, texts: &[String]) -> Result<Vec<Setting>> {
    texts.iter().map(|text| world.setting(text).map_err(|error| error.within("--set"))).collect()
}

/// Warns of each setting that a later one replaces, or that cannot matter in any of `worlds`, which have them already.
pub fn warn_of_settings(settings: &[Setting], worlds: &[World], living: bool, pacer: &Pacer) {
    let warning = |Setting { path, .. }: &Setting| {
        let reasons = worlds.iter().map(|world| world.why_no_effect(path, living)).collect::<Option<Vec<_>>>()?;
        Some(format!("--set {path} has no effect: {}", reasons.first()?))
    };
    pacer.warn(settings.iter().filter_map(warning).chain(worlds.iter().flat_map(|world| world.repeated(settings))));
}

/// Refuses a length of no ticks, or of more than any run could have.
pub fn check_ticks(key: &str, ticks: u64) -> Result<()> {
    match ticks {
        1..=0x100_0000_0000 => Ok(()),
        _ => Err(Error::input(format!("--{key} must be from 1 to 2^40"))),
    }
}

/// Refuses a table that is too large for a window, where all runs are kept in memory and all rows are shown.
pub fn check_size(rows: usize, seeds: usize) -> Result<()> {
    const MOST_RUNS: usize = 10_000;
    const MOST_ROWS: usize = 100;
    match rows.saturating_mul(seeds) {
        runs if runs > MOST_RUNS || rows > MOST_ROWS => Err(Error::input(format!(
            "this makes {runs} runs in {rows} rows, and the limits here are {MOST_RUNS} and {MOST_ROWS}; the command \
             line can do more"
        ))),
        _ => Ok(()),
    }
}
