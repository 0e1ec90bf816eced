//! Filling the gaps in the open chart, such as a save from the command line has, by replaying the run beside it.

use super::timeline::Timeline;
use crate::error::Result;
use crate::measure::backfill::Backfill;

#[derive(Default)]
pub struct ChartGaps {
    backfill: Option<Backfill>,
    /// The revision of the journal in which gaps were last looked for, while they have been wanted filled.
    revision: Option<u64>,
}

impl ChartGaps {
    /// Replays one tick if there are gaps to fill, and says whether it did.
    pub fn fill_a_little(&mut self, timeline: &mut Timeline, is_wanted: bool) -> Result<bool> {
        let revision = Some(timeline.revision);
        let Some(run) = timeline.furthest_mut().filter(|_| is_wanted) else {
            *self = Self::default();
            return Ok(false);
        };
        if self.revision != revision {
            *self = Self { backfill: Backfill::of(run), revision };
        }
        let Some(mut backfill) = self.backfill.take() else { return Ok(false) };
        self.backfill = (!backfill.step(run)?).then_some(backfill);
        Ok(true)
    }
}
