//! Long work that is written once, and done either on all threads or a tick at a time on one.
//!
//! The work is an `async` function, which awaits [`Pacer::pause`] after every tick. That is the only use of `async`
//! here: it lets a browser, which gives us no threads, leave a search in the middle and come back to it.

use std::future::{pending, poll_fn};
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, Waker};

use rayon::prelude::*;

/// Clones are cancelled together.
#[derive(Clone, Default)]
pub struct Pacer {
    is_stepwise: bool,
    is_cancelled: Arc<AtomicBool>,
}

impl Pacer {
    /// One [`advance`] does all the work, on the current thread pool, unless it is cancelled.
    pub fn on_threads() -> Self {
        Self::default()
    }

    /// Each [`advance`] does one tick.
    pub fn stepwise() -> Self {
        Self { is_stepwise: true, ..Self::default() }
    }

    /// Does work that nothing can cancel, on the current thread pool.
    pub fn finish<T>(work: impl AsyncFnOnce(&Self) -> T) -> T {
        advance(pin!(work(&Self::on_threads()))).expect("only a cancelled or stepwise pacer pauses")
    }

    /// The work gets no further than its next pause.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub async fn pause(&self) {
        let mut must_wait = self.is_stepwise;
        poll_fn(|_| match std::mem::take(&mut must_wait) || self.is_cancelled.load(Relaxed) {
            true => Poll::Pending,
            false => Poll::Ready(()),
        })
        .await;
    }

    /// The results of `work` for the numbers below `count`, in order.
    pub async fn each<T: Send, F: Future<Output = T>>(&self, count: usize, work: impl Fn(usize) -> F + Sync) -> Vec<T> {
        if self.is_stepwise {
            let mut results = Vec::new();
            for number in 0..count {
                results.push(work(number).await);
            }
            return results;
        }
        // A bridge hands out the numbers in order, so what is finished early is a fair sample.
        let numbers = (0..count).take_while(|_| !self.is_cancelled.load(Relaxed)).par_bridge();
        let mut results: Vec<_> = numbers.filter_map(|number| Some((number, advance(pin!(work(number)))?))).collect();
        if results.len() < count {
            return pending().await;
        }
        results.sort_by_key(|&(number, _)| number);
        results.into_iter().map(|(_, result)| result).collect()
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

    async fn squares(pacer: &Pacer) -> Vec<usize> {
        let square = |number| async move {
            pacer.pause().await;
            number * number
        };
        pacer.each(4, square).await
    }

    #[test]
    fn stepwise_work_stops_at_each_pause_and_gives_what_threads_give() {
        let pacer = Pacer::stepwise();
        let mut work = pin!(squares(&pacer));
        assert!((0..4).all(|_| advance(work.as_mut()).is_none()));
        assert_eq!(advance(work), Some(vec![0, 1, 4, 9]));
        assert_eq!(Pacer::finish(squares), [0, 1, 4, 9]);
    }

    #[test]
    fn cancelled_work_never_ends() {
        for pacer in [Pacer::stepwise(), Pacer::on_threads()] {
            pacer.cancel();
            let mut work = pin!(squares(&pacer));
            assert!((0..10).all(|_| advance(work.as_mut()).is_none()));
        }
    }
}
