//! `hexarium ancestry`, for programs.

pub use crate::study::ancestry::Ancestry;
