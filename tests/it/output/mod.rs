//! What the commands print and write.

mod commands;
mod messages;
#[cfg(unix)]
mod mishaps;
#[cfg(unix)]
mod outputs;
mod records;
mod seeing;
