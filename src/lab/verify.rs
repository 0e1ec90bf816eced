//! Checking a saved run by making it again from its origin and its journal.

use crate::error::{Error, Result};
use crate::sim::Run;

pub fn other_release() -> Error {
    Error::input(format!(
        "this save was made, wholly or in part, by a release that runs differently from this one ({}), so a replay \
         here proves nothing; verify it with the release that made it",
        env!("CARGO_PKG_VERSION")
    ))
}

/// The run that the origin and journal of `saved` lead to. `progress` hears of each tick.
pub fn replay(saved: &Run, progress: impl Fn(u64)) -> Result<Run> {
    if !saved.is_replayable() {
        return Err(other_release());
    }
    let mut run = Run::new(saved.origin().clone())?;
    loop {
        run.follow(saved.journal())
            .map_err(|error| error.within(format_args!("its journal cannot be followed at tick {}", run.tick())))?;
        if run.tick() == saved.tick() {
            return Ok(run);
        }
        run.step();
        progress(run.tick());
    }
}

/// What a save claims that its replay does not bear out. The hash covers the state alone, but
/// people also read the values, the charts and the stages.
pub fn discrepancy(saved: &Run, replayed: &Run) -> Option<&'static str> {
    let points = |run: &Run| run.history().points().iter().map(|point| point.species.clone()).collect::<Vec<_>>();
    let stages = |run: &Run| run.stages().iter().map(|stage| (stage.from, stage.species.clone())).collect::<Vec<_>>();
    let [claimed, found] = [saved, replayed].map(Run::world);
    if saved.state_hash() != replayed.state_hash() {
        Some("state")
    } else if !claimed.differences(found).is_empty()
        || (claimed.seed(), claimed.schedule()) != (found.seed(), found.schedule())
    {
        Some("values")
    } else if points(saved) != points(replayed) || stages(saved) != stages(replayed) {
        Some("history")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::brain::Genome;
    use crate::config::{Thing, World};
    use crate::hex::Cell;
    use crate::lab::journal::interventions;
    use crate::sim::{Edit, Switch};

    #[test]
    fn what_is_done_by_hand_is_replayed_and_listed() {
        let mut run = Run::new(World::built_in("nursery").unwrap()).unwrap();
        run.advance(10);
        let critter = run.critters().find(|critter| critter.at.y > 0).unwrap();
        for edit in [
            Edit::Paint { cells: vec![Cell::new(0, 0), Cell::new(1, 0)], brush: Thing::Empty },
            Edit::Drag { from: critter.at, to: Cell::new(0, 0) },
            Edit::Genome { id: critter.id, genome: Genome::perfect(2) },
        ] {
            run.edit(edit).unwrap();
        }
        run.advance(10);
        run.edit(Edit::Switch(Switch::DecideRandomly, true)).unwrap();
        assert_eq!(discrepancy(&run, &replay(&run, |_| {}).unwrap()), None);
        let listed: Vec<_> = interventions(&run).iter().map(|one| (one.at, one.what.ends_with("by hand"))).collect();
        assert_eq!(listed, [(10, true), (10, true), (10, true), (20, false)]);
    }
}
