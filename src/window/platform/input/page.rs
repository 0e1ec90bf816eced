//! In the browser, `web/input.js` reports the page's own events, and miniquad's are not used.

use egui::{Context, PlatformOutput};
use sapp_jsutils::{JsObject, JsObjectWeak};

use super::action::UserAction;
use super::frame;

// Sound, since they pass only numbers: each stands for itself, or for an object that the page keeps.
#[allow(unsafe_code)]
unsafe extern "C" {
    safe fn hexarium_take_actions() -> JsObject;
    safe fn hexarium_display_scale() -> f32;
    safe fn hexarium_is_mac() -> bool;
    safe fn hexarium_copy(text: JsObjectWeak);
    safe fn hexarium_take_copy_refusal() -> bool;
    safe fn hexarium_after_frame(is_behind: bool, is_typing: bool, cursor_x: f32, cursor_y: f32);
}

pub struct Device {
    warning: Option<&'static str>,
}

impl Device {
    pub fn new(ctx: &Context) -> Self {
        if hexarium_is_mac() {
            ctx.set_os(egui::os::OperatingSystem::Mac);
        }
        Self { warning: None }
    }

    /// What the user should be told of her last actions.
    pub fn take_warning(&mut self) -> Option<&'static str> {
        let refusal = "Nothing was copied: the browser keeps the clipboard from this page.";
        self.warning.take().or(hexarium_take_copy_refusal().then_some(refusal))
    }

    /// It follows the browser's zoom, and the screen that the page is on.
    pub fn display_scale(&self) -> f32 {
        hexarium_display_scale()
    }

    pub fn actions(&mut self, _: &Context) -> Vec<UserAction> {
        let mut json = String::new();
        hexarium_take_actions().to_string(&mut json);
        // Only a text with half of a UTF-16 pair fails.
        serde_json::from_str(&json)
            .inspect_err(|_| self.warning = Some("That text cannot be read."))
            .unwrap_or_default()
    }

    /// A page may not read it. The browser reports a paste instead.
    pub fn clipboard() -> Option<String> {
        None
    }

    /// Does what a frame asks of the pointer, the clipboard and the on-screen keyboard.
    pub fn respond(&mut self, ctx: &Context, output: &PlatformOutput, is_behind: bool) {
        frame::set_cursor(output.cursor_icon);
        if let Some(text) = frame::copied(output) {
            hexarium_copy(JsObject::string(text).weak());
        }
        let cursor = output.ime.map_or(egui::Pos2::ZERO, |ime| ime.cursor_rect.min * ctx.pixels_per_point());
        hexarium_after_frame(is_behind, frame::is_typing(ctx), cursor.x, cursor.y);
    }
}
