//! Work that must never hold up the controls. It runs on a thread of its own, or in the browser,
//! which gives us none, for a few milliseconds of each frame.

use std::time::Duration;

/// What [`Job::work`] answers when only a command can give it more to do.
pub const IDLE: Duration = Duration::MAX;

/// Long work, cut into short steps.
pub trait Job: Send + 'static {
    type Command: Send + 'static;
    type Report: Send + 'static;

    fn obey(&mut self, command: Self::Command);

    /// Does one short step, and says how long it may rest before the next.
    fn work(&mut self) -> Duration;

    /// What to show, if anything has changed. It is asked at most once a frame.
    fn report(&mut self) -> Option<Self::Report>;
}

/// A job of one step, whose report is its result.
pub struct Errand<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    result: Option<T>,
}

impl<T> Errand<T> {
    pub fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { work: Some(Box::new(work)), result: None }
    }
}

impl<T: Send + 'static> Job for Errand<T> {
    type Command = ();
    type Report = T;

    fn obey(&mut self, (): ()) {}

    fn work(&mut self) -> Duration {
        self.result = self.work.take().map(|work| work()).or(self.result.take());
        IDLE
    }

    fn report(&mut self) -> Option<T> {
        self.result.take()
    }
}

/// Seconds on a clock that the browser has too.
pub fn now() -> f64 {
    macroquad::miniquad::date::now()
}

#[cfg(target_arch = "wasm32")]
pub use in_frames::Worker;
#[cfg(not(target_arch = "wasm32"))]
pub use on_thread::Worker;

#[cfg(not(target_arch = "wasm32"))]
mod on_thread {
    use super::{IDLE, Job};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
    use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
    use std::time::Duration;

    enum Message<J: Job> {
        Command(J::Command),
        ReportTaken,
    }

    /// A job under way. Dropping it cancels the job.
    pub struct Worker<J: Job> {
        messages: Sender<Message<J>>,
        reports: Receiver<J::Report>,
        /// Starting counts as the first command.
        sent: u64,
        /// How many commands the job had obeyed when it last had nothing to do or to tell.
        settled: Arc<AtomicU64>,
    }

    impl<J: Job> Worker<J> {
        pub fn start(job: J) -> Self {
            let (messages, inbox) = channel();
            let (outbox, reports) = channel();
            let settled = Arc::<AtomicU64>::default();
            let shared = Arc::clone(&settled);
            std::thread::spawn(move || serve(job, &inbox, &outbox, &shared));
            Self { messages, reports, sent: 1, settled }
        }

        pub fn send(&mut self, command: J::Command) {
            self.sent += 1;
            self.messages.send(Message::Command(command)).expect("a job outlives its worker");
        }

        /// The newest report, without waiting. Call it every frame while the job is busy.
        pub fn poll(&mut self) -> Option<J::Report> {
            let report = self.reports.try_recv().ok()?;
            self.messages.send(Message::ReportTaken).ok();
            Some(report)
        }

        /// Whether more reports may come without another command.
        pub fn is_busy(&self) -> bool {
            self.settled.load(SeqCst) != self.sent
        }
    }

    fn serve<J: Job>(mut job: J, inbox: &Receiver<Message<J>>, outbox: &Sender<J::Report>, settled: &AtomicU64) {
        let (mut obeyed, mut wanted) = (1, true);
        loop {
            let mut rest = job.work();
            if wanted {
                match job.report() {
                    Some(report) => wanted = outbox.send(report).is_err(),
                    None if rest == IDLE => settled.store(obeyed, SeqCst),
                    None => {}
                }
            }
            loop {
                match inbox.recv_timeout(rest) {
                    Ok(Message::Command(command)) => {
                        job.obey(command);
                        obeyed += 1;
                    }
                    Ok(Message::ReportTaken) => wanted = true,
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                rest = Duration::ZERO;
            }
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod in_frames {
    use super::{IDLE, Job, now};

    /// Seconds of each frame that a job may take.
    const SHARE: f64 = 0.012;

    /// A job under way. Dropping it cancels the job.
    pub struct Worker<J: Job> {
        job: J,
        busy: bool,
    }

    impl<J: Job> Worker<J> {
        pub fn start(job: J) -> Self {
            Self { job, busy: true }
        }

        pub fn send(&mut self, command: J::Command) {
            self.job.obey(command);
            self.busy = true;
        }

        /// Works for a moment, and reports. Call it every frame while the job is busy.
        pub fn poll(&mut self) -> Option<J::Report> {
            let until = now() + SHARE;
            let mut rest = self.job.work();
            while rest.is_zero() && now() < until {
                rest = self.job.work();
            }
            self.busy = rest != IDLE;
            self.job.report()
        }

        /// Whether more reports may come without another command.
        pub fn is_busy(&self) -> bool {
            self.busy
        }
    }
}
