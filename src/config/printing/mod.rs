//! A world as text: its file, warnings about it, and the reference page.

pub mod no_effect;
#[cfg(test)]
mod reference;
pub mod world_file;
