//! Actions, through the queue and a real egui, to a small panel of our own controls.

use egui::{CentralPanel, ScrollArea, Slider, pos2, vec2};

use super::action::Touch;
use super::keys::Keystroke;
use super::*;
use crate::window::widgets::controls::Control;
use crate::window::widgets::field;

/// From the top: a button, a field, a slider, a pad that is dragged as the world is, and room to scroll.
struct Panel {
    ctx: Context,
    input: UserInput,
    seconds: f64,
    frame_seconds: f64,
    /// What the controls have reported, in order.
    log: Vec<String>,
    places: [Pos2; 3],
    slider: f32,
    scrolled: f32,
    dragged: Vec2,
}

impl Panel {
    fn new() -> Self {
        let ctx = Context::default();
        let (input, places) = (UserInput::new(&ctx), [Pos2::ZERO; 3]);
        let mut panel = Self {
            ctx,
            input,
            seconds: 0.0,
            frame_seconds: 2.0,
            log: Vec::new(),
            places,
            slider: 0.0,
            scrolled: 0.0,
            dragged: Vec2::ZERO,
        };
        panel.perform([UserAction::Leave, UserAction::Leave]);
        panel
    }

    /// All of `actions` come before the next frame.
    fn perform(&mut self, actions: impl IntoIterator<Item = UserAction>) {
        self.input.add(actions);
        while self.input.is_behind() {
            self.seconds += self.frame_seconds;
            let mut content = |ui: &mut egui::Ui| {
                // The button is asked first, as the toolbar is before the values.
                self.places[1] = ui.cursor().min + vec2(8.0, 8.0);
                if Control::new("Go", "").key(Key::N).button(ui) {
                    self.log.push("go".into());
                }
                if Control::new("", "").key(Key::Space).pressed(ui.ctx()) {
                    self.log.push("space".into());
                }
                if Control::new("", "").command_key(Key::S).pressed(ui.ctx()) {
                    self.log.push("save".into());
                }
                self.places[0] = ui.cursor().min + vec2(8.0, 8.0);
                self.log.extend(field::text(ui, Id::new("field"), Control::new("", ""), "10..99".into(), Some(60.0)));
                self.places[2] = ui.add(Slider::new(&mut self.slider, 0.0..=1.0).show_value(false)).rect.center();
                let pad = ui.allocate_response(vec2(100.0, 100.0), egui::Sense::click_and_drag());
                claim_swipes(&pad, pad.rect);
                self.dragged += pad.drag_delta();
                ui.add_space(2000.0);
            };
            let _ = self.input.run(&self.ctx, (vec2(300.0, 300.0), 1.0), self.seconds, |ctx| {
                let scrolled = |ui: &mut egui::Ui| ScrollArea::vertical().auto_shrink(false).show(ui, &mut content);
                self.scrolled = CentralPanel::default().show(ctx, scrolled).inner.state.offset.y;
            });
        }
    }
}

/// A finger that comes down on the first place, passes the others, and rests before it lifts.
fn finger(path: &[Pos2]) -> Vec<UserAction> {
    let touch = |phase, at: &Pos2, seconds| UserAction::Touch(Touch { finger: 1, phase, at: (*at).into(), seconds });
    let moves = path[1..].iter().map(|at| touch(TouchStage::Move, at, 0.1));
    [touch(TouchStage::Start, &path[0], 0.0)]
        .into_iter()
        .chain(moves)
        .chain([touch(TouchStage::End, &path[path.len() - 1], 0.3)])
        .collect()
}

fn key(place: &str) -> UserAction {
    UserAction::Key(Keystroke { place: place.into(), ..Default::default() })
}

#[test]
fn a_typed_value_counts_before_the_button_that_is_tapped_next() {
    let mut panel = Panel::new();
    let [field, button, _] = panel.places;
    panel.perform([finger(&[field]), vec![UserAction::Text("80".into())], finger(&[button])].concat());
    assert_eq!(panel.log, ["80", "go"]);
}

#[test]
fn quick_clicks_select_a_word_only_if_they_are_in_one_place() {
    let click = |at: &[Pos2]| {
        vec![UserAction::Move(at[0].into()), UserAction::Press(Button::Primary), UserAction::Release(Button::Primary)]
    };
    let [field, button, _] = Panel::new().places;
    for tap in [click, finger] {
        for (places, value) in [(vec![button, field], "8"), (vec![button, field, field + vec2(3.0, 2.0)], "8..99")] {
            let mut panel = Panel { frame_seconds: 0.01, ..Panel::new() };
            panel.perform(places.chunks(1).flat_map(tap).chain([UserAction::Text("8".into()), key("Enter")]));
            assert_eq!(panel.log, ["go", value]);
        }
    }
}

#[test]
fn enter_applies_a_typed_value_and_escape_cancels_it() {
    for (ending, log) in [("Enter", vec!["80"]), ("Escape", vec![])] {
        let mut panel = Panel::new();
        panel.perform(
            [finger(&panel.places[..1]), vec![UserAction::Text("80".into()), key(ending), key("Home")]].concat(),
        );
        assert_eq!(panel.log, log);
    }
}

#[test]
fn a_typed_value_counts_before_it_is_saved_by_key() {
    let (mut panel, save) = (Panel::new(), Keystroke { character: Some('s'), ctrl: true, ..Default::default() });
    panel.perform([finger(&panel.places[..1]), vec![UserAction::Text("80".into()), UserAction::Key(save)]].concat());
    assert_eq!(panel.log, ["80", "save"]);
}

#[test]
fn shortcuts_work_after_tab_and_each_press_counts() {
    let mut panel = Panel::new();
    // The first Tab reaches the scrolling area, and the second the button.
    panel.perform([key("Tab"), key("Tab"), key("N"), key("N"), key("Space"), key("Enter")]);
    assert_eq!(panel.log, ["go", "go", "space", "go"]);
}

#[test]
fn a_letter_with_a_modifier_is_not_the_bare_letter() {
    let (mut panel, n) = (Panel::new(), Keystroke { character: Some('n'), ..Default::default() });
    let held =
        [Keystroke { meta: true, ..n.clone() }, Keystroke { alt: true, ..n.clone() }, Keystroke { ctrl: true, ..n }];
    panel.perform(held.map(UserAction::Key));
    assert_eq!(panel.log, [""; 0]);
}

#[test]
fn every_swipe_scrolls_and_only_a_sideways_one_moves_a_slider() {
    let mut panel = Panel::new();
    let slider = panel.places[2];
    panel.perform(finger(&[slider, slider + vec2(3.0, -12.0), slider + vec2(20.0, -20.0)]));
    assert_eq!((panel.scrolled, panel.slider), (20.0, 0.0));
    panel.perform(finger(&[pos2(200.0, 200.0), pos2(200.0, 190.0)]));
    assert_eq!(panel.scrolled, 30.0);
    let slider = panel.places[2];
    panel.perform(finger(&[slider, slider + vec2(20.0, 2.0), slider + vec2(200.0, 0.0)]));
    assert_eq!((panel.scrolled, panel.slider), (30.0, 1.0));
}

#[test]
fn a_swipe_within_one_frame_drags_what_has_claimed_it() {
    let mut panel = Panel::new();
    panel.perform(finger(&[pos2(50.0, 140.0), pos2(50.0, 125.0), pos2(50.0, 100.0)]));
    assert_eq!((panel.dragged, panel.scrolled), (vec2(0.0, -40.0), 0.0));
}
