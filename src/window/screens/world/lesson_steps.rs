//! What a lesson asks of the run beside it.

use super::Session;
use super::toolbar::Speed;
use crate::course::Step;
use crate::error::Result;
use crate::sim::Edit;
use crate::window::runner::Command;

/// The longest that a step's ticks should take. It is long enough to watch them.
const STEP_SECONDS: f64 = 12.0;

impl Session {
    /// Does all of a step but its restart, which has made this session if there is one.
    pub fn do_step(&mut self, step: &Step) -> Result<()> {
        if !step.restart && !step.set.is_empty() {
            self.runner.send(Command::Edit(Edit::Set(step.settings(&self.frame.world)?)));
        }
        if let Some(ticks) = step.ticks {
            self.runner.send(Command::PauseAfter(ticks));
            self.outlook.speed = Speed::at_least(ticks as f64 / STEP_SECONDS);
            self.set_running(true);
        }
        Ok(())
    }

    /// Has a copy of the moment that is shown put into the shell, which may take some frames.
    pub fn ask_for_copy(&mut self) {
        self.runner.send(Command::Copy);
    }
}
