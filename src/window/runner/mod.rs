//! The run behind the window. It takes commands and gives frames, so no tick holds up a control.

mod catches;
mod change;
mod chart_gaps;
mod command;
mod descent;
mod editing;
mod encounters;
mod frame;
mod framing;
mod starved_regions;
mod state;
mod taxa;
#[cfg(test)]
mod tests;
mod timeline;
mod watch;
mod working;

pub use command::{Command, FreezeTarget, Loaded};
pub use descent::{Descent, DescentWants, LivingTree};
pub use frame::{Bar, Frame, Reply, Strengths, ViewOptions};
#[cfg(test)]
pub use starved_regions::find as starved_regions;
pub use state::{Resumption, Runner};
pub use taxa::TaxaOptions;
pub use timeline::{Abandoned, BUDGET_MIB, OTHER_RELEASE};
pub use watch::{Watch, WatchedTurn};
