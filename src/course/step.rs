//! One thing that a lesson asks a student to do.

use serde::Deserialize;

use crate::config::{Setting, World};
use crate::error::{Error, Result};

/// With `restart`, `set` or `ticks`, it has a button that does it.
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
}

impl Step {
    pub fn has_action(&self) -> bool {
        self.restart || !self.set.is_empty() || self.ticks.is_some()
    }

    pub fn settings(&self, world: &World) -> Result<Vec<Setting>> {
        self.set.iter().map(|text| world.setting(text)).collect()
    }

    pub(super) fn check(&self, world: &World) -> Result<()> {
        self.chart.iter().try_for_each(|chart| world.setting(&format!("opening.chart={chart}")).map(drop))?;
        let settings = self.settings(world)?;
        match settings.iter().find(|setting| !self.restart && !setting.path.key.live) {
            Some(fixed) => {
                Err(Error::input(format!("{} cannot change in a living world; add restart = true", fixed.path)))
            }
            None => world.with(&settings).map(drop),
        }
    }
}
