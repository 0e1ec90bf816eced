//! Shapes, colours and letters, and the SVG and PNG files that hold them.

pub mod drawing;
pub mod export;
pub mod fonts;
pub mod palette;
