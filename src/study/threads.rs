//! Numbered pieces of work, shared among the threads of the current pool.
//!
//! Rayon is given the work as a trait object, so that its iterators are compiled once and not for each caller.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

type Work<'a> = &'a (dyn Fn(usize) -> Option<()> + Sync);

/// What `work` gives for each number below `count`, in order. After a `None` no more is begun, and that is the result.
pub fn map<T: Send>(count: usize, work: impl Fn(usize) -> Option<T> + Sync) -> Option<Vec<T>> {
    fn share(count: usize, work: Work) -> Option<()> {
        (0..count).into_par_iter().try_for_each(work)
    }
    gather(count, work, share)
}

/// As [`map`], but the pieces are begun in order, so that those which are finished early are a fair sample.
pub fn map_in_turn<T: Send>(count: usize, work: impl Fn(usize) -> Option<T> + Sync) -> Option<Vec<T>> {
    fn share(count: usize, work: Work) -> Option<()> {
        (0..count).par_bridge().try_for_each(work)
    }
    gather(count, work, share)
}

fn gather<T: Send>(
    count: usize,
    work: impl Fn(usize) -> Option<T> + Sync,
    share: fn(usize, Work) -> Option<()>,
) -> Option<Vec<T>> {
    let results: Vec<_> = (0..count).map(|_| Mutex::new(None)).collect();
    share(count, &|number| {
        let result = work(number)?;
        *results[number].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
        Some(())
    })?;
    results.into_iter().map(|result| result.into_inner().unwrap_or_else(PoisonError::into_inner)).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    #[test]
    fn results_come_in_order() {
        let squares = Some((0..500).map(|number| number * number).collect());
        assert_eq!(map(500, |number| Some(number * number)), squares);
        assert_eq!(map_in_turn(500, |number| Some(number * number)), squares);
    }

    #[test]
    fn work_that_gives_up_stops_the_rest() {
        let begun = AtomicUsize::new(0);
        let work = |_| (begun.fetch_add(1, Relaxed) < 10).then_some(());
        assert_eq!((map(100_000, work), map_in_turn(100_000, work)), (None, None));
        assert!(begun.into_inner() < 10_000);
    }
}
