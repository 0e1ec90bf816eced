//! Links in the window: copying one, asking for one, and replaying one with its progress shown.

use std::time::Duration;

use egui::{Context, Event, Id, Key, Modal, ProgressBar, TextEdit, Ui};

use super::platform::clock::{Measuring, TickClock};
use super::platform::host;
use super::platform::input;
use super::platform::worker::{IDLE, Job, Worker};
use super::start::Start;
use super::widgets::controls::{Control, grouped};
use super::widgets::notices::Notices;
use crate::error::Result;
use crate::files::{LinkReplay, Moment, is_link, length_warning};
use crate::replay::Replay;
use crate::replay::journal::Journaled;
use crate::sim::Run;

/// Seconds of replaying between looks at whether it is still wanted.
const SECONDS_AT_A_TIME: f64 = 0.004;

/// Puts the link to a moment on the clipboard.
pub fn copy(ctx: &Context, moment: Result<Moment>, notices: &mut Notices) {
    let linked = moment.and_then(|moment| Ok((moment.address(&host::site())?, moment)));
    if let Some((address, moment)) = notices.check(linked.map_err(|error| error.within("No link was copied"))) {
        copy_address(ctx, address, &format!("{} {}", moment.time_unit(), grouped(moment.time())), notices);
    }
}

/// Puts a link to `what` on the clipboard.
pub fn copy_address(ctx: &Context, address: String, what: &str, notices: &mut Notices) {
    notices.tell(format!("Copied a link to {what}. It has {} characters.", grouped(address.len() as u64)));
    if let Some(warning) = length_warning(&address) {
        notices.warn(format!("Take care: {warning}."));
    }
    ctx.copy_text(address);
}

/// A link that has been pasted outside any text.
pub fn pasted(ctx: &Context) -> Option<String> {
    let link = |event: &Event| match event {
        Event::Paste(text) if is_link(text) => Some(text.clone()),
        _ => None,
    };
    ctx.input(|input| input.events.iter().find_map(link)).filter(|_| !input::is_typing(ctx))
}

fn modal<T>(ctx: &Context, name: &str, content: impl FnOnce(&mut Ui) -> T) -> egui::ModalResponse<T> {
    Modal::new(Id::new(name)).show(ctx, |ui| {
        ui.set_width((ctx.screen_rect().width() - 60.0).min(420.0));
        ui.heading(name);
        content(ui)
    })
}

/// Asks for a link while `typed` is there, and gives it once it is to be opened.
pub fn ask(ctx: &Context, typed: &mut Option<String>) -> Option<String> {
    let text = typed.as_mut()?;
    let dialog = modal(ctx, "Open a link", |ui| {
        let field = ui.add(TextEdit::singleline(text).hint_text("Paste it here").desired_width(f32::INFINITY));
        let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if text.is_empty() && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let buttons = |ui: &mut Ui| {
            let open = Control::new("Open", "Open the moment or the lesson that it holds.").main_button(ui);
            (open || entered, Control::new("Cancel", "Stay with this world.").button(ui))
        };
        ui.horizontal(buttons).inner
    });
    let (open, cancel) = dialog.inner;
    typed.take_if(|_| open || cancel || dialog.should_close()).filter(|text| open && !text.trim().is_empty())
}

/// A replay, with a dialog that shows its progress. Dropping it cancels it.
pub struct Replaying {
    title: &'static str,
    worker: Worker<ReplayJob>,
    /// In ticks or generations.
    done: u64,
    length: u64,
    unit: &'static str,
}

pub enum Progress {
    Going,
    Cancelled,
    Ended(Box<Result<Start>>),
}

impl Replaying {
    pub fn start(moment: Moment) -> Result<Self> {
        host::check_limits(&moment.origin()?)?;
        let (length, unit) = (moment.time(), moment.time_unit());
        let job = ReplayJob { state: JobState::Waiting(moment), measuring: Measuring::default() };
        Ok(Self { title: "Opening a link", worker: Worker::start(job), done: 0, length, unit })
    }

    /// Of the steps of a lesson that come before the one that has been pressed.
    pub fn of_earlier_steps(replay: Replay) -> Self {
        let length = replay.end();
        let job = ReplayJob { state: JobState::Going(LinkReplay::Run(replay.into())), measuring: Measuring::default() };
        Self { title: "Doing the earlier steps", worker: Worker::start(job), done: 0, length, unit: Run::TIME_UNIT }
    }

    pub fn show(&mut self, ctx: &Context) -> Progress {
        match self.worker.poll() {
            Some(Report::At(time)) => self.done = time,
            Some(Report::Ended(start)) => return Progress::Ended(start),
            None => {}
        }
        self.worker.keep_going(ctx);
        let dialog = modal(ctx, self.title, |ui| {
            let [done, length] = [self.done, self.length].map(grouped);
            ui.label(format!("Replaying {} {done} of {length}.", self.unit));
            ui.add(ProgressBar::new(self.done as f32 / self.length.max(1) as f32));
            Control::new("Cancel", "Stay with this world.").button(ui)
        });
        let escaped = ctx.input(|input| input.key_pressed(Key::Escape));
        if dialog.inner || escaped { Progress::Cancelled } else { Progress::Going }
    }
}

struct ReplayJob {
    state: JobState,
    measuring: Measuring,
}

enum JobState {
    Waiting(Moment),
    Going(LinkReplay),
    Ended(Box<Result<Start>>),
    Reported,
}

enum Report {
    At(u64),
    Ended(Box<Result<Start>>),
}

impl ReplayJob {
    /// Says whether the moment is reached.
    fn replay_a_while(&mut self, replay: &mut LinkReplay) -> Result<bool> {
        let mut clock = TickClock::start();
        let until = clock.time() + SECONDS_AT_A_TIME;
        while clock.time() < until {
            if let LinkReplay::Run(replay) = replay {
                self.measuring.catch_up(&mut replay.current, clock.time());
            }
            if replay.step()? {
                return Ok(true);
            }
            clock.after_tick(if let LinkReplay::Run(replay) = replay { Some(&replay.current) } else { None });
        }
        Ok(false)
    }

    fn next_state(&mut self) -> Result<JobState> {
        Ok(match std::mem::replace(&mut self.state, JobState::Reported) {
            JobState::Waiting(moment) => JobState::Going(moment.begin()?),
            JobState::Going(mut replay) => match self.replay_a_while(&mut replay)? {
                true => JobState::Ended(Box::new(Start::of_link(replay.into_saved()))),
                false => JobState::Going(replay),
            },
            ended => ended,
        })
    }
}

impl Job for ReplayJob {
    type Command = ();
    type Report = Report;
    // Only its progress bar moves meanwhile.
    const SECONDS_OF_A_FRAME: f64 = 0.06;

    fn obey(&mut self, (): ()) {}

    fn work(&mut self) -> Duration {
        self.state = self.next_state().unwrap_or_else(|error| JobState::Ended(Box::new(Err(error))));
        if matches!(self.state, JobState::Going(_)) { Duration::ZERO } else { IDLE }
    }

    fn report(&mut self) -> Option<Report> {
        match std::mem::replace(&mut self.state, JobState::Reported) {
            JobState::Ended(start) => Some(Report::Ended(start)),
            other => {
                let time = if let JobState::Going(replay) = &other { Some(replay.time()) } else { None };
                self.state = other;
                time.map(Report::At)
            }
        }
    }
}
