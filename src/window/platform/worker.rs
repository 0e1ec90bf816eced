//! Work that must never hold up the controls, and that shares the window's memory. It runs on a thread of its own, or in
//! the browser, which has no such threads, for a few milliseconds of each frame.

use std::time::Duration;

/// What [`Job::work`] answers when only a command can give it more to do.
pub const IDLE: Duration = Duration::MAX;

/// Long work, cut into short steps.
pub trait Job: Send + 'static {
    type Command: Send + 'static;
    type Report: Send + 'static;
    /// What it may take in a browser. Where drawing is slow, it takes more.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    const SECONDS_OF_A_FRAME: f64 = 0.012;

    fn obey(&mut self, command: Self::Command);

    /// Does one short step, and says how long it may rest before the next.
    fn work(&mut self) -> Duration;

    /// What to show, if anything has changed. It is asked at most once a frame.
    fn report(&mut self) -> Option<Self::Report>;
}

/// A job of one step, whose report is its result.
pub struct OneStepJob<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    result: Option<T>,
}

impl<T> OneStepJob<T> {
    pub fn new(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self { work: Some(Box::new(work)), result: None }
    }
}

impl<T: Send + 'static> Job for OneStepJob<T> {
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
pub use on_thread::{REPORTED, Worker};

#[cfg(not(target_arch = "wasm32"))]
mod on_thread {
    use super::Job;
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
    use std::time::Duration;

    /// Set when any job reports, which also unparks the thread that started it.
    pub static REPORTED: AtomicBool = AtomicBool::new(false);

    enum Message<J: Job> {
        Command(J::Command),
        ReportTaken,
    }

    /// A job under way. Dropping it cancels the job.
    pub struct Worker<J: Job> {
        messages: Sender<Message<J>>,
        reports: Receiver<J::Report>,
    }

    impl<J: Job> Worker<J> {
        pub fn start(job: J) -> Self {
            let (messages, inbox) = channel();
            let (outbox, reports) = channel();
            let window = std::thread::current();
            std::thread::spawn(move || serve(job, &inbox, &outbox, &window));
            Self { messages, reports }
        }

        pub fn send(&mut self, command: J::Command) {
            self.messages.send(Message::Command(command)).expect("a job outlives its worker");
        }

        /// The newest report, without waiting. Call it every frame.
        pub fn poll(&mut self) -> Option<J::Report> {
            let report = self.reports.try_recv().ok()?;
            self.messages.send(Message::ReportTaken).ok();
            Some(report)
        }

        /// A thread needs no frames to go on, and each report brings one.
        pub fn keep_going(&self, _: &egui::Context) {}
    }

    fn serve<J: Job>(
        mut job: J,
        inbox: &Receiver<Message<J>>,
        outbox: &Sender<J::Report>,
        window: &std::thread::Thread,
    ) {
        let mut wanted = true;
        loop {
            let mut rest = job.work();
            if wanted && let Some(report) = job.report() {
                wanted = outbox.send(report).is_err();
                REPORTED.store(true, SeqCst);
                window.unpark();
            }
            loop {
                match inbox.recv_timeout(rest) {
                    Ok(Message::Command(command)) => job.obey(command),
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

    const MOST_SECONDS_OF_A_FRAME: f64 = 0.06;

    /// A job under way. Dropping it cancels the job.
    pub struct Worker<J: Job> {
        job: J,
        busy: bool,
        /// When it last gave way.
        rested: f64,
    }

    impl<J: Job> Worker<J> {
        pub fn start(job: J) -> Self {
            Self { job, busy: true, rested: now() }
        }

        pub fn send(&mut self, command: J::Command) {
            self.job.obey(command);
            self.busy = true;
        }

        /// Works for a moment, and reports. Call it every frame.
        pub fn poll(&mut self) -> Option<J::Report> {
            let until = now() + ((now() - self.rested) / 2.0).clamp(J::SECONDS_OF_A_FRAME, MOST_SECONDS_OF_A_FRAME);
            let mut rest = self.job.work();
            while rest.is_zero() && now() < until {
                rest = self.job.work();
            }
            (self.busy, self.rested) = (rest != IDLE, now());
            self.job.report()
        }

        /// Asks for another frame while there is work left. Call it after the frame's last command.
        pub fn keep_going(&self, ctx: &egui::Context) {
            if self.busy {
                ctx.request_repaint();
            }
        }
    }
}
