//! An experiment under way, which never holds up the controls.

use std::cell::Cell;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use egui::Context;
use serde_json::{Map, Value};

use super::dispatching::Dispatcher;
use super::messages::{Order, PackedExperiment, encode};
use super::progress::{Count, Progress, seconds_until_summary};
use crate::error::{Error, Result};
use crate::sim::founding_bytes;
use crate::study::execution::{Execution, Tabulated};
use crate::study::experiment::{ExperimentKeys, Findings, without_dashes};
use crate::study::inputs::Inputs;
use crate::study::pacer::{Mode, Pacer, advance};
use crate::window::platform::host;
use crate::window::platform::web_workers::{Ending, WebWorkers};
use crate::window::platform::worker::{IDLE, Job, Worker, now};

/// Each Web Worker has its own copy of the worlds. Together these may take so many bytes at their start.
const MOST_BYTES_IN_WORKERS: u64 = 400 << 20;

/// Dropping it cancels it.
pub struct BackgroundExperiment {
    experiment: ExperimentKeys,
    inputs: Arc<Inputs<'static>>,
    progress: Arc<Progress>,
    findings: Findings,
    /// What `findings` came from. At first it is the experiment as it was checked, with its early runs.
    tables: Arc<dyn Tabulated>,
    /// The work on those, until the planned runs have caught up.
    early: Option<Worker<Conducting>>,
    /// When to sum up the runs again.
    due: f64,
    /// `None` once it has ended.
    place: Option<Place>,
}

enum Place {
    Workers(WebWorkers),
    Here(Worker<Conducting>),
}

impl BackgroundExperiment {
    pub fn start(experiment: &ExperimentKeys, inputs: Inputs<'static>) -> Result<Self> {
        let largest = Cell::new(1);
        let checked = experiment.check(&inputs, |world| {
            largest.set(largest.get().max(founding_bytes(world)));
            host::check_limits(world)
        })?;
        let (experiment, inputs, progress) = (experiment.clone(), Arc::new(inputs), Arc::<Progress>::default());
        let mut dispatcher = Dispatcher::new(progress.clone());
        let workers = WebWorkers::start(
            (MOST_BYTES_IN_WORKERS / largest.get()).max(1) as usize,
            || encode(&Order::Plan(PackedExperiment::new(&experiment, &inputs))),
            move |worker, message| dispatcher.hear(worker, message),
        );
        let (findings, work) = (checked.findings(), Box::pin(conduct_early(checked.clone())));
        let early = Some(Worker::start(Conducting { work: Some(work), pool: None }));
        let mut started =
            Self { experiment, inputs, progress, findings, tables: checked, early, due: 0.0, place: None };
        started.place = Some(workers.map_or_else(|| started.start_here(), |workers| Ok(Place::Workers(workers)))?);
        Ok(started)
    }

    fn start_here(&self) -> Result<Place> {
        let work = Box::pin(conduct(self.experiment.clone(), self.inputs.clone(), self.progress.clone()));
        let pool = host::HAS_THREADS.then(pool).transpose()?;
        Ok(Place::Here(Worker::start(Conducting { work: Some(work), pool })))
    }

    pub fn inputs(&self) -> &Inputs<'static> {
        &self.inputs
    }

    /// As they were at the last [`Self::keep_going`].
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// A line for each run that is done.
    pub fn lines(&self) -> Vec<Map<String, Value>> {
        self.tables.lines()
    }

    pub fn count(&self) -> Count {
        self.progress.status().count.clone()
    }

    pub fn failure(&self) -> Option<Error> {
        self.progress.status().failure.clone().map(without_dashes)
    }

    pub fn is_running(&self) -> bool {
        self.place.is_some()
    }

    /// To be called in every frame: in a browser without workers, the work goes on only then.
    pub fn keep_going(&mut self, ctx: &Context) {
        let has_ended = match &mut self.place {
            None => return,
            Some(Place::Workers(workers)) if workers.ending() == Some(Ending::Broken) => {
                self.place = self.start_here().ok();
                false
            }
            Some(Place::Workers(workers)) => workers.ending().is_some(),
            Some(Place::Here(worker)) => {
                let report = worker.poll();
                worker.keep_going(ctx);
                report.is_some()
            }
        };
        if let Some(early) = &mut self.early {
            early.poll();
            early.keep_going(ctx);
        }
        ctx.request_repaint_after_secs(seconds_until_summary(0.0) as f32);
        let time = now();
        if has_ended {
            self.stop();
        } else if time >= self.due {
            self.sum_up();
            self.due = time + seconds_until_summary(now() - time);
        }
    }

    /// Keeps the runs that have finished.
    pub fn stop(&mut self) {
        self.progress.cancel();
        (self.place, self.early) = (None, None);
        self.sum_up();
    }

    fn sum_up(&mut self) {
        let runs = |findings: &Findings| findings.rows.iter().map(|row| row.runs).sum::<usize>();
        let planned = self.progress.status().tables.clone();
        match planned.map(|tables| (tables.findings(), tables)) {
            Some((findings, tables)) if findings.is_complete || runs(&findings) >= runs(&self.findings) => {
                (self.findings, self.tables, self.early) = (findings, tables, None);
            }
            _ => self.findings = self.tables.findings(),
        }
    }
}

impl Drop for BackgroundExperiment {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

async fn conduct(experiment: ExperimentKeys, inputs: Arc<Inputs<'static>>, progress: Arc<Progress>) {
    let pacer = Pacer::new(&*progress, if host::HAS_THREADS { Mode::OnThreads } else { Mode::Stepwise });
    let performing = async {
        let execution = experiment.plan(&inputs, &pacer).await?;
        progress.status().tables = Some(execution.clone());
        execution.perform(&pacer).await
    };
    let failure = performing.await.err().filter(|error| !error.is_stopped());
    progress.status().failure = failure;
}

/// If a run fails, so will the same run of the plan, which reports it.
async fn conduct_early(checked: Arc<dyn Execution>) {
    checked.perform_early(&Pacer::new(&(), Mode::Stepwise)).await.ok();
}

/// Threads of its own, so that a large world in the window need not wait for them. One core is left to the window.
fn pool() -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads((rayon::current_num_threads() - 1).max(1)).build();
    pool.map_err(|error| Error::failure(format!("cannot start threads: {error}")))
}

/// Its report says that it has ended.
struct Conducting {
    work: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
    pool: Option<rayon::ThreadPool>,
}

impl Job for Conducting {
    type Command = ();
    type Report = ();

    fn obey(&mut self, (): ()) {}

    fn work(&mut self) -> Duration {
        let Some(work) = &mut self.work else { return IDLE };
        let ended = match &self.pool {
            Some(pool) => pool.install(|| advance(work.as_mut())),
            None => advance(work.as_mut()),
        };
        self.work.take_if(|_| ended.is_some());
        Duration::ZERO
    }

    fn report(&mut self) -> Option<()> {
        self.work.is_none().then_some(())
    }
}
