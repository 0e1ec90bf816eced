//! The world on the screen, and what the pointer does there.

use std::collections::BTreeSet;

use egui::{CentralPanel, Context, CursorIcon, Frame, Key, PointerButton, Pos2, Response, Sense, Ui};

use super::freezing::FrozenBrush;
use super::{Session, canvas, overlay};
use crate::config::{Thing, World};
use crate::hex::Cell;
use crate::picture::drawing::distance;
use crate::picture::ground::Ground;
use crate::picture::palette::Palette;
use crate::picture::scene::{self, Scene, Viewport, VisibleThing};
use crate::picture::shapes::{self, Look};
use crate::picture::tint::Tint;
use crate::sim::Edit;
use crate::window::platform::input;
use crate::window::platform::transcript;
use crate::window::runner::Command;
use crate::window::widgets::camera::{Camera, Lens};
use crate::window::widgets::controls::Control;

const ZOOM_IN: Control = Control::new("Zoom in", "Or scroll or pinch on the world.").key(Key::Equals);
const ZOOM_OUT: Control = Control::new("Zoom out", "Or scroll or pinch on the world.").key(Key::Minus);
const WHOLE: Control = Control::new("Whole world", "Zoom right out.").key(Key::Num0);
/// So many points around the view are asked for too, so that panning shows no bare edge.
const MARGIN: f32 = 60.0;
/// A click may miss a small critter by so many points.
const FORGIVEN: f32 = 8.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Look,
    Move,
    /// `Thing::Empty` erases.
    Paint(Thing),
    /// Paints the [`Stage::frozen`] critters, as this species.
    PaintFrozen(u8),
    /// `None` takes cells out of their region.
    PaintRegion(Option<u8>),
}

impl Tool {
    /// How what it paints looks.
    pub fn look(self, world: &World, palette: &Palette) -> Option<Look> {
        match self {
            Self::Paint(thing) => scene::look(world, thing, palette),
            Self::PaintFrozen(species) => scene::look(world, Thing::Critter(species), palette),
            Self::PaintRegion(region) => Some(Look::Ground(Ground::of_region(world, Some(region?.into())))),
            Self::Look | Self::Move => None,
        }
    }

    /// Reinitialize can bring a world that lacks what the brush held.
    fn within(self, world: &World) -> Self {
        match self {
            Self::Paint(thing) if world.things().all(|known| known != thing) => Self::Look,
            Self::PaintRegion(region) if usize::from(region.unwrap_or(0)) >= world.regions().len() => Self::Look,
            _ => self,
        }
    }
}

#[derive(Clone, Default)]
pub struct Stage {
    camera: Camera,
    pub tool: Tool,
    /// The rings of cells that a brush covers around the pointer's.
    pub brush_rings: u8,
    pub frozen: Option<FrozenBrush>,
    pub tint: Tint,
    /// The id of the critter that the camera follows.
    pub followed: Option<u64>,
    followed_before: Option<u64>,
    /// The critter that was under the pointer when its button went down. It may have moved on.
    grasped: Option<(u64, Look)>,
    /// The tick that was shown then.
    grasped_at: u64,
    /// What the brush has covered, and where it was last. It is one edit when the button comes up.
    stroke: Option<(BTreeSet<[u16; 2]>, Pos2)>,
}

/// What is on top.
pub fn sight_at(scene: &Scene, cell: [u16; 2]) -> Option<&VisibleThing> {
    let Scene::Cells(sights) = scene else { return None };
    sights.iter().rfind(|sight| sight.cell == cell)
}

/// The cells within `rings` of a cell.
fn dab(middle: [u16; 2], rings: u8, grid: [u16; 2]) -> impl Iterator<Item = [u16; 2]> {
    let reach = u16::from(rings) + 1;
    let span = move |axis: usize| middle[axis].saturating_sub(reach)..(middle[axis] + reach + 1).min(grid[axis]);
    let cells = span(1).flat_map(move |y| span(0).map(move |x| [x, y]));
    cells.filter(move |&cell| distance(shapes::centre(cell), shapes::centre(middle)) < f32::from(rings) + 0.1)
}

impl Stage {
    pub fn opening_of(world: &World) -> Self {
        Self { camera: Camera::on(world.opening().view), tint: Tint::opening_of(world), ..Self::default() }
    }
}

impl Session {
    /// Shows the world, and says what the next frame should hold.
    pub(super) fn stage(&mut self, ctx: &Context, palette: &Palette) -> Viewport {
        let lens = CentralPanel::default().frame(Frame::NONE).show(ctx, |ui| self.world(ui, palette)).inner;
        let [columns, rows] = lens.cells(MARGIN);
        Viewport { columns, rows, pixels_per_cell: canvas::pixels_per_cell(ctx, lens) }
    }

    fn world(&mut self, ui: &mut Ui, palette: &Palette) -> Lens {
        self.outlook.stage.tool = self.outlook.stage.tool.within(&self.frame.world);
        if !self.outlook.stage.tint.suits(&self.frame.world) {
            self.outlook.stage.tint = Tint::Species;
        }
        let response = ui.interact(ui.max_rect(), ui.id().with("world"), Sense::click_and_drag());
        input::claim_swipes(&response, response.rect);
        let lens = self.steer(ui, &response);
        transcript::note_cells(ui.ctx(), lens.world_rect());
        self.canvas.draw(ui.ctx(), lens, &self.frame.world, &self.frame.scene, palette);
        let painter = ui.painter_at(lens.screen);
        overlay::region_names(&painter, lens, &self.frame, palette);
        overlay::watched(&painter, lens, &self.frame, self.outlook.stage.followed, palette);

        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let cell = pointer.and_then(|pointer| lens.cell_at(pointer));
        if response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            let pressed = ui.input(|input| input.pointer.press_origin()).or(pointer).and_then(|at| lens.cell_at(at));
            let sight = pressed.and_then(|cell| sight_at(&self.frame.scene, cell));
            self.outlook.stage.grasped = sight.and_then(|sight| Some((sight.id?, sight.look)));
            self.outlook.stage.grasped_at = self.frame.tick;
        }
        match self.outlook.stage.tool {
            Tool::Look => self.look(&response, lens, cell),
            Tool::Move => self.carry(&response, lens, cell, palette),
            Tool::Paint(_) | Tool::PaintFrozen(_) | Tool::PaintRegion(_) => self.paint(&response, lens, palette),
        }
        if let Some(cell) = cell {
            overlay::pointed(&painter, lens, cell, &self.frame, palette);
        }
        lens
    }

    fn steer(&mut self, ui: &mut Ui, response: &Response) -> Lens {
        let (stage, lattice) = (&mut self.outlook.stage, self.frame.world.lattice());
        let lens = |camera: Camera| camera.lens(response.rect, [lattice.width, lattice.height]);
        let holds_nothing = stage.tool == Tool::Look || stage.tool == Tool::Move && stage.grasped.is_none();
        if response.dragged() && (holds_nothing || !response.dragged_by(PointerButton::Primary)) {
            stage.camera.pan(lens(stage.camera), response.drag_delta());
            stage.followed = None;
        }
        let (pinch, factor) =
            ui.input(|input| (input.multi_touch(), input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp()));
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0 || pinch.is_some()) {
            // What is between two fingers stays between them.
            if let Some(pinch) = pinch.filter(|_| stage.camera.is_moved()) {
                stage.camera.pan(lens(stage.camera), pinch.translation_delta);
            }
            stage.camera.zoom(lens(stage.camera), pinch.map_or(pointer, |pinch| pinch.center_pos), factor);
        }
        overlay::corner(ui, |ui| {
            for (sign, control, factor) in [("−", ZOOM_OUT, 0.5), ("+", ZOOM_IN, 2.0)] {
                if control.sign(ui, sign) {
                    stage.camera.zoom(lens(stage.camera), response.rect.center(), factor);
                }
            }
            // While it is greyed out, it is small, so as to hide little of the world.
            let is_moved = stage.camera.is_moved();
            if if is_moved { WHOLE.button(ui) } else { ui.add_enabled_ui(false, |ui| WHOLE.sign(ui, "⛶")).inner } {
                (stage.camera, stage.followed) = Default::default();
            }
        });
        let first = std::mem::replace(&mut stage.followed_before, stage.followed) != stage.followed;
        let mut alive = self.frame.watches.iter().filter(|watch| watch.missed.is_none());
        if let Some(watch) = alive.find(|watch| Some(watch.critter.id) == stage.followed)
            && stage.camera.glide_to(lens(stage.camera), watch.critter.at.into(), first)
        {
            ui.ctx().request_repaint();
        }
        lens(stage.camera)
    }

    fn look(&mut self, response: &Response, lens: Lens, cell: Option<[u16; 2]>) {
        if cell.and_then(|cell| sight_at(&self.frame.scene, cell)?.id).is_some() {
            response.ctx.set_cursor_icon(CursorIcon::PointingHand);
        }
        match (response.clicked(), self.outlook.stage.grasped, cell) {
            (true, Some((id, _)), _) => {
                self.runner.send(Command::WatchSeen { id, tick: self.outlook.stage.grasped_at })
            }
            (true, None, Some(cell)) if lens.scale < FORGIVEN => {
                self.runner.send(Command::WatchNear(cell.into(), (FORGIVEN / lens.scale).min(200.0) as u16));
            }
            _ => {}
        }
    }

    fn carry(&mut self, response: &Response, lens: Lens, cell: Option<[u16; 2]>, palette: &Palette) {
        let (Some((id, look)), Some(cell)) = (self.outlook.stage.grasped, cell) else { return };
        if response.dragged_by(PointerButton::Primary) {
            response.ctx.set_cursor_icon(CursorIcon::Move);
            self.canvas.preview(&response.ctx, lens, Some(look), [cell], palette);
        } else if response.drag_stopped_by(PointerButton::Primary) {
            self.runner.send(Command::Carry { id, to: cell.into() });
        }
    }

    fn paint(&mut self, response: &Response, lens: Lens, palette: &Palette) {
        let stage = &mut self.outlook.stage;
        let look = stage.tool.look(&self.frame.world, palette);
        let covered = |at: Pos2| lens.cell_at(at).into_iter().flat_map(|cell| dab(cell, stage.brush_rings, lens.grid));
        let held = response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
        let released = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| held || released) {
            let origin = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let (cells, last) = stage.stroke.get_or_insert((BTreeSet::new(), origin));
            let steps = (2.0 * last.distance(pointer) / lens.scale).ceil().max(1.0);
            let along = (0..=steps as u32).map(|step| last.lerp(pointer, step as f32 / steps));
            cells.extend(along.filter(|&at| lens.screen.contains(at)).flat_map(covered));
            *last = pointer;
        }
        let hovered = response.hover_pos().into_iter().flat_map(covered);
        let stroke = stage.stroke.iter().flat_map(|(cells, _)| cells).copied();
        self.canvas.preview(&response.ctx, lens, look, stroke.chain(hovered), palette);
        if let Some((cells, _)) = stage.stroke.take_if(|_| !held).filter(|(cells, _)| !cells.is_empty()) {
            let cells = cells.into_iter().map(Cell::from).collect();
            self.runner.send(Command::Edit(match (stage.tool, &mut stage.frozen) {
                (Tool::PaintFrozen(species), Some(frozen)) => frozen.stroke(species, cells),
                (Tool::PaintRegion(region), _) => Edit::PaintRegion { cells, region },
                (Tool::Paint(brush), _) => Edit::Paint { cells, brush },
                _ => return,
            }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_brush_covers_whole_rings_and_stops_at_the_edge() {
        assert_eq!([0, 1, 2, 3].map(|rings| dab([9, 9], rings, [20, 20]).count()), [1, 7, 19, 37]);
        assert_eq!(dab([0, 0], 1, [20, 20]).collect::<Vec<_>>(), [[0, 0], [1, 0], [0, 1]]);
    }
}
