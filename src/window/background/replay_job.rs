//! A replay from the origin, in short steps, which fills in the charts on its way.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::files::{LinkReplay, Moment, Saved};
use crate::replay::Recipe;
use crate::window::platform::clock::{Measuring, TickClock};
use crate::window::platform::worker::{IDLE, Job};

/// Seconds of replaying between looks at whether it is still wanted.
const SECONDS_AT_A_TIME: f64 = 0.004;

/// What a replay is to reach.
#[derive(Clone, Serialize, Deserialize)]
pub enum ReplayGoal {
    /// It must have the link's hash.
    Linked(Moment),
    Run(Recipe),
}

impl ReplayGoal {
    /// Its tick or generation.
    pub fn time(&self) -> u64 {
        match self {
            Self::Linked(moment) => moment.time(),
            Self::Run(recipe) => recipe.tick,
        }
    }

    fn begin(self) -> Result<LinkReplay> {
        match self {
            Self::Linked(moment) => moment.begin(),
            Self::Run(recipe) => Ok(LinkReplay::Run(recipe.replay()?.into())),
        }
    }
}

pub enum ReplayReport {
    At(u64),
    Ended(Result<Saved>),
}

pub struct ReplayJob {
    state: State,
    measuring: Measuring,
}

enum State {
    Waiting(ReplayGoal),
    Going(LinkReplay),
    Ended(Result<Saved>),
    Reported,
}

impl ReplayJob {
    pub fn new(destination: ReplayGoal) -> Self {
        Self { state: State::Waiting(destination), measuring: Measuring::default() }
    }

    /// Says whether the end is reached.
    fn replay_a_while(&mut self, replay: &mut LinkReplay) -> Result<bool> {
        let mut clock = TickClock::start();
        let until = clock.time() + SECONDS_AT_A_TIME;
        while clock.time() < until {
            if let LinkReplay::Run(replay) = replay {
                self.measuring.catch_up(&mut replay.current, clock.time());
            }
            if replay.step()? {
                return Ok(true);
            }
            clock.after_tick(if let LinkReplay::Run(replay) = replay { Some(&replay.current) } else { None });
        }
        Ok(false)
    }

    fn next_state(&mut self) -> Result<State> {
        Ok(match std::mem::replace(&mut self.state, State::Reported) {
            State::Waiting(destination) => State::Going(destination.begin()?),
            State::Going(mut replay) => match self.replay_a_while(&mut replay)? {
                true => State::Ended(Ok(replay.into_saved())),
                false => State::Going(replay),
            },
            ended => ended,
        })
    }
}

impl Job for ReplayJob {
    type Command = ();
    type Report = ReplayReport;
    // Only its progress bar moves meanwhile.
    const SECONDS_OF_A_FRAME: f64 = 0.06;

    fn obey(&mut self, (): ()) {}

    fn work(&mut self) -> Duration {
        self.state = self.next_state().unwrap_or_else(|error| State::Ended(Err(error)));
        if matches!(self.state, State::Going(_)) { Duration::ZERO } else { IDLE }
    }

    fn report(&mut self) -> Option<ReplayReport> {
        match std::mem::replace(&mut self.state, State::Reported) {
            State::Ended(saved) => Some(ReplayReport::Ended(saved)),
            other => {
                let time = if let State::Going(replay) = &other { Some(replay.time()) } else { None };
                self.state = other;
                time.map(ReplayReport::At)
            }
        }
    }
}
