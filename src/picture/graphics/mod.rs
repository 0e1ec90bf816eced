//! Shapes, colours and letters, and the SVG and PNG files that hold them.

pub mod drawing;
pub mod export;
mod font_spans;
pub mod fonts;
pub mod palette;
