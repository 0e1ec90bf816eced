//! What each part of the lesson's panel shows.

use egui::{Id, RichText, Ui};

use super::kept_work::LessonTab;
use super::panel::{LessonPanel, LessonRequest, MOST_MOMENTS, Purpose};
use super::text;
use crate::course::Lesson;
use crate::window::screens::laboratory::show_findings;
use crate::window::shell::Shell;
use crate::window::widgets::controls::{Control, section};

impl LessonPanel {
    pub(super) fn predict(&mut self, ui: &mut Ui) {
        let (lesson, answers) = (&self.lesson, &mut self.kept.words.answers);
        ui.label(&lesson.question);
        if answers.is_committed {
            return self.prediction(ui);
        }
        for choice in &lesson.choices {
            let button = ui.radio(answers.choice.as_ref() == Some(choice), choice);
            if button.gained_focus() {
                button.scroll_to_me(None);
            }
            if button.clicked() {
                answers.choice = Some(choice.clone());
            }
        }
        let asked = if lesson.choices.is_empty() { "What do you predict, and why?" } else { "Why do you think so?" };
        text::paragraph(ui, field_id(lesson, "prediction"), asked, "Write your reasons here", &mut answers.prediction);
        let commit =
            Control::new("Commit to my prediction", "Go on to try it. A prediction cannot be changed afterwards.");
        let is_ready =
            if lesson.choices.is_empty() { !answers.prediction.trim().is_empty() } else { answers.choice.is_some() };
        if ui.add_enabled_ui(is_ready, |ui| commit.main_button(ui)).inner {
            answers.is_committed = true;
            self.go_to(LessonTab::Try);
        }
        ui.weak(if is_ready { "A wrong guess is as useful as a right one." } else { "Make a prediction to go on." });
    }

    fn prediction(&self, ui: &mut Ui) {
        let answers = &self.kept.words.answers;
        ui.strong("You predicted:");
        text::quoted(ui, &format!("{}\n{}", answers.choice.as_deref().unwrap_or_default(), answers.prediction));
    }

    pub(super) fn try_it(&mut self, ui: &mut Ui) {
        let mut pressed = None;
        for (number, step) in (1..).zip(&self.lesson.steps) {
            ui.label(format!("{number}. {}", step.text.trim()));
            if !step.has_action() {
                continue;
            }
            let restart = match (step.restart, number) {
                (true, _) => Some("start a new population".to_owned()),
                (false, 1) => None,
                (false, _) => Some(format!("go on from the end of step {}", number - 1)),
            };
            let set = (!step.set.is_empty()).then(|| format!("set {}", step.set.join(", ")));
            let manner = if step.unseen { ", out of sight" } else { "" };
            let run = step.ticks.map(|ticks| format!("run for {ticks} ticks{manner}"));
            let chart = step.chart.as_ref().map(|name| format!("show the chart of {name}"));
            let history = step.history.map(|_| "open the history of life".into());
            let actions: Vec<_> = [restart, set, run, chart, history].into_iter().flatten().collect();
            let help = format!("This will {}.", actions.join("; "));
            let is_done = self.kept.words.done.contains(&number);
            if Control::new(&format!("Do step {number}{}", if is_done { " again" } else { "" }), &help).button(ui) {
                self.kept.words.done.extend((!is_done).then_some(number));
                pressed = Some(Purpose::Stepping(number - 1));
            }
        }
        pressed.into_iter().for_each(|purpose| self.ask_for_run(purpose));
        if self.lesson.steps.is_empty() {
            ui.label("The world is set up. Press Run, and watch it.");
        }
        ui.add_space(4.0);
        let id = field_id(&self.lesson, "observations");
        text::paragraph(
            ui,
            id,
            "What did you see?",
            "Write what you noticed here",
            &mut self.kept.words.answers.observations,
        );
        self.moments(ui);
    }

    fn moments(&mut self, ui: &mut Ui) {
        let keep = Control::new(
            "Keep this moment",
            "Put all this run's charts, and a link to it, on the page that you hand in.",
        );
        let has_room = self.kept.evidence().moments.len() < MOST_MOMENTS;
        ui.horizontal_wrapped(|ui| {
            if keep.button_if(ui, has_room) {
                self.ask_for_run(Purpose::Keeping);
            }
            if Control::new("Reset the world", "Go back to the lesson's world at tick 0. Your answers stay.").button(ui)
            {
                self.request = Some(LessonRequest::SetUp);
            }
        });
        ui.weak(match has_room {
            true => "The page that you hand in has the charts of your steps, and of each moment that you keep.",
            false => "Your page is full. Remove a moment to keep another.",
        });
        let mut removed = None;
        for (number, moment) in self.kept.evidence().moments.iter().enumerate() {
            ui.horizontal_top(|ui| {
                if Control::new("Remove", "Take this moment off your page.").button(ui) {
                    removed = Some(number);
                }
                ui.add(egui::Label::new(&moment.caption).wrap());
            });
        }
        if let Some(number) = removed {
            self.kept.evidence_mut().moments.remove(number);
        }
    }

    pub(super) fn measure(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.label("One run may be luck, so a measurement repeats it with many seeds. Brackets hold 95% intervals.");
        for number in 0..self.lesson.measurements.len() {
            ui.push_id(number, |ui| self.one_measurement(ui, number, shell));
        }
    }

    fn one_measurement(&mut self, ui: &mut Ui, number: usize, shell: &mut Shell) {
        let (measurement, palette) = (&self.lesson.measurements[number], shell.theme.palette());
        section(ui, &measurement.title);
        let result = self.lesson.result(measurement, self.kept.evidence());
        let is_own = measurement.experiment.needs_present_moment();
        let running = self.unfinished.as_ref().filter(|one| one.measurement.is_running()).map(|one| one.number);
        let name = match (running == Some(number), result) {
            (true, _) => "Measuring…".into(),
            (false, Some(_)) => format!("Repeat measurement {}", number + 1),
            (false, None) => format!("Run measurement {}", number + 1),
        };
        let help = match is_own {
            true => "It starts from the moment that the window shows.",
            false => "It makes runs of its own, and leaves yours as it is.",
        };
        // The button stays while its measurement runs, and so keeps the keyboard's focus.
        let is_pressed = Control::new(&name, help).button_if(ui, running.is_none_or(|running| running == number));
        match (self.unfinished.as_mut().filter(|one| one.number == number), result) {
            (Some(unfinished), _) => unfinished.measurement.show_so_far(ui, palette),
            (None, Some(result)) => show_findings(ui, &result.findings, &mut self.figures[number], palette),
            (None, None) if is_own => drop(ui.weak(help)),
            (None, None) => {}
        }
        match is_pressed && running.is_none() {
            true if is_own => self.ask_for_run(Purpose::Measuring(number)),
            true => drop(shell.notices.check(self.start_measurement(number, None))),
            false => {}
        }
    }

    pub(super) fn conclude(&mut self, ui: &mut Ui) {
        self.prediction(ui);
        for measurement in &self.lesson.measurements {
            ui.strong(&measurement.title);
            let Some(result) = self.lesson.result(measurement, self.kept.evidence()) else {
                ui.weak("You have not measured this yet.");
                continue;
            };
            let findings = &result.findings;
            let of_figure = |(number, figure): (usize, &crate::study::experiment::Figure)| {
                let rows = findings.rows.iter().map(|row| format!("\n  {}: {}", row.label, row.text(number)));
                format!("{}{}", figure.label, rows.collect::<String>())
            };
            text::quoted(ui, &findings.figures.iter().enumerate().map(of_figure).collect::<Vec<_>>().join("\n"));
        }
        let (lesson, answers) = (&self.lesson, &mut self.kept.words.answers);
        let id = field_id(lesson, "conclusion");
        text::paragraph(ui, id, &lesson.conclude, "Write your conclusion here", &mut answers.conclusion);
        if lesson.answer.is_empty() {
            return;
        }
        let help = "Write your conclusion first. If you change it afterwards, your page shows both versions.";
        if Control::new("Compare with the lesson's answer", help).button_if(ui, !answers.conclusion.trim().is_empty()) {
            answers.conclusion_before_answer.get_or_insert_with(|| answers.conclusion.clone());
        }
        if answers.conclusion_before_answer.is_some() {
            ui.label(&lesson.answer);
        }
    }

    pub(super) fn hand_in(&mut self, ui: &mut Ui) {
        ui.label("You hand in one page. It has your words, your charts, and links that reproduce them.");
        text::line(
            ui,
            field_id(&self.lesson, "name"),
            "Your name",
            "Write your name here",
            &mut self.kept.words.answers.name,
        );
        let missing = self.lesson.missing(&self.kept.words.answers, self.kept.evidence());
        if !missing.is_empty() {
            ui.label(
                RichText::new(format!("Still missing: {}.", missing.join(", "))).color(ui.visuals().warn_fg_color),
            );
        }
        if Control::new("Save my page…", "Save it as an HTML file, which any browser opens.").main_button(ui) {
            self.request = Some(LessonRequest::HandIn);
        }
        if let Some(file) = &self.handed_in {
            ui.label(format!("Your page is {file}. Nothing has been sent: give that file to your teacher."));
        }
    }
}

/// The id of one of her texts, which keeps its cursor and its undo to itself.
fn field_id(lesson: &Lesson, name: &str) -> Id {
    Id::new(("lesson", &lesson.title, name))
}
