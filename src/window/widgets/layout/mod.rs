//! Where panels go. A roomy screen shows them side by side. A compact one, such as a phone's, shows the
//! world, a bar of tabs, and the one panel whose tab is open.
//!
//! A panel that is shown through [`docked`] or [`Floating`] does both, and needs nothing else.

mod floating;
mod tabs;

pub use floating::Floating;
pub use tabs::*;

pub use super::compact::{FINGER, is_compact, set_compact};
