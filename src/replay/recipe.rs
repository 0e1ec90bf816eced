//! A run without its state, as links, lesson pages and the window's kept runs store it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::journal::{Journaled, other_release};
use super::replaying::Replay;
use crate::config::{Entry, World};
use crate::error::{Error, Result};
use crate::sim::{ENGINE_REVISION, Run};

/// An origin, a journal and a tick. The aliases are the names under which the first release kept runs.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Recipe {
    /// The revision of the engine that ran it.
    engine: u32,
    /// The origin, as [`World::to_stored`] gives it.
    #[serde(alias = "origin")]
    world: Arc<str>,
    pub journal: Arc<[Entry]>,
    #[serde(alias = "end")]
    pub tick: u64,
}

impl Recipe {
    /// Of a run that this release has made.
    pub fn new(stored_origin: Arc<str>, journal: Arc<[Entry]>, tick: u64) -> Self {
        Self { engine: ENGINE_REVISION, world: stored_origin, journal, tick }
    }

    pub fn of(run: &Run) -> Result<Self> {
        run.check_replayable()?;
        Ok(Self::new(run.origin().to_stored().into(), run.copy_of_journal(), run.tick()))
    }

    /// The world at tick 0, which can name no file. It fails if this release cannot follow the recipe.
    pub fn origin(&self) -> Result<World> {
        if self.engine != ENGINE_REVISION {
            return Err(other_release());
        } else if !self.journal.iter().map(|entry| entry.tick).chain([self.tick]).is_sorted() {
            return Err(Error::input("its journal is out of order"));
        }
        World::from_stored(&self.world)
    }

    pub fn replay(&self) -> Result<Replay> {
        Ok(Replay::new(Run::new(self.origin()?)?, self.journal.clone(), self.tick))
    }
}
