//! Every key, declared once: its table, its type and range, its default and its help.

#[macro_use]
pub mod evolvable;
#[macro_use]
pub mod declare;
pub mod board;
pub mod breed;
pub mod critters;
pub mod genes;
pub mod index;
pub mod opening;
pub mod own_values;
pub mod path;
pub mod specimen;
pub mod value;
