//! The games whose players are bred by generations. They know their rules, and nothing of breeding.

// Some of this serves only the window.
#![cfg_attr(not(feature = "window"), allow(dead_code, unused_imports))]

pub(crate) mod chase;
pub(crate) mod pegs;
