//! Where cells lie. The unit is a cell's width.

use crate::picture::graphics::drawing::{DrawnShape, Placement, Position, distance};
use crate::picture::graphics::palette::Colour;

/// From one row's centres to the next's.
pub const ROW_HEIGHT: f32 = 0.866_025_4;
/// From a cell's centre to its corners.
pub const CELL_RADIUS: f32 = 0.577_350_26;

/// The centre of cell `[x, y]`.
pub fn centre([x, y]: [u16; 2]) -> Position {
    [f32::from(x) + 0.5 + f32::from(y % 2) / 2.0, f32::from(y) * ROW_HEIGHT + CELL_RADIUS]
}

/// The size of the picture of a whole grid.
pub fn extent([width, height]: [u16; 2]) -> Position {
    [f32::from(width) + 0.5, (f32::from(height) - 1.0) * ROW_HEIGHT + 2.0 * CELL_RADIUS]
}

/// The cell of a `[width, height]` grid that `point` lies in.
pub fn cell_at(point: Position, [width, height]: [u16; 2]) -> Option<[u16; 2]> {
    let above = ((point[1] - CELL_RADIUS) / ROW_HEIGHT).floor();
    let nearest_in = |y: f32| {
        let shift = y.rem_euclid(2.0) / 2.0;
        let x = (point[0] - shift).floor();
        (distance(point, [x + 0.5 + shift, y * ROW_HEIGHT + CELL_RADIUS]), x, y)
    };
    let (upper, lower) = (nearest_in(above), nearest_in(above + 1.0));
    let (_, x, y) = if upper.0 <= lower.0 { upper } else { lower };
    let inside = (0.0..f32::from(width)).contains(&x) && (0.0..f32::from(height)).contains(&y);
    inside.then_some([x as u16, y as u16])
}

/// A cell's hexagon, a little small so that a seam shows between neighbours.
pub fn tile(place: Placement, fill: Colour) -> DrawnShape {
    place.facing(30.0).regular(6, CELL_RADIUS * 0.95, fill)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_near_any_corner_of_a_cell_is_in_that_cell() {
        let size = [16_384, 16_384];
        for cell in [[0, 0], [1, 1], [7, 2], [0, 5], [16_383, 16_383]] {
            for corner in 0..6 {
                let towards = Placement::at(centre(cell)).facing(30.0 + 60.0 * corner as f32);
                assert_eq!(cell_at(towards.point([CELL_RADIUS * 0.95, 0.0]), size), Some(cell));
            }
        }
    }

    #[test]
    fn the_notches_around_the_grid_are_in_no_cell() {
        assert_eq!(cell_at([0.02, 0.02], [3, 3]), None);
        assert_eq!(cell_at([0.2, centre([0, 1])[1]], [3, 3]), None);
        assert_eq!(cell_at([3.3, centre([0, 0])[1]], [3, 3]), None);
    }
}
