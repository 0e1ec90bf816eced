//! The tree of the living at one bit, with time running to the right. A click on a tip opens that critter.

use egui::{Align2, Context, CursorIcon, Id, Rect, Stroke, Ui, pos2};

use super::choices::{DescentViews, choose_species};
use crate::picture::graphics::palette::Palette;
use crate::sim::Tree;
use crate::study::ancestry::words::trait_in_words;
use crate::window::runner::{Command, LivingTree};
use crate::window::screens::world::placement;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::{Control, Tip, grouped};
use crate::window::widgets::layout::Floating;
use crate::window::widgets::paint::{self, colour};
use crate::window::widgets::plots::{self, Pen};

const BIT: Control = Control::new("Bit", "Crossover gives each bit of the genome a tree of its own.");
/// The share of the width that is left beside the tips.
const TIP_ROOM: f64 = 0.16;

fn summary(tree: &Tree) -> String {
    match tree.common_ancestor() {
        _ if tree.leaves == 0 => "None is alive.".into(),
        Some(one) => {
            format!("All {} have it from critter {}, of tick {}.", tree.leaves, one.critter, grouped(one.born))
        }
        None => format!("The {} living have it from {} founders.", tree.leaves, tree.roots().count()),
    }
}

pub fn tree_switch(ui: &mut Ui, views: &mut DescentViews) {
    let help = "Open the tree that shows how the living are related.";
    Control::new("Show the tree", help).switch(ui, &mut views.is_tree_open);
}

pub fn tree(ctx: &Context, room: Rect, view: &mut View, views: &mut DescentViews) {
    let has_genomes = view.frame.world.species().iter().any(|species| species.has_genome());
    let mut is_open = views.is_tree_open && has_genomes;
    let size = [placement::side_width(ctx.screen_rect().width()) + 60.0, (room.height() - 50.0).clamp(260.0, 760.0)];
    // Over the left panel, unless critters' windows open there.
    let has_own_place = placement::opens_at_the_right(ctx);
    let corner = pos2(if has_own_place { 4.0 } else { ctx.screen_rect().right() - size[0] - 20.0 }, room.top() + 4.0);
    Floating { title: "Tree", id: Id::new("tree"), is_open: &mut is_open }.show(
        ctx,
        |window| window.default_pos(corner).default_size(size),
        |ui| tree_panel(ui, view, views),
    );
    views.is_tree_open = is_open;
}

fn tree_panel(ui: &mut Ui, view: &mut View, views: &mut DescentViews) {
    let (frame, palette) = (view.frame, view.palette);
    choose_species(ui, &frame.world, &mut views.species);
    let species = &frame.world.species()[views.species];
    let last_bit = species.genome_shape().bits() - 1;
    views.bit = views.bit.min(last_bit);
    ui.horizontal(|ui| {
        BIT.label(ui);
        ui.spacing_mut().slider_width = (ui.available_width() - 70.0).max(40.0);
        BIT.explain(ui.add(egui::Slider::new(&mut views.bit, 0..=last_bit)));
    });
    ui.label(format!("Its trait: {}.", trait_in_words(&frame.world, views.species, views.bit)));
    let Some(living) = &frame.descent.tree else {
        ui.weak(frame.descent.excuse(frame.tick));
        return;
    };
    ui.label(summary(&living.tree));
    ui.weak("A full tip has a 1, a hollow one a 0. Click a tip to open that critter.");
    if let Some(id) = draw(ui, living, frame.tick, palette) {
        view.send(Command::WatchSeen { id, tick: frame.tick });
    }
}

/// Gives the id of the critter whose tip was clicked.
fn draw(ui: &mut Ui, LivingTree { tree, families }: &LivingTree, now: u64, palette: &Palette) -> Option<u64> {
    let (lines, now) = (tree.rows(), now as f64);
    let first = tree.common_ancestor().map(|one| one.born).or_else(|| tree.nodes.iter().map(|node| node.born).min())?;
    let span = (now - first as f64).max(10.0);
    let ticks = [first as f64 - 0.04 * span, now + TIP_ROOM * span];
    let axes = plots::axes("tree", ticks, [-(tree.leaves as f64), 1.0]).show_axes([true, false]).show_grid(false);
    let shown = axes.height(ui.available_height().max(180.0)).show(ui, |_| ());
    let pen = Pen::new(ui, shown.transform);
    let place = |node: usize| {
        pen.at(if node < tree.leaves { now } else { tree.nodes[node].born as f64 }, -f64::from(lines[node]))
    };
    let gap = pen.at(now, 0.0).y - pen.at(now, 1.0).y;

    let mut colours: Vec<_> = families.iter().map(|&family| colour(palette.family(family))).collect();
    colours.resize(tree.nodes.len(), colour(palette.muted));
    for (node, parent) in tree.nodes.iter().enumerate().filter_map(|(node, one)| Some((node, one.parent?))) {
        colours[parent] = colours[node];
        let (from, to) = (place(parent), place(node));
        let stroke = Stroke::new((gap / 3.0).clamp(0.6, 1.8), colours[node]);
        pen.painter.line_segment([from, pos2(from.x, to.y)], stroke);
        pen.painter.line_segment([pos2(from.x, to.y), to], stroke);
    }
    let (ink, font) = (colour(palette.ink), paint::font(ui.ctx(), 11.5));
    let radius = (gap * 0.4).clamp(1.5, 4.5);
    for (leaf, node) in tree.nodes[..tree.leaves].iter().enumerate() {
        let fill = if node.state { ink } else { ui.visuals().extreme_bg_color };
        pen.painter.circle(place(leaf), radius, fill, Stroke::new(1.0, if node.state { ink } else { colours[leaf] }));
        if gap >= font.size {
            pen.painter.text(place(leaf) + egui::vec2(8.0, 0.0), Align2::LEFT_CENTER, node.critter, font.clone(), ink);
        }
    }

    let pointer = shown.response.interact_pointer_pos().or(shown.response.hover_pos())?;
    let line = -pen.transform.value_from_position(pointer).y.round();
    let leaf = lines.iter().take(tree.leaves).position(|&row| row as usize == (line as usize).min(tree.leaves - 1))?;
    pen.painter.circle_stroke(place(leaf), radius + 3.0, Stroke::new(2.0, colour(palette.accent)));
    let node = tree.nodes[leaf];
    let tip = format!("Critter {} has a {}.\nClick to look inside it.", node.critter, u8::from(node.state));
    shown.response.on_hover_cursor(CursorIcon::PointingHand).tip(tip).clicked().then_some(node.critter)
}
