//! Long work that is written once, and done either on all threads or a tick at a time on one.
//!
//! The work is an `async` function, which awaits [`Pacer::pause`] after every tick. That is the only use of `async`
//! here: it lets a page that cannot start Web Workers leave a search in the middle and come back to it. Progress,
//! warnings and the wish to stop all pass through the pacer's [`Monitor`].

use std::future::{pending, poll_fn};
use std::pin::{Pin, pin};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::task::{Context, Poll, Waker};

use super::threads;
use crate::error::{Error, Result};
use crate::monitor::Monitor;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// One [`advance`] does all the work, on the current thread pool, unless it is stopped.
    OnThreads,
    /// Each [`advance`] does one tick.
    Stepwise,
    /// No tick is run. An experiment is only planned, to find what is wrong with it.
    CheckOnly,
}

pub struct Pacer<'a> {
    pub monitor: &'a dyn Monitor,
    pub mode: Mode,
    warnings: Mutex<Vec<String>>,
}

impl<'a> Pacer<'a> {
    pub fn new(monitor: &'a dyn Monitor, mode: Mode) -> Self {
        Self { monitor, mode, warnings: Mutex::default() }
    }

    /// For work that is done on the current thread pool.
    pub fn on_threads(monitor: &'a dyn Monitor) -> Self {
        Self::new(monitor, Mode::OnThreads)
    }

    /// Does all of some work that has such a pacer. It fails if the monitor stops it.
    ///
    /// It takes no `async` closure, since one that needs a run to be `Sync` sends the optimising compiler into a cycle.
    pub fn finish<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
        advance(pin!(work)).unwrap_or_else(|| Err(Error::stopped()))
    }

    /// Passes on each warning once.
    pub fn warn(&self, warnings: impl IntoIterator<Item = String>) {
        let mut known = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        for warning in warnings {
            if !known.contains(&warning) {
                self.monitor.warn(&warning);
                known.push(warning);
            }
        }
    }

    pub fn warnings(&self) -> Vec<String> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// Work that is stopped gets no further than this.
    pub async fn pause(&self) {
        let mut must_wait = self.mode == Mode::Stepwise;
        poll_fn(|_| match std::mem::take(&mut must_wait) || self.monitor.should_stop() {
            true => Poll::Pending,
            false => Poll::Ready(()),
        })
        .await;
    }

    /// The results of `work` for the numbers below `count`, in order.
    pub async fn each<T: Send, F: Future<Output = T>>(&self, count: usize, work: impl Fn(usize) -> F + Sync) -> Vec<T> {
        if self.mode == Mode::Stepwise {
            let mut results = Vec::new();
            for number in 0..count {
                results.push(work(number).await);
            }
            return results;
        }
        let unless_stopped = |number| if self.monitor.should_stop() { None } else { advance(pin!(work(number))) };
        match threads::map_in_turn(count, unless_stopped) {
            Some(results) => results,
            None => pending().await,
        }
    }

    /// Does `work` for the numbers below `count`, which the monitor hears of as so many `unit`. After a failure no more
    /// is begun.
    pub async fn count_through<F: Future<Output = Result<()>>>(
        &self,
        count: usize,
        unit: &'static str,
        work: impl Fn(usize) -> F + Sync,
    ) -> Result<()> {
        self.monitor.begin(unit);
        self.monitor.progress(0, count as u64);
        let (work, done, has_failed) = (&work, &AtomicU64::new(0), &AtomicBool::new(false));
        let counted = |number| async move {
            if has_failed.load(Relaxed) {
                return None;
            }
            let failure = work(number).await.err();
            match failure {
                Some(_) => has_failed.store(true, Relaxed),
                None => self.monitor.progress(done.fetch_add(1, Relaxed) + 1, count as u64),
            }
            failure.map(Box::new)
        };
        self.each(count, counted).await.into_iter().flatten().next().map_or(Ok(()), |failure| Err(*failure))
    }
}

/// Goes on with some work until it pauses, or gives its result.
pub fn advance<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn squares(pacer: &Pacer<'_>) -> Vec<usize> {
        let square = |number| async move {
            pacer.pause().await;
            number * number
        };
        pacer.each(4, square).await
    }

    #[test]
    fn stepwise_work_stops_at_each_pause_and_gives_what_threads_give() {
        let pacer = Pacer::new(&(), Mode::Stepwise);
        let mut work = pin!(squares(&pacer));
        assert!((0..4).all(|_| advance(work.as_mut()).is_none()));
        assert_eq!(advance(work), Some(vec![0, 1, 4, 9]));
        assert_eq!(Pacer::finish(async { Ok(squares(&Pacer::on_threads(&())).await) }), Ok(vec![0, 1, 4, 9]));
    }

    #[test]
    fn work_that_is_stopped_never_ends() {
        struct Stopping;
        impl Monitor for Stopping {
            fn should_stop(&self) -> bool {
                true
            }
        }
        for mode in [Mode::Stepwise, Mode::OnThreads] {
            let pacer = Pacer::new(&Stopping, mode);
            let mut work = pin!(squares(&pacer));
            assert!((0..10).all(|_| advance(work.as_mut()).is_none()));
        }
    }
}
