//! The panel that takes a student through a lesson. It stays while runs come and go beside it.

mod keeping;
mod menu;
mod parts;
mod text;

use std::path::Path;

use egui::{Align, Context, Id, Key, Layout, RichText, ScrollArea, SidePanel, Ui, vec2};
use serde::{Deserialize, Serialize};

use self::keeping::{Keeper, Words};
pub use self::menu::{COURSE, LessonChoice, menu};
use super::laboratory::Measurement;
use crate::course::{Evidence, Lesson, MeasurementResult, Step};
use crate::error::{Error, Result};
use crate::files::{Moment, hand_in, keep_moment, lesson_address};
use crate::sim::Run;
use crate::window::platform::host::{self, Storage};
use crate::window::platform::input;
use crate::window::shell::Shell;
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout;

const PANEL: Control = Control::new("Lesson", "The lesson's question, steps and measurements.").key(Key::Q);
const MOST_MOMENTS: usize = 6;

/// The pages of the panel, in order.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq, Serialize, Deserialize)]
pub enum Part {
    #[default]
    Predict,
    Try,
    Measure,
    Conclude,
    HandIn,
}

/// What the panel asks of the window.
pub enum LessonRequest {
    /// A new population in the lesson's world, paused.
    SetUp,
    Do(Step),
    /// A copy of the run that is shown, for [`LessonPanel::take_run`].
    Run,
    HandIn,
    Close,
}

/// What the run that has been asked for is wanted for.
#[derive(Clone, Copy)]
enum Purpose {
    /// She has asked to keep it.
    Keeping,
    /// She has gone on without keeping any, and her page should have a chart of her own.
    KeepingUnasked,
    Measuring(usize),
}

/// A measurement that is running, was cancelled, or has failed.
struct Unfinished {
    number: usize,
    measurement: Measurement,
    /// The link to her own moment, if it starts from that.
    moment: Option<String>,
}

pub struct LessonPanel {
    pub lesson: Lesson,
    words: Words,
    evidence: Evidence,
    keeper: Keeper,
    /// As they are in the storage.
    kept_words: Words,
    /// Whether the storage has refused her words, and her evidence.
    is_unkept: [bool; 2],
    unfinished: Option<Unfinished>,
    /// For each measurement, the number of the figure that is shown.
    figures: Vec<usize>,
    purpose: Option<Purpose>,
    request: Option<LessonRequest>,
    /// Whether the panel is yet to be brought into view, and to take the keyboard's focus.
    is_wanted: bool,
    is_asking_to_erase: bool,
    /// The name of the page, while that holds all her work.
    handed_in: Option<String>,
}

impl LessonPanel {
    pub fn new(lesson: Lesson, storage: Storage) -> Self {
        let keeper = Keeper::new(storage, &lesson);
        keeper.keep_file(&lesson);
        let words = keeper.words();
        Self {
            kept_words: words.clone(),
            words,
            evidence: keeper.evidence(),
            keeper,
            is_unkept: [false; 2],
            unfinished: None,
            figures: vec![0; lesson.measurements.len()],
            purpose: None,
            request: None,
            is_wanted: true,
            is_asking_to_erase: false,
            handed_in: None,
            lesson,
        }
    }

    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<LessonRequest> {
        self.is_wanted |= PANEL.pressed(ctx);
        if self.is_wanted {
            layout::open(ctx, PANEL.name);
        }
        self.follow_measurement(ctx, shell);
        let width = ctx.screen_rect().width();
        let dock = SidePanel::left("lesson").default_width((width * 0.29).clamp(310.0, 460.0));
        layout::docked(ctx, PANEL, dock.width_range(290.0..=(width * 0.5).max(310.0)), |ui| self.contents(ui, shell));
        if self.words != self.kept_words {
            (self.kept_words, self.handed_in) = (self.words.clone(), None);
            self.note_keeping(0, self.keeper.keep_words(&self.words), shell);
        }
        self.request.take()
    }

    fn contents(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (part, is_wanted) = (self.words.part, std::mem::take(&mut self.is_wanted));
        let mut scroll = ScrollArea::vertical().id_salt(("lesson", part)).auto_shrink(false);
        if is_wanted {
            scroll = scroll.vertical_scroll_offset(0.0);
        }
        scroll.show(ui, |ui| {
            let pages =
                |key| f32::from(u8::from(!input::is_typing(ui.ctx()) && ui.input(|input| input.key_pressed(key))));
            let pages = pages(Key::PageUp) - pages(Key::PageDown);
            ui.scroll_with_delta(vec2(0.0, pages * 0.8 * ui.clip_rect().height()));
            ui.add_space(6.0);
            ui.label(RichText::new(&self.lesson.title).heading().strong());
            self.tabs(ui, is_wanted);
            ui.separator();
            ui.spacing_mut().item_spacing.y = 6.0;
            ui.push_id(part, |ui| match part {
                Part::Predict => self.predict(ui),
                Part::Try => self.try_it(ui, shell),
                Part::Measure => self.measure(ui, shell),
                Part::Conclude => self.conclude(ui),
                Part::HandIn => self.hand_in(ui),
            });
            self.footer(ui, shell);
        });
    }

    /// Those that the lesson has something for.
    fn parts(&self) -> Vec<(Part, &'static str)> {
        let mut parts = vec![(Part::Predict, "Predict"), (Part::Try, "Try")];
        parts.extend((!self.lesson.measurements.is_empty()).then_some((Part::Measure, "Measure")));
        [parts, vec![(Part::Conclude, "Conclude"), (Part::HandIn, "Hand in")]].concat()
    }

    fn tabs(&mut self, ui: &mut Ui, takes_focus: bool) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 4.0);
            for (part, name) in self.parts() {
                let is_open = part == Part::Predict || self.words.answers.is_committed;
                let help = match is_open {
                    true => "Go to this part of the lesson.\nKeys: Q comes here, Tab goes on, Page Down scrolls.",
                    false => "Commit to a prediction first.",
                };
                let tab = ui.add_enabled(is_open, egui::SelectableLabel::new(self.words.part == part, name));
                if takes_focus && self.words.part == part {
                    tab.request_focus();
                }
                if Control::new(name, help).explain(tab).clicked() {
                    self.go_to(part);
                }
            }
        });
    }

    fn go_to(&mut self, part: Part) {
        if self.words.part == Part::Try && part != Part::Try && self.evidence.moments.is_empty() {
            self.ask_for_run(Purpose::KeepingUnasked);
        }
        (self.words.part, self.is_wanted, self.is_asking_to_erase) = (part, true, false);
    }

    fn footer(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.add_space(6.0);
        let next = self.parts().into_iter().skip_while(|(part, _)| *part != self.words.part).nth(1);
        if let Some((part, name)) = next.filter(|_| self.words.answers.is_committed)
            && Control::new(&format!("Next: {name}"), "Go on. You can come back at any time.").main_button(ui)
        {
            self.go_to(part);
        }
        ui.separator();
        match self.is_unkept.contains(&true) {
            true => {
                ui.colored_label(ui.visuals().warn_fg_color, "Your work cannot be kept here. Hand in before you leave.")
            }
            false => ui.weak("Your work is kept on this device as you go."),
        };
        if self.is_asking_to_erase {
            ui.label("Erase your answers, moments and results for this lesson?");
        }
        ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
            if self.is_asking_to_erase {
                self.is_asking_to_erase = !Control::new("Keep them", "Leave your work as it is.").button(ui);
                if Control::new("Erase", "This cannot be undone.").button(ui) {
                    self.erase();
                }
                return;
            }
            self.is_asking_to_erase =
                Control::new("Start over…", "Erase your work, as for the next student.").button(ui);
            if Control::new("Share", "Copy a link to this lesson. It holds none of your answers.").button(ui)
                && let Some(address) = shell.notices.check(lesson_address(&self.lesson, &host::site()))
            {
                ui.ctx().copy_text(address);
                shell.notices.tell("Copied a link to this lesson, without your answers.");
            }
            if Control::new("Leave", "Close the lesson. File > Lessons brings it back, with your work.").button(ui) {
                self.request = Some(LessonRequest::Close);
            }
        });
        ui.add_space(6.0);
    }

    fn erase(&mut self) {
        self.keeper.erase();
        (self.words, self.kept_words, self.evidence) = Default::default();
        (self.unfinished, self.purpose, self.handed_in) = (None, None, None);
        (self.is_asking_to_erase, self.is_wanted, self.request) = (false, true, Some(LessonRequest::SetUp));
    }

    fn ask_for_run(&mut self, purpose: Purpose) {
        (self.purpose, self.request) = (Some(purpose), Some(LessonRequest::Run));
    }

    /// Takes the answer to [`LessonRequest::Run`].
    pub fn take_run(&mut self, run: Result<Run>, shell: &mut Shell) {
        let outcome = match self.purpose.take() {
            Some(Purpose::Measuring(number)) => run.and_then(|run| self.start_measurement(number, Some(run))),
            Some(Purpose::Keeping) => run.and_then(|run| self.keep(&run, shell)),
            Some(Purpose::KeepingUnasked) => run.and_then(|run| self.keep(&run, shell)).or(Ok(())),
            None => return,
        };
        outcome.err().into_iter().for_each(|error| shell.notices.warn(error.to_string()));
    }

    fn keep(&mut self, run: &Run, shell: &mut Shell) -> Result<()> {
        if run.tick() == 0 {
            return Err(Error::input("There is nothing to chart yet. Let the world run first."));
        }
        let moment = keep_moment(run, &self.lesson, &host::site())?;
        if self.evidence.moments.iter().all(|kept| kept.link != moment.link) {
            self.evidence.moments.push(moment);
            self.keep_evidence(shell);
        }
        Ok(())
    }

    fn start_measurement(&mut self, number: usize, own: Option<Run>) -> Result<()> {
        let moment = own.as_ref().map(|run| Moment::of_run(run)?.address(&host::site())).transpose()?;
        let measurement = Measurement::start(&self.lesson.measurements[number].experiment, self.lesson.material(own))?;
        self.unfinished = Some(Unfinished { number, measurement, moment });
        Ok(())
    }

    /// A measurement goes on while she looks at another part.
    fn follow_measurement(&mut self, ctx: &Context, shell: &mut Shell) {
        self.unfinished.iter_mut().for_each(|one| one.measurement.keep_going(ctx));
        let has_finished = |one: &mut Unfinished| one.measurement.findings().is_complete;
        if let Some(Unfinished { number, measurement, moment }) = self.unfinished.take_if(has_finished) {
            let fingerprint = self.lesson.fingerprint(&self.lesson.measurements[number]);
            self.evidence.add_result(MeasurementResult {
                fingerprint,
                moment,
                findings: measurement.findings().clone(),
            });
            self.keep_evidence(shell);
        }
    }

    fn keep_evidence(&mut self, shell: &mut Shell) {
        self.handed_in = None;
        self.note_keeping(1, self.keeper.keep_evidence(&self.evidence), shell);
    }

    /// Warns once, when the storage begins to refuse.
    fn note_keeping(&mut self, which: usize, kept: Result<()>, shell: &mut Shell) {
        let was_unkept = self.is_unkept.contains(&true);
        self.is_unkept[which] = kept.is_err();
        if let Some(error) = kept.err().filter(|_| !was_unkept) {
            shell.notices.warn(format!("Your work on this lesson cannot be kept: {error}. Hand in before you leave."));
        }
    }

    /// What closing the window would lose, if anything.
    pub fn unsaved(&self) -> Option<String> {
        (self.is_unkept.contains(&true) && self.handed_in.is_none()).then(|| "your work on the lesson".into())
    }

    /// What her page is called, before its ending.
    pub fn file_stem(&self) -> String {
        let name =
            self.words.answers.name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        let words: Vec<_> = [self.lesson.file_stem()].into_iter().chain(name.map(str::to_lowercase)).collect();
        words.join("-").chars().take(60).collect()
    }

    pub fn write_page(&mut self, path: &Path) -> Result<()> {
        let page = hand_in(&self.lesson, &self.words.answers, &self.evidence, &host::site());
        host::write(path, |out| out.write_all(page.as_bytes()))?;
        self.handed_in = Some(std::path::absolute(path).unwrap_or(path.into()).display().to_string());
        Ok(())
    }
}

/// The id of one of her texts, which keeps its cursor and its undo to itself.
fn field_id(lesson: &Lesson, name: &str) -> Id {
    Id::new(("lesson", &lesson.title, name))
}
