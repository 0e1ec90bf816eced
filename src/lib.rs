//! Watch and study evolution in a hex world of plants, critters and blocks.

mod lab;
mod picture;
#[cfg(feature = "window")]
mod window;
