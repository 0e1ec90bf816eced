//! The games whose players are bred by generations. They know their rules, and nothing of breeding.

pub(crate) mod chase;
pub(crate) mod pegs;
