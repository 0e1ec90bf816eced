//! Whether the screen is a compact one, such as a phone's.

use egui::{Context, Id};

/// The least width and height of what a finger must hit, in points.
pub const FINGER: f32 = 40.0;

pub fn is_compact(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(Id::new("is compact"))).unwrap_or(false)
}

pub fn set_compact(ctx: &Context, is_compact: bool) {
    ctx.data_mut(|data| data.insert_temp(Id::new("is compact"), is_compact));
}
