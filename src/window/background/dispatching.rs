//! How the page shares an experiment's runs among its Web Workers.
//!
//! Each worker makes the plan for itself, and is then given one run after another. The page only keeps the outcomes, and
//! from time to time has a worker sum them up.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use super::messages::{Answer, Order, decode, encode, error};
use super::progress::{Count, Progress, seconds_until_summary};
use crate::window::platform::web_workers::{Ending, ReplyToWorker};

/// A worker is given short runs for so many seconds ahead, so that it need not wait while the page draws a frame.
const SECONDS_AHEAD: f64 = 0.15;
const MOST_RUNS_AHEAD: f64 = 16.0;

pub struct Dispatcher {
    progress: Arc<Progress>,
    /// Those that have made the plan, by their numbers.
    workers: BTreeMap<usize, Load>,
    /// How many runs the plan has.
    runs: usize,
    /// The first run that no worker has been given.
    next: usize,
    /// By the numbers of their runs, in the order in which they came.
    outcomes: Vec<(usize, String)>,
    /// What the last summary took.
    summing_seconds: f64,
}

#[derive(Default)]
struct Load {
    /// The runs that it has been given and has not finished.
    waiting: usize,
    /// How many of the outcomes it has been sent.
    outcomes_known: usize,
    /// What its runs have taken since it was last told to sum up.
    seconds_unsummed: f64,
}

impl Dispatcher {
    pub fn new(progress: Arc<Progress>) -> Self {
        Self { progress, workers: BTreeMap::new(), runs: 0, next: 0, outcomes: Vec::new(), summing_seconds: 0.0 }
    }

    pub fn hear(&mut self, worker: usize, message: &[u8]) -> ReplyToWorker {
        let orders = match decode(message) {
            Some(Answer::Progress(count)) => self.note_planning(worker, count),
            Some(Answer::Planned(count)) => self.give_first_orders(worker, count),
            Some(Answer::Ran { number, outcome, seconds }) => {
                self.outcomes.push((number, outcome));
                self.give_next_orders(worker, seconds)
            }
            Some(Answer::Summed { summary, runs, seconds }) => {
                let mut status = self.progress.status();
                // Another worker's summary may have overtaken this one.
                if runs as u64 >= status.count.done {
                    status.tables = Some(Arc::new(*summary));
                    status.count.done = runs as u64;
                }
                if runs == self.runs {
                    return Break(Ending::Finished);
                }
                self.summing_seconds = seconds;
                Vec::new()
            }
            Some(Answer::Failed { message, is_wrong_input }) => {
                self.progress.status().failure = Some(error(message, is_wrong_input));
                return Break(Ending::Finished);
            }
            Some(Answer::Reached(_)) | None => return Break(Ending::Broken),
        };
        Continue(orders.iter().map(encode).collect())
    }

    fn note_planning(&self, worker: usize, count: Count) -> Vec<Order> {
        if worker == 0 && self.workers.is_empty() {
            self.progress.status().count = count;
        }
        Vec::new()
    }

    fn give_first_orders(&mut self, worker: usize, count: Count) -> Vec<Order> {
        let mut orders = Vec::new();
        if self.workers.is_empty() {
            self.runs = count.total as usize;
            self.progress.status().count = count;
            // The plan may have found something already, as a hardening's has.
            orders.push(Order::SumUp(Vec::new()));
        }
        orders.extend(self.give_runs(worker, 1));
        orders
    }

    /// After a run that took so many seconds.
    fn give_next_orders(&mut self, worker: usize, seconds: f64) -> Vec<Order> {
        let (mut orders, load) = (Vec::new(), self.workers.entry(worker).or_default());
        load.waiting -= 1;
        load.seconds_unsummed += seconds;
        if self.outcomes.len() == self.runs || load.seconds_unsummed >= seconds_until_summary(self.summing_seconds) {
            orders.push(Order::SumUp(self.outcomes[load.outcomes_known..].to_vec()));
            (load.outcomes_known, load.seconds_unsummed) = (self.outcomes.len(), 0.0);
        }
        // The last runs are given singly, so that all workers end together.
        let fair_share = (self.runs - self.next) / (2 * self.workers.len());
        let ahead = (SECONDS_AHEAD / seconds).min(MOST_RUNS_AHEAD) as usize;
        orders.extend(self.give_runs(worker, 1 + ahead.min(fair_share)));
        orders
    }

    /// As many as it takes for the worker to have `wanted` runs waiting.
    fn give_runs(&mut self, worker: usize, wanted: usize) -> impl Iterator<Item = Order> + use<> {
        let load = self.workers.entry(worker).or_default();
        let given = self.next..self.runs.min(self.next + wanted.saturating_sub(load.waiting));
        load.waiting += given.len();
        self.next = given.end;
        given.map(Order::Run)
    }
}
