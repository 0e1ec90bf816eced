//! Which panels a run has, and where they go so that the world is as large as it can be.

use egui::{Context, Frame, Id, Key, SidePanel, TopBottomPanel, Ui, Vec2, vec2};

use super::Session;
use crate::picture::shapes;
use crate::window::shell::Shell;
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout;

type Panel = (Control<'static>, fn(&mut Session, &mut Ui, &mut Shell));

pub const ABOUT: Control = Control::new("About", "What this world is, and how it has gone.").key(Key::Num1);
pub const TEXT: Control = Control::new("Text", "Edit the world file itself.").key(Key::Num3);
pub const GENES: Control = Control::new("Genes", "The genome that most of the population shares.").key(Key::Num4);

/// The tabs of the panel on the left. A line here is all that another needs, on a screen of any size.
const TABS: &[Panel] = &[
    (ABOUT, Session::about),
    (Control::new("Values", "Change any value of the world, while it runs.").key(Key::Num2), Session::values),
    (TEXT, Session::text),
    (GENES, Session::genes),
];

/// What has a place of its own on a roomy screen, and a tab on a compact one.
const COMPACT_TABS: &[Panel] = &[
    (Control::new("Chart", "The run over time. Drag along it to rewind."), Session::chart_panel),
    (Control::new("Legend", "What is what, and the tools for painting."), Session::legend_panel),
    (Control::new("Controls", "Start again, overrule the brains, or try it 100 times."), Session::controls_panel),
];

const LEGEND_WIDTH: f32 = 182.0;
const NARROWEST_SIDE: f32 = 262.0;
/// In less, the left panel is too narrow for the chart.
const LEAST_WIDTH_FOR_CHART: f32 = 1200.0;
const LOWEST_CHART: f32 = 135.0;

/// The left panel's usual width. Where there is room, a critter's window fits over it.
pub fn side_width(screen_width: f32) -> f32 {
    if screen_width < 1000.0 { NARROWEST_SIDE } else { (screen_width * 0.24).clamp(304.0, 360.0) }
}

/// What shares the left panel with its tabs, which seldom fill it.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
enum UnderTabs {
    Nothing,
    Chart,
    Legend,
}

impl UnderTabs {
    /// What leaves most of `room` to a world of `extent`. A `short_tab` needs only a few lines.
    fn best(room: Vec2, extent: Vec2, short_tab: bool) -> Self {
        let scale = |choice: Self| {
            let legend = if choice == Self::Legend { 0.0 } else { LEGEND_WIDTH };
            let chart = if choice == Self::Chart { 0.0 } else { choice.chart_height(room) };
            ((room - vec2(choice.least_side_width(room) + legend, chart)) / extent).min_elem()
        };
        let chart =
            (room.x >= LEAST_WIDTH_FOR_CHART && room.y >= if short_tab { 620.0 } else { 900.0 }).then_some(Self::Chart);
        let legend = (room.y >= if short_tab { 660.0 } else { 900.0 }).then_some(Self::Legend);
        let better = |best, next| if scale(next) > 1.05 * scale(best) { next } else { best };
        chart.into_iter().chain(legend).fold(Self::Nothing, better)
    }

    fn least_side_width(self, room: Vec2) -> f32 {
        if self == Self::Chart { 410.0 } else { side_width(room.x) }
    }

    fn chart_height(self, room: Vec2) -> f32 {
        (room.y * if self == Self::Chart { 0.42 } else { 0.27 }).max(175.0)
    }
}

/// The left panel.
#[derive(Clone)]
pub struct Side {
    /// The name of the open tab.
    tab: &'static str,
    /// Whether it is yet to be brought into view.
    is_wanted: bool,
    /// Where the tab ends on the screen. Just above is where it is most often empty.
    pub bottom: f32,
}

impl Default for Side {
    fn default() -> Self {
        Self { tab: ABOUT.name, is_wanted: false, bottom: 0.0 }
    }
}

impl Side {
    pub fn open(&mut self, tab: Control<'static>) {
        (self.tab, self.is_wanted) = (tab.name, true);
    }

    pub fn shows(&self, tab: Control) -> bool {
        self.tab == tab.name
    }
}

impl Session {
    /// Shows all that stands around the world.
    pub(super) fn panels(&mut self, ctx: &Context, shell: &mut Shell) {
        if let Some(&(tab, _)) = TABS.iter().find(|(tab, _)| tab.pressed(ctx)) {
            self.outlook.side.open(tab);
        }
        if std::mem::take(&mut self.outlook.side.is_wanted) {
            layout::open(ctx, self.outlook.side.tab);
            shell.theme.has_side_panel = true;
        }
        if !layout::is_compact(ctx) {
            return self.side_by_side(ctx, shell);
        }
        for &(tab, content) in TABS {
            if layout::tab(ctx, tab, |ui| content(self, ui, shell)).is_some() {
                self.outlook.side.tab = tab.name;
            }
        }
        for &(tab, content) in COMPACT_TABS {
            layout::tab(ctx, tab, |ui| content(self, ui, shell));
        }
    }

    fn side_by_side(&mut self, ctx: &Context, shell: &mut Shell) {
        let (room, lattice) = (ctx.available_rect().size(), self.frame.world.lattice());
        let extent = Vec2::from(shapes::extent([lattice.width, lattice.height]));
        self.make_way(ctx);
        let under_tabs = match UnderTabs::best(room, extent, self.outlook.side.shows(ABOUT)) {
            _ if !shell.theme.has_side_panel => UnderTabs::Nothing,
            UnderTabs::Chart if ctx.available_rect().width() < LEAST_WIDTH_FOR_CHART => UnderTabs::Nothing,
            best => best,
        };
        self.outlook.side.bottom = ctx.screen_rect().bottom();
        // A panel remembers its size by its id, so the size that the user gives it holds for screens like this one.
        let chart = TopBottomPanel::bottom(Id::new(("chart", under_tabs, (room.y / 100.0) as u32))).resizable(true);
        let chart = chart.default_height(under_tabs.chart_height(room));
        let chart = chart.height_range(LOWEST_CHART..=(room.y * 0.65).max(LOWEST_CHART));
        let (chart_at_side, chart) =
            if under_tabs == UnderTabs::Chart { (Some(chart), None) } else { (None, Some(chart)) };

        if shell.theme.has_side_panel {
            self.side_panel(ctx, under_tabs, extent).show(ctx, |ui| {
                if let Some(chart) = chart_at_side {
                    chart.frame(Frame::NONE).show_inside(ui, |ui| self.chart_panel(ui, shell));
                } else if under_tabs == UnderTabs::Legend {
                    let legend = TopBottomPanel::bottom("legend under tabs").frame(Frame::NONE).resizable(true);
                    legend.default_height(350.0).show_inside(ui, |ui| self.legend_panel(ui, shell));
                }
                self.outlook.side.bottom = ui.available_rect_before_wrap().bottom();
                self.tabs(ui, shell);
            });
        }
        if let Some(chart) = chart {
            chart.show(ctx, |ui| self.chart_panel(ui, shell));
        }
        if under_tabs != UnderTabs::Legend {
            let legend = SidePanel::right("legend").resizable(false).exact_width(LEGEND_WIDTH);
            legend.show(ctx, |ui| self.legend_panel(ui, shell));
        }
    }

    fn side_panel(&self, ctx: &Context, under_tabs: UnderTabs, extent: Vec2) -> SidePanel {
        let room = ctx.available_rect().size();
        let least = under_tabs.least_side_width(room);
        let width = match under_tabs {
            // The chart gets the width that the world has no use for.
            UnderTabs::Chart => (room.x - LEGEND_WIDTH - room.y * extent.x / extent.y).clamp(least, 700.0),
            _ if self.outlook.side.shows(TEXT) => least * 1.45,
            _ => least,
        };
        let panel = SidePanel::left(Id::new(("side", (width / 30.0) as u32))).default_width(width);
        panel.width_range(NARROWEST_SIDE..=(room.x * 0.5).max(NARROWEST_SIDE))
    }

    fn tabs(&mut self, ui: &mut Ui, shell: &mut Shell) {
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, _) in TABS {
                tab.choice(ui, &mut self.outlook.side.tab, tab.name);
            }
        });
        ui.separator();
        if let Some((_, content)) = TABS.iter().find(|(tab, _)| self.outlook.side.shows(*tab)) {
            content(self, ui, shell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_would_cramp_the_world_goes_under_the_tabs() {
        let [square, long] = [[20, 20], [120, 20]].map(|grid| Vec2::from(shapes::extent(grid)));
        assert_eq!(UnderTabs::best(vec2(1920.0, 1010.0), square, false), UnderTabs::Chart);
        assert_eq!(UnderTabs::best(vec2(1920.0, 1010.0), long, false), UnderTabs::Legend);
        assert_eq!(UnderTabs::best(vec2(768.0, 950.0), square, false), UnderTabs::Legend);
        assert_eq!(UnderTabs::best(vec2(1024.0, 570.0), square, true), UnderTabs::Nothing);
    }
}
