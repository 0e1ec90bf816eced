//! How a world's values change while it runs.

pub mod compare;
pub mod confine;
pub mod live;
pub mod schedule;
