//! The few shapes that every picture is made of. `x` grows to the right and `y` downwards.

use super::palette::Colour;

/// A place in a drawing, as `[x, y]`.
pub type Position = [f32; 2];

/// Later shapes cover earlier ones.
#[derive(Clone, Debug, PartialEq)]
pub enum DrawnShape {
    /// A filled convex polygon, with its corners in clockwise order.
    Polygon { points: Vec<Position>, fill: Colour },
    /// A filled circle.
    Disc { centre: Position, radius: f32, fill: Colour },
    /// The outline of a circle, `width` thick and centred on `radius`.
    Ring { centre: Position, radius: f32, width: f32, colour: Colour },
    /// An open line through `points`.
    Line { points: Vec<Position>, width: f32, colour: Colour },
    /// One line of text, `size` high, starting at `left` and centred on it vertically.
    Text { left: Position, size: f32, text: String, colour: Colour },
}

/// Shapes inside the rectangle from `[0, 0]` to `size`.
#[derive(Clone, Debug, PartialEq)]
pub struct VectorImage {
    pub size: Position,
    pub shapes: Vec<DrawnShape>,
}

/// Where a part of a drawing goes: turned clockwise about its origin, scaled, and moved.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    origin: Position,
    scale: f32,
    cos: f32,
    sin: f32,
}

impl Placement {
    /// Upright and unscaled, at `origin`.
    pub fn at(origin: Position) -> Self {
        Self { origin, scale: 1.0, cos: 1.0, sin: 0.0 }
    }

    /// The same, `factor` times as large.
    pub fn scaled(self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self }
    }

    /// The same, with its x axis `degrees` clockwise from east.
    pub fn facing(self, degrees: f32) -> Self {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        Self { cos, sin, ..self }
    }

    /// The same, with its origin at its own point `to`.
    pub fn moved(self, to: Position) -> Self {
        Self { origin: self.point(to), ..self }
    }

    pub fn point(self, [x, y]: Position) -> Position {
        [
            self.origin[0] + self.scale * (x * self.cos - y * self.sin),
            self.origin[1] + self.scale * (x * self.sin + y * self.cos),
        ]
    }

    pub fn polygon(self, points: &[Position], fill: Colour) -> DrawnShape {
        DrawnShape::Polygon { points: self.points(points), fill }
    }

    /// A regular polygon with a corner on the x axis.
    pub fn regular(self, corners: u8, radius: f32, fill: Colour) -> DrawnShape {
        let corner = |k| Placement::at([0.0; 2]).facing(360.0 * f32::from(k) / f32::from(corners));
        let points: Vec<_> = (0..corners).map(|k| corner(k).point([radius, 0.0])).collect();
        self.polygon(&points, fill)
    }

    pub fn rectangle(self, [left, top]: Position, [right, bottom]: Position, fill: Colour) -> DrawnShape {
        self.polygon(&[[left, top], [right, top], [right, bottom], [left, bottom]], fill)
    }

    pub fn disc(self, centre: Position, radius: f32, fill: Colour) -> DrawnShape {
        DrawnShape::Disc { centre: self.point(centre), radius: radius * self.scale, fill }
    }

    pub fn ring(self, radius: f32, width: f32, colour: Colour) -> DrawnShape {
        let (radius, width) = (radius * self.scale, width * self.scale);
        DrawnShape::Ring { centre: self.origin, radius, width, colour }
    }

    pub fn line(self, points: &[Position], width: f32, colour: Colour) -> DrawnShape {
        DrawnShape::Line { points: self.points(points), width: width * self.scale, colour }
    }

    fn points(self, points: &[Position]) -> Vec<Position> {
        points.iter().map(|&point| self.point(point)).collect()
    }
}

/// How far apart two points are.
pub fn distance(a: Position, b: Position) -> f32 {
    libm::hypotf(a[0] - b[0], a[1] - b[1])
}
