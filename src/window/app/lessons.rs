//! Doing what the lesson's panel asks of the window.

use std::any::Any;
use std::path::Path;

use egui::Context;

use super::state::{App, screen_of};
use crate::config::Setting;
use crate::course::Lesson;
use crate::error::{Error, Result};
use crate::files::lesson_address;
use crate::window::export::Export;
use crate::window::links::{LinkProgress, Replaying};
use crate::window::platform::host::{self, Storage};
use crate::window::screens::lesson::{LessonPanel, LessonRequest};
use crate::window::screens::world::WorldScreen;
use crate::window::start::Start;

fn no_run() -> Error {
    Error::input("The window shows a breeding. Press Reset the world, under Try, to go back to the lesson's.")
}

impl App {
    /// Its world is in the window already. The panel takes the place of the one on the left, until that is asked for.
    pub(super) fn begin_lesson(&mut self, lesson: Lesson) {
        host::show_link(lesson_address(&lesson, "").ok().as_deref());
        self.shell.theme.has_side_panel = false;
        self.shell.notices.forget_news();
        self.lesson = Some(LessonPanel::new(lesson, Storage::of_user(), &mut self.shell));
    }

    pub(super) fn attend_to_lesson(&mut self, ctx: &Context) {
        let caught_up = self.follow_catching_up(ctx);
        caught_up.err().into_iter().for_each(|error| self.shell.notices.warn(error.to_string()));
        let Some(panel) = &mut self.lesson else { return };
        if let Some(run) = self.shell.copy.take() {
            panel.take_run(Ok(*run), &mut self.shell);
        }
        let Some(request) = panel.show(ctx, &mut self.shell) else { return };
        ctx.request_repaint();
        let lesson = panel.lesson.clone();
        let done = match request {
            LessonRequest::SetUp => self.restart(&lesson, &[]),
            LessonRequest::StartOver => self.restart(&lesson, &[]).map(|()| {
                self.lesson.iter_mut().for_each(|panel| panel.start_over(&mut self.shell));
            }),
            LessonRequest::Do(index) => self.do_step(&lesson, index),
            LessonRequest::CatchUpAndDo(index) => lesson.lead_up(index).and_then(|lead_up| {
                let start = Start::in_lesson(&lesson, &lead_up.settings)?.life.into_run()?;
                panel.catching_up = Some((Replaying::of_steps(lead_up.recipe(&start)), index));
                Ok(())
            }),
            LessonRequest::Run => {
                return match (&mut *self.screen as &mut dyn Any).downcast_mut::<WorldScreen>() {
                    Some(screen) => screen.ask_for_copy(),
                    None => panel.take_run(Err(no_run()), &mut self.shell),
                };
            }
            LessonRequest::HandIn => return self.shell.chooser.ask_to_write(Export::HandIn, &panel.file_stem()),
            LessonRequest::Close => {
                (self.lesson, self.shell.theme.has_side_panel) = (None, true);
                return host::show_link(None);
            }
        };
        self.shell.notices.check(done);
    }

    /// Once the state that a step follows is reached, it takes the window, and the step is done.
    fn follow_catching_up(&mut self, ctx: &Context) -> Result<()> {
        let Some(panel) = &mut self.lesson else { return Ok(()) };
        let Some((mut replaying, index)) = panel.catching_up.take() else { return Ok(()) };
        match replaying.show(ctx) {
            LinkProgress::Going => panel.catching_up = Some((replaying, index)),
            LinkProgress::Cancelled => ctx.request_repaint(),
            LinkProgress::Ended(reached) => {
                let (life, lesson) = ((*reached)?.life, panel.lesson.clone());
                self.show_start(Start { life, ..Start::in_lesson(&lesson, &lesson.lead_up(index)?.settings)? });
                self.do_step(&lesson, index)?;
                ctx.request_repaint();
            }
        }
        Ok(())
    }

    fn restart(&mut self, lesson: &Lesson, settings: &[Setting]) -> Result<()> {
        Start::in_lesson(lesson, settings).map(|start| self.show_start(start))
    }

    fn show_start(&mut self, start: Start) {
        self.replace(screen_of(start, &self.shell), None);
        // The news of what was put aside would cover the world that she is to watch.
        self.shell.notices.forget_news();
    }

    fn do_step(&mut self, lesson: &Lesson, index: usize) -> Result<()> {
        let step = &lesson.steps[index];
        if step.restart && !step.unseen {
            self.restart(lesson, &step.settings(&lesson.world)?)?;
        }
        (&mut *self.screen as &mut dyn Any).downcast_mut::<WorldScreen>().ok_or_else(no_run)?.do_step(step)
    }

    pub(super) fn write_hand_in(&mut self, path: &Path) {
        if let Some(panel) = &mut self.lesson {
            self.shell.notices.written(path, panel.write_page(path));
        }
    }
}
