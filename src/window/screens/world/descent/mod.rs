//! The views of descent: the key to the families' colours, a genome's ancestors, and the tree of the living.

mod ancestors;
mod choices;
mod tree;

pub use ancestors::{ancestors, ancestors_switch};
pub use choices::{DescentViews, choose_species, family_key, percent};
pub use tree::{tree, tree_switch};
