//! Resting between frames on the desktop.
//!
//! macroquad can sleep until input comes, but then wakes for no timer and no request to close. So
//! it goes on at long intervals, showing a copy of the last frame, which costs next to nothing.

use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use macroquad::prelude::*;

use super::storage::{Stamp, Storage};
use crate::window::platform::worker::REPORTED;

const FRAME: Duration = Duration::from_micros(16_667);
/// For so long after any input, the next input is answered at once.
const STAY_RESPONSIVE: Duration = Duration::from_millis(700);
const LONGEST_INTERVAL: Duration = Duration::from_millis(250);

pub struct Rest {
    woke: Instant,
    last_input: Instant,
    last_frame: Texture2D,
    /// To wake when another window has stored something.
    storage: Storage,
    stamp: Stamp,
}

impl Rest {
    pub fn new() -> Self {
        let (storage, last_frame) = (Storage::of_user(), Texture2D::empty());
        Self { woke: Instant::now(), last_input: Instant::now(), last_frame, stamp: storage.stamp(), storage }
    }

    /// Shows what has been drawn, and returns at the next input, report or change to the storage, or after `delay`.
    pub async fn take(&mut self, delay: Duration) {
        let (began, at_rest) = (Instant::now(), size_and_pointer());
        let is_due = || delay <= FRAME || began.elapsed() >= delay || REPORTED.load(SeqCst);
        if !is_due() {
            self.keep_frame();
        }
        std::thread::sleep(FRAME.saturating_sub(self.woke.elapsed()));
        next_frame().await;
        let mut cost = Duration::ZERO;
        loop {
            if size_and_pointer() != at_rest || has_input() {
                self.last_input = Instant::now();
                break;
            } else if is_due() || self.storage.stamp() != self.stamp {
                break;
            }
            // Where even a copy is dear, as without a graphics card, the interval is longer.
            let interval = if self.last_input.elapsed() < STAY_RESPONSIVE {
                FRAME
            } else {
                (40 * cost).clamp(3 * FRAME, LONGEST_INTERVAL)
            };
            std::thread::park_timeout(interval.min(delay.saturating_sub(began.elapsed())));
            if is_due() {
                break;
            }
            let drawing = Instant::now();
            let whole = DrawTextureParams { dest_size: Some(at_rest.0.into()), flip_y: true, ..Default::default() };
            draw_texture_ex(&self.last_frame, 0.0, 0.0, WHITE, whole);
            next_frame().await;
            cost = drawing.elapsed();
        }
        REPORTED.store(false, SeqCst);
        (self.woke, self.stamp) = (Instant::now(), self.storage.stamp());
    }

    fn keep_frame(&mut self) {
        let (width, height) = miniquad::window::screen_size();
        if self.last_frame.size() != vec2(width, height) {
            self.last_frame = Texture2D::from_image(&Image::gen_image_color(width as u16, height as u16, BLACK));
            self.last_frame.set_filter(FilterMode::Nearest);
        }
        self.last_frame.grab_screen();
    }
}

fn size_and_pointer() -> ((f32, f32), (f32, f32)) {
    ((screen_width(), screen_height()), mouse_position())
}

fn has_input() -> bool {
    let used = |button| is_mouse_button_pressed(button) || is_mouse_button_released(button);
    is_quit_requested()
        || mouse_wheel() != (0.0, 0.0)
        || [MouseButton::Left, MouseButton::Middle, MouseButton::Right].into_iter().any(used)
        || [get_keys_down(), get_keys_pressed(), get_keys_released()].iter().any(|keys| !keys.is_empty())
}
