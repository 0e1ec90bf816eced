//! The history of life: the tree of the species that have arisen, the news, a field guide and the food web.

mod compare;
mod drawings;
mod guide;
mod news;
mod panel;

pub use panel::TaxaPanel;
