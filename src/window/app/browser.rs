//! Opening the window in a page.

use std::process::ExitCode;

use egui::Context;

use super::main_loop;
use super::state::App;
use crate::course::Lesson;
use crate::error::Result;
use crate::files::{Link, LinkKind, linked_lesson};
use crate::window::document::Document;
use crate::window::platform::host::{self, check_limits, query, take_link};
use crate::window::platform::query::Query;
use crate::window::start::Start;

/// Shows the window in the page, on the world that its link names.
pub fn main() -> ExitCode {
    let app = |ctx: &Context| {
        host::announce_start();
        let mut link = take_link();
        let lesson =
            link.as_deref().and_then(|address| Link::read(address).ok()).filter(|link| link.kind == LinkKind::Lesson);
        link.take_if(|_| lesson.is_some());
        let linked = linked(lesson).map_err(|error| error.within("this link cannot be followed"));
        let warnings = query().map(|query| query.warnings.join("\n")).ok().filter(|text| !text.is_empty());
        let fault = linked.as_ref().err().map(ToString::to_string).or(warnings);
        let start = linked.or_else(|_| Start::of_document(Document::built_in("nursery")?));
        let mut app = App::new(ctx, start.expect("the nursery is a sound world"));
        fault.into_iter().for_each(|fault| app.shell.notices.warn(fault));
        link.into_iter().for_each(|address| app.open_link(&address));
        app
    };
    macroquad::Window::from_config(main_loop::config(), main_loop::run(app));
    ExitCode::SUCCESS
}

/// What the page starts with. A link to a moment is replayed afterwards, with its progress shown.
fn linked(lesson_link: Option<Link>) -> Result<Start> {
    let Query { world, seed, lesson, .. } = query()?;
    let named = lesson.map(|name| Lesson::built_in(&name));
    if let Some(lesson) = lesson_link.map(|link| linked_lesson(&link, check_limits)).or(named) {
        return Start::of_lesson(lesson?);
    }
    let document = Document::built_in(world.as_deref().unwrap_or("nursery"))?;
    let world = document.world.set(seed.map(|seed| format!("seed={seed}")))?;
    Start::of_world(document, world)
}
