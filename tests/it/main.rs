//! Hexarium as its users meet it: through the library's facade and the command.

mod architecture;
#[cfg(unix)]
mod docs;
// Some of the kit serves only tests that need Unix.
mod engine;
mod experiments;
mod history;
#[cfg_attr(not(unix), allow(dead_code))]
mod kit;
mod output;
mod replays;
mod worlds;
