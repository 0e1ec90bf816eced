//! Making a frame of the moment that is shown.

use super::change;
use super::descent::Descent;
use super::frame::{Frame, Strengths};
use super::state::Runner;
use crate::measure::living::Living;
use crate::picture::map::scene::Scene;
use crate::study::explain::Critters;

/// Up to this size, a pass over the whole world is too quick to notice.
const SMALL_BYTES: u64 = 8 << 20;

impl Runner {
    pub fn frame(&mut self) -> Frame {
        let at_leisure = self.is_still() && self.timeline.run().bytes_without_descent() < SMALL_BYTES;
        if at_leisure {
            self.timeline.measure();
        }
        let is_still = self.is_still();
        let (text, journal, descent) = (
            self.text(),
            self.timeline.journal().clone(),
            Descent::of(&self.timeline, &self.wants.descent, &self.watches),
        );
        let (run, wants) = (self.timeline.run(), &self.wants);
        let species = |wanted: bool| (0..run.world().species().len()).filter(move |_| wanted);
        let states_met = match wants.consensus || !self.watches.is_empty() {
            true => self.encounters.of(run, self.timeline.revision, is_still),
            false => Vec::new(),
        };
        let colouring = &mut self.colouring;
        (colouring.tint, colouring.kin) =
            (wants.tint, self.watches.iter().rev().find_map(|watch| watch.genome.clone()));
        colouring.follow(run);
        let mut scene = Scene::of(run, &wants.view, colouring, wants.palette);
        Frame {
            taxa: self.taxa.show(&self.timeline, wants.taxa, &mut scene, wants.palette),
            tick: run.tick(),
            seed: run.seed(),
            world: run.world().clone(),
            census: run.census().clone(),
            matable: (0..run.census().species.len()).map(|species| run.matable(species)).sum(),
            foods: (0..=run.world().foods().len()).map(|food| run.food_count(food)).collect(),
            regions: run.region_populations(),
            scene,
            groups: colouring.groups.key.clone(),
            living: Living::of(run),
            text,
            descent,
            catches: self.catches.by_kind(run.journal()),
            starved: run.has_starved(),
            starved_regions: self.starved_regions.of(run, self.timeline.revision, is_still),
            blow_ups: run.blow_up_warnings(),
            state_hash: at_leisure.then(|| run.state_hash()),
            rate: self.pace.measured,
            hindrance: self.timeline.hindrance(),
            is_replayable: run.is_replayable(),
            latest: self.timeline.end(),
            history: self.timeline.history().clone(),
            old_futures: self.timeline.old_futures.clone(),
            journal,
            revision: self.timeline.revision,
            abandoned: self.timeline.abandoned.clone(),
            undo_depth: self.timeline.undo_depth(),
            last_marked_change: change::last_marked(run.journal()),
            can_redo: self.timeline.can_redo(),
            goal: self.goal,
            unsaved: self.saved != Some((self.timeline.revision, self.timeline.end())),
            bytes: run.bytes(),
            watches: self.watches.clone(),
            strengths: species(wants.strengths).map(|species| Strengths::of(run, species)).collect(),
            consensus: species(wants.consensus)
                .map(|species| Critters { species, region: wants.region }.consensus(run))
                .collect(),
            states_met,
            replies: std::mem::take(&mut self.replies),
        }
    }
}
