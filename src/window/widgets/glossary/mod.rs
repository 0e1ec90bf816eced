//! The glossary. Wherever one of its terms stands on the screen, pointing at it or tapping it tells what it means.

mod on_screen;
mod terms;

pub use on_screen::explain_terms;
