//! The tree of life and the food web. Each gives the id of the taxon that the pointer is on.

use egui::{CursorIcon, Rect, Response, Sense, Stroke, Ui, Vec2};

use crate::measure::taxa::{Chronicle, Taxon};
use crate::picture::graphics::drawing::{Position, VectorImage};
use crate::picture::taxa::tree::TreeOfLife;
use crate::picture::taxa::web::FoodWeb;
use crate::window::runner::Command;
use crate::window::screens::world::view::View;
use crate::window::widgets::controls::{Control, Tip, grouped};
use crate::window::widgets::paint::{self, colour};

const DEAD_ENDS: Control = Control::new("Hide dead ends", "Shows only the living species and their ancestors.");
/// That is offered for a tree of more taxa than this.
const FEW_TAXA: usize = 15;

/// Paints a picture at its own size, and gives the place in it that the pointer is on.
fn show(ui: &mut Ui, image: &VectorImage) -> (Response, Option<Position>) {
    let (rect, response) = ui.allocate_exact_size(image.size.into(), Sense::click());
    paint::shapes(&ui.painter_at(rect), &image.shapes, rect.min, 1.0);
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    (response, pointer.map(|pointer| (pointer - rect.min).into()))
}

fn introduce(taxon: &Taxon) -> String {
    format!("{}, {}.", taxon.name, taxon.description)
}

/// Shows the switch, and says whether it is on.
fn hides_dead_ends(ui: &mut Ui) -> bool {
    let id = egui::Id::new("hides dead ends");
    let mut is_on = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    DEAD_ENDS.switch(ui, &mut is_on);
    ui.data_mut(|data| data.insert_temp(id, is_on));
    is_on
}

/// A click goes to the nearest tick at which that branch lived.
pub fn tree(ui: &mut Ui, view: &mut View, chronicle: &Chronicle) -> Option<u32> {
    ui.small("Point at a branch to see its critters. Click or tap it to go to that tick.");
    let draw = if chronicle.taxa.len() > FEW_TAXA && hides_dead_ends(ui) {
        TreeOfLife::without_dead_ends
    } else {
        TreeOfLife::of
    };
    let tree = draw(chronicle, &view.frame.world, ui.available_width(), view.palette);
    let (response, pointer) = show(ui, &tree.image);
    let (rect, accent) = (response.rect, colour(view.palette.accent));
    if view.frame.tick < chronicle.tick {
        ui.painter().vline(
            rect.left() + tree.x(view.frame.tick),
            rect.top()..=rect.bottom() - 40.0,
            Stroke::new(1.5, accent),
        );
    }
    let (id, tick) = tree.at(pointer?);
    let (taxon, row) = (chronicle.taxon(id?), tree.row(id?));
    let band = Rect::from_min_size(rect.min + Vec2::new(0.0, row.start), Vec2::new(rect.width(), row.end - row.start));
    ui.painter().rect_filled(band, 3.0, accent.gamma_multiply(0.12));
    let tick = tick.min(taxon.died_at.map_or(chronicle.tick, |end| end.saturating_sub(1))).max(taxon.arose_at);
    let tip = format!("{}\nClick to go to tick {}.", introduce(taxon), grouped(tick));
    if response.on_hover_cursor(CursorIcon::PointingHand).tip(tip).clicked() {
        view.send_paused(Command::Seek(tick));
    }
    id
}

pub fn web(ui: &mut Ui, view: &View, chronicle: &Chronicle) -> Option<u32> {
    ui.small("An arrow runs from a food to its eater, as wide as its share of recent meals. A ring marks one that eats its own kind.");
    let web = FoodWeb::of(chronicle, &view.frame.world, ui.available_width(), view.palette);
    let (response, pointer) = show(ui, &web.image);
    let id = web.taxon_at(pointer?)?;
    response.tip(introduce(chronicle.taxon(id)));
    Some(id)
}
