//! Opening the window, in a build that has one.

#[cfg(feature = "window")]
use super::console;
use super::world_args::WorldArgs;
use crate::error::Result;
#[cfg(feature = "window")]
pub(super) use crate::window::open_lesson;

#[cfg(feature = "window")]
pub(super) fn open_window(args: &WorldArgs) -> Result<()> {
    let Some(lesson) = console::disk().lesson(&args.path)? else {
        return crate::window::open(&args.path, args.open(&console::disk())?);
    };
    if args.seed.is_some() || args.props.is_some() || !args.set.is_empty() {
        return Err(crate::error::Error::input(
            "a lesson sets its own world up, and takes no --seed, --set or --props",
        ));
    }
    args.threads.start()?;
    open_lesson(lesson)
}

#[cfg(not(feature = "window"))]
pub(super) fn open_lesson(_: crate::course::Lesson) -> Result<()> {
    Err(crate::error::Error::failure("this build has no window; use `hexarium lessons NAME --measure`"))
}

#[cfg(not(feature = "window"))]
pub(super) fn open_window(_: &WorldArgs) -> Result<()> {
    Err(crate::error::Error::failure("this build has no window; use `hexarium run WORLD --ticks N`"))
}
