//! Sharing work among threads.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

/// Does a piece of work for each item: on all threads if `threads` is over 1.
#[inline]
pub fn each<T: Send>(threads: usize, items: impl Iterator<Item = T>, work: impl Fn(T) + Sync + Send) {
    if threads > 1 {
        items.collect::<Vec<T>>().into_par_iter().for_each(work);
    } else {
        items.for_each(work);
    }
}

/// Does `work` on one thread of the pool, while up to `helpers` others look for its jobs rather than sleep between
/// them. It is for a program that has the pool to itself.
pub fn with_helpers_awake(helpers: usize, work: impl FnOnce() + Send) {
    struct Finish<'a>(&'a AtomicBool);
    impl Drop for Finish<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }
    let (work, is_finished) = (std::sync::Mutex::new(Some(work)), AtomicBool::new(false));
    rayon::broadcast(|thread| {
        if thread.index() == 0 {
            // It releases the helpers after a panic too.
            let _finish = Finish(&is_finished);
            work.lock().ok().and_then(|mut work| work.take()).into_iter().for_each(|work| work());
        }
        while thread.index() <= helpers && !is_finished.load(Relaxed) {
            if rayon::yield_now() != Some(rayon::Yield::Executed) {
                std::thread::yield_now();
            }
        }
    });
}
