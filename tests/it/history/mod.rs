//! Families, ancestry and taxa.

mod descent;
mod descent_theory;
mod taxa;
