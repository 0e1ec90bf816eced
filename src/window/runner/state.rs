//! What the runner holds.

use std::sync::Arc;

use super::catches::Catches;
use super::chart_gaps::ChartGaps;
use super::command::Command;
use super::encounters::Encounters;
use super::frame::{Reply, ViewOptions};
use super::starved_regions::StarvedRegions;
use super::taxa::TaxaTracker;
use super::timeline::{Abandoned, BUDGET_MIB, Branch, Timeline};
use super::watch::Watch;
use crate::config::Entry;
use crate::picture::map::tint::Colouring;
use crate::sim::Run;
use crate::window::platform::clock::{Measuring, Pace, TimeBudget};
use crate::window::world_text::WorldText;

/// How a kept run gets from its origin to where it was left.
pub struct Resumption {
    pub journal: Arc<[Entry]>,
    /// The furthest tick.
    pub end: u64,
    pub abandoned: Arc<Vec<Abandoned>>,
    pub shown: u64,
    pub typed: Option<String>,
    pub unsaved: bool,
}

pub struct Runner {
    pub(super) timeline: Timeline,
    pub(super) wants: ViewOptions,
    pub(super) colouring: Colouring,
    pub(super) encounters: Encounters,
    pub(super) starved_regions: StarvedRegions,
    pub(super) chart_gaps: ChartGaps,
    pub(super) catches: Catches,
    pub(super) taxa: TaxaTracker,
    pub(super) pace: Pace,
    /// The tick that it is winding to.
    pub(super) goal: Option<u64>,
    /// Whether new ticks are to be run for that, where the goal lies beyond the furthest.
    pub(super) runs_on: bool,
    /// The tick at which running is to pause.
    pub(super) pause_at: Option<u64>,
    /// Commands that wait until it is there.
    pub(super) postponed: Vec<Command>,
    pub(super) watches: Vec<Watch>,
    pub(super) replies: Vec<Reply>,
    /// The revision and the furthest tick that need no saving.
    pub(super) saved: Option<(u64, u64)>,
    /// The text of the moment that is shown, with the revision and the number of entries that it is of.
    pub(super) text: Option<((u64, usize), Arc<WorldText>)>,
    /// Whether the last frame is out of date.
    pub(super) stale: bool,
    pub(super) framing: TimeBudget,
    pub(super) measuring: Measuring,
}

impl Runner {
    pub fn new(run: Run, wants: ViewOptions) -> Self {
        Self {
            saved: Some((0, run.tick())),
            timeline: Timeline::new(run, BUDGET_MIB << 20),
            wants,
            colouring: Colouring::default(),
            encounters: Encounters::default(),
            starved_regions: StarvedRegions::default(),
            chart_gaps: ChartGaps::default(),
            catches: Catches::default(),
            taxa: TaxaTracker::default(),
            pace: Pace::default(),
            goal: None,
            runs_on: false,
            pause_at: None,
            watches: Vec::new(),
            replies: Vec::new(),
            postponed: Vec::new(),
            text: None,
            stale: true,
            framing: TimeBudget::default(),
            measuring: Measuring::default(),
        }
    }

    /// Starts to follow descent. For a run at tick 0 that takes no replay, so that its first frame has its colours.
    pub fn begin_tracing(&mut self) {
        self.replies.extend(self.timeline.trace().err().map(Reply::Failed));
    }

    /// Replays a kept run, of which this has only the origin so far.
    pub fn resume(&mut self, Resumption { journal, end, abandoned, shown, unsaved, .. }: Resumption) {
        self.timeline.abandoned = abandoned;
        self.saved = (!unsaved).then_some((0, end));
        match self.timeline.plan(Branch { journal, end, history: None }) {
            Ok(()) => self.wind_to(shown),
            Err(error) => self.replies.push(Reply::Failed(error)),
        }
    }

    /// For a run whose start holds work that no file does.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    pub(super) fn wind_to(&mut self, tick: u64) {
        (self.goal, self.runs_on) = (Some(tick), false);
    }

    /// The world file of the moment that is shown.
    pub(super) fn text(&mut self) -> Arc<WorldText> {
        let run = self.timeline.run();
        let moment = (self.timeline.revision, run.journal().len());
        self.text.take_if(|(of, _)| *of != moment);
        self.text.get_or_insert_with(|| (moment, Arc::new(WorldText::of_run(run)))).1.clone()
    }

    pub(super) fn find_watched(&mut self) {
        self.watches.iter_mut().for_each(|watch| watch.after_jump(self.timeline.run()));
    }

    pub(super) fn halt(&mut self) {
        (self.pace, self.goal, self.stale) = (Pace::default(), None, true);
        self.replies.push(Reply::Halted);
    }

    pub(super) fn is_still(&self) -> bool {
        self.pace.is_paused() && self.goal.is_none()
    }
}
