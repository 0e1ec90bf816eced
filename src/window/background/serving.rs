//! What a Web Worker does with the page's orders.

use std::sync::{Arc, Mutex, PoisonError};

use super::messages::{Answer, Order, PackedSave, SentTables, decode, encode};
use super::progress::Count;
use super::replay_job::{ReplayGoal, ReplayJob, ReplayReport};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::study::execution::Execution;
use crate::study::pacer::Pacer;
use crate::window::platform::worker::{Job, now};

const SECONDS_BETWEEN_PROGRESS: f64 = 0.1;

/// Sends a message to the page.
type Tell<'a> = &'a (dyn Fn(&[u8]) + Sync);

#[derive(Default)]
pub struct Server {
    execution: Option<Arc<dyn Execution>>,
    runs_accepted: usize,
}

impl Server {
    /// An order that cannot be understood gets an empty answer, and the page then does the work itself.
    pub fn serve(&mut self, message: &[u8], tell: Tell) {
        let answer = decode(message).and_then(|order| self.carry_out(order, tell));
        tell(&answer.map(|answer| encode(&answer.unwrap_or_else(Answer::from))).unwrap_or_default());
    }

    fn carry_out(&mut self, order: Order, tell: Tell) -> Option<Result<Answer>> {
        let (began, reporter) = (now(), Reporter { tell, last: Mutex::default() });
        Some(match order {
            Order::Replay(destination) => replay(destination, &reporter),
            Order::Plan(packed) => {
                let (experiment, inputs) = packed.unpack().ok()?;
                Pacer::finish(experiment.plan(&inputs, &Pacer::on_threads(&reporter))).map(|execution| {
                    let (runs, unit) = self.execution.insert(execution).runs();
                    Answer::Planned(Count { done: 0, total: runs as u64, unit: unit.into() })
                })
            }
            Order::Run(number) => {
                let outcome = self.execution.as_ref()?.run_apart(number);
                outcome.map(|outcome| Answer::Ran { number, outcome, seconds: now() - began })
            }
            Order::SumUp(outcomes) => {
                let execution = self.execution.as_deref()?;
                outcomes.iter().try_for_each(|(number, outcome)| execution.accept(*number, outcome)).ok()?;
                self.runs_accepted += outcomes.len();
                let summary = Box::new(SentTables::of(execution));
                Ok(Answer::Summed { summary, runs: self.runs_accepted, seconds: now() - began })
            }
        })
    }
}

fn replay(destination: ReplayGoal, monitor: &dyn Monitor) -> Result<Answer> {
    let (end, mut job) = (destination.time(), ReplayJob::new(destination));
    loop {
        job.work();
        match job.report() {
            Some(ReplayReport::Ended(saved)) => return saved.map(|saved| Answer::Reached(PackedSave::new(&saved))),
            Some(ReplayReport::At(time)) => monitor.progress(time, end),
            None => {}
        }
    }
}

/// Passes on progress now and then.
struct Reporter<'a> {
    tell: Tell<'a>,
    /// The unit, and the time before which no more is told.
    last: Mutex<(&'static str, f64)>,
}

impl Monitor for Reporter<'_> {
    fn begin(&self, unit: &'static str) {
        *self.last.lock().unwrap_or_else(PoisonError::into_inner) = (unit, 0.0);
    }

    fn progress(&self, done: u64, total: u64) {
        let (unit, due) = &mut *self.last.lock().unwrap_or_else(PoisonError::into_inner);
        let time = now();
        if time >= *due {
            *due = time + SECONDS_BETWEEN_PROGRESS;
            (self.tell)(&encode(&Answer::Progress(Count { done, total, unit: (*unit).into() })));
        }
    }
}

/// `web/worker.js` calls this with each message from the page.
#[cfg(target_arch = "wasm32")]
// No other symbol has this name.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn hexarium_serve(message: sapp_jsutils::JsObject) {
    thread_local!(static SERVER: std::cell::RefCell<Server> = Default::default());
    let mut bytes = Vec::new();
    message.to_byte_buffer(&mut bytes);
    SERVER.with_borrow_mut(|server| server.serve(&bytes, &crate::window::platform::web_workers::tell_page));
}
