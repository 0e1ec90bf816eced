//! Draws egui's triangles with miniquad, over what macroquad has drawn.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Primitive, Vertex};
use egui::{ClippedPrimitive, Color32, ImageData, Pos2, Rect, TexturesDelta, Vec2};
use macroquad::miniquad::*;

const VERTEX_SHADER: &str = "#version 100
    uniform vec2 screen; attribute vec2 position; attribute vec2 uv; attribute vec4 rgba;
    varying vec2 texel; varying vec4 colour;
    void main() {
        gl_Position = vec4((2.0 * position / screen - 1.0) * vec2(1, -1), 0, 1);
        texel = uv;
        colour = rgba / 255.0;
    }";
const FRAGMENT_SHADER: &str = "#version 100
    precision highp float;
    uniform sampler2D image; varying vec2 texel; varying vec4 colour;
    void main() { gl_FragColor = colour * texture2D(image, texel); }";
/// egui's meshes are cut to this size, so that 16 bits can index them.
const MOST_VERTICES: usize = 1 << 16;
/// The indices of a mesh go to the graphics card in parts of this size: whole triangles.
const INDICES_AT_ONCE: usize = 3 << 15;

pub struct Renderer {
    pipeline: Pipeline,
    vertices: BufferId,
    indices: BufferId,
    textures: HashMap<egui::TextureId, TextureId>,
}

/// How colours with premultiplied alpha, as egui's are, go over what is there.
pub fn premultiplied_blending() -> PipelineParams {
    let over = BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
    PipelineParams { color_blend: Some(over), ..Default::default() }
}

/// Lends the graphics card, once macroquad has drawn all that it was given.
fn with_graphics<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    // SAFETY: this is the main thread, and `work` calls nothing of macroquad's while it holds the reference.
    #[allow(unsafe_code)]
    let mut graphics = unsafe { macroquad::window::get_internal_gl() };
    graphics.flush();
    work(graphics.quad_context)
}

impl Renderer {
    pub fn new() -> Self {
        with_graphics(|gl| {
            let uniforms = UniformBlockLayout { uniforms: vec![UniformDesc::new("screen", UniformType::Float2)] };
            let source = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
            let shader = gl.new_shader(source, ShaderMeta { images: vec!["image".into()], uniforms });
            let attributes = [
                VertexAttribute::new("position", VertexFormat::Float2),
                VertexAttribute::new("uv", VertexFormat::Float2),
                VertexAttribute::new("rgba", VertexFormat::Byte4),
            ];
            let (layout, shader) = ([BufferLayout::default()], shader.expect("the shader is sound"));
            let pipeline = gl.new_pipeline(&layout, &attributes, shader, premultiplied_blending());
            let mut buffer = |kind, source| gl.new_buffer(kind, BufferUsage::Stream, source);
            let vertices = buffer(BufferType::VertexBuffer, BufferSource::empty::<Vertex>(MOST_VERTICES));
            let indices = buffer(BufferType::IndexBuffer, BufferSource::empty::<u16>(INDICES_AT_ONCE));
            Self { pipeline, vertices, indices, textures: HashMap::new() }
        })
    }

    /// `scale` is the number of pixels to a point.
    pub fn draw(&mut self, primitives: Vec<ClippedPrimitive>, textures: &TexturesDelta, scale: f32) {
        let screen = Rect::from_min_size(Pos2::ZERO, Vec2::from(window::screen_size()));
        with_graphics(|gl| {
            textures.set.iter().for_each(|(id, change)| self.update_texture(gl, *id, change));
            gl.begin_default_pass(PassAction::Nothing);
            gl.apply_pipeline(&self.pipeline);
            gl.apply_uniforms(UniformsSource::table(&<[f32; 2]>::from(screen.size() / scale)));
            for ClippedPrimitive { clip_rect, primitive } in primitives {
                let [min, max] = [clip_rect.min, clip_rect.max].map(|corner| screen.clamp(corner * scale).round());
                let size = (max - min).max(Vec2::ZERO);
                gl.apply_scissor_rect(min.x as i32, (screen.bottom() - max.y) as i32, size.x as i32, size.y as i32);
                if let Primitive::Mesh(mesh) = primitive {
                    self.draw_mesh(gl, mesh);
                }
            }
            gl.end_render_pass();
            textures.free.iter().filter_map(|id| self.textures.remove(id)).for_each(|old| gl.delete_texture(old));
        });
    }

    fn draw_mesh(&self, gl: &mut dyn RenderingBackend, mesh: egui::Mesh) {
        let image = [self.textures[&mesh.texture_id]];
        for part in mesh.split_to_u16() {
            gl.buffer_update(self.vertices, BufferSource::slice(&part.vertices));
            for indices in part.indices.chunks(INDICES_AT_ONCE) {
                gl.buffer_update(self.indices, BufferSource::slice(indices));
                gl.apply_bindings_from_slice(&[self.vertices], self.indices, &image);
                gl.draw(0, indices.len() as i32, 1);
            }
        }
    }

    fn update_texture(&mut self, gl: &mut dyn RenderingBackend, id: egui::TextureId, change: &ImageDelta) {
        let pixels: Vec<Color32> = match &change.image {
            ImageData::Color(image) => image.pixels.clone(),
            ImageData::Font(image) => image.srgba_pixels(None).collect(),
        };
        let ([width, height], bytes) = (change.image.size(), bytemuck::cast_slice(&pixels));
        if let Some([x, y]) = change.pos {
            gl.texture_update_part(self.textures[&id], x as i32, y as i32, width as i32, height as i32, bytes);
        } else if let Some(old) =
            self.textures.insert(id, gl.new_texture_from_rgba8(width as u16, height as u16, bytes))
        {
            gl.delete_texture(old);
        }
    }
}
