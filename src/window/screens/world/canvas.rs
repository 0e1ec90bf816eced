//! Draws a scene with macroquad, under the panels. It costs what is on the screen: a mesh for each
//! look, made once and copied to its cells, or from afar one small texture.

use std::collections::HashMap;
use std::sync::OnceLock;

use egui::epaint::Tessellator;
use egui::{Context, LayerId, Pos2};
use macroquad::prelude::*;

use crate::config::World;
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position};
use crate::picture::graphics::palette::{Colour, Palette};
use crate::picture::map::scene::{self, Density, Scene};
use crate::picture::map::shapes::{self, Look};
use crate::window::platform::renderer::premultiplied_blending;
use crate::window::widgets::camera::Lens;
use crate::window::widgets::paint;

#[derive(Default)]
pub struct Canvas {
    density: Option<Texture2D>,
    meshes: Meshes,
    /// What those were made for: the points and the pixels to a cell, and the palette's paper.
    made_for: Option<(f32, f32, Colour)>,
}

/// `None` is the bare tile.
type Meshes = HashMap<Option<Look>, Mesh>;

/// With more looks than this, their meshes are made anew.
const MOST_MESHES: usize = 5000;

fn opaque(Colour([red, green, blue]): Colour) -> Color {
    Color::from_rgba(red, green, blue, 255)
}

/// macroquad's units to one of egui's points.
fn units_per_point(ctx: &Context) -> f32 {
    ctx.pixels_per_point() / screen_dpi_scale()
}

/// A very fine screen counts for less, since more things would then be drawn than can be made out.
pub fn pixels_per_cell(ctx: &Context, lens: Lens) -> f32 {
    lens.scale * ctx.pixels_per_point().min(1.5)
}

fn is_detailed(ctx: &Context, lens: Lens) -> bool {
    scene::is_detailed(pixels_per_cell(ctx, lens), lens.grid)
}

impl Canvas {
    pub fn draw(&mut self, ctx: &Context, lens: Lens, world: &World, scene: &Scene, palette: &Palette) {
        clear_background(opaque(palette.backdrop));
        let place = |point: Position| {
            Vec2::from(<[f32; 2]>::from(lens.origin + egui::Vec2::from(point) * lens.scale)) * units_per_point(ctx)
        };
        let margin = scene::underlay_margin(world);
        let (from, to) = (place([-margin; 2]), place(shapes::extent(lens.grid).map(|side| side + margin)));
        let underlay = scene::underlay(world, is_detailed(ctx, lens), palette);
        draw_rectangle(from.x, from.y, to.x - from.x, to.y - from.y, opaque(underlay));
        match scene {
            Scene::Density(density) => self.draw_density(density, shapes::extent(lens.grid), place),
            Scene::Cells(sights) => {
                let [columns, rows] = lens.cells(0.0);
                let cells = rows.flat_map(|y| columns.clone().map(move |x| (None, [x, y])));
                let tiles = (is_detailed(ctx, lens) && !world.has_sea()).then_some(cells).into_iter().flatten();
                let made_for = Some((lens.scale, lens.scale * ctx.pixels_per_point(), palette.paper));
                if std::mem::replace(&mut self.made_for, made_for) != made_for || self.meshes.len() > MOST_MESHES {
                    self.meshes.clear();
                }
                let things = tiles.chain(sights.iter().map(|sight| (Some(sight.look), sight.cell)));
                draw_cells(ctx, lens, things, &mut self.meshes, palette);
            }
        }
    }

    /// Shows `cells` as they will be with `look` on them.
    pub fn preview(
        &self,
        ctx: &Context,
        lens: Lens,
        look: Option<Look>,
        cells: impl IntoIterator<Item = [u16; 2]>,
        palette: &Palette,
    ) {
        let mut lit = palette.clone();
        lit.ground = palette.ground.towards(palette.accent, 0.35);
        draw_cells(
            ctx,
            lens,
            cells.into_iter().flat_map(|cell| [(None, cell), (look, cell)]),
            &mut Meshes::new(),
            &lit,
        );
    }

    fn draw_density(&mut self, density: &Density, extent: Position, place: impl Fn(Position) -> Vec2) {
        if density.colours.is_empty() {
            return;
        }
        let bytes: Vec<u8> = density.colours.iter().flat_map(|&Colour([r, g, b])| [r, g, b, 255]).collect();
        let texture =
            self.density.insert(Texture2D::from_rgba8(density.size[0] as u16, density.size[1] as u16, &bytes));
        // Its last patches may reach past the world.
        let [from, beyond] = density.corners.map(&place);
        let size = beyond.min(place(extent)) - from;
        let part = texture.size() * size / (beyond - from);
        let source = Some(Rect::new(0.0, 0.0, part.x, part.y));
        draw_texture_ex(
            texture,
            from.x,
            from.y,
            WHITE,
            DrawTextureParams { dest_size: Some(size), source, ..Default::default() },
        );
    }
}

/// Puts each look on its cell. `None` is the bare tile.
fn draw_cells(
    ctx: &Context,
    lens: Lens,
    things: impl Iterator<Item = (Option<Look>, [u16; 2])>,
    meshes: &mut Meshes,
    palette: &Palette,
) {
    let (units_per_point, in_view) = (units_per_point(ctx), lens.screen.expand(2.0 * lens.scale));
    let is_detailed = is_detailed(ctx, lens);
    let mut batch = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
    gl_use_material(premultiplied());
    for (look, cell) in things.filter(|&(_, cell)| in_view.contains(lens.centre_of(cell))) {
        let look = match look {
            Some(Look::Critter(figure)) if !is_detailed => Some(Look::Critter(figure.as_speck())),
            _ => look,
        };
        let mesh: &Mesh =
            meshes.entry(look).or_insert_with(|| tessellate(ctx, &shapes_of(look, is_detailed, palette), lens.scale));
        let (centre, first) = (lens.centre_of(cell), batch.vertices.len() as u16);
        let shift = vec3(centre.x, centre.y, 0.0);
        batch.vertices.extend(
            mesh.vertices
                .iter()
                .map(|&corner| Vertex { position: (corner.position + shift) * units_per_point, ..corner }),
        );
        batch.indices.extend(mesh.indices.iter().map(|index| first + index));
        // A draw call has room for only so much.
        if batch.indices.len() > 20_000 {
            draw_mesh(&batch);
            batch.vertices.clear();
            batch.indices.clear();
        }
    }
    draw_mesh(&batch);
    gl_use_default_material();
}

fn shapes_of(look: Option<Look>, detailed: bool, palette: &Palette) -> Vec<DrawnShape> {
    let pose = Placement::at([0.0; 2]);
    match look {
        None => vec![shapes::tile(pose, palette.ground)],
        Some(look) => look.drawn(pose, detailed, palette),
    }
}

/// Triangles with smooth edges, as egui makes them.
fn tessellate(ctx: &Context, marks: &[DrawnShape], scale: f32) -> Mesh {
    let mut tessellator = Tessellator::new(ctx.pixels_per_point(), Default::default(), [1, 1], Vec::new());
    let (painter, mut mesh) = (ctx.layer_painter(LayerId::background()), egui::Mesh::default());
    marks
        .iter()
        .for_each(|mark| tessellator.tessellate_shape(paint::mark(&painter, mark, Pos2::ZERO, scale), &mut mesh));
    let corner = |corner: &egui::epaint::Vertex| Vertex {
        color: corner.color.to_array(),
        ..Vertex::new(corner.pos.x, corner.pos.y, 0.0, 0.0, 0.0, WHITE)
    };
    let indices = mesh.indices.iter().map(|&index| index as u16).collect();
    Mesh { vertices: mesh.vertices.iter().map(corner).collect(), indices, texture: None }
}

/// Those edges fade with premultiplied alpha, which macroquad's own material would darken.
fn premultiplied() -> &'static Material {
    const VERTEX: &str = "#version 100
        attribute vec3 position; attribute vec4 color0; uniform mat4 Projection; varying lowp vec4 colour;
        void main() { gl_Position = Projection * vec4(position, 1); colour = color0 / 255.0; }";
    const FRAGMENT: &str = "#version 100
        varying lowp vec4 colour;
        void main() { gl_FragColor = colour; }";
    static MATERIAL: OnceLock<Material> = OnceLock::new();
    MATERIAL.get_or_init(|| {
        let pipeline_params = premultiplied_blending();
        let shader = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
        load_material(shader, MaterialParams { pipeline_params, ..Default::default() }).expect("the shader is sound")
    })
}
