//! What lies under the things: regions, shades, darkness and the sea.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::appearance::{SHADES, colour_of_shade, has_shaded_ground, shade_step};
use super::cells::{CELL_RADIUS, ROW_HEIGHT, tile};
use crate::config::{Thing, World};
use crate::hex::{Cell, Heading};
use crate::picture::graphics::drawing::{DrawnShape, Placement, Position};
use crate::picture::graphics::palette::{BLACK, Colour, Palette, WHITE};
use crate::sim::Run;

/// The sea has its full colour this many cells from land.
pub const DEEP: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ground {
    Land {
        region: Option<u8>,
        is_dark: bool,
        /// In steps, where the world shows its shades.
        shade: Option<u8>,
    },
    /// A wall, in a world that has `sea`. `depth` is from 1 to [`DEEP`].
    Sea { depth: u8, has_wave: bool },
}

impl Ground {
    pub const PLAIN: Self = Self::Land { region: None, is_dark: false, shade: None };

    pub fn of_region(world: &World, region: Option<usize>) -> Self {
        let is_dark = region.is_some_and(|region| world.regions()[region].dark);
        let shade = has_shaded_ground(world).then(|| shade_step(world.ground(region)));
        Self::Land { region: region.map(|region| region as u8), is_dark, shade }
    }

    pub fn colour(self, palette: &Palette) -> Colour {
        match self {
            // A tinge would give away a body of the same shade.
            Self::Land { shade: Some(step), is_dark: false, .. } => colour_of_shade(step),
            Self::Land { region: None, .. } => palette.ground,
            Self::Land { region: Some(region), is_dark, .. } => {
                let (base, tinge) = if is_dark { (palette.night, 0.15) } else { (palette.day, 0.17) };
                base.towards(palette.region(region.into()), tinge)
            }
            Self::Sea { depth, .. } => {
                palette.sea[0].towards(palette.sea[1], f32::from(depth - 1) / f32::from(DEEP - 1))
            }
        }
    }

    /// It is a little larger than its cell, so that no seam shows between smoothed edges. Draw land after the sea.
    pub fn speck(self, place: Placement, palette: &Palette) -> DrawnShape {
        whole_cell(place, 1.14, self.colour(palette))
    }

    pub fn shapes(self, place: Placement, palette: &Palette) -> Vec<DrawnShape> {
        const WAVE: [Position; 7] =
            [[-0.3, 0.04], [-0.2, -0.04], [-0.1, -0.04], [0.0, 0.04], [0.1, 0.04], [0.2, -0.04], [0.3, -0.04]];
        let colour = self.colour(palette);
        match self {
            Self::Land { is_dark, shade, .. } => {
                let seam = match shade {
                    _ if is_dark || shade > Some(SHADES / 2) => colour.towards(WHITE, 0.08),
                    Some(_) => colour.towards(BLACK, 0.08),
                    None => colour.towards(BLACK, palette.seam),
                };
                vec![whole_cell(place, 1.05, seam), tile(place, colour)]
            }
            Self::Sea { has_wave, .. } => {
                let wave = has_wave.then(|| place.line(&WAVE, 0.06, colour.towards(WHITE, palette.foam)));
                [self.speck(place, palette)].into_iter().chain(wave).collect()
            }
        }
    }
}

fn whole_cell(place: Placement, scale: f32, fill: Colour) -> DrawnShape {
    place.facing(30.0).regular(6, CELL_RADIUS * scale, fill)
}

/// The cells of a rectangle that are not plain tiles, in the order in which to draw them.
pub fn in_view(run: &Run, columns: &Range<u16>, rows: &Range<u16>) -> Vec<([u16; 2], Ground)> {
    let (world, has_sea) = (run.world(), run.world().has_sea());
    let outside = Ground::of_region(world, None);
    if world.regions().is_empty() && !has_sea && outside == Ground::PLAIN {
        return Vec::new();
    }
    let cells: Vec<Cell> = rows.clone().flat_map(|y| columns.clone().map(move |x| Cell::new(x, y))).collect();
    let depths = if has_sea { depths(run, &cells, columns, rows) } else { vec![0; cells.len()] };
    let with_depths = || cells.iter().copied().zip(depths.iter().copied());
    let sea = with_depths().filter(|&(_, depth)| depth > 0);
    let sea = sea.map(|(cell, depth)| (cell.into(), Ground::Sea { depth, has_wave: depth > 2 && has_wave(cell) }));
    let land = with_depths().filter(|&(_, depth)| depth == 0);
    let regions: Vec<_> = (0..world.regions().len()).map(|region| Ground::of_region(world, Some(region))).collect();
    let land = land.map(|(cell, _)| (cell.into(), run.region_at(cell).map_or(outside, |region| regions[region])));
    sea.chain(land.filter(|&(_, ground)| has_sea || ground != Ground::PLAIN)).collect()
}

/// For each of the rectangle's `cells`, the steps to its nearest cell that is no wall, up to [`DEEP`].
fn depths(run: &Run, cells: &[Cell], columns: &Range<u16>, rows: &Range<u16>) -> Vec<u8> {
    let lattice = run.world().lattice();
    let mut depths: Vec<u8> = cells.iter().map(|&cell| if run.thing(cell) == Thing::Wall { DEEP } else { 0 }).collect();
    let mut reached: VecDeque<usize> = (0..cells.len()).filter(|&index| depths[index] == 0).collect();
    while let Some(index) = reached.pop_front() {
        let around = Heading::ALL.into_iter().filter_map(|heading| lattice.neighbour(cells[index], heading));
        for next in around.filter(|next| columns.contains(&next.x) && rows.contains(&next.y)) {
            let next = usize::from(next.y - rows.start) * columns.len() + usize::from(next.x - columns.start);
            if depths[next] > depths[index] + 1 {
                depths[next] = depths[index] + 1;
                reached.push_back(next);
            }
        }
    }
    depths
}

/// An even scatter, which is the same in every frame.
fn has_wave(cell: Cell) -> bool {
    (3 * u32::from(cell.x) + 5 * u32::from(cell.y) + u32::from(cell.y).pow(2) % 7).is_multiple_of(23)
}

/// Where to name a region.
pub struct Label {
    pub region: usize,
    /// The top left of the rectangle around its cells in view. Beside an island, that is in the sea.
    pub corner: Position,
    /// Whether that is on the world's upper edge, where a name can stand outside and hide nothing.
    pub is_at_the_top: bool,
}

pub fn labels(cells: impl Iterator<Item = ([u16; 2], Ground)>) -> Vec<Label> {
    let mut corners = BTreeMap::new();
    for ([x, y], ground) in cells {
        if let Ground::Land { region: Some(region), .. } = ground {
            let [left, top] = corners.entry(region).or_insert([x, y]);
            (*left, *top) = (x.min(*left), y.min(*top));
        }
    }
    let label = |(region, [left, top]): (u8, [u16; 2])| Label {
        region: region.into(),
        corner: [left.into(), f32::from(top) * ROW_HEIGHT],
        is_at_the_top: top == 0,
    };
    corners.into_iter().map(label).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ground(world: &str) -> Vec<([u16; 2], Ground)> {
        let run = Run::new(format!("plants.count = 0\ncritters.count = 0\n{world}").parse().unwrap()).unwrap();
        in_view(&run, &(0..run.world().width()), &(0..run.world().height()))
    }

    #[test]
    fn the_sea_deepens_away_from_land_and_only_where_the_world_has_one() {
        let coast = "\n[[place]]\nwhat = 'wall'\narea = [2, 0, 7, 2]";
        assert_eq!(ground(&format!("world = {{ width = 8, height = 3, edges = 'walls' }}{coast}")), []);
        let mut cells = ground(&format!("world = {{ width = 8, height = 3, edges = 'walls', sea = true }}{coast}"));
        cells.sort_by_key(|&([x, y], _)| [y, x]);
        let depth = |(_, ground): &(_, Ground)| if let Ground::Sea { depth, .. } = *ground { depth } else { 0 };
        assert_eq!(cells[8..16].iter().map(depth).collect::<Vec<_>>(), [0, 0, 1, 2, 3, 4, 4, 4]);
    }

    #[test]
    fn a_region_is_drawn_on_its_own_cells_and_named_at_their_corner() {
        let cells = ground("[regions.cave]\narea = [4, 2, 6, 3]\ndark = true");
        assert_eq!(cells.len(), 6);
        assert!(
            cells.iter().all(|&(_, ground)| ground == Ground::Land { region: Some(0), is_dark: true, shade: None })
        );
        assert_eq!(labels(cells.into_iter())[0].corner, [4.0, 2.0 * ROW_HEIGHT]);
    }
}
