//! What the window can ask of the runner.

use std::path::PathBuf;

use super::frame::ViewOptions;
use crate::config::{Edit, World};
use crate::hex::Cell;
use crate::window::export::Export;
use crate::window::world_text::{GeneChange, WorldText};

pub enum Command {
    Show(Box<ViewOptions>),
    /// In ticks a second; 0 pauses.
    Speed(f64),
    /// Another speed, unless the run is paused. It may just have halted, which the window has yet to learn.
    SpeedIfRunning(f64),
    Step,
    Back,
    Seek(u64),
    /// As `Seek`, but it also goes beyond the furthest tick, until a `Speed` stops it.
    RunTo(u64),
    Edit(Edit),
    ChangeGene(Box<GeneChange>),
    /// Takes a critter as a hunter would, if it is still alive.
    Catch(u64),
    ChangeProps(Box<Loaded>),
    /// From the run's text, or from one that has been typed.
    Reinitialize(Option<Box<Loaded>>),
    Undo,
    /// Undoes the last change that the chart marks, and all after it.
    UndoMarked,
    Redo,
    /// Moves a critter, wherever it has got to by now.
    Carry {
        id: u64,
        to: Cell,
    },
    /// Pauses, and watches a critter.
    Watch(u64),
    /// The same for one that was seen at a tick. If it has died since, the run goes back to that tick.
    WatchSeen {
        id: u64,
        tick: u64,
    },
    /// Watches the critter that is nearest to a cell, within so many cells, of those that are not watched yet.
    WatchNear(Cell, u16),
    Unwatch(u64),
    /// Writes a file of the moment that is shown. A save also holds what has been `typed` and not applied.
    Write {
        export: Export,
        path: PathBuf,
        typed: Option<String>,
    },
    /// Asks for critters for the freezer, from a world of that name.
    Freeze {
        target: FreezeTarget,
        world_name: String,
    },
    /// Asks for a copy of the moment that is shown.
    Fork,
    /// The same, for a lesson.
    Copy,
    /// Pauses when so many more ticks have run.
    PauseAfter(u64),
    /// Asks for what a link to the moment that is shown would hold.
    Moment,
    /// Pauses and frees memory, when another run takes the window.
    Shelve,
}

/// A world file to take the place of the run's text.
pub struct Loaded {
    pub text: WorldText,
    /// The file as it was last read. Without it, the file was made by editing the run's own text.
    pub before: Option<World>,
    /// Whether its text differs from that, if only in a comment.
    pub is_edited: bool,
}

pub enum FreezeTarget {
    /// By its id.
    Critter(u64),
    /// The living of a species.
    Population(usize),
}

impl Command {
    /// Whether it is meant for the moment that is shown, and so has to wait until that has been wound to.
    pub(super) fn needs_the_moment(&self) -> bool {
        use Command::{Back, Redo, RunTo, Seek, Shelve, Show, Speed, SpeedIfRunning, Undo, Unwatch};
        !matches!(
            self,
            Show(_) | Speed(_) | SpeedIfRunning(_) | Back | Seek(_) | RunTo(_) | Undo | Redo | Unwatch(_) | Shelve
        )
    }
}
