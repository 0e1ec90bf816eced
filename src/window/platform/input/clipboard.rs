//! The desktop's clipboard.

#[cfg(target_os = "macos")]
use copypasta::{ClipboardContext, ClipboardProvider};
#[cfg(not(target_os = "macos"))]
pub use macroquad::miniquad::window::{clipboard_get as get, clipboard_set as set};

/// miniquad has no clipboard on a Mac.
#[cfg(target_os = "macos")]
pub fn get() -> Option<String> {
    ClipboardContext::new().ok()?.get_contents().ok()
}

#[cfg(target_os = "macos")]
pub fn set(text: &str) {
    ClipboardContext::new().and_then(|mut clipboard| clipboard.set_contents(text.into())).ok();
}
