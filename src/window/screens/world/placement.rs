//! Where the panels go, so that the world is as large as it can be.

use egui::{Context, Id, Key, Pos2, Rect, SidePanel, Vec2, pos2, vec2};

use crate::config::World;
use crate::window::widgets::controls::Control;

pub const ABOUT: Control = Control::new("About", "What this world is, and how it has gone.").key(Key::Num1);
pub const VALUES: Control = Control::new("Values", "Change any value of the world, while it runs.").key(Key::Num2);
pub const TEXT: Control = Control::new("Text", "Edit the world file itself.").key(Key::Num3);
pub const GENES: Control = Control::new("Genes", "The genome that most of the population shares.").key(Key::Num4);
pub const CHART: Control = Control::new("Chart", "The run over time. Drag along it to rewind.");

/// The width of a critter's window.
pub const INSPECTOR_WIDTH: f32 = 276.0;
/// The width that the panels and the world need beside such a window.
const PANELS: f32 = 930.0;
pub const LEGEND_WIDTH: f32 = 182.0;
const NARROWEST_SIDE: f32 = 262.0;
/// In less, the left panel is too narrow for the chart.
pub const LEAST_WIDTH_FOR_CHART: f32 = 1200.0;
pub const LOWEST_CHART: f32 = 135.0;

/// The left panel's usual width. Where there is room, a critter's window fits over it.
pub fn side_width(screen_width: f32) -> f32 {
    if screen_width < 1000.0 { NARROWEST_SIDE } else { (screen_width * 0.24).clamp(304.0, 360.0) }
}

/// Whether a world's chart has so many lines, or rows of choices, that it needs more height.
pub fn needs_tall_chart(world: &World) -> bool {
    let has_cloud = world.species().iter().any(|species| species.evolving().count() > 1);
    has_cloud || !world.genes().is_empty() || world.regions().len() > 2
}

/// What shares the left panel with its tabs, which seldom fill it.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum UnderTabs {
    Nothing,
    Chart,
    Legend,
}

impl UnderTabs {
    /// What leaves most of `room` to a world of `extent`. A `short_tab` needs only a few lines.
    pub fn best(room: Vec2, extent: Vec2, short_tab: bool, tall_chart: bool) -> Self {
        let scale = |choice: Self| {
            let legend = if choice == Self::Legend { 0.0 } else { LEGEND_WIDTH };
            let chart = if choice == Self::Chart { 0.0 } else { choice.chart_height(room, tall_chart) };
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

    pub fn chart_height(self, room: Vec2, is_tall: bool) -> f32 {
        (room.y * if self == Self::Chart { 0.42 } else { 0.27 }).max(175.0) + if is_tall { 80.0 } else { 0.0 }
    }
}

/// The left panel.
#[derive(Clone)]
pub struct Side {
    /// The name of the open tab.
    pub tab: &'static str,
    /// Whether it is yet to be brought into view.
    pub is_wanted: bool,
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

    pub fn panel(&self, ctx: &Context, under_tabs: UnderTabs, extent: Vec2) -> SidePanel {
        let room = ctx.available_rect().size();
        let least = under_tabs.least_side_width(room);
        let width = match under_tabs {
            // The chart gets the width that the world has no use for.
            UnderTabs::Chart => (room.x - LEGEND_WIDTH - room.y * extent.x / extent.y).clamp(least, 700.0),
            _ if self.shows(TEXT) => least * 1.45,
            _ => least,
        };
        let panel = SidePanel::left(Id::new(("side", (width / 30.0) as u32))).default_width(width);
        panel.width_range(NARROWEST_SIDE..=(room.x * 0.5).max(NARROWEST_SIDE))
    }
}

pub fn opens_at_the_right(ctx: &Context) -> bool {
    ctx.screen_rect().right() - INSPECTOR_WIDTH - 18.0 > PANELS
}

/// On a wide screen, the panels make way for the critters' windows that stand in a row at its right edge.
pub fn make_way(ctx: &Context, mut windows: Vec<Rect>) {
    let right = ctx.screen_rect().right();
    windows.sort_by(|a, b| b.right().total_cmp(&a.right()));
    let yields = |edge: f32, place: &Rect| place.right() > edge - 24.0 && place.left() > PANELS;
    let edge =
        windows.iter().fold(right, |edge, place| if yields(edge, place) { edge.min(place.left() - 6.0) } else { edge });
    if edge < right {
        SidePanel::right("way").resizable(false).exact_width(right - edge).show(ctx, |_| ());
    }
}

/// For another critter's window, so that the world stays in view: in that row, or else over the panel on the left.
pub fn free_place(ctx: &Context, taken: &[Rect], top: f32) -> Pos2 {
    let right = ctx.screen_rect().right();
    let row = (1..).map(|nth| right + 2.0 - nth as f32 * (INSPECTOR_WIDTH + 20.0)).take_while(|&left| left > PANELS);
    let is_free =
        |corner: &Pos2| !taken.iter().any(|place| place.contains(*corner + vec2(INSPECTOR_WIDTH / 2.0, 60.0)));
    let free = row.chain([6.0]).map(|left| pos2(left, top)).find(is_free);
    free.unwrap_or(pos2(6.0, top) + vec2(30.0, 36.0) * (taken.len() % 8) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::map::shapes;

    #[test]
    fn what_would_cramp_the_world_goes_under_the_tabs() {
        let [square, long] = [[20, 20], [120, 20]].map(|grid| Vec2::from(shapes::extent(grid)));
        assert_eq!(UnderTabs::best(vec2(1920.0, 1010.0), square, false, false), UnderTabs::Chart);
        assert_eq!(UnderTabs::best(vec2(1920.0, 1010.0), long, false, false), UnderTabs::Legend);
        assert_eq!(UnderTabs::best(vec2(768.0, 950.0), square, false, false), UnderTabs::Legend);
        assert_eq!(UnderTabs::best(vec2(1024.0, 570.0), square, true, false), UnderTabs::Nothing);
    }
}
