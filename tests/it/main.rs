//! Hexarium as its users meet it: through the library's facade and the command.

mod commands;
mod critter_worlds;
mod ecosystem;
mod kit;
mod saves;
mod world_files;
