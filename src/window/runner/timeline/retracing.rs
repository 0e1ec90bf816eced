//! What a moment lacks of its descent, as one from a save does, is found by replaying from the last snapshot that has it.

use super::rewinding::Timeline;
use crate::error::Result;
use crate::sim::Run;

/// With more than one, a replay gains on a run that goes on.
const TICKS_A_CALL: u32 = 4;

impl Timeline {
    /// Does a little of any replay that the moment needs, and says whether it did.
    pub fn trace(&mut self) -> Result<bool> {
        self.tracing.check_size(&self.run);
        if self.tracing.obstacle.is_some() {
            self.run.forget_descent();
            return Ok(self.tracing.replay.take().is_some());
        } else if !self.tracing.wants_genealogy {
            self.run.forget_genealogy();
        }
        if self.tracing.is_satisfied_by(&self.run) {
            return Ok(self.tracing.replay.take().is_some());
        } else if !self.run.is_replayable() {
            self.tracing.obstacle = Some("Descent is off: this run began in a release that runs differently.".into());
            return Ok(true);
        }
        let under_way = self.tracing.replay.take().filter(|replay| self.tracing.is_satisfied_by(replay));
        let replay = under_way.map_or_else(|| self.start_of_replay(), Ok).and_then(|replay| self.go_on_with(replay));
        replay.inspect_err(|why| self.tracing.obstacle = Some(format!("Descent is off: {why}"))).map(|()| true)
    }

    fn start_of_replay(&mut self) -> Result<Box<Run>> {
        let mut earlier = self.snapshots.range(..=self.run.tick()).rev().map(|(_, snapshot)| snapshot);
        let snapshot = earlier.find(|snapshot| self.tracing.is_satisfied_by(snapshot)).cloned();
        snapshot.map_or_else(|| self.origin(), Ok).map(Box::new)
    }

    fn go_on_with(&mut self, mut replay: Box<Run>) -> Result<()> {
        for _ in 0..TICKS_A_CALL {
            replay.follow(self.run.journal())?;
            self.tracing.check_size(&replay);
            if self.tracing.obstacle.is_some() {
                return Ok(());
            } else if replay.tick() == self.run.tick() {
                self.run.take_descent_from(*replay);
                return Ok(());
            }
            replay.step();
            if self.is_snapshot_due(&replay) {
                self.keep_snapshot(*replay.clone());
            }
        }
        self.tracing.replay = Some(replay);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::tracing::MOST_TRACED;
    use super::*;
    use crate::config::{Edit, Thing, World};
    use crate::hex::Cell;

    fn nursery() -> Run {
        Run::new(World::built_in("nursery").unwrap()).unwrap()
    }

    /// Paints a founder at tick 50, and goes on to tick 200.
    fn lived(mut run: Run) -> Run {
        run.advance(50);
        run.edit(Edit::Paint { cells: (0..5).map(|x| Cell::new(x, 3)).collect(), brush: Thing::Critter(0) }).unwrap();
        run.advance(150);
        run
    }

    fn traced(timeline: &mut Timeline, tick: u64) -> &Run {
        while !timeline.approach(tick).unwrap() {}
        while timeline.trace().unwrap() {}
        timeline.run()
    }

    #[test]
    fn a_save_gets_the_descent_that_following_from_the_start_gives() {
        let mut followed = nursery();
        followed.follow_families().unwrap();
        followed.keep_genealogy().unwrap();
        let followed = lived(followed);
        let mut timeline = Timeline::new(lived(nursery()), 64 << 20);
        let run = traced(&mut timeline, 200);
        assert_eq!(run.families().unwrap().founders(), followed.families().unwrap().founders());
        assert!(
            run.history().points().iter().map(|at| &at.shares).eq(followed
                .history()
                .points()
                .iter()
                .map(|at| &at.shares))
        );
        assert!(!run.has_genealogy());

        timeline.tracing.wants_genealogy = true;
        let earlier = traced(&mut timeline, 70);
        assert_eq!(earlier.genealogy(0).unwrap().tree(9).leaves, earlier.critters().count());
        assert_eq!(traced(&mut timeline, 200).genealogy(0).unwrap().tree(9), followed.genealogy(0).unwrap().tree(9));
        timeline.tracing.wants_genealogy = false;
        assert!(!traced(&mut timeline, 200).has_genealogy());
    }

    #[test]
    fn a_change_in_the_past_during_a_replay_gives_the_new_futures_descent() {
        let mut timeline = Timeline::new(lived(nursery()), 64 << 20);
        (0..30).for_each(|_| assert!(timeline.trace().unwrap()));
        timeline.tracing.wants_genealogy = true;
        (0..30).for_each(|_| assert!(timeline.trace().unwrap()));
        while !timeline.approach(10).unwrap() {}
        let _ = timeline.change(|run| run.set(["mate_cost=-9"])).unwrap();
        (0..140).for_each(|_| drop(timeline.step(&[]).unwrap()));

        let mut direct = nursery();
        direct.follow_families().unwrap();
        direct.keep_genealogy().unwrap();
        direct.advance(10);
        let _ = direct.set(["mate_cost=-9"]).unwrap();
        direct.advance(140);
        assert_eq!(traced(&mut timeline, 150).genealogy(0).unwrap().tree(0), direct.genealogy(0).unwrap().tree(0));
    }

    #[test]
    fn past_the_stated_size_it_is_off_and_says_so() {
        for (count, is_on) in [(MOST_TRACED, true), (MOST_TRACED + 1, false)] {
            let world = format!("world = {{ width = 200, height = 200 }}\ncritters.count = {count}");
            let mut timeline = Timeline::new(Run::new(world.parse().unwrap()).unwrap(), 64 << 20);
            assert_eq!(traced(&mut timeline, 0).families().is_some(), is_on);
            assert_eq!(timeline.tracing.obstacle.is_some_and(|why| why.contains("30,000 critters")), !is_on);
        }
    }
}
