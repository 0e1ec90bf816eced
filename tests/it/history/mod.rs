//! Families and ancestry.

mod descent;
mod descent_theory;
