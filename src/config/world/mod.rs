//! A world as data: what is stated, and what it comes to.

pub mod batch;
pub mod checked;
pub mod draft;
pub mod edit;
pub mod families;
pub mod genes;
pub mod layout;
pub mod regions;
pub mod stated;
pub mod thing;
pub mod variants;
