//! Checking a saved run or breeding by making it again from its origin and its journal.

use super::journal::Journaled;
use crate::error::{Error, Result};

/// What the origin and journal of `saved` lead to. `progress` hears of each tick or generation.
///
/// # Errors
/// If another release made it, or its journal cannot be followed.
pub fn replay<T: Journaled>(saved: &T, progress: impl FnMut(u64)) -> Result<T> {
    if !saved.is_replayable() {
        return Err(Error::input(format!(
            "this save was made, wholly or in part, by a release that runs differently from this one ({}), so a \
             replay here proves nothing; verify it with the release that made it",
            env!("CARGO_PKG_VERSION")
        )));
    }
    replay_until(saved, saved.time(), progress)
}

/// The same, up to an earlier `time`, and whichever release made it.
pub fn replay_until<T: Journaled>(saved: &T, time: u64, mut progress: impl FnMut(u64)) -> Result<T> {
    let mut replayed = saved.at_origin()?;
    loop {
        let now = replayed.time();
        replayed
            .follow_journal_of(saved)
            .map_err(|error| error.within(format_args!("its journal cannot be followed at {} {now}", T::TIME_UNIT)))?;
        if now >= time.min(saved.time()) {
            return Ok(replayed);
        }
        replayed.step_once();
        progress(replayed.time());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::Genome;
    use crate::config::{Thing, World};
    use crate::hex::Cell;
    use crate::sim::{Edit, Run, Switch};

    #[test]
    fn what_is_done_by_hand_is_replayed_and_listed() {
        let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
        run.advance(10);
        let critter = run.critters().find(|critter| critter.at.y > 0).unwrap();
        for edit in [
            Edit::Paint { cells: vec![Cell::new(0, 0), Cell::new(1, 0)], brush: Thing::Empty },
            Edit::Drag { from: critter.at, to: Cell::new(0, 0) },
            Edit::Genome { id: critter.id, genome: Genome::perfect(2).into() },
        ] {
            run.edit(edit).unwrap();
        }
        run.advance(10);
        run.edit(Edit::Switch(Switch::DecideRandomly, true)).unwrap();
        assert_eq!(run.discrepancy(&replay(&run, |_| {}).unwrap()), None);
        let listed: Vec<_> = run.interventions().iter().map(|one| (one.at, one.what.ends_with("by hand"))).collect();
        assert_eq!(listed, [(10, true), (10, true), (10, true), (20, false)]);
    }
}
