//! Panels at the edges of a roomy screen, and under tabs on a compact one.

use egui::{Align, Context, Frame, Id, LayerId, Layout, Rect, ScrollArea, SidePanel, TopBottomPanel, Ui, UiBuilder};

use crate::window::platform::input;
use crate::window::widgets::compact::is_compact;
use crate::window::widgets::controls::Control;

/// A compact screen wider than this has its tabs at the side.
const WIDEST_UPRIGHT: f32 = 560.0;
/// About what the menus and the toolbar take.
const TOP_BARS: f32 = 100.0;

#[derive(Clone, Default)]
struct Tabs {
    /// The name and tooltip of each panel, as they have come in this frame.
    offered: Vec<(String, String)>,
    /// Those of the last frame, which the bar shows.
    shown: Vec<(String, String)>,
    choice: TabChoice,
    /// The open panel's name and place.
    open: Option<(String, Rect)>,
}

#[derive(Clone, Default, PartialEq)]
enum TabChoice {
    /// The first, if the world has no use for the room.
    #[default]
    NotMade,
    Closed,
    Open(String),
}

fn with_tabs<T>(ctx: &Context, work: impl FnOnce(&mut Tabs) -> T) -> T {
    ctx.data_mut(|data| work(data.get_temp_mut_or_default(Id::new("tabs"))))
}

/// Opens the tab of that name on a compact screen.
pub fn open(ctx: &Context, name: &str) {
    with_tabs(ctx, |tabs| tabs.choice = TabChoice::Open(name.into()));
    ctx.request_repaint();
}

/// Content that takes all the room that is left, and scrolls. `id` tells it from others in the same place.
pub fn scrolled<T>(ui: &mut Ui, id: &str, content: impl FnOnce(&mut Ui) -> T) -> T {
    ScrollArea::vertical().id_salt(id).auto_shrink(false).show(ui, content).inner
}

/// One of egui's panels at an edge of the screen.
pub trait Dock {
    fn fill<T>(self, ctx: &Context, content: impl FnOnce(&mut Ui) -> T) -> T;
}

impl Dock for SidePanel {
    fn fill<T>(self, ctx: &Context, content: impl FnOnce(&mut Ui) -> T) -> T {
        self.show(ctx, content).inner
    }
}

impl Dock for TopBottomPanel {
    fn fill<T>(self, ctx: &Context, content: impl FnOnce(&mut Ui) -> T) -> T {
        self.show(ctx, content).inner
    }
}

/// Shows `content` in `dock`, or on a compact screen under a tab.
pub fn docked<T>(ctx: &Context, name: Control, dock: impl Dock, content: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    if is_compact(ctx) { tab(ctx, name, content) } else { Some(dock.fill(ctx, content)) }
}

/// On a compact screen, offers a tab, and shows `content` while it is open.
pub fn tab<T>(ctx: &Context, name: Control, content: impl FnOnce(&mut Ui) -> T) -> Option<T> {
    let (_, place) = with_tabs(ctx, |tabs| {
        tabs.offered.push((name.name.into(), name.help.into()));
        tabs.open.clone().filter(|(open, _)| open == name.name)
    })?;
    let builder = UiBuilder::new().layer_id(LayerId::background()).max_rect(place.shrink2(egui::vec2(8.0, 4.0)));
    let mut ui = Ui::new(ctx.clone(), Id::new(("tab", name.name)), builder);
    ui.set_clip_rect(place);
    Some(content(&mut ui))
}

/// Runs a frame of `show`, on a compact screen within what the tabs and the open panel leave.
pub fn around(ctx: &Context, show: impl FnOnce()) {
    let shown = with_tabs(ctx, |tabs| tabs.shown.clone());
    let open = (is_compact(ctx) && !shown.is_empty()).then(|| bar_and_panel(ctx, &shown)).flatten();
    with_tabs(ctx, |tabs| tabs.open = open);
    show();
    let has_changed = with_tabs(ctx, |tabs| {
        tabs.shown = std::mem::take(&mut tabs.offered);
        if matches!(&tabs.choice, TabChoice::Open(open) if tabs.shown.iter().all(|(name, _)| name != open)) {
            tabs.choice = TabChoice::NotMade;
        }
        tabs.shown != shown
    });
    if has_changed {
        ctx.request_repaint();
    }
}

/// Shows the bar, keeps room for the open panel, and gives that panel's name and place.
fn bar_and_panel(ctx: &Context, tabs: &[(String, String)]) -> Option<(String, Rect)> {
    let screen = ctx.screen_rect().size();
    let is_upright = screen.x <= WIDEST_UPRIGHT;
    let mut open = match with_tabs(ctx, |tabs| tabs.choice.clone()) {
        TabChoice::NotMade if is_upright && screen.y > 1.6 * screen.x => Some(tabs[0].0.clone()),
        TabChoice::Open(name) => Some(name),
        _ => None,
    };
    let mut buttons = |ui: &mut Ui| {
        (ui.spacing_mut().item_spacing, ui.spacing_mut().button_padding.x) = (egui::vec2(1.0, 1.0), 6.0);
        for (name, help) in tabs {
            let is_open = open.as_ref() == Some(name);
            if Control::new(name, help).choice(ui, &mut { is_open }, true) {
                open = (!is_open).then(|| name.clone());
                with_tabs(ctx, |tabs| tabs.choice = open.clone().map_or(TabChoice::Closed, TabChoice::Open));
            }
        }
    };
    let frame = Frame::side_top_panel(&ctx.style()).inner_margin(2);
    if is_upright {
        TopBottomPanel::bottom("tab bar").frame(frame).show(ctx, |ui| ui.horizontal_wrapped(&mut buttons));
    } else {
        SidePanel::right("tab column").frame(frame).resizable(false).exact_width(90.0).show(ctx, |ui| {
            ScrollArea::vertical().show(ui, |ui| ui.with_layout(Layout::top_down_justified(Align::Min), &mut buttons))
        });
    }

    let (open, room) = (open?, ctx.available_rect().size());
    let take_all = |ui: &mut Ui| ui.advance_cursor_after_rect(ui.max_rect());
    let panel = if is_upright {
        let room = (room.y - TOP_BARS).max(0.0);
        // Over an on-screen keyboard, the text matters more than the world.
        let least = if input::is_typing(ctx) { room.min(340.0).max(room / 2.0) } else { room / 2.0 };
        TopBottomPanel::bottom("open panel").exact_height((room - 0.9 * screen.x).max(least)).show(ctx, take_all)
    } else {
        let width = (room.x - 370.0).clamp(270.0, 380.0);
        SidePanel::right("open side panel").resizable(false).exact_width(width).show(ctx, take_all)
    };
    Some((open, panel.response.rect))
}
