//! The maze chase: a team of ghosts, each steered by a program, hunts runners through a hex maze.

mod game;
mod maze;
mod program;
mod program_text;
mod runner;

pub(crate) use game::{FRESH_TRAIL, Game, Round};
pub(crate) use maze::CellIndex;
pub(crate) use program::{Language, Program};
