//! The loop that macroquad runs: a frame when there is something to show, and rest otherwise.

use super::app::App;
use super::host;
use super::input::Input;
use super::transcript;
use crate::picture::drawing::{Drawing, Pose};
use crate::picture::export;
use crate::picture::palette::DARK;
use crate::picture::shapes::{Figure, Form};
use egui::{Context, Vec2};
use macroquad::conf::UpdateTrigger;
use macroquad::input::{is_quit_requested, prevent_quit};
use macroquad::miniquad::conf::Icon;
use macroquad::miniquad::window::{dpi_scale, screen_size, set_window_size};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// In points, at any display scale.
const FIRST_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

pub fn config() -> macroquad::conf::Conf {
    let mut config = macroquad::conf::Conf::default();
    let window = &mut config.miniquad_conf;
    window.window_title = "Hexarium".into();
    (window.window_width, window.window_height) = (FIRST_SIZE.x as i32, FIRST_SIZE.y as i32);
    window.icon = Some(Icon { small: icon(), medium: icon(), big: icon() });
    window.high_dpi = true;
    window.platform.linux_wm_class = "hexarium";
    // For the desktop, see `host::Rest`.
    window.platform.blocking_event_loop = cfg!(target_arch = "wasm32");
    let (key_down, mouse_down, mouse_up, mouse_motion, mouse_wheel, touch) = (true, true, true, true, true, true);
    config.update_on =
        Some(UpdateTrigger { key_down, mouse_down, mouse_up, mouse_motion, mouse_wheel, touch, specific_key: None });
    (config.draw_call_vertex_capacity, config.draw_call_index_capacity) = (30_000, 90_000);
    config
}

/// A critter, as a square of RGBA pixels.
fn icon<const BYTES: usize>() -> [u8; BYTES] {
    let pose = Pose::at([0.5; 2]);
    let shapes = Figure::new(Form::Evolver, DARK.series(0)).shapes(pose.facing(-90.0), &DARK);
    let svg = export::svg(&Drawing { size: [1.0; 2], shapes }, (BYTES / 4).isqrt() as f32, &DARK);
    export::pixels(&svg, 1.0).take().try_into().expect("a square of that size")
}

/// Shows the app that `start` makes until it is closed.
pub async fn run(start: impl FnOnce(&Context) -> App) {
    prevent_quit();
    if cfg!(target_os = "linux") && dpi_scale() > 1.0 {
        // X11 has taken the first size as pixels.
        let size = FIRST_SIZE * dpi_scale();
        set_window_size(size.x as u32, size.y as u32);
    }
    let mut ctx = Context::default();
    egui_macroquad::cfg(|theirs| ctx = theirs.clone());
    let next = Arc::new(Mutex::new(Duration::ZERO));
    let wanted = Arc::clone(&next);
    ctx.set_request_repaint_callback(move |request| {
        let mut wanted = wanted.lock().expect("no panic while locked");
        *wanted = request.delay.min(*wanted);
    });
    let mut app = start(&ctx);
    let (mut rest, mut input) = (host::Rest::new(), Input::new());
    let transcribed = host::wants_transcript();
    loop {
        *next.lock().expect("no panic while locked") = Duration::MAX;
        let mut asked_to_close = is_quit_requested();
        egui_macroquad::ui(|ctx| {
            input.mend(ctx);
            app.shell.theme.fit(ctx, screen_size().into(), dpi_scale());
            app.show(ctx, std::mem::take(&mut asked_to_close));
            if transcribed {
                host::publish_transcript(&transcript::of(ctx));
            }
        });
        egui_macroquad::draw();
        app.after_drawing();
        if app.is_closed() {
            return;
        }
        let delay = *next.lock().expect("no panic while locked");
        rest.take(delay).await;
    }
}
