//! Opening the window on the desktop.

use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::main_loop;
use super::state::App;
use crate::course::Lesson;
use crate::error::{Error, Result};
use crate::files::{Opened, link_in};
use crate::window::chooser::start_of;
use crate::window::start::Start;

/// Shows what `path` names, which has been `opened`, until the window is closed.
pub(crate) fn open(path: &Path, opened: Opened) -> Result<()> {
    let name = if link_in(path).is_some() { "LINK".into() } else { path.display().to_string() };
    show(start_of(path, opened)?, &format!("run {name} --ticks 3000"))
}

pub(crate) fn open_lesson(lesson: Lesson) -> Result<()> {
    show(Start::of_lesson(lesson)?, "lessons NAME --measure")
}

/// `instead` is the command to suggest where there is no display.
fn show(start: Start, instead: &str) -> Result<()> {
    static SHOWING: AtomicBool = AtomicBool::new(false);
    // macroquad's only way to say that there is no display, or no OpenGL, is to panic.
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |about| {
        if SHOWING.load(Relaxed) {
            usual(about)
        }
    }));
    let show = main_loop::run(|ctx| {
        SHOWING.store(true, Relaxed);
        App::new(ctx, start)
    });
    match panic::catch_unwind(AssertUnwindSafe(|| macroquad::Window::from_config(main_loop::config(), show))) {
        Ok(()) => Ok(()),
        Err(fault) if SHOWING.load(Relaxed) => panic::resume_unwind(fault),
        Err(_) => Err(Error::failure(format!(
            "the window cannot open: it needs a display with OpenGL. Without one, use `hexarium {instead}`"
        ))),
    }
}
