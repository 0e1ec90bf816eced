//! The world on the screen, and what the pointer does there.

use std::collections::BTreeSet;

use egui::{CentralPanel, Context, CursorIcon, Frame, Key, Painter, PointerButton, Pos2, Response, Sense, Ui};

use super::brush::{Brush, Tool, dab};
use super::canvas::{self, Canvas};
use super::catching::{self, CATCH, Splash};
use super::overlay;
use super::view::View;
use crate::config::World;
use crate::hex::Cell;
use crate::picture::map::scene::{Scene, Viewport, VisibleThing};
use crate::picture::map::shapes::Look;
use crate::window::platform::input;
use crate::window::platform::transcript;
use crate::window::runner::Command;
use crate::window::widgets::camera::{Camera, Lens};
use crate::window::widgets::controls::Control;
use crate::window::widgets::layout;

const ZOOM_IN: Control = Control::new("Zoom in", "Or scroll or pinch on the world.").key(Key::Equals);
const ZOOM_OUT: Control = Control::new("Zoom out", "Or scroll or pinch on the world.").key(Key::Minus);
const WHOLE: Control = Control::new("Whole world", "Zoom right out.").key(Key::Num0);
/// It opens the critter nearest to the pointer, or to the middle of the view. The tooltip of Look names it.
const INSPECT: Control = Control::new("", "").key(Key::I);
/// The most cells across which the nearest critter is sought.
const FURTHEST: u16 = 200;
/// So many points around the view are asked for too, so that panning shows no bare edge.
const MARGIN: f32 = 60.0;
/// A click may miss a small critter by so many points.
const FORGIVEN: f32 = 8.0;

#[derive(Default)]
pub struct WorldPane {
    camera: Camera,
    canvas: Canvas,
    /// The id of the critter that the camera follows.
    pub followed: Option<u64>,
    followed_before: Option<u64>,
    /// The critter that was under the pointer when its button went down. It may have moved on.
    grasped: Option<(u64, Look)>,
    /// The tick that was shown then.
    grasped_at: u64,
    /// What the brush has covered, and where it was last. It is one edit when the button comes up.
    stroke: Option<(BTreeSet<[u16; 2]>, Pos2)>,
    splashes: Vec<Splash>,
    /// While the user hunts, the camera as it was before.
    before_hunt: Option<Camera>,
}

/// What is on top.
pub fn sight_at(scene: &Scene, cell: [u16; 2]) -> Option<&VisibleThing> {
    let Scene::Cells(sights) = scene else { return None };
    sights.iter().rfind(|sight| sight.cell == cell)
}

impl WorldPane {
    pub fn opening_of(world: &World) -> Self {
        Self { camera: Camera::on(world.opening().view), ..Self::default() }
    }

    /// The pane of the next population, which shows the same part of the world.
    pub fn successor(&self) -> Self {
        Self { camera: self.camera, before_hunt: self.before_hunt, ..Self::default() }
    }

    /// Shows the world, and says what the next frame should hold.
    pub fn show(&mut self, ctx: &Context, view: &mut View, brush: &mut Brush) -> Viewport {
        let lens = CentralPanel::default().frame(Frame::NONE).show(ctx, |ui| self.world(ui, view, brush)).inner;
        let [columns, rows] = lens.cells(MARGIN);
        Viewport { columns, rows, pixels_per_cell: canvas::pixels_per_cell(ctx, lens) }
    }

    fn world(&mut self, ui: &mut Ui, view: &mut View, brush: &mut Brush) -> Lens {
        let palette = view.palette;
        let response = ui.interact(ui.max_rect(), ui.id().with("world"), Sense::click_and_drag());
        input::claim_swipes(&response, response.rect);
        let lens = self.steer(ui, &response, view, &mut brush.tool);
        transcript::note_cells(ui.ctx(), lens.world_rect());
        self.canvas.draw(ui.ctx(), lens, &view.frame.world, &view.frame.scene, palette);
        let painter = ui.painter_at(lens.screen);
        overlay::region_names(&painter, lens, view.frame, palette);
        overlay::watched(&painter, lens, view.frame, self.followed, palette);

        let pointer = response.interact_pointer_pos().or(response.hover_pos());
        let cell = pointer.and_then(|pointer| lens.cell_at(pointer));
        if response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed()) {
            let (pressed, scene) = (ui.input(|input| input.pointer.press_origin()).or(pointer), &view.frame.scene);
            let sight = pressed.and_then(|at| match brush.tool {
                Tool::Catch => catching::prey_at(scene, lens, at),
                _ => sight_at(scene, lens.cell_at(at)?),
            });
            self.grasped = sight.and_then(|sight| Some((sight.id?, sight.look)));
            self.grasped_at = view.frame.tick;
        }
        match brush.tool {
            Tool::Look => self.look(&response, lens, cell, view),
            Tool::Catch => self.catch(&response, &painter, lens, view),
            Tool::Move => self.carry(&response, lens, cell, view),
            Tool::Paint(_) | Tool::PaintFrozen(_) | Tool::PaintRegion(_) => self.paint(&response, lens, view, brush),
        }
        if INSPECT.pressed(ui.ctx()) {
            let middle = || lens.cell_at(lens.screen.center());
            cell.or_else(middle).into_iter().for_each(|cell| view.send(Command::WatchNear(cell.into(), FURTHEST)));
        }
        // Its words would give a hidden critter away.
        if let Some(cell) = cell.filter(|_| brush.tool != Tool::Catch) {
            overlay::pointed(&painter, lens, cell, view.frame, palette);
        }
        lens
    }

    fn steer(&mut self, ui: &mut Ui, response: &Response, view: &View, tool: &mut Tool) -> Lens {
        let lattice = view.frame.world.lattice();
        let lens = |camera: Camera| camera.lens(response.rect, [lattice.width, lattice.height]);
        let holds_nothing = matches!(tool, Tool::Look | Tool::Catch) || *tool == Tool::Move && self.grasped.is_none();
        if response.dragged() && (holds_nothing || !response.dragged_by(PointerButton::Primary)) {
            self.camera.pan(lens(self.camera), response.drag_delta());
            self.followed = None;
        }
        let (pinch, factor) =
            ui.input(|input| (input.multi_touch(), input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp()));
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0 || pinch.is_some()) {
            // What is between two fingers stays between them.
            if let Some(pinch) = pinch.filter(|_| self.camera.is_moved()) {
                self.camera.pan(lens(self.camera), pinch.translation_delta);
            }
            self.camera.zoom(lens(self.camera), pinch.map_or(pointer, |pinch| pinch.center_pos), factor);
        }
        overlay::corner(ui, |ui| {
            for (sign, control, factor) in [("−", ZOOM_OUT, 0.5), ("+", ZOOM_IN, 2.0)] {
                if control.sign(ui, sign) {
                    self.camera.zoom(lens(self.camera), response.rect.center(), factor);
                }
            }
            // While it is greyed out, it is small, so as to hide little of the world.
            let is_moved = self.camera.is_moved();
            if if is_moved { WHOLE.button(ui) } else { ui.add_enabled_ui(false, |ui| WHOLE.sign(ui, "⛶")).inner } {
                (self.camera, self.followed) = Default::default();
            }
            let mut is_hunting = *tool == Tool::Catch;
            if catching::suits(&view.frame.world) && CATCH.toggle(ui, &mut is_hunting) {
                *tool = if is_hunting { Tool::Catch } else { Tool::Look };
            }
        });
        if *tool != Tool::Catch {
            self.camera = self.before_hunt.take().unwrap_or(self.camera);
        } else if self.before_hunt.is_none() {
            let least = catching::LEAST_CELL[usize::from(layout::is_compact(ui.ctx()))];
            (self.before_hunt, self.followed) = (Some(self.camera), None);
            self.camera.zoom(lens(self.camera), response.rect.center(), (least / lens(self.camera).scale).max(1.0));
        }
        let first = std::mem::replace(&mut self.followed_before, self.followed) != self.followed;
        let mut alive = view.frame.watches.iter().filter(|watch| watch.missed.is_none());
        if let Some(watch) = alive.find(|watch| Some(watch.critter.id) == self.followed)
            && self.camera.glide_to(lens(self.camera), watch.critter.at.into(), first)
        {
            ui.ctx().request_repaint();
        }
        lens(self.camera)
    }

    fn look(&mut self, response: &Response, lens: Lens, cell: Option<[u16; 2]>, view: &mut View) {
        if cell.and_then(|cell| sight_at(&view.frame.scene, cell)?.id).is_some() {
            response.ctx.set_cursor_icon(CursorIcon::PointingHand);
        }
        match (response.clicked(), self.grasped, cell) {
            (true, Some((id, _)), _) => view.send(Command::WatchSeen { id, tick: self.grasped_at }),
            (true, None, Some(cell)) if lens.scale < FORGIVEN => {
                view.send(Command::WatchNear(cell.into(), FURTHEST.min((FORGIVEN / lens.scale) as u16)));
            }
            _ => {}
        }
    }

    fn catch(&mut self, response: &Response, painter: &Painter, lens: Lens, view: &mut View) {
        let time = response.ctx.input(|input| input.time);
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.grasped.into_iter().for_each(|(id, _)| view.send(Command::Catch(id)));
            self.splashes.push(Splash { at, time, prey: self.grasped.map(|(_, look)| look) });
        }
        if response.hovered() {
            response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
        self.splashes.retain(|splash| splash.draw(painter, time, lens.scale, view.palette));
        catching::score(painter, &view.frame.catches, view.palette);
    }

    fn carry(&mut self, response: &Response, lens: Lens, cell: Option<[u16; 2]>, view: &mut View) {
        let (Some((id, look)), Some(cell)) = (self.grasped, cell) else { return };
        if response.dragged_by(PointerButton::Primary) {
            response.ctx.set_cursor_icon(CursorIcon::Move);
            self.canvas.preview(&response.ctx, lens, Some(look), [cell], view.palette);
        } else if response.drag_stopped_by(PointerButton::Primary) {
            view.send(Command::Carry { id, to: cell.into() });
        }
    }

    fn paint(&mut self, response: &Response, lens: Lens, view: &mut View, brush: &mut Brush) {
        let look = brush.tool.look(&view.frame.world, view.palette);
        let rings = *brush.rings();
        let covered = |at: Pos2| lens.cell_at(at).into_iter().flat_map(|cell| dab(cell, rings, lens.grid));
        let held = response.is_pointer_button_down_on() && response.ctx.input(|input| input.pointer.primary_down());
        let released = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| held || released) {
            let origin = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            let (cells, last) = self.stroke.get_or_insert((BTreeSet::new(), origin));
            let steps = (2.0 * last.distance(pointer) / lens.scale).ceil().max(1.0);
            let along = (0..=steps as u32).map(|step| last.lerp(pointer, step as f32 / steps));
            cells.extend(along.filter(|&at| lens.screen.contains(at)).flat_map(covered));
            *last = pointer;
        }
        let hovered = response.hover_pos().into_iter().flat_map(covered);
        let stroke = self.stroke.iter().flat_map(|(cells, _)| cells).copied();
        self.canvas.preview(&response.ctx, lens, look, stroke.chain(hovered), view.palette);
        if let Some((cells, _)) = self.stroke.take_if(|_| !held).filter(|(cells, _)| !cells.is_empty()) {
            brush.stroke(cells.into_iter().map(Cell::from).collect()).into_iter().for_each(|edit| view.send(edit));
        }
    }
}
