//! How much of descent the window follows.
//!
//! Families are always followed. The genealogy slows a run severalfold, so it is kept only while a view needs it.

use crate::brain::Shape;
use crate::sim::Run;
use crate::window::widgets::controls::grouped;

/// Descent is followed of at most this many classic genomes, or as many bits in longer ones.
/// With their genealogy, each takes about 13 kB.
pub const MOST_TRACED: u64 = 30_000;

#[derive(Default)]
pub struct Tracing {
    pub wants_genealogy: bool,
    /// A run on its way to the moment that is shown.
    pub(super) replay: Option<Box<Run>>,
    /// Why descent is not followed. Once there is a reason it stays, so that a world near the limit is not replayed
    /// again and again.
    pub obstacle: Option<String>,
}

impl Tracing {
    /// The tick that the replay has reached, while there is one.
    pub fn progress(&self) -> Option<u64> {
        self.replay.as_ref().map(|replay| replay.tick())
    }

    pub(super) fn is_satisfied_by(&self, run: &Run) -> bool {
        let has_families = run.families().is_some_and(|families| families.since() == 0);
        has_families && (run.has_genealogy() || !self.wants_genealogy)
    }

    /// Switches on what is wanted in a run that is at its origin.
    pub(super) fn begin(&mut self, run: &mut Run) {
        self.check_size(run);
        if self.obstacle.is_none() {
            let begun =
                run.follow_families().and_then(|()| if self.wants_genealogy { run.keep_genealogy() } else { Ok(()) });
            self.obstacle = begun.err().map(|why| format!("Descent is off: {why}."));
        }
    }

    pub(super) fn check_size(&mut self, run: &Run) {
        let species = run.world().species().iter().zip(&run.census().species).filter(|(one, _)| one.has_genome());
        let bits = species.map(|(one, now)| u64::from(now.population) * one.genome_shape().bits() as u64);
        if self.obstacle.is_none() && bits.sum::<u64>() > MOST_TRACED * Shape::CLASSIC.bits() as u64 {
            self.obstacle = Some(format!(
                "Descent is off: the window follows it up to {} critters, or fewer with long genomes. \
                 For larger worlds, name families in the world file, or use `hexarium ancestry`.",
                grouped(MOST_TRACED)
            ));
        }
    }
}
