//! What the panel knows, and what it does when a student asks.

use std::path::Path;

use egui::Context;

use super::kept_work::{KeptWork, LessonTab};
use crate::course::{KeptMoment, Lesson, MeasurementResult, Work};
use crate::error::{Error, Result};
use crate::files::{Moment, hand_in, keep_moment};
use crate::sim::Run;
use crate::window::links::Replaying;
use crate::window::platform::host::{self, Storage};
use crate::window::screens::laboratory::Measurement;
use crate::window::shell::Shell;
use crate::window::undo::{self, UndoReason};

pub(super) const MOST_MOMENTS: usize = 6;

/// What the panel asks of the window. Steps go by their index.
pub enum LessonRequest {
    /// A new population in the lesson's world, paused.
    SetUp,
    /// That, and then [`LessonPanel::start_over`].
    StartOver,
    /// A step that restarts, or that can go on from the run that is shown.
    Do(usize),
    /// First the state that this step follows, and then the step.
    CatchUpAndDo(usize),
    /// A copy of the run that is shown, for [`LessonPanel::take_run`].
    Run,
    HandIn,
    Close,
}

/// What the run that has been asked for is wanted for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// She has asked to keep it.
    Keeping,
    /// She has gone on to another part, and her page should have the charts of what she has tried.
    KeepingUnasked,
    /// She has pressed the step with this index.
    Stepping(usize),
    Measuring(usize),
}

/// A measurement that is running, was cancelled, or has failed.
pub(super) struct Unfinished {
    pub number: usize,
    pub measurement: Measurement,
    /// The link to her own moment, if it starts from that.
    moment: Option<String>,
}

pub struct LessonPanel {
    pub lesson: Lesson,
    /// The replay that leads up to a step, and that step's index.
    pub catching_up: Option<(Replaying, usize)>,
    pub(super) kept: KeptWork,
    pub(super) unfinished: Option<Unfinished>,
    /// For each measurement, the number of the figure that is shown.
    pub(super) figures: Vec<usize>,
    purpose: Option<Purpose>,
    pub(super) request: Option<LessonRequest>,
    /// The index of the step with which the run began, while her page lacks what the steps have made of it.
    unkept_run: Option<usize>,
    /// Whether the panel is yet to be brought into view, and to take the keyboard's focus.
    pub(super) is_wanted: bool,
    /// The name of the page, while that holds all her work.
    pub(super) handed_in: Option<String>,
}

impl LessonPanel {
    pub fn new(mut lesson: Lesson, storage: Storage, shell: &mut Shell) -> Self {
        let on_page = lesson.work_on_page.take();
        let mut panel = Self {
            catching_up: None,
            kept: KeptWork::new(storage, &lesson),
            unfinished: None,
            figures: vec![0; lesson.measurements.len()],
            purpose: None,
            request: None,
            unkept_run: None,
            is_wanted: true,
            handed_in: None,
            lesson,
        };
        if let Some(work) = on_page.filter(|work| **work != panel.kept.work()) {
            panel.replace_work(*work, "The page's work has taken the place of what was here.", shell);
        }
        panel
    }

    /// If there was any before, it tells the `news`, and Undo brings that back.
    fn replace_work(&mut self, work: Work, news: &str, shell: &mut Shell) {
        let (had_work, lost) = (self.kept.work() != Work::default(), self.kept.replace(work));
        (self.unfinished, self.purpose, self.unkept_run, self.catching_up) = (None, None, None, None);
        self.is_wanted = true;
        if had_work {
            shell.note_step(
                undo::UndoStep::Overwritten("your work on the lesson".into(), lost),
                UndoReason::Action,
                news.into(),
            );
        }
    }

    pub fn start_over(&mut self, shell: &mut Shell) {
        self.replace_work(Work::default(), "Erased your work on this lesson.", shell);
        self.kept.forget_name();
    }

    pub(super) fn go_to(&mut self, part: LessonTab) {
        let has_run_to_keep = self.unkept_run.is_some() || self.kept.evidence().moments.is_empty();
        if self.kept.words.part == LessonTab::Try && part != LessonTab::Try && has_run_to_keep {
            self.ask_for_run(Purpose::KeepingUnasked);
        }
        if part == LessonTab::HandIn {
            self.kept.fill_in_name();
        }
        (self.kept.words.part, self.is_wanted) = (part, true);
    }

    pub(super) fn ask_for_run(&mut self, purpose: Purpose) {
        (self.purpose, self.request) = (Some(purpose), Some(LessonRequest::Run));
    }

    /// Takes the answer to [`LessonRequest::Run`].
    pub fn take_run(&mut self, run: Result<Run>, shell: &mut Shell) {
        let outcome = match self.purpose.take() {
            Some(Purpose::Measuring(number)) => run.and_then(|run| self.start_measurement(number, Some(run))),
            Some(Purpose::Keeping) => run.and_then(|run| self.keep_moment(&run, None)),
            Some(Purpose::KeepingUnasked) => return self.keep_unasked(run.ok().as_ref()),
            Some(Purpose::Stepping(index)) => self.begin_step(index, run.ok().as_ref()),
            None => return,
        };
        outcome.err().into_iter().for_each(|error| shell.notices.warn(error.to_string()));
    }

    fn begin_step(&mut self, index: usize, shown: Option<&Run>) -> Result<()> {
        let first = self.lesson.first_step_of_run(index);
        if self.unkept_run.is_some_and(|unkept| unkept != first) {
            self.keep_unasked(shown);
        }
        self.unkept_run = Some(first);
        let step = &self.lesson.steps[index];
        let lead_up = (!step.restart || step.unseen).then(|| self.lesson.lead_up(index)).transpose()?;
        let is_ready = lead_up.is_none_or(|lead_up| shown.is_some_and(|run| lead_up.is_met_by(run)));
        self.request = Some(if is_ready { LessonRequest::Do(index) } else { LessonRequest::CatchUpAndDo(index) });
        Ok(())
    }

    /// She has not asked for it, and so is not told if it cannot be done.
    fn keep_unasked(&mut self, run: Option<&Run>) {
        let of_step = self.unkept_run.take();
        run.and_then(|run| self.keep_moment(run, of_step).ok());
    }

    /// Of the moments that are kept unasked for one step, the latest tick stays.
    fn keep_moment(&mut self, run: &Run, of_step: Option<usize>) -> Result<()> {
        if run.tick() == 0 {
            return Err(Error::input("There is nothing to chart yet. Let the world run first."));
        }
        let moment = keep_moment(run, &self.lesson, of_step, &host::site())?;
        let moments = &mut self.kept.evidence_mut().moments;
        let is_earlier = |kept: &KeptMoment| Moment::read(&kept.link).is_ok_and(|kept| kept.time() < run.tick());
        match moments.iter().position(|kept| kept.link == moment.link || of_step.is_some() && kept.of_step == of_step) {
            Some(place) if is_earlier(&moments[place]) => moments[place] = moment,
            None if moments.len() < MOST_MOMENTS => moments.push(moment),
            _ => {}
        }
        Ok(())
    }

    pub(super) fn start_measurement(&mut self, number: usize, own: Option<Run>) -> Result<()> {
        let moment = own.as_ref().map(|run| Moment::of_run(run)?.address(&host::site())).transpose()?;
        let measurement = Measurement::start(&self.lesson.measurements[number].experiment, self.lesson.inputs(own))?;
        self.unfinished = Some(Unfinished { number, measurement, moment });
        Ok(())
    }

    /// A measurement goes on while she looks at another part.
    pub(super) fn follow_measurement(&mut self, ctx: &Context) {
        self.unfinished.iter_mut().for_each(|one| one.measurement.keep_going(ctx));
        let has_finished = |one: &mut Unfinished| one.measurement.findings().is_complete;
        if let Some(Unfinished { number, measurement, moment }) = self.unfinished.take_if(has_finished) {
            let fingerprint = self.lesson.fingerprint(&self.lesson.measurements[number]);
            self.kept.evidence_mut().add_result(MeasurementResult::new(
                fingerprint,
                moment,
                measurement.findings().clone(),
            ));
        }
    }

    /// Warns once, when the storage begins to refuse.
    pub(super) fn keep_work(&mut self, ctx: &Context, shell: &mut Shell) {
        let (was_refused, kept) = (self.kept.is_refused(), self.kept.keep());
        if kept != Ok(false) {
            self.handed_in = None;
            ctx.request_repaint();
        }
        if let Some(error) = kept.err().filter(|_| !was_refused) {
            shell
                .notices
                .warn(format!("Your work on this lesson cannot be kept: {error}. Save your page before you leave."));
        }
    }

    /// What closing the window would lose, if anything.
    pub fn unsaved(&self) -> Option<String> {
        (self.kept.is_refused() && self.handed_in.is_none()).then(|| "your work on the lesson".into())
    }

    /// What her page is called, before its ending.
    pub fn file_stem(&self) -> String {
        let name = self
            .kept
            .words
            .answers
            .name
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty());
        let words: Vec<_> = [self.lesson.file_stem()].into_iter().chain(name.map(str::to_lowercase)).collect();
        words.join("-").chars().take(60).collect()
    }

    pub fn write_page(&mut self, path: &Path) -> Result<()> {
        let page = hand_in(&self.lesson, &self.kept.work(), &host::site());
        host::write(path, |out| out.write_all(page.as_bytes()))?;
        self.handed_in = Some(std::path::absolute(path).unwrap_or(path.into()).display().to_string());
        Ok(())
    }
}
