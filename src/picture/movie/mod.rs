//! A run as an animated GIF.

pub mod animation;
mod indexed;
mod stencil;
