//! A drawing in at most 256 colours, as a GIF holds it.

use super::stencil::{Span, Stencils, WHOLE};
use crate::picture::graphics::drawing::{DrawnShape, VectorImage};
use crate::picture::graphics::palette::Colour;

/// A blend at an edge takes a colour that the picture already has, if no channel of that is further off than this.
const NEAR_ENOUGH: u8 = 12;

pub struct IndexedImage {
    pub size: [u16; 2],
    pub colours: Vec<Colour>,
    /// In reading order: places in `colours`.
    pub pixels: Vec<u8>,
    /// By the colour laid on and how much it covers, and then by the colour beneath.
    blends: Vec<[Option<u8>; 256]>,
}

impl IndexedImage {
    pub fn of(drawing: &VectorImage, paper: Colour, stencils: &mut Stencils) -> Self {
        let size = drawing.size.map(|side| side.ceil() as u16);
        let pixels = vec![0; usize::from(size[0]) * usize::from(size[1])];
        let mut image = Self { size, colours: vec![paper], pixels, blends: Vec::new() };
        // The shapes' own colours come first, so that only blends go short of room.
        let colours: Vec<u8> = drawing.shapes.iter().map(|shape| image.index_of(colour_of(shape), 0)).collect();
        image.blends = vec![[None; 256]; image.colours.len() * usize::from(WHOLE)];
        for (shape, colour) in drawing.shapes.iter().zip(colours) {
            let (spans, corner) = stencils.of(shape);
            spans.iter().for_each(|span| image.paint(span, corner, colour));
        }
        image
    }

    /// A copy without the rows at the bottom that `earlier` has too. It keeps at least one.
    pub fn down_to_last_change(&self, earlier: Option<&Self>) -> Self {
        let [width, height] = self.size;
        let is_as = |earlier: &Self, y: u16| earlier.size == self.size && earlier.row(y).eq(self.row(y));
        let last = (1..height).rfind(|&y| !earlier.is_some_and(|earlier| is_as(earlier, y))).unwrap_or(0);
        let pixels = self.pixels[..usize::from(width) * usize::from(last + 1)].into();
        Self { size: [width, last + 1], colours: self.colours.clone(), pixels, blends: Vec::new() }
    }

    fn row(&self, y: u16) -> impl Iterator<Item = Colour> {
        let width = usize::from(self.size[0]);
        self.pixels[usize::from(y) * width..][..width].iter().map(|&index| self.colours[usize::from(index)])
    }

    #[inline]
    fn paint(&mut self, &Span { x, y, length, cover }: &Span, corner: [i32; 2], colour: u8) {
        let ([width, height], left, y) = (self.size.map(i32::from), corner[0] + i32::from(x), corner[1] + i32::from(y));
        if !(0..height).contains(&y) {
            return;
        }
        let [start, end] = [left, left + i32::from(length)].map(|x| (y * width + x.clamp(0, width)) as usize);
        if cover == WHOLE {
            return self.pixels[start..end].fill(colour);
        }
        let row = usize::from(colour) * usize::from(WHOLE) + usize::from(cover);
        for pixel in start..end {
            let beneath = usize::from(self.pixels[pixel]);
            self.pixels[pixel] = self.blends[row][beneath].unwrap_or_else(|| {
                let share = f32::from(cover) / f32::from(WHOLE);
                let blend = self.colours[beneath].towards(self.colours[usize::from(colour)], share);
                let index = self.index_of(blend, NEAR_ENOUGH);
                *self.blends[row][beneath].insert(index)
            });
        }
    }

    /// Adds the colour, unless one is within `tolerance` of it or there is no room.
    fn index_of(&mut self, colour: Colour, tolerance: u8) -> u8 {
        let distance = |other: &Colour| (0..3).map(|channel| other.0[channel].abs_diff(colour.0[channel])).max();
        match self.colours.iter().map(distance).zip(0..=255).min() {
            Some((Some(distance), nearest)) if distance <= tolerance || self.colours.len() == 256 => nearest,
            _ => {
                self.colours.push(colour);
                (self.colours.len() - 1) as u8
            }
        }
    }
}

fn colour_of(shape: &DrawnShape) -> Colour {
    match *shape {
        DrawnShape::Polygon { fill, .. } | DrawnShape::Disc { fill, .. } => fill,
        DrawnShape::Ring { colour, .. } | DrawnShape::Line { colour, .. } | DrawnShape::Text { colour, .. } => colour,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::World;
    use crate::picture::graphics::palette::LIGHT;
    use crate::picture::map::snapshot::Snapshot;
    use crate::sim::Run;

    #[test]
    fn only_rows_at_the_bottom_whose_colours_are_unchanged_are_left_out() {
        let [black, white] = [Colour([0; 3]), Colour([255; 3])];
        let image = |colours: [Colour; 2], pixels: [u8; 4]| IndexedImage {
            size: [1, 4],
            colours: colours.into(),
            pixels: pixels.into(),
            blends: Vec::new(),
        };
        let earlier = image([black, white], [0, 0, 0, 1]);
        let kept = |later: IndexedImage| later.down_to_last_change(Some(&earlier)).pixels;
        assert_eq!(kept(image([white, black], [1, 0, 1, 0])), [1, 0]);
        assert_eq!(kept(image([white, black], [0, 0, 0, 1])), [0, 0, 0, 1]);
        assert_eq!(kept(image([black, white], [0, 0, 0, 1])), [0]);
        assert_eq!(earlier.down_to_last_change(None).size, [1, 4]);
    }

    #[test]
    fn it_looks_like_the_picture_in_full_colour() {
        let mut stencils = Stencils::default();
        for world in ["nursery", "sorters", "cave"] {
            let snapshot =
                Snapshot::of(&Run::new(World::built_in(world).unwrap()).unwrap(), 400.0, &mut <_>::default());
            let (full, indexed) =
                (snapshot.pixels(), IndexedImage::of(snapshot.drawing().unwrap(), LIGHT.paper, &mut stencils));
            assert_eq!([full.width(), full.height()], indexed.size.map(u32::from));
            let far_off = full.pixels().iter().zip(&indexed.pixels).filter(|&(pixel, &index)| {
                let Colour([red, green, blue]) = indexed.colours[usize::from(index)];
                pixel.red().abs_diff(red).max(pixel.green().abs_diff(green)).max(pixel.blue().abs_diff(blue)) > 64
            });
            assert!(far_off.count() < indexed.pixels.len() / 500, "{world}");
        }
    }
}
