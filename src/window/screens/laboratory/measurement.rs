//! An experiment under way, which never holds up the controls.

use std::time::Duration;

use egui::{Context, ProgressBar, Ui};

use super::show_findings;
use crate::error::{Error, Result};
use crate::picture::palette::Palette;
use crate::study::experiment::{Experiment, Findings, Logbook, Material, Work};
use crate::study::pacer::{Pacer, advance};
use crate::window::platform::host;
use crate::window::platform::worker::{IDLE, Job, Worker, now};
use crate::window::widgets::controls::Control;

/// The least seconds between two looks at the logbook.
const REFRESH: f64 = 0.25;
/// The most of the time that summing up the runs may take.
const SUMMING_SHARE: f64 = 0.1;

/// Dropping it cancels it.
pub struct Measurement {
    pub(super) material: Material,
    pub(super) logbook: Logbook,
    findings: Findings,
    /// When to sum up the logbook again.
    due: f64,
    pacer: Pacer,
    worker: Option<Worker<Conducting>>,
    failure: Option<Error>,
    /// The number of the figure that is shown.
    figure: usize,
}

impl Measurement {
    pub fn start(experiment: &Experiment, material: Material) -> Result<Self> {
        let pacer = if host::HAS_THREADS { Pacer::on_threads() } else { Pacer::stepwise() };
        let (logbook, work) = experiment.begin(&material, pacer.clone(), host::check_limits)?;
        let job = Conducting { work: Some(work), result: None, pool: host::HAS_THREADS.then(pool).transpose()? };
        let (findings, worker) = (logbook.findings(), Some(Worker::start(job)));
        Ok(Self { material, logbook, findings, due: 0.0, pacer, worker, failure: None, figure: 0 })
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
            self.failure = result.err();
            self.stop();
        } else if time >= self.due {
            self.findings = self.logbook.findings();
            self.due = time + REFRESH.max((now() - time) / SUMMING_SHARE);
        }
    }

    fn stop(&mut self) {
        self.pacer.cancel();
        (self.worker, self.findings) = (None, self.logbook.findings());
    }

    /// Its progress, with a button to cancel it, and the findings so far.
    pub fn show_so_far(&mut self, ui: &mut Ui, palette: &Palette) {
        let (doing, share) = self.logbook.progress();
        if let Some(failure) = &self.failure {
            ui.colored_label(ui.visuals().warn_fg_color, failure.to_string());
        } else if self.is_running() {
            ui.horizontal(|ui| {
                if Control::new("Cancel", "Stop, and keep the runs that have finished.").button(ui) {
                    self.stop();
                }
                ui.add(ProgressBar::new(share).text(doing));
            });
        } else if !self.findings.is_complete {
            let done: usize = self.findings.rows.iter().map(|row| row.runs).sum();
            let all = self.findings.rows.len() * self.findings.seeds;
            let when = if done > 0 { format!("after {done} of {all} runs") } else { "before any result".into() };
            ui.colored_label(ui.visuals().warn_fg_color, format!("Cancelled {when}."));
        }
        show_findings(ui, &self.findings, &mut self.figure, palette);
    }
}

impl Drop for Measurement {
    fn drop(&mut self) {
        self.pacer.cancel();
    }
}

/// Threads of its own, so that a large world in the window need not wait for them. One core is left to the window.
fn pool() -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads((rayon::current_num_threads() - 1).max(1)).build();
    pool.map_err(|error| Error::failure(format!("cannot start threads: {error}")))
}

struct Conducting {
    work: Option<Work>,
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
