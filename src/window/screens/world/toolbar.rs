//! Running and pausing, the original's four controls, and the line of figures.

use egui::{Context, Frame, Key, RichText, Slider, TopBottomPanel, Ui, vec2};

use super::laboratory;
use super::view::{Request, View};
use crate::config::{Edit, Species, Switch};
use crate::window::runner::{self, Command};
use crate::window::widgets::controls::{Control, Tip, grouped};
use crate::window::widgets::layout;
use crate::window::world_text::founders_in_words;

const RUN: Control = Control::new("Run", "Let time pass.").key(Key::Space);
const PAUSE: Control = Control::new("Pause", "Stop time.").key(Key::Space);
const BACK: Control = Control::new("Back", "Pause, and go one tick back.").key(Key::B);
const STEP: Control = Control::new("Step", "Pause, and go one tick on: every critter acts once.").key(Key::N);
const SPEED: Control = Control::new("Speed", "From one tick a second to as fast as it goes.\nKeys: [ slower, ] faster");
const SLOWER: Control = SPEED.key(Key::OpenBracket);
const FASTER: Control = SPEED.key(Key::CloseBracket);
const RANDOMLY: Control =
    Control::new("Decide randomly", "Critters act at random, at once. Their genomes stay as they are.").key(Key::D);
const PERFECT: Control =
    Control::new("Perfect genomes", "The next population, from Reinitialize, starts as designed foragers.").key(Key::P);
pub const REINITIALIZE: Control = Control::new(
    "Reinitialize",
    "Make a new population, with the next seed, from the world as Text shows it. It can be undone.",
)
.key(Key::R);
const PROPS: Control =
    Control::new("Change props", "Read the world file again, and give its values to the living critters.").key(Key::C);

/// In ticks a second.
const SPEEDS: [f64; 12] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0, 1e3, 1e4, f64::INFINITY];

/// A place among [`SPEEDS`].
#[derive(Clone, Copy, PartialEq)]
pub struct Speed(usize);

impl Speed {
    /// The nearest step by ratio, or the fastest for what is over all others.
    pub fn nearest(ticks_a_second: u32) -> Self {
        let wanted = f64::from(ticks_a_second);
        let is_past = |pair: &&[f64]| wanted > if pair[1].is_finite() { (pair[0] * pair[1]).sqrt() } else { pair[0] };
        Self(SPEEDS.windows(2).filter(is_past).count())
    }

    /// The slowest that gives so many ticks a second.
    pub fn at_least(ticks_a_second: f64) -> Self {
        Self(SPEEDS.partition_point(|&speed| speed < ticks_a_second))
    }

    pub fn ticks_a_second(self) -> f64 {
        SPEEDS[self.0]
    }

    fn show(&mut self, ui: &mut Ui) {
        let fastest = SPEEDS.len() - 1;
        if layout::is_compact(ui.ctx()) {
            ui.spacing_mut().slider_width = (ui.available_size_before_wrap().x - 72.0).clamp(60.0, 160.0);
        } else {
            SPEED.label(ui);
        }
        SPEED.explain(ui.add(Slider::new(&mut self.0, 0..=fastest).show_value(false)));
        let [slower, faster] = [SLOWER, FASTER].map(|control| usize::from(control.pressed(ui.ctx())));
        self.0 = (self.0 + faster).saturating_sub(slower).min(fastest);
        let words = if self.0 == fastest { "fastest".into() } else { format!("{}/s", grouped(SPEEDS[self.0] as u64)) };
        SPEED.explain(ui.add_sized([54.0, 20.0], egui::Label::new(words)));
    }
}

pub fn show(ctx: &Context, view: &mut View, speed: &mut Speed) {
    let frame = Frame::side_top_panel(&ctx.style()).inner_margin(vec2(8.0, 5.0));
    TopBottomPanel::top("toolbar").frame(frame).show(ctx, |ui| {
        ui.horizontal_wrapped(|ui| {
            time_controls(ui, view, speed);
            if !layout::is_compact(ctx) {
                ui.separator();
                population_controls(ui, view);
            }
        });
    });
}

fn time_controls(ui: &mut Ui, view: &mut View, speed: &mut Speed) {
    let (running, speed_before) = (view.is_running, *speed);
    if if running { PAUSE } else { RUN }.main_button(ui) {
        view.send(Request::SetRunning(!running));
    }
    if BACK.button_if(ui, view.frame.tick > 0 && view.frame.hindrance.is_none()) {
        view.send_paused(Command::Back);
    }
    if STEP.button(ui) {
        view.send_paused(Command::Step);
    }
    speed.show(ui);
    if *speed != speed_before {
        view.send(Command::SpeedIfRunning(speed.ticks_a_second()));
    }
}

/// On a compact screen they have a tab, since the toolbar has no room for them.
pub fn population_controls(ui: &mut Ui, view: &mut View) {
    let species = view.frame.world.species();
    let mut randomly = species.iter().all(|species| species.decide_randomly);
    let mut perfect = species.iter().any(|species| species.perfect_genomes);
    if RANDOMLY.switch(ui, &mut randomly) {
        view.send(Edit::Switch(Switch::DecideRandomly, randomly));
    }
    if PERFECT.switch_if(ui, species.iter().any(Species::has_genome), &mut perfect) {
        let edit = Edit::Switch(Switch::PerfectGenomes, perfect);
        let mut news = String::new();
        // Perfect genomes are asked for to see what they do, which luck would overrule.
        if perfect && species.iter().any(|species| species.decide_randomly) {
            view.send(Edit::Switch(Switch::DecideRandomly, false));
            news += "Decide randomly is now off, so that genomes decide.\n";
        }
        if let Some(founders) = view.frame.text.after(&edit).ok().and_then(|next| founders_in_words(&next.world)) {
            view.shell.notices.tell(format!("{news}Press Reinitialize for a population {founders}."));
        }
        view.send(edit);
    }
    if REINITIALIZE.button(ui) {
        view.send(Request::Reinitialize);
    }
    if PROPS.button(ui) {
        view.send(Request::ChangeProps);
    }
    if laboratory::OPEN.button(ui) {
        view.send(Request::OpenLaboratory);
    }
}

/// From right to left.
pub fn status_line(ui: &mut Ui, frame: &runner::Frame, is_running: bool) {
    let rate = match frame.rate {
        _ if frame.goal.is_some() => "winding…".into(),
        _ if !is_running => "paused".into(),
        0.0 => "running".into(),
        rate if rate < 9.5 => format!("{rate:.1} ticks/s"),
        rate => format!("{} ticks/s", grouped(rate.round() as u64)),
    };
    let of = if frame.tick < frame.latest { format!(" of {}", grouped(frame.latest)) } else { String::new() };
    let tick = RichText::new(format!("Tick {}{of}", grouped(frame.tick))).strong();
    let figures: [(f32, RichText, &str); 3] = [
        (125.0, rate.into(), "How fast time passes, as measured."),
        (70.0, format!("Seed {}", frame.seed).into(), "The same world and seed always give the same run."),
        (125.0, tick, "In a tick, every critter acts once."),
    ];
    if layout::is_compact(ui.ctx()) {
        let [rate, seed, tick] = figures.map(|(_, text, help)| move |ui: &mut Ui| drop(ui.label(text).tip(help)));
        ui.with_layout(egui::Layout::top_down(egui::Align::Max), |ui| {
            (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (18.0, 2.0);
            tick(ui);
            ui.horizontal(|ui| (rate(ui), seed(ui)));
        });
    } else {
        for (width, text, help) in figures {
            ui.add_sized([width, 20.0], egui::Label::new(text)).tip(help);
        }
    }
}

#[test]
fn an_opening_speed_takes_the_nearest_step() {
    let speeds = [1, 10, 30, 35, 10_000, 10_001].map(|speed| Speed::nearest(speed).ticks_a_second());
    assert_eq!(speeds, [1.0, 10.0, 20.0, 50.0, 1e4, f64::INFINITY]);
}
