//! What a device reports.

use egui::{Event, Pos2, TouchDeviceId, TouchId, TouchPhase};
use serde::Deserialize;

use super::keys::Keystroke;

/// One thing that the user does. Places are in the screen's pixels.
#[derive(Clone, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum UserAction {
    Move([f32; 2]),
    Press(Button),
    Release(Button),
    /// The pointer has left the window, or the finger the screen.
    Leave,
    /// By how many pixels the content should move.
    Scroll([f32; 2]),
    Zoom(f32),
    Touch(Touch),
    Key(Keystroke),
    Text(String),
    Paste(String),
    Shift(bool),
    /// The on-screen keyboard has been put away.
    EndTyping,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Button {
    Primary,
    Secondary,
    Middle,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
pub struct Touch {
    pub finger: u64,
    pub phase: TouchStage,
    pub at: [f32; 2],
    /// When it happened, which may be well before its frame.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum TouchStage {
    Start,
    Move,
    End,
    Cancel,
}

impl Touch {
    pub fn event(self, scale: f32) -> Event {
        let phase = match self.phase {
            TouchStage::Start => TouchPhase::Start,
            TouchStage::Move => TouchPhase::Move,
            TouchStage::End => TouchPhase::End,
            TouchStage::Cancel => TouchPhase::Cancel,
        };
        let pos = Pos2::from(self.at) / scale;
        Event::Touch { device_id: TouchDeviceId(0), id: TouchId(self.finger), phase, pos, force: None }
    }
}
