//! One thing that a lesson asks a student to do.

use serde::Deserialize;

use crate::config::{Setting, World};
use crate::error::{Error, Result};

/// With any key beside its text, it has a button that does it.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub text: String,
    /// Whether it begins with a new population in the lesson's world.
    #[serde(default)]
    pub restart: bool,
    /// As `--set`: for the new population, or else for the living one.
    #[serde(default)]
    pub set: Vec<String>,
    /// The world then runs for so long, and pauses.
    pub ticks: Option<u64>,
    /// The chart to watch, as `opening.chart` names it.
    pub chart: Option<String>,
    /// Whether the ticks pass out of sight, so that she sees only what they have led to.
    #[serde(default)]
    pub unseen: bool,
    /// The page of the history of life to open.
    pub history: Option<HistoryPage>,
}

/// A page of the window's history of life.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HistoryPage {
    #[default]
    Tree,
    News,
    Guide,
    Compare,
    Web,
}

impl Step {
    pub fn has_action(&self) -> bool {
        self.restart || !self.set.is_empty() || self.ticks.is_some() || self.chart.is_some() || self.history.is_some()
    }

    pub fn settings(&self, world: &World) -> Result<Vec<Setting>> {
        self.set.iter().map(|text| world.setting(text)).collect()
    }

    /// A world that opens with this step's chart, if it names one.
    pub fn with_chart(&self, world: &World) -> Result<World> {
        world.set(self.chart.iter().map(|chart| format!("opening.chart={chart}")))
    }

    pub(super) fn check(&self, world: &World) -> Result<()> {
        self.with_chart(world)?;
        if self.unseen && !(self.restart && self.ticks.is_some()) {
            return Err(Error::input("an unseen step needs restart = true, and ticks"));
        }
        let settings = self.settings(world)?;
        match settings.iter().find(|setting| !self.restart && !setting.path.key.live) {
            Some(fixed) => {
                Err(Error::input(format!("{} cannot change in a living world; add restart = true", fixed.path)))
            }
            None => world.with(&settings).map(drop),
        }
    }
}
