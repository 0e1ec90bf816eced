//! The panel's frame: its tabs above the part that is open, and the buttons below it.

use egui::{Align, Context, Key, Layout, RichText, ScrollArea, SidePanel, Ui, vec2};

use super::kept_work::LessonTab;
use super::panel::{LessonPanel, LessonRequest};
use crate::files::lesson_address;
use crate::window::links;
use crate::window::platform::{host, input};
use crate::window::shell::Shell;
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout;

const PANEL: Control = Control::new("Lesson", "The lesson's question, steps and measurements.").key(Key::Q);

impl LessonPanel {
    pub fn show(&mut self, ctx: &Context, shell: &mut Shell) -> Option<LessonRequest> {
        self.is_wanted |= PANEL.pressed(ctx);
        if self.is_wanted {
            layout::open(ctx, PANEL.name);
        }
        self.follow_measurement(ctx);
        let width = ctx.screen_rect().width();
        let dock = SidePanel::left("lesson").default_width((width * 0.29).clamp(310.0, 460.0));
        layout::docked(ctx, PANEL, dock.width_range(290.0..=(width * 0.5).max(310.0)), |ui| self.contents(ui, shell));
        self.keep_work(ctx, shell);
        self.request.take()
    }

    fn contents(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let (part, is_wanted) = (self.kept.words.part, std::mem::take(&mut self.is_wanted));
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
                LessonTab::Predict => self.predict(ui),
                LessonTab::Try => self.try_it(ui),
                LessonTab::Measure => self.measure(ui, shell),
                LessonTab::Conclude => self.conclude(ui),
                LessonTab::HandIn => self.hand_in(ui),
            });
            self.footer(ui, shell);
        });
    }

    /// Those that the lesson has something for.
    fn parts(&self) -> Vec<(LessonTab, &'static str)> {
        let mut parts = vec![(LessonTab::Predict, "Predict"), (LessonTab::Try, "Try")];
        parts.extend((!self.lesson.measurements.is_empty()).then_some((LessonTab::Measure, "Measure")));
        [parts, vec![(LessonTab::Conclude, "Conclude"), (LessonTab::HandIn, "Hand in")]].concat()
    }

    fn tabs(&mut self, ui: &mut Ui, takes_focus: bool) {
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 4.0);
            for (part, name) in self.parts() {
                let is_open = part == LessonTab::Predict || self.kept.words.answers.is_committed;
                let help = match is_open {
                    true => "Go to this part of the lesson.\nKeys: Q comes here, Tab goes on, Page Down scrolls.",
                    false => "Commit to a prediction first.",
                };
                let tab = ui.add_enabled(is_open, egui::SelectableLabel::new(self.kept.words.part == part, name));
                if takes_focus && self.kept.words.part == part {
                    tab.request_focus();
                }
                if Control::new(name, help).explain(tab).clicked() {
                    self.go_to(part);
                }
            }
        });
    }

    fn footer(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.add_space(6.0);
        let next = self.parts().into_iter().skip_while(|(part, _)| *part != self.kept.words.part).nth(1);
        if let Some((part, name)) = next.filter(|_| self.kept.words.answers.is_committed)
            && Control::new(&format!("Next: {name}"), "Go on. You can come back at any time.").main_button(ui)
        {
            self.go_to(part);
        }
        ui.separator();
        if self.kept.is_refused() {
            ui.colored_label(
                ui.visuals().warn_fg_color,
                "Your work cannot be kept here. Save your page before you leave.",
            );
        } else {
            ui.weak(
                format!("Your work is kept on this device as you go. {}", self.kept.caveat().unwrap_or_default())
                    .trim_end(),
            );
        }
        ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
            let help = "Save your work so far as a file. File > Open goes on from it, on any device.";
            if Control::new("Take along…", help).button(ui) {
                self.request = Some(LessonRequest::HandIn);
            }
            if Control::new("Start over", "Erase your work, as for the next student. Undo brings it back.").button(ui) {
                self.request = Some(LessonRequest::StartOver);
            }
            if Control::new("Share", "Copy a link to this lesson. It holds none of your answers.").button(ui)
                && let Some(address) = shell.notices.check(lesson_address(&self.lesson, &host::site()))
            {
                links::copy_address(ui.ctx(), address, "this lesson, without your answers", &mut shell.notices);
            }
            if Control::new("Leave", "Close the lesson. File > Lessons brings it back, with your work.").button(ui) {
                self.request = Some(LessonRequest::Close);
            }
        });
        ui.add_space(6.0);
    }
}
