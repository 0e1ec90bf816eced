//! A replay under way, which never holds up the controls.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};
use std::rc::Rc;

use egui::Context;

use super::messages::{Answer, Order, decode, encode, error};
use super::replay_job::{ReplayGoal, ReplayJob, ReplayReport};
use crate::window::platform::web_workers::{Ending, ReplyToWorker, WebWorkers};
use crate::window::platform::worker::Worker;

const SECONDS_BETWEEN_LOOKS: f32 = 0.1;

/// Dropping it cancels it.
pub enum BackgroundReplay {
    InWorker { worker: WebWorkers, newest: Rc<Cell<Option<ReplayReport>>>, destination: ReplayGoal },
    Here(Worker<ReplayJob>),
}

impl BackgroundReplay {
    pub fn start(destination: ReplayGoal) -> Self {
        let newest = Rc::new(Cell::new(None));
        let (order, heard) = (|| encode(&Order::Replay(destination.clone())), newest.clone());
        match WebWorkers::start(1, order, move |_, message| hear(message, &heard)) {
            Some(worker) => Self::InWorker { worker, newest, destination },
            None => Self::here(destination),
        }
    }

    fn here(destination: ReplayGoal) -> Self {
        Self::Here(Worker::start(ReplayJob::new(destination)))
    }

    /// The newest report, without waiting. Call it every frame.
    pub fn poll(&mut self, ctx: &Context) -> Option<ReplayReport> {
        match self {
            Self::InWorker { worker, destination, .. } if worker.ending() == Some(Ending::Broken) => {
                *self = Self::here(destination.clone());
                self.poll(ctx)
            }
            Self::InWorker { newest, .. } => {
                ctx.request_repaint_after_secs(SECONDS_BETWEEN_LOOKS);
                newest.take()
            }
            Self::Here(worker) => {
                let report = worker.poll();
                worker.keep_going(ctx);
                report
            }
        }
    }
}

/// Leaves what a worker's message says in `newest`.
pub(super) fn hear(message: &[u8], newest: &Cell<Option<ReplayReport>>) -> ReplyToWorker {
    let (report, reply) = match decode(message) {
        Some(Answer::Progress(count)) => (ReplayReport::At(count.done), Continue(Vec::new())),
        Some(Answer::Reached(save)) => (ReplayReport::Ended(save.unpack()), Break(Ending::Finished)),
        Some(Answer::Failed { message, is_wrong_input }) => {
            (ReplayReport::Ended(Err(error(message, is_wrong_input))), Break(Ending::Finished))
        }
        _ => return Break(Ending::Broken),
    };
    newest.set(Some(report));
    reply
}
