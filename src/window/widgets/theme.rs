//! The window's style: light or dark, and how large its text is.

use super::controls::Control;
use super::layout::{self, FINGER};
use super::paint::colour;
use crate::picture::graphics::palette::{DARK, LIGHT, Palette};
use crate::window::platform::input;
use egui::style::ScrollStyle;
use egui::{Context, CornerRadius, FontId, Key, Stroke, TextStyle, Ui, Vec2, Visuals, vec2};

const LARGER: Control =
    Control::new("Larger text", "Enlarge text and controls, as for a projector.").command_key(Key::Equals);
const SMALLER: Control = Control::new("Smaller text", "Shrink text and controls.").command_key(Key::Minus);
const SIDE_PANEL: Control = Control::new("Panel on the left", "Hide it to give the world more room.").key(Key::H);
const SIZES: [f32; 7] = [0.85, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5];
/// The fewest points in which the panels fit side by side. A window with fewer has the compact layout.
const LEAST_ROOMY: Vec2 = vec2(680.0, 440.0);
/// The fewest in which the compact layout fits.
const LEAST_COMPACT: Vec2 = vec2(310.0, 310.0);

pub struct Theme {
    pub has_side_panel: bool,
    dark: bool,
    size: usize,
    /// The most that text can be enlarged while everything fits.
    largest: f32,
    width: f32,
}

impl Theme {
    pub fn new(ctx: &Context) -> Self {
        let theme = Self { has_side_panel: true, dark: true, size: 1, largest: 1.0, width: 0.0 };
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        theme.apply(ctx);
        theme
    }

    pub fn palette(&self) -> &'static Palette {
        if self.dark { &DARK } else { &LIGHT }
    }

    /// Picks the layout for a window that is `size` at the display's own scale, and says by how much to enlarge it.
    pub fn fit(&mut self, ctx: &Context, size: Vec2) -> f32 {
        // An on-screen keyboard takes half the height. That must not rearrange the text that it was raised for.
        if std::mem::replace(&mut self.width, size.x) != size.x || !input::is_typing(ctx) {
            let is_compact = (size / LEAST_ROOMY).min_elem() < 1.0;
            self.largest = (size / if is_compact { LEAST_COMPACT } else { LEAST_ROOMY }).min_elem().max(1.0);
            if is_compact != layout::is_compact(ctx) {
                layout::set_compact(ctx, is_compact);
                self.apply(ctx);
            }
        }
        // In steps, so that dragging the window's edge does not rebuild the fonts every frame.
        SIZES[self.size].min((self.largest * 20.0).floor() / 20.0)
    }

    pub fn follow_keys(&mut self, ctx: &Context) {
        self.has_side_panel ^= SIDE_PANEL.pressed(ctx);
        self.resize(LARGER.pressed(ctx), SMALLER.pressed(ctx));
    }

    fn resize(&mut self, larger: bool, smaller: bool) {
        if larger && self.can_grow() {
            self.size += 1;
        }
        if smaller {
            self.size = self.size.saturating_sub(1);
        }
    }

    fn can_grow(&self) -> bool {
        SIZES.get(self.size + 1).is_some_and(|&next| next <= self.largest)
    }

    pub fn menu(&mut self, ui: &mut Ui) {
        for (dark, control) in [
            (false, Control::new("Light", "Dark on light: best for print and bright rooms.")),
            (true, Control::new("Dark", "Light on dark.")),
        ] {
            if control.choice(ui, &mut self.dark, dark) {
                self.apply(ui.ctx());
                ui.close_menu();
            }
        }
        ui.separator();
        let larger = LARGER.item_if(ui, self.can_grow());
        let smaller = SMALLER.item_if(ui, self.size > 0);
        self.resize(larger, smaller);
        ui.separator();
        SIDE_PANEL.switch_if(ui, !layout::is_compact(ui.ctx()), &mut self.has_side_panel);
    }

    fn apply(&self, ctx: &Context) {
        ctx.set_theme(if self.dark { egui::Theme::Dark } else { egui::Theme::Light });
        let is_compact = layout::is_compact(ctx);
        ctx.style_mut(|style| {
            style.visuals = self.visuals();
            for (text, size) in [
                (TextStyle::Small, if is_compact { 14.0 } else { 11.5 }),
                (TextStyle::Body, 14.0),
                (TextStyle::Button, 14.0),
                (TextStyle::Heading, 17.0),
            ] {
                style.text_styles.insert(text, FontId::proportional(size));
            }
            style.text_styles.insert(TextStyle::Monospace, FontId::monospace(if is_compact { 14.0 } else { 12.0 }));
            style.spacing.item_spacing = vec2(8.0, 5.0);
            style.spacing.button_padding = vec2(8.0, 3.0);
            style.spacing.interact_size.y = if is_compact { FINGER } else { 22.0 };
            style.spacing.icon_width = if is_compact { 20.0 } else { 14.0 };
            style.spacing.tooltip_width = 340.0;
            style.spacing.scroll = if is_compact { ScrollStyle::thin() } else { ScrollStyle::solid() };
            style.interaction.selectable_labels = false;
        });
    }

    fn visuals(&self) -> Visuals {
        let palette = self.palette();
        let raised = |share| colour(palette.paper.towards(palette.ink, share));
        let mut visuals = if self.dark { Visuals::dark() } else { Visuals::light() };
        visuals.panel_fill = colour(palette.paper);
        visuals.window_fill = colour(palette.paper);
        visuals.window_stroke = Stroke::new(1.0, raised(0.25));
        visuals.window_shadow.offset = [0, 4];
        visuals.extreme_bg_color = colour(palette.paper.towards(palette.backdrop, 0.45));
        visuals.hyperlink_color = colour(palette.accent);
        visuals.warn_fg_color = colour(palette.warning);
        visuals.error_fg_color = colour(palette.warning);
        visuals.selection.bg_fill = colour(palette.paper.towards(palette.accent, 0.3));
        visuals.selection.stroke = Stroke::new(1.0, colour(palette.ink));
        visuals.slider_trailing_fill = true;
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = colour(palette.rule);
        widgets.noninteractive.fg_stroke.color = raised(0.9);
        // egui makes weak text by fading towards this.
        widgets.noninteractive.weak_bg_fill = raised(0.3);
        for (state, share) in [
            (&mut widgets.inactive, 0.11),
            (&mut widgets.open, 0.11),
            (&mut widgets.hovered, 0.18),
            (&mut widgets.active, 0.25),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (raised(share + 0.04), raised(share));
            state.fg_stroke.color = colour(palette.ink);
            state.corner_radius = CornerRadius::same(4);
        }
        visuals
    }
}
