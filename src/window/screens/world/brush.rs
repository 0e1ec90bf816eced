//! The tool in the user's hand, and the edit that a stroke of it makes.

use std::sync::Arc;

use super::catching;
use crate::config::{Edit, Introduction, NamedGenotypes, Thing, World};
use crate::hex::Cell;
use crate::picture::graphics::drawing::distance;
use crate::picture::graphics::palette::Palette;
use crate::picture::map::ground::Ground;
use crate::picture::map::scene;
use crate::picture::map::shapes::{self, Look};
use crate::window::freezer::Frozen;

/// A region is seldom as narrow as one cell.
const NEW_REGION_RINGS: u8 = 2;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    #[default]
    Look,
    Move,
    Catch,
    /// `Thing::Empty` erases.
    Paint(Thing),
    /// Paints the [`Brush::frozen`] critters, as this species.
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
            Self::Look | Self::Move | Self::Catch => None,
        }
    }

    fn within(self, world: &World) -> Self {
        match self {
            Self::Catch if !catching::suits(world) => Self::Look,
            Self::Paint(thing) if world.things().all(|known| known != thing) => Self::Look,
            Self::PaintRegion(region) if usize::from(region.unwrap_or(0)) >= world.regions().len() => Self::Look,
            _ => self,
        }
    }
}

#[derive(Clone, Default)]
pub struct Brush {
    pub tool: Tool,
    /// The [rings](Self::rings) of each tool that has been in hand.
    sizes: Vec<(Tool, u8)>,
    /// The name of a region that has just been added, to paint as soon as the world has it.
    pub coming_region: Option<String>,
    pub frozen: Option<FrozenBrush>,
    /// What painted critters are given. Of other genes they get what founders would.
    pub genotypes: NamedGenotypes,
}

impl Brush {
    /// How many rings of cells it covers around the pointer's. Each tool has its own size.
    pub fn rings(&mut self) -> &mut u8 {
        let place = self.sizes.iter().position(|&(tool, _)| tool == self.tool).unwrap_or_else(|| {
            self.sizes.push((self.tool, 0));
            self.sizes.len() - 1
        });
        &mut self.sizes[place].1
    }

    /// Call it each frame, since Reinitialize, Undo and a new region change what there is to paint.
    pub fn suit(&mut self, world: &World) {
        self.tool = self.tool.within(world);
        if let Tool::Paint(Thing::Critter(species)) = self.tool {
            let genes = || world.genes_of(species.into());
            self.genotypes
                .retain(|name, spelled| genes().any(|(_, gene)| *gene.name == **name && gene.parse(spelled).is_ok()));
        }
        if let Some(region) = self.coming_region.as_ref().and_then(|name| world.region_named(name).ok()) {
            (self.tool, self.coming_region) = (Tool::PaintRegion(Some(region as u8)), None);
            *self.rings() = NEW_REGION_RINGS;
        }
    }

    /// What a stroke over `cells` does, if the tool paints.
    pub fn stroke(&mut self, cells: Vec<Cell>) -> Option<Edit> {
        match self.tool {
            Tool::PaintFrozen(species) => Some(self.frozen.as_mut()?.stroke(species, cells)),
            Tool::PaintRegion(region) => Some(Edit::PaintRegion { cells, region }),
            Tool::Paint(Thing::Critter(species)) if !self.genotypes.is_empty() => {
                Some(Edit::PaintGenotypes { cells, species, genes: self.genotypes.clone() })
            }
            Tool::Paint(Thing::Wall) => Some(Edit::Wall(cells)),
            Tool::Paint(brush) => Some(Edit::Paint { cells, brush }),
            Tool::Look | Tool::Move | Tool::Catch => None,
        }
    }
}

/// The frozen critters that the brush paints.
#[derive(Clone)]
pub struct FrozenBrush {
    pub frozen: Arc<Frozen>,
    /// How many have been painted, so that the next stroke goes on with others.
    used: usize,
}

impl FrozenBrush {
    pub fn new(frozen: Arc<Frozen>) -> Self {
        Self { frozen, used: 0 }
    }

    fn stroke(&mut self, species: u8, cells: Vec<Cell>) -> Edit {
        let all = &self.frozen.specimens;
        let specimens = all.iter().cycle().skip(self.used % all.len()).take(cells.len().min(all.len())).cloned();
        self.used += cells.len();
        let family = self.frozen.name.clone();
        Edit::Introduce(Arc::new(Introduction { family, species, cells, specimens: specimens.collect() }))
    }
}

/// The cells within `rings` of a cell.
pub fn dab(middle: [u16; 2], rings: u8, grid: [u16; 2]) -> impl Iterator<Item = [u16; 2]> {
    let reach = u16::from(rings) + 1;
    let span = move |axis: usize| middle[axis].saturating_sub(reach)..(middle[axis] + reach + 1).min(grid[axis]);
    let cells = span(1).flat_map(move |y| span(0).map(move |x| [x, y]));
    cells.filter(move |&cell| distance(shapes::centre(cell), shapes::centre(middle)) < f32::from(rings) + 0.1)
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
