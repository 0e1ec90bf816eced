//! Which part of the world is in view.

use crate::hex::Area;
use crate::picture::map::shapes;
use egui::{Pos2, Rect, Vec2};

/// The widest that a cell gets, in points.
const CLOSEST: f32 = 160.0;
/// The narrowest, on starting to follow a critter.
const FOLLOWING: f32 = 28.0;

/// Looks at the whole world or at its first area, whatever the window's size, until it is moved.
#[derive(Clone, Copy, Default)]
pub struct Camera {
    moved: Option<Aim>,
    first: Option<Area>,
}

#[derive(Clone, Copy)]
struct Aim {
    centre: Vec2,
    scale: f32,
}

/// A camera's view of a grid through a part of the screen.
#[derive(Clone, Copy)]
pub struct Lens {
    pub screen: Rect,
    /// Where the world's top left corner is on the screen.
    pub origin: Pos2,
    /// Points to a cell's width.
    pub scale: f32,
    pub grid: [u16; 2],
}

impl Camera {
    pub fn on(first: Option<Area>) -> Self {
        Self { moved: None, first }
    }

    pub fn lens(self, screen: Rect, grid: [u16; 2]) -> Lens {
        let Aim { centre, scale } = match (self.moved, self.first) {
            (Some(aim), _) => aim,
            (None, Some(area)) => part(screen, grid, area),
            (None, None) => whole(screen, grid),
        };
        Lens { screen, origin: screen.center() - centre * scale, scale, grid }
    }

    pub fn is_moved(self) -> bool {
        self.moved.is_some() || self.first.is_some()
    }

    pub fn pan(&mut self, lens: Lens, by: Vec2) {
        self.aim(lens, lens.world(lens.screen.center() - by), lens.scale);
    }

    /// Zooms so that what is at `fixed` stays there. Zooming right out centres the world again.
    pub fn zoom(&mut self, lens: Lens, fixed: Pos2, factor: f32) {
        let furthest = whole(lens.screen, lens.grid).scale;
        let scale = (lens.scale * factor).min(CLOSEST);
        if scale <= furthest {
            *self = Self::default();
        } else {
            self.aim(lens, lens.world(fixed) + (lens.screen.center() - fixed) / scale, scale);
        }
    }

    /// Goes part of the way to `cell`, at `first` near enough to see it. Says whether there is further to go.
    pub fn glide_to(&mut self, lens: Lens, cell: [u16; 2], first: bool) -> bool {
        let (from, to) = (lens.world(lens.screen.center()), Vec2::from(shapes::centre(cell)));
        // A critter that has crossed the world's edge, or outrun the camera, is jumped to.
        let glides = (0.02..5.0).contains(&(to - from).length());
        self.aim(
            lens,
            if glides { from + (to - from) * 0.2 } else { to },
            if first { lens.scale.max(FOLLOWING) } else { lens.scale },
        );
        glides
    }

    fn aim(&mut self, lens: Lens, centre: Vec2, scale: f32) {
        let centre = centre.clamp(Vec2::ZERO, shapes::extent(lens.grid).into());
        self.moved = Some(Aim { centre, scale });
    }
}

fn whole(screen: Rect, grid: [u16; 2]) -> Aim {
    let extent = Vec2::from(shapes::extent(grid));
    let room = (screen.size() - Vec2::splat(12.0)).max(Vec2::splat(1.0));
    Aim { centre: extent / 2.0, scale: (room / extent).min_elem().min(CLOSEST) }
}

/// What of `area` lies within the grid.
fn part(screen: Rect, grid: [u16; 2], area: Area) -> Aim {
    let [first, last] = [area.first, area.last].map(|cell| [cell.x.min(grid[0] - 1), cell.y.min(grid[1] - 1)]);
    let Aim { centre, scale } = whole(screen, [0, 1].map(|axis| last[axis] - first[axis] + 1));
    Aim { centre: centre + Vec2::new(first[0].into(), f32::from(first[1]) * shapes::ROW_HEIGHT), scale }
}

impl Lens {
    pub fn world(self, screen: Pos2) -> Vec2 {
        (screen - self.origin) / self.scale
    }

    /// Where the whole world is, in view or not.
    pub fn world_rect(self) -> Rect {
        Rect::from_min_size(self.origin, Vec2::from(shapes::extent(self.grid)) * self.scale)
    }

    pub fn centre_of(self, cell: [u16; 2]) -> Pos2 {
        self.origin + Vec2::from(shapes::centre(cell)) * self.scale
    }

    pub fn cell_at(self, screen: Pos2) -> Option<[u16; 2]> {
        shapes::cell_at(self.world(screen).into(), self.grid)
    }

    /// The columns and rows that show, and `margin` points more on every side.
    pub fn cells(self, margin: f32) -> [std::ops::Range<u16>; 2] {
        let seen = self.screen.expand(margin);
        let (from, to) = (self.world(seen.min), self.world(seen.max));
        [(0, 1.0), (1, shapes::ROW_HEIGHT)].map(|(axis, step)| {
            let within = |at: f32| (at as u16).min(self.grid[axis]);
            within(from[axis] / step - 1.0)..within(to[axis] / step + 1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::pos2;

    const SCREEN: Rect = Rect::from_min_max(pos2(10.0, 60.0), pos2(900.0, 560.0));

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer() {
        let (mut camera, grid, pointer) = (Camera::default(), [2582, 2582], pos2(500.0, 200.0));
        let before = camera.lens(SCREEN, grid).cell_at(pointer);
        for _ in 0..20 {
            camera.zoom(camera.lens(SCREEN, grid), pointer, 1.3);
        }
        let lens = camera.lens(SCREEN, grid);
        assert!(before.is_some() && lens.cell_at(pointer) == before);
        let [columns, rows] = lens.cells(0.0);
        assert!(columns.len() * rows.len() < 600, "only what shows is asked for");
    }

    #[test]
    fn a_first_area_fills_the_screen_until_the_camera_is_moved() {
        let area = |x, y| Some(Area { first: crate::hex::Cell::new(40, 60), last: crate::hex::Cell::new(x, y) });
        let mut camera = Camera::on(area(49, 69));
        let lens = camera.lens(SCREEN, [100, 100]);
        assert!([[40, 60], [49, 69]].into_iter().all(|cell| SCREEN.contains(lens.centre_of(cell))));
        assert!([[45, 58], [45, 71]].into_iter().all(|cell| !SCREEN.contains(lens.centre_of(cell))));
        camera.zoom(lens, SCREEN.center(), 0.01);
        assert_eq!(camera.lens(SCREEN, [100, 100]).cells(0.0), [0..100, 0..100]);
        let beyond = Camera::on(area(500, 500)).lens(SCREEN, [20, 20]);
        assert_eq!(beyond.cell_at(SCREEN.center()), Some([19, 19]));
    }

    #[test]
    fn zooming_out_ends_at_the_whole_world() {
        let mut camera = Camera::default();
        camera.zoom(camera.lens(SCREEN, [20, 20]), SCREEN.min, 3.0);
        camera.zoom(camera.lens(SCREEN, [20, 20]), SCREEN.max, 0.1);
        assert_eq!(camera.lens(SCREEN, [20, 20]).cells(0.0), [0..20, 0..20]);
    }
}
