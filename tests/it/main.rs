//! Hexarium as its users meet it: through the library's facade and the command.

mod critter_worlds;
mod kit;
