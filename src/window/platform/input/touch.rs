//! What fingers mean. A finger presses nothing until it is clear what it wants.
//!
//! | the finger | means |
//! |---|---|
//! | lifts where it came down | a click |
//! | rests there first | pointing, so a tooltip shows; then a right click |
//! | moves up or down | scrolling, unless it is on something that is dragged that way |
//! | moves sideways | a drag |
//! | is joined by another | a pinch, which egui measures |

use egui::{Pos2, Vec2};

use super::action::{Button, Touch, TouchStage, UserAction};

/// A finger that has moved fewer points than this has not moved.
const SLOP: f32 = 9.0;
const LONG_PRESS_SECONDS: f64 = 0.6;
/// After a swipe, scrolling slows by a factor of e in this time.
const COASTING_SECONDS: f32 = 0.3;
/// In pixels a second. Below it, coasting ends.
const LEAST_SPEED: f32 = 60.0;

#[derive(Clone, Copy, Default)]
enum Gesture {
    #[default]
    None,
    Undecided {
        start: Touch,
    },
    Dragging,
    Scrolling {
        last: Touch,
        speed: f32,
    },
    /// `time` is that of the last frame.
    Coasting {
        speed: f32,
        time: f64,
    },
    /// It lasts until every finger has lifted.
    Pinching,
}

#[derive(Default)]
pub struct Gestures {
    gesture: Gesture,
    fingers: u32,
}

impl Gestures {
    pub fn fingers(&self) -> u32 {
        self.fingers
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.gesture, Gesture::Scrolling { .. } | Gesture::Coasting { .. } | Gesture::Pinching)
    }

    pub fn is_coasting(&self) -> bool {
        matches!(self.gesture, Gesture::Coasting { .. })
    }

    /// What a pointer would do to the same end.
    pub fn follow(&mut self, touch: Touch, scale: f32, over_draggable: bool, time: f64) -> Vec<UserAction> {
        use Button::{Primary, Secondary};
        use UserAction::{Leave, Move, Press, Release, Scroll};
        self.fingers = match touch.phase {
            TouchStage::Start => self.fingers + 1,
            TouchStage::Move => self.fingers,
            TouchStage::End | TouchStage::Cancel => self.fingers.saturating_sub(1),
        };
        let (next, actions) = match (self.gesture, touch.phase) {
            (Gesture::Dragging, TouchStage::Start) => (Gesture::Pinching, vec![Release(Primary)]),
            (_, TouchStage::Start) if self.fingers > 1 => (Gesture::Pinching, vec![]),
            // A finger that stops the coasting does not click what happens to be under it.
            (Gesture::Coasting { .. }, TouchStage::Start) => (Gesture::Scrolling { last: touch, speed: 0.0 }, vec![]),
            (_, TouchStage::Start) => (Gesture::Undecided { start: touch }, vec![]),
            (Gesture::Undecided { start }, TouchStage::Move) => match Pos2::from(touch.at) - Pos2::from(start.at) {
                moved if moved.length() < SLOP * scale => return Vec::new(),
                Vec2 { x, y } if over_draggable || x.abs() > 1.5 * y.abs() => {
                    (Gesture::Dragging, vec![Press(Primary), Move(touch.at)])
                }
                Vec2 { y, .. } => (Gesture::Scrolling { last: touch, speed: 0.0 }, vec![Scroll([0.0, y])]),
            },
            (Gesture::Undecided { start }, TouchStage::End) => {
                let button = if touch.seconds - start.seconds < LONG_PRESS_SECONDS { Primary } else { Secondary };
                (Gesture::None, vec![Press(button), Release(button), Leave])
            }
            (Gesture::Dragging, TouchStage::Move) => (Gesture::Dragging, vec![Move(touch.at)]),
            (Gesture::Dragging, _) => (Gesture::None, vec![Release(Primary), Leave]),
            (Gesture::Scrolling { last, speed }, TouchStage::Move) => {
                let moved = touch.at[1] - last.at[1];
                let speed = (speed + moved / (touch.seconds - last.seconds).max(0.008) as f32) / 2.0;
                (Gesture::Scrolling { last: touch, speed }, vec![Scroll([0.0, moved])])
            }
            (Gesture::Scrolling { last, speed }, TouchStage::End) if touch.seconds - last.seconds < 0.08 => {
                (Gesture::Coasting { speed, time }, vec![])
            }
            _ if self.fingers > 0 => return Vec::new(),
            _ => (Gesture::None, vec![Leave]),
        };
        self.gesture = next;
        actions
    }

    /// Scrolls on after a swipe, up to the frame at `now`.
    pub fn coast(&mut self, now: f64) -> Option<UserAction> {
        let Gesture::Coasting { speed, time } = self.gesture else { return None };
        if speed.abs() < LEAST_SPEED {
            self.gesture = Gesture::None;
            return Some(UserAction::Leave);
        }
        let slower = speed * ((time - now) as f32 / COASTING_SECONDS).exp();
        self.gesture = Gesture::Coasting { speed: slower, time: now };
        Some(UserAction::Scroll([0.0, (speed - slower) * COASTING_SECONDS]))
    }
}
