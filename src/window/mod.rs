//! The window.

mod camera;
mod controls;
mod paint;
mod theme;
mod worker;
