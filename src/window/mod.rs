//! The window.

mod camera;
mod controls;
mod field;
mod paint;
mod theme;
mod worker;
