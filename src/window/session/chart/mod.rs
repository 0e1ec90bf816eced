//! The chart under the world. It is also the handle on time: dragging along it rewinds.

mod lines;

use egui::{Align2, ComboBox, Context, CursorIcon, FontId, Rect, RichText, Stroke, TopBottomPanel, Ui, pos2, vec2};

pub use self::lines::Chart;
use self::lines::{Line, Topic};
use super::Session;
use crate::picture::palette::Palette;
use crate::picture::series::Series;
use crate::sim::Stage;
use crate::window::controls::{Control, Tip, grouped};
use crate::window::paint::{self, colour};
use crate::window::plots::{self, Pen};
use crate::window::runner::{BUDGET_MIB, Frame};

const TOPICS: [(Topic, Control); 5] = [
    (Topic::Strength, Control::new("Strength", "The mean strength, in a band from the weakest to the strongest.")),
    (Topic::Numbers, Control::new("Populations", "How many there are of each species, and of plants.")),
    (Topic::Cycle, Control::new("One against another", "One population against another. A cycle shows as a loop.")),
    (
        Topic::Heredity,
        Control::new(
            "Heredity",
            "Agreement: how often the consensus genome does what the perfect one would.\n\
             Diversity: the share of bits in which two critters differ.",
        ),
    ),
    (Topic::Piles, Control::new("Piles", "The number of piles of blocks, and the size of the largest.")),
];
const MEALS: Control = Control::new("Meals", "Meals per critter-tick, on the right-hand axis.");
const BIRTHS: Control = Control::new("Births", "Births per critter-tick, on the right-hand axis.");
const STRENGTHS: Control =
    Control::new("Show strengths", "Open a frame with a bar for each critter.").key(egui::Key::S);
const LATEST: Control = Control::new("To the latest tick", "Leave the past as it was.").key(egui::Key::End);

/// The stages that began with a change.
fn marks(frame: &Frame) -> impl DoubleEndedIterator<Item = &Stage> {
    frame.history.stages().iter().filter(|stage| !stage.changes.is_empty())
}

impl Session {
    pub(super) fn chart(&mut self, ctx: &Context, palette: &Palette) {
        let room = ctx.screen_rect().height();
        let panel = TopBottomPanel::bottom(egui::Id::new(("chart", (room / 100.0) as u32))).resizable(true);
        panel.default_height(room * 0.27).height_range(135.0..=(room * 0.6).max(135.0)).show(ctx, |ui| {
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| self.chart_controls(ui));
            match self.outlook.chart.topic {
                Topic::Cycle => self.cycle(ui, palette),
                _ => self.over_time(ui, palette),
            }
        });
    }

    fn chart_controls(&mut self, ui: &mut Ui) {
        let (chart, world) = (&mut self.outlook.chart, &self.frame.world);
        ui.spacing_mut().item_spacing.x = 2.0;
        if !chart.topic.suits(world) {
            chart.topic = Topic::Strength;
        }
        for (topic, control) in TOPICS.into_iter().filter(|(topic, _)| topic.suits(world)) {
            control.choice(ui, &mut chart.topic, topic);
        }
        ui.spacing_mut().item_spacing.x = 8.0;
        ui.separator();
        if chart.topic == Topic::Strength {
            MEALS.switch(ui, &mut chart.meals);
            BIRTHS.switch(ui, &mut chart.births);
        }
        STRENGTHS.switch(ui, &mut self.outlook.strengths);
        if self.frame.tick < self.frame.latest && LATEST.button(ui) {
            self.seek(self.frame.latest);
        }
    }

    fn over_time(&mut self, ui: &mut Ui, palette: &Palette) {
        let frame = &self.frame;
        let (points, lines) = (frame.history.points(), self.outlook.chart.lines(&frame.world, palette));
        let curves: Vec<_> = lines.iter().map(|line| (line.points(points), line.band(points))).collect();
        let highest = |right: bool| {
            let side = lines.iter().zip(&curves).filter(|(line, _)| line.right == right);
            let values =
                side.flat_map(|(_, (curve, band))| curve.iter().map(|at| at[1]).chain(band.iter().map(|at| at[2])));
            values.reduce(f64::max)
        };
        let top = highest(false).unwrap_or(0.0).max(1.0);
        // The right-hand axis is the left one times a round number, so that they share their marks.
        let ratio = highest(true).map(|highest| plots::round_up(highest.max(0.1) / top));
        let futures = frame.old_futures.iter().filter_map(|future| future.last());
        let end = futures.fold(frame.latest.max(100), |end, point| end.max(point.tick)) as f64;

        keys(ui, frame, &lines);
        let axes = plots::axes("history", [0.0, end * 1.005], [0.0, top * 1.08]);
        let shown = plots::with_right_axis(axes, ratio).show(ui, |_| ());
        let pen = Pen::new(ui, shown.transform);
        for (line, (curve, band)) in lines.iter().zip(curves) {
            let scale = if line.right { ratio.unwrap_or(1.0) } else { 1.0 };
            let scaled = |curve: Vec<[f64; 2]>| curve.into_iter().map(move |[tick, value]| [tick, value / scale]);
            for future in &frame.old_futures {
                pen.line(scaled(line.points(future)), 1.0, colour(line.colour).gamma_multiply(0.4));
            }
            pen.band(band.into_iter(), line.colour);
            pen.curve(scaled(curve), 1.8, colour(line.colour), line.dashed);
        }
        draw_marks(&pen, frame, palette);
        if frame.tick < frame.latest {
            let (x, plot) = (pen.at(frame.tick as f64, 0.0).x, *pen.transform.frame());
            pen.painter.rect_filled(plot.with_min_x(x), 0.0, colour(palette.paper).gamma_multiply(0.5));
            pen.painter.vline(x, plot.y_range(), Stroke::new(2.0, colour(palette.accent)));
        }

        let response = shown.response.on_hover_cursor(CursorIcon::ResizeHorizontal);
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
        let tick_at = |x: f32| (pen.transform.value_from_position(pos2(x, 0.0)).x.round() as u64).min(frame.latest);
        let tick = tick_at(pointer.x);
        if response.clicked() || response.drag_started() || response.dragged() && response.drag_delta().x != 0.0 {
            self.seek(tick);
        } else if !response.dragged() {
            let near = tick_at(pointer.x - 5.0)..=tick_at(pointer.x + 5.0);
            response.tip_ui(|ui| reading(ui, frame, &lines, tick, near));
        }
    }

    fn cycle(&mut self, ui: &mut Ui, palette: &Palette) {
        let (chart, world) = (&mut self.outlook.chart, &self.frame.world);
        let points = self.frame.history.points();
        let (names, line) =
            chart.cycle(world, &points[..points.partition_point(|point| point.tick <= self.frame.tick)]);
        ui.horizontal(|ui| {
            for ((side, name), title) in chart.pair.iter_mut().zip(names).zip(["Across", "Up"]) {
                let control = Control::new(title, "What this axis counts.");
                control.label(ui);
                let menu = ComboBox::from_id_salt(title).selected_text(name).show_ui(ui, |ui| {
                    ui.selectable_value(side, None, "plants");
                    for (number, species) in world.species().iter().enumerate() {
                        ui.selectable_value(side, Some(number), &*species.name);
                    }
                });
                control.explain(menu.response);
            }
        });
        let [across, up] = [0, 1].map(|axis| [0.0, 1.1 * line.iter().map(|at| at[axis]).fold(1.0, f64::max)]);
        let shown = plots::axes("cycle", across, up).show(ui, |_| ());
        let pen = Pen::new(ui, shown.transform);
        pen.line(line.iter().copied(), 1.2, colour(palette.accent).gamma_multiply(0.7));
        pen.dot(line.last().copied(), colour(palette.ink));
    }
}

/// The row that names the lines.
fn keys(ui: &mut Ui, frame: &Frame, lines: &[Line]) {
    ui.spacing_mut().interact_size.y = 12.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for line in lines.iter().take(16) {
            plots::key(ui, line.colour, line.dashed);
            let axis = match line.series {
                Series::Meals | Series::Births if frame.world.species().len() == 1 => {
                    " per critter-tick (right)".into()
                }
                _ if line.right => " (right)".into(),
                _ => String::new(),
            };
            ui.small(format!("{}{axis}", line.name));
            ui.add_space(6.0);
        }
        let hint = match &frame.hindrance {
            Some(why) => why.split(':').next().unwrap_or_default(),
            None if frame.tick < frame.latest => "Change anything now to begin another future.",
            None => "Drag along the chart to rewind.",
        };
        let budget = || format!("Any tick is replayed exactly, from snapshots that take at most {BUDGET_MIB} MiB.");
        ui.label(RichText::new(hint).small().weak()).tip(frame.hindrance.clone().unwrap_or_else(budget));
    });
}

/// A line at every change. Where labels crowd, the latest get the room; the tooltip has them all.
fn draw_marks(pen: &Pen, frame: &Frame, palette: &Palette) {
    let (plot, font) = (*pen.transform.frame(), FontId::proportional(11.5));
    let (mut taken, mut last_x) = (Vec::<Rect>::new(), f32::MAX);
    let (under_labels, mut lines) = (pen.painter.add(egui::Shape::Noop), Vec::new());
    for stage in marks(frame).rev() {
        let x = pen.at(stage.from as f64, 0.0).x.round();
        if std::mem::replace(&mut last_x, x) == x {
            continue;
        }
        lines.push(egui::Shape::vline(x, plot.y_range(), Stroke::new(1.0, colour(palette.muted))));
        let more =
            if stage.changes.len() > 1 { format!(" and {} more", stage.changes.len() - 1) } else { String::new() };
        let words = format!("{}{more}", crate::picture::export::one_line(&stage.changes[0], 32));
        let size = pen.painter.layout_no_wrap(words.clone(), font.clone(), colour(palette.ink)).size() + vec2(6.0, 0.0);
        let anchor = if x + size.x < plot.right() { Align2::LEFT_BOTTOM } else { Align2::RIGHT_BOTTOM };
        let mut rows =
            (0..4).map(|row| anchor.anchor_size(pos2(x, plot.bottom() - 2.0 - row as f32 * (size.y + 2.0)), size));
        if let Some(place) =
            rows.find(|place| place.top() > plot.top() && taken.iter().all(|other| !other.intersects(*place)))
        {
            taken.push(place);
            pen.painter.rect(
                place,
                2.0,
                colour(palette.paper),
                Stroke::new(1.0, colour(palette.rule)),
                egui::StrokeKind::Inside,
            );
            paint::text_within(
                &pen.painter,
                place.left_center() + vec2(3.0, 0.0),
                size.x,
                &words,
                font.clone(),
                palette.ink,
            );
        }
    }
    pen.painter.set(under_labels, lines);
}

/// The figures at a tick, and the changes `near` it.
fn reading(ui: &mut Ui, frame: &Frame, lines: &[Line], tick: u64, near: std::ops::RangeInclusive<u64>) {
    let points = frame.history.points();
    let Some(point) = points.get(points.partition_point(|point| point.tick < tick)) else { return };
    ui.strong(format!("Tick {}", grouped(tick)));
    for line in lines {
        if let Some(value) = line.series.at(point, line.species) {
            let decimals = if value.fract() == 0.0 {
                0
            } else if value < 2.0 {
                3
            } else {
                1
            };
            ui.label(format!("{}: {value:.decimals$}", line.name));
        }
    }
    for stage in marks(frame).filter(|stage| near.contains(&stage.from)).take(8) {
        ui.label(format!("At tick {}: {}", grouped(stage.from), stage.changes.join(", ")));
    }
}
