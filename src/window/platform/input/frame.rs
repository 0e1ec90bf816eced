//! What a device needs to know of egui's last frame.

use egui::{Context, CursorIcon};

/// Whether keys go into a text.
pub fn is_typing(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused()).is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some())
}

/// The nearest of the shapes that miniquad can give the pointer.
pub fn set_cursor(cursor: CursorIcon) {
    use macroquad::miniquad::CursorIcon as Shape;
    macroquad::miniquad::window::set_mouse_cursor(match cursor {
        CursorIcon::PointingHand => Shape::Pointer,
        CursorIcon::Text => Shape::Text,
        CursorIcon::Move => Shape::Move,
        CursorIcon::Crosshair => Shape::Crosshair,
        CursorIcon::ResizeHorizontal | CursorIcon::ResizeEast | CursorIcon::ResizeWest => Shape::EWResize,
        CursorIcon::ResizeVertical | CursorIcon::ResizeNorth | CursorIcon::ResizeSouth => Shape::NSResize,
        CursorIcon::ResizeNeSw => Shape::NESWResize,
        CursorIcon::ResizeNwSe => Shape::NWSEResize,
        _ => Shape::Default,
    });
}

/// The text that a frame has put on the clipboard, if any.
pub fn copied(output: &egui::PlatformOutput) -> Option<&str> {
    output.commands.iter().rev().find_map(|command| match command {
        egui::OutputCommand::CopyText(text) => Some(text.as_str()),
        _ => None,
    })
}
