//! Sharing work among threads.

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
