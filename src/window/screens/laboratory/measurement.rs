//! An experiment under way, which never holds up the controls.

use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

use egui::{Context, ProgressBar, Ui};

use super::results::show_findings;
use crate::error::{Error, Result};
use crate::monitor::Monitor;
use crate::picture::graphics::palette::Palette;
use crate::study::experiment::{Execution, Experiment, Findings, without_dashes};
use crate::study::inputs::Inputs;
use crate::study::pacer::{Mode, Pacer, advance};
use crate::window::platform::host;
use crate::window::platform::worker::{IDLE, Job, Worker, now};
use crate::window::widgets::controls::Control;

/// The least seconds between two looks at the runs so far.
const REFRESH: f64 = 0.25;
/// The most of the time that summing up the runs may take.
const SUMMING_SHARE: f64 = 0.1;

/// Dropping it cancels it.
pub struct Measurement {
    pub(super) inputs: Arc<Inputs<'static>>,
    progress: Arc<Progress>,
    findings: Findings,
    /// When to sum up the runs again.
    due: f64,
    worker: Option<Worker<Conducting>>,
    failure: Option<Error>,
    /// The number of the figure that is shown.
    figure: usize,
}

/// What the work tells the window, and the window the work.
#[derive(Default)]
struct Progress {
    /// So many of so many of some unit are done.
    counts: Mutex<(u64, u64, &'static str)>,
    /// It is there once all that comes before the runs is done.
    execution: OnceLock<Arc<dyn Execution>>,
    is_cancelled: AtomicBool,
}

impl Progress {
    fn counts(&self) -> MutexGuard<'_, (u64, u64, &'static str)> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Monitor for Progress {
    fn begin(&self, unit: &'static str) {
        *self.counts() = (0, 0, unit);
    }

    fn progress(&self, done: u64, total: u64) {
        let mut counts = self.counts();
        *counts = (done, total, counts.2);
    }

    fn should_stop(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

impl Measurement {
    pub fn start(experiment: &Experiment, inputs: Inputs<'static>) -> Result<Self> {
        let findings = experiment.check(&inputs, host::check_limits)?;
        let (inputs, progress) = (Arc::new(inputs), Arc::<Progress>::default());
        let work = Box::pin(conduct(experiment.clone(), inputs.clone(), progress.clone()));
        let job = Conducting { work: Some(work), result: None, pool: host::HAS_THREADS.then(pool).transpose()? };
        Ok(Self { inputs, progress, findings, due: 0.0, worker: Some(Worker::start(job)), failure: None, figure: 0 })
    }

    pub(super) fn execution(&self) -> Option<&dyn Execution> {
        self.progress.execution.get().map(Arc::as_ref)
    }

    fn sum_up(&mut self) {
        if let Some(execution) = self.execution() {
            self.findings = execution.findings();
        }
    }

    /// As they were at the last [`Self::keep_going`].
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    pub fn is_running(&self) -> bool {
        self.worker.is_some()
    }

    /// To be called in every frame: in a browser, the work goes on only then.
    pub fn keep_going(&mut self, ctx: &Context) {
        let Some(worker) = &mut self.worker else { return };
        let result = worker.poll();
        worker.keep_going(ctx);
        ctx.request_repaint_after_secs(REFRESH as f32);
        let time = now();
        if let Some(result) = result {
            self.failure = result.err().map(without_dashes);
            self.stop();
        } else if time >= self.due {
            self.sum_up();
            self.due = time + REFRESH.max((now() - time) / SUMMING_SHARE);
        }
    }

    fn stop(&mut self) {
        self.progress.is_cancelled.store(true, Relaxed);
        self.worker = None;
        self.sum_up();
    }

    /// Its progress, with a button to cancel it, and the findings so far.
    pub fn show_so_far(&mut self, ui: &mut Ui, palette: &Palette) {
        let (done, total, unit) = *self.progress.counts();
        let counted = if total > 0 { format!("{done} of {total} {unit}") } else { String::new() };
        if let Some(failure) = &self.failure {
            ui.colored_label(ui.visuals().warn_fg_color, failure.to_string());
        } else if self.is_running() {
            ui.horizontal(|ui| {
                if Control::new("Cancel", "Stop, and keep the runs that have finished.").button(ui) {
                    self.stop();
                }
                ui.add(ProgressBar::new(done as f32 / total.max(1) as f32).text(counted));
            });
        } else if !self.findings.is_complete {
            let has_result = self.findings.rows.iter().any(|row| row.runs > 0);
            let when = if has_result { format!("after {counted}") } else { "before any result".into() };
            ui.colored_label(ui.visuals().warn_fg_color, format!("Cancelled {when}."));
        }
        show_findings(ui, &self.findings, &mut self.figure, palette);
    }
}

impl Drop for Measurement {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Relaxed);
    }
}

async fn conduct(experiment: Experiment, inputs: Arc<Inputs<'static>>, progress: Arc<Progress>) -> Result<()> {
    let pacer = Pacer::new(&*progress, if host::HAS_THREADS { Mode::OnThreads } else { Mode::Stepwise });
    let execution = experiment.plan(&inputs, &pacer).await?;
    progress.execution.get_or_init(|| execution).perform(&pacer).await
}

/// Threads of its own, so that a large world in the window need not wait for them. One core is left to the window.
fn pool() -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads((rayon::current_num_threads() - 1).max(1)).build();
    pool.map_err(|error| Error::failure(format!("cannot start threads: {error}")))
}

struct Conducting {
    work: Option<Pin<Box<dyn Future<Output = Result<()>> + Send>>>,
    result: Option<Result<()>>,
    pool: Option<rayon::ThreadPool>,
}

impl Job for Conducting {
    type Command = ();
    type Report = Result<()>;

    fn obey(&mut self, (): ()) {}

    fn work(&mut self) -> Duration {
        let Some(work) = &mut self.work else { return IDLE };
        self.result = match &self.pool {
            Some(pool) => pool.install(|| advance(work.as_mut())),
            None => advance(work.as_mut()),
        };
        self.work.take_if(|_| self.result.is_some());
        Duration::ZERO
    }

    fn report(&mut self) -> Option<Result<()>> {
        self.result.take()
    }
}
