//! The panels of the world's screen: what each of them remembers, and which is shown where.

use egui::{Context, Frame, Id, SidePanel, TopBottomPanel, Ui, Vec2};

use super::brush::{Brush, Tool};
use super::chart::ChartPanel;
use super::descent::{self, DescentViews};
use super::editor::Editor;
use super::file_watch::FileWatch;
use super::pane::WorldPane;
use super::placement::{
    self, ABOUT, CHART, GENES, LEAST_WIDTH_FOR_CHART, LEGEND_WIDTH, LOWEST_CHART, Side, TEXT, UnderTabs, VALUES,
};
use super::starvation::TroubleCard;
use super::taxa::TaxaPanel;
use super::toolbar::{self, Speed};
use super::values::{NewRegion, ValuesPanel};
use super::view::{Request, View};
use super::{about, catching, freezing, inspector, legend, strengths, tints};
use crate::config::World;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::scene::Viewport;
use crate::picture::map::shapes;
use crate::picture::map::tint::Tint;
use crate::window::runner::{Command, ViewOptions};
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout::{self, scrolled};

type Tab = (Control<'static>, fn(&mut Panels, &mut Ui, &mut View));

/// The tabs of the panel on the left. A line here is all that another needs, on a screen of any size.
const TABS: &[Tab] = &[
    (ABOUT, |_, ui, view| scrolled(ui, "about", |ui| about::about(ui, view))),
    (VALUES, |panels, ui, view| panels.values.show(ui, view, &mut panels.file_watch, &mut panels.brush)),
    (TEXT, |panels, ui, view| panels.editor.show(ui, view, &mut panels.file_watch)),
    (GENES, Panels::genes),
];

/// What has a place of its own on a roomy screen, and a tab on a compact one.
const COMPACT_TABS: &[Tab] = &[
    (CHART, Panels::chart),
    (Control::new("Legend", "What is what, and the tools for painting."), Panels::legend),
    (Control::new("Controls", "Start again, overrule the brains, or try it 100 times."), |_, ui, view| {
        scrolled(ui, "controls", |ui| toolbar::population_controls(ui, view))
    }),
];

/// Whether nothing but its genomes could part a world's critters. The tree of life is then only under Genes.
fn is_plain(world: &World) -> bool {
    let is_uniform = matches!(world.species(), [one] if one.evolving().count() == 0) && !world.has_breeding_groups(0);
    is_uniform && world.genes().is_empty()
}

pub struct Panels {
    pub speed: Speed,
    /// While the user hunts, the speed as it was before.
    speed_before_hunt: Option<Speed>,
    pub side: Side,
    pub editor: Editor,
    pub file_watch: FileWatch,
    pub values: ValuesPanel,
    new_region: NewRegion,
    pub chart: ChartPanel,
    /// Whether the chart's tab is yet to be opened, on a compact screen.
    pub wants_chart: bool,
    pub tint: Tint,
    pane: WorldPane,
    troubles: TroubleCard,
    brush: Brush,
    descent: DescentViews,
    pub taxa: TaxaPanel,
    shows_strengths: bool,
    consensus_region: Option<usize>,
}

impl Panels {
    pub fn opening_of(world: &World) -> Self {
        Self {
            speed: Speed::nearest(world.opening().speed),
            speed_before_hunt: None,
            side: Side::default(),
            editor: Editor::default(),
            values: ValuesPanel::default(),
            new_region: NewRegion::default(),
            file_watch: FileWatch::default(),
            chart: ChartPanel::suited_to(world),
            wants_chart: false,
            tint: Tint::opening_of(world),
            troubles: TroubleCard::default(),
            pane: WorldPane::opening_of(world),
            brush: Brush::default(),
            descent: DescentViews::default(),
            taxa: TaxaPanel::default(),
            shows_strengths: false,
            consensus_region: None,
        }
    }

    /// How the user has arranged things lasts through Reinitialize.
    pub fn successor(&self) -> Self {
        Self {
            side: self.side.clone(),
            editor: Editor::default(),
            values: ValuesPanel::default(),
            new_region: NewRegion::default(),
            file_watch: self.file_watch.clone(),
            chart: self.chart.clone(),
            troubles: TroubleCard::default(),
            pane: self.pane.successor(),
            brush: self.brush.clone(),
            descent: self.descent.clone(),
            taxa: self.taxa.successor(),
            ..*self
        }
    }

    /// Shows them all, and says what the next frame should hold.
    pub fn show(&mut self, ctx: &Context, view: &mut View) -> ViewOptions {
        self.brush.suit(&view.frame.world);
        if !self.tint.suits(&view.frame.world) {
            self.tint = Tint::Species;
        }
        toolbar::show(ctx, view, &mut self.speed);
        self.around_the_world(ctx, view);
        let room = ctx.available_rect();
        view.shell.notices.area = Some(room);
        let viewport = self.pane.show(ctx, view, &mut self.brush);
        self.pace_the_hunt(view);
        if std::mem::take(&mut self.wants_chart) {
            layout::open(ctx, CHART.name);
        }
        self.troubles.show(ctx, room, view, self.brush.tool);
        inspector::show_all(ctx, room, view, &mut self.pane.followed, &mut self.descent);
        freezing::show(ctx, room, view, &mut self.brush);
        strengths::show(ctx, view, &mut self.shows_strengths, self.side.bottom);
        descent::tree(ctx, room, view, &mut self.descent);
        self.taxa.show(ctx, room, view);
        self.file_watch.look_when_due(ctx, view);
        self.editor.offer_a_file(ctx, view);
        self.options(viewport, view.palette)
    }

    /// Taking up the Catch tool lets the world run slowly, and putting it down brings the old speed back.
    fn pace_the_hunt(&mut self, view: &mut View) {
        match (self.brush.tool == Tool::Catch, self.speed_before_hunt) {
            (true, None) => {
                (self.speed_before_hunt, self.speed) = (Some(self.speed), Speed::at_least(catching::TICKS_A_SECOND));
                view.send(Request::SetRunning(true));
                self.wants_chart = true;
            }
            (false, Some(speed)) => {
                (self.speed_before_hunt, self.speed) = (None, speed);
                view.send(Command::SpeedIfRunning(speed.ticks_a_second()));
            }
            _ => {}
        }
    }

    pub fn options(&mut self, viewport: Viewport, palette: &'static Palette) -> ViewOptions {
        ViewOptions {
            view: viewport,
            tint: self.tint,
            palette,
            strengths: self.shows_strengths,
            descent: self.descent.take_wants(),
            taxa: self.taxa.options(),
            needs_measures: self.chart.needs_measures(),
            consensus: self.side.shows(GENES),
            region: self.consensus_region,
        }
    }

    fn chart(&mut self, ui: &mut Ui, view: &mut View) {
        self.chart.show(ui, view, &mut self.descent, &mut self.shows_strengths);
    }

    fn genes(&mut self, ui: &mut Ui, view: &mut View) {
        scrolled(ui, "genes", |ui| {
            about::consensus(ui, view, &mut self.consensus_region);
            self.taxa.switch(ui);
        });
    }

    fn legend(&mut self, ui: &mut Ui, view: &mut View) {
        legend::tools(ui, &mut self.brush);
        scrolled(ui, "legend", |ui| {
            if view.frame.world.regions().is_empty() {
                legend::entries(ui, view, &mut self.brush, self.tint);
                tints::show(ui, view, &mut self.tint);
                if !is_plain(&view.frame.world) {
                    self.taxa.switch(ui);
                }
            } else {
                legend::regions(ui, view, &mut self.brush);
                self.new_region.show(ui, view, &mut self.brush);
                tints::show(ui, view, &mut self.tint);
                self.taxa.switch(ui);
                legend::entries(ui, view, &mut self.brush, self.tint);
            }
        });
    }

    /// Shows all that stands around the world.
    fn around_the_world(&mut self, ctx: &Context, view: &mut View) {
        if let Some(&(tab, _)) = TABS.iter().find(|(tab, _)| tab.pressed(ctx)) {
            self.side.open(tab);
        }
        if std::mem::take(&mut self.side.is_wanted) {
            layout::open(ctx, self.side.tab);
            view.shell.theme.has_side_panel = true;
        }
        if !layout::is_compact(ctx) {
            return self.side_by_side(ctx, view);
        }
        // In a lesson the first tab stands for them all until it is opened, so that the tabs fit in one row.
        for &(tab, content) in if view.shell.theme.has_side_panel { TABS } else { &TABS[..1] } {
            if layout::tab(ctx, tab, |ui| content(self, ui, view)).is_some() {
                (self.side.tab, view.shell.theme.has_side_panel) = (tab.name, true);
            }
        }
        for &(tab, content) in COMPACT_TABS {
            layout::tab(ctx, tab, |ui| content(self, ui, view));
        }
    }

    fn side_by_side(&mut self, ctx: &Context, view: &mut View) {
        let (room, lattice) = (ctx.available_rect().size(), view.frame.world.lattice());
        let extent = Vec2::from(shapes::extent([lattice.width, lattice.height]));
        placement::make_way(ctx, inspector::places(ctx, view.frame));
        let is_tall = placement::needs_tall_chart(&view.frame.world);
        let under_tabs = match UnderTabs::best(room, extent, self.side.shows(ABOUT), is_tall) {
            _ if !view.shell.theme.has_side_panel => UnderTabs::Nothing,
            UnderTabs::Chart if ctx.available_rect().width() < LEAST_WIDTH_FOR_CHART => UnderTabs::Nothing,
            best => best,
        };
        self.side.bottom = ctx.screen_rect().bottom();
        // A panel remembers its size by its id, so the size that the user gives it holds for screens like this one.
        let chart =
            TopBottomPanel::bottom(Id::new(("chart", under_tabs, is_tall, (room.y / 100.0) as u32))).resizable(true);
        let chart = chart.default_height(under_tabs.chart_height(room, is_tall));
        let chart = chart.height_range(LOWEST_CHART..=(room.y * 0.65).max(LOWEST_CHART));
        let (chart_at_side, chart) =
            if under_tabs == UnderTabs::Chart { (Some(chart), None) } else { (None, Some(chart)) };

        if view.shell.theme.has_side_panel {
            self.side.panel(ctx, under_tabs, extent).show(ctx, |ui| {
                if let Some(chart) = chart_at_side {
                    chart.frame(Frame::NONE).show_inside(ui, |ui| self.chart(ui, view));
                } else if under_tabs == UnderTabs::Legend {
                    let legend = TopBottomPanel::bottom("legend under tabs").frame(Frame::NONE).resizable(true);
                    legend.default_height(350.0).show_inside(ui, |ui| self.legend(ui, view));
                }
                self.side.bottom = ui.available_rect_before_wrap().bottom();
                self.tabs(ui, view);
            });
        }
        if let Some(chart) = chart {
            chart.show(ctx, |ui| self.chart(ui, view));
        }
        if under_tabs != UnderTabs::Legend {
            let legend = SidePanel::right("legend").resizable(false).exact_width(LEGEND_WIDTH);
            legend.show(ctx, |ui| self.legend(ui, view));
        }
    }

    fn tabs(&mut self, ui: &mut Ui, view: &mut View) {
        ui.add_space(6.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, _) in TABS {
                tab.choice(ui, &mut self.side.tab, tab.name);
            }
        });
        ui.separator();
        if let Some((_, content)) = TABS.iter().find(|(tab, _)| self.side.shows(*tab)) {
            content(self, ui, view);
        }
    }
}
