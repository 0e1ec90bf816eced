//! For tests that have not yet moved to [`Replay`].
#![cfg(test)]

use super::Replay;
use super::journal::Journaled;
use crate::error::Result;

pub(crate) fn replay<T: Journaled>(saved: &T, progress: impl FnMut(u64)) -> Result<T> {
    replay_until(saved, saved.time(), progress)
}

pub(crate) fn replay_until<T: Journaled>(saved: &T, time: u64, _: impl FnMut(u64)) -> Result<T> {
    Replay::of(saved)?.until(time).finish(&())
}
