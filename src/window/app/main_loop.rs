//! The loop that macroquad runs: a frame when there is something to show, and rest otherwise.

use super::state::App;
use crate::picture::graphics::drawing::{Placement, VectorImage};
use crate::picture::graphics::export;
use crate::picture::graphics::palette::DARK;
use crate::picture::map::shapes::{BodyPlan, CritterLook};
use crate::window::platform::host;
use crate::window::platform::input::{Device, UserInput};
use crate::window::platform::renderer::Renderer;
use crate::window::platform::transcript;
use crate::window::platform::worker::now;
use crate::window::widgets::{controls, glossary, layout, tips};
use egui::{Context, Vec2};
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
    (config.draw_call_vertex_capacity, config.draw_call_index_capacity) = (30_000, 90_000);
    config
}

/// A critter, as a square of RGBA pixels.
fn icon<const BYTES: usize>() -> [u8; BYTES] {
    let pose = Placement::at([0.5; 2]);
    let shapes = CritterLook::new(BodyPlan::Evolver, DARK.series(0)).shapes(pose.facing(-90.0), &DARK);
    let svg = export::svg(&VectorImage { size: [1.0; 2], shapes }, (BYTES / 4).isqrt() as f32, &DARK);
    export::pixels(&svg, 1.0).take().try_into().expect("a square of that size")
}

/// Shows the app that `start` makes until it is closed.
pub async fn run(start: impl FnOnce(&Context) -> App) {
    prevent_quit();
    // X11 and Windows have taken the first size as pixels. On X11 the window manager keeps it within the screen.
    let pixels = <[f32; 2]>::from(FIRST_SIZE * dpi_scale());
    #[cfg(windows)]
    crate::window::platform::windows::place_window(pixels.map(|side| side as i32));
    if cfg!(target_os = "linux") && dpi_scale() > 1.0 {
        set_window_size(pixels[0] as u32, pixels[1] as u32);
    }
    let ctx = Context::default();
    let next = Arc::new(Mutex::new(Duration::ZERO));
    let wanted = Arc::clone(&next);
    ctx.set_request_repaint_callback(move |request| {
        let mut wanted = wanted.lock().expect("no panic while locked");
        *wanted = request.delay.min(*wanted);
    });
    let mut app = start(&ctx);
    let (mut rest, mut input) = (host::Rest::new(), UserInput::new(&ctx));
    let (mut device, mut renderer) = (Device::new(&ctx), Renderer::new());
    let transcribed = host::wants_transcript();
    loop {
        *next.lock().expect("no panic while locked") = Duration::MAX;
        let mut asked_to_close = is_quit_requested();
        input.add(device.actions(&ctx));
        if let Some(warning) = device.take_warning() {
            app.shell.notices.forget_news();
            app.shell.notices.warn(warning);
        }
        let (pixels, display_scale) = (Vec2::from(screen_size()), device.display_scale());
        let scale = display_scale * app.shell.theme.fit(&ctx, pixels / display_scale);
        let output = input.run(&ctx, (pixels, scale), now(), |ctx| {
            app.shell.theme.follow_keys(ctx);
            tips::begin_frame(ctx);
            layout::around(ctx, || app.show(ctx, std::mem::take(&mut asked_to_close)));
            glossary::explain_terms(ctx);
            controls::ring_focus(ctx);
            if transcribed {
                host::publish_transcript(&transcript::of(ctx));
            }
        });
        device.respond(&ctx, &output.platform_output, input.is_behind());
        renderer.draw(ctx.tessellate(output.shapes, scale), &output.textures_delta, scale);
        app.after_drawing();
        if app.is_closed() {
            return;
        }
        let delay = *next.lock().expect("no panic while locked");
        rest.take(delay).await;
    }
}
