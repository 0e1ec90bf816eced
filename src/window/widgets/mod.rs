//! The controls, charts and layout that every screen is made of.

pub mod camera;
mod compact;
pub mod controls;
pub mod field;
pub mod glossary;
pub mod layout;
pub mod notices;
pub mod paint;
pub mod plots;
pub mod theme;
pub mod tips;
