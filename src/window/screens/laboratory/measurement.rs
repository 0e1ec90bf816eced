//! An experiment on the screen: its progress, and its findings so far.

use egui::{ProgressBar, Ui};

use super::results::show_findings;
use crate::error::Result;
use crate::picture::graphics::palette::Palette;
use crate::study::experiment::{ExperimentKeys, Findings};
use crate::study::inputs::Inputs;
use crate::window::background::BackgroundExperiment;
use crate::window::widgets::controls::Control;

/// Dropping it cancels it.
pub struct Measurement {
    pub(super) work: BackgroundExperiment,
    /// The number of the figure that is shown.
    figure: usize,
}

impl Measurement {
    pub fn start(experiment: &ExperimentKeys, inputs: Inputs<'static>) -> Result<Self> {
        Ok(Self { work: BackgroundExperiment::start(experiment, inputs)?, figure: 0 })
    }

    /// As they were at the last [`Self::keep_going`].
    pub fn findings(&self) -> &Findings {
        self.work.findings()
    }

    pub fn is_running(&self) -> bool {
        self.work.is_running()
    }

    /// To be called in every frame, whether it is shown or not.
    pub fn keep_going(&mut self, ctx: &egui::Context) {
        self.work.keep_going(ctx);
    }

    /// Its progress, with a button to cancel it, and the findings so far.
    pub fn show_so_far(&mut self, ui: &mut Ui, palette: &Palette) {
        let count = self.work.count();
        let counted =
            if count.total > 0 { format!("{} of {} {}", count.done, count.total, count.unit) } else { String::new() };
        if let Some(failure) = self.work.failure() {
            ui.colored_label(ui.visuals().warn_fg_color, failure.to_string());
        } else if self.is_running() {
            ui.horizontal(|ui| {
                if Control::new("Cancel", "Stop, and keep the runs that have finished.").button(ui) {
                    self.work.stop();
                }
                ui.add(ProgressBar::new(count.done as f32 / count.total.max(1) as f32).text(counted));
            });
        } else if !self.findings().is_complete {
            let has_result = self.findings().rows.iter().any(|row| row.runs > 0);
            let when = if has_result { format!("after {counted}") } else { "before any result".into() };
            ui.colored_label(ui.visuals().warn_fg_color, format!("Cancelled {when}."));
        }
        show_findings(ui, self.work.findings(), &mut self.figure, palette);
    }
}
